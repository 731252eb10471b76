import { catches } from '../../syntax/walk';
import { didYouMean } from '../../text/suggest';
import { textOf } from '../../text/span';
import { quote } from '../../text/words';
import { changeFix } from '../fixes';
import type { Finding, Rule } from '../rule';
import { type TypedRead, typedReadsOf } from './support/typed-reads';
import { PLANNED } from './support/wording';

const example = (attribute: string): string => `variable "pool" {
  type    = object({ name = string, max_size = optional(number, 3) })
  default = { name = "web" }
}

output "size" {
  value = try(var.pool.${attribute}, 1)
}
`;

export const attributeNotInType: Rule = {
  id: 'attribute-not-in-type',
  severity: 'warning',
  readsOnlySyntax: true,
  isLocal: true,
  doc: {
    summary: "An expression reads an attribute that its variable's declared type can never have.",
    why: 'Terraform drops the attributes that an object type does not name. So inside `try`, `can` or `lookup` the fallback is always taken, and what a caller sets is lost. Anywhere else the read fails. Add the attribute to the type, or correct the name. Types are followed through locals, `for_each`, dynamic blocks and `for`.',
    bad: example('max_sise'),
    good: example('max_size'),
    outcome: 'silently-ignored',
    evidence: 'run',
    source: PLANNED,
  },
  check: (model) =>
    model.modules.flatMap((module) => typedReadsOf(model, module)).flatMap((read) => findingFor(read) ?? []),
};

function findingFor({ expression, target, name, nameAt, above }: TypedRead): Finding | undefined {
  const { type, variable, declaredAt } = target;
  if (type.kind === 'any' || type.kind === 'map' || (type.kind === 'object' && type.attributes.has(name)))
    return undefined;
  // A list takes an index that is written as a string.
  if (type.kind !== 'object' && /^\d+$/.test(name)) return undefined;
  const fallsBack =
    above.some(catches) || (expression.kind === 'call' && expression.args.length > 2 && type.kind === 'object');
  const outcome = fallsBack ? 'This always falls back' : 'This fails whenever it is evaluated';
  if (type.kind !== 'object') {
    const isWhole = !textOf(declaredAt).includes('object');
    return {
      at: isWhole ? declaredAt : expression.span,
      message: isWhole
        ? `var.${variable} is read as if it held attributes such as ${quote(name)}, which a ${type.kind} cannot have. Correct the type, or the code that reads it.`
        : `${outcome}: by the type of var.${variable} this is a ${type.kind}, which has no attribute ${quote(name)}.`,
      related: [
        isWhole
          ? { at: expression.span, label: 'An attribute is read here' }
          : { at: declaredAt, label: 'The type is declared here' },
      ],
    };
  }
  const meant = didYouMean(name, type.attributes.keys());
  return {
    at: expression.span,
    message: `${outcome}: the type of var.${variable} has no attribute ${quote(name)} here, so no caller can set it. ${meant ? `Did you mean ${meant}?` : 'Add it to the type.'}`,
    related: [{ at: declaredAt, label: 'The type is declared here' }],
    fixes: () => [changeFix(nameAt, meant && expression.kind !== 'getAttribute' ? `"${meant}"` : meant)],
  };
}
