import type { Schema } from '../schema/types';
import type { Attribute, Block } from '../syntax/ast';
import { attributeNamed } from '../syntax/walk';
import { type Span, spanOf } from '../text/span';
import { trimmed } from '../text/trimmed';
import { HIDDEN, quote } from '../text/words';
import { headerOf } from './body';
import { asBoolean, asNumber, asString } from './convert';
import { decode, decodeAll } from './embedded/decode';
import type { ModuleInstance } from './module-instance';
import type { Existence } from './repetition';
import { providerSpelling, spelledIn } from './spelling';
import { isNull, type Marks, mergeMarks, unknown, type Value } from './value';

/** The top-level block that a field belongs to. */
export interface Owner {
  readonly address: string;
  readonly block: Block;
  readonly module: ModuleInstance;
  readonly exists: Existence;
}

const NONE: readonly Field[] = [];

/** Up to this many, a search is faster than making a field. */
const FEW_ENTRIES = 32;

/**
 * A place in an evaluated block. Rules read everything through fields, which look the same for nested blocks, dynamic
 * blocks, objects, JSON and YAML. A field is set, absent or neither: a rule speaks only when it is sure.
 */
export class Field {
  /** Its own and those of what holds it. */
  readonly marks: Marks | undefined;
  /** The list that the nested blocks of one type form. */
  readonly isBlocks: boolean;
  private children: readonly Field[] | undefined = undefined;

  private constructor(
    readonly owner: Owner,
    readonly parent: Field | undefined,
    /** As the user spells it here. The items of a list have the list's name. */
    readonly name: string,
    /** Undefined when nothing is written. */
    readonly value: Value | undefined,
    /** Where the name is written. */
    readonly key: Span | undefined,
    /** Set down to the provider's arguments, and not inside their values. */
    readonly schema: Schema | undefined,
  ) {
    this.marks = mergeMarks(value?.marks, parent?.marks);
    this.isBlocks = value?.kind === 'list' && value.origin.form === 'block';
  }

  static root(owner: Owner, value: Value, schema: Schema | undefined): Field {
    return new Field(owner, undefined, owner.block.labels[0]?.text ?? '', value, undefined, schema);
  }

  /** Certainly left out or null, or a kind of block that has no instance. */
  get isAbsent(): boolean {
    const { value } = this;
    return (
      !value || isNull(value) || (this.isBlocks && value.kind === 'list' && value.exact && value.items.length === 0)
    );
  }

  /** Certainly there and not null, though what it holds may be unknown. */
  get isSet(): boolean {
    const { value } = this;
    if (!value || isNull(value)) return false;
    if (value.kind === 'unknown') return value.pieces !== undefined;
    return !this.isBlocks || this.items().some((item) => !item.maybe);
  }

  /** An item that a condition or an unknown `for_each` may leave out. Two such items may exclude each other. */
  get maybe(): boolean {
    return this.value?.maybe === true;
  }

  /** Whether `items` or `entries` gives all that there is, and nothing else. True when the field is absent. */
  get isExact(): boolean {
    const { value } = this;
    return !value || isNull(value) || ('exact' in value && value.exact);
  }

  /** With Terraform's conversion: `true` is "true". Undefined when absent or unknown. */
  get string(): string | undefined {
    return this.value && asString(this.value);
  }

  get number(): number | undefined {
    return this.value && asNumber(this.value);
  }

  get boolean(): boolean | undefined {
    return this.value && asBoolean(this.value);
  }

  /** The string, or what applies when the field is absent. Undefined when unknown. */
  stringOr(fallback: string): string | undefined {
    return this.isAbsent ? fallback : this.string;
  }

  /** The value for a message. */
  get quoted(): string {
    const text = this.string;
    return this.marks?.sensitive ? HIDDEN : text === undefined ? 'this value' : quote(text);
  }

  /**
   * The field at a path. Names may be the API's, which find the provider's spelling. A single nested block is entered
   * as if it were an object; what a block that may be absent holds is unknown, so use `each` to look inside those.
   */
  get(...path: readonly string[]): Field {
    let field: Field | undefined;
    for (const name of path) field = (field ?? this).child(name);
    return field ?? this;
  }

  /** The elements of a list, or the nested blocks, as far as they are known. */
  items(): readonly Field[] {
    const { value } = this;
    if (value?.kind !== 'list') return NONE;
    this.children ??= value.items.map((item) => new Field(this.owner, this, this.name, item, undefined, this.schema));
    return this.children;
  }

  /** The fields of an object or map, as far as they are known. */
  entries(): readonly Field[] {
    const { value } = this;
    if (value?.kind !== 'object') return NONE;
    if (this.children) return this.children;
    const schemas = this.schema?.children;
    const children: Field[] = [];
    value.entries.forEach((entry, name) => {
      children.push(new Field(this.owner, this, name, entry.value, entry.key, schemas?.get(name)));
    });
    return (this.children = trimmed(children));
  }

  /** Everything that is written at a path, going through every item of each list or kind of block on the way. */
  each(...path: readonly string[]): Field[] {
    const found: Field[] = [];
    this.forEachAt(path, (field) => found.push(field));
    return found;
  }

  /** As `each`, without making a list. */
  forEachAt(path: readonly string[], visit: (field: Field) => void, depth = 0): void {
    const { value, schema } = this;
    if (!value || isNull(value)) return;
    const written = path[depth];
    if (value.kind === 'list') for (const item of this.items()) item.forEachAt(path, visit, depth);
    else if (written === undefined) visit(this);
    else if (value.kind === 'object' && value.entries.has(schema ? providerSpelling(schema, written) : written)) {
      this.child(written).forEachAt(path, visit, depth + 1);
    }
  }

  /** The JSON or YAML in this string, and its syntax error if it certainly has one. */
  decode(format: 'json' | 'yaml'): { field: Field; error?: { span: Span; message: string } | undefined } {
    if (!this.value || isNull(this.value)) return { field: this };
    const { value, error } = decode(this.value, format);
    return { field: this.holding(value), error };
  }

  /** Each YAML document in this string. */
  decodeAll(): { field: Field; error?: { span: Span; message: string } | undefined }[] {
    if (!this.value || isNull(this.value)) return [];
    return decodeAll(this.value).map(({ value, error }) => ({ field: this.holding(value), error }));
  }

  /** A field for a value that is derived from this one, such as decoded text. */
  holding(value: Value): Field {
    return new Field(this.owner, this, this.name, this.owner.module.budget.watch(value), undefined, undefined);
  }

  /** The same place with another value. */
  replaced(value: Value): Field {
    return new Field(this.owner, this.parent, this.name, value, this.key, this.schema);
  }

  /** What to underline: the literal wherever it was written, a block's header, or what an absent field is missing from. */
  get at(): Span {
    const { value } = this;
    if (!value) return this.parent?.at ?? headerOf(this.owner.block);
    const { span, block, dynamic } = value.origin;
    if (block) return headerOf(dynamic?.block ?? block);
    // What a chart makes has an empty span, in a file whose text may be compressed.
    if (span.start === span.end) return span;
    const lineEnd = span.file.lineEnd(span.start);
    if (span.end <= lineEnd) return span;
    const { key } = this;
    const followsKey =
      key?.file === span.file && key.end <= span.start && /^[\s=:]*$/.test(span.file.text.slice(key.end, span.start));
    return followsKey && 'exact' in value ? key : spanOf(span.file, span.start, lineEnd);
  }

  /** The name where there is one, and else `at`. */
  get nameAt(): Span {
    return this.key ?? this.at;
  }

  /** The argument of a block through which the value arrives. */
  get argument(): Attribute | undefined {
    const block = this.parent?.value?.origin.block;
    return block ? attributeNamed(block.body, this.name) : this.parent?.argument;
  }

  private child(written: string): Field {
    const { value, schema } = this;
    if (this.isBlocks && value?.kind === 'list') {
      const only = this.items()[0];
      if (only && value.items.length === 1) {
        const field = only.child(written);
        if (value.exact || field.isAbsent) return field;
      }
    }
    const spelled = schema && spelledIn(schema, written);
    const name = spelled ? spelled.name : written;
    const entry = value?.kind === 'object' ? value.entries.get(name) : undefined;
    const childSchema = spelled?.schema;
    if (entry && !entry.value.maybe) {
      // The same field each time, which keeps its own children.
      const siblings = this.entries();
      if (siblings.length <= FEW_ENTRIES) for (const sibling of siblings) if (sibling.name === name) return sibling;
      return new Field(this.owner, this, name, entry.value, entry.key, childSchema);
    }
    const isAbsent = !value || this.isAbsent || (value.kind === 'object' && value.exact);
    return new Field(this.owner, this, name, isAbsent ? undefined : unknown(value.origin.span), undefined, childSchema);
  }
}
