import { asNumber, isText } from '../../eval/convert';
import { evaluateWhole } from '../../eval/scope';
import { hasFailed, isKnown, isNull, type Value } from '../../eval/value';
import { declaredType, isSensitiveVariable } from '../../eval/variables';
import { wrap } from '../../edit/hcl';
import { isNativeFile } from '../../module/file-kinds';
import type { Module } from '../../module/module';
import type { Expression } from '../../syntax/ast';
import { attributeNamed, functionName } from '../../syntax/walk';
import { fix } from '../fixes';
import type { Finding, Rule } from '../rule';
import { restingOn } from './support/defaults';
import { repetitionsOf } from './support/places';
import { type Visit, visitsOf } from './support/reach';
import { declarationNamed, resolved } from './support/syntax';
import { kindOf, PLANNED, writtenAt } from './support/wording';
import type { ModuleInstance } from '../../eval/module-instance';

const example = (collection: string): string => `variable "teams" {
  default = ["shop", "search"]
}

resource "terraform_data" "team" {
  for_each = ${collection}
  input    = each.key
}
`;

export const invalidRepetition: Rule = {
  id: 'invalid-repetition',
  severity: 'error',
  isLocal: true,
  doc: {
    summary: '`for_each` or `count` is given a value that it does not take.',
    why: 'The plan fails. `for_each` of a resource or a module takes a map or a set of strings: no list, even an empty one, no numbers, no null and nothing sensitive. `count` takes a whole number that is not negative, and a dynamic block takes any collection but null.',
    bad: example('var.teams'),
    good: example('toset(var.teams)'),
    outcome: 'plan-error',
    evidence: 'run',
    source: PLANNED,
  },
  *check(model) {
    for (const visit of visitsOf(model, repetitionsOf)) {
      const { role, expression } = visit.place;
      const value = evaluateWhole(expression, visit.scope);
      if (hasFailed(value)) continue;
      const declared = role === 'for_each' ? declaredProblem(visit, value) : undefined;
      const problem =
        declared || value.ref ? undefined : role === 'count' ? countProblem(value) : collectionProblem(value, role);
      if (declared) yield declared;
      if (!problem) continue;
      const at = expression.span;
      yield restingOn(model, [value], {
        at,
        message: `The plan fails: ${problem}.`,
        related: writtenAt(value, at, 'The value is written here'),
      });
    }
  },
};

function countProblem(value: Value): string | undefined {
  if (value.kind === 'unknown' || value.kind === 'encoded') return undefined;
  const count = asNumber(value);
  if (count !== undefined)
    return Number.isInteger(count) && count >= 0 ? undefined : 'count must be a whole number that is not negative';
  return `count must be a number, not ${kindOf(value)}`;
}

function collectionProblem(value: Value, role: string): string | undefined {
  if (value.kind === 'scalar' || isText(value))
    return `for_each must be ${role === 'dynamic' ? 'a collection' : 'a map or a set of strings'}, not ${kindOf(value)}`;
  if (role === 'dynamic' || value.kind !== 'list' || !value.isSet) return undefined;
  const items = value.items.filter((item) => !item.maybe);
  // Beside an unknown string, a number becomes a string too.
  const wrong = items.find((item) =>
    item.kind === 'scalar' ? isNull(item) || (!isText(item) && isKnown(value)) : 'exact' in item,
  );
  return wrong && `a set in for_each must hold only strings, and this one holds ${kindOf(wrong)}`;
}

/** What the way that the value is made shows, whatever the inputs are. */
function declaredProblem({ place: { expression }, module }: Visit, value: Value): Finding | undefined {
  const at = expression.span;
  if (isSensitive(module.module, expression, new Set())) {
    const message =
      'The plan fails: for_each must not rest on a sensitive variable, as its keys are shown. Pass the keys through nonsensitive().';
    return { at, message };
  }
  if (!isList(module, expression, new Set())) return undefined;
  const source = resolved(module.module, expression).span;
  const holdsTexts = value.kind === 'list' && value.items.length > 0 && value.items.every(isText);
  return {
    at,
    message:
      'The plan fails: for_each must be a map or a set of strings, not a list. Use toset(), or make a map with a for.',
    related: source === at ? [] : [{ at: source, label: 'The list is made here' }],
    fixes: () =>
      holdsTexts && isNativeFile(at.file.path) ? [fix('Make it a set', 'review', wrap(expression, 'toset(', ')'))] : [],
  };
}

const GIVES_LIST =
  /^(?:tolist|concat|flatten|distinct|compact|keys|values|split|range|sort|slice|reverse|formatlist|chunklist)$/;

/** A value alone does not tell: beside a set in a conditional, a tuple becomes a set. */
function isList(module: ModuleInstance, written: Expression, passed: Set<Expression>): boolean {
  const expression = resolved(module.module, written);
  if (passed.has(expression)) return false;
  passed.add(expression);
  if (expression.kind === 'conditional')
    return [expression.whenTrue, expression.whenFalse].every((branch) => isList(module, branch, passed));
  if (expression.kind === 'call') return GIVES_LIST.test(functionName(expression));
  if (expression.kind === 'for') return !expression.key;
  if (expression.kind === 'tuple') return true;
  const named = declarationNamed(expression);
  const block = named?.kind === 'variable' ? module.module.variables.get(named.name.text) : undefined;
  if (!named || !block) return false;
  const kind = declaredType(block, module.model)?.kind ?? 'any';
  if (kind !== 'any') return kind === 'list' || kind === 'tuple';
  const { call } = module;
  const argument = call && attributeNamed(call.block.body, named.name.text);
  if (argument) return isList(call.module, argument.value, passed);
  const value = module.variable(named.name.text);
  return value?.kind === 'list' && !value.isSet && (call !== undefined || value.items.length > 0);
}

const KEEPS_MARK = /^(?:toset|tomap|keys|merge|length)$/;

/** The marks on values do not tell, as they also cover secrets of which Terraform knows nothing. */
function isSensitive(module: Module, written: Expression, passed: Set<Expression>): boolean {
  const expression = resolved(module, written);
  if (passed.has(expression)) return false;
  passed.add(expression);
  const some = (...parts: readonly Expression[]): boolean => parts.some((part) => isSensitive(module, part, passed));
  if (expression.kind === 'call') return KEEPS_MARK.test(functionName(expression)) && some(...expression.args);
  if (expression.kind === 'for') return some(expression.collection);
  if (expression.kind === 'conditional') return some(expression.condition);
  if (expression.kind === 'binary')
    return !['&&', '||'].includes(expression.operator) && some(expression.left, expression.right);
  const named = declarationNamed(expression);
  const block = named?.kind === 'variable' ? module.variables.get(named.name.text) : undefined;
  return block !== undefined && isSensitiveVariable(block);
}
