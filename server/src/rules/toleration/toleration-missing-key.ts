import { setFields } from '../../edit/fields';
import { fix, removeFix } from '../fixes';
import type { Rule } from '../rule';
import { tolerating } from './support/examples';
import { allTolerations } from '../../estate/sites';

export const tolerationMissingKey: Rule = {
  id: 'toleration-missing-key',
  severity: 'error',
  isLocal: true,
  doc: {
    summary: 'A toleration has no key, and its operator is not `Exists`.',
    why: "Only `Exists` may stand without a key, and then it tolerates every taint. With `Equal`, which is the default, Kubernetes refuses the pod, and so it does for an empty `toleration {}`. Rancher's `append_tolerations` always needs a key, so no toleration can match every taint there.",
    bad: tolerating('effect = "NoSchedule"'),
    good: tolerating('effect   = "NoSchedule"', 'operator = "Exists"'),
    outcome: 'apply-error',
    evidence: 'run',
    source: 'The API server, and `terraform validate` with the rancher2 provider.',
  },
  *check(model) {
    for (const { site, field, key, operator, terms } of allTolerations(model)) {
      if (site.dialect.requiresKey && key.isAbsent) {
        const message =
          'This toleration has no key, and the provider demands one. No toleration can match every taint here: write one for each key.';
        yield { at: field, message, evenIfUnused: key.value === undefined };
      } else if (terms.key === '' && terms.operator === 'Equal') {
        yield {
          at: key.isAbsent ? field : key,
          because: [operator],
          severity: site.channel.severity,
          message: `A toleration without a key must have the operator Exists. ${site.channel.refusal} Add the key of the taint, or use Exists to tolerate every taint.`,
          fixes: () => [
            site.dialect.requiresKey
              ? undefined
              : fix(
                  'Use the operator Exists, to tolerate every taint',
                  'review',
                  setFields(field, { operator: 'Exists', value: undefined }),
                ),
            removeFix(field, 'review', 'Remove the toleration'),
          ],
        };
      }
    }
  },
};
