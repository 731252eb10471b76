import type { SourceFile } from '../../text/source';
import type { BranchNode, Definition, Node, Template } from './ast';
import { compact, isSpace, Scanner, TemplateSyntaxError } from './scanner';

/** A file in the syntax of Go's text/template. For a chart's own files, see `treeOf`. */
export function parseTemplate(file: SourceFile): Template {
  const parser = new Parser(file);
  try {
    return parser.template();
  } catch (error) {
    if (error instanceof TemplateSyntaxError)
      return { file, body: [], definitions: [], tokens: parser.tokens, error: error.detail };
    throw error;
  }
}

/** Nodes up to an `end`, an `else` or the end of the file. The scanner stands after that word. */
interface Nodes {
  readonly nodes: readonly Node[];
  readonly stop: 'end' | 'else' | 'file';
}

class Parser extends Scanner {
  private readonly definitions: Definition[] = [];
  private trimsNextText = false;

  constructor(private readonly file: SourceFile) {
    super(file.text);
  }

  template(): Template {
    const { nodes, stop } = this.nodes();
    if (stop !== 'file') this.fail(`unexpected {{${stop}}}`);
    return { file: this.file, body: nodes, definitions: this.definitions, tokens: this.tokens };
  }

  private nodes(): Nodes {
    const nodes: Node[] = [];
    for (;;) {
      const start = this.textUpToAction(nodes);
      if (start === undefined) return { nodes: compact(nodes), stop: 'file' };
      this.countToken();
      if (this.skipComment()) continue;
      this.skipSpace();
      const wordStart = this.at;
      const word = this.name();
      if (word === 'end' || word === 'else') return { nodes: compact(nodes), stop: word };
      if (word === 'if' || word === 'with' || word === 'range') nodes.push(this.branch(word, start));
      else if (word === 'break' || word === 'continue') nodes.push({ kind: word, start, end: this.close() });
      else if (word === 'define') this.define(this.templateName(), start, this.close());
      else if (word === 'template' || word === 'block') {
        const name = this.templateName();
        const pipeline = this.isAtClose() ? undefined : this.pipeline();
        const end = this.close();
        nodes.push({ kind: 'template', name, pipeline, start, end });
        if (word === 'block') this.define(name, start, end);
      } else {
        this.at = wordStart;
        nodes.push({ kind: 'action', pipeline: this.pipeline(), start, end: this.close() });
      }
    }
  }

  /** Adds the text before the next action, enters that action, and returns where it starts. */
  private textUpToAction(nodes: Node[]): number | undefined {
    const { text } = this;
    if (this.trimsNextText) this.skipSpace();
    const start = this.at;
    const open = text.indexOf('{{', start);
    const trims = open >= 0 && text[open + 2] === '-' && isSpace(text[open + 3]);
    let end = open < 0 ? text.length : open;
    if (trims) while (end > start && isSpace(text[end - 1])) end--;
    if (end > start) nodes.push({ kind: 'text', text: text.slice(start, end), start, end });
    this.at = open < 0 ? text.length : open + (trims ? 4 : 2);
    return open < 0 ? undefined : open;
  }

  private skipComment(): boolean {
    if (!this.text.startsWith('/*', this.at)) return false;
    const end = this.text.indexOf('*/', this.at + 2);
    if (end < 0) this.fail('a comment is not closed');
    this.at = end + 2;
    this.close();
    return true;
  }

  private close(): number {
    this.skipSpace();
    if (!this.isAtClose()) this.fail('}} is missing');
    this.trimsNextText = this.text[this.at] === '-';
    return (this.at += this.trimsNextText ? 3 : 2);
  }

  private branch(kind: BranchNode['kind'], start: number): BranchNode {
    const pipeline = this.pipeline();
    const end = this.close();
    return this.nested(() => {
      const { nodes: body, stop } = this.nodes();
      if (stop === 'file') this.fail('{{end}} is missing');
      return {
        kind,
        pipeline,
        body,
        otherwise: stop === 'else' ? this.otherwise() : (this.close(), compact([])),
        start,
        end,
      };
    });
  }

  private otherwise(): readonly Node[] {
    this.skipSpace();
    const start = this.at;
    const word = this.name();
    if (word === 'if' || word === 'with') return [this.branch(word, start)];
    this.at = start;
    this.close();
    return this.nodesToEnd();
  }

  private nodesToEnd(): readonly Node[] {
    const { nodes, stop } = this.nodes();
    if (stop !== 'end') this.fail('{{end}} is missing');
    this.close();
    return nodes;
  }

  private define(name: string, start: number, end: number): void {
    this.definitions.push({ name, file: this.file, body: this.nested(() => this.nodesToEnd()), start, end });
  }

  private templateName(): string {
    this.skipSpace();
    const name = this.operand();
    this.skipSpace();
    return name.kind === 'literal' && typeof name.value === 'string' ? name.value : this.fail('a name is missing');
  }
}
