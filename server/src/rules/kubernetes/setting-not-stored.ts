import type { Field } from '../../eval/field';
import { TYPED } from '../../kube/channels';
import { hasNothing } from '../../kube/label-selector';
import { amountsOf, ownAmount } from '../../kube/parts/metrics';
import * as at from '../../kube/parts/objects';
import { type Place, typed, where } from '../../kube/parts/places';
import { externalNameSpecs, hasNodePorts, serviceType } from '../../kube/parts/services';
import type { Rule } from '../rule';
import { isFurther } from '../duplicates';
import { autoscaler } from './support/examples';
import { FILLED_IN, FIRST_ONLY, lostAmong, lostIf } from './support/perpetual-diffs';
import { isEmptyText, isGiven } from '../../kube/presence';
import { row, tableFindings, whole } from './support/table';

const isZero = ({ string }: Field): boolean => string === '0';
const isNotPositive = ({ number }: Field): boolean => number !== undefined && number <= 0;

const typedServices = typed(at.serviceSpecs);
const notBalanced = where(typedServices, (spec) => (serviceType(spec) ?? 'LoadBalancer') !== 'LoadBalancer');
const addressed = where(typedServices, (spec) => (serviceType(spec) ?? 'ExternalName') !== 'ExternalName');
const autoscalers = typed(at.autoscalerSpecs);
const v1Autoscalers = where(autoscalers, (_, { object }) => object.apiVersion === 'autoscaling/v1');
const laterAutoscalers = where(autoscalers, (_, { object }) => object.apiVersion !== 'autoscaling/v1');

const BALANCER_ONLY = 'is sent only for a Service of type LoadBalancer';
const chosenIfZero = lostIf(isZero, 'is chosen by the server when it is 0');

const ROWS = [
  row(autoscalers, 'behavior.scaleUp behavior.scaleDown', lostIf(isFurther, FIRST_ONLY)),
  row(
    typed(at.metricSources),
    'metric.selector',
    lostIf(isFurther, 'may be written several times, but the provider then sends none'),
  ),
  row(notBalanced, 'loadBalancerClass', lostIf(isGiven, BALANCER_ONLY)),
  row(
    notBalanced,
    'allocateLoadBalancerNodePorts',
    lostIf(({ boolean }) => boolean === false, BALANCER_ONLY),
  ),
  whole(at.serviceSpecs, lostAmong(unusedAffinityConfig, 'is dropped unless the session affinity is ClientIP')),
  row(externalNameSpecs, 'internalTrafficPolicy', lostIf(isGiven, 'is dropped from a Service of type ExternalName')),
  whole(addressed, lostAmong(emptyAddressLists, FILLED_IN)),
  row(typedServices, 'ports.targetPort', chosenIfZero),
  row(where(typedServices, hasNodePorts), 'ports.nodePort', chosenIfZero),
  row(typed(at.secrets), 'type', lostIf(isEmptyText, 'becomes Opaque when it is empty')),
  row(typed(at.policyPorts), 'protocol', lostIf(isEmptyText, 'becomes TCP when it is empty')),
  row(
    autoscalers,
    'minReplicas',
    lostIf(isNotPositive, 'is not sent unless it is above zero, and the server then makes it 1'),
  ),
  row(v1Autoscalers, 'targetCPUUtilizationPercentage', lostIf(isNotPositive, 'is not sent unless it is above zero')),
  row(
    laterAutoscalers,
    'targetCPUUtilizationPercentage',
    lostIf(isGiven, 'is never sent to this version of the API, which takes a metric block for it'),
  ),
  whole(typed(at.metricTargets), lostAmong(otherAmounts, 'is not sent with this type of target')),
];

export const settingNotStored: Rule = {
  id: 'setting-not-stored',
  severity: 'warning',
  isLocal: true,
  doc: {
    summary: 'The provider or the server drops a setting, so it has no effect, which causes a perpetual diff.',
    why: `| Setting | Is lost |
| --- | --- |
| \`target_cpu_utilization_percentage\` | in \`kubernetes_horizontal_pod_autoscaler_v2\`, which needs a \`metric\` |
| \`min_replicas\` | below 1 |
| an amount of a metric's target | unless it goes with the target's type |
| \`load_balancer_class\`, \`allocate_load_balancer_node_ports\` | unless the type is \`LoadBalancer\` |
| \`session_affinity_config\` | unless the affinity is \`ClientIP\` |
| \`internal_traffic_policy\` | with the type \`ExternalName\` |
| \`node_port\`, \`target_port\`, \`cluster_ips\`, \`ip_families\` | when zero or empty: use \`null\` to leave the choice to the server |`,
    bad: autoscaler('target_cpu_utilization_percentage = 60'),
    good: autoscaler('target_cpu_utilization_percentage = 60').replace('autoscaler_v2', 'autoscaler_v1'),
    outcome: 'perpetual-diff',
    evidence: 'run',
    source: 'The kubernetes provider against an API server.',
  },
  check: (model) => tableFindings(model, ROWS),
};

function unusedAffinityConfig(spec: Field, { channel }: Place): Field[] {
  const config = spec.get('sessionAffinityConfig');
  const isWritten = config.isSet && (channel === TYPED || config.get('clientIP').isSet);
  return isWritten && spec.get('sessionAffinity').stringOr('None') === 'None' ? [config] : [];
}

function emptyAddressLists(spec: Field): Field[] {
  return [spec.get('clusterIPs'), spec.get('ipFamilies')].filter((list) => list.isSet && hasNothing(list));
}

function otherAmounts(target: Field): Field[] {
  const own = ownAmount(target);
  // A string keeps its "0", where a number's is the same as nothing.
  const isWritten = (amount: Field): boolean => isGiven(amount) || (isZero(amount) && amount.schema?.type === 'string');
  return own && isGiven(own) ? amountsOf(target).filter((each) => each.name !== own.name && isWritten(each)) : [];
}
