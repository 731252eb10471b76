import type { Node } from '../../syntax/ast';
import { touches } from '../../text/span';

/** To tell whose key something is, every manifest and release is evaluated. A reference is a key only in a few places. */
export function mayBeOnKey(nodes: readonly Node[], offset: number): boolean {
  const keysOf = (node: Node): readonly Node[] =>
    node.kind === 'object' ? node.items.map(({ key }) => key) : node.kind === 'for' && node.key ? [node.key] : [];
  const kind = nodes.at(-1)?.kind;
  return (
    (kind !== 'variable' && kind !== 'getAttribute') ||
    nodes.some((node) => node.kind === 'template' || keysOf(node).some(({ span }) => touches(span, offset)))
  );
}
