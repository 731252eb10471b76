import { LIMITS } from '../../text/limits';
import type { SourceFile } from '../../text/source';
import { type Span, spanOf } from '../../text/span';
import { trimmed } from '../../text/trimmed';
import type { Located } from '../template/ast';
import { TooLong } from './effort';

/** A key of a list's item is reached through a number. */
export type Step = string | number;

/** Some keys are named in hundreds of places. Past these, only the first in each file is kept. */
const MOST_PLACES = 20;
const NO_CHILDREN: ReadonlyMap<string, Key> = new Map();

/** A place in the values that a chart reads. The tree of them holds no other place. */
export class Key {
  private static count = 0;

  readonly kind = 'key';
  private named: Map<string, Key> | undefined = undefined;
  /** Stands for every key or item here: the chart ranges over them, counts them, or computes a name. */
  any: Key | undefined = undefined;
  /** It is printed or converted, with all that it holds. */
  isWhole = false;
  /** Whether it is empty decides something, so even a key that nothing reads can matter. */
  isTested = false;
  /** The text that names it, once the survey has ended. */
  places: readonly Span[] = [];
  /** Until then: the nodes that name it, and the file of each. */
  mentions: Map<Located, SourceFile> | undefined = undefined;
  readonly id = Key.count++;

  constructor(private readonly depth = 0) {
    if (depth > LIMITS.nesting) throw new TooLong();
  }

  get children(): ReadonlyMap<string, Key> {
    return this.named ?? NO_CHILDREN;
  }

  child(name: string): Key {
    let child = this.children.get(name);
    if (!child) (this.named ??= new Map()).set(name, (child = new Key(this.depth + 1)));
    return child;
  }

  at(path: readonly string[]): Key {
    return path.reduce((key: Key, name) => key.child(name), this);
  }

  anyChild(): Key {
    return (this.any ??= new Key(this.depth + 1));
  }

  mention(at: Located, file: SourceFile): void {
    (this.mentions ??= new Map()).set(at, file);
  }

  /** Lets go of the templates' trees, here and below. One node of a helper names many keys. */
  settle(spans: Map<Located, Span> = new Map()): void {
    const [places, files]: [Span[], Set<SourceFile>] = [[], new Set()];
    this.mentions?.forEach((file, at) => {
      if (places.length >= MOST_PLACES && files.has(file)) return;
      files.add(file);
      const span = spans.get(at) ?? spanOf(file, at.start, at.end);
      spans.set(at, span);
      places.push(span);
    });
    this.places = trimmed(places);
    this.mentions = undefined;
    for (const child of this.children.values()) child.settle(spans);
    this.any?.settle(spans);
  }

  /** Itself and the keys at every depth below it. */
  get size(): number {
    return [...this.children.values()].reduce((size, child) => size + child.size, 1 + (this.any?.size ?? 0));
  }

  /** Nothing says what it must hold, so all of that counts as read. */
  get takesAnything(): boolean {
    return this.isWhole || (this.children.size === 0 && !this.any);
  }
}

/** The keys that stand for one step below these. None means that it is not read, unless one of these takes anything. */
export function below(keys: readonly Key[], step: Step): Key[] {
  return keys.flatMap(({ children, any }) => [children.get(String(step)) ?? [], any ?? []].flat());
}

/** The keys that stand for a path. */
export function keysAt(roots: readonly Key[], path: readonly Step[]): readonly Key[] {
  return path.reduce(below, roots);
}

/** How many steps of the path are read. All of them, once a key takes anything. */
export function stepsRead(roots: readonly Key[], path: readonly Step[]): number {
  let keys = roots;
  for (const [index, step] of path.entries()) {
    if (keys.some((key) => key.isWhole) || (index > 0 && keys.every((key) => key.takesAnything))) break;
    keys = below(keys, step);
    if (keys.length === 0) return index;
  }
  return path.length;
}

export function namesBelow(keys: readonly Key[]): string[] {
  return [...new Set(keys.flatMap(({ children }) => [...children.keys()]))];
}
