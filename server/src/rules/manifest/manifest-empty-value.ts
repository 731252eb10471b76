import { hasNothing } from '../../kube/label-selector';
import type { ApiType } from '../../schema/api-types';
import type { Rule } from '../rule';
import { computedFieldsOf, computedFix, INCONSISTENT, isComputed } from '../computed-fields';
import { deploymentManifest } from '../manifest-examples';
import { removeInPlaceFix } from '../in-place';
import { omitsZero } from './support/omitted-zeros';
import { comparedParts } from '../../kube/api-parts';
import { type Part, typeName } from '../../kube/walk';
import { typeProblem } from '../../kube/type-problems';

const ZEROS: Partial<Record<ApiType['kind'], readonly string[]>> = {
  string: [''],
  boolean: ['false'],
  integer: ['0'],
  'int-or-string': ['', '0'],
};

export const manifestEmptyValue: Rule = {
  id: 'manifest-empty-value',
  severity: 'error',
  fallback: true,
  isLocal: true,
  doc: {
    summary: 'A kubernetes_manifest sets a field to an empty or zero value that the server does not store.',
    why: 'The server leaves out empty lists and maps, and `""`, `0` and `false` in most fields where they mean the same as nothing. The provider expects back exactly what it sent, so the object is created and the apply then fails with "Provider produced inconsistent result". Leave the field out, with `merge()` if it is empty only sometimes, or list it in `computed_fields`. Fields in which zero has a meaning, such as `replicas`, are not affected.',
    bad: deploymentManifest({ env: [] }),
    good: deploymentManifest({}),
    outcome: 'apply-error',
    evidence: 'run',
    source: 'The kubernetes provider against an API server. The fields are from the types in k8s.io/api.',
  },
  *check(model) {
    for (const part of comparedParts(model)) {
      if (!isOmitted(part) || typeProblem(part) || isComputed(part)) continue;
      const { field } = part;
      yield {
        at: field,
        because: [computedFieldsOf(field)],
        message: `The server does not store ${field.string ? `${field.name} = ${field.string}` : `an empty ${field.name}`}, so ${INCONSISTENT}. Leave it out.`,
        fixes: () => [removeInPlaceFix(field, 'safe'), computedFix(part)],
      };
    }
  },
};

function isOmitted({ field, type, parent }: Part): boolean {
  if (!field.isSet || parent?.type?.kind !== 'object') return false;
  if (type?.kind === 'list' || type?.kind === 'map') return hasNothing(field) && field.entries().length === 0;
  const zeros = (type && ZEROS[type.kind]) ?? [];
  return zeros.some((zero) => zero === field.string) && omitsZero(typeName(parent.type), field.name);
}
