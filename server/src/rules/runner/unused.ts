import type { Field } from '../../eval/field';
import type { Node } from '../../syntax/ast';
import { childrenOf, hasVariable } from '../../syntax/walk';
import { contains, type Span } from '../../text/span';

/**
 * Whether `terraform validate`, to which every variable is unknown, sees this value. Nothing else looks at a resource
 * whose count is zero.
 */
export function isSeenByValidate({ owner, at, argument, value }: Field): boolean {
  if (!contains(owner.block.span, at)) return false;
  return !argument || !value || isWrittenOut(argument.value, value.origin.span);
}

/** No variable makes or chooses the value at the span. Those beside it in a list or an object do not matter. */
function isWrittenOut(node: Node, span: Span): boolean {
  if (node.kind !== 'object' && node.kind !== 'tuple') return !hasVariable(node);
  const inner = childrenOf(node).find((child) => contains(child.span, span));
  return !inner || isWrittenOut(inner, span);
}
