import * as at from '../../kube/parts/objects';
import { below, together } from '../../kube/parts/places';
import type { Rule } from '../rule';
import { PORT, service } from './support/examples';
import { labelSelectorFindings } from './support/expressions';
import { labelFindings } from './support/syntax-findings';

const LABEL_SELECTORS = together(
  below(at.budgetSpecs, 'selector'),
  below(at.policySpecs, 'podSelector'),
  below(at.peers, 'podSelector', 'namespaceSelector'),
  below(at.aggregationRules, 'clusterRoleSelectors'),
);

export const invalidObjectSelector: Rule = {
  id: 'invalid-object-selector',
  severity: 'error',
  isLocal: true,
  doc: {
    summary: 'The selector of a Service, a disruption budget, a network policy or an aggregated role is not valid.',
    why: 'Keys and values follow the rules for labels, which the provider does not check here. There are no wildcards. `In` and `NotIn` need at least one value, and `Exists` and `DoesNotExist` take none.',
    bad: service('selector = { app = "shop/web" }', PORT),
    good: service('selector = { app = "shop-web" }', PORT),
    outcome: 'apply-error',
    evidence: 'run',
    source: 'The API server.',
  },
  *check(model) {
    for (const { field, channel } of at.serviceSpecs(model)) yield* labelFindings(channel, field.get('selector'));
    for (const { field, channel } of LABEL_SELECTORS(model)) yield* labelSelectorFindings(channel, field);
  },
};
