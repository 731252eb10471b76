import type { Model } from '../../eval/model';
import { computed, scalar } from '../../eval/value';
import { isSensitiveVariable } from '../../eval/variables';
import type { Module } from '../../module/module';
import type { Binary, Conditional, Expression, Node } from '../../syntax/ast';
import { blocksOfType, functionName, walk } from '../../syntax/walk';
import { textOf } from '../../text/span';
import { quote } from '../../text/words';
import { asBoolean } from '../../eval/convert';
import { evaluateWhole } from '../../eval/scope';
import type { Finding, Rule } from '../rule';
import { conditionsOf, type Place, placesOf } from './support/places';
import { declarationNamed, unwrapped, variablesBehind } from './support/syntax';
import { aloneOf, trialOf } from './support/trials';
import { PLANNED } from './support/wording';

const example = (operator: string): string => `variable "stage" {
  default = "dev"
}

output "is_public" {
  value = var.stage != "dev" ${operator} var.stage != "test"
}
`;

export const conditionWithoutEffect: Rule = {
  id: 'condition-without-effect',
  severity: 'warning',
  readsOnlySyntax: true,
  isLocal: true,
  doc: {
    summary: 'A condition has the same outcome for every input.',
    why: "One of its cases never happens. It is reported for `x != a || x != b`, `x == a && x == b`, `length(x) >= 0`, an operand that is written twice, a conditional with two equal results, a switch between two lists of one element for a dynamic block that does not read them, and a comparison with a text that the variable's validation refuses.",
    bad: example('||'),
    good: example('&&'),
    outcome: 'silently-ignored',
    evidence: 'run',
    source: PLANNED,
  },
  check(model) {
    const found: Finding[] = [];
    for (const module of model.modules) {
      for (const place of placesOf(module)) {
        walk(place.expression, (node) => {
          const message =
            node.kind === 'binary'
              ? (fixedOutcome(node) ?? (place.role === 'condition' ? undefined : refusedText(model, module, node)))
              : node.kind === 'conditional' && sameResults(node, place);
          if (message) found.push({ at: node.span, message });
        });
      }
    }
    return found;
  },
};

const sourceOf = (expression: Expression): string => textOf(unwrapped(expression).span);

function fixedOutcome(node: Binary): string | undefined {
  const { left, right, operator } = node;
  if (left.kind === 'call' && functionName(left) === 'length' && sourceOf(right) === '0' && /^(?:>=|<)$/.test(operator))
    return `This is always ${operator === '>='}: no length is below zero.`;
  const isLogical = operator === '&&' || operator === '||';
  const earlier = isLogical ? termsOf(left, operator) : /^[=!<>]/.test(operator) ? [left] : [];
  if (right.kind !== 'literal' && earlier.some((term) => sourceOf(term) === sourceOf(right)))
    return `The same operand stands on both sides of ${operator}. One of them was probably meant to be another.`;
  const [comparison, other] = operator === '&&' ? ['==', '||'] : ['!=', '&&'];
  const last = unwrapped(right);
  const compares = (term: Node): term is Binary =>
    term.kind === 'binary' && term.operator === comparison && term.right.kind === 'literal';
  if (!isLogical || !compares(last)) return undefined;
  return earlier.some((term) => compares(term) && sourceOf(term.left) === sourceOf(last.left))
    ? `This is always ${operator === '||'}: one value cannot equal two different ones. Did you mean ${other}?`
    : undefined;
}

function termsOf(written: Expression, operator: string): Expression[] {
  const node = unwrapped(written);
  const isChain = node.kind === 'binary' && node.operator === operator;
  return isChain ? [...termsOf(node.left, operator), unwrapped(node.right)] : [node];
}

function sameResults(node: Conditional, { role, expression, holder }: Place): string | undefined {
  const { condition, whenTrue, whenFalse } = node;
  // Equal results are also a way to wait for the resource that the condition reads.
  if (sourceOf(whenTrue) === sourceOf(whenFalse) && /^[!(]*var\./.test(sourceOf(condition)))
    return 'Both results are the same, so the condition decides nothing.';
  const isSwitch = role === 'dynamic' && node === expression && holder.block;
  const hasOneEach = [whenTrue, whenFalse].every((each) => /^\[(?:\d|true|false|"\w*")\]$/.test(sourceOf(each)));
  return isSwitch && hasOneEach && /^\[(?:0|false|"")\]$/.test(sourceOf(whenFalse)) && !readsValue(holder.block, node)
    ? 'The block is made either way, as both lists have one element. Write [] for none.'
    : undefined;
}

function readsValue(top: Node, collection: Expression): boolean {
  let reads = false;
  walk(top, (node) => {
    if (node.kind === 'block' && node.body.attributes.some(({ value }) => value === collection))
      reads = /\.value\b/.test(textOf(node.span));
  });
  return reads;
}

function refusedText(model: Model, module: Module, { left, right, operator }: Binary): string | undefined {
  const named = operator === '==' || operator === '!=' ? declarationNamed(left) : undefined;
  const block = named?.kind === 'variable' ? module.variables.get(named.name.text) : undefined;
  const text = right.kind === 'literal' && right.value;
  if (!named || !block || !text || typeof text !== 'string' || isSensitiveVariable(block)) return undefined;
  if (blocksOfType(block.body, 'validation').length === 0) return undefined;
  const name = named.name.text;
  const choice = { name, value: scalar(text, computed(right.span)), words: `var.${name} = ${quote(text)}` };
  const reach = trialOf(aloneOf(model, module), [choice]);
  const isRefused = conditionsOf(module)
    .filter(({ holder, expression }) => holder.block === block && variablesBehind(module, expression).size === 1)
    .some(({ expression }) => asBoolean(evaluateWhole(expression, reach.module.scope)) === false);
  return isRefused
    ? `This is always ${operator === '!='}: the validation of var.${name} refuses this text.`
    : undefined;
}
