import { canAddTo, sourceOf } from '../../edit/hcl';
import { headerOf } from '../../eval/body';
import { evaluateWhole } from '../../eval/scope';
import { givenValue } from '../../eval/variables';
import { isNativeFile } from '../../module/file-kinds';
import { referencesOf } from '../../module/references';
import type { Block, Node } from '../../syntax/ast';
import { attributeNamed } from '../../syntax/walk';
import { insertAt, isOneLine } from '../../edit/lines';
import { contains, spanOf, textOf } from '../../text/span';
import { countOf } from '../../text/words';
import { fix } from '../fixes';
import type { Finding, Fix, Related, Rule } from '../rule';
import { isEmpty, restingOn, unsetBehind } from './support/defaults';
import { type Failure, failuresAmong, indexingPlaces } from './support/failures';
import { repetitionIn } from './support/places';
import { alternativeTo, failingSwitches } from './support/switches';
import { blockNamed, pathTo, resolved, variablesBehind } from './support/syntax';
import { candidatesOf, declarationsOf, describeSetting } from './support/trials';
import { keyText, PLANNED, writtenAt } from './support/wording';

const example = (read: string): string => `variable "monitoring" {
  type    = bool
  default = false
}

resource "terraform_data" "monitoring" {
  count = var.monitoring ? 1 : 0
}

output "monitoring" {
  value = ${read}
}
`;

export const missingInstance: Rule = {
  id: 'missing-instance',
  severity: 'error',
  doc: {
    summary: 'An expression indexes a resource or a module that is turned off, or has no instance of that key.',
    why: 'The plan fails with "Invalid index", although `terraform validate` passes. Put the reader under the same condition, or read the attribute with `one()`, which gives null when there is no instance.\n\nEach module is also tried by itself, with other values for the variables that the two conditions read. If a setting is sure to fail, and no validation or precondition forbids it, a warning names it. That is only a note in a root module, and where one input is given without another that may belong with it.',
    bad: example('terraform_data.monitoring[0].id'),
    good: example('one(terraform_data.monitoring[*].id)'),
    outcome: 'plan-error',
    evidence: 'run',
    source: PLANNED,
  },
  *check(model) {
    const reported = new Set<Node>();
    for (const failure of failuresAmong(model, indexingPlaces)) {
      const target = failure.kind === 'instance' ? targetOf(failure) : undefined;
      const count = repetitionIn(target);
      if (!target || !count) continue;
      const { module } = failure.visit;
      const found = finding(failure, target, 'The plan fails');
      const isSwitch = resolved(module.module, count).kind === 'conditional';
      const related = [...(found.related ?? []), ...settersOf(failure, count)];
      reported.add(failure.expression);
      const instances = evaluateWhole(count, module.scope);
      const alternative = unsetBehind(model, instances) && alternativeTo(failure, count);
      yield alternative
        ? { ...found, related, doubt: `One of several inputs may be required, such as var.${alternative}.` }
        : restingOn(model, [instances, failure.operands[1]?.value], { ...found, related }, isSwitch);
    }
    for (const { alone, severity } of candidatesOf(model)) {
      for (const { failure, setting, companion } of failingSwitches(alone)) {
        const target = targetOf(failure);
        if (!target || reported.has(failure.expression)) continue;
        const found = finding(failure, target, `${describeSetting(setting)}, the plan fails`);
        yield {
          ...found,
          severity,
          doubt: companion && `This holds while var.${companion} keeps its default, and callers may always set both.`,
          related: [...(found.related ?? []), ...declarationsOf(alone.root.module, setting)],
        };
      }
    }
  },
};

function targetOf({ visit, subject }: Failure): Block | undefined {
  return subject && blockNamed(visit.module.module, subject.expression);
}

function finding(failure: Failure, target: Block, opening: string): Finding {
  const [subject, key] = failure.operands;
  const name = subject ? textOf(subject.expression.span) : '';
  const index = keyText(key?.value);
  const has =
    subject?.value.kind === 'list' ? `${countOf(subject.value.items.length, 'instance')}, and none` : 'no instance';
  const isOff = isEmpty(subject?.value);
  const problem = isOff
    ? `${name} is turned off, so it has no instance to index. Put this under the same condition, or allow for none.`
    : `${name} has ${has} ${index === undefined ? 'of this key' : `of the key ${index}`}.`;
  return {
    at: failure.expression.span,
    message: `${opening}: ${problem}`,
    related: [{ at: repetitionIn(target)?.span ?? headerOf(target), label: 'This decides which instances there are' }],
    fixes: () => (isOff ? [sameCountFix(failure, target), allowForNoneFix(failure, target)] : []),
  };
}

/** Where the variables behind a count get their values. */
function settersOf({ visit: { module } }: Failure, count: Node): Related[] {
  return [...variablesBehind(module.module, count)].flatMap((name) => {
    const value = givenValue(name, module);
    return value?.kind === 'scalar' ? writtenAt(value, count.span, `var.${name} is set here`) : [];
  });
}

/** The count of a block that has one instance or none. */
function switchOf({ visit }: Failure, target: Block): Node | undefined {
  const count = attributeNamed(target.body, 'count')?.value;
  const choice = count && resolved(visit.module.module, count);
  const isSwitch =
    choice?.kind === 'conditional' &&
    [choice.whenTrue, choice.whenFalse].every(({ span }) => /^[01]$/.test(textOf(span)));
  return isSwitch ? count : undefined;
}

/** Whatever reads the resource would then need an index too. Terraform moves its state to `[0]` by itself. */
function sameCountFix(failure: Failure, target: Block): Fix | undefined {
  const { place, module } = failure.visit;
  const { kind, name, block } = place.holder;
  const count = switchOf(failure, target);
  if (kind !== 'resource' || !block || !count || repetitionIn(block) || !canAddTo(block)) return undefined;
  const isRead = module.module.documents.some((document) =>
    referencesOf(document).addressed.some(({ address, use }) => address === name && use !== 'dependency'),
  );
  const { span } = block.body;
  if (isRead || isOneLine(span) || !isOneLine(count.span) || !isNativeFile(count.span.file.path)) return undefined;
  const line = `\n${span.file.indentAt(span.start)}  count = ${sourceOf(count.span)}\n`;
  return fix(`Give ${name} the same count`, 'review', [insertAt(span, span.file.lineEnd(span.start), line)]);
}

function allowForNoneFix(failure: Failure, target: Block): Fix | undefined {
  const { expression, visit } = failure;
  if (expression.kind !== 'index' || !isNativeFile(expression.span.file.path)) return undefined;
  const outward = pathTo(visit.place.expression, expression.span).reverse();
  const isStep = (node: Node): boolean =>
    (node.kind === 'getAttribute' || node.kind === 'index') && contains(node.target.span, expression.span);
  const above = outward.slice(outward.indexOf(expression) + 1);
  const end = above.findIndex((node) => !isStep(node));
  const { span } = (end < 0 ? above : above.slice(0, end)).at(-1) ?? expression;
  const user = above[end];
  // These would fail on the null in turn.
  const takesNull =
    !user ||
    ['object', 'tuple', 'conditional'].includes(user.kind) ||
    (user.kind === 'call' && user.name.text === 'coalesce');
  if (!takesNull || (user?.kind === 'conditional' && contains(user.condition.span, span))) return undefined;
  const rest = textOf(spanOf(span.file, expression.span.end, span.end));
  if (!switchOf(failure, target) || textOf(expression.key.span) !== '0')
    return fix('Fall back on null with try()', 'review', [{ span, text: `try(${textOf(span)}, null)` }]);
  const text = `one(${textOf(expression.target.span)}${rest && '[*]'}${rest})`;
  return fix('Read it with one(), which gives null for none', 'review', [{ span, text }]);
}
