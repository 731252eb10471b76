import type { Field } from '../../eval/field';
import { type Channel, TYPED } from '../../kube/channels';
import type { Place } from '../../kube/parts/places';
import { controllerSpecs } from '../../kube/parts/workloads';
import { removeFix, setFix } from '../fixes';
import type { Finding, Rule } from '../rule';
import { deploymentSpec } from './support/examples';
import { refused } from './support/refusal';

function example(surge: number): string {
  return deploymentSpec(
    `strategy {\n  rolling_update {\n    max_surge       = ${surge}\n    max_unavailable = 0\n  }\n}`,
  );
}

export const invalidRollingUpdate: Rule = {
  id: 'invalid-rolling-update',
  severity: 'error',
  isLocal: true,
  doc: {
    summary: 'A rolling update could never make progress, or belongs to a strategy that has none.',
    why: '`max_surge` and `max_unavailable` are each a count or a percentage, and may not both be zero. A DaemonSet uses exactly one of them, and its `max_unavailable` is 1 unless set. The strategies `Recreate` of a Deployment and `OnDelete` of a StatefulSet take no `rolling_update`.',
    bad: example(0),
    good: example(1),
    outcome: 'apply-error',
    evidence: 'run',
    source: 'The API server.',
  },
  *check(model) {
    for (const place of controllerSpecs(model)) {
      const { field, channel, object } = place;
      for (const strategy of [...field.each('strategy'), ...field.each('updateStrategy')]) {
        const [type, rolling] = [strategy.get('type'), strategy.get('rollingUpdate')];
        if (!rolling.isSet) continue;
        if (type.stringOr('RollingUpdate') === 'RollingUpdate') {
          if (object.kind !== 'StatefulSet') yield* paceFindings(place, rolling);
        } else if (type.string === (object.kind === 'StatefulSet' ? 'OnDelete' : 'Recreate')) {
          yield refused(channel, rolling, `The strategy ${type.string} takes no ${rolling.name}.`, {
            onName: true,
            because: [type],
            fixes: () => [removeFix(rolling, 'review'), setFix(type, 'RollingUpdate', 'review')],
          });
        }
      }
    }
  },
};

function paceFindings({ channel, object }: Place, rolling: Field): Finding[] {
  const isDaemonSet = object.kind === 'DaemonSet';
  const [surge, unavailable] = [rolling.get('maxSurge'), rolling.get('maxUnavailable')];
  const malformed = [
    ...amountFindings(channel, surge, isDaemonSet),
    ...amountFindings(channel, unavailable, true),
    ...(isDaemonSet && channel === TYPED ? [surge, unavailable].flatMap(spellingFindings) : []),
  ];
  const [noSurge, noneUnavailable] = [isZero(surge, isDaemonSet ? '0' : '25%'), isZero(unavailable, '1')];
  if (malformed.length > 0 || noSurge === undefined || noSurge !== noneUnavailable) return malformed;
  const because = [surge, unavailable];
  if (noSurge) {
    return [
      refused(
        channel,
        unavailable,
        `With ${surge.name} and ${unavailable.name} both zero, no pod could ever be replaced.`,
        {
          because,
          fixes: () => [setFix(surge, 1, 'review'), setFix(unavailable, 1, 'review')],
        },
      ),
    ];
  }
  const problem = `A DaemonSet can have ${surge.name} only when ${unavailable.name} is 0${unavailable.isAbsent ? ', and its default is 1' : ''}.`;
  return isDaemonSet
    ? [refused(channel, surge, problem, { because, fixes: () => [setFix(unavailable, 0, 'review')] })]
    : [];
}

function spellingFindings(field: Field): Finding[] {
  if (!/^(0+\d*%|0\d+|)$/.test(field.string ?? '1')) return [];
  const problem = `In a DaemonSet, ${field.name} may not be empty, be 0% or start with a zero.`;
  return [refused(TYPED, field, problem, { providerChecks: true })];
}

function isZero(field: Field, fallback: string): boolean | undefined {
  const text = field.stringOr(fallback);
  return text ? /^0+%?$/.test(text) : undefined;
}

function amountFindings(channel: Channel, field: Field, isCapped: boolean): Finding[] {
  const text = field.string;
  if (text === undefined || (text === '' && channel === TYPED)) return [];
  if (!/^\d+%?$/.test(text)) {
    return [
      refused(channel, field, `${field.name} is a count or a percentage, and ${field.quoted} is neither.`, {
        providerChecks: true,
      }),
    ];
  }
  const isTooHigh = isCapped && text.endsWith('%') && Number.parseInt(text, 10) > 100;
  return isTooHigh
    ? [
        refused(channel, field, `${field.name} may be at most 100%.`, {
          fixes: () => [setFix(field, '100%', 'review')],
        }),
      ]
    : [];
}
