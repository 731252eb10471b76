import { secretsOf } from '../../secrets/secrets';
import { functionName } from '../../syntax/walk';
import { spanOf } from '../../text/span';
import type { Rule } from '../rule';
import { emptyInputsBehind, restingOn } from './support/defaults';
import { type Failure, failuresOf } from './support/failures';
import { PLANNED } from './support/wording';

const example = (bits: number): string => `variable "network" {
  type    = string
  default = "10.0.0.0/16"
}

output "subnets" {
  value = [for zone in range(6) : cidrsubnet(var.network, ${bits}, zone)]
}
`;

export const failingExpression: Rule = {
  id: 'failing-expression',
  severity: 'error',
  fallback: true,
  isLocal: true,
  doc: {
    summary: 'A function, an operator, a template or a `for` fails on the values that it is given.',
    why: 'The plan fails. `terraform validate` misses it whenever a value comes from a variable. Examples are a subnet that does not fit its network, a `regex` that does not match, a `coalesce` of empty values, a list in a template, and a `for` that gives one key twice.',
    bad: example(2),
    good: example(4),
    outcome: 'plan-error',
    evidence: 'run',
    source: PLANNED,
  },
  *check(model) {
    for (const failure of failuresOf(model)) {
      const { kind, expression, value, operands } = failure;
      if (kind !== 'other' || lacksFile(failure)) continue;
      const at = value.isSyntaxError ? value.origin.span : expression.span;
      const what = expression.kind === 'call' ? ` in ${expression.name.text}()` : '';
      const line = spanOf(at.file, at.file.lineStart(at.start), at.file.lineEnd(at.start));
      // A parser's message may quote the text.
      const isSecret =
        operands.some((each) => each.value.marks?.sensitive) || (value.isSyntaxError && secretsOf(model).touches(line));
      const reason = isSecret ? '' : ` ${value.error?.replace(/\.?$/, '.')}`;
      const values = [value, ...operands.map((each) => each.value), ...emptyInputsBehind(failure)];
      yield restingOn(model, values, { at, message: `The plan fails${what}.${reason}` });
    }
  },
};

/** `missing-file` knows when a file may yet be there. */
function lacksFile({ expression, value }: Failure): boolean {
  return (
    expression.kind === 'call' && functionName(expression).endsWith('file') && value.error === 'There is no such file.'
  );
}
