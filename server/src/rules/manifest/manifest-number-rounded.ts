import { setFix } from '../fixes';
import type { Rule } from '../rule';
import { configMapManifest } from '../manifest-examples';
import { isInPlace, typedText } from '../in-place';
import { comparedParts } from '../../kube/api-parts';
import { shapeOf } from '../../kube/type-problems';

/** The provider prints a number for a string field with ten significant digits. */
const LEAST_WITH_EXPONENT = 1e10;

export const manifestNumberRounded: Rule = {
  id: 'manifest-number-rounded',
  severity: 'warning',
  isLocal: true,
  doc: {
    summary: 'A kubernetes_manifest gives a long number where a string is expected, and the provider rounds it.',
    why: 'The provider turns a number into a string with ten significant digits, so the account `123456789012` reaches the cluster as `1.23456789e+11`. Nothing warns of it. In YAML this also happens to a string that is interpolated without quotes.',
    bad: configMapManifest({ data: { account: 123_456_789_012 } }),
    good: configMapManifest({ data: { account: '123456789012' } }),
    outcome: 'silently-ignored',
    evidence: 'run',
    source: '`morphNumberToType` in the kubernetes provider, and the object that the API server stores.',
  },
  *check(model) {
    for (const { field, type } of comparedParts(model)) {
      const isText = type?.kind === 'string' || type?.kind === 'quantity';
      if (!isText || shapeOf(field) !== 'a number' || Math.abs(field.number ?? 0) < LEAST_WITH_EXPONENT) continue;
      yield {
        at: field,
        message: `${field.name} is a number here, which the provider rounds to ten digits and sends with an exponent. Put it in quotes.`,
        fixes: () => (field.key && !isInPlace(field) ? [] : [setFix(field, typedText(field) ?? '', 'review')]),
      };
    }
  },
};
