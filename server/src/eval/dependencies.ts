import type { Module } from '../module/module';
import { providerKeyOf } from '../module/requirements';
import type { Block, Expression, Node } from '../syntax/ast';
import { parseExpression } from '../syntax/parse';
import { traversalOf } from '../syntax/traversal';
import { childrenOf } from '../syntax/walk';
import { SourceFile } from '../text/source';
import { Instance } from './instance';
import { scratchQuery } from './model';
import type { ModuleCall } from './module-call';
import type { ModuleInstance } from './module-instance';

// Terraform orders blocks, not instances, and by the references that are written, not by the values that result.

/**
 * Whether Terraform makes one wait for the other, directly or through anything else. A module call waits when anything
 * in it does, and is waited for when anything in it is. Undefined when an unread module or broken code may decide.
 */
export function waitsFor(waiter: Instance | ModuleCall, awaited: Instance | ModuleCall): boolean | undefined {
  const other = orderedAs(awaited);
  // What is inside a module that cannot be read may be in any order.
  if (other !== awaited && other === orderedAs(waiter)) return undefined;
  const reach = reachOf(waiter);
  const key = keyOf(
    other instanceof Instance
      ? { module: other.module, kind: 'resource', name: other.resource.address }
      : { module: other.module, kind: 'expansion', name: other.name },
  );
  const found = reach.byNumber[numbersOf(waiter.module.model).get(key) ?? -1];
  if (found === CERTAIN) return true;
  return found === POSSIBLE || reach.isDamaged ? undefined : false;
}

/** Whether one waits for a resource that the other does not, so that the other is likely to be applied first. */
export function startsLater(late: Instance, early: Instance): boolean {
  const [own, others] = [reachOf(late), reachOf(early)];
  const isSlow = (key: string): boolean => /(^| )(resource (?!data\.)|module )/.test(key);
  return [...numbersOf(late.module.model)].some(
    ([key, number]) => own.byNumber[number] && !others.byNumber[number] && isSlow(key),
  );
}

/** An instance that stands for a resource in a module that is not installed is ordered as that module's call is. */
export function orderedAs(each: Instance | ModuleCall): Instance | ModuleCall {
  const isInCall = each instanceof Instance && each.block.type.text === 'module';
  return (isInCall ? each.module.moduleCall(each.resource.name)?.members[0] : undefined) ?? each;
}

function reachOf(subject: Instance | ModuleCall): Reach {
  const waiter = orderedAs(subject);
  const start: Vertex =
    waiter instanceof Instance
      ? { module: waiter.module, kind: 'resource', name: waiter.resource.address }
      : { module: waiter.module, kind: 'module', name: waiter.name };
  const cache = reaches(waiter.module.model);
  const reach = cache.get(keyOf(start)) ?? explore(start);
  cache.set(keyOf(start), reach);
  return reach;
}

interface Vertex {
  readonly module: ModuleInstance;
  /** `module` is all of a call. `expansion` is its `count`, `for_each` and `depends_on`, which all of it waits for. */
  readonly kind: 'resource' | 'var' | 'local' | 'output' | 'provider' | 'module' | 'expansion';
  readonly name: string;
  /** The edge that leads here may not exist. */
  readonly isDoubtful?: boolean;
}

const POSSIBLE = 1;
const CERTAIN = 2;

interface Reach {
  /** One of those two for each vertex that is reached. A large module has thousands of both vertices and reaches. */
  readonly byNumber: Uint8Array;
  readonly isDamaged: boolean;
}

const reaches = scratchQuery(() => new Map<string, Reach>());
const numbersOf = scratchQuery(() => new Map<string, number>());

function keyOf({ module, kind, name }: Vertex): string {
  let key = `${kind} ${name}`;
  for (let call = module.call; call; call = call.module.call) key = `${call.name} ${key}`;
  return key;
}

function explore(start: Vertex): Reach {
  const reached: number[] = [];
  const [sure, doubtful]: [Numbered[], Numbered[]] = [[numbered(start)], []];
  const known = knownEdges(start.module.model);
  const modules = new Set<Module>();
  for (const pending of [sure, doubtful]) {
    for (const vertex of pending) {
      modules.add(vertex.module.module);
      for (const next of (known[vertex.number] ??= edgesOf(vertex))) {
        const level = next.isDoubtful || pending === doubtful ? POSSIBLE : CERTAIN;
        while (reached.length <= next.number) reached.push(0);
        if ((reached[next.number] ?? 0) >= level) continue;
        reached[next.number] = level;
        (level === CERTAIN ? sure : doubtful).push(next);
      }
    }
  }
  return { byNumber: Uint8Array.from(reached), isDamaged: [...modules].some(({ isIncomplete }) => isIncomplete) };
}

interface Numbered extends Vertex {
  readonly number: number;
}

function numbered(vertex: Vertex): Numbered {
  const { module, kind, name, isDoubtful = false } = vertex;
  const [numbers, key] = [numbersOf(module.model), keyOf(vertex)];
  const number = numbers.get(key) ?? numbers.size;
  numbers.set(key, number);
  return { module, kind, name, isDoubtful, number };
}

/** By the number of the vertex that they leave. */
const knownEdges = scratchQuery((): (readonly Numbered[] | undefined)[] => []);

function edgesOf(vertex: Numbered): readonly Numbered[] {
  const { call } = vertex.module;
  const expansion: Vertex[] = call ? [{ module: call.module, kind: 'expansion', name: call.name }] : [];
  return ownEdgesOf(vertex).concat(expansion).map(numbered);
}

const EXPANSION_ARGUMENTS = ['count', 'for_each', 'depends_on'];

function ownEdgesOf({ module, kind, name }: Vertex): Vertex[] {
  const declared = module.module;
  const argumentsOf = (block: Block | undefined, names: readonly string[]): Node[] =>
    block?.body.attributes.filter((attribute) => names.includes(attribute.name.text)) ?? [];
  switch (kind) {
    case 'resource': {
      const resource = declared.resources.get(name);
      if (!resource) return [];
      return [...referencesIn(module, [resource.block]), { module, kind: 'provider', name: providerKeyOf(resource) }];
    }
    case 'provider': {
      const block = declared.providers.get(name);
      if (block || !module.call) return referencesIn(module, [block]);
      return [{ module: module.call.module, kind, name, isDoubtful: true }];
    }
    case 'local':
      return referencesIn(module, [declared.locals.get(name)]);
    case 'output':
      return referencesIn(module, [declared.outputs.get(name)]);
    case 'var':
      return module.call ? referencesIn(module.call.module, argumentsOf(module.call.block, [name])) : [];
    case 'expansion':
      return referencesIn(module, argumentsOf(declared.calls.get(name), EXPANSION_ARGUMENTS));
    case 'module':
      return contentsOf(module, name);
  }
}

function contentsOf(caller: ModuleInstance, name: string): Vertex[] {
  const own = referencesIn(caller, [caller.module.calls.get(name)]);
  own.push({ module: caller, kind: 'expansion', name });
  const module = childOf(caller, name);
  if (!module) return own;
  const all = (kind: Vertex['kind'], table: ReadonlyMap<string, unknown>): Vertex[] =>
    Array.from(table.keys(), (key) => ({ module, kind, name: key }));
  return own.concat(all('resource', module.module.resources), all('module', module.module.calls));
}

function childOf(caller: ModuleInstance, name: string): ModuleInstance | undefined {
  return caller.moduleCall(name)?.members[0]?.child;
}

function referencesIn(module: ModuleInstance, roots: readonly (Node | undefined)[]): Vertex[] {
  const found: Vertex[] = [];
  const visit = (node: Node, isDependsOn: boolean): void => {
    // JSON, and old code, write the entries of depends_on as strings.
    if (isDependsOn && node.kind === 'literal') return visit(expressionIn(String(node.value)), false);
    const names = node.kind === 'getAttribute' ? traversalOf(node)?.map(({ text }) => text) : undefined;
    if (names) found.push(vertexOf(module, names, isDependsOn));
    else {
      const isInside = isDependsOn || (node.kind === 'attribute' && node.name.text === 'depends_on');
      for (const child of childrenOf(node)) visit(child, isInside);
    }
  };
  for (const root of roots) if (root) visit(root, false);
  return found;
}

function expressionIn(text: string): Expression {
  return parseExpression(new SourceFile('depends_on', text)).expression;
}

function vertexOf(module: ModuleInstance, [root, name = '', next]: readonly string[], isDependsOn: boolean): Vertex {
  if (root === 'var' || root === 'local') return { module, kind: root, name };
  if (root !== 'module')
    return { module, kind: 'resource', name: root === 'data' ? `data.${name}.${next}` : `${root}.${name}` };
  if (next === undefined || isDependsOn) return { module, kind: 'module', name };
  const child = childOf(module, name);
  return child ? { module: child, kind: 'output', name: next } : { module, kind: 'module', name, isDoubtful: true };
}
