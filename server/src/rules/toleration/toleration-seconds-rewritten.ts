import { ignoresChanges } from '../../eval/lifecycle';
import { setFix } from '../fixes';
import type { Rule } from '../rule';
import { toleratingFor } from './support/examples';
import { secondsOf } from './support/seconds';
import { allTolerations } from '../../estate/sites';

export const tolerationSecondsRewritten: Rule = {
  id: 'toleration-seconds-rewritten',
  severity: 'warning',
  isLocal: true,
  doc: {
    summary: '`toleration_seconds` has a leading zero or a plus sign.',
    why: 'The kubernetes provider sends the seconds as a number, reads them back as text, and compares that with the text that was written. `"060"` comes back as `"60"`, which causes a perpetual diff.',
    bad: toleratingFor('"060"'),
    good: toleratingFor('60'),
    outcome: 'perpetual-diff',
    evidence: 'run',
    source: '`flattenTolerations` in the kubernetes provider.',
  },
  *check(model) {
    for (const toleration of allTolerations(model)) {
      const { site, seconds } = toleration;
      const number = site.dialect.secondsAreText ? secondsOf(toleration) : undefined;
      if (number === undefined || String(number) === seconds.string || ignoresChanges(seconds)) continue;
      yield {
        at: seconds,
        message: `The provider reads ${seconds.quoted} back as a plain number and sees a change, which causes a perpetual diff. Write it without leading zeros or a plus sign.`,
        fixes: () => [setFix(seconds, Number.isSafeInteger(Number(number)) ? Number(number) : String(number), 'safe')],
      };
    }
  },
};
