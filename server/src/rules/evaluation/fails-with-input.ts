import { query } from '../../eval/model';
import type { Rule } from '../rule';
import { type Failure, failuresOf } from './support/failures';
import { failingInputs } from './support/other-inputs';
import { nameOf } from './support/syntax';
import { candidatesOf, declarationsOf, describeSetting } from './support/trials';
import { keyText, PLANNED } from './support/wording';

const example = (zone: string): string => `variable "zones" {
  type    = list(string)
  default = ["a", "b"]
}

output "is_zonal" {
  value = length(var.zones) > 0
}

output "first_zone" {
  value = ${zone}
}
`;

const failingAsItIs = query((model) => new Set(failuresOf(model).map(({ expression }) => expression)));

export const failsWithInput: Rule = {
  id: 'fails-with-input',
  severity: 'warning',
  doc: {
    summary: 'A module fails with an input that it is meant to take.',
    why: 'Each module is tried by itself: with its defaults, with its boolean variables turned the other way, and with null or an empty value for each variable that it tests for one. A failure is reported unless a validation or a precondition forbids the setting. A switch that only needs another variable to be set as well is no finding. In a root module the finding is only a note.',
    bad: example('var.zones[0]'),
    good: example('try(var.zones[0], null)'),
    outcome: 'plan-error',
    evidence: 'run',
    source: PLANNED,
  },
  *check(model) {
    for (const { alone, severity } of candidatesOf(model)) {
      for (const { failure, setting } of failingInputs(alone)) {
        if (failingAsItIs(model).has(failure.expression)) continue;
        yield {
          at: failure.expression.span,
          severity,
          message: `${describeSetting(setting)}, the plan fails: ${causeOf(failure)}.`,
          related: declarationsOf(alone.root.module, setting),
        };
      }
    }
  },
};

function causeOf({ kind, subject, expression, operands }: Failure): string {
  if (!subject) return `${expression.kind === 'call' ? `${expression.name.text}()` : 'this'} refuses what it is given`;
  const name = nameOf(subject.expression, 'a value here');
  if (kind === 'null') return `${name} is null`;
  const key = expression.kind === 'getAttribute' ? expression.name.text : keyText(operands[1]?.value);
  return `${name} has no ${key === undefined ? 'such element' : `element ${key}`}`;
}
