import { sameString } from '../../eval/references';
import { ingressSpecs } from '../../kube/parts/objects';
import { removeFix } from '../fixes';
import type { Rule } from '../rule';
import { backend, ingress, route } from './support/examples';
import { isBlank } from '../../kube/presence';
import { refused } from './support/refusal';

const ANNOTATION = 'kubernetes.io/ingress.class';

const GOOD = ingress('ingress_class_name = "nginx"', route(backend()));

export const conflictingIngressClass: Rule = {
  id: 'conflicting-ingress-class',
  severity: 'error',
  isLocal: true,
  doc: {
    summary: 'An Ingress names one class in its spec, and another in an annotation.',
    why: `The server does not create an Ingress whose \`${ANNOTATION}\` annotation differs from its class name. The annotation is the older of the two.`,
    bad: GOOD.replace('name = "web"', `name        = "web"\n    annotations = { "${ANNOTATION}" = "alb" }`),
    good: GOOD,
    outcome: 'apply-error',
    evidence: 'run',
    source: 'The API server.',
  },
  *check(model) {
    for (const { field, channel, object } of ingressSpecs(model)) {
      const name = field.get('ingressClassName');
      const annotation = object.field.get('metadata', 'annotations', ANNOTATION);
      if (isBlank(name) || annotation.isAbsent || sameString(name.value, annotation.value) !== false) continue;
      yield refused(channel, annotation, `This class differs from ${name.name}, which is ${name.quoted}.`, {
        because: [name],
        related: [{ at: name.at, label: 'The other class' }],
        remedy: 'Keep one of them.',
        fixes: () => [removeFix(annotation, 'review'), removeFix(name, 'review')],
      });
    }
  },
};
