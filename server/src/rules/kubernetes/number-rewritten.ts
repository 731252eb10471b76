import { ownAmount } from '../../kube/parts/metrics';
import * as at from '../../kube/parts/objects';
import { quantityOf } from '../../kube/parts/quantities';
import { storedQuantity } from '../../kube/quantity';
import type { Rule } from '../rule';
import { autoscaler, memoryMetric } from './support/examples';
import { plainDecimal, rewritten } from './support/perpetual-diffs';
import { row, tableFindings, whole } from './support/table';

const plainQuantity = rewritten((amount) => {
  const quantity = quantityOf(amount);
  return quantity && quantity.coefficient > 0n ? storedQuantity(amount.string ?? '', quantity) : undefined;
});

const ROWS = [
  row(at.servicePorts, 'targetPort', plainDecimal),
  row(at.policyPorts, 'port', plainDecimal),
  row(at.budgetSpecs, 'minAvailable maxUnavailable', plainDecimal),
  whole(at.metricTargets, (target, place) => {
    const amount = ownAmount(target);
    return amount?.schema?.type === 'string' ? plainQuantity(amount, place) : [];
  }),
  row(at.claimSpecs, 'resources.limits', (limits, place) =>
    limits.entries().flatMap((limit) => plainQuantity(limit, place)),
  ),
];

function example(amount: string): string {
  return autoscaler(memoryMetric(`type          = "AverageValue"\naverage_value = "${amount}"`));
}

export const numberRewritten: Rule = {
  id: 'number-rewritten',
  severity: 'warning',
  isLocal: true,
  doc: {
    summary: 'A typed resource spells a number differently from the server, which causes a perpetual diff.',
    why: "The provider compares a container's quantities by value, but the target of an autoscaler's metric and the limits of a claim as text. Each apply then replaces the claim. The server stores `1024Mi` as `1Gi`, `0.5` as `500m` and `1000` as `1k`. A port or a budget with a leading zero or plus sign differs in the same way.",
    bad: example('1024Mi'),
    good: example('1Gi'),
    outcome: 'perpetual-diff',
    evidence: 'run',
    source: 'The kubernetes provider against an API server.',
  },
  check: (model) => tableFindings(model, ROWS),
};
