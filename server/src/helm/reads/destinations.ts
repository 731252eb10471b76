import type { Value } from '../../eval/value';
import { isNearMiss } from '../../text/near-miss';
import { didYouMean } from '../../text/suggest';
import type { Chart } from '../chart';
import { chartReads } from './chart-reads';
import { defaultsAt, partsOf } from './defaults';
import { type Key, keysAt, namesBelow, type Step, stepsRead } from './key';
import { libraryOf } from './library';
import type { UnreadKey } from './unread';

type Path = readonly Step[];

const MOST_PLACES = 8;
/** Of a name that stands in more unrelated places, such as `enabled`, no place is likely. */
const MOST_UNRELATED = 3;
const SHORTEST_STEM = 4;
/** Such a key means what the key above it says, so under another it switches something else. */
const SWITCH = /^(?:enabled?|disabled|create)$/;
/** A shorter name, such as `port`, ends too many others. */
const SHORTEST_QUALIFIED = 6;

/** The paths that an unread key was probably meant for, the likeliest first. That of its parent means its contents. */
export function destinationsOf(chart: Chart, { path, value }: UnreadKey): Path[] {
  const roots = [chartReads(chart).root];
  const [parent, name] = [path.slice(0, -1), String(path.at(-1))];
  const fits = (place: Path): boolean => {
    const leaves = leavesOf(value, place);
    const read = leaves.filter((leaf) => stepsRead(roots, leaf) === leaf.length);
    return read.length * 2 >= leaves.length && !defaultsAt(libraryOf(chart).top, place).some((d) => clashes(value, d));
  };
  const beside = (names: readonly string[]): Path[] => names.map((each) => [...parent, each]).filter(fits);
  const siblings = namesBelow(keysAt(roots, parent));

  const slips = beside(siblings.filter((each) => isNearMiss(name, each)));
  const split = name.includes('.') ? [[...parent, ...name.split('.')]].filter(fits) : [];
  const regrouped = wordSplitsOf(name)
    .filter(([head, tail]) => namesBelow(keysAt(roots, [...parent, head])).includes(tail))
    .map((steps) => [...parent, ...steps])
    .filter(fits);
  const unwrapped = value.kind === 'object' ? [parent].filter(fits) : [];
  const namesakes = parent.some((step) => typeof step === 'number')
    ? []
    : placesNamed(name.toLowerCase(), chartReads(chart).root, []);
  const related = namesakes
    .filter((place) => isWithin(parent, place.path.slice(0, -1)) || isWithin(place.path.slice(0, -1), parent))
    .filter((place) => !SWITCH.test(name) || parent.length === 0 || place.path.includes(String(parent.at(-1))))
    .toSorted((a, b) => apart(a.path, path) - apart(b.path, path) || b.siblings - a.siblings)
    .map((place) => place.path)
    .filter(fits);
  const isNear = (place: Path): boolean => apart(place, path) <= 1;
  const qualified = beside(siblings.filter((each) => qualifies(each, name)));
  // A shared ending, as of `logConfig` and `dnsConfig`, is no likeness.
  const sameInitial = siblings.filter((each) => each[0]?.toLowerCase() === name[0]?.toLowerCase());
  const alike = beside(sameInitial.filter((each) => didYouMean(name, [each]) ?? sharesStem(name, each)));
  const isCousin = (place: Path): boolean =>
    place.at(-2) === path.at(-2) || (place[0] === path[0] && !SWITCH.test(name));
  const unrelated =
    namesakes.length > MOST_UNRELATED
      ? []
      : namesakes
          .map((place) => place.path)
          .filter(isCousin)
          .filter(fits);

  const likely = [...split, ...slips, ...regrouped, ...related.filter(isNear), ...qualified, ...related, ...unwrapped];
  const all = [...likely, ...(slips.length > 0 ? [] : alike), ...(likely.length > 0 ? [] : unrelated)];
  return [...new Map(all.map((place) => [JSON.stringify(place), place])).values()].slice(0, MOST_PLACES);
}

interface Place {
  readonly path: readonly string[];
  /** The part of a chart with the most settings is usually its main one. */
  readonly siblings: number;
}

function placesNamed(lowerCase: string, { children }: Key, parent: readonly string[]): Place[] {
  return [...children].flatMap(([name, child]) => {
    const own = name.toLowerCase() === lowerCase ? [{ path: [...parent, name], siblings: children.size }] : [];
    return child.children.size > 0 ? [...own, ...placesNamed(lowerCase, child, [...parent, name])] : own;
  });
}

function leavesOf(value: Value, path: Path): Path[] {
  const parts = value.kind === 'object' ? partsOf(value) : [];
  return parts.length > 0 ? parts.flatMap(([step, part]) => leavesOf(part, [...path, step])) : [path];
}

/** An empty default says nothing about the type. */
function clashes(value: Value, fallback: Value): boolean {
  if (value.kind === 'object' && fallback.kind === 'object') {
    return [...value.entries].some(([name, entry]) => {
      const usual = fallback.entries.get(name)?.value;
      return usual !== undefined && clashes(entry.value, usual);
    });
  }
  const isTelling = fallback.kind === 'scalar' ? Boolean(fallback.value) : partsOf(fallback).length > 0;
  return isTelling && value.kind !== 'unknown' && value.kind !== 'encoded' && value.kind !== fallback.kind;
}

/** The longer path has all steps of the shorter one, in their order. */
function isWithin(shorter: Path, longer: Path): boolean {
  return longer.reduce((found: number, step) => found + Number(step === shorter[found]), 0) === shorter.length;
}

function apart(a: Path, b: Path): number {
  return Math.abs(a.length - b.length);
}

/** Charts regroup their keys, as from `serviceAccountAnnotations` to `serviceAccount.annotations`. */
function wordSplitsOf(name: string): [string, string][] {
  return Array.from(name.matchAll(/(?<=[a-z])[A-Z]/g), ({ index, 0: initial }) => [
    name.slice(0, index),
    initial.toLowerCase() + name.slice(index + 1),
  ]);
}

/** As `podSecurityContext` does `securityContext`. */
function qualifies(longer: string, name: string): boolean {
  const ending = name.replace(/^./, (initial) => initial.toUpperCase());
  return name.length >= SHORTEST_QUALIFIED && !SWITCH.test(name) && longer !== ending && longer.endsWith(ending);
}

/** As `host` and `hostname`, or `replicas` and `replicaCount`. */
function sharesStem(a: string, b: string): boolean {
  const [shorter = '', longer = ''] = [a, b].map((name) => name.toLowerCase()).toSorted((x, y) => x.length - y.length);
  const stem = shorter.replace(/s$/, '');
  return stem.length >= SHORTEST_STEM && longer.startsWith(stem);
}
