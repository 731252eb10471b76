import { evaluateWhole } from '../../eval/scope';
import { hasFailed, isNull, type Value } from '../../eval/value';
import type { Conditional, Expression, Node } from '../../syntax/ast';
import type { Rule } from '../rule';
import { partsWhere } from './support/parts';
import { clashAmong } from './support/unification';
import { kindOf, PLANNED, writtenAt } from './support/wording';

const example = (choice: string): string => `variable "ingress" {
  type    = any
  default = { class = "nginx", hosts = ["shop.example.com"] }
}

variable "public" {
  default = true
}

output "ingress" {
  value = ${choice}
}
`;

export const inconsistentConditional: Rule = {
  id: 'inconsistent-conditional',
  severity: 'error',
  isLocal: true,
  doc: {
    summary: 'The two results of a conditional have no type in common.',
    why: 'The plan fails with "Inconsistent conditional result types", whichever result is chosen. Beside `{}` or `[]`, the other result becomes a map or a list, so all its elements must have one type. Use `null` for the empty result, or filter with a `for`.',
    bad: example('var.public ? var.ingress : {}'),
    good: example('{ for key, value in var.ingress : key => value if var.public }'),
    outcome: 'plan-error',
    evidence: 'run',
    source: PLANNED,
  },
  *check(model) {
    for (const { expression, scope } of conditionals(model)) {
      const results = [expression.whenTrue, expression.whenFalse].map((branch) => evaluateWhole(branch, scope));
      const clash = results.some(mayLackType) ? undefined : clashAmong(results);
      if (!clash) continue;
      const at = expression.condition.span;
      const [first, second] = clash;
      const problem = results.includes(first)
        ? `one result is ${kindOf(first)} and the other ${kindOf(second)}`
        : `its results must have one type, and ${kindOf(first)} meets ${kindOf(second)} in them`;
      yield {
        at,
        message: `The plan fails in this conditional: ${problem}. Give both the same shape, or use null for none.`,
        related: clash.flatMap((value) => writtenAt(value, at, `This is ${kindOf(value)}`)),
      };
    }
  },
};

const conditionals = partsWhere(/\?/, (node: Node): node is Conditional => {
  if (node.kind !== 'conditional') return false;
  const branches = [node.whenTrue, node.whenFalse];
  return !branches.every(isPrimitive) && !branches.some((each) => each.kind === 'literal' && each.value === null);
});

function isPrimitive({ kind }: Expression): boolean {
  return kind === 'literal' || kind === 'template';
}

/** Terraform may put off the comparison when a part at any depth has no type. */
function mayLackType(value: Value): boolean {
  if (value.kind === 'list') return value.items.some(mayLackType);
  if (value.kind === 'object') return [...value.entries.values()].some((entry) => mayLackType(entry.value));
  return hasFailed(value) || isNull(value);
}
