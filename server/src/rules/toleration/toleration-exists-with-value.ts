import { setValue } from '../../edit/fields';
import { fix, removeFix } from '../fixes';
import type { Rule } from '../rule';
import { tolerating } from './support/examples';
import { allTolerations } from '../../estate/sites';

export const tolerationExistsWithValue: Rule = {
  id: 'toleration-exists-with-value',
  severity: 'error',
  isLocal: true,
  doc: {
    summary: 'A toleration has the operator `Exists` and a value.',
    why: '`Exists` matches every value of the key, and Kubernetes refuses a value beside it. No provider checks this, so validate and plan pass. Remove the value to tolerate the key whatever its value, or use `Equal` to tolerate only this one.',
    bad: tolerating('key      = "dedicated"', 'operator = "Exists"', 'value    = "batch"'),
    good: tolerating('key      = "dedicated"', 'operator = "Equal"', 'value    = "batch"'),
    outcome: 'apply-error',
    evidence: 'run',
    source: 'The API server.',
  },
  *check(model) {
    for (const { site, operator, value, terms } of allTolerations(model)) {
      if (terms.operator !== 'Exists' || !terms.value) continue;
      yield {
        at: value,
        because: [operator],
        severity: site.channel.severity,
        message: `A toleration with the operator Exists cannot have a value. ${site.channel.refusal} Use Equal to tolerate only ${value.quoted}, or remove the value to tolerate any.`,
        fixes: () => [
          // Without a key, Equal would be refused too.
          terms.key === ''
            ? undefined
            : fix('Use the operator Equal, to tolerate only this value', 'review', setValue(operator, 'Equal')),
          removeFix(value, 'review', 'Remove the value, to tolerate any'),
        ],
      };
    }
  },
};
