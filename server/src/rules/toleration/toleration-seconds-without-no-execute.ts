import { EFFECTS } from '../../kube/tolerations';
import { removeFix, setFix } from '../fixes';
import type { Rule } from '../rule';
import { tolerating } from './support/examples';
import { secondsOf } from './support/seconds';
import { allTolerations } from '../../estate/sites';

function example(effect: string): string {
  return tolerating(
    'key                = "maintenance"',
    `effect             = "${effect}"`,
    'toleration_seconds = 60',
  );
}

export const tolerationSecondsWithoutNoExecute: Rule = {
  id: 'toleration-seconds-without-no-execute',
  severity: 'error',
  isLocal: true,
  doc: {
    summary: 'A toleration has seconds, and its effect is not `NoExecute`.',
    why: "Seconds say how long a running pod stays after a `NoExecute` taint appears. The kubernetes provider's own description says that they are ignored with another effect, but the API server refuses the pod, also for zero seconds and when the effect is left out. In Rancher's `append_tolerations` an effect that is left out is `NoSchedule`.",
    bad: example('NoSchedule'),
    good: example('NoExecute'),
    outcome: 'apply-error',
    evidence: 'run',
    source: 'The API server.',
  },
  *check(model) {
    for (const toleration of allTolerations(model)) {
      const { site, effect, seconds, terms } = toleration;
      const number = secondsOf(toleration);
      if (number === undefined || (site.dialect.dropsZeroSeconds && number <= 0n)) continue;
      if (terms.effect === 'NoExecute' || (terms.effect !== '' && !EFFECTS.includes(terms.effect ?? ''))) continue;
      const written = effect.isAbsent
        ? `left out${terms.effect ? `, which here means ${terms.effect}` : ''}`
        : effect.quoted;
      const [remove, change] = [() => removeFix(seconds, 'review'), () => setFix(effect, 'NoExecute', 'review')];
      yield {
        at: seconds,
        because: [effect],
        severity: site.channel.severity,
        message: `${seconds.name} needs the effect NoExecute, and the effect is ${written}. ${site.channel.refusal} Remove the seconds, or use NoExecute.`,
        // An effect that somebody wrote is likelier to be meant than one that was left out.
        fixes: () => (effect.isAbsent ? [change(), remove()] : [remove(), change()]),
      };
    }
  },
};
