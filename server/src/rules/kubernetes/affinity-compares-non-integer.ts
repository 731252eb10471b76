import { allAffinities } from '../../estate/sites';
import { labelValueProblem } from '../../kube/names';
import type { Rule } from '../rule';
import { requiringNodes } from './support/examples';

export const affinityComparesNonInteger: Rule = {
  id: 'affinity-compares-non-integer',
  severity: 'warning',
  isLocal: true,
  doc: {
    summary: 'A node affinity uses Gt or Lt with a value that is not an integer.',
    why: "The API server accepts any label value, but the scheduler compares only plain integers. With a unit or a fraction the term matches no node, and a pod that requires it stays Pending. The node's label must be an integer too.",
    bad: requiringNodes('Gt', '["16Gi"]'),
    good: requiringNodes('Gt', '["16"]'),
    outcome: 'unschedulable',
    evidence: 'run',
    source: 'The scheduler, with a labelled node.',
  },
  *check(model) {
    for (const { requiredNodeTerms, preferredNodeTerms } of allAffinities(model)) {
      for (const expression of [...requiredNodeTerms, ...preferredNodeTerms].flatMap((term) =>
        term.each('matchExpressions'),
      )) {
        const operator = expression.get('operator');
        if (operator.string !== 'Gt' && operator.string !== 'Lt') continue;
        for (const value of expression.each('values')) {
          const text = value.string;
          if (text === undefined || /^\d+$/.test(text) || labelValueProblem(text)) continue;
          yield {
            at: value,
            because: [operator],
            message: `${operator.string} compares integers, and ${value.quoted} is not one. The apply works, but the term matches no node. Write a whole number without a unit.`,
          };
        }
      }
    }
  },
};
