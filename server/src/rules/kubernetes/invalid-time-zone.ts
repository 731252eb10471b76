import { TYPED } from '../../kube/channels';
import { below } from '../../kube/parts/places';
import { cronJobSpecs } from '../../kube/parts/workloads';
import { didYouMean } from '../../text/suggest';
import { setFix } from '../fixes';
import type { Rule } from '../rule';
import { cronJob } from './support/examples';
import { refused } from './support/refusal';

const zones = below(cronJobSpecs, 'timeZone');

/** JavaScript also knows abbreviations such as PST and IST, which the time zone database does not. */
const THREE_LETTER_ZONES = ['CET', 'EET', 'EST', 'GMT', 'HST', 'MET', 'MST', 'PRC', 'ROC', 'ROK', 'UCT', 'UTC', 'WET'];

export const invalidTimeZone: Rule = {
  id: 'invalid-time-zone',
  // The server may have a newer database than this process.
  severity: 'warning',
  isLocal: true,
  doc: {
    summary: "A CronJob's time zone is not in the time zone database.",
    why: 'The server takes a name such as `Europe/Berlin` or `Etc/UTC`, in its exact letter case. It takes no offset, no abbreviation such as `CEST` or `PST`, and not `Local`.',
    bad: cronJob('schedule = "0 4 * * *"', 'timezone = "CEST"'),
    good: cronJob('schedule = "0 4 * * *"', 'timezone = "Europe/Berlin"'),
    outcome: 'apply-error',
    evidence: 'run',
    source: 'The API server.',
  },
  *check(model) {
    for (const { field, channel } of zones(model)) {
      const name = field.string;
      if (name === undefined || (name === '' && channel === TYPED) || isTimeZone(name)) continue;
      yield refused(channel, field, `${field.quoted} is not a name in the time zone database.`, {
        severity: 'warning',
        remedy: 'Use one such as Europe/Berlin or Etc/UTC.',
        fixes: () => {
          const meant = didYouMean(name, ['UTC', ...Intl.supportedValuesOf('timeZone')]);
          return meant ? [setFix(field, meant, 'review')] : [];
        },
      });
    }
  },
};

function isTimeZone(name: string): boolean {
  if (name.length === 3) return THREE_LETTER_ZONES.includes(name);
  if (!name.split('/').every((part) => /^[A-Z]/.test(part))) return false;
  try {
    const known = new Intl.DateTimeFormat('en', { timeZone: name }).resolvedOptions().timeZone;
    return known === name || known.toLowerCase() !== name.toLowerCase();
  } catch {
    return false;
  }
}
