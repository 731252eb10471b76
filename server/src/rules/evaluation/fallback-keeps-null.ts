import { isNativeFile } from '../../module/file-kinds';
import type { Call, Expression, Node } from '../../syntax/ast';
import { functionName } from '../../syntax/walk';
import { textOf } from '../../text/span';
import { changeFix, fix } from '../fixes';
import type { Finding, Fix, Rule } from '../rule';
import { LIKE_NULL } from './support/emptiness';
import { declarationNamed, nameOf } from './support/syntax';
import { type TypedOperand, type TypedRead, typedOperandsOf, typedReadsOf } from './support/typed-reads';
import { PLANNED } from './support/wording';

const example = (call: string): string => `variable "role" {
  type    = object({ name = optional(string) })
  default = {}
}

output "name" {
  value = ${call}(var.role.name, "default")
}
`;

export const fallbackKeepsNull: Rule = {
  id: 'fallback-keeps-null',
  severity: 'warning',
  readsOnlySyntax: true,
  isLocal: true,
  doc: {
    summary:
      '`try`, `can` or `lookup` guards a variable or an `optional()` attribute that is null when it is left out.',
    why: 'Null is no error, so the fallback is never used, and `can` is always true. Use `coalesce`, or give the default in `optional()`. Nothing is reported where the fallback is empty, false or zero, which usually mean the same as null.',
    bad: example('try'),
    good: example('coalesce'),
    outcome: 'silently-ignored',
    evidence: 'run',
    source: PLANNED,
  },
  check: (model) =>
    model.modules.flatMap((module) => [
      ...typedReadsOf(model, module).flatMap((read) => findingFor(read) ?? []),
      ...typedOperandsOf(model, module).flatMap((operand) => neverFailing(operand) ?? []),
    ]),
};

/** `try(var.x, …)` where the default is null, and `can` of whatever is null when it is left out. */
function neverFailing({ user, operand, typed, above }: TypedOperand): Finding | undefined {
  if (user.kind !== 'call' || !typed.mayBeNull || typed.mayFail || operand.kind !== 'getAttribute') return undefined;
  const name = nameOf(operand, 'the value');
  const related = [{ at: typed.declaredAt, label: 'It is declared here' }];
  if (isTestedAbove({ above, name: operand.name.text })) return undefined;
  if (functionName(user) === 'can') {
    if (above.some((node) => node.kind === 'binary' && textOf(node.span).includes('null'))) return undefined;
    const message = `This is always true: ${name} is null when it is left out, and null is no error. Test for null.`;
    return {
      at: user.span,
      message,
      related,
      fixes: () => [changeFix(user.span, `(${textOf(operand.span)} != null)`)],
    };
  }
  const [, fallback] = user.args;
  if (
    !declarationNamed(operand) ||
    !fallback ||
    LIKE_NULL.test(textOf(fallback.span)) ||
    allowsForNull(above.at(-1), fallback)
  )
    return undefined;
  return {
    at: user.span,
    message: `The fallback is never used: ${name} is null when it is left out, and try() gives that null. Use coalesce().`,
    related,
    fixes: () => [coalesceFix(user, { expression: operand, name }, fallback)],
  };
}

function findingFor(read: TypedRead): Finding | undefined {
  const { expression, target, name, above } = read;
  const attribute = target.type.kind === 'object' ? target.type.attributes.get(name) : undefined;
  if (!attribute?.optional || attribute.default) return undefined;
  const parent = above.at(-1);
  // Where the way to the attribute may fail, the fallback is there for that.
  const isTried = isCallOf(parent, 'try') && parent.args[0] === expression && !target.mayFail && !target.mayBeNull;
  const call = expression.kind === 'call' ? expression : isTried ? parent : undefined;
  const fallback = call?.args[call === expression ? 2 : 1];
  if (!call || !fallback || LIKE_NULL.test(textOf(fallback.span))) return undefined;
  if (allowsForNull(above.at(call === expression ? -1 : -2), fallback) || isTestedAbove(read)) return undefined;
  return {
    at: call.span,
    message: `The fallback is never used: when ${name} is left out of var.${target.variable} it is null, and ${call.name.text}() gives that null. Use coalesce(), or give the default in optional().`,
    related: [{ at: target.declaredAt, label: `${name} is optional here, with no default` }],
    fixes: () => [coalesceFix(call, read, fallback)],
  };
}

function isCallOf(node: Node | undefined, name: string): node is Call {
  return node?.kind === 'call' && functionName(node) === name;
}

function allowsForNull(user: Node | undefined, fallback: Expression): boolean {
  if (user?.kind !== 'binary') return isCallOf(user, 'coalesce');
  // Null is as unequal to another literal as the fallback is.
  const isCompared = /^[=!]=$/.test(user.operator) && user.right.kind === 'literal' && fallback.kind === 'literal';
  return textOf(user.span).includes('null') || (isCompared && textOf(user.right.span) !== textOf(fallback.span));
}

/** A conditional around it looks at the same attribute. */
function isTestedAbove({ above, name }: Pick<TypedRead, 'above' | 'name'>): boolean {
  return above.some(
    (node) =>
      node.kind === 'conditional' &&
      /null/.test(textOf(node.condition.span)) &&
      textOf(node.condition.span).includes(name),
  );
}

/** `coalesce` fails when its last argument is null too, so that must be written out. */
function coalesceFix(
  call: Call,
  { expression, name }: Pick<TypedRead, 'expression' | 'name'>,
  fallback: Expression,
): Fix | undefined {
  const [source] = call.args;
  const isWrittenOut = ['literal', 'template', 'tuple', 'object'].includes(fallback.kind);
  if (!source || !isWrittenOut || fallback !== call.args.at(-1) || !isNativeFile(call.span.file.path)) return undefined;
  if (call !== expression) return fix('Use coalesce()', 'review', [{ span: call.name.span, text: 'coalesce' }]);
  if (textOf(call.span).includes('\n')) return undefined;
  return fix('Use coalesce()', 'review', [
    { span: call.span, text: `coalesce(${textOf(source.span)}.${name}, ${textOf(fallback.span)})` },
  ]);
}
