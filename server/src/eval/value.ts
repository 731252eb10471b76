import type { Block, Expression } from '../syntax/ast';
import { LIMITS } from '../text/limits';
import type { Span } from '../text/span';

/** How a value is written, which decides how a fix rewrites it. A `computed` value has no literal to rewrite. */
export type Form = 'block' | 'hcl' | 'json' | 'yaml' | 'computed';

export interface Origin {
  /** The literal, with its quotes or brackets; for a computed value, the expression. */
  readonly span: Span;
  readonly form: Form;
  /** What holds JSON or YAML, when that is more than a plain file: text written there needs its escapes. */
  readonly within?: 'template' | 'quoted';
  /** For an object of the form `block`: the block, which for a dynamic one is its `content`. */
  readonly block?: Block;
  /** For an object that a `dynamic` block made: that block, and the element that it was made for. */
  readonly dynamic?: { readonly block: Block; readonly element: Value; readonly collection: Value };
}

/** What a value passes on to everything that is read or computed from it. */
export interface Marks {
  readonly sensitive?: boolean;
  /** The variable on whose default the value rests. */
  readonly assumed?: string;
  /** The argument through which the value entered a downloaded module. */
  readonly argument?: Span;
}

/** A resource instance or a module call: something whose attributes are looked up one at a time. */
export interface Referent {
  /** As in `module.aks.azurerm_user_assigned_identity.this["kubelet"]`. */
  readonly address: string;
  /** The value at the path, when the configuration alone decides it. */
  read(path: readonly (string | number)[], span?: Span): Value | undefined;
}

/** The attribute that a value stands for, such as an identity's `principal_id`. An empty path is the whole object. */
export interface Reference {
  readonly target: Referent;
  readonly path: readonly (string | number)[];
}

/** A stretch of a string, and where it came from. It lets findings point inside embedded JSON and YAML. */
export interface Piece {
  /** Undefined for a hole: text that is not known. */
  readonly text: string | undefined;
  /** The literal text without its quotes, or the expression that gave the text. */
  readonly span: Span;
  /** What holds the span, when `text` is the span's own text apart from escapes. Undefined for computed text. */
  readonly literalIn?: 'file' | 'template' | 'quoted';
  /** The value that was interpolated or encoded here. */
  readonly value?: Value;
  /** The hole may span lines, or add and remove keys: it is a directive or an encoded collection. */
  readonly structural?: boolean;
}

interface Common {
  readonly origin: Origin;
  readonly marks?: Marks | undefined;
  readonly ref?: Reference | undefined;
  /** As an element of an inexact collection: it may be left out. */
  readonly maybe?: boolean;
}

/** Could be anything, null included. */
export interface Unknown extends Common {
  readonly kind: 'unknown';
  /** The attributes that it was computed from. */
  readonly from?: readonly Reference[] | undefined;
  /** Set for a string with holes. */
  readonly pieces?: readonly Piece[];
  /** Set for a map that is one of several: it has no keys but these. */
  readonly possibleKeys?: ReadonlySet<string> | undefined;
  /** Set when Terraform is certain to fail here, which `try` and `can` catch. */
  readonly error?: string;
  /** The innermost expression that gave the error, and how to evaluate its parts. */
  readonly failedIn?: { readonly expression: Expression; readonly scope: { evaluate(part: Expression): Value } };
  /** The error is in JSON or YAML text, at the origin. */
  readonly isSyntaxError?: boolean;
  /** Set when one of `LIMITS` ended the evaluation. */
  readonly limit?: keyof typeof LIMITS;
  /** Set for a large part of a chart's output that is known, and is parsed only for those who need it. */
  readonly unfold?: () => Value;
}

export interface Scalar extends Common {
  readonly kind: 'scalar';
  readonly value: string | number | boolean | null;
  /** Set for a string that is more than one quoted literal. */
  readonly pieces?: readonly Piece[] | undefined;
}

interface Collection extends Common {
  /** False when there may be further elements, or some of these are `maybe`. */
  readonly exact: boolean;
  /** Elements at every depth. It is bounded, so that walking any value ends quickly. */
  readonly size: number;
  /** Exact, with nothing unknown at any depth. */
  readonly known: boolean;
  /** It holds an error at some depth. */
  readonly failed: boolean;
}

export interface List extends Collection {
  readonly kind: 'list';
  readonly items: readonly Value[];
  /** A set has no duplicates, and its elements are their own keys. */
  readonly isSet?: boolean;
}

export interface Entry {
  /** The argument's name, the object's key, or the header of the first nested block. */
  readonly key: Span;
  readonly value: Value;
  /** In YAML or JSON, the entry of the same name before it. */
  readonly replaced?: Entry;
}

export interface ObjectValue extends Collection {
  readonly kind: 'object';
  /** In the order written. Terraform iterates in the order of the keys: see `elementsOf`. */
  readonly entries: ReadonlyMap<string, Entry>;
  /** The entries whose keys have holes, such as `"${issuer}:sub"`. Only an object as it was written has them. */
  readonly unnamed?: readonly UnnamedEntry[];
}

export interface UnnamedEntry {
  readonly key: Unknown;
  readonly value: Value;
}

/** The string that `jsonencode` or `yamlencode` returns, kept as a value so that its origins survive. */
export interface Encoded extends Common {
  readonly kind: 'encoded';
  readonly format: 'json' | 'yaml';
  readonly of: Value;
}

/** Immutable and shared. */
export type Value = Unknown | Scalar | List | ObjectValue | Encoded;

export function computed(span: Span): Origin {
  return { span, form: 'computed' };
}

export function scalar(value: Scalar['value'], origin: Origin, pieces?: readonly Piece[], marks?: Marks): Scalar {
  return { kind: 'scalar', origin, value, pieces, marks };
}

/** An unknown that remembers the marks and references of the values that it was computed from. */
export function unknown(span: Span, ...inputs: readonly Value[]): Unknown {
  let marks: Marks | undefined;
  const from = new Set<Reference>();
  for (const input of inputs) {
    marks = mergeMarks(marks, input.marks);
    for (const reference of referencesOf(input)) from.add(reference);
  }
  return { kind: 'unknown', origin: computed(span), marks, from: from.size > 0 ? [...from] : undefined };
}

export function failure(span: Span, error: string): Unknown {
  return { kind: 'unknown', origin: computed(span), error };
}

export function pastLimit(span: Span, limit: keyof typeof LIMITS): Unknown {
  return { kind: 'unknown', origin: computed(span), limit };
}

export function list(items: readonly Value[], origin: Origin, exact = true): List | Unknown {
  let size = 1;
  let known = exact;
  let failed = false;
  for (const item of items) {
    size += sizeOf(item);
    known &&= isKnown(item);
    failed ||= hasFailed(item);
  }
  if (size > LIMITS.valueSize) return pastLimit(origin.span, 'valueSize');
  return { kind: 'list', origin, items, exact, size, known, failed };
}

export function object(entries: ReadonlyMap<string, Entry>, origin: Origin, exact = true): ObjectValue | Unknown {
  let size = 1;
  let known = exact;
  let failed = false;
  for (const { value } of entries.values()) {
    size += sizeOf(value);
    known &&= isKnown(value);
    failed ||= hasFailed(value);
  }
  if (size > LIMITS.valueSize) return pastLimit(origin.span, 'valueSize');
  return { kind: 'object', origin, entries, exact, size, known, failed };
}

export function withUnnamed(value: ObjectValue | Unknown, unnamed: readonly UnnamedEntry[]): ObjectValue | Unknown {
  return value.kind === 'object' && unnamed.length > 0 ? { ...value, unnamed } : value;
}

export function unfolded(value: Value): Value {
  return value.kind === 'unknown' && value.unfold && !value.maybe ? value.unfold() : value;
}

export function sizeOf(value: Value): number {
  if (value.kind === 'encoded') return sizeOf(value.of) + 1;
  return value.kind === 'list' || value.kind === 'object' ? value.size : 1;
}

/** Whether nothing in the value is unknown. */
export function isKnown(value: Value): boolean {
  if (value.kind === 'encoded') return isKnown(value.of);
  return value.kind === 'scalar' || (value.kind !== 'unknown' && value.known);
}

export function hasFailed(value: Value): boolean {
  if (value.kind === 'encoded') return hasFailed(value.of);
  return value.kind === 'unknown' ? value.error !== undefined : value.kind !== 'scalar' && value.failed;
}

export function isNull(value: Value): boolean {
  return value.kind === 'scalar' && value.value === null;
}

/** The attribute that the value stands for, or those that it was computed from. */
export function referencesOf(value: Value): readonly Reference[] {
  return value.ref ? [value.ref] : ((value.kind === 'unknown' ? value.from : undefined) ?? []);
}

export function mergeMarks(first: Marks | undefined, second: Marks | undefined): Marks | undefined {
  if (!first || !second || first === second) return first ?? second;
  const addsNothing =
    (first.sensitive || !second.sensitive) &&
    (first.assumed || !second.assumed) &&
    (first.argument || !second.argument);
  return addsNothing ? first : { ...second, ...first, ...(second.sensitive && { sensitive: true }) };
}

export function withMarks(value: Value, marks: Marks | undefined): Value {
  if (!marks || marks === value.marks) return value;
  const merged = mergeMarks(value.marks, marks);
  // Most values are plain scalars, and a spread copies them several times more slowly.
  const isPlain = value.kind === 'scalar' && !value.ref && !value.maybe;
  return isPlain ? scalar(value.value, value.origin, value.pieces, merged) : { ...value, marks: merged };
}

/** The marks of the value and of everything in it. */
export function deepMarks(value: Value): Marks | undefined {
  let marks = value.marks;
  if (value.kind === 'encoded') marks = mergeMarks(marks, deepMarks(value.of));
  if (value.kind === 'list') for (const item of value.items) marks = mergeMarks(marks, deepMarks(item));
  if (value.kind === 'object')
    for (const entry of value.entries.values()) marks = mergeMarks(marks, deepMarks(entry.value));
  return marks;
}
