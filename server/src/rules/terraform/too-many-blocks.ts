import { nearestShape } from '../../schema/history';
import type { Shape } from '../../schema/types';
import { countOf } from '../../text/words';
import { deployment } from '../examples';
import { removeFix } from '../fixes';
import type { Rule } from '../rule';
import { KUBERNETES, VALIDATED } from './support/schema-examples';
import { judge } from './support/judge';
import { usesWhere } from '../schema-uses';

const REQUESTS = '  requests = { cpu = "100m" }';
const LIMITS = '  limits   = { cpu = "500m" }';

export const tooManyBlocks: Rule = {
  id: 'too-many-blocks',
  severity: 'error',
  fallback: true,
  isLocal: true,
  doc: {
    summary: 'A block is repeated more often than the provider allows.',
    why: 'Terraform refuses the module. Merge the blocks into one. The blocks that a `dynamic` block makes count too, where its collection is known.',
    bad: KUBERNETES + deployment('', `resources {\n${REQUESTS}\n}\n\nresources {\n  limits = { cpu = "500m" }\n}`),
    good: KUBERNETES + deployment('', `resources {\n${REQUESTS}\n${LIMITS}\n}`),
    outcome: 'validate-error',
    evidence: 'run',
    source: VALIDATED,
  },
  *check(model) {
    // The rule about a proposed block counts it.
    const repeated = usesWhere(model, ({ proposed, history }) =>
      !proposed && history?.some(({ shape }) => shape?.maxItems)
        ? (field) => field.isBlocks && field.items().length > 1
        : undefined,
    );
    for (const { field, schema, parent, provider } of repeated) {
      const blocks = field.items().filter((item) => !item.maybe);
      // Equal blocks of a set are one.
      const limitOf = (shape: Shape | undefined): number =>
        (shape?.nesting === 'set' ? undefined : shape?.maxItems) ?? Infinity;
      const judgement = judge(provider, parent, schema, (shape) => blocks.length > limitOf(shape));
      const limit = judgement && limitOf(nearestShape(schema, judgement.release));
      if (!judgement || limit === undefined) continue;
      for (const extra of blocks.slice(limit)) {
        yield judgement.qualify({
          at: extra,
          evenIfUnused: blocks.every((block) => !block.value?.origin.dynamic),
          message: `Terraform refuses this: at most ${countOf(limit, `${field.name} block`)} may be here, and there are ${blocks.length}. Merge or remove the others.`,
          fixes: () =>
            extra.value?.origin.dynamic ? [] : [removeFix(extra, 'review', `Remove this ${field.name} block`)],
        });
      }
    }
  },
};
