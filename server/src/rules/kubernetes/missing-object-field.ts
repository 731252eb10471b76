import type { Field } from '../../eval/field';
import * as at from '../../kube/parts/objects';
import { below, inManifests, typed, where } from '../../kube/parts/places';
import { externalNameSpecs } from '../../kube/parts/services';
import type { Rule } from '../rule';
import { autoscaler, block } from './support/examples';
import { needs } from './support/needed';
import { tableFindings } from './support/table';

const ROWS = [
  needs(at.services, 'spec'),
  needs(externalNameSpecs, 'externalName'),
  needs(at.servicePorts, 'port'),
  needs(at.ingresses, 'spec'),
  needs(below(at.ingressSpecs, 'rules.http'), 'paths'),
  needs(at.ingressPaths, 'backend'),
  needs(inManifests(at.ingressPaths), 'pathType', 'Prefix'),
  needs(below(at.backends, 'service'), 'name port'),
  needs(below(at.backends, 'resource'), 'kind name'),
  needs(at.claims, 'spec'),
  needs(below(at.claimSpecs, 'dataSourceRef'), 'kind name'),
  needs(
    where(below(at.claimSpecs, 'dataSource'), (source) => source.get('kind').isSet),
    'name',
  ),
  needs(at.autoscalers, 'spec'),
  needs(at.autoscalerSpecs, 'scaleTargetRef maxReplicas'),
  needs(at.objectReferences, 'kind name'),
  needs(at.metrics, 'type'),
  needs(at.metricSources, 'target'),
  needs(at.metricTargets, 'type'),
  needs(below(at.metrics, 'resource', 'containerResource', 'pods.metric', 'object.metric', 'external.metric'), 'name'),
  needs(below(at.metrics, 'containerResource'), 'container'),
  needs(below(at.metrics, 'pods', 'object', 'external'), 'metric'),
  needs(below(at.metrics, 'object'), 'describedObject'),
  needs(
    where(at.scalingRules, (rules) => rules.get('policies').isSet),
    'policies',
  ),
  needs(at.scalingPolicies, 'type value periodSeconds'),
  needs(typed(at.policySpecs), 'policyTypes'),
  needs(at.ipBlocks, 'cidr'),
  needs(at.roleRules, 'verbs'),
  needs(at.aggregationRules, 'clusterRoleSelectors'),
  needs(at.bindings, 'roleRef'),
  needs(at.roleReferences, 'kind name'),
  needs(at.subjects, 'kind name'),
  // The server has defaults for these, but the provider sends "" or 0 in their place.
  needs(typed(at.scalingRules), 'selectPolicy', 'Max'),
  needs(typed(below(where(at.serviceSpecs, isSticky), 'sessionAffinityConfig.clientIP')), 'timeoutSeconds', 10_800),
];

function example(selectPolicy: string): string {
  const policy = block('policy', 'type           = "Pods"\nvalue          = 1\nperiod_seconds = 60');
  return autoscaler(block('behavior.scale_down', selectPolicy, policy));
}

export const missingObjectField: Rule = {
  id: 'missing-object-field',
  severity: 'error',
  isLocal: true,
  doc: {
    summary:
      'A Service, an Ingress, an autoscaler, a policy or an RBAC object lacks a field that the API server needs.',
    why: "The provider's schema calls many of these optional, such as the `backend` of a path, the `target` of a metric and the `cidr` of an `ip_block`. `select_policy` is optional to Kubernetes too, but the provider sends an empty one, which is refused. A manifest is not checked for any of them before apply.",
    bad: example(''),
    good: example('select_policy = "Max"'),
    outcome: 'apply-error',
    evidence: 'run',
    source: 'The kubernetes provider and the API server.',
  },
  check: (model) => tableFindings(model, ROWS),
};

function isSticky(spec: Field): boolean {
  return spec.get('sessionAffinity').string === 'ClientIP';
}
