import type { Field } from '../../eval/field';
import { ignoresChanges } from '../../eval/lifecycle';
import { attributeNamed } from '../../syntax/walk';
import { spanOf, textOf } from '../../text/span';
import { deployment } from '../examples';
import { fix, removeFix } from '../fixes';
import type { Finding, Fix, Rule } from '../rule';
import { holdsNothing } from '../../kube/presence';
import { unsentBlocks } from './support/unsent-blocks';

export const emptyBlockNotStored: Rule = {
  id: 'empty-block-not-stored',
  severity: 'warning',
  isLocal: true,
  doc: {
    summary: 'A block with nothing in it comes back as no block, which causes a perpetual diff.',
    why: `The provider reads an empty \`affinity\`, \`node_affinity\`, \`pod_affinity\`, \`pod_anti_affinity\`, \`dns_config\`, a pod's \`security_context\`, or a source of a projected volume back as nothing, and every plan wants to add it again. An empty first \`match_expressions\`, \`readiness_gate\` or Ingress \`rule\` also takes those after it along.

A block is empty too when its arguments are all \`null\`, \`""\` or empty collections and its \`dynamic\` blocks make nothing. Leave it out, or make it \`dynamic\` itself. A container's \`security_context {}\`, \`resources {}\`, \`empty_dir {}\` and an empty label selector are kept.`,
    bad: deployment('affinity {\n  node_affinity {}\n}'),
    good: deployment(''),
    outcome: 'perpetual-diff',
    evidence: 'run',
    source: 'The kubernetes provider against an API server.',
  },
  check: (model) => [...unsentBlocks(model)].filter((block) => !ignoresChanges(block.parent ?? block)).map(finding),
};

function finding(block: Field): Finding {
  const causes = emptyPartsOf(block);
  const isConditional = causes.some(({ isBlocks }) => isBlocks);
  const remedy = isConditional
    ? `Make ${block.name} dynamic too, so that it is there only when it has content.`
    : 'Leave it out.';
  return {
    // At a variable's empty default, the runner can tell whether the real value is merely out of sight.
    at: causes.find(({ marks }) => marks?.assumed) ?? block,
    onName: true,
    because: causes,
    message: `${block.name} is empty, and the provider reads it back as no block, which causes a perpetual diff. ${remedy}`,
    fixes: () => [isConditional ? dynamicFix(block, causes) : causes.every(isLiteral) ? removal(block) : undefined],
  };
}

function emptyPartsOf(block: Field): Field[] {
  return block.entries().flatMap((entry) => (holdsNothing(entry) ? entry : entry.items().flatMap(emptyPartsOf)));
}

/** What comes from elsewhere may have content next time. */
function isLiteral({ argument }: Field): boolean {
  return argument !== undefined && /^(null|""|\[\s*\]|\{\s*\})$/.test(textOf(argument.value.span));
}

function removal(block: Field): Fix | undefined {
  // Taking out one of these may leave what holds it empty, or short of a block that it needs.
  const isContent = Boolean(block.schema?.minItems) || block.name.startsWith('required_');
  return block.value?.origin.dynamic || isContent ? undefined : removeFix(block, 'review');
}

function dynamicFix(block: Field, causes: readonly Field[]): Fix | undefined {
  const { block: written, dynamic } = block.value?.origin ?? {};
  const collections = causes.flatMap(({ name, parent }) =>
    (parent?.value?.origin.block?.body.blocks ?? [])
      .filter(({ labels }) => labels[0]?.text === name)
      .map(({ body }) => attributeNamed(body, 'for_each')?.value),
  );
  const isPlain = causes.every(({ isBlocks, parent }) => isBlocks && !parent?.value?.origin.dynamic);
  if (!written || dynamic || !isPlain || !textOf(written.span).startsWith(block.name)) return undefined;
  const condition = collections.map((each) => (each ? `length(${textOf(each.span)}) > 0` : '')).join(' || ');
  if (condition.includes('\n') || collections.includes(undefined)) return undefined;
  const { file, end } = written.span;
  return fix(`Write ${block.name} only when it has content`, 'review', [
    { span: written.type.span, text: `dynamic "${block.name}" {\nfor_each = ${condition} ? [1] : []\n\ncontent` },
    { span: spanOf(file, end), text: '\n}' },
  ]);
}
