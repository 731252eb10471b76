import { asBoolean } from '../../eval/convert';
import { type Model, query } from '../../eval/model';
import { evaluateWhole } from '../../eval/scope';
import { hasFailed } from '../../eval/value';
import { isNativeFile } from '../../module/file-kinds';
import { satisfies, type Written } from '../../schema/versions';
import type { Binary, Node } from '../../syntax/ast';
import { attributeNamed } from '../../syntax/walk';
import { contains, textOf } from '../../text/span';
import { fix } from '../fixes';
import type { Fix, Rule } from '../rule';
import { errorsIn } from './support/failures';
import { type Part, partsWhere } from './support/parts';

const example = (test: string): string => `variable "proxy" {
  type    = object({ port = number })
  default = null
}

output "is_secure" {
  value = ${test}
}

terraform {
  required_version = ">= 1.5"
}
`;

/** The first minor versions of 1.x whose `&&` and `||` skip the second operand. */
const SKIPS_FROM = { terraform: 12, tofu: 10 };

export const noShortCircuit: Rule = {
  id: 'no-short-circuit',
  severity: 'warning',
  doc: {
    summary:
      '`&&` or `||` guards an operand that fails, and `required_version` admits a Terraform that evaluates both.',
    why: 'Before Terraform 1.12 both operands are evaluated, so `var.x != null && var.x.on` fails when `var.x` is null. A conditional works in every version. The finding is only a note where `required_version` also admits newer releases, and there is none without that setting.',
    bad: example('var.proxy != null && var.proxy.port == 443'),
    good: example('var.proxy != null ? var.proxy.port == 443 : false'),
    outcome: 'advice',
    evidence: 'source',
    source: 'The changelogs of Terraform 1.12 and OpenTofu 1.10',
  },
  *check(model) {
    const required = requiredVersions(model);
    if (required.length === 0 || !admits(model, 0, SKIPS_FROM.terraform)) return;
    const doubt = admits(model, SKIPS_FROM.tofu, NEWEST_MINOR)
      ? 'required_version admits both older and newer releases.'
      : undefined;
    for (const part of guards(model)) {
      const { left, right, operator } = part.expression;
      if (asBoolean(evaluateWhole(left, part.scope)) !== (operator === '||')) continue;
      const value = evaluateWhole(right, part.scope);
      if (!hasFailed(value) || !errorsIn(value).some(({ origin }) => contains(right.span, origin.span))) continue;
      yield {
        at: right.span,
        message: `Before Terraform 1.${SKIPS_FROM.terraform} the plan fails here, as ${operator} evaluates this even when the left side decides. Use a conditional.`,
        doubt,
        foldsWith: 'version',
        related: required.flatMap(({ span }) => (span ? [{ at: span, label: 'This admits older releases' }] : [])),
        fixes: () => [conditionalFix(part)],
      };
    }
  },
};

const guards = partsWhere(
  /&&|\|\|/,
  (node: Node): node is Binary => node.kind === 'binary' && (node.operator === '&&' || node.operator === '||'),
);

const requiredVersions = query((model): readonly Written[] =>
  model.modules
    .flatMap(({ settings }) => settings)
    .flatMap(({ body }) => {
      const value = attributeNamed(body, 'required_version')?.value;
      return value?.kind === 'literal' ? [{ text: String(value.value), span: value.span }] : [];
    }),
);

const NEWEST_MINOR = 30;
const PATCHES = 12;

/** Whether some release from 1.`from` up to 1.`until` meets every constraint. */
function admits(model: Model, from: number, until: number): boolean {
  const texts = [...new Set(requiredVersions(model).map(({ text }) => text))];
  for (let minor = until - 1; minor >= from; minor--) {
    for (let patch = 0; patch < PATCHES; patch++)
      if (texts.every((text) => satisfies(`1.${minor}.${patch}`, text))) return true;
  }
  return false;
}

function conditionalFix({ expression, visit }: Part<Binary>): Fix | undefined {
  const { left, right, operator, span } = expression;
  if (!isNativeFile(span.file.path) || textOf(span).includes('\n')) return undefined;
  const text = `${textOf(left.span)} ? ${operator === '&&' ? `${textOf(right.span)} : false` : `true : ${textOf(right.span)}`}`;
  return fix('Use a conditional', 'review', [
    { span, text: expression === visit.place.expression ? text : `(${text})` },
  ]);
}
