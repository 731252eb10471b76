import type { TypeConstraint } from '../../eval/convert';
import type { Binary, Expression } from '../../syntax/ast';
import { textOf } from '../../text/span';
import { withArticle } from '../../text/words';
import { changeFix } from '../fixes';
import type { Fix, Rule } from '../rule';
import { typedOperandsOf } from './support/typed-reads';
import { PLANNED } from './support/wording';

const example = (test: string): string => `variable "zones" {
  type    = list(string)
  default = []
}

output "is_regional" {
  value = ${test}
}
`;

export const comparisonAcrossTypes: Rule = {
  id: 'comparison-across-types',
  severity: 'warning',
  readsOnlySyntax: true,
  isLocal: true,
  doc: {
    summary: '`==` or `!=` compares a typed variable with a literal of another type.',
    why: 'These operators convert nothing, so the two are never equal. `true` is not `"true"`, and 1 is not `"1"`. An empty list or map is not `[]` or `{}` either, since those are a tuple and an object: use `length`.',
    bad: example('var.zones == []'),
    good: example('length(var.zones) == 0'),
    outcome: 'silently-ignored',
    evidence: 'run',
    source: PLANNED,
  },
  *check(model) {
    for (const { user, operand, typed } of model.modules.flatMap((module) => typedOperandsOf(model, module))) {
      if (user.kind !== 'binary' || typed.type.kind === 'any') continue;
      const { type, declaredAt, isRebuilt } = typed;
      const written = user.left === operand ? user.right : user.left;
      const kind = kindWritten(written);
      if (!kind || kind === type.kind || (isRebuilt && 'element' in type)) continue;
      // Such a test is only one too many.
      if (textOf(written.span) === '""' && type.kind !== 'string') continue;
      yield {
        at: user.span,
        message: `This is always ${user.operator === '!='}: ${user.operator} converts nothing, and a value of the type ${type.kind} never equals ${withArticle(kind)}.`,
        related: [{ at: declaredAt, label: 'The type is declared here' }],
        fixes: () => [sameTypeFix(user, operand, written, type)],
      };
    }
  },
};

function kindWritten(expression: Expression): TypeConstraint['kind'] | undefined {
  if (expression.kind === 'tuple' || expression.kind === 'object') return expression.kind;
  const type = expression.kind === 'literal' ? typeof expression.value : undefined;
  return type === 'boolean' ? 'bool' : type === 'string' || type === 'number' ? type : undefined;
}

function sameTypeFix(test: Binary, operand: Expression, written: Expression, type: TypeConstraint): Fix | undefined {
  const text = textOf(written.span);
  if ('element' in type)
    return changeFix(
      test.span,
      /^(?:\[\]|\{\})$/.test(text) ? `length(${textOf(operand.span)}) ${test.operator} 0` : '',
    );
  if (type.kind === 'string') return changeFix(written.span, written.kind === 'literal' ? `"${text}"` : '');
  return changeFix(written.span, (type.kind === 'bool' ? /^"(true|false)"$/ : /^"(\d+)"$/).exec(text)?.[1]);
}
