import type { Attribute, Block, Document } from '../syntax/ast';
import { groupBy } from '../text/groups';
import { memo } from '../text/memo';
import { contains, textOf } from '../text/span';
import { declaredBy } from './declarations';
import { isJsonFile, isOverrideFile } from './file-kinds';
import { Module } from './module';
import { referencesOf } from './references';

/** Stands for an address in all that acts on a module without being named: settings, providers, overrides and the like. */
export const FRAME = '';

/** A stretch of a file that an edit changes, and a slice keeps, as one. */
export interface Passage {
  /** Of the declaration, or `FRAME`. */
  readonly address: string;
  readonly text: string;
  readonly path: string;
  /** The addresses that it names. */
  readonly reads: Set<string>;
}

const NAMED_BLOCKS = new Set(['variable', 'locals', 'output', 'module', 'resource', 'data', 'ephemeral']);

/** In the order of the text. */
const passagesIn = memo((document: Document): ReadonlyMap<Block | Attribute | Document, Passage> => {
  const { file, body } = document;
  const passages = new Map<Block | Attribute | Document, Passage>();
  const add = (node: Block | Attribute | Document, address: string, text: string): unknown =>
    passages.set(node, { address, text, path: file.path, reads: new Set() });
  if (isJsonFile(file.path) || isOverrideFile(file.path)) add(document, FRAME, file.text);
  for (const block of passages.has(document) ? [] : body.blocks) {
    const declared = NAMED_BLOCKS.has(block.type.text) ? declaredBy(block) : undefined;
    for (const { node, address } of declared ?? []) add(node, address, textOf(node.span));
    if (!declared) add(block, FRAME, textOf(block.span));
  }
  for (const { address, block, span, use } of referencesOf(document).addressed) {
    const local = block.type.text === 'locals' && block.body.attributes.find((each) => contains(each.span, span));
    const passage = passages.get(local || block) ?? passages.get(document);
    // A `moved` block only spells an address.
    if (use !== 'history') passage?.reads.add(address);
  }
  return passages;
});

/** By address. There are several of the frame, and of a name that is declared twice. */
export const passagesOf = memo(
  ({ documents }: Module): ReadonlyMap<string, readonly Passage[]> =>
    groupBy(
      documents.flatMap((document) => [...passagesIn(document).values()]),
      ({ address }) => address,
    ),
);

/** The module as if only its frame and these declarations were written. Their trees and spans stay the same. */
export function sliceOf(module: Module, addresses: ReadonlySet<string>): Module {
  const documents = module.documents.map((document): Document => {
    const passages = passagesIn(document);
    const isKept = (node: Block | Attribute): boolean => {
      const address = passages.get(node)?.address ?? FRAME;
      return address === FRAME || addresses.has(address);
    };
    const blocks = document.body.blocks.filter(isKept).map((block) => {
      const attributes = block.body.attributes.filter(isKept);
      return attributes.length < block.body.attributes.length
        ? { ...block, body: { ...block.body, attributes } }
        : block;
    });
    return { ...document, body: { ...document.body, blocks }, answers: new Map() };
  });
  return new Module(module.directory, documents, module.unreadable);
}
