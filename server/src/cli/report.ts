import type { Diagnostic } from '../rules/rule';
import { foldKeyOf } from '../rules/runner/fold';
import { listedPlaces } from '../rules/runner/listed-places';
import type { Severity } from '../settings/settings';
import type { SourceFile } from '../text/source';
import { type Span, spanOf, textOf } from '../text/span';
import { codeFrame, type Frame } from './code-frame';
import { displayPath, harmless } from './terminal';

/** One-based. Columns count UTF-16 units, as editors do. */
export interface Point {
  readonly line: number;
  readonly column: number;
}

export interface Place {
  /** Relative to the working folder. */
  readonly file: string;
  /** The end is exclusive. */
  readonly range: { readonly start: Point; readonly end: Point };
}

/** A diagnostic cut loose from its analysis, so that a long run can let the analysis go. */
export interface Report extends Place {
  readonly severity: Severity;
  readonly code: string;
  readonly message: string;
  readonly related: readonly (Place & { readonly message: string })[];
  readonly environments?: readonly string[] | undefined;
  /** There is none for a sensitive value. */
  readonly frame: Frame | undefined;
  /** What the finding is about, whichever line that is on. */
  readonly subject: string;
  /** The subject with its secrets, where it has any. Baselines may hold its fingerprint, but it is never written. */
  readonly secretSubject?: string | undefined;
  /** Shared by the notes that say the same thing. */
  readonly foldKey?: string | undefined;
}

export function toReport(diagnostic: Diagnostic): Report {
  const { at, severity, code, message, sensitive, secrets } = diagnostic;
  const shown = (span: Span): string => secrets?.excerpt(span) ?? textOf(span);
  // Even a hash of a short secret gives it away.
  const subject = sensitive ? '' : subjectOf(at, shown);
  const plainSubject = subjectOf(at, textOf);
  return {
    ...placeOf(at),
    severity,
    code,
    message,
    related: listedPlaces(diagnostic).map((related) => ({ ...placeOf(related.at), message: related.label })),
    environments: diagnostic.environments,
    frame: sensitive ? undefined : codeFrame(at, shown),
    subject,
    secretSubject: plainSubject === subject ? undefined : plainSubject,
    foldKey: foldKeyOf(diagnostic),
  };
}

export function compareReports(a: Report, b: Report): number {
  if (a.file !== b.file) return a.file < b.file ? -1 : 1;
  return a.range.start.line - b.range.start.line || a.range.start.column - b.range.start.column;
}

export function placeOf(span: Span): Place {
  return {
    file: displayPath(span.file.path),
    range: { start: pointAt(span.file, span.start), end: pointAt(span.file, span.end) },
  };
}

/** As `file:line:column`, which terminals turn into a link. */
export function where({ file, range }: Place): string {
  // CI runners take a line that starts with "::" for a command.
  return `${harmless(/^\s*::/.test(file) ? `./${file}` : file)}:${range.start.line}:${range.start.column}`;
}

function pointAt(file: SourceFile, offset: number): Point {
  const { line, character } = file.positionAt(offset);
  return { line: line + 1, column: character + 1 };
}

const LONGEST_SUBJECT = 200;
const FARTHEST_HEADER_LINES = 2_000;

/** The header of the enclosing top-level block, and the line up to the end of the finding, without spaces. */
function subjectOf({ file, start, end }: Span, shown: (span: Span) => string): string {
  const lineStart = file.lineStart(start);
  const stop = Math.min(end, file.lineEnd(start), start + LONGEST_SUBJECT);
  const own = shown(spanOf(file, Math.max(lineStart, start - LONGEST_SUBJECT), stop));
  return `${headerAbove(file, lineStart)}|${own}`.replace(/\s/g, '');
}

function headerAbove(file: SourceFile, lineStart: number): string {
  const header = /[a-z]+(?: +"[\w-]+")* *\{/y;
  for (let at = lineStart, left = FARTHEST_HEADER_LINES; left > 0; at = file.lineStart(at - 1), left--) {
    header.lastIndex = at;
    const match = header.exec(file.text);
    if (match || at === 0) return match?.[0] ?? '';
  }
  return '';
}
