import { appendItem } from '../../edit/fields';
import { hasNothing } from '../../kube/label-selector';
import { policySpecs } from '../../kube/parts/objects';
import { fix } from '../fixes';
import type { Rule } from '../rule';
import { block, networkPolicy } from './support/examples';

const DNS_ONLY = block('egress.ports', 'port     = 53\nprotocol = "UDP"');

const DIRECTIONS = [
  { type: 'Ingress', other: 'Egress', name: 'ingress' },
  { type: 'Egress', other: 'Ingress', name: 'egress' },
];

export const networkRulesIgnored: Rule = {
  id: 'network-rules-ignored',
  severity: 'warning',
  isLocal: true,
  doc: {
    summary: 'A NetworkPolicy has rules for a direction that its policy types leave out.',
    why: 'The server stores the rules, but a policy applies only to the directions in `policy_types`. This one neither limits nor allows the traffic that the rules describe.',
    bad: networkPolicy(DNS_ONLY),
    good: networkPolicy(DNS_ONLY, '"Ingress", "Egress"'),
    outcome: 'silently-ignored',
    evidence: 'source',
    source: "The description of `policyTypes` in the API server's OpenAPI document.",
  },
  *check(model) {
    for (const { field: spec } of policySpecs(model)) {
      const types = spec.get('policyTypes');
      if (!types.isExact || types.items().length !== 1) continue;
      const direction = DIRECTIONS.find(({ other }) => types.items()[0]?.string === other);
      if (!direction) continue;
      const rules = spec.get(direction.name);
      // An empty rule allows everything, as having no policy does.
      const limits = rules
        .items()
        .some((rule) => !rule.maybe && rule.entries().some((each) => each.isSet && !hasNothing(each)));
      if (!limits) continue;
      yield {
        at: types,
        because: [rules],
        message: `${types.name} lacks ${direction.type}, so the ${rules.name} rules have no effect. Add it, or remove them.`,
        fixes: () => [fix(`Add ${direction.type}`, 'review', appendItem(types, direction.type))],
      };
    }
  },
};
