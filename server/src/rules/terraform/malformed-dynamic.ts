import { indentRest } from '../../edit/data';
import { sourceOf } from '../../edit/hcl';
import { headerOf } from '../../eval/body';
import { isNativeFile } from '../../module/file-kinds';
import { isDynamic } from '../../module/nested-blocks';
import { nestedName } from '../../module/override';
import type { Schema } from '../../schema/types';
import type { Block } from '../../syntax/ast';
import type { Edit } from '../../text/edit';
import { spanOf } from '../../text/span';
import { didYouMean } from '../../text/suggest';
import { listOf, quote } from '../../text/words';
import { deployment } from '../examples';
import { fix } from '../fixes';
import type { Rule } from '../rule';
import { KUBERNETES } from './support/schema-examples';
import { metaArguments, places } from './support/schema-places';

const example = (body: string): string =>
  KUBERNETES + deployment(`dynamic "toleration" {\n  for_each = ["gpu"]\n\n${body}\n}`);

export const malformedDynamic: Rule = {
  id: 'malformed-dynamic',
  severity: 'error',
  fallback: true,
  readsOnlySyntax: true,
  isLocal: true,
  doc: {
    summary: 'A `dynamic` block lacks `for_each` or `content`, or holds something else.',
    why: 'Terraform refuses the module. A dynamic block takes `for_each`, optionally `iterator` and `labels`, and exactly one `content` block, which holds the arguments.',
    bad: example('  key = toleration.value'),
    good: example('  content {\n    key = toleration.value\n  }'),
    outcome: 'validate-error',
    evidence: 'run',
    source: '`terraform validate`',
  },
  *check(model) {
    const parts = metaArguments(model, 'resource')?.get('dynamic')?.children ?? new Map<string, Schema>();
    const holders = places(model).filter(({ block, isUnsure }) => !isUnsure && block.body.blocks.some(isDynamic));
    for (const node of holders.flatMap(({ block }) => block.body.blocks.filter(isDynamic))) {
      if (node.body.damaged || nestedName(node) === '') continue;
      const at = headerOf(node);
      const { attributes, blocks } = node.body;
      const written = [
        ...attributes.map((item) => ({ item, name: item.name })),
        ...blocks.map((item) => ({ item, name: item.type })),
      ];
      const strays = written.filter(({ item, name }) => parts.get(name.text)?.kind !== item.kind);
      const isWritten = (part: string): boolean =>
        written.some(({ item, name }) => name.text === part && parts.get(part)?.kind === item.kind);
      const missing = ['for_each', 'content'].filter((part) => !isWritten(part));
      const slips = strays.flatMap(({ name }) => {
        const meant = didYouMean(name.text, missing);
        return meant ? [{ name, meant }] : [];
      });

      for (const { name, meant } of slips) {
        const edit = { span: name.span, text: isNativeFile(at.file.path) ? meant : quote(meant) };
        const message = `Terraform refuses this: a dynamic block has no ${quote(name.text)}. Did you mean ${meant}?`;
        yield { at: name.span, message, fixes: () => [fix(`Rename to ${meant}`, 'review', [edit])] };
      }
      if (slips.length > 0) continue;
      if (missing.length > 0) {
        const canWrap = missing.join() === 'content' && strays.length > 0 && isNativeFile(at.file.path);
        yield {
          at,
          message: `Terraform refuses this: a dynamic block needs ${listOf(
            missing.map((part) => (part === 'content' ? 'a content block' : part)),
            'and',
          )}.`,
          fixes: () =>
            canWrap
              ? [
                  fix(
                    'Put the arguments in a content block',
                    'safe',
                    wrap(
                      node,
                      strays.map(({ item }) => item.span.start),
                    ),
                  ),
                ]
              : [],
        };
        continue;
      }
      for (const { name } of strays) {
        yield {
          at: name.span,
          message: `Terraform refuses ${quote(name.text)} directly in a dynamic block. Move it into content.`,
        };
      }
      for (const extra of blocks.filter(({ type }) => type.text === 'content').slice(1)) {
        yield { at: extra.type.span, message: 'Terraform refuses this: a dynamic block has only one content block.' };
      }
    }
  },
};

/** Wraps the end of the body, when the stray items are all that it holds. */
function wrap({ body }: Block, starts: readonly number[]): Edit[] | undefined {
  const { file } = body.span;
  const start = starts.reduce((a, b) => Math.min(a, b));
  if ([...body.attributes, ...body.blocks].filter(({ span }) => span.start >= start).length > starts.length)
    return undefined;
  const span = spanOf(file, start, file.text.slice(0, body.span.end - 1).trimEnd().length);
  return [{ span, text: indentRest(`content {\n  ${indentRest(sourceOf(span), '  ')}\n}`, file.indentAt(start)) }];
}
