import { qualifiedNameProblem } from '../../kube/names';
import { allMetadata } from '../../kube/parts/metadata';
import type { Rule } from '../rule';
import { configMap } from './support/examples';
import { keyFindings } from './support/syntax-findings';

export const invalidAnnotationKey: Rule = {
  id: 'invalid-annotation-key',
  severity: 'error',
  isLocal: true,
  doc: {
    summary: "An annotation's key is not valid.",
    why: "The key follows the rule for a label's key, in any letter case: an optional domain and `/`, then at most 63 letters, digits, `-`, `_` and `.`. The value may be any text.",
    bad: configMap('name        = "settings"', 'annotations = { "on call" = "Team Shop" }'),
    good: configMap('name        = "settings"', 'annotations = { "on-call" = "Team Shop" }'),
    outcome: 'validate-error',
    evidence: 'run',
    source: '`validateAnnotations` in the kubernetes provider, and the API server.',
  },
  *check(model) {
    for (const { field, channel } of allMetadata(model)) {
      for (const entry of field.get('annotations').entries()) {
        yield* keyFindings(channel, entry, (key) => qualifiedNameProblem(key.toLowerCase()), { providerChecks: true });
      }
    }
  },
};
