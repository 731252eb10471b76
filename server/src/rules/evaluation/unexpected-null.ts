import type { Expression, Node } from '../../syntax/ast';
import { attributeNamed } from '../../syntax/walk';
import { textOf } from '../../text/span';
import type { Finding, Rule } from '../rule';
import { emptyInputsBehind, restingOn } from './support/defaults';
import { type Failure, failuresOf, type Operand } from './support/failures';
import { failingOmissions } from './support/omissions';
import { nameOf } from './support/syntax';
import { candidatesOf, declarationsOf, describeSetting } from './support/trials';
import { PLANNED, writtenAt } from './support/wording';

const example = (fallback: string): string => `variable "spot" {
  type    = bool
  default = ${fallback}
}

output "capacity" {
  value = var.spot ? "SPOT" : "ON_DEMAND"
}
`;

export const unexpectedNull: Rule = {
  id: 'unexpected-null',
  severity: 'error',
  isLocal: true,
  doc: {
    summary: 'A condition, a function, a template, a `for` or an attribute access is given null.',
    why: 'The plan fails. The null is usually a default, or an `optional()` attribute that was left out. Give that a value, or test for null first. `try` does not help, since null is no error: use `coalesce`.\n\nEach module is also tried by itself with the optional attributes of each variable left out, unless a validation forbids that. The first read of such an attribute gets the warning. An optional object that only a block with `count` reads may be required there, and gets a note. A null default of a root module is only a note, since it often stands in for a required value, except where it is a condition.',
    bad: example('null'),
    good: example('false'),
    outcome: 'plan-error',
    evidence: 'run',
    source: PLANNED,
  },
  *check(model) {
    const reported = new Set<Node>();
    for (const failure of failuresOf(model)) {
      const { kind, subject, expression } = failure;
      if (kind !== 'null' || !subject) continue;
      reported.add(expression);
      const isSwitch = expression.kind === 'conditional' || expression.kind === 'unary';
      const values = [subject.value, ...emptyInputsBehind(failure)];
      yield restingOn(model, values, finding(failure, subject, 'The plan fails'), isSwitch);
    }
    for (const { alone, severity } of candidatesOf(model)) {
      const warned = new Set<string>();
      for (const { failure, setting } of failingOmissions(alone)) {
        if (!failure.subject || reported.has(failure.expression)) continue;
        const found = finding(failure, failure.subject, `${describeSetting(setting)}, the plan fails`);
        const omitted = textOf(failure.subject.expression.span);
        const isNote = warned.has(omitted) || mayBeRequiredHere(failure);
        if (!isNote) warned.add(omitted);
        yield {
          ...found,
          severity: isNote ? 'information' : severity,
          foldsWith: omitted,
          related: declarationsOf(alone.root.module, setting),
        };
      }
    }
  },
};

/** A group of settings is often optional only because the block that needs it can be turned off. */
function mayBeRequiredHere({ expression, visit }: Failure): boolean {
  const { block } = visit.place.holder;
  return expression.kind === 'getAttribute' && block !== undefined && attributeNamed(block.body, 'count') !== undefined;
}

function finding({ expression }: Failure, subject: Operand, opening: string): Finding {
  const at = subject.expression.span;
  return {
    at,
    message: `${opening}: ${nameOf(subject.expression, 'this')} is null, ${consequenceIn(expression)}. Give it a value, or test for null first.`,
    related: writtenAt(subject.value, at, 'The null is written here'),
  };
}

function consequenceIn(expression: Expression): string {
  switch (expression.kind) {
    case 'call':
      return `which ${expression.name.text}() refuses`;
    case 'conditional':
      return 'which is no condition';
    case 'for':
      return 'which a for cannot go through';
    case 'template':
      return 'which a template cannot use';
    case 'unary':
    case 'binary':
      return `which the operator ${expression.operator} refuses`;
    case 'getAttribute':
      return 'so it has no attributes';
    default:
      return 'which is neither a collection nor a key';
  }
}
