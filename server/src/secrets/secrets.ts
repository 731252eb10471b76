import { asString } from '../eval/convert';
import type { Field } from '../eval/field';
import { type Model, query } from '../eval/model';
import { namedFiles, sourcesOf } from '../eval/named-files';
import { type Entry, type Value, withMarks } from '../eval/value';
import { documentOf } from '../module/documents';
import { isConfigurationFile, isTerragruntFile, isVariablesFile } from '../module/file-kinds';
import type { Expression, Node } from '../syntax/ast';
import { walk } from '../syntax/walk';
import type { Edit } from '../text/edit';
import { groupBy } from '../text/groups';
import type { SourceFile } from '../text/source';
import { contains, type Span, spanOf, textOf } from '../text/span';
import { HIDDEN, quote } from '../text/words';
import { doubtfulLines, doubtfulValues } from './doubtful';
import { terragruntSecrets } from './terragrunt';
import { Places } from './places';
import {
  hideCutTexts,
  hideExcerpts,
  hideQuotedSecrets,
  hideTexts,
  isDistinctive,
  linesOf,
  longestFirst,
  SHORTEST_SECRET,
  spellingsOf,
} from './redaction';
import { holdsSecretData } from './secret-text';
import { findSecrets, SECRET_DATA, secretDataOf } from './sinks';
import { isExpression, Sources } from './sources';

/** What one analysis must not show. It is worked out on the first call, so ask only when there is output. */
export const secretsOf = query((model) => new Secrets(model));

/** The secret spans and texts of an analysis. All output that comes from users' files goes through one of its methods. */
export class Secrets {
  private readonly places: Places;
  private readonly sources: Sources;
  private readonly found: ReadonlyMap<string, Span[]>;
  private readonly byFile = new Map<SourceFile, readonly Span[]>();
  // oxlint-disable-next-line no-unused-private-class-members -- it is read through `withLinked`
  private readonly texts: readonly string[];
  /** The secrets that are not distinctive, and the long words in any. They may be ordinary words too. */
  private readonly words: readonly string[];
  private openText: string | undefined;

  constructor(private readonly model: Model) {
    this.places = new Places(model);
    this.sources = findSecrets(this.places);
    this.found = groupBy(this.sources.spans, ({ file }) => file.path);
    const written = this.sources.spans.map((span) => textOf(span).replace(/^(["'])(.*)\1,?$/, '$2'));
    const texts = [...new Set([...this.sources.texts, ...written])];
    this.texts = longestFirst(texts.flatMap(linesOf).filter(isDistinctive).flatMap(spellingsOf));
    const words = texts.filter((text) => text.length >= SHORTEST_SECRET && !isDistinctive(text));
    // A message may name a part of a value, such as a word of a command.
    const parts = [...this.sources.texts].flatMap((text) => (text.includes('\n') ? [] : (text.match(LONG_WORD) ?? [])));
    this.words = longestFirst([...words.flatMap(spellingsOf), ...parts]);
  }

  /** In order, and apart from one another. */
  spansIn(file: SourceFile): readonly Span[] {
    let spans = this.byFile.get(file);
    if (!spans) this.byFile.set(file, (spans = joined(this.findIn(file))));
    return spans;
  }

  /** Whether some of the span's text is secret. */
  touches(span: Span): boolean {
    return this.within(span).length > 0;
  }

  /** The source text of a span, with its secrets hidden. */
  excerpt(span: Span): string {
    return this.redact(this.withoutSpans(span));
  }

  /** For any text. It hides the secrets that cannot be taken for anything else. */
  redact(text: string): string {
    return this.withLinked().reduce(
      (shown, { texts }) => hideCutTexts(hideTexts(shown, texts), texts),
      hideQuotedSecrets(text),
    );
  }

  /** For kubetf's own sentences. It also hides a secret word, unless the configuration has that word in the open. */
  redactSentences(text: string): string {
    return this.withLinked().reduce((shown, each) => hideTexts(shown, each.wordsIn(shown)), this.redact(text));
  }

  /** Whether an edit would write a secret into a file that does not have it. */
  isSpreadBy({ span, text }: Edit): boolean {
    const held = this.withLinked().flatMap((each) => [...each.texts, ...each.wordsIn(text)]);
    return held.some((secret) => text.includes(secret) && !span.file.text.includes(secret));
  }

  /** Whether `redact` would hide some of a text. */
  isIn(text: string): boolean {
    return this.redact(text) !== text;
  }

  /** As `redact`, for each string in plain objects and arrays. */
  redactAll<T>(data: T): T {
    if (typeof data === 'string') return this.redact(data) as T;
    if (Array.isArray(data)) return data.map((item: unknown) => this.redactAll(item)) as T;
    if (typeof data !== 'object' || data === null || Object.getPrototypeOf(data) !== Object.prototype) return data;
    // A link must keep its path.
    const entries = Object.entries(data).map(([key, value]) => [
      key,
      key === 'location' ? value : this.redactAll(value),
    ]);
    return Object.fromEntries(entries) as T;
  }

  /** For a text about a place and some fields. Where those are secret, it hides even short and common words. */
  redactAbout(text: string, at: Span, fields: readonly Field[]): string {
    const secret = fields.filter(({ marks, value }) => marks?.sensitive || (value && this.isSecretScalar(value)));
    const strings = [...secret.flatMap(({ string }) => string ?? []), ...this.textsReadAt(at)];
    const texts = longestFirst(strings.flatMap(linesOf).flatMap(spellingsOf));
    const shown = this.redactSentences(hideTexts(text, texts));
    const sources = this.within(at).map(textOf);
    return sources.length > 0 ? hideExcerpts(shown, sources.join('\n')) : shown;
  }

  /** The value, with the `sensitive` mark on each part that is secret or is computed from a secret. */
  mark(value: Value): Value {
    if (value.marks?.sensitive) return value;
    switch (value.kind) {
      case 'encoded':
        return { ...value, of: this.mark(value.of) };
      case 'list':
        return { ...value, items: value.items.map((item) => this.mark(item)) };
      case 'object': {
        const kind = value.entries.get('kind')?.value;
        const isSecret = kind !== undefined && asString(kind) === 'Secret';
        const entries = [...value.entries].map(([name, { key, value: part }]): [string, Entry] => [
          name,
          { key, value: isSecret && SECRET_DATA.test(name) ? withMarks(part, SENSITIVE) : this.mark(part) },
        ]);
        return { ...value, entries: new Map(entries) };
      }
      default:
        return this.isMadeOfSecret(value) ? withMarks(value, SENSITIVE) : value;
    }
  }

  private withLinked(): Secrets[] {
    return [this, ...Array.from(this.model.context.linked, (linked) => secretsOf(linked))];
  }

  /** The secret words in a text that the configuration has nowhere but in secrets. */
  // oxlint-disable-next-line no-unused-private-class-members -- it is called through `withLinked`
  private wordsIn(text: string): string[] {
    return this.words.filter((word) => text.includes(word) && !this.isInTheOpen(word));
  }

  private isInTheOpen(word: string): boolean {
    this.openText ??= filesOf(this.model)
      .map((file) => this.withoutSpans(spanOf(file, 0, file.text.length)))
      .join('\n');
    return this.openText.includes(word);
  }

  private withoutSpans(span: Span): string {
    let [shown, at] = ['', span.start];
    for (const secret of span.start < span.end ? this.within(span) : []) {
      shown += span.file.text.slice(at, Math.max(at, secret.start)) + HIDDEN;
      at = secret.end;
    }
    return shown + span.file.text.slice(at, span.end);
  }

  /** The secrets that any part of the expression at a span reads or computes, which a message about it may quote. */
  private textsReadAt(span: Span): string[] {
    const node = this.sources.texts.size > 0 ? this.places.around(span).at(-1) : undefined;
    return (node && isExpression(node) ? partsOf(node) : []).flatMap((part) => {
      const read = this.secretsIn(part);
      if (!read) return [];
      const computed = this.places.valuesOf(part).flatMap((value) => markedTexts(this.mark(value)));
      return [...computed, ...[...read.texts].filter((text) => this.sources.texts.has(text))];
    });
  }

  /** What an expression is made of, if some of that is secret. */
  private secretsIn(expression: Expression): Sources | undefined {
    const read = new Sources(this.places);
    read.addExpression(expression);
    return read.spans.some((each) => this.touches(each)) ? read : undefined;
  }

  private isMadeOfSecret(value: Value): boolean {
    const error = value.kind === 'unknown' ? value.error : undefined;
    if (error && [...this.sources.texts].some((text) => error.includes(quote(text)))) return true;
    const failed = value.kind === 'unknown' && error?.includes('"') ? value.failedIn?.expression : undefined;
    if (failed && partsOf(failed).some((part) => this.secretsIn(part))) return true;
    // There is no text to show in these.
    if (value.kind === 'unknown' && !value.pieces && !error) return false;
    const sources = new Sources(this.places);
    sources.addValue(value);
    const text = asString(value) ?? '';
    return sources.spans.some((span) => this.touches(span)) || this.isIn(text) || holdsSecretData(text);
  }

  private isSecretScalar(value: Value): boolean {
    if (value.kind !== 'scalar') return false;
    const { span, form } = value.origin;
    // What a chart computes from a value has that value's place.
    const isFromSecret = form === 'computed' && this.within(span).some((secret) => contains(secret, span));
    return (
      isFromSecret || this.isMadeOfSecret(value) || (form === 'computed' && this.sources.texts.has(String(value.value)))
    );
  }

  private within({ file, start, end }: Span): Span[] {
    return this.spansIn(file).filter((secret) => secret.start < Math.max(end, start + 1) && start < secret.end);
  }

  private findIn(file: SourceFile): Span[] {
    const { root, schemas, variablesFiles } = this.model;
    const known = this.found.get(file.path) ?? [];
    if (isConfigurationFile(file.path)) return [...known, ...doubtfulLines(documentOf(file, schemas), known, schemas)];
    if (isTerragruntFile(file.path))
      return [...known, ...terragruntSecrets(this.model, file, this.sources.inputs.keys())];
    const isLoaded = variablesFiles.documents.some((document) => document.file.path === file.path);
    if (!isLoaded && !isVariablesFile(file.path)) return [...known, ...secretDataOf(file)];
    // It may be a file that this analysis did not load, such as another environment's.
    const document = documentOf(file, schemas);
    const values = new Sources(this.places);
    for (const { name, value } of document.body.attributes) {
      for (const path of this.sources.inputs.get(name.text) ?? []) {
        // The keys of a sensitive map are sensitive too.
        if (path.length === 0) values.spans.push(value.span);
        else values.addExpression(value, path);
      }
    }
    return [...known, ...values.spans, ...doubtfulValues(document, root.module, new Set(this.sources.inputs.keys()))];
  }
}

const SENSITIVE = { sensitive: true };
const LONG_WORD = /[\p{L}\d]{12,}/gu;

function filesOf(model: Model): SourceFile[] {
  const documents = [...model.documents, ...model.variablesFiles.documents];
  return [...new Set([...documents.map(({ file }) => file), ...sourcesOf(namedFiles(model))])];
}

/** The expression and its operands at any depth. A reference counts as one, apart from its keys. */
function partsOf(expression: Expression): Expression[] {
  const parts = new Set<Expression>();
  const passed = new Set<Node>();
  walk(expression, (node) => {
    const isAccess = node.kind === 'getAttribute' || node.kind === 'index';
    if (isAccess) passed.add(node.target);
    const isPrefix = passed.has(node) && (isAccess || node.kind === 'variable');
    if (isExpression(node) && !isPrefix && node.kind !== 'object' && node.kind !== 'tuple') parts.add(node);
  });
  return [...parts];
}

function markedTexts(value: Value, isInSecret = false): string[] {
  const isSecret = isInSecret || value.marks?.sensitive === true;
  if (value.kind === 'encoded') return markedTexts(value.of, isSecret);
  if (value.kind === 'list') return value.items.flatMap((item) => markedTexts(item, isSecret));
  if (value.kind === 'object') return [...value.entries.values()].flatMap((each) => markedTexts(each.value, isSecret));
  const isText = value.kind === 'scalar' && value.value !== null && typeof value.value !== 'boolean';
  return isSecret && isText ? [String(value.value)] : [];
}

function joined(spans: readonly Span[]): Span[] {
  const result: Span[] = [];
  for (const span of spans.toSorted((a, b) => a.start - b.start)) {
    const last = result.at(-1);
    if (last && span.start <= last.end)
      result[result.length - 1] = spanOf(last.file, last.start, Math.max(last.end, span.end));
    else if (span.start < span.end) result.push(span);
  }
  return result;
}
