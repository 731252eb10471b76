import { dnsLabelProblem, dnsSubdomainProblem, pathSegmentProblem, qualifiedNameProblem } from '../../kube/names';
import * as at from '../../kube/parts/objects';
import { inManifests, typed, where } from '../../kube/parts/places';
import { externalNameSpecs, serviceType } from '../../kube/parts/services';
import { portNameProblem, portProblem } from '../../kube/ports';
import { address, network, routableAddress, withoutLeadingZeros } from '../../kube/syntaxes/addresses';
import * as is from '../../kube/syntaxes/fields';
import { parseAddress } from '../../text/ip';
import type { Rule } from '../rule';
import { backend, block, ingress } from './support/examples';
import { digitFirstFindings } from './support/service-name';
import { row, tableFindings } from './support/table';
import { choice, range, text } from './support/value-checks';

const IN_MANIFESTS = { emptyFails: 'in manifests' } as const;
const UP_TO_A_DAY = { least: 1, most: 86_400 };
const NO_EMPTY = { emptyFails: true };
const loadBalancers = where(at.serviceSpecs, (spec) => serviceType(spec) === 'LoadBalancer');

const strictAddress = withoutLeadingZeros(address);

function asRange(written: string): string {
  return `${written.trim()}/${parseAddress(written.trim())?.bits}`;
}

const ROWS = [
  row(at.servicePorts, 'name', text(dnsLabelProblem)),
  row(at.servicePorts, 'port', text(is.portNumber, { provider: is.portNumber })),
  row(at.servicePorts, 'targetPort', text(is.targetPort)),
  row(at.servicePorts, 'nodePort', text(is.portOrZero, { provider: is.portOrZero })),
  row(at.servicePorts, 'appProtocol', text(qualifiedNameProblem, IN_MANIFESTS)),
  row(at.serviceSpecs, 'healthCheckNodePort', text(is.portOrZero, { provider: is.portNumber })),
  row(
    at.serviceSpecs,
    'clusterIP clusterIPs',
    text(is.clusterAddress, {
      provider: withoutLeadingZeros(is.clusterAddress),
      fix: (written) => written.replace(/^none$/i, 'None'),
    }),
  ),
  row(at.serviceSpecs, 'externalIPs', text(routableAddress, { provider: strictAddress })),
  row(at.serviceSpecs, 'loadBalancerIP', text(undefined, { provider: strictAddress })),
  row(loadBalancers, 'loadBalancerClass', text(qualifiedNameProblem, IN_MANIFESTS)),
  row(
    at.serviceSpecs,
    'loadBalancerSourceRanges',
    text((written) => network(written.trim()), { provider: withoutLeadingZeros(network), fix: asRange }),
  ),
  row(externalNameSpecs, 'externalName', text(is.externalName, { fix: is.hostIn })),
  row(
    where(at.serviceSpecs, (spec) => spec.schema !== undefined || spec.get('sessionAffinity').string === 'ClientIP'),
    'sessionAffinityConfig.clientIP.timeoutSeconds',
    range({ ...UP_TO_A_DAY, provider: UP_TO_A_DAY }),
  ),
  row(at.serviceSpecs, 'trafficDistribution', choice(['PreferClose', 'PreferSameZone', 'PreferSameNode'], NO_EMPTY)),
  row(inManifests(at.serviceSpecs), 'internalTrafficPolicy ipFamilyPolicy ipFamilies', text(is.notEmpty, IN_MANIFESTS)),

  row(at.ingressSpecs, 'ingressClassName', text(dnsSubdomainProblem, IN_MANIFESTS)),
  row(at.ingressSpecs, 'rules.host', text(is.ruleHost, { fix: is.hostIn })),
  row(at.ingressSpecs, 'tls.hosts', text(is.certificateHost, { fix: is.hostIn })),
  row(at.ingressSpecs, 'tls.secretName', text(dnsSubdomainProblem)),
  row(at.backends, 'service.name', text(dnsLabelProblem)),
  row(at.backends, 'service.name', (field, { channel }) => digitFirstFindings(channel, field)),
  row(at.backends, 'service.port.name', text(portNameProblem)),
  row(at.backends, 'service.port.number', text(is.portOrZero)),
  row(at.backends, 'resource.apiGroup', text(dnsSubdomainProblem, { emptyFails: 'always' })),
  row(at.backends, 'resource.kind resource.name', text(pathSegmentProblem)),

  row(at.claimSpecs, 'storageClassName volumeAttributesClassName', text(dnsSubdomainProblem)),
  row(inManifests(at.claimSpecs), 'accessModes volumeMode', text(is.notEmpty, IN_MANIFESTS)),

  row(at.autoscalerSpecs, 'maxReplicas', range({ least: 1 })),
  // Whether zero will do depends on the metrics.
  row(inManifests(at.autoscalerSpecs), 'minReplicas', range({ least: 0 })),
  row(
    where(inManifests(at.autoscalerSpecs), (_, { object }) => object.apiVersion === 'autoscaling/v1'),
    'targetCPUUtilizationPercentage',
    range({ least: 1 }),
  ),
  row(at.objectReferences, 'kind name', text(pathSegmentProblem)),
  row(at.objectReferences, 'apiVersion', text(is.groupVersion)),
  row(at.metrics, 'type', choice(['Resource', 'ContainerResource', 'Pods', 'Object', 'External'])),
  row(at.metrics, 'containerResource.container', text(dnsLabelProblem)),
  row(at.metrics, 'containerResource.name', text(is.containerResource)),
  row(at.metricSources, 'metric.name', text(pathSegmentProblem)),
  row(at.metricTargets, 'type', choice(['Utilization', 'AverageValue', 'Value'])),
  row(at.scalingRules, 'stabilizationWindowSeconds', range({ least: 0, most: 3600 })),
  row(typed(at.scalingRules), 'selectPolicy', choice(['Max', 'Min', 'Disabled'])),
  row(inManifests(at.scalingRules), 'selectPolicy', choice(['Max', 'Min', 'Disabled'], NO_EMPTY)),
  row(at.scalingPolicies, 'type', choice(['Pods', 'Percent'])),
  row(at.scalingPolicies, 'value', range({ least: 1 })),
  row(at.scalingPolicies, 'periodSeconds', range({ least: 1, most: 1800 })),

  row(
    at.budgetSpecs,
    'minAvailable maxUnavailable',
    text(is.podCount, { provider: is.podCountToProvider, ...IN_MANIFESTS }),
  ),

  row(at.policySpecs, 'policyTypes', choice(['Ingress', 'Egress'], NO_EMPTY)),
  row(typed(at.policyPorts), 'protocol', choice(['TCP', 'UDP', 'SCTP'])),
  row(inManifests(at.policyPorts), 'protocol', choice(['TCP', 'UDP', 'SCTP'], NO_EMPTY)),
  row(at.policyPorts, 'port', text(portProblem, IN_MANIFESTS)),
  row(typed(at.policyPorts), 'endPort', text(is.portOrZero)),
  row(inManifests(at.policyPorts), 'endPort', text(is.portNumber)),
  row(at.ipBlocks, 'cidr except', text(network, { fix: asRange })),

  row(at.roleReferences, 'name', text(pathSegmentProblem)),
  row(at.roleReferences, 'kind', choice(['Role', 'ClusterRole'])),
  row(at.roleReferences, 'apiGroup', choice(['rbac.authorization.k8s.io'])),
  row(at.subjects, 'kind', choice(['ServiceAccount', 'User', 'Group'])),
];

function example(host: string): string {
  return ingress(block('rule', `host = "${host}"`, block('http.path', backend())));
}

export const invalidObjectValue: Rule = {
  id: 'invalid-object-value',
  severity: 'error',
  isLocal: true,
  doc: {
    summary:
      'A value in a Service, an Ingress, a claim, an autoscaler, a policy or a binding is not one that its field takes.',
    why: "A host is a lower-case DNS name, without a scheme, a port or a path. An address range has a prefix length, so one address is `/32`. Ports go from 1 to 65535. A scaling policy's period is at most 30 minutes, and a stabilization window an hour. Letter case matters in a subject's kind, a policy's type and a protocol. The message gives the rule of the field at hand. The provider checks a few of these, and the server the rest.",
    bad: example('https://shop.example.com'),
    good: example('shop.example.com'),
    outcome: 'apply-error',
    evidence: 'run',
    source: 'The kubernetes provider and the API server.',
  },
  check: (model) => tableFindings(model, ROWS),
};
