import { LIMITS } from '../../text/limits';
import type { Span } from '../../text/span';
import type { CallContext } from '../call-context';
import { convert } from '../convert';
import { encodedText } from '../embedded/encode';
import { piecesOf } from '../strings';
import {
  computed,
  deepMarks,
  failure,
  hasFailed,
  isKnown,
  isNull,
  list,
  type List,
  type Marks,
  mergeMarks,
  object,
  type ObjectValue,
  type Origin,
  pastLimit,
  type Piece,
  type Scalar,
  scalar,
  sizeOf,
  type Value,
  withMarks,
} from '../value';

/** What an implementation returns: a value, plain data, or undefined for "not known". */
export type Result = Value | Scalar['value'] | undefined | readonly Result[] | ReadonlyMap<string, Result>;

/** Ends a call early. Without a result, the call's value is not known. It is no `Error`, as a stack trace is slow to take. */
export class Stop {
  constructor(readonly result?: Value) {}
}

const NOT_KNOWN = new Stop();

const CHARACTERS_PER_STEP = 200;

/**
 * One call, as an implementation sees it. Each reader takes an argument's position or any value, converts it as
 * Terraform does, and notes its marks. It ends the call when the value is not known or has the wrong type.
 */
export class Call {
  readonly span: Span;
  readonly origin: Origin;
  /** Of everything that the result was computed from. */
  marks: Marks | undefined;

  constructor(
    readonly args: readonly Value[],
    readonly context: CallContext,
  ) {
    this.span = context.span;
    this.origin = computed(context.span);
  }

  value(input: number | Value): Value {
    const value = typeof input === 'number' ? (this.args[input] ?? this.fail('An argument is missing.')) : input;
    this.marks = mergeMarks(this.marks, value.marks);
    return value;
  }

  /** A value with nothing unknown in it. */
  known(input: number | Value): Value {
    const value = this.inspected(input);
    return isKnown(value) ? value : this.giveUp();
  }

  /** A value that the result depends on at every depth. */
  inspected(input: number | Value): Value {
    const value = this.value(input);
    this.spend(sizeOf(value));
    this.marks = mergeMarks(this.marks, deepMarks(value));
    return value;
  }

  text(input: number | Value): string {
    const value = this.primitive(input, 'string');
    const text = value.kind === 'encoded' ? encodedText(value) : value.kind === 'scalar' ? value.value : undefined;
    if (typeof text !== 'string') return this.giveUp();
    this.spend(Math.floor(text.length / CHARACTERS_PER_STEP));
    return text;
  }

  /** Text that may have holes. */
  pieces(input: number | Value): readonly Piece[] {
    const pieces = piecesOf(this.primitive(input, 'string'));
    this.spend(pieces.length + Math.floor(lengthOf(pieces) / CHARACTERS_PER_STEP));
    return pieces;
  }

  number(input: number | Value): number {
    const value = this.primitive(input, 'number');
    return value.kind === 'scalar' && typeof value.value === 'number' ? value.value : this.giveUp();
  }

  integer(input: number | Value): number {
    const value = this.number(input);
    return Number.isInteger(value) ? value : this.fail('Expected a whole number.');
  }

  /** A list or a set, exact or not. */
  list(input: number | Value): List {
    const value = this.value(input);
    if (value.kind === 'list') return value;
    return value.kind === 'unknown' ? this.giveUp() : this.fail('Expected a list.');
  }

  /** The items of an exact list or set, with its marks. */
  items(input: number | Value): Value[] {
    const value = this.list(input);
    return value.exact ? this.someItems(value) : this.giveUp();
  }

  /** The items that a list is known to have or may have, with its marks. */
  someItems(value: List): Value[] {
    this.spend(value.items.length);
    return value.items.map((item) => withMarks(item, value.marks));
  }

  texts(input: number | Value): string[] {
    return this.items(input).map((item) => this.text(item));
  }

  /** A map or an object, exact or not. */
  object(input: number | Value): ObjectValue {
    const value = this.value(input);
    if (value.kind === 'object') return value;
    return value.kind === 'unknown' ? this.giveUp() : this.fail('Expected a map.');
  }

  spend(steps: number): void {
    if (steps > 0 && !this.context.spend(steps)) throw new Stop(pastLimit(this.span, 'steps'));
  }

  /** To be called before a long string is made. */
  makeRoom(characters: number): void {
    if (characters > LIMITS.stringLength) throw new Stop(pastLimit(this.span, 'stringLength'));
    this.spend(Math.floor(characters / CHARACTERS_PER_STEP));
  }

  /** For what Terraform is certain to refuse. The message must not quote an argument, which may be sensitive. */
  fail(message: string): never {
    throw new Stop(failure(this.span, message));
  }

  giveUp(): never {
    throw NOT_KNOWN;
  }

  toValue(result: Result): Value {
    if (result === undefined) return this.giveUp();
    if (typeof result === 'string') this.makeRoom(result.length);
    if (typeof result === 'number' && !(Math.abs(result) <= Number.MAX_SAFE_INTEGER)) return this.giveUp();
    if (typeof result !== 'object' || result === null) return scalar(result === 0 ? 0 : result, this.origin);
    if ('kind' in result) return result;
    if ('length' in result) {
      this.spend(result.length);
      return list(
        result.map((item) => this.toValue(item)),
        this.origin,
      );
    }
    return object(
      new Map([...result].map(([name, item]) => [name, { key: this.span, value: this.toValue(item) }])),
      this.origin,
    );
  }

  private primitive(input: number | Value, kind: 'string' | 'number'): Value {
    const value = this.value(input);
    const converted = convert(value.kind === 'encoded' ? this.inspected(value) : value, { kind });
    return isNull(converted) || hasFailed(converted) ? this.fail(`Expected a ${kind}.`) : converted;
  }
}

export function lengthOf(pieces: readonly Piece[]): number {
  return pieces.reduce((sum, { text }) => sum + (text?.length ?? 0), 0);
}
