import type { Module } from '../../module/module';
import type { Conditional, Expression } from '../../syntax/ast';
import { attributeNamed, walk } from '../../syntax/walk';
import { textOf } from '../../text/span';
import { changeFix } from '../fixes';
import type { Finding, Rule } from '../rule';
import { emptinessTestIn, LIKE_NULL } from './support/emptiness';
import { placesOf } from './support/places';
import { unwrapped } from './support/syntax';
import { PLANNED } from './support/wording';

const example = (empty: string): string => `variable "name" {
  type    = string
  default = null
}

output "name" {
  value = var.name != ${empty} ? var.name : "web"
}
`;

export const testMissesDefault: Rule = {
  id: 'test-misses-default',
  severity: 'warning',
  readsOnlySyntax: true,
  isLocal: true,
  doc: {
    summary: 'A conditional tests a variable for `""` while its default is null, or the other way round.',
    why: 'The two are not equal, so a variable that is left out counts as set: the fallback is not taken, or the optional resource is made. Test for the default, or for both.',
    bad: example('""'),
    good: example('null'),
    outcome: 'silently-ignored',
    evidence: 'run',
    source: PLANNED,
  },
  check(model) {
    const found: Finding[] = [];
    for (const module of model.modules) {
      for (const { expression, role } of placesOf(module)) {
        walk(expression, (node) => {
          if (node.kind === 'conditional') found.push(...missedIn(module, node, expression, role !== 'value'));
        });
      }
    }
    return found;
  },
};

function* missedIn(module: Module, choice: Conditional, whole: Expression, isGate: boolean): Iterable<Finding> {
  const condition = unwrapped(choice.condition);
  const test = emptinessTestIn(condition);
  const block = test && module.variables.get(test.variable);
  const fallback = block && attributeNamed(block.body, 'default')?.value.span;
  const missed = test?.looksFor === 'null' ? '""' : test?.looksFor === 'text' ? 'null' : undefined;
  if (!test || !fallback || textOf(fallback) !== missed || isTestedAgain(whole, condition, test.variable)) return;
  // Where the one empty value only becomes another, nothing is lost.
  if (!isGate && LIKE_NULL.test(textOf((test.holdsIfEmpty ? choice.whenTrue : choice.whenFalse).span))) return;
  yield {
    at: condition.span,
    message: `var.${test.variable} counts as set here even when it is left out: its default is ${missed}, which is not ${textOf(test.against.span)}.`,
    related: [{ at: fallback, label: 'The default' }],
    fixes: () => [changeFix(test.against.span, missed)],
  };
}

function isTestedAgain(whole: Expression, condition: Expression, variable: string): boolean {
  let isTested = false;
  walk(whole, (node) => {
    isTested ||= emptinessTestIn(node)?.variable === variable && textOf(node.span) !== textOf(condition.span);
  });
  return isTested;
}
