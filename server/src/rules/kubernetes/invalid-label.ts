import { allMetadata } from '../../kube/parts/metadata';
import type { Rule } from '../rule';
import { configMap } from './support/examples';
import { labelFindings } from './support/syntax-findings';

export const invalidLabel: Rule = {
  id: 'invalid-label',
  severity: 'error',
  isLocal: true,
  doc: {
    summary: "A label's key or value is not valid.",
    why: 'A value is empty, or has at most 63 letters, digits, `-`, `_` and `.` with a letter or a digit at each end. A key is the same but not empty, after an optional lower-case domain and `/`. Branch names, e-mail addresses and free text belong in an annotation.',
    bad: configMap('name   = "settings"', 'labels = { branch = "feature/login" }'),
    good: configMap('name   = "settings"', 'labels = { branch = "feature-login" }'),
    outcome: 'validate-error',
    evidence: 'run',
    source: '`validateLabels` in the kubernetes provider, and the API server.',
  },
  check: (model) =>
    allMetadata(model).flatMap(({ field, channel }) =>
      labelFindings(channel, field.get('labels'), { providerChecks: true }),
    ),
};
