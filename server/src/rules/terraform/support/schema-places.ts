import { headerOf } from '../../../eval/body';
import { type Model, query, scratchQuery } from '../../../eval/model';
import { isOverrideFile } from '../../../module/file-kinds';
import type { Module } from '../../../module/module';
import { isDynamic } from '../../../module/nested-blocks';
import { nestedName } from '../../../module/override';
import type { Schema, SchemaKind } from '../../../schema/types';
import type { Attribute, Block } from '../../../syntax/ast';
import { blocksOfType } from '../../../syntax/walk';
import type { Span } from '../../../text/span';
import { judgeBy } from './judge';
import { type Subject, subjectOf } from '../../../eval/subjects';

// The user's blocks beside their schemas. Names are checked on the syntax, because Terraform checks them there too:
// also in a resource whose count is zero, and in a dynamic block that makes nothing.

/** A body whose schema is known. For a dynamic block it is the `content`. */
export class Place {
  private written: readonly Member[] | undefined = undefined;

  constructor(
    readonly subject: Subject,
    readonly parent: Place | undefined,
    /** The resource type, or the type of the nested block. */
    readonly name: string,
    readonly header: Span,
    readonly block: Block,
    readonly schema: Schema,
    /** A syntax error, or an override file, may hide some of it or have put things in the wrong block. */
    readonly isUnsure: boolean,
    private readonly meta?: ReadonlyMap<string, Schema>,
  ) {}

  get members(): readonly Member[] {
    const { attributes, blocks } = this.block.body;
    this.written ??= [...attributes, ...blocks]
      .filter((node) => this.isMember(node))
      .map((node) => {
        const [name, at] = [nameOf(node), node.kind === 'block' ? headerOf(node) : node.name.span];
        return { place: this, name, at, node, schema: this.schema.children?.get(name) };
      });
    return this.written;
  }

  isMember(node: Attribute | Block): boolean {
    const name = nameOf(node);
    // `_` holds arguments that are named like meta-arguments. An empty name is a half-typed dynamic block.
    if (node.kind === 'block' && (name === '' || name === '_')) return false;
    return !this.meta?.has(name) || isDynamic(node);
  }

  has(name: string): boolean {
    const { attributes, blocks } = this.block.body;
    for (const node of attributes) if (node.name.text === name) return true;
    for (const node of blocks) if (nestedName(node) === name) return true;
    return false;
  }
}

/** An argument or nested block, other than a meta-argument. */
export interface Member {
  readonly place: Place;
  readonly name: string;
  readonly at: Span;
  readonly node: Attribute | Block;
  readonly schema: Schema | undefined;
}

/** The subjects in the user's own modules. */
export const subjects = query((model) =>
  model.modules.flatMap((module) => {
    const blocks = [...Array.from(module.resources.values(), ({ block }) => block), ...module.providers.values()];
    return blocks.flatMap((block) => {
      const subject = subjectOf(model, module, block);
      return subject ? [{ module, subject }] : [];
    });
  }),
);

export const places = scratchQuery((model) => {
  const found: Place[] = [];
  for (const { module, subject } of subjects(model)) {
    const { block, schema, type } = subject;
    if (!schema) continue;
    const header = block.labels[0]?.span ?? block.type.span;
    const isUnsure = isOverrideFile(block.span.file.path) || hasBrokenOverride(module);
    const meta = metaArguments(model, subject.kind);
    visit(new Place(subject, undefined, type, header, block, schema, isUnsure || block.body.damaged, meta), found);
  }
  return found;
});

const judgeOddAttribute = judgeBy((shape) => shape?.kind !== 'attribute' || shape.readOnly || shape.deprecated);
const judgeOddBlock = judgeBy((shape) => shape?.kind !== 'block' || shape.readOnly || shape.deprecated);

/**
 * The members that some allowed release lacks, deprecates, keeps read-only or wants in the other form. Nearly all
 * members are none of these, so that the rules about names have little to look at.
 */
export const oddMembers = scratchQuery((model) => {
  const odd: Member[] = [];
  for (const place of places(model)) {
    const { attributes, blocks } = place.block.body;
    const isOddHere = (node: Attribute | Block): boolean => place.isMember(node) && isOdd(place, node);
    if (!attributes.some(isOddHere) && !blocks.some(isOddHere)) continue;
    for (const member of place.members) if (isOdd(place, member.node)) odd.push(member);
  }
  return odd;
});

function isOdd({ subject, schema: parent }: Place, node: Attribute | Block): boolean {
  const schema = parent.children?.get(nameOf(node));
  const judgeOdd = node.kind === 'block' ? judgeOddBlock : judgeOddAttribute;
  return !schema || judgeOdd(subject.provider, parent, schema) !== undefined;
}

function nameOf(node: Attribute | Block): string {
  return node.kind === 'block' ? nestedName(node) : node.name.text;
}

/** What Terraform itself reads at the top of such a block. */
export function metaArguments(model: Model, kind: SchemaKind): ReadonlyMap<string, Schema> | undefined {
  return model.schemas.core().children?.get(kind)?.children;
}

function visit(place: Place, found: Place[]): void {
  found.push(place);
  for (const node of place.block.body.blocks) {
    const name = nestedName(node);
    const schema = place.schema.children?.get(name);
    if (!schema?.children || !place.isMember(node)) continue;
    for (const block of isDynamic(node) ? blocksOfType(node.body, 'content') : [node]) {
      const isUnsure = place.isUnsure || node.body.damaged || block.body.damaged;
      visit(new Place(place.subject, place, name, headerOf(node), block, schema, isUnsure), found);
    }
  }
}

function hasBrokenOverride({ documents, unreadable }: Module): boolean {
  const isBroken = documents.some(({ file, errors }) => errors.length > 0 && isOverrideFile(file.path));
  return isBroken || unreadable.some(({ path }) => isOverrideFile(path));
}
