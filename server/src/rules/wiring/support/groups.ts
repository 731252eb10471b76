import { type Model, query } from '../../../eval/model';
import { isGenerated } from '../../../module/file-kinds';
import type { Module } from '../../../module/module';
import type { Block, Document, Expression, Node, ObjectExpression } from '../../../syntax/ast';
import { walk } from '../../../syntax/walk';
import { groupBy } from '../../../text/groups';
import { memo } from '../../../text/memo';
import { type Span, textOf } from '../../../text/span';
import { trimmed } from '../../../text/trimmed';
import { type Read, readsIn, stemOf } from './reads';

/** An argument of a block, or an entry of an object. */
export interface Argument {
  readonly name: string;
  readonly at: Span;
  readonly value: Expression;
  /** None for an object, whose entries are a group of their own. */
  readonly reads: readonly Read[];
}

/** The arguments that stand side by side in one block or object. */
export interface Group {
  readonly node: Node;
  readonly members: readonly Argument[];
  /** By stem, those that read their own name from it, as `size = var.pool.size` does from `var.pool.`. */
  readonly namesakes: ReadonlyMap<string, readonly Argument[]>;
}

/** Files that share their names: a module, or the files of a Terragrunt unit. */
export interface Files {
  readonly documents: readonly Document[];
}

export const wholeModules = query(({ modules }): readonly Module[] =>
  modules.filter(({ isIncomplete }) => !isIncomplete),
);

export function filesOf(model: Model): Files[] {
  const documents = model.environment.unit?.documents() ?? [];
  return [...wholeModules(model), { documents: documents.filter(({ errors }) => errors.length === 0) }];
}

/** Those with at least so many members. */
export function groupsOf({ documents }: Files, fewest = 1): Group[] {
  return documents
    .filter(({ file }) => !isGenerated(file.path))
    .flatMap((document) =>
      holdersIn(document)
        .filter((node) => (node.kind === 'block' ? node.body.attributes : node.items).length >= fewest)
        .map((node) => groupAt(document, node)),
    );
}

const holdersIn = memo(({ body }: Document): readonly (Block | ObjectExpression)[] => {
  const holders: (Block | ObjectExpression)[] = [];
  walk(body, (node) => {
    if (node.kind === 'block' && node.type.text === 'variable') return false;
    if (node.kind === 'block' || node.kind === 'object') holders.push(node);
    return node.kind !== 'attribute' || textOf(node.span).includes('{');
  });
  return holders;
});

const knownGroups = memo<Document, Map<Node, Group>>(() => new Map());

function groupAt(document: Document, node: Block | ObjectExpression): Group {
  let group = knownGroups(document).get(node);
  if (!group) {
    const members = membersOf(node);
    knownGroups(document).set(node, (group = { node, members, namesakes: namesakesAmong(members) }));
  }
  return group;
}

function membersOf(node: Block | ObjectExpression): Argument[] {
  const member = (name: string, at: Span, value: Expression): Argument => ({
    name,
    at,
    value,
    reads: trimmed(value.kind === 'object' ? [] : readsIn(value)),
  });
  if (node.kind === 'block') return node.body.attributes.map(({ name, value }) => member(name.text, name.span, value));
  return node.items.flatMap(({ key, value }) =>
    key.kind === 'literal' ? member(String(key.value), key.span, value) : [],
  );
}

const NO_NAMESAKES: Group['namesakes'] = new Map();

function namesakesAmong(members: readonly Argument[]): Group['namesakes'] {
  const pairs = members.flatMap((member) => [...stemsOf(member)].map((stem) => ({ stem, member })));
  if (pairs.length === 0) return NO_NAMESAKES;
  return new Map(
    [...groupBy(pairs, ({ stem }) => stem)].map(([stem, same]) => [stem, same.map(({ member }) => member)]),
  );
}

/** Those from which an argument reads its own name. */
export function stemsOf({ name, reads }: Argument): Set<string> {
  return new Set(reads.flatMap(({ path }) => stemOf(path, name) ?? []));
}
