import { type Model, query } from '../../../eval/model';
import { evaluateWhole } from '../../../eval/scope';
import { hasFailed, isNull, type Unknown, type Value } from '../../../eval/value';
import { isConfigurationFile } from '../../../module/file-kinds';
import type { Module } from '../../../module/module';
import type { Expression, Node } from '../../../syntax/ast';
import { catches, childrenOf, functionName } from '../../../syntax/walk';
import { uniqueBy } from '../../../text/groups';
import { memo } from '../../../text/memo';
import { contains, spanKey } from '../../../text/span';
import { type Place, placesOf, placesWith } from './places';
import { type Visit, visitsOf } from './reach';
import { blockNamed, declarationNamed } from './syntax';

/** An expression and its value. */
export interface Operand {
  readonly expression: Expression;
  readonly value: Value;
}

/** An error that nothing catches. */
export interface Failure {
  /**
   * - `instance`: a resource or a module call has no instance of this index.
   * - `key`: a map, an object or a list has no such element.
   * - `null`: an operand is null.
   */
  readonly kind: 'instance' | 'key' | 'null' | 'other';
  readonly visit: Visit;
  /** The innermost one that fails. */
  readonly expression: Expression;
  readonly value: Unknown;
  readonly operands: readonly Operand[];
  /** The operand at fault, unless the kind is `other`. */
  readonly subject: Operand | undefined;
}

export const failuresOf = query((model) => failuresAmong(model, falliblePlaces));

export function failuresAmong(model: Model, choose: (module: Module) => readonly Place[]): Failure[] {
  return uniqueBy([...visitsOf(model, choose)].flatMap(failuresIn), ({ expression, subject, kind }) =>
    [kind, spanKey(expression.span), subject?.value.marks?.assumed].join(),
  );
}

export const falliblePlaces = memo((module: Module) => placesOf(module).filter(isFallible));

/** Those that may ask for one element: by an index, in either spelling, by `element`, or in a template file. */
export const indexingPlaces = memo((module: Module) =>
  placesWith(module, /\[|\.\d|element|template(?:file|string)/).filter(isFallible),
);

export function isFallible({ expression }: Place): boolean {
  return mayFail(expression);
}

/** Most arguments are literals and plain references, which need not be evaluated. */
function mayFail(node: Node): boolean {
  if (node.kind === 'literal' || declarationNamed(node)) return false;
  if (node.kind === 'tuple' || node.kind === 'object') return childrenOf(node).some(mayFail);
  const last = node.kind === 'call' && catches(node) ? node.args.at(-1) : undefined;
  return !last || mayFail(last);
}

/** Those that arise at the place, or in a template that it renders. What it reads from elsewhere is found there. */
export function failuresIn(visit: Visit): Failure[] {
  const { expression, holder } = visit.place;
  const whole = holder.kind === 'local' ? visit.module.local(holder.name) : evaluateWhole(expression, visit.scope);
  return (whole ? errorsIn(whole) : [])
    .flatMap((error) => traced(error, visit) ?? [])
    .filter(({ expression: { span } }) =>
      span.file === expression.span.file ? contains(expression.span, span) : !isConfigurationFile(span.file.path),
    );
}

export function errorsIn(value: Value): Unknown[] {
  if (!hasFailed(value) || value.maybe || value.kind === 'scalar') return [];
  if (value.kind === 'unknown') return [value];
  if (value.kind === 'encoded') return errorsIn(value.of);
  return (value.kind === 'list' ? value.items : [...value.entries.values()].map((each) => each.value)).flatMap(
    errorsIn,
  );
}

function traced(value: Unknown, visit: Visit): Failure | undefined {
  if (!value.failedIn) return undefined;
  const { expression, scope } = value.failedIn;
  const { budget } = visit.module;
  const left = budget.begin();
  const operands = operandsOf(expression).map((part) => ({ expression: part, value: scope.evaluate(part) }));
  budget.resume(left);
  // A call fails for an error deep in an argument, and `try` when its last argument fails too.
  const inner = expression.kind === 'call' ? operands.findLast((each) => hasFailed(each.value)) : undefined;
  if (inner) return errorsIn(inner.value).flatMap((error) => traced(error, visit) ?? [])[0];
  // A provider may give an attribute another type than what was written, and more keys.
  if (operands.some((each) => each.value.ref && each.value.kind !== 'unknown' && each.value.kind !== 'scalar'))
    return undefined;
  return { visit, expression, value, operands, ...faultOf(expression, operands, value, visit.module.module) };
}

function operandsOf(expression: Expression): readonly Expression[] {
  if (expression.kind === 'conditional') return [expression.condition];
  if (expression.kind === 'for') return [expression.collection];
  if (expression.kind === 'object') return expression.items.map(({ key }) => key);
  if (expression.kind !== 'template') return childrenOf(expression) as readonly Expression[];
  return expression.parts.flatMap((part) => {
    if (part.kind === 'text') return [];
    return part.kind === 'interpolation' ? part.value : part.kind === 'templateIf' ? part.condition : part.collection;
  });
}

/** The functions that take null for an argument, so that a null is not why they fail. */
const TAKES_NULL = /^(?:coalesce|merge|templatefile|templatestring)$/;

function faultOf(
  expression: Expression,
  operands: readonly Operand[],
  { error = '' }: Unknown,
  module: Module,
): Pick<Failure, 'kind' | 'subject'> {
  const name = expression.kind === 'call' ? functionName(expression) : '';
  const read = name === 'lookup' ? operands.slice(0, 2) : operands;
  const nullOperand = TAKES_NULL.test(name) ? undefined : read.find(({ value }) => isNull(value));
  if (nullOperand) return { kind: 'null', subject: nullOperand };
  const [subject] = operands;
  const isAccess = expression.kind === 'index' || expression.kind === 'getAttribute';
  if (subject && (expression.kind === 'index' || name === 'element') && blockNamed(module, subject.expression))
    return { kind: 'instance', subject };
  const isMissing =
    subject?.value.kind === 'object'
      ? isAccess || (name === 'lookup' && operands.length === 2 && !error.startsWith('Expected'))
      : subject?.value.kind === 'list' && expression.kind === 'index' && !subject.value.isSet;
  return isMissing ? { kind: 'key', subject } : { kind: 'other', subject: undefined };
}
