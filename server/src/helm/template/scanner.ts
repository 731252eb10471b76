import { LIMITS } from '../../text/limits';
import { interned } from '../../text/memo';
import type { Command, FieldName, Literal, Operand, ParseError, Pipeline } from './ast';

const NAME = /[\p{L}\p{Nd}_]*/uy;
const NUMBER = /[-+]?(?:0[xX][\da-fA-F_]+|0[oO][0-7_]+|0[bB][01_]+|(?:\d[\d_]*\.?[\d_]*|\.\d[\d_]*)(?:[eE][-+]?\d+)?)/y;
const ESCAPE = /\\(?:x([\da-fA-F]{2})|u([\da-fA-F]{4})|U(00[01][\da-fA-F]{5})|([0-7]{3})|([^]))/g;
const DECLARATION = /(\$[\p{L}\p{Nd}_]*)\s*(?:,\s*(\$[\p{L}\p{Nd}_]*)\s*)?(:?=)/uy;
const ESCAPED: Readonly<Record<string, string>> = { a: '\x07', b: '\b', f: '\f', n: '\n', r: '\r', t: '\t', v: '\v' };
const CONSTANTS = new Map<string, Literal['value']>([
  ['true', true],
  ['false', false],
  ['nil', null],
]);
/** From this length, V8 makes a part of a text a view that keeps all of it alive. Names outlast their trees. */
const SHORTEST_VIEW = 13;
const NONE: readonly never[] = [];

export class TemplateSyntaxError extends Error {
  constructor(readonly detail: ParseError) {
    super(detail.message);
  }
}

export function isSpace(character: string | undefined): boolean {
  return character === ' ' || character === '\n' || character === '\t' || character === '\r';
}

/** An array that was pushed to has room for 16 more, which would be most of a tree's memory. */
export function compact<T>(items: T[]): readonly T[] {
  return items.length === 0 ? NONE : items.slice();
}

/** Reads what stands between `{{` and `}}`. */
export class Scanner {
  at = 0;
  tokens = 0;
  private depth = 0;
  private readonly names = new Map<string, string>();

  constructor(readonly text: string) {}

  fail(message: string, limit?: ParseError['limit']): never {
    const start = Math.min(this.at, this.text.length);
    throw new TemplateSyntaxError({ message, limit, start, end: Math.min(start + 1, this.text.length) });
  }

  nested<T>(read: () => T): T {
    if (++this.depth > LIMITS.nesting) this.fail('the template nests too deeply', 'nesting');
    const result = read();
    this.depth--;
    return result;
  }

  countToken(): void {
    if (++this.tokens > LIMITS.templateTokens) this.fail('the template is too long', 'templateTokens');
  }

  skipSpace(): void {
    while (isSpace(this.text[this.at])) this.at++;
  }

  isAtClose(): boolean {
    const { text, at } = this;
    return text.startsWith('}}', at) || (text.startsWith('-}}', at) && isSpace(text[at - 1]));
  }

  name(): string {
    NAME.lastIndex = this.at;
    NAME.test(this.text);
    const name = this.text.slice(this.at, (this.at = NAME.lastIndex));
    // One string for each name takes less memory, and is hashed only once when it is used as a key.
    const known = this.names.get(name);
    if (known !== undefined) return known;
    const own = name.length < SHORTEST_VIEW ? name : interned(name);
    this.names.set(own, own);
    return own;
  }

  pipeline(): Pipeline {
    this.skipSpace();
    const start = this.at;
    DECLARATION.lastIndex = start;
    const declared = this.text[start] === '$' ? DECLARATION.exec(this.text) : null;
    if (declared) this.at = DECLARATION.lastIndex;
    const variables = declared ? compact(declared.slice(1, 3).filter(Boolean)) : NONE;
    const commands: Command[] = [];
    for (this.skipSpace(); !this.isAtClose() && this.text[this.at] !== ')'; this.skipSpace()) {
      commands.push(this.command());
      if (this.text[this.at] === '|') this.at++;
    }
    const last = commands.at(-1) ?? this.fail('a value is missing');
    return { variables, assigns: declared?.[3] === '=', commands: compact(commands), start, end: last.end };
  }

  private command(): Command {
    const head = this.operand();
    const args: Operand[] = [];
    for (this.skipSpace(); !this.isAtClose(); this.skipSpace()) {
      const next = this.text[this.at];
      if (next === '|' || next === ')') break;
      args.push(this.operand());
    }
    return { head, args: compact(args), start: head.start, end: (args.at(-1) ?? head).end };
  }

  operand(): Operand {
    this.countToken();
    const start = this.at;
    const first = this.text[start] ?? this.fail('an action is not closed');
    if (first === '.' && !/\d/.test(this.text[start + 1] ?? '')) {
      const fields = this.fields();
      if (fields.length === 0) this.at++;
      return { kind: 'dot', fields, start, end: this.at };
    }
    if (first === '$') {
      this.at++;
      return { kind: 'variable', name: `$${this.name()}`, fields: this.fields(), start, end: this.at };
    }
    if (first === '(') {
      this.at++;
      const pipeline = this.nested(() => this.pipeline());
      if (this.text[this.at++] !== ')') this.fail('a parenthesis is not closed');
      return { kind: 'group', pipeline, fields: this.fields(), start, end: this.at };
    }
    if (first === '"' || first === '`') return { kind: 'literal', value: this.quoted(first), start, end: this.at };
    if (first === "'")
      return { kind: 'literal', value: BigInt(this.quoted(first).codePointAt(0) ?? 0), start, end: this.at };
    if (/[-+.\d]/.test(first)) return { kind: 'literal', value: this.number(), start, end: this.at };
    const name = this.name() || this.fail(`unexpected ${JSON.stringify(first)} in an action`);
    const constant = CONSTANTS.get(name);
    if (constant !== undefined) return { kind: 'literal', value: constant, start, end: this.at };
    const head: Operand = { kind: 'function', name, start, end: this.at };
    const fields = this.fields();
    if (fields.length === 0) return head;
    const commands = [{ head, args: [], start, end: head.end }];
    const pipeline = { variables: [], assigns: false, commands, start, end: head.end };
    return { kind: 'group', pipeline, fields, start, end: this.at };
  }

  private fields(): readonly FieldName[] {
    if (this.text[this.at] !== '.') return NONE;
    const fields: FieldName[] = [];
    while (this.text[this.at] === '.') {
      const start = ++this.at;
      const name = this.name();
      if (!name) {
        this.at--;
        break;
      }
      this.countToken();
      fields.push({ name, start, end: this.at });
    }
    return compact(fields);
  }

  private quoted(quote: string): string {
    const { text } = this;
    const start = this.at + 1;
    let end = start;
    for (; text[end] !== quote; end += quote !== '`' && text[end] === '\\' ? 2 : 1)
      if (end >= text.length || (text[end] === '\n' && quote !== '`')) this.fail('a string is not closed');
    this.at = end + 1;
    const body = text.slice(start, end);
    if (quote === '`') return body.replaceAll('\r', '');
    if (!body.includes('\\')) return body;
    return body.replace(ESCAPE, (_, byte?: string, short?: string, long?: string, octal?: string, letter = '') => {
      const hex = byte ?? short ?? long;
      if (hex || octal) return String.fromCodePoint(Math.min(parseInt(hex ?? octal ?? '', hex ? 16 : 8), 0x10ffff));
      return ESCAPED[letter] ?? (letter === '\\' || letter === quote ? letter : this.fail('an escape is not valid'));
    });
  }

  private number(): bigint | number {
    NUMBER.lastIndex = this.at;
    const written = NUMBER.exec(this.text)?.[0] ?? this.fail('a number is not valid');
    this.at += written.length;
    const digits = written.replace(/^[-+]|_/g, '');
    const isNegative = written[0] === '-';
    if (!/^0[xX]/.test(digits) && /[.eE]/.test(digits)) return isNegative ? -Number(digits) : Number(digits);
    const integer = digits.replace(/^0(?=\d)/, '0o');
    if (!(Number(integer) <= 2 ** 64)) this.fail('a number is not valid');
    return isNegative ? -BigInt(integer) : BigInt(integer);
  }
}
