import { elementsOf } from '../../../eval/collections';
import { asBoolean } from '../../../eval/convert';
import { bindLoop } from '../../../eval/loops';
import type { Model } from '../../../eval/model';
import { evaluateWhole, type Scope } from '../../../eval/scope';
import type { Module } from '../../../module/module';
import type { Expression, For, Node } from '../../../syntax/ast';
import { catches, childrenOf } from '../../../syntax/walk';
import { memo } from '../../../text/memo';
import { type Place, placesWith } from './places';
import { affords, type Visit, visitsOf } from './reach';

/** An expression inside a place, with a scope in which a plan is sure to evaluate it and to heed its errors. */
export interface Part<T extends Expression> {
  readonly expression: T;
  readonly scope: Scope;
  readonly visit: Visit;
}

/** Makes a function that lists the evaluations of the expressions of one kind, whose text has `operator`. */
export function partsWhere<T extends Expression>(
  operator: RegExp,
  isWanted: (node: Node) => node is T,
): (model: Model) => Iterable<Part<T>> {
  const holds = (node: Node): boolean => isWanted(node) || (!catches(node) && childrenOf(node).some(holds));
  const places = memo((module: Module): readonly Place[] =>
    placesWith(module, operator).filter(({ expression }) => holds(expression)),
  );

  function* partsIn(node: Node, scope: Scope, visit: Visit): Iterable<Part<T>> {
    if (!holds(node)) return;
    if (isWanted(node)) yield { expression: node, scope, visit };
    for (const child of heededChildren(node, scope)) yield* partsIn(child, scope, visit);
    if (node.kind !== 'for' || !holds(node.value)) return;
    for (const turn of turnsOf(node, scope)) yield* partsIn(node.value, turn, visit);
  }

  return function* (model) {
    for (const visit of visitsOf(model, places)) yield* partsIn(visit.place.expression, visit.scope, visit);
  };
}

function heededChildren(node: Node, scope: Scope): readonly Node[] {
  switch (node.kind) {
    case 'conditional': {
      const taken = asBoolean(evaluateWhole(node.condition, scope));
      return taken === undefined ? [node.condition] : [node.condition, taken ? node.whenTrue : node.whenFalse];
    }
    case 'binary':
      return node.operator === '&&' || node.operator === '||' ? [node.left] : childrenOf(node);
    case 'for':
      return [node.collection];
    case 'splat':
      return [node.target];
    case 'template':
      return node.parts.flatMap((part) => (part.kind === 'interpolation' ? part.value : []));
    default:
      return childrenOf(node);
  }
}

const STEPS_PER_TURN = 50;

/** The scopes of the elements that a loop is sure to keep. */
export function turnsOf(loop: For, scope: Scope): Scope[] {
  const elements = elementsOf(evaluateWhole(loop.collection, scope)) ?? [];
  if (!affords(scope, elements.length * STEPS_PER_TURN)) return [];
  return elements
    .filter(({ value }) => !value.maybe)
    .map((element) => bindLoop(loop, element, scope))
    .filter((turn) => !loop.condition || asBoolean(evaluateWhole(loop.condition, turn)) === true);
}
