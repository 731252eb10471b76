import type { Module } from '../module/module';
import { FRAME, type Passage, passagesOf, sliceOf } from '../module/passages';
import { groupBy } from '../text/groups';
import { memo } from '../text/memo';
import type { Model } from './model';

/** By directory and address, the text of a model's modules at one time. It keeps no tree alive. */
export type Texts = ReadonlyMap<string, ReadonlyMap<string, readonly Passage[]>>;

/** Past this share of the text, a slice spares less work than it adds. */
const LARGEST_SHARE = 0.5;

export function textsOf({ moduleInstances }: Model): Texts {
  return new Map(moduleInstances.map(({ module }) => [module.directory, passagesOf(module)]));
}

/**
 * A model of the declarations that differ from `before` or read what does, with all that they need for their values.
 * Undefined where the change may reach anything, or reaches most.
 */
export function sliceSince(before: Texts, whole: Model): Model | undefined {
  const modules = [...new Set(whole.moduleInstances.map(({ module }) => module))];
  if (modules.length !== before.size) return undefined;
  const changes: Declared[] = [];
  for (const module of modules) {
    const [then, now] = [before.get(module.directory), passagesOf(module)];
    if (!then || !isSame(then.get(FRAME), now.get(FRAME))) return undefined;
    for (const address of then === now ? [] : new Set([...then.keys(), ...now.keys()])) {
      if (isSame(then.get(address), now.get(address))) continue;
      changes.push({ module, address: hasCondition(then.get(address)) ? FRAME : address }, { module, address });
    }
  }
  const graph = new Graph(whole);
  const affected = closureOf(changes, (each) => graph.affectedBy(each));
  const frames = modules.map((module) => ({ module, address: FRAME }));
  const calls = closureOf(affected, ({ module }) => graph.callsTo(module));
  const kept = closureOf([...calls, ...frames], (each) => graph.neededBy(each));
  if (lengthOf(kept) > LARGEST_SHARE * lengthOf(modules.flatMap(everythingIn))) return undefined;
  const sliced = [...groupBy(kept, ({ module }) => module)].map(([module, declared]) =>
    sliceOf(module, new Set(declared.map(({ address }) => address))),
  );
  const slice = { whole, modules: new Map(sliced.map((each) => [each.directory, each])), answers: new Map() };
  return whole.context.modelOf(whole.directory, whole.environment, { slice });
}

/** A declaration, in all instances of its module. */
interface Declared {
  readonly module: Module;
  readonly address: string;
}

/** The references of a root module and those that it calls. Nothing else takes a value to another declaration. */
class Graph {
  private readonly callers: ReadonlyMap<Module, readonly Declared[]>;
  private readonly children: ReadonlyMap<string, Module>;

  constructor({ calls }: Model) {
    const read = calls.flatMap(({ module: { module }, name, child }) =>
      child ? { module, address: `module.${name}`, child: child.module } : [],
    );
    this.callers = groupBy(read, ({ child }) => child);
    this.children = new Map(read.map((call) => [keyOf(call), call.child]));
  }

  callsTo(module: Module): readonly Declared[] {
    return this.callers.get(module) ?? [];
  }

  affectedBy(changed: Declared): Declared[] {
    const { module, address } = changed;
    if (address === FRAME) return everythingIn(module);
    const child = this.children.get(keyOf(changed));
    return [
      ...readersOf(changed),
      ...(hasCondition(passagesOf(module).get(address)) ? [{ module, address: FRAME }] : []),
      ...(child ? everythingIn(child) : []),
      ...(isOutput(changed) ? this.callsTo(module).flatMap(readersOf) : []),
    ];
  }

  neededBy(reader: Declared): Declared[] {
    const { module, address } = reader;
    const named = (passagesOf(module).get(address) ?? []).flatMap(({ reads }) =>
      Array.from(reads, (read) => ({ module, address: read })),
    );
    const children = named.flatMap((each) => this.children.get(keyOf(each)) ?? []);
    return [...named, ...children.flatMap((child) => everythingIn(child).filter(isOutput))];
  }
}

/** The starts, and all that `next` leads to from them, each once. */
function closureOf(starts: readonly Declared[], next: (from: Declared) => readonly Declared[]): Declared[] {
  const reached = new Map(starts.map((each) => [keyOf(each), each]));
  for (const from of reached.values()) for (const each of next(from)) reached.set(keyOf(each), each);
  return [...reached.values()];
}

function keyOf({ module, address }: Declared): string {
  return `${module.directory}\n${address}`;
}

function everythingIn(module: Module): Declared[] {
  return Array.from(passagesOf(module).keys(), (address) => ({ module, address }));
}

const readersByAddress = memo((module: Module) =>
  groupBy(
    [...passagesOf(module).values()]
      .flat()
      .flatMap(({ address, reads }) => Array.from(reads, (read) => ({ module, address, read }))),
    ({ read }) => read,
  ),
);

function readersOf({ module, address }: Declared): readonly Declared[] {
  return readersByAddress(module).get(address) ?? [];
}

function isOutput({ address }: Declared): boolean {
  return address.startsWith('output.');
}

/** A validation or a precondition rules out inputs for the whole of its module. */
function hasCondition(passages: readonly Passage[] = []): boolean {
  return passages.some(({ text }) => /\bcondition\s*=/.test(text));
}

function isSame(then: readonly Passage[] = [], now: readonly Passage[] = []): boolean {
  const isKept = ({ path, text }: Passage, index: number): boolean =>
    path === now[index]?.path && text === now[index].text;
  return then.length === now.length && then.every(isKept);
}

function lengthOf(declared: readonly Declared[]): number {
  return declared
    .flatMap(({ module, address }) => passagesOf(module).get(address) ?? [])
    .reduce((length, { text }) => length + text.length, 0);
}
