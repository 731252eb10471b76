import { asString } from '../../eval/convert';
import { didYouMean } from '../../text/suggest';
import { countOf, quote } from '../../text/words';
import { changeFix } from '../fixes';
import type { Finding, Rule } from '../rule';
import { emptyInputsBehind, isReadAsOptional, restingOn, unsetBehind } from './support/defaults';
import { type Failure, failuresOf, type Operand } from './support/failures';
import { nameOf } from './support/syntax';
import { keyText, PLANNED, writtenAt } from './support/wording';

const example = (sizes: string): string => `variable "stage" {
  type    = string
  default = "staging"
}

locals {
  replicas = { ${sizes} }
}

output "replicas" {
  value = local.replicas[var.stage]
}
`;

export const missingKey: Rule = {
  id: 'missing-key',
  severity: 'error',
  fallback: true,
  isLocal: true,
  doc: {
    summary: 'An expression reads a key, an attribute or an index that its map, object or list does not have.',
    why: 'The plan fails, often in one environment only. Add the key, or give a fallback with `lookup` or `try`. Nothing is reported inside `try` or `can`, in a branch that is not taken, or in a block that may have no instance.',
    bad: example('dev = 1, prod = 3'),
    good: example('dev = 1, staging = 2, prod = 3'),
    outcome: 'plan-error',
    evidence: 'run',
    source: PLANNED,
  },
  *check(model) {
    for (const failure of failuresOf(model)) {
      const { kind, subject, operands } = failure;
      if (kind !== 'key' || !subject) continue;
      const unset = unsetBehind(model, subject.value);
      const isMeant =
        unset !== undefined && subject.value.kind === 'object' && isReadAsOptional(model.root.module, unset);
      const values = [...operands.map(({ value }) => value), ...emptyInputsBehind(failure)];
      yield restingOn(
        model,
        isMeant ? values.slice(0, 1) : values,
        finding(failure, subject),
        isMeant && failure.expression.kind === 'getAttribute',
      );
    }
  },
};

function finding({ expression, operands }: Failure, { value, expression: source }: Operand): Finding {
  const at = expression.span;
  const key = operands[1];
  const attribute = expression.kind === 'getAttribute' ? expression.name : undefined;
  const shown = attribute ? quote(attribute.text) : keyText(key?.value);
  const related = [
    ...writtenAt(value, at, 'It is written here'),
    ...(key ? writtenAt(key.value, at, 'The key is written here') : []),
  ];
  if (value.kind !== 'object') {
    const size =
      value.kind === 'list' && !value.marks?.sensitive ? ` It has ${countOf(value.items.length, 'element')}.` : '';
    return {
      at,
      related,
      message: `The plan fails: ${nameOf(source, 'the list')} has no element ${shown ?? 'at this index'}.${size}`,
    };
  }
  const written = attribute?.text ?? (key && asString(key.value));
  const meant = written && shown && !value.marks?.sensitive ? didYouMean(written, value.entries.keys()) : undefined;
  const advice = meant ? `Did you mean ${quote(meant)}?` : 'Add it, or give a fallback with lookup() or try().';
  const isName = meant !== undefined && /^[a-z_][\w-]*$/i.test(meant);
  const literal = key?.expression.kind === 'literal' ? key.expression.span : undefined;
  return {
    at,
    related,
    message: `The plan fails: ${nameOf(source, 'the map')} has no ${shown === undefined ? 'such key' : `key ${shown}`}. ${advice}`,
    fixes: () =>
      isName ? [attribute && changeFix(attribute.span, meant), literal && changeFix(literal, `"${meant}"`)] : [],
  };
}
