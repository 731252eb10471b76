import { setFix } from '../fixes';
import type { Rule } from '../rule';
import { toleratingFor } from './support/examples';
import { secondsOf } from './support/seconds';
import { allTolerations } from '../../estate/sites';

const UNIT_SECONDS: Readonly<Record<string, number>> = { s: 1, m: 60, h: 3600, d: 86_400 };

export const tolerationInvalidSeconds: Rule = {
  id: 'toleration-invalid-seconds',
  severity: 'error',
  isLocal: true,
  doc: {
    summary: "A toleration's seconds are not a whole number.",
    why: 'The kubernetes provider declares `toleration_seconds` as a string, but only so that it can be left empty. It takes no unit and no fraction, and neither does any other way to write a toleration.',
    bad: toleratingFor('"5m"'),
    good: toleratingFor('300'),
    outcome: 'validate-error',
    evidence: 'run',
    source: '`validateTypeStringNullableInt` in the kubernetes provider.',
  },
  *check(model) {
    for (const toleration of allTolerations(model)) {
      const { site, seconds } = toleration;
      const text = seconds.string;
      if (text === undefined || secondsOf(toleration) !== undefined) continue;
      // Where seconds are a number, Terraform converts "1e3" and "60.0" first.
      if (site.dialect.secondsAreText ? text === '' : Number.isInteger(seconds.number)) continue;
      const byProvider = site.channel.syntax === 'provider';
      const duration = durationOf(text);
      yield {
        at: seconds,
        severity: site.channel.severity,
        evenIfUnused: byProvider,
        message: `${seconds.name} must be a whole number of seconds without a unit, and ${seconds.quoted} is not. ${byProvider ? 'The provider refuses it.' : site.channel.refusal}`,
        fixes: () => [
          duration === undefined
            ? undefined
            : setFix(seconds, Math.ceil(duration), Number.isInteger(duration) ? 'safe' : 'review'),
        ],
      };
    }
  },
};

/** The seconds in `300s`, `1h30m` or `1.5`. */
function durationOf(text: string): number | undefined {
  if (!/^(\d{1,9}(\.\d+)?[smhd])*(\d{1,9}(\.\d+)?)?$/.test(text.trim()) || text.trim() === '') return undefined;
  const parts = [...text.matchAll(/([\d.]+)([smhd]?)/g)];
  return parts.reduce((sum, [, number, unit = '']) => sum + Number(number) * (UNIT_SECONDS[unit] ?? 1), 0);
}
