import { META_ARGUMENTS } from '../../../eval/body';
import { lifecycleOf } from '../../../eval/lifecycle';
import { CALL_META_ARGUMENTS } from '../../../eval/module-call';
import { isJsonFile, isOverrideFile } from '../../../module/file-kinds';
import type { Module } from '../../../module/module';
import type { Block, Expression, Node } from '../../../syntax/ast';
import { attributeNamed, blocksOfType } from '../../../syntax/walk';
import { memo } from '../../../text/memo';
import { textOf } from '../../../text/span';

/** What a top-level declaration is, and its name or address in the module. */
export interface Holder {
  readonly kind: 'local' | 'output' | 'variable' | 'resource' | 'module' | 'provider';
  readonly name: string;
  /** Undefined for a local. */
  readonly block?: Block;
}

/** An argument that a plan evaluates. Provisioners, postconditions and `check` blocks are left out. */
export interface Place {
  readonly expression: Expression;
  readonly holder: Holder;
  /** `dynamic` is the `for_each` of a dynamic block. A `condition` is that of a validation or a precondition. */
  readonly role: 'value' | 'count' | 'for_each' | 'dynamic' | 'condition' | 'message';
  /** The dynamic blocks around it, outermost first. */
  readonly loops: readonly Block[];
  /** For a condition, its `error_message`. */
  readonly message?: Expression | undefined;
}

/** None for a module that could not be read whole, where any value may be another. */
const holdersOf = memo((module: Module): readonly Holder[] => {
  if (module.isIncomplete) return [];
  const of = (kind: Holder['kind'], blocks: Iterable<[string, Block]>): Holder[] =>
    Array.from(blocks, ([name, block]) => ({ kind, name, block }));
  return [
    ...Array.from(module.locals.keys(), (name): Holder => ({ kind: 'local', name })),
    ...of('variable', module.variables),
    ...of('output', module.outputs),
    ...Array.from(module.resources, ([name, { block }]): Holder => ({ kind: 'resource', name, block })),
    ...of('module', module.calls),
    ...of('provider', module.providers).filter(({ block }) => block && !collectionOf(block)),
  ];
});

export const placesOf = memo((module: Module): readonly Place[] => placesWhere(module, () => true));

/** At least those whose text has a match. The blocks without one are not entered, and those are most. */
export function placesWith(module: Module, pattern: RegExp): readonly Place[] {
  // The text of such a file is not all that its blocks hold.
  const isIndirect = module.documents.some(({ file: { path } }) => isJsonFile(path) || isOverrideFile(path));
  return isIndirect ? placesOf(module) : placesWhere(module, ({ span }) => pattern.test(textOf(span)));
}

export const repetitionsOf = memo((module: Module) =>
  placesOf(module).filter(({ role }) => role === 'count' || role === 'for_each' || role === 'dynamic'),
);

export const conditionsOf = memo((module: Module) =>
  holdersOf(module).flatMap((holder) => checksIn(holder).filter(({ role }) => role === 'condition')),
);

function placesWhere(module: Module, isWanted: (node: Node) => boolean): Place[] {
  const places: Place[] = [];
  for (const holder of holdersOf(module)) {
    const add = (expression: Expression | undefined, role: Place['role'], loops: readonly Block[] = []): void => {
      if (expression && isWanted(expression)) places.push({ expression, holder, role, loops });
    };
    const enter = ({ body }: Block, loops: readonly Block[], skipped?: ReadonlySet<string>): void => {
      for (const { name, value } of body.attributes)
        if (value.kind !== 'literal' && !skipped?.has(name.text)) add(value, 'value', loops);
      for (const nested of body.blocks) {
        if (skipped?.has(nested.type.text) || !isWanted(nested)) continue;
        if (nested.type.text !== 'dynamic') {
          enter(nested, loops);
          continue;
        }
        const collection = collectionOf(nested);
        const [content] = blocksOfType(nested.body, 'content');
        if (!collection || !content) continue;
        add(collection, 'dynamic', loops);
        enter(content, [...loops, nested]);
      }
    };
    const { kind, name, block } = holder;
    if (!block) add(module.locals.get(name)?.value, 'value');
    if (!block || !isWanted(block)) continue;
    const meta = META_BY_KIND[kind];
    if (meta) for (const role of ['count', 'for_each'] as const) add(attributeNamed(block.body, role)?.value, role);
    places.push(...checksIn(holder));
    if (kind === 'output') add(attributeNamed(block.body, 'value')?.value, 'value');
    else if (kind !== 'variable') enter(block, [], meta);
  }
  return places;
}

const META_BY_KIND: Partial<Record<Holder['kind'], ReadonlySet<string>>> = {
  resource: META_ARGUMENTS,
  module: CALL_META_ARGUMENTS,
};

/** The conditions of its validations or preconditions, and their messages. */
function checksIn(holder: Holder): Place[] {
  const { kind, block } = holder;
  const parent = block && (kind === 'variable' || kind === 'output' ? block : META_BY_KIND[kind] && lifecycleOf(block));
  const checks = parent ? blocksOfType(parent.body, kind === 'variable' ? 'validation' : 'precondition') : [];
  return checks.flatMap(({ body }): Place[] => {
    const [condition, message] = ['condition', 'error_message'].map((name) => attributeNamed(body, name)?.value);
    return [
      ...(condition ? [{ expression: condition, holder, role: 'condition' as const, loops: [], message }] : []),
      // Terraform evaluates the message even when the condition holds.
      ...(message ? [{ expression: message, holder, role: 'message' as const, loops: [] }] : []),
    ];
  });
}

export function collectionOf(block: Block): Expression | undefined {
  return attributeNamed(block.body, 'for_each')?.value;
}

/** The `count` or `for_each` of a resource or a module call. */
export function repetitionIn(block: Block | undefined): Expression | undefined {
  return block && (attributeNamed(block.body, 'count')?.value ?? collectionOf(block));
}

/** The `count` and `for_each` arguments that decide whether a place is evaluated, outermost first. */
export function gatesOf({ holder, role, loops }: Place): Expression[] {
  if (role === 'count' || role === 'for_each') return [];
  return [repetitionIn(holder.block), ...loops.map(collectionOf)].filter((gate) => gate !== undefined);
}
