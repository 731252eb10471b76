import { setFields } from '../../edit/fields';
import { labelValueProblem } from '../../kube/names';
import { EFFECTS, type Toleration } from '../../kube/tolerations';
import { sameSpelling } from '../../text/suggest';
import { fix, setFix } from '../fixes';
import type { Fix, Rule } from '../rule';
import { tolerating } from './support/examples';
import { allTolerations } from '../../estate/sites';

export const tolerationInvalidValue: Rule = {
  id: 'toleration-invalid-value',
  severity: 'error',
  isLocal: true,
  doc: {
    summary: "A toleration's value is not a valid label value.",
    why: 'A value has at most 63 letters, digits, `-`, `_` and `.`, and starts and ends with a letter or a digit. No provider checks it, and the API server blames the field `operator`. A toleration has one value: write one toleration for each, or use `Exists` for any.',
    bad: tolerating('key   = "dedicated"', 'value = "batch:NoSchedule"'),
    good: tolerating('key    = "dedicated"', 'value  = "batch"', 'effect = "NoSchedule"'),
    outcome: 'apply-error',
    evidence: 'run',
    source: 'The API server.',
  },
  *check(model) {
    for (const toleration of allTolerations(model)) {
      const { site, operator, value, terms } = toleration;
      const problem = terms.operator === 'Equal' && terms.value ? labelValueProblem(terms.value) : undefined;
      if (!problem) continue;
      yield {
        at: value,
        because: [operator],
        severity: site.channel.severity,
        message: `${value.quoted} is not a valid toleration value: it ${problem}. ${site.channel.refusal} Use the value of the taint alone, or the operator Exists for any value.`,
        fixes: () => [validValueFix(toleration), anyValueFix(toleration)],
      };
    }
  },
};

function validValueFix({ field, value, terms }: Toleration): Fix | undefined {
  const [first = '', written, ...more] = (terms.value ?? '').trim().split(':');
  if (labelValueProblem(first) || more.length > 0) return undefined;
  if (written === undefined) return setFix(value, first, 'safe');
  const effect = sameSpelling(written, EFFECTS);
  return effect
    ? fix('Split it into value and effect', 'review', setFields(field, { value: first, effect }))
    : undefined;
}

function anyValueFix({ field }: Toleration): Fix | undefined {
  return fix(
    'Use the operator Exists, to tolerate any value',
    'review',
    setFields(field, { operator: 'Exists', value: undefined }),
  );
}
