import { computed, list, object, scalar, unfolded, unknown, type Value } from '../../server/src/eval/value';
import type { Rendering } from '../../server/src/helm/rendering';
import { SourceFile } from '../../server/src/text/source';
import { spanOf } from '../../server/src/text/span';
import type { HelmResult } from './real-helm';

/** Of the scalars and empty collections in Helm's output. One that is only maybe there counts as unknown. */
export class Tally {
  equal = 0;
  unknown = 0;
  readonly wrong: string[] = [];

  add(other: Tally): this {
    this.equal += other.equal;
    this.unknown += other.unknown;
    this.wrong.push(...other.wrong);
    return this;
  }
}

const shown = (data: unknown): string => String(JSON.stringify(data)).slice(0, 200);

function sizeOf(data: unknown): number {
  if (typeof data !== 'object' || data === null) return 1;
  return Math.max(
    1,
    Object.values(data).reduce((sum: number, member) => sum + sizeOf(member), 0),
  );
}

export function compareRendering(ours: Rendering, theirs: HelmResult): Tally {
  const tally = new Tally();
  for (const { message, at } of ours.failures) tally.wrong.push(`fails at ${at.file.path}:${at.start}: ${message}`);
  for (const template of new Set([...ours.objects, ...theirs.objects].map((each) => each.template))) {
    const values = ours.objects
      .filter((each) => each.template === template)
      .map(({ value, maybe }) => ({ ...value, maybe }));
    const data = theirs.objects.filter((each) => each.template === template).map((each) => each.data);
    // Helm sorts the objects by their kind.
    for (const each of data) {
      const trials = values.map((value) => compare(value, each, template));
      const best = trials.toSorted(byMerit)[0];
      if (best && (best.wrong.length === 0 || ours.isComplete)) values.splice(trials.indexOf(best), 1);
      tally.add(
        best?.wrong.length === 0 || (best && ours.isComplete) ? best : absent(each, !ours.isComplete, template),
      );
    }
    if (values.some(({ maybe }) => !maybe)) tally.wrong.push(`${template}: an object that Helm does not make`);
  }
  return tally;
}

function byMerit(a: Tally, b: Tally): number {
  return a.wrong.length - b.wrong.length || b.equal - a.equal;
}

function absent(data: unknown, mayBeThere: boolean, path: string): Tally {
  const tally = new Tally();
  if (mayBeThere) tally.unknown = sizeOf(data);
  else tally.wrong.push(`${path}: lacks ${shown(data)}`);
  return tally;
}

function compare(given: Value, data: unknown, path: string): Tally {
  const value = unfolded(given);
  let tally = new Tally();
  const isMap = typeof data === 'object' && data !== null && !Array.isArray(data);
  if (value.kind === 'unknown') tally.unknown = sizeOf(data);
  else if (value.kind === 'scalar' && value.value === data) tally.equal = 1;
  else if (value.kind === 'list' && Array.isArray(data)) tally = compareItems(value.items, value.exact, data, path);
  else if (value.kind === 'object' && isMap) {
    for (const [key, member] of Object.entries(data)) {
      const own = value.entries.get(key)?.value;
      tally.add(own ? compare(own, member, `${path}.${key}`) : absent(member, !value.exact, `${path}.${key}`));
    }
    for (const [key, { value: own }] of value.entries)
      if (!own.maybe && own.kind !== 'unknown' && !Object.hasOwn(data, key))
        tally.wrong.push(`${path}.${key}: Helm has no such key`);
  } else tally.wrong.push(`${path}: ${value.kind === 'scalar' ? shown(value.value) : value.kind} for ${shown(data)}`);
  if (tally.equal + tally.unknown + tally.wrong.length === 0) tally.equal = 1;
  return value.maybe ? Object.assign(tally, { equal: 0, unknown: tally.equal + tally.unknown }) : tally;
}

/** In an inexact list, each item that is certain must be in Helm's, in order. */
function compareItems(items: readonly Value[], exact: boolean, data: readonly unknown[], path: string): Tally {
  const tally = new Tally();
  let next = 0;
  for (const item of items) {
    if (item.maybe) continue;
    const fits = (each: unknown, index: number): boolean =>
      index >= next && compare(item, each, path).wrong.length === 0;
    const match = exact ? next : data.findIndex(fits);
    if (match < 0 || match >= data.length) tally.wrong.push(`${path}: an item that Helm's list lacks`);
    else {
      for (const skipped of data.slice(next, match)) tally.add(absent(skipped, true, path));
      tally.add(compare(item, data[match], `${path}[${match}]`));
      next = match + 1;
    }
  }
  for (const rest of data.slice(next)) tally.add(absent(rest, !exact, path));
  return tally;
}

const SPAN = spanOf(new SourceFile('values.yaml', ''), 0);

/** Plain data as a user's values, with an unknown wherever `hides` says so. */
export function valueOf(data: unknown, hides: () => boolean = () => false, isRoot = true): Value {
  const origin = computed(SPAN);
  if (!isRoot && data !== null && hides()) return unknown(SPAN);
  if (Array.isArray(data))
    return list(
      data.map((item) => valueOf(item, hides, false)),
      origin,
    );
  if (typeof data !== 'object' || data === null) return scalar(data as string | number | boolean | null, origin);
  const entries = Object.entries(data).map(
    ([name, member]) => [name, { key: SPAN, value: valueOf(member, hides, false) }] as const,
  );
  return object(new Map(entries), origin);
}
