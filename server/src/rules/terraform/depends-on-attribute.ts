import { isNativeFile } from '../../module/file-kinds';
import type { Module } from '../../module/module';
import type { Block, Expression } from '../../syntax/ast';
import { parseExpression } from '../../syntax/parse';
import { attributeNamed } from '../../syntax/walk';
import { SourceFile } from '../../text/source';
import { spanOf, textOf } from '../../text/span';
import { fix } from '../fixes';
import type { Finding, Rule } from '../rule';

const example = (reference: string): string => `resource "terraform_data" "credential" {}

resource "terraform_data" "cluster" {
  depends_on = [${reference}]
}
`;

export const dependsOnAttribute: Rule = {
  id: 'depends-on-attribute',
  severity: 'error',
  readsOnlySyntax: true,
  isLocal: true,
  doc: {
    summary: '`depends_on` names an attribute, and not a whole object.',
    why: 'Terraform refuses it with "Invalid depends_on reference", in resources, data sources, modules and outputs alike. It takes a resource or one instance of it, a module or one of its outputs, a variable or a local, and nothing inside these.',
    bad: example('terraform_data.credential.id'),
    good: example('terraform_data.credential'),
    outcome: 'validate-error',
    evidence: 'run',
    source: '`terraform validate` 1.15.5, with each kind of reference in each kind of block.',
  },
  *check(model) {
    for (const module of model.modules) {
      for (const block of dependents(module)) {
        const list = attributeNamed(block.body, 'depends_on')?.value;
        for (const item of list?.kind === 'tuple' ? list.items : []) {
          const finding = findingAt(item);
          if (finding) yield finding;
        }
      }
    }
  },
};

function dependents({ resources, calls, outputs }: Module): Block[] {
  return [...[...resources.values()].map(({ block }) => block), ...calls.values(), ...outputs.values()];
}

function findingAt(item: Expression): Finding | undefined {
  // JSON and old code write the reference as a string.
  const isQuoted = item.kind === 'literal';
  const reference = isQuoted ? parseExpression(new SourceFile('reference', String(item.value))).expression : item;
  const steps = stepsOf(reference);
  const whole = steps && wholeObject(steps);
  if (!whole || whole === reference) return undefined;
  const address = textOf(whole.span);
  const rest = spanOf(reference.span.file, whole.span.end, reference.span.end);
  const edit = isQuoted
    ? { span: item.span, text: isNativeFile(item.span.file.path) ? address : JSON.stringify(address) }
    : { span: rest, text: '' };
  return {
    at: item.span,
    message: `Terraform refuses this: depends_on takes a whole object, not a part of one. Write ${address}.`,
    fixes: () => [fix(`Depend on ${address}`, 'safe', [edit])],
  };
}

/** Each beginning of a reference, the shortest first. Undefined for anything else, and while a name is missing. */
function stepsOf(reference: Expression): Expression[] | undefined {
  const steps: Expression[] = [];
  let step = reference;
  for (; step.kind === 'getAttribute' || step.kind === 'index' || step.kind === 'splat'; step = step.target) {
    if (step.kind === 'getAttribute' && step.name.text === '') return undefined;
    steps.push(step);
  }
  return step.kind === 'variable' ? [step, ...steps.reverse()] : undefined;
}

/** The longest beginning that `depends_on` accepts. */
function wholeObject(steps: readonly Expression[]): Expression | undefined {
  const [first] = steps;
  const root = first?.kind === 'variable' ? first.name : '';
  if (['each', 'count', 'self', 'path', 'terraform'].includes(root)) return undefined;
  let length = ['data', 'resource', 'ephemeral'].includes(root) ? 3 : 2;
  if (steps.slice(1, length).some(({ kind }) => kind !== 'getAttribute')) return undefined;
  const next = steps[length];
  if (root === 'var' || root === 'local') return steps[length - 1];
  if (next?.kind === 'index' && next.key.kind === 'literal') length++;
  if (root === 'module' && steps[length]?.kind === 'getAttribute') length++;
  return steps[length - 1];
}
