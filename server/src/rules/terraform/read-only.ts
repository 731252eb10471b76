import { removeElement } from '../../edit/lines';
import { isNativeFile } from '../../module/file-kinds';
import type { Expression } from '../../syntax/ast';
import { fix } from '../fixes';
import type { Rule } from '../rule';
import { namespace, VALIDATED } from './support/schema-examples';
import { judgeBy, Repeats } from './support/judge';
import { oddMembers } from './support/schema-places';

const judgeReadOnly = judgeBy((shape) => shape?.readOnly);

export const readOnly: Rule = {
  id: 'read-only',
  severity: 'error',
  fallback: true,
  readsOnlySyntax: true,
  isLocal: true,
  doc: {
    summary: 'An attribute that only the provider sets is given a value.',
    why: 'Terraform refuses the module. Remove it. Other blocks can still read it.',
    bad: namespace('uid = "1234"'),
    good: namespace(''),
    outcome: 'validate-error',
    evidence: 'run',
    source: VALIDATED,
  },
  *check(model) {
    const repeats = new Repeats();
    for (const { place, name, at, node, schema } of oddMembers(model)) {
      const judgement = schema && judgeReadOnly(place.subject.provider, place.schema, schema);
      if (!judgement || repeats.isRepeat(judgement, `${place.name}.${name}`)) continue;
      if (node.kind === 'attribute' && mayBeNull(node.value)) continue;
      const removal = (): ReturnType<typeof removeElement> =>
        removeElement(node.span, { trailingCommas: isNativeFile(at.file.path) });
      yield judgement.qualify({
        at,
        message: `Terraform refuses this: ${name} is set by the provider, and can only be read. Remove it.`,
        fixes: () => (judgement.isSettled ? [fix(`Remove ${name}`, 'review', removal())] : []),
      });
    }
  },
};

/** Null is accepted, and modules pass it on from a variable that nobody sets. */
function mayBeNull(expression: Expression): boolean {
  if (expression.kind === 'literal') return expression.value === null;
  return expression.kind !== 'tuple' && expression.kind !== 'object' && expression.kind !== 'for';
}
