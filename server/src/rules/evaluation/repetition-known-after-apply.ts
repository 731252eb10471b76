import { asBoolean } from '../../eval/convert';
import type { Model } from '../../eval/model';
import { instanceOf } from '../../eval/references';
import { evaluateWhole } from '../../eval/scope';
import { isKnown, isNull, type Value } from '../../eval/value';
import type { Instance } from '../../eval/instance';
import { headerOf } from '../../eval/body';
import type { Expression } from '../../syntax/ast';
import { attributeNamed, blocksOfType } from '../../syntax/walk';
import { textOf } from '../../text/span';
import type { Rule } from '../rule';
import { turnsOf } from './support/parts';
import { repetitionsOf } from './support/places';
import { type Visit, visitsOf } from './support/reach';
import { resolved } from './support/syntax';
import { PLANNED } from './support/wording';

const example = (collection: string): string => `resource "terraform_data" "network" {}

resource "terraform_data" "route" {
  for_each = ${collection}
  input    = each.value
}
`;

/** An attribute that a resource gets when it is created. */
interface Pending {
  readonly instance: Instance;
  readonly attribute: string;
}

export const repetitionKnownAfterApply: Rule = {
  id: 'repetition-known-after-apply',
  severity: 'warning',
  isLocal: true,
  doc: {
    summary:
      'The keys of `for_each`, or the condition of `count`, need the id or the ARN of a resource of the same apply.',
    why: 'The first plan fails, and so does each plan that replaces that resource. In between all is well, so the mistake often shows only in a new environment. Use keys that are written out and put the ids in the values, or decide `count` by a boolean variable.',
    bad: example('toset([terraform_data.network.id])'),
    good: example('{ main = terraform_data.network.id }'),
    outcome: 'plan-error',
    evidence: 'run',
    source: PLANNED,
  },
  *check(model) {
    for (const visit of visitsOf(model, repetitionsOf)) {
      const { role, expression } = visit.place;
      if (role === 'dynamic' || isKnown(evaluateWhole(expression, visit.scope))) continue;
      const pending = pendingIn(visit, expression, new Set());
      if (!pending || imports(model)) continue;
      const remedy = role === 'count' ? 'Decide by a value that is known before.' : 'Use keys that are known before.';
      yield {
        at: expression.span,
        message: `The first plan fails: ${role} needs the ${pending.attribute} of ${pending.instance.address}, which is known only after apply. ${remedy}`,
        related: [{ at: headerOf(pending.instance.block), label: 'It is created here' }],
      };
    }
  },
};

/** An imported resource has its id in the plan. */
function imports({ root }: Model): boolean {
  return root.module.documents.some(({ body }) => blocksOfType(body, 'import').length > 0);
}

function pendingIn(visit: Visit, written: Expression, passed: Set<Expression>): Pending | undefined {
  const { scope, module, place } = visit;
  const expression = resolved(module.module, written);
  if (passed.has(expression)) return undefined;
  passed.add(expression);
  if (expression.kind === 'conditional') {
    const { condition, whenTrue, whenFalse } = expression;
    const taken = asBoolean(evaluateWhole(condition, scope));
    if (taken !== undefined) return pendingIn(visit, taken ? whenTrue : whenFalse, passed);
    return textOf(whenTrue.span) === textOf(whenFalse.span) ? undefined : pendingCondition(visit, condition, passed);
  }
  if (place.role === 'count') return undefined;
  return keysOf(expression, visit).flatMap((key) => pendingBehind(key) ?? [])[0];
}

function keysOf(expression: Expression, { scope }: Visit): readonly Value[] {
  if (expression.kind === 'object') return expression.items.map(({ key }) => evaluateWhole(key, scope));
  const key = expression.kind === 'for' ? expression.key : undefined;
  if (expression.kind === 'for' && key) return turnsOf(expression, scope).map((turn) => evaluateWhole(key, turn));
  const value = evaluateWhole(expression, scope);
  return value.kind === 'list' && value.isSet ? value.items.filter(({ maybe }) => !maybe) : [];
}

function pendingCondition(visit: Visit, written: Expression, passed: Set<Expression>): Pending | undefined {
  const condition = resolved(visit.module.module, written);
  if (condition.kind !== 'binary' || passed.has(condition)) return undefined;
  passed.add(condition);
  const { operator, left, right } = condition;
  for (const [side, opposite] of [
    [left, right],
    [right, left],
  ] as const) {
    const other = evaluateWhole(opposite, visit.scope);
    if ((operator === '&&' || operator === '||') && asBoolean(other) === (operator === '&&'))
      return pendingCondition(visit, side, passed);
    const pending =
      (operator === '==' || operator === '!=') && other.kind === 'scalar'
        ? pendingOf(evaluateWhole(side, visit.scope))
        : undefined;
    // Terraform knows that the id of its own resource type is never null.
    if (pending && !(isNull(other) && pending.instance.type === 'terraform_data')) return pending;
  }
  return undefined;
}

/** In the value itself, or in a hole of its text. */
function pendingBehind(value: Value): Pending | undefined {
  const holes = value.kind === 'unknown' ? (value.pieces ?? []).flatMap((piece) => piece.value ?? []) : [];
  return [value, ...holes].flatMap((each) => pendingOf(each) ?? [])[0];
}

function pendingOf({ kind, ref }: Value): Pending | undefined {
  const instance = kind === 'unknown' ? instanceOf(ref) : undefined;
  const attribute = ref?.path.join('.') ?? '';
  if (instance?.resource.mode !== 'resource' || instance.exists !== 'yes' || !['id', 'arn'].includes(attribute))
    return undefined;
  return attributeNamed(instance.block.body, attribute) ? undefined : { instance, attribute };
}
