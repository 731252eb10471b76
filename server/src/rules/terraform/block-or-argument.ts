import { isNativeFile } from '../../module/file-kinds';
import { isDynamic } from '../../module/nested-blocks';
import { nearestShape } from '../../schema/history';
import type { Shape } from '../../schema/types';
import { fix } from '../fixes';
import type { Rule } from '../rule';
import { namespace, VALIDATED } from './support/schema-examples';
import { judge, Repeats } from './support/judge';
import { type Member, oddMembers } from './support/schema-places';
import { rewrite } from './support/rewrite';

export const blockOrArgument: Rule = {
  id: 'block-or-argument',
  severity: 'error',
  fallback: true,
  readsOnlySyntax: true,
  isLocal: true,
  doc: {
    summary: 'A block is written with `=`, or an argument is written as a block.',
    why: "Terraform refuses the module. Maps such as `labels` and `limits` are arguments, and `toleration` is a block that is repeated, or made with `dynamic`. Some names changed form between releases: `limits` in kubernetes 2.0, and helm's `set` in 3.0.",
    bad: namespace('labels {\n      team = "shop"\n    }'),
    good: namespace('labels = {\n      team = "shop"\n    }'),
    outcome: 'validate-error',
    evidence: 'run',
    source: VALIDATED,
  },
  *check(model) {
    const repeats = new Repeats();
    const reported = new Set<Member['node']>();
    for (const member of oddMembers(model)) {
      const { place, name, at, node, schema } = member;
      const judgement =
        schema && judge(place.subject.provider, place.schema, schema, (shape) => shape && hasWrongForm(member, shape));
      if (!judgement || repeats.isRepeat(judgement, `${place.name}.${name}`)) continue;
      reported.add(node);
      // One fix rewrites all the blocks of a name, with the blocks inside them.
      if (reported.has(place.block) || place.members.find((other) => other.name === name) !== member) continue;
      // The rule about a proposed block explains the request's way of writing a map as a block.
      if (place.schema.proposed && node.kind === 'block') continue;

      const shape = nearestShape(schema, judgement.release);
      const isBlock = shape.kind === 'block';
      const repetition = shape.maxItems === 1 ? '' : ', once for each item or through a dynamic block';
      const remedy = isBlock
        ? `Write ${name} { … }${repetition}.`
        : `Write ${name} = …${isDynamic(node) ? ' with a for expression' : ''}.`;
      const isPlain = node.kind === 'block' || node.value.kind === 'object' || node.value.kind === 'tuple';
      const safety = judgement.isCertain && isPlain && !schema.forcesReplacement ? 'safe' : 'review';
      const title = `Write ${name} as ${isBlock ? 'a block' : 'an argument'}`;
      const canRewrite = judgement.isSettled && isNativeFile(at.file.path);
      yield judgement.qualify({
        at,
        message: `Terraform refuses this: ${name} is ${isBlock ? 'a block, not an argument' : 'an argument, not a block'}. ${remedy}`,
        fixes: () => (canRewrite ? [fix(title, safety, rewrite(member, name, schema, shape))] : []),
      });
    }
  },
};

function hasWrongForm({ node }: Member, shape: Shape): boolean {
  if (node.kind === shape.kind || shape.readOnly) return false;
  if (isNativeFile(node.span.file.path)) return node.kind === 'attribute' || !shape.acceptsBlocks;
  // In JSON both look alike, and only a plain value is certainly no block.
  return (
    node.kind === 'attribute' &&
    (node.value.kind === 'template' || (node.value.kind === 'literal' && node.value.value !== null))
  );
}
