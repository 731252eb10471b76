import { allAffinities } from '../../estate/sites';
import { NODE_OPERATORS } from '../../kube/label-selector';
import { dnsSubdomainProblem, labelValueProblem, qualifiedNameProblem } from '../../kube/names';
import { allClaimSpecs, controllerSpecs, jobSpecs, spreadConstraints } from '../../kube/parts/workloads';
import type { Rule } from '../rule';
import { requiringNodes } from './support/examples';
import { expressionFindings, type ExpressionRules, labelSelectorFindings } from './support/expressions';
import { labelFindings } from './support/syntax-findings';

const REQUIRED_LABEL: ExpressionRules = {
  operators: NODE_OPERATORS,
  key: qualifiedNameProblem,
  value: labelValueProblem,
  providerChecksOperator: true,
};

const PREFERRED_LABEL: ExpressionRules = { ...REQUIRED_LABEL, value: undefined };

const NODE_FIELD: ExpressionRules = {
  operators: ['In', 'NotIn'],
  key: (key) =>
    key === 'metadata.name' ? undefined : 'can only be metadata.name, and labels are matched by expressions',
  value: dnsSubdomainProblem,
};

export const invalidSelectorExpression: Rule = {
  id: 'invalid-selector-expression',
  severity: 'error',
  isLocal: true,
  doc: {
    summary: 'A label selector or a node affinity has a key, an operator or values that do not go together.',
    why: "`In` and `NotIn` need at least one value, and `Exists` and `DoesNotExist` take none. Only node affinity has `Gt` and `Lt`, with exactly one value. Keys and values follow the rules for labels. `match_fields` can match only a node's `metadata.name`, against one value.",
    bad: requiringNodes('In', '[]'),
    good: requiringNodes('In', '["large"]'),
    outcome: 'apply-error',
    evidence: 'run',
    source: 'The API server.',
  },
  *check(model) {
    for (const { field, channel, object } of [...controllerSpecs(model), ...jobSpecs(model), ...allClaimSpecs(model)]) {
      const findings = object.kind === 'ReplicationController' ? labelFindings : labelSelectorFindings;
      for (const selector of field.each('selector')) yield* findings(channel, selector);
    }
    for (const { field, channel } of spreadConstraints(model)) {
      for (const selector of field.each('labelSelector')) yield* labelSelectorFindings(channel, selector);
    }
    for (const { channel, requiredNodeTerms, preferredNodeTerms, podTerms } of allAffinities(model)) {
      for (const term of [...requiredNodeTerms, ...preferredNodeTerms]) {
        const rules = requiredNodeTerms.includes(term) ? REQUIRED_LABEL : PREFERRED_LABEL;
        for (const each of term.each('matchExpressions')) yield* expressionFindings(channel, each, rules);
        for (const each of term.each('matchFields')) yield* expressionFindings(channel, each, NODE_FIELD);
      }
      for (const selector of podTerms.flatMap((term) => [
        ...term.each('labelSelector'),
        ...term.each('namespaceSelector'),
      ])) {
        yield* labelSelectorFindings(channel, selector);
      }
    }
  },
};
