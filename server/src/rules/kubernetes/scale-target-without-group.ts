import { autoscalerSpecs } from '../../kube/parts/objects';
import { below, mayBePatch } from '../../kube/parts/places';
import { setFix } from '../fixes';
import type { Rule } from '../rule';
import { autoscaler } from './support/examples';

const targets = below(autoscalerSpecs, 'scaleTargetRef');
const APPS = ['Deployment', 'StatefulSet', 'ReplicaSet'];

export const scaleTargetWithoutGroup: Rule = {
  id: 'scale-target-without-group',
  // The module does not say how old its cluster is.
  severity: 'warning',
  isLocal: true,
  doc: {
    summary: "An autoscaler's target has no API group.",
    why: 'The provider calls `api_version` optional, but a current API server refuses a target without a group, unless it is a ReplicationController. Deployments, StatefulSets and ReplicaSets are in `apps/v1`.',
    bad: autoscaler('')
      .replace(/api_version.*\s+kind +/, 'kind ')
      .replace(/name {2,}/, 'name '),
    good: autoscaler(''),
    outcome: 'apply-error',
    evidence: 'run',
    source: 'An API server of release 1.34.',
  },
  *check(model) {
    for (const { field, object } of targets(model)) {
      const [version, kind] = [field.get('apiVersion'), field.get('kind')];
      const written = version.stringOr('');
      if (written === undefined || written.indexOf('/') > 0 || (version.isAbsent && mayBePatch(object))) continue;
      if (!kind.string || kind.string === 'ReplicationController') continue;
      const isInApps = APPS.includes(kind.string);
      yield {
        at: version,
        because: [kind],
        message: `Kubernetes 1.34 refuses a scale target without an API group. Set ${version.name} to ${isInApps ? 'apps/v1' : 'its group and version'}.`,
        fixes: () => (isInApps ? [setFix(version, 'apps/v1', 'review')] : []),
      };
    }
  },
};
