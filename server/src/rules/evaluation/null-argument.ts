import { findFunction } from '../../eval/functions';
import { walk } from '../../syntax/walk';
import type { Finding, Rule } from '../rule';
import { placesOf } from './support/places';
import { PLANNED } from './support/wording';

const example = (replacement: string): string => `variable "issuer" {
  default = "https://issuer.example.com"
}

output "host" {
  value = try(replace(var.issuer, "https://", ${replacement}), null)
}
`;

export const nullArgument: Rule = {
  id: 'null-argument',
  severity: 'warning',
  fallback: true,
  readsOnlySyntax: true,
  isLocal: true,
  doc: {
    summary: '`null` is written for a string or a number that a function needs.',
    why: 'The call fails whatever its other arguments are. Inside `try` or `can` nobody sees that, and the fallback is always taken.',
    bad: example('null'),
    good: example('""'),
    outcome: 'silently-ignored',
    evidence: 'run',
    source: PLANNED,
  },
  check(model) {
    const found: Finding[] = [];
    for (const { expression } of model.modules.flatMap(placesOf)) {
      walk(expression, (node) => {
        if (node.kind !== 'call') return;
        node.args.forEach((argument, index) => {
          const isNull = argument.kind === 'literal' && argument.value === null;
          const type = isNull ? findFunction(node.name.text)?.parameters[index]?.type : undefined;
          if (type === 'string' || type === 'number')
            found.push({
              at: argument.span,
              message: `${node.name.text}() always fails: it needs a ${type} here, not null.`,
            });
        });
      });
    }
    return found;
  },
};
