import { LIMITS } from '../../text/limits';
import type { ListNode, MapNode, Pair, ScalarNode, TreeNode } from './tree';
import type { YamlDialect } from './yaml-dialects';

const UNUSUAL_CHARACTER = /[^\t\n\x20-\x7e\xa0-\u2027\u202a-\ufefe\uff00-\ufffd]/;
const BLANKS = /(?: +|\n|(?<![^ \n])#[^\n]*){0,1000}/y;
const PLAIN_START = /[^-?:,[\]{}#&*!|>'"%@`\s]|[-?:]\S/y;
const PLAIN_END = /[\n\t]|:[ \n\t]|:$| #|$/g;
const FLOW_PLAIN_END = /[\n\t,[\]{}?]|:[ \n\t,[\]{}]| #|$/g;
const BLOCK_HEADER = /([|>])([-+]?)([1-9]?)([-+]?)(?: +#[^\n]*| *)\n/y;
const DOCUMENT_MARK = /^(---|\.\.\.)(\s|$)/m;
const FIRST_MARK = /^(?:(?:#[^\n]*)?\n){0,100}--- *\n/;

const IN_JSON: ReadonlyMap<string, string> = new Map([
  ['\\ ', ' '],
  ['\n', '\\n'],
]);

class NotInSubset {}

/**
 * Reads the YAML that people and programs mostly write, many times faster than the `yaml` package: one valid document
 * without anchors, tags or tabs between its tokens. Undefined for any other text, which is left to that package.
 */
export function parseYamlSubset(text: string, dialect: YamlDialect): TreeNode | undefined {
  const start = FIRST_MARK.exec(text)?.[0].length ?? 0;
  if (UNUSUAL_CHARACTER.test(text) || DOCUMENT_MARK.test(text.slice(start))) return undefined;
  try {
    return new SubsetReader(text, dialect, start).document();
  } catch (signal) {
    if (signal instanceof NotInSubset) return undefined;
    throw signal;
  }
}

class SubsetReader {
  private depth = 0;
  private entries = 0;

  constructor(
    private readonly text: string,
    private readonly dialect: YamlDialect,
    private at: number,
  ) {}

  document(): TreeNode {
    const root = this.block(-1, false);
    return this.nextColumn() < 0 ? root : this.giveUp();
  }

  private giveUp(): never {
    throw new NotInSubset();
  }

  /** Moves to the next token. At the end of the text its column is -1. */
  private nextColumn(): number {
    for (let from = -1; from < this.at; this.at = BLANKS.lastIndex) {
      BLANKS.lastIndex = from = this.at;
      BLANKS.test(this.text);
    }
    return this.at < this.text.length ? this.at - this.text.lastIndexOf('\n', this.at) - 1 : -1;
  }

  private isIndicator(character: string): boolean {
    const next = this.text[this.at + 1];
    return this.text[this.at] === character && (next === ' ' || next === '\n' || next === undefined);
  }

  /** A node inside a collection at the column `outer`. */
  private block(outer: number, isAfterKey: boolean): TreeNode {
    const from = this.at;
    const column = this.nextColumn();
    const isOnSameLine = this.at - column <= from && outer >= 0 && column >= 0;
    const isItem = this.isIndicator('-');
    if (column < outer || column < 0 || (column === outer && !(isItem && isAfterKey))) {
      let start = from;
      while (this.text[start] === ' ') start++;
      return { kind: 'scalar', start, end: start, style: 'open', value: null };
    }
    if (isItem) return isOnSameLine && isAfterKey ? this.giveUp() : this.list(column);
    const first = this.text[this.at];
    if (first === '|' || first === '>') return outer < 0 ? this.giveUp() : this.blockScalar(outer);
    const node = this.inline(PLAIN_END);
    if (this.isAtColon(node)) return isOnSameLine && isAfterKey ? this.giveUp() : this.map(column, node);
    const whole = node.kind === 'scalar' && node.style === 'plain' ? this.continued(node, outer) : node;
    const end = this.at;
    const next = this.nextColumn();
    return next >= 0 && (next > outer || this.at - next <= end) ? this.giveUp() : whole;
  }

  private isAtColon(key: TreeNode): boolean {
    while (this.text[this.at] === ' ') this.at++;
    if (!this.isIndicator(':')) return false;
    const isOneLine = this.text.lastIndexOf('\n', this.at) < key.start && this.at - key.start < 1000;
    return (key.kind === 'scalar' && key.value !== null && key.value !== '<<' && isOneLine) || this.giveUp();
  }

  private enter(): void {
    if (++this.depth > LIMITS.nesting) this.giveUp();
  }

  private count(): void {
    if (++this.entries > LIMITS.yamlEntries / 2) this.giveUp();
  }

  private list(column: number): ListNode {
    const start = this.at;
    const items: TreeNode[] = [];
    this.enter();
    do {
      this.count();
      this.at++;
      items.push(this.block(column, false));
    } while (this.nextColumn() === column && this.isIndicator('-'));
    this.depth--;
    return { kind: 'list', start, end: items.at(-1)?.end ?? start, flow: false, items };
  }

  private map(column: number, firstKey: TreeNode): MapNode {
    const pairs: Pair[] = [];
    this.enter();
    for (let key = firstKey; ; ) {
      this.count();
      this.at++;
      const value = this.block(column, true);
      pairs.push({ key, value, merges: false });
      const next = this.nextColumn();
      if (next < column) {
        this.depth--;
        return { kind: 'map', start: firstKey.start, end: value.end, flow: false, pairs };
      }
      key = next === column ? this.inline(PLAIN_END) : this.giveUp();
      if (!this.isAtColon(key)) this.giveUp();
    }
  }

  private inline(plainEnd: RegExp): TreeNode {
    const start = this.at;
    const first = this.text[start];
    if (first === '"' || first === "'") return this.quoted(first);
    if (first === '[' || first === '{') return this.flow(first === '[' ? ']' : '}');
    PLAIN_START.lastIndex = start;
    if (!PLAIN_START.test(this.text)) this.giveUp();
    const source = this.plainLine(plainEnd);
    return { kind: 'scalar', start, end: this.at, style: 'plain', value: this.dialect.resolvePlain(source) };
  }

  private plainLine(plainEnd: RegExp): string {
    const start = (plainEnd.lastIndex = this.at);
    this.at = plainEnd.exec(this.text)?.index ?? this.text.length;
    while (this.at > start && this.text[this.at - 1] === ' ') this.at--;
    return this.at > start ? this.text.slice(start, this.at) : this.giveUp();
  }

  /** Text without quotes goes on in the lines that are indented further. */
  private continued(first: ScalarNode, outer: number): ScalarNode {
    let end = first.end;
    for (let column = this.nextColumn(); column > outer; column = this.nextColumn()) {
      if (!/^ *\n[ \n]*$/.test(this.text.slice(end, this.at))) this.giveUp();
      this.plainLine(PLAIN_END);
      end = this.at;
    }
    this.at = end;
    if (end === first.end) return first;
    return { ...first, end, value: this.dialect.resolvePlain(unfolded(this.text.slice(first.start, end))) };
  }

  private quoted(quote: string): ScalarNode {
    const { text, at: start } = this;
    let end = start + 1;
    for (; text[end] !== quote || (quote === "'" && text[end + 1] === "'"); end++) {
      if (end >= text.length) this.giveUp();
      if (text[end] === (quote === '"' ? '\\' : "'")) end++;
    }
    this.at = end + 1;
    const body = text.slice(start + 1, end);
    if (body.includes('\n') && /\t|\\ *\n/.test(body)) this.giveUp();
    const line = body.includes('\n') ? unfolded(body) : body;
    const value = quote === "'" ? line.replaceAll("''", "'") : line.includes('\\') ? this.unescaped(line) : line;
    return { kind: 'scalar', start, end: this.at, style: 'quoted', value };
  }

  /** Only the escapes that YAML shares with JSON, and that of a space, which Go writes into the long texts of CRDs. */
  private unescaped(line: string): string {
    if (/\\(\/|u[dD])/.test(line)) this.giveUp();
    try {
      return JSON.parse(`"${line.replace(/\\.|\n/g, (written) => IN_JSON.get(written) ?? written)}"`) as string;
    } catch {
      return this.giveUp();
    }
  }

  private flow(closer: string): ListNode | MapNode {
    const start = this.at++;
    const items: TreeNode[] = [];
    const pairs: Pair[] = [];
    this.enter();
    for (this.skipInFlow(); this.text[this.at] !== closer; this.skipInFlow()) {
      this.count();
      const node = this.inline(FLOW_PLAIN_END);
      if (closer === ']') items.push(node);
      else {
        const isJsonKey = node.kind === 'scalar' && node.style === 'quoted' && this.text[this.at] === ':';
        if (isJsonKey ? node.value === '<<' : !this.isAtColon(node)) this.giveUp();
        this.at++;
        this.skipInFlow();
        pairs.push({ key: node, value: this.inline(FLOW_PLAIN_END), merges: false });
      }
      this.skipInFlow();
      if (this.text[this.at] === ',') this.at++;
      else if (this.text[this.at] !== closer) this.giveUp();
    }
    this.depth--;
    const end = ++this.at;
    return closer === ']'
      ? { kind: 'list', start, end, flow: true, items }
      : { kind: 'map', start, end, flow: true, pairs };
  }

  private skipInFlow(): void {
    if (' \n'.includes(this.text.charAt(this.at))) this.nextColumn();
  }

  private blockScalar(outer: number): ScalarNode {
    const { text, at: start } = this;
    BLOCK_HEADER.lastIndex = start;
    const [, style, early, digit, late] = BLOCK_HEADER.exec(text) ?? this.giveUp();
    const lines: string[] = [];
    let indent = digit ? outer + Number(digit) : 0;
    let widestBlank = 0;
    for (this.at = BLOCK_HEADER.lastIndex; this.at < text.length; ) {
      const lineEnd = text.indexOf('\n', this.at);
      let content = this.at;
      while (text[content] === ' ') content++;
      const spaces = content - this.at;
      if (content === lineEnd) widestBlank = Math.max(widestBlank, spaces);
      else if (text[content] === '\t' && (indent === 0 || spaces < indent)) this.giveUp();
      else if (spaces < (indent || outer + 1)) break;
      else if (indent === 0) indent = widestBlank > spaces ? this.giveUp() : spaces;
      if (lineEnd < 0) this.giveUp();
      lines.push(indent === 0 ? '' : text.slice(Math.min(this.at + indent, lineEnd), lineEnd));
      this.at = lineEnd + 1;
    }
    const kept = lines.findLastIndex((line) => line !== '') + 1;
    if (kept === 0 || (early && late)) this.giveUp();
    const body = lines.slice(0, kept).join('\n');
    const chomping = early || late;
    const tail = chomping === '-' ? '' : '\n'.repeat(chomping ? 1 + lines.length - kept : 1);
    if (style === '>' && /^[ \t\n]|\n[ \t]| \n/.test(body)) this.giveUp();
    const end = start + text.slice(start, this.at).trimEnd().length;
    return { kind: 'scalar', start, end, style: 'open', value: (style === '>' ? unfolded(body) : body) + tail };
  }
}

/** One line break is a space, and of several the first is dropped. */
function unfolded(text: string): string {
  return text.replace(/[ \n]+/g, (blanks) => {
    const breaks = blanks.split('\n').length - 1;
    return breaks === 0 ? blanks : breaks === 1 ? ' ' : '\n'.repeat(breaks - 1);
  });
}
