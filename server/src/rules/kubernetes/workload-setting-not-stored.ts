import type { Field } from '../../eval/field';
import { ignoresChanges } from '../../eval/lifecycle';
import { hasNothing } from '../../kube/label-selector';
import { typed } from '../../kube/parts/places';
import * as at from '../../kube/parts/workloads';
import { SKIPS_CEPH_FS } from '../../schema/facts/kubernetes-volumes';
import type { Finding, Rule } from '../rule';
import { isFurther } from '../duplicates';
import { job } from './support/examples';
import { FILLED_IN, FIRST_ONLY, lostIf } from './support/perpetual-diffs';
import { isEmptyText } from '../../kube/presence';
import { row, tableFindings, whole } from './support/table';

type Test = (field: Field) => boolean;

const always = (): boolean => true;
const hasText = ({ string }: Field): boolean => Boolean(string);
const isPositive = ({ number = 0 }: Field): boolean => number > 0;

/** The sibling is known, and is something else or left out. */
function unless(name: string, wanted: string, test: Test): Test {
  return (field) => test(field) && (field.parent?.get(name).stringOr('') ?? wanted) !== wanted;
}

function sharesSource(source: Field): boolean {
  return source.entries().flatMap((kind) => kind.items().filter(({ maybe }) => !maybe)).length > 1;
}

const ROWS = [
  row(
    typed(at.specsOf('Deployment')),
    'paused',
    lostIf(({ boolean }) => boolean === true, 'is sent but never read back', { remedy: 'Add it to ignore_changes.' }),
  ),
  row(
    typed(at.jobSpecs),
    'backoffLimitPerIndex maxFailedIndexes',
    lostIf(unless('completionMode', 'Indexed', isPositive), 'is sent only with the completion mode Indexed'),
  ),
  row(
    typed(at.cronJobSpecs),
    'startingDeadlineSeconds',
    lostIf(({ number = 0 }) => number < 0, 'is not sent when it is negative'),
  ),
  row(typed(at.podSpecs), 'containers.restartPolicy', lostIf(hasText, 'is dropped from all but init containers')),
  row(typed(at.containers), 'terminationMessagePath', lostIf(isEmptyText, FILLED_IN)),
  row(typed(at.fieldReferences), 'apiVersion', lostIf(isEmptyText, FILLED_IN)),
  row(typed(at.failureRules), 'onPodConditions.status', lostIf(isEmptyText, FILLED_IN)),
  row(
    typed(at.seccompProfiles),
    'localhostProfile',
    lostIf(unless('type', 'Localhost', hasText), 'is sent only with the type Localhost'),
  ),
  row(
    typed(at.volumes),
    'local',
    lostIf(always, 'is not sent for a pod', { remedy: 'Use host_path, or a claim on a local PersistentVolume.' }),
  ),
  row(
    typed(at.volumes),
    'cephFs',
    lostIf(always, 'is not sent for a pod', { remedy: 'Use a csi volume.', during: SKIPS_CEPH_FS }),
  ),
  row(
    typed(at.volumes),
    'azureFile.secretNamespace flexVolume.secretRef.namespace rbd.secretRef.namespace',
    lostIf(hasText, "is not sent for a pod's volume"),
  ),
  row(
    typed(at.volumes),
    'projected.sources',
    lostIf(sharesSource, 'holds several sources, which are read back as a block each', {
      remedy: 'Give each a sources block of its own.',
    }),
  ),
  row(typed(at.volumes), 'projected', lostIf(isFurther, FIRST_ONLY)),
  row(typed(at.containers), 'lifecycle.postStart lifecycle.preStop', lostIf(isFurther, FIRST_ONLY)),
  row(typed(at.handlers), 'tcpSocket grpc', lostIf(isFurther, FIRST_ONLY)),
  row(typed(at.podTerms), 'labelSelector namespaceSelector', lostIf(isFurther, FIRST_ONLY)),
  row(typed(at.spreadConstraints), 'labelSelector', lostIf(isFurther, FIRST_ONLY)),
  row(
    typed(at.statefulSetSpecs),
    'updateStrategy updateStrategy.rollingUpdate persistentVolumeClaimRetentionPolicy',
    lostIf(isFurther, FIRST_ONLY),
  ),
  whole(typed(at.statefulSetSpecs), unsentReadySeconds),
];

export const workloadSettingNotStored: Rule = {
  id: 'workload-setting-not-stored',
  severity: 'warning',
  isLocal: true,
  doc: {
    summary: 'The provider or the server loses a setting of a workload, which causes a perpetual diff.',
    why: `| Setting | Is lost |
| --- | --- |
| \`paused\` | on the way back |
| \`backoff_limit_per_index\`, \`max_failed_indexes\` | unless the completion mode is \`Indexed\` |
| \`min_ready_seconds\` of a StatefulSet | when it is created without a \`volume_claim_template\` |
| \`restart_policy\` of a container | unless it is an init container |
| \`localhost_profile\` | unless the type is \`Localhost\` |
| \`local\` and \`ceph_fs\` volumes, and the namespace of a volume's secret | in a pod |
| several sources in one \`sources\` block | as they come back in a block each |
| a second \`label_selector\`, \`pre_stop\`, \`tcp_socket\` or \`projected\` | as only the first is sent |`,
    bad: job('backoff_limit_per_index = 2'),
    good: job('backoff_limit_per_index = 2\ncompletion_mode         = "Indexed"'),
    outcome: 'perpetual-diff',
    evidence: 'run',
    source: 'The kubernetes provider against an API server.',
  },
  check: (model) => tableFindings(model, ROWS),
};

function unsentReadySeconds(spec: Field): Finding[] {
  const [seconds, claims] = [spec.get('minReadySeconds'), spec.get('volumeClaimTemplates')];
  if (!isPositive(seconds) || !hasNothing(claims) || ignoresChanges(seconds)) return [];
  const message = `The provider does not send ${seconds.name} when it creates a StatefulSet without a ${claims.name}, which causes a perpetual diff. A second apply sets it.`;
  return [{ at: seconds, because: [claims], message }];
}
