import type { Module } from '../../../module/module';
import type { Expression, Node } from '../../../syntax/ast';
import { functionName, walk } from '../../../syntax/walk';
import { memo } from '../../../text/memo';
import { textOf } from '../../../text/span';
import { placesWith } from './places';
import { declarationNamed } from './syntax';

/** `var.x == null`, `var.x != ""` or `length(var.x) > 0`. */
export interface EmptinessTest {
  readonly variable: string;
  readonly looksFor: 'null' | 'text' | 'length';
  /** The test is true for the empty value. */
  readonly holdsIfEmpty: boolean;
  readonly against: Expression;
}

export const LIKE_NULL = /^(?:null|false|0|""|\[\]|\{\})$/;

export function emptinessTestIn(node: Node): EmptinessTest | undefined {
  if (node.kind !== 'binary' || !['==', '!=', '>'].includes(node.operator) || node.right.kind !== 'literal')
    return undefined;
  const { left, right: against, operator } = node;
  const counted = left.kind === 'call' && functionName(left) === 'length' ? left.args[0] : undefined;
  const named = declarationNamed(counted ?? left);
  const written = textOf(against.span);
  const looksFor = counted ? written === '0' && 'length' : written === 'null' ? 'null' : written === '""' && 'text';
  return named?.kind === 'variable' && looksFor
    ? { variable: named.name.text, looksFor, holdsIfEmpty: operator === '==', against }
    : undefined;
}

/** By variable, the empty values that the module tests for, and so is meant to take. A validation may refuse them. */
export const admittedEmpties = memo((module: Module): ReadonlyMap<string, ReadonlySet<EmptinessTest['looksFor']>> => {
  const admitted = new Map<string, Set<EmptinessTest['looksFor']>>();
  for (const { expression, role } of placesWith(module, /[=!]=|>/)) {
    if (role === 'condition' || role === 'message') continue;
    walk(expression, (node) => {
      const test = emptinessTestIn(node);
      if (test) admitted.set(test.variable, new Set(admitted.get(test.variable)).add(test.looksFor));
    });
  }
  return admitted;
});
