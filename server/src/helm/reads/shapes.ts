import type { Chart } from '../chart';
import type { Literal } from '../template/ast';
import { spendOnShapes } from './effort';
import type { Key } from './key';

// What an expression may be, under any values. Only what can lead to a key is followed: the rest is opaque.

export interface Constant {
  readonly kind: 'constant';
  readonly value: Literal['value'];
}

export interface List {
  readonly kind: 'list';
  readonly items: readonly Possible[];
  /** Otherwise each item may be there any number of times. */
  readonly isExact: boolean;
}

/** A map that a template or Helm made. Changes add to what it may hold, and never take away. */
export class Dict {
  static count = 0;

  readonly kind = 'dict';
  readonly fields = new Map<string, Possible>();
  /** What it holds under names that are not known. */
  rest: Possible = [];
  /** The maps that were merged into it. */
  merged: Possible = [];
  changes = 0;
  readonly id = Dict.count++;

  /** `isContext`: Helm made it, as it does the `$` of a template, and it has further fields. */
  constructor(readonly isContext = false) {}
}

export type Shape =
  | Key
  | Constant
  | List
  | Dict
  | { readonly kind: 'opaque' }
  | { readonly kind: 'files'; readonly chart: Chart }
  /** The `.` of text for `tpl`, which is a chart's context or holds one under some name. */
  | { readonly kind: 'around'; readonly context: Dict };

export type Possible = readonly Shape[];

export const OPAQUE: Possible = [{ kind: 'opaque' }];
export const NIL = constant(null);

/** Past this many, constants are of no use as names. */
export const MOST_CONSTANTS = 32;

export function constant(value: Constant['value']): Possible {
  return [{ kind: 'constant', value }];
}

export function listOf(items: readonly Possible[], isExact = true): Possible {
  return [{ kind: 'list', items: isExact ? items : [union(...items)], isExact }];
}

export function dictOf(fields: Iterable<readonly [string, Possible]>, isContext = false): Dict {
  const dict = new Dict(isContext);
  for (const [name, value] of fields) dict.fields.set(name, value);
  return dict;
}

/** The first itself, when the others add nothing. */
export function union(...parts: readonly Possible[]): Possible {
  let all = parts[0] ?? [];
  for (const part of parts) {
    if (part === all) continue;
    spendOnShapes(1 + part.length * all.length);
    const added = part.filter((shape) => !all.some((known) => covers(known, shape)));
    if (added.length > 0) all = [...all, ...added];
  }
  if (all.length <= MOST_CONSTANTS) return all;
  const others = all.filter(({ kind }) => kind !== 'constant' && kind !== 'opaque' && kind !== 'list');
  const lists = all.filter((shape) => shape.kind === 'list');
  return [...others, ...OPAQUE, ...(lists.length > 0 ? listOf([elementsOf(lists)], false) : [])];
}

function covers(known: Shape, shape: Shape): boolean {
  return known === shape || (known.kind === 'constant' && shape.kind === 'constant' && known.value === shape.value);
}

/** The values, if it can only be constants. */
export function constantsOf(value: Possible): Constant['value'][] | undefined {
  return value.length > 0 && value.every((shape) => shape.kind === 'constant')
    ? value.map((shape) => shape.value)
    : undefined;
}

export function stringsOf(value: Possible): string[] | undefined {
  const values = constantsOf(value)?.filter((each) => each !== null);
  return values?.every((each) => typeof each === 'string') ? values : undefined;
}

export function fieldOf(value: Possible, name: string, seen?: Set<Dict>): Possible {
  const [only] = value;
  if (only && value.length === 1) return fieldOfShape(only, name, seen);
  return union(...value.map((shape) => fieldOfShape(shape, name, seen)));
}

function fieldOfShape(shape: Shape, name: string, seen: Set<Dict> | undefined): Possible {
  // The methods of `.Values` give all of it.
  if (shape.kind === 'key') return name === 'AsMap' || name === 'YAML' ? [shape] : [shape.child(name)];
  if (shape.kind === 'constant') return NIL;
  if (shape.kind === 'around') return shape.context.fields.get(name) ?? [shape];
  if (shape.kind !== 'dict') return OPAQUE;
  const own = shape.fields.get(name) ?? (shape.isContext ? OPAQUE : NIL);
  if (shape.rest.length + shape.merged.length === 0 || seen?.has(shape)) return own;
  return union(own, shape.rest, fieldOf(shape.merged, name, (seen ?? new Set<Dict>()).add(shape)));
}

/** Any item of a list, or any value of a map. */
export function elementsOf(value: Possible, seen = new Set<Dict>()): Possible {
  return union(
    ...value.map((shape): Possible => {
      if (shape.kind === 'key') return [shape.anyChild()];
      if (shape.kind === 'list') return union(...shape.items);
      if (shape.kind === 'constant' && shape.value === null) return [];
      if (shape.kind !== 'dict') return OPAQUE;
      if (seen.has(shape)) return [];
      const rest = shape.isContext ? union(shape.rest, OPAQUE) : shape.rest;
      return union(...shape.fields.values(), rest, elementsOf(shape.merged, seen.add(shape)));
    }),
  );
}

/** As `index` and `get`. */
export function lookUp(holder: Possible, name: Possible): Possible {
  const names = stringsOf(name);
  if (names?.length) return union(...names.map((each) => fieldOf(holder, each)));
  useWhole(name);
  const [position, ...others] = constantsOf(name) ?? [];
  const itemOf = (shape: Shape): Possible | undefined =>
    shape.kind === 'list' && shape.isExact && typeof position === 'bigint' && others.length === 0
      ? shape.items[Number(position)]
      : undefined;
  return union(...holder.map((shape) => itemOf(shape) ?? union(elementsOf([shape]), OPAQUE)));
}

/** Marks every key in the value as read with all that it holds, but for what lies in a shape that is `spared`. */
export function useWhole(value: Possible, isSpared?: (shape: Shape) => boolean, visited?: Set<Shape>): void {
  spendOnShapes(value.length);
  let seen = visited;
  for (const shape of value) {
    if (isSpared?.(shape)) continue;
    if (shape.kind === 'key') shape.isWhole = true;
    if ((shape.kind !== 'list' && shape.kind !== 'dict') || seen?.has(shape)) continue;
    (seen ??= new Set()).add(shape);
    const parts = shape.kind === 'list' ? shape.items : [...shape.fields.values(), shape.rest, shape.merged];
    for (const part of parts) useWhole(part, isSpared, seen);
  }
}

/** Whether a condition holds, if that is the same under all values. It marks the keys as tested. */
export function test(value: Possible): boolean | undefined {
  const truths = value.map(truthOf);
  return truths.every((truth) => truth === truths[0]) ? truths[0] : undefined;
}

function truthOf(shape: Shape): boolean | undefined {
  if (shape.kind === 'key') shape.isTested = true;
  if (shape.kind === 'dict') for (const merged of shape.merged) if (merged.kind === 'key') merged.isTested = true;
  if (shape.kind === 'constant') return Boolean(shape.value);
  return shape.kind === 'list' && shape.isExact ? shape.items.length > 0 : undefined;
}

/** What the value may be where it is true. */
export function whereTrue(value: Possible): Possible {
  return value.filter((shape) => truthOf(shape) !== false);
}

const SIGNED_DEPTH = 4;

/** The same for two values only if a template reads the same keys of both. */
export function signatureOf(value: Possible, depth = 0): string {
  const sign = (part: Possible): string => signatureOf(part, depth + 1);
  spendOnShapes(8 * value.length);
  let text = '';
  for (const shape of value) {
    if (shape.kind === 'key') text += `k${shape.id}`;
    else if (shape.kind === 'constant') text += `${typeof shape.value}${String(shape.value).length}:${shape.value}`;
    else if (shape.kind === 'list') text += `[${shape.isExact}${shape.items.map(sign).join()}]`;
    else if (shape.kind === 'around') text += `a${shape.context.id}`;
    else if (shape.kind === 'files') text += `f${shape.chart.path}`;
    else if (shape.kind === 'opaque') text += '?';
    else if (shape.isContext || depth > SIGNED_DEPTH) text += `d${shape.id}.${shape.changes}`;
    else {
      for (const [name, field] of shape.fields) text += `{${name}=${sign(field)}}`;
      text += `{${sign(shape.rest)}|${sign(shape.merged)}}`;
    }
  }
  return text;
}

/** Makes every read of a key a read of the target too, whose value Helm or a template copies there. */
export function readAlso(key: Key, target: Possible): void {
  // The target may lie below the key, so what is read is listed before any of it is added.
  const planned = (from: Key): ((to: Possible) => void) => {
    const children = Array.from(from.children, ([name, child]) => [name, planned(child)] as const);
    const any = from.any && planned(from.any);
    return (to) => {
      spendOnShapes(8 * to.length);
      if (from.isWhole) useWhole(to);
      if (from.isTested) test(to);
      for (const shape of to) if (shape.kind === 'key') from.mentions?.forEach((file, at) => shape.mention(at, file));
      for (const [name, read] of children) read(fieldOf(to, name));
      any?.(elementsOf(to));
    };
  };
  planned(key)(target);
}
