import type { Model } from '../../../eval/model';
import { evaluateWhole } from '../../../eval/scope';
import type { Value } from '../../../eval/value';
import type { Module } from '../../../module/module';
import type { Expression, Index, Node } from '../../../syntax/ast';
import { catches, walk } from '../../../syntax/walk';
import { contains, textOf } from '../../../text/span';
import { settingsOver } from './choices';
import { isEmpty } from './defaults';
import { type Failure, failuresIn, indexingPlaces } from './failures';
import { gatesOf, type Place, repetitionIn } from './places';
import { blockNamed, declarationNamed, pathTo, resolved, variablesBehind } from './syntax';
import { isForbidden, type Setting, trialOf, trialQuery } from './trials';

export interface FailingSetting {
  readonly failure: Failure;
  readonly setting: Setting;
  /** An input that the setting leaves alone, and that may be meant to change with the one that it gives. */
  readonly companion?: string | undefined;
}

/** For each index. The settings grow with the square of the variables. */
const MOST_TRIALS = 150;

/** For each index into a block that can be turned off, a setting of the inputs under which it is sure to fail. */
export const failingSwitches = trialQuery((alone): readonly FailingSetting[] => {
  const { module } = alone.root;
  const found: FailingSetting[] = [];
  for (const place of indexingPlaces(module)) {
    walk(place.expression, (node) => {
      const count = node.kind === 'index' ? repetitionIn(blockNamed(module, node.target)) : undefined;
      const failing = node.kind === 'index' && count && search(alone, place, node, resolved(module, count));
      if (failing) found.push(failing);
      return !catches(node);
    });
  }
  return found;
});

function search(alone: Model, place: Place, index: Index, count: Expression): FailingSetting | undefined {
  const { module } = alone.root;
  // A list that is empty by default, and gives an instance for each element, is no switch.
  if (count.kind !== 'conditional' && !isNumberVariable(alone, count)) return undefined;
  const guards = [...gatesOf(place), ...pathTo(place.expression, index.span).flatMap((node) => guardsIn(node, index))];
  if (isPlainlyImplied(module, count, place, index)) return undefined;
  const switches = variablesBehind(module, count);
  const others = new Set(guards.flatMap((guard) => [...variablesBehind(module, guard)]));
  let left = MOST_TRIALS;
  for (const off of settingsOver(alone, switches)) {
    if (left-- <= 0) return undefined;
    const isOff = (setting: Setting): boolean =>
      isEmpty(evaluateWhole(index.target, trialOf(alone, setting).module.scope));
    if (!isOff(off)) continue;
    for (const on of settingsOver(
      alone,
      [...others].filter((name) => !switches.has(name)),
    )) {
      if (left-- <= 0) return undefined;
      const setting = [...off, ...on];
      const failure = [...trialOf(alone, setting).visits(place)]
        .flatMap(failuresIn)
        .find(({ expression, kind }) => expression === index && kind === 'instance');
      const involved = new Set([...switches, ...others]);
      if (failure && !isForbidden(alone, setting, involved))
        return { failure, setting, companion: companionOf(alone, setting, involved) };
    }
  }
  return undefined;
}

function companionOf({ root }: Model, setting: Setting, involved: ReadonlySet<string>): string | undefined {
  const others = [...involved].filter((name) => !setting.some((each) => each.name === name));
  if (setting.some(({ isSample }) => isSample)) return others.find((name) => isEmpty(root.variable(name)));
  return setting.some(({ value }) => isNumber(value))
    ? others.find((name) => isNumber(root.variable(name)))
    : undefined;
}

function isNumber(value: Value | undefined): boolean {
  return value?.kind === 'scalar' && typeof value.value === 'number';
}

/** An empty input that would have led the expression past the index: the index is the last of several alternatives. */
export function alternativeTo(
  { expression, visit: { module, place } }: Failure,
  count: Expression,
): string | undefined {
  const switches = variablesBehind(module.module, count);
  return pathTo(place.expression, expression.span)
    .flatMap((node) => (node.kind === 'conditional' ? [...variablesBehind(module.module, node.condition)] : []))
    .find((name) => !switches.has(name) && isEmpty(module.variable(name)));
}

function isNumberVariable({ root }: Model, count: Expression): boolean {
  const named = declarationNamed(count);
  const usual = named?.kind === 'variable' ? root.variable(named.name.text) : undefined;
  return usual !== undefined && !isEmpty(usual);
}

/** The parts of a node that decide whether the index inside it is evaluated. */
function guardsIn(node: Node, { span }: Index): Expression[] {
  const parts =
    node.kind === 'conditional'
      ? [node.condition]
      : node.kind === 'for'
        ? [node.collection, node.condition]
        : node.kind === 'binary'
          ? [node.left, node.right]
          : [];
  return parts.filter((part) => part !== undefined).filter((part) => !contains(part.span, span));
}

/** Whether each term of the target's condition is also one of the user's. It only spares the trials. */
function isPlainlyImplied(module: Module, count: Expression, place: Place, { span }: Index): boolean {
  const gates = gatesOf(place).map((gate) => resolved(module, gate));
  if (gates.some((gate) => textOf(gate.span) === textOf(count.span))) return true;
  const taken = pathTo(place.expression, span).flatMap((node) =>
    node.kind === 'conditional' && contains(node.whenTrue.span, span) ? [node.condition] : [],
  );
  const held = new Set(
    [...gates.flatMap((gate) => switchOf(gate) ?? []), ...taken].flatMap((each) => termsOf(module, each)),
  );
  const condition = switchOf(count);
  return condition !== undefined && termsOf(module, condition).every((term) => held.has(term));
}

/** The condition of `condition ? something : 0`, also with `[]` or `{}` for the zero. */
function switchOf(count: Expression): Expression | undefined {
  return count.kind === 'conditional' && /^(?:0|\[\]|\{\})$/.test(textOf(count.whenFalse.span))
    ? count.condition
    : undefined;
}

function termsOf(module: Module, condition: Expression): string[] {
  const terms = new Set([resolved(module, condition)]);
  const isAnd = (term: Expression): boolean => term.kind === 'binary' && term.operator === '&&';
  for (const term of terms)
    if (term.kind === 'binary' && isAnd(term)) terms.add(resolved(module, term.left)).add(resolved(module, term.right));
  return [...terms].filter((term) => !isAnd(term)).map(({ span }) => textOf(span));
}
