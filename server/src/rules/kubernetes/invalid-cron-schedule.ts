import { setFields } from '../../edit/fields';
import type { Field } from '../../eval/field';
import { cronProblem } from '../../kube/cron';
import { cronJobSpecs } from '../../kube/parts/workloads';
import { fix, setFix } from '../fixes';
import type { Fix, Rule } from '../rule';
import { cronJob } from './support/examples';
import { refused } from './support/refusal';

export const invalidCronSchedule: Rule = {
  id: 'invalid-cron-schedule',
  severity: 'error',
  isLocal: true,
  doc: {
    summary: "A CronJob's schedule is not one that Kubernetes reads.",
    why: 'A schedule has five fields: minute, hour, day of the month, month and day of the week. Sunday is `0` and never `7`. There are no seconds, no years, no `L`, `W` or `#`, and no `@reboot`. The time zone goes in a field of its own.',
    bad: cronJob('schedule = "0 4 * * 7"'),
    good: cronJob('schedule = "0 4 * * 0"'),
    outcome: 'validate-error',
    evidence: 'run',
    source: '`validateCronExpression` in the kubernetes provider, and the API server.',
  },
  *check(model) {
    for (const { field, channel } of cronJobSpecs(model)) {
      const schedule = field.get('schedule');
      const problem = schedule.string && cronProblem(schedule.string);
      if (!problem) continue;
      yield refused(channel, schedule, `${schedule.quoted} is not a valid schedule: it ${problem}.`, {
        providerChecks: true,
        fixes: () => [zoneFix(field, schedule.string ?? ''), ...readingFixes(schedule)],
      });
    }
  },
};

function zoneFix(spec: Field, text: string): Fix | undefined {
  const [, timeZone, schedule = ''] = /^(?:CRON_)?TZ=(\S+) +(.*)$/.exec(text) ?? [];
  const zone = spec.get('timeZone');
  if (!timeZone || cronProblem(schedule) || !zone.isAbsent || (spec.schema && !zone.schema)) return undefined;
  return fix(`Move the time zone to ${zone.name}`, 'review', setFields(spec, { schedule, timeZone }));
}

function readingFixes(schedule: Field): (Fix | undefined)[] {
  const parts = (schedule.string ?? '').trim().split(/\s+/);
  const weekdays = parts[4]
    ?.replace(/\b[01]-7$/, '0-6')
    .replace(/\b([2-6])-7$/, '$1-6,0')
    .replace(/(^|,)7(?=,|$)/, '$10');
  const readings: [string, boolean, Fix['safety']][] = [
    [[...parts.slice(0, 4), weekdays].join(' '), parts.length === 5, 'safe'],
    [parts.slice(1).join(' '), parts.length === 6 && parts[0] === '0', 'review'],
    [parts.slice(0, 5).join(' '), parts.length === 6 && parts[5] === '*', 'review'],
  ];
  return readings.map(([text, applies, safety]) =>
    applies && !cronProblem(text) ? setFix(schedule, text, safety) : undefined,
  );
}
