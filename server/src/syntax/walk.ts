import { touches } from '../text/span';
import type { Attribute, Block, Body, Call, Document, Expression, Node, ObjectExpression, TemplatePart } from './ast';

const NONE: readonly Node[] = [];

/** In the order of the text. A template's children are the expressions in it, at any depth of directives. */
export function childrenOf(node: Node | Body): readonly Node[] {
  if (!('kind' in node)) return itemsOf(node);
  switch (node.kind) {
    case 'block':
      return itemsOf(node.body);
    case 'attribute':
      return [node.value];
    case 'template':
      return expressionsIn(node.parts, []);
    case 'getAttribute':
      return [node.target];
    case 'index':
      return [node.target, node.key];
    case 'splat':
      return [node.target, node.each];
    case 'call':
      return node.args;
    case 'unary':
      return [node.operand];
    case 'binary':
      return [node.left, node.right];
    case 'conditional':
      return [node.condition, node.whenTrue, node.whenFalse];
    case 'tuple':
      return node.items;
    case 'object':
      return keysAndValuesOf(node);
    case 'for':
      return [node.collection, node.key, node.value, node.condition].filter((child) => child !== undefined);
    case 'parentheses':
      return [node.inner];
    case 'literal':
    case 'variable':
    case 'splatItem':
    case 'invalid':
      return NONE;
  }
}

/** Visits a node and then all below it. Where `visit` returns false, that node's children are left out. */
export function walk(root: Node | Body, visit: (node: Node) => unknown): void {
  if ('kind' in root && visit(root) === false) return;
  for (const child of childrenOf(root)) walk(child, visit);
}

/** The nodes that a cursor is in or at either end of, outermost first. Between two, it takes the one that starts. */
export function nodesAt(document: Document, offset: number): Node[] {
  const path: Node[] = [];
  for (let parent: Node | Body = document.body; ; ) {
    const child: Node | undefined = childrenOf(parent).findLast((node) => touches(node.span, offset));
    if (!child) return path;
    path.push(child);
    parent = child;
  }
}

/** Whether it names anything: an input, a local, a resource or a loop's variable. */
export function hasVariable(node: Node): boolean {
  return node.kind === 'variable' || childrenOf(node).some(hasVariable);
}

export function attributeNamed(body: Body, name: string): Attribute | undefined {
  return body.attributes.find((attribute) => attribute.name.text === name);
}

export function blocksOfType(body: Body, type: string): Block[] {
  return body.blocks.filter((block) => block.type.text === type);
}

function itemsOf({ attributes, blocks }: Body): readonly Node[] {
  if (blocks.length === 0) return attributes;
  if (attributes.length === 0) return blocks;
  const items = (attributes as readonly Node[]).concat(blocks);
  const isInOrder = (attributes.at(-1)?.span.start ?? 0) < (blocks[0]?.span.start ?? 0);
  return isInOrder ? items : items.sort((a, b) => a.span.start - b.span.start);
}

function keysAndValuesOf({ items }: ObjectExpression): Node[] {
  const found: Node[] = [];
  for (const { key, value } of items) found.push(key, value);
  return found;
}

function expressionsIn(parts: readonly TemplatePart[], found: Expression[]): Expression[] {
  for (const part of parts) {
    if (part.kind === 'interpolation') found.push(part.value);
    else if (part.kind === 'templateIf') {
      found.push(part.condition);
      expressionsIn(part.whenTrue, found);
      expressionsIn(part.whenFalse, found);
    } else if (part.kind === 'templateFor') {
      found.push(part.collection);
      expressionsIn(part.body, found);
    }
  }
  return found;
}

/** Without `core::`, which every built-in function also goes by. */
export function functionName({ name }: Call): string {
  return name.text.replace(/^core::/, '');
}

/** Whether it is a call of `try` or `can`. */
export function catches(node: Node): boolean {
  return node.kind === 'call' && (functionName(node) === 'try' || functionName(node) === 'can');
}
