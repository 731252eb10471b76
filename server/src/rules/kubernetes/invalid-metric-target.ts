import type { Field } from '../../eval/field';
import { type Channel, TYPED } from '../../kube/channels';
import { AMOUNT_OF_TYPE, amountsOf, METRIC_SOURCES, type MetricSource, ownAmount } from '../../kube/parts/metrics';
import { metrics } from '../../kube/parts/objects';
import { quantityOf } from '../../kube/parts/quantities';
import { quantityReadings } from '../../kube/quantity';
import { listOf } from '../../text/words';
import { removeFix, setFix } from '../fixes';
import type { Finding, Rule } from '../rule';
import { autoscaler, memoryMetric } from './support/examples';
import { isBlank, isGiven } from '../../kube/presence';
import { namesOf, refused } from './support/refusal';

export const invalidMetricTarget: Rule = {
  id: 'invalid-metric-target',
  severity: 'error',
  isLocal: true,
  doc: {
    summary: "The target of an autoscaler's metric lacks the amount that it needs, or has a bad one.",
    why: `| Metric | Target |
| --- | --- |
| \`Resource\`, \`ContainerResource\` | \`Utilization\` with \`average_utilization\`, or \`AverageValue\` with \`average_value\` |
| \`Pods\` | \`AverageValue\` with \`average_value\` |
| \`Object\`, \`External\` | \`Value\` with \`value\`, or \`AverageValue\` with \`average_value\` |

The provider sends only the amount that goes with the type. An amount is above zero, and one that is no quantity crashes the provider.`,
    bad: autoscaler(memoryMetric('type          = "Utilization"\naverage_value = "500Mi"')),
    good: autoscaler(memoryMetric('type          = "AverageValue"\naverage_value = "500Mi"')),
    outcome: 'apply-error',
    evidence: 'run',
    source: '`expandV2MetricTarget` in the kubernetes provider, and the API server.',
  },
  *check(model) {
    for (const { field: metric, channel } of metrics(model)) {
      for (const source of METRIC_SOURCES) {
        for (const target of metric.each(source.field, 'target')) {
          yield* channel === TYPED ? typedFindings(target, source) : manifestFindings(channel, target, source);
        }
      }
    }
  },
};

function typedFindings(target: Field, source: MetricSource): Finding[] {
  const [type, amount] = [target.get('type'), ownAmount(target)];
  if (!amount) return [];
  const fixes: Finding['fixes'] = () =>
    source.targets.filter((each) => isGiven(amountFor(target, each))).map((each) => setFix(type, each, 'review'));
  if (!source.targets.includes(type.string ?? '')) {
    const problem = `A metric of type ${source.type} cannot have a target of type ${type.string}.`;
    return [refused(TYPED, type, problem, { remedy: `Use ${listOf(source.targets, 'or')}.`, fixes })];
  }
  return isBlank(amount)
    ? [refused(TYPED, type, `A target of type ${type.string} needs ${amount.name}.`, { because: [amount], fixes })]
    : amountFindings(TYPED, amount);
}

/** The server looks at the amounts, whatever the type says. */
function manifestFindings(channel: Channel, target: Field, source: MetricSource): Finding[] {
  const taken = source.targets.map((type) => amountFor(target, type));
  if (taken.every(({ isAbsent }) => isAbsent)) {
    return [refused(channel, target, `The target of a metric of type ${source.type} needs ${namesOf(taken, 'or')}.`)];
  }
  if (taken.length > 1 && !source.takesBoth && taken.every(({ isSet }) => isSet)) {
    return [
      refused(channel, target, `The target may have only one of ${namesOf(taken)}.`, {
        because: taken,
        fixes: () => taken.map((amount) => removeFix(amount, 'review')),
      }),
    ];
  }
  return amountsOf(target).flatMap((amount) => amountFindings(channel, amount));
}

function amountFor(target: Field, type: string): Field {
  return target.get(AMOUNT_OF_TYPE.get(type) ?? '');
}

function amountFindings(channel: Channel, amount: Field): Finding[] {
  const [text, quantity] = [amount.string, quantityOf(amount)];
  if (quantity)
    return quantity.coefficient > 0n ? [] : [refused(channel, amount, `${amount.name} must be above zero.`)];
  // A utilization that is no number is a matter of types, and the server trims a quantity.
  if (text === undefined || /utilization/i.test(amount.name) || (channel !== TYPED && text !== text.trim())) return [];
  const refuser = channel === TYPED ? { ...channel, refusal: 'The provider crashes on it at apply.' } : channel;
  return [
    refused(refuser, amount, `${amount.quoted} is not a quantity.`, {
      remedy: 'Write a number and a unit without a space, as in 500m or 512Mi.',
      fixes: () => quantityReadings(text).map((reading) => setFix(amount, reading, 'review')),
    }),
  ];
}
