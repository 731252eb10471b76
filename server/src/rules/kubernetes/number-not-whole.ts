import type { Field } from '../../eval/field';
import { setFix } from '../fixes';
import type { Rule } from '../rule';
import { usesWhere } from '../schema-uses';
import { deploymentSpec } from './support/examples';

const hasFraction = ({ number = 0 }: Field): boolean => !Number.isInteger(number);

export const numberNotWhole: Rule = {
  id: 'number-not-whole',
  severity: 'error',
  isLocal: true,
  doc: {
    summary: 'A number of the kubernetes provider has a fraction.',
    why: 'The schema says `number`, but every such argument of this provider is an integer. Division in Terraform does not round, so wrap it in `ceil()` or `floor()`.',
    bad: deploymentSpec('min_ready_seconds = 5 / 2'),
    good: deploymentSpec('min_ready_seconds = ceil(5 / 2)'),
    outcome: 'validate-error',
    evidence: 'run',
    source: 'The kubernetes provider.',
  },
  *check(model) {
    if (!model.types.some((type) => type.startsWith('kubernetes_'))) return;
    for (const { field } of usesWhere(model, ({ type }) => (type === 'number' ? hasFraction : undefined))) {
      if (!field.owner.block.labels[0]?.text.startsWith('kubernetes_')) continue;
      const { number = 0 } = field;
      yield {
        at: field,
        evenIfUnused: true,
        message: `${field.name} must be a whole number, and is ${field.quoted}. The provider refuses it.`,
        fixes: () => [Math.floor(number), Math.ceil(number)].map((whole) => setFix(field, whole, 'review')),
      };
    }
  },
};
