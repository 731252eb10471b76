import { ingressSpecs } from '../../kube/parts/objects';
import { typed } from '../../kube/parts/places';
import { removeFix } from '../fixes';
import type { Rule } from '../rule';
import { backend, ingress, route } from './support/examples';
import { isBlank, rulesUnsent } from '../../kube/presence';

const specs = typed(ingressSpecs);

export const emptyIngressRule: Rule = {
  id: 'empty-ingress-rule',
  severity: 'error',
  isLocal: true,
  doc: {
    summary: 'A rule of a kubernetes_ingress_v1 has neither a host nor paths.',
    why: 'When the first rule is empty the provider sends no rule at all, and at a later empty one it crashes.',
    bad: ingress('rule {}', route(backend())),
    good: ingress(route(backend())),
    outcome: 'apply-error',
    evidence: 'run',
    source: '`expandIngressV1Rule` in the kubernetes provider.',
  },
  *check(model) {
    for (const rule of specs(model).flatMap(({ field }) => (rulesUnsent(field) ? [] : field.each('rules')))) {
      if (!isBlank(rule.get('host')) || !rule.get('http').isAbsent) continue;
      yield {
        at: rule,
        because: [rule.get('host')],
        message: 'An empty rule makes the provider drop every rule, or crash. Give it a host or paths, or remove it.',
        fixes: () => [removeFix(rule, 'review')],
      };
    }
  },
};
