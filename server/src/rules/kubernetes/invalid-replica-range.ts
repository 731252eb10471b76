import type { Field } from '../../eval/field';
import { TYPED } from '../../kube/channels';
import { autoscalerSpecs } from '../../kube/parts/objects';
import { NO_SCALING_TO_ZERO } from '../../schema/facts/kubernetes-server';
import { setFix } from '../fixes';
import type { Finding, Rule } from '../rule';
import { autoscaler } from './support/examples';
import { refused } from './support/refusal';

export const invalidReplicaRange: Rule = {
  id: 'invalid-replica-range',
  severity: 'error',
  isLocal: true,
  doc: {
    summary: "An autoscaler's minimum is above its maximum, or is zero.",
    why: 'The minimum may equal the maximum. It can be zero only in a manifest, with an `Object` or an `External` metric, on a cluster that has the feature gate `HPAScaleToZero`, which is on by default from Kubernetes 1.37.',
    bad: autoscaler('', 'min_replicas = 6\nmax_replicas = 5'),
    good: autoscaler('', 'min_replicas = 2\nmax_replicas = 5'),
    outcome: 'apply-error',
    evidence: 'run',
    source: 'The API server.',
  },
  *check(model) {
    for (const { field: spec, channel } of autoscalerSpecs(model)) {
      const [min, max] = [spec.get('minReplicas'), spec.get('maxReplicas')];
      const [least, most] = [min.number, max.number];
      if (least !== undefined && most !== undefined && most > 0 && least > most) {
        yield refused(channel, min, `${min.name} is above ${max.name}, which is ${max.quoted}.`, {
          because: [max],
          fixes: () => [setFix(max, least, 'review'), setFix(min, most, 'review')],
        });
      }
      if (least !== 0 || channel === TYPED) continue;
      const fixes: Finding['fixes'] = () => [setFix(min, 1, 'review')];
      yield mayScaleToZero(spec.get('metrics'))
        ? {
            at: min,
            severity: 'warning',
            during: NO_SCALING_TO_ZERO,
            message: `The API server refuses ${min.name} = 0, unless it has the feature gate HPAScaleToZero.`,
            fixes,
          }
        : refused(channel, min, `${min.name} must be at least 1 without an Object or an External metric.`, { fixes });
    }
  },
};

function mayScaleToZero(metrics: Field): boolean {
  return (
    !metrics.isExact ||
    metrics.items().some((each) => [undefined, 'Object', 'External'].includes(each.get('type').string))
  );
}
