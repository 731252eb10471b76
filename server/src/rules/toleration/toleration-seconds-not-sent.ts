import { removeFix, setFix } from '../fixes';
import type { Rule } from '../rule';
import { agentTolerating } from './support/examples';
import { secondsOf } from './support/seconds';
import { allTolerations } from '../../estate/sites';

export const tolerationSecondsNotSent: Rule = {
  id: 'toleration-seconds-not-sent',
  severity: 'warning',
  isLocal: true,
  doc: {
    summary: 'A Rancher toleration for `NoExecute` has `seconds` of zero or less.',
    why: 'To Kubernetes, zero seconds means that the pod leaves at once. The rancher2 provider sends only a number above zero, and a toleration without seconds lets the pod stay for ever: the opposite of what was written. One second is the shortest time that arrives.',
    bad: agentTolerating('key     = "maintenance"', 'effect  = "NoExecute"', 'seconds = 0'),
    good: agentTolerating('key     = "maintenance"', 'effect  = "NoExecute"', 'seconds = 1'),
    outcome: 'silently-ignored',
    evidence: 'source',
    source: '`rancher2/structure_toleration.go` and `rancher2/structure_toleration_v2.go`',
  },
  *check(model) {
    for (const toleration of allTolerations(model)) {
      const { site, effect, seconds, terms } = toleration;
      const number = site.dialect.dropsZeroSeconds && terms.effect === 'NoExecute' ? secondsOf(toleration) : undefined;
      if (number === undefined || number > 0n) continue;
      yield {
        at: seconds,
        because: [effect],
        message: `The provider does not send ${seconds.name} unless it is above zero, so the pod tolerates the taint for ever and is never evicted. Use 1 to evict it at once, or remove ${seconds.name} if it should stay.`,
        fixes: () => [setFix(seconds, 1, 'review'), removeFix(seconds, 'review')],
      };
    }
  },
};
