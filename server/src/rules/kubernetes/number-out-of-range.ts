import type { Field } from '../../eval/field';
import { KUBECTL, RENDERED } from '../../kube/channels';
import { inManifests, type Place, typed } from '../../kube/parts/places';
import * as at from '../../kube/parts/workloads';
import { textOf } from '../../text/span';
import { setFix } from '../fixes';
import type { Finding, Rule } from '../rule';
import { deploymentSpec } from './support/examples';
import { refused } from './support/refusal';
import { row, tableFindings, whole } from './support/table';
import { range } from './support/value-checks';

const IN_64_BITS = { most: Infinity };

const ROWS = [
  row(at.controllerSpecs, 'replicas minReadySeconds revisionHistoryLimit', range({ least: 0 })),
  row(at.statefulSetSpecs, 'revisionHistoryLimit', range({ provider: { least: 1 } })),
  row(at.statefulSetSpecs, 'updateStrategy.rollingUpdate.partition ordinals.start', range({ least: 0 })),
  row(
    at.jobSpecs,
    'parallelism backoffLimit backoffLimitPerIndex maxFailedIndexes ttlSecondsAfterFinished',
    range({ least: 0, provider: { least: 0 } }),
  ),
  row(at.jobSpecs, 'completions', range({ least: 0, provider: { least: 1 } })),
  row(at.jobSpecs, 'activeDeadlineSeconds', range({ least: 0, provider: { least: 1 }, ...IN_64_BITS })),
  row(inManifests(at.cronJobSpecs), 'startingDeadlineSeconds', range({ least: 0, ...IN_64_BITS })),
  row(typed(at.statefulSetSpecs), 'minReadySeconds', range({ provider: { least: 0 } })),
  row(
    at.volumes,
    'awsElasticBlockStore.partition gcePersistentDisk.partition iscsi.lun fc.lun',
    range({ least: 0, most: 255 }),
  ),
  row(at.cronJobSpecs, 'successfulJobsHistoryLimit failedJobsHistoryLimit', range({ least: 0 })),
  row(at.podSpecs, 'activeDeadlineSeconds', range({ least: 1, provider: { least: 1 } })),
  row(at.podSpecs, 'terminationGracePeriodSeconds', range({ provider: { least: 0 }, ...IN_64_BITS })),
  row(at.probes, 'initialDelaySeconds', range({ least: 0 })),
  row(
    at.probes,
    'periodSeconds timeoutSeconds successThreshold failureThreshold',
    range({ least: 0, provider: { least: 1 } }),
  ),
  row(at.probes, 'terminationGracePeriodSeconds', range({ least: 1, ...IN_64_BITS })),
  row(at.securityContexts, 'runAsUser runAsGroup fsGroup supplementalGroups', range({ least: 0 })),
  row(at.spreadConstraints, 'maxSkew minDomains', range({ least: 1, provider: { least: 1 } })),
  row(
    at.projections,
    'serviceAccountToken.expirationSeconds',
    range({ least: 600, most: 2 ** 32, provider: { least: 600 } }),
  ),

  row(at.controllerSpecs, 'replicas', countAsText),
  row(at.jobSpecs, 'ttlSecondsAfterFinished', countAsText),
  row(at.securityContexts, 'runAsUser runAsGroup fsGroup', countAsText),
  whole(inManifests(at.fileModes), decimalMode),
];

export const numberOutOfRange: Rule = {
  id: 'number-out-of-range',
  severity: 'error',
  isLocal: true,
  doc: {
    summary: 'A count, a duration, an ID or a file mode in a workload is outside its range.',
    why: 'Counts and durations are not negative, and some must be above zero. User and group IDs are numbers, never names. In a manifest a file mode is a decimal number up to 511: HCL and `yamldecode` both read `0644` as six hundred and forty-four, so write `420`.',
    bad: deploymentSpec('replicas = -1'),
    good: deploymentSpec('replicas = 0'),
    outcome: 'apply-error',
    evidence: 'run',
    source: '`validators.go` in the kubernetes provider, and the API server.',
  },
  check: (model) => tableFindings(model, ROWS),
};

/** The provider takes these as strings, so that they can be left empty. */
function countAsText(field: Field, { channel }: Place): Finding[] {
  if (field.schema?.type !== 'string' || /^([-+]?\d+)?$/.test(field.string ?? '')) return [];
  const problem = `${field.name} must be a whole number, and ${field.quoted} is not.`;
  return [refused(channel, field, problem, { providerChecks: true })];
}

function decimalMode(field: Field, { channel }: Place): Finding[] {
  const mode = modeOf(field, channel === KUBECTL || channel === RENDERED);
  if (mode === undefined || (mode >= 0 && mode <= 0o777)) return [];
  const problem = `${field.name} is read as the decimal number ${mode}, and may be at most 511 (0777 in octal).`;
  const fixes: Finding['fixes'] = () =>
    /^[0-7]{3}$/.test(String(mode)) ? [setFix(field, Number.parseInt(String(mode), 8), 'safe')] : [];
  return [refused(channel, field, problem, { fixes })];
}

/** kubectl reads YAML in which a leading zero makes a number octal. */
function modeOf(field: Field, readsOctal: boolean): number | undefined {
  const { span } = field.value?.origin ?? {};
  return readsOctal && span && textOf(span).startsWith('0') ? undefined : field.number;
}
