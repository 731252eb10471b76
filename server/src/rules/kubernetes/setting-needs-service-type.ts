import type { Field } from '../../eval/field';
import { TYPED } from '../../kube/channels';
import { serviceSpecs } from '../../kube/parts/objects';
import { mayBePatch, type Place } from '../../kube/parts/places';
import { SOURCE_RANGES_ANNOTATION, serviceType } from '../../kube/parts/services';
import { removeFix, setFix } from '../fixes';
import type { Rule } from '../rule';
import { block, service } from './support/examples';
import { isGiven, isLacking } from '../../kube/presence';
import { refused } from './support/refusal';

interface Misfit {
  readonly fields: readonly Field[];
  /** The type that takes them. */
  readonly needs: string;
}

const NODE_PORT = block('port', 'port      = 80\nnode_port = 30080');

export const settingNeedsServiceType: Rule = {
  id: 'setting-needs-service-type',
  severity: 'error',
  isLocal: true,
  doc: {
    summary: 'A Service has a setting that its type does not take.',
    why: `The type is \`ClusterIP\` unless another is written.

| Setting | Needs |
| --- | --- |
| \`node_port\`, \`external_traffic_policy\` | \`NodePort\` or \`LoadBalancer\`; external IPs do for the policy too |
| source ranges, a load balancer's class | \`LoadBalancer\` |
| \`health_check_node_port\` | \`LoadBalancer\` with the external traffic policy \`Local\` |
| \`cluster_ip = "None"\` | \`ClusterIP\` |
| a cluster IP, IP families | anything but \`ExternalName\` |`,
    bad: service(NODE_PORT),
    good: service('type = "NodePort"', NODE_PORT),
    outcome: 'apply-error',
    evidence: 'run',
    source: 'The API server.',
  },
  *check(model) {
    for (const place of serviceSpecs(model)) {
      const { field: spec, channel, object } = place;
      const [written, type] = [spec.get('type'), serviceType(spec)];
      if (!type || (written.isAbsent && mayBePatch(object))) continue;
      for (const { fields, needs } of misfits(place, type)) {
        for (const field of fields.filter(isGiven)) {
          yield refused(channel, field, `A Service of type ${type} cannot have this ${field.name}.`, {
            because: [written],
            remedy: `Remove it, or use the type ${needs}.`,
            fixes: () => [removeFix(field, 'review'), setFix(written, needs, 'review')],
          });
        }
      }
      const [port, policy] = [spec.get('healthCheckNodePort'), spec.get('externalTrafficPolicy')];
      if (!isGiven(port) || (type === 'LoadBalancer' && policy.stringOr('Cluster') !== 'Cluster')) continue;
      yield refused(channel, port, `${port.name} needs the type LoadBalancer and ${policy.name} = "Local".`, {
        because: [written, policy],
        fixes: () => [removeFix(port, 'review')],
      });
    }
  },
};

function misfits({ field: spec, channel, object }: Place, type: string): Misfit[] {
  const named = (...names: readonly string[]): Field[] => names.map((name) => spec.get(name));
  const when = (applies: boolean, needs: string, fields: readonly Field[]): Misfit[] =>
    applies ? [{ fields, needs }] : [];
  const isInternal = type === 'ExternalName' || (type === 'ClusterIP' && isLacking(spec.get('externalIPs')));
  const isHeadless = spec.get('clusterIP').string === 'None';
  return [
    ...when(type === 'ClusterIP', 'NodePort', spec.each('ports', 'nodePort')),
    ...when(isInternal, 'NodePort', named('externalTrafficPolicy')),
    ...when(type !== 'LoadBalancer', 'LoadBalancer', [
      spec.get('loadBalancerSourceRanges'),
      object.field.get('metadata', 'annotations', SOURCE_RANGES_ANNOTATION),
      // The provider does not send these two, which shows as a difference in each plan.
      ...(channel === TYPED ? [] : named('loadBalancerClass', 'allocateLoadBalancerNodePorts')),
    ]),
    ...when(isHeadless && (type === 'NodePort' || type === 'LoadBalancer'), 'ClusterIP', named('clusterIP')),
    ...when(type === 'ExternalName', 'ClusterIP', named('clusterIP', 'clusterIPs', 'ipFamilies', 'ipFamilyPolicy')),
  ];
}
