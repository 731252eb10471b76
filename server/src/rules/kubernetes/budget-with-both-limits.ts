import { budgetSpecs } from '../../kube/parts/objects';
import { removeFix } from '../fixes';
import type { Rule } from '../rule';
import { block, resource } from './support/examples';
import { isGiven } from '../../kube/presence';
import { refused } from './support/refusal';

function example(limits: string): string {
  return resource(
    'pod_disruption_budget_v1',
    block('spec', limits, block('selector', 'match_labels = { app = "web" }')),
  );
}

export const budgetWithBothLimits: Rule = {
  id: 'budget-with-both-limits',
  severity: 'error',
  isLocal: true,
  doc: {
    summary: 'A PodDisruptionBudget has both a minimum available and a maximum unavailable.',
    why: 'It takes one of the two. Zero counts as set, so switch one off with `null`.',
    bad: example('min_available   = 1\nmax_unavailable = 1'),
    good: example('max_unavailable = 1'),
    outcome: 'apply-error',
    evidence: 'run',
    source: 'The API server.',
  },
  *check(model) {
    for (const { field, channel } of budgetSpecs(model)) {
      const [min, max] = [field.get('minAvailable'), field.get('maxUnavailable')];
      if (![min, max].every((limit) => isGiven(limit) || limit.string === '0')) continue;
      yield refused(channel, max, `A budget may have only one of ${min.name} and ${max.name}.`, {
        because: [min],
        related: [{ at: min.at, label: 'The other one' }],
        fixes: () => [removeFix(min, 'review'), removeFix(max, 'review')],
      });
    }
  },
};
