import { ignoresChanges } from '../../eval/lifecycle';
import { TYPED } from '../../kube/channels';
import { allAmounts, quantityOf } from '../../kube/parts/quantities';
import { canonicalQuantity, isMultipleOf, roundedToMilli } from '../../kube/quantity';
import { setFix } from '../fixes';
import type { Rule } from '../rule';
import { resources } from './support/examples';

export const quantityTooPrecise: Rule = {
  id: 'quantity-too-precise',
  severity: 'warning',
  isLocal: true,
  doc: {
    summary: 'A limit or a request is finer than a thousandth, so the server rounds it, which causes a perpetual diff.',
    why: 'The provider compares quantities by value, so `0.5` and `500m` are the same to it. But the server rounds up to whole thousandths, and the rounded value then differs from the one written.',
    bad: resources('requests = { cpu = "0.0005" }'),
    good: resources('requests = { cpu = "1m" }'),
    outcome: 'perpetual-diff',
    evidence: 'run',
    source: 'The kubernetes provider and the API server.',
  },
  *check(model) {
    for (const { field, channel } of allAmounts(model)) {
      const quantity = quantityOf(field);
      if (channel !== TYPED || !quantity || isMultipleOf(quantity, -3) || ignoresChanges(field)) continue;
      yield {
        at: field,
        message: `The server rounds ${field.quoted} up to whole thousandths, which causes a perpetual diff. Write the rounded amount.`,
        fixes: () => [setFix(field, canonicalQuantity(roundedToMilli(quantity)), 'review')],
      };
    }
  },
};
