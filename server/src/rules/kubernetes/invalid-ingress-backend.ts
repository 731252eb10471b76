import type { Field } from '../../eval/field';
import { hasNothing } from '../../kube/label-selector';
import { backends, ingressSpecs } from '../../kube/parts/objects';
import { below, mayBePatch, type Place } from '../../kube/parts/places';
import { removeFix } from '../fixes';
import type { Finding, Rule } from '../rule';
import { backend, ingress, route } from './support/examples';
import { isGiven, isLacking } from '../../kube/presence';
import { refused } from './support/refusal';

const backendPorts = below(backends, 'service.port');

export const invalidIngressBackend: Rule = {
  id: 'invalid-ingress-backend',
  severity: 'error',
  isLocal: true,
  doc: {
    summary: 'An Ingress does not say where to send requests, or says it twice.',
    why: "An Ingress has rules or a default backend. A backend is a `service` or a `resource`, and a service's port has a `name` or a `number`, never both.",
    bad: ingress(route(backend('name   = "http"\nnumber = 80'))),
    good: ingress(route(backend())),
    outcome: 'apply-error',
    evidence: 'run',
    source: 'The API server.',
  },
  *check(model) {
    for (const { field, channel, object } of ingressSpecs(model)) {
      const [rules, fallback] = [field.get('rules'), field.get('defaultBackend')];
      if (!hasNothing(rules) || !fallback.isAbsent || mayBePatch(object)) continue;
      yield refused(channel, field, `The Ingress needs ${rules.name} or ${fallback.name}, and has neither.`, {
        because: [rules],
      });
    }
    for (const place of backends(model)) yield* eitherFindings(place, 'service', 'resource');
    for (const place of backendPorts(model)) yield* eitherFindings(place, 'name', 'number');
  },
};

function eitherFindings({ field, channel, object }: Place, ...names: readonly [string, string]): Finding[] {
  const both: Field[] = names.map((name) => field.get(name));
  if (both.every(isGiven)) {
    return [
      refused(channel, field, `${field.name} has both ${names.join(' and ')}.`, {
        because: both,
        remedy: 'Keep one of them.',
        fixes: () => both.map((each) => removeFix(each, 'review')),
      }),
    ];
  }
  return both.every(isLacking) && !mayBePatch(object)
    ? [refused(channel, field, `${field.name} needs ${names.join(' or ')}, and has neither.`, { because: both })]
    : [];
}
