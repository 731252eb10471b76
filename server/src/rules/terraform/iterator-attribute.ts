import { iteratorName } from '../../module/nested-blocks';
import type { Block, Body, GetAttribute, Node } from '../../syntax/ast';
import { blocksOfType, walk } from '../../syntax/walk';
import { didYouMean } from '../../text/suggest';
import { deployment } from '../examples';
import { fix } from '../fixes';
import type { Rule } from '../rule';
import { KUBERNETES } from './support/schema-examples';

const ATTRIBUTES = ['key', 'value'];

const example = (read: string): string =>
  KUBERNETES +
  deployment(`dynamic "toleration" {\n  for_each = [{ name = "gpu" }]\n\n  content {\n    key = ${read}\n  }\n}`);

export const iteratorAttribute: Rule = {
  id: 'iterator-attribute',
  severity: 'error',
  fallback: true,
  readsOnlySyntax: true,
  isLocal: true,
  doc: {
    summary: "A dynamic block reads a field from its iterator, and not from the iterator's `value`.",
    why: 'Terraform refuses the module. An iterator has only `key` and `value`, and the element is the `value`.',
    bad: example('toleration.name'),
    good: example('toleration.value.name'),
    outcome: 'validate-error',
    evidence: 'run',
    source: '`terraform validate`',
  },
  *check(model) {
    const blocks = model.modules.flatMap(({ resources }) =>
      [...resources.values()].flatMap(({ block }) => dynamicBlocks(block.body)),
    );
    for (const block of blocks) {
      const iterator = iteratorName(block);
      for (const { name } of readsOf(iterator, block)) {
        if (name.text === '' || ATTRIBUTES.includes(name.text)) continue;
        const meant = didYouMean(name.text, ATTRIBUTES) ?? `value.${name.text}`;
        yield {
          at: name.span,
          message: `Terraform refuses this: the iterator ${iterator} has only key and value. Write ${iterator}.${meant}.`,
          fixes: () => [fix(`Change to ${iterator}.${meant}`, 'review', [{ span: name.span, text: meant }])],
        };
      }
    }
  },
};

function dynamicBlocks(body: Body, found: Block[] = []): Block[] {
  for (const block of body.blocks) {
    if (block.type.text === 'dynamic') found.push(block);
    dynamicBlocks(block.body, found);
  }
  return found;
}

function readsOf(iterator: string, dynamic: Block): GetAttribute[] {
  const reads: GetAttribute[] = [];
  for (const content of blocksOfType(dynamic.body, 'content')) {
    walk(content, (node) => {
      if (node.kind === 'getAttribute' && node.target.kind === 'variable' && node.target.name === iterator)
        reads.push(node);
      return !mayHide(node, iterator);
    });
  }
  return reads;
}

/** Below the node the name may mean something else, or an error is caught. */
function mayHide(node: Node, iterator: string): boolean {
  switch (node.kind) {
    case 'block':
      return node.type.text === 'dynamic' && iteratorName(node) === iterator;
    case 'for':
      return node.valueName.text === iterator || node.keyName?.text === iterator;
    case 'template':
      return node.parts.some(({ kind }) => kind === 'templateFor' || kind === 'templateIf');
    case 'call':
      return node.name.text === 'try' || node.name.text === 'can';
    // Terraform ignores an error in the branch that is not chosen.
    case 'conditional':
      return true;
    default:
      return false;
  }
}
