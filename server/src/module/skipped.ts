import { countOf, listOf } from '../text/words';

const KINDS = ['folder', 'module', 'file', 'variables file', 'chart', 'provider', 'expression'] as const;

/** Something that kubetf did not read or check, so that "no findings" says nothing about it. */
export interface Skipped {
  readonly kind: (typeof KINDS)[number];
  /** The file or folder itself, or else the file that names it. */
  readonly file: string;
  /** Whole sentences: why, and what the user can do. They quote no value, which may be a secret. */
  readonly reason: string;
}

/** Holds each entry once. */
export class SkippedList {
  private readonly entries = new Map<string, Skipped>();
  private readonly refuted = new Set<string>();

  add(...entries: readonly Skipped[]): void {
    for (const entry of entries) if (!this.entries.has(keyOf(entry))) this.entries.set(keyOf(entry), entry);
  }

  /** For what one environment or root module skips, and another checks. Which of them comes first does not matter. */
  refute(...entries: readonly Skipped[]): void {
    for (const entry of entries) this.refuted.add(keyOf(entry));
  }

  /** By file. */
  get all(): Skipped[] {
    const entries = [...this.entries.values()].filter((entry) => !this.refuted.has(keyOf(entry)));
    // That no module loads a file is said only where nothing says why.
    const explained = new Set(
      entries.filter(({ reason }) => reason !== NOT_LOADED).map(({ kind, file }) => kind + file),
    );
    return entries
      .filter(({ kind, file, reason }) => reason !== NOT_LOADED || !explained.has(kind + file))
      .sort((a, b) => (a.file === b.file ? 0 : a.file < b.file ? -1 : 1));
  }
}

/** What is said of a provider holds for every file that uses it. */
function keyOf({ kind, file, reason }: Skipped): string {
  return `${kind === 'provider' ? '' : file}\n${reason}`;
}

export const EXCLUDED = '"exclude" in .kubetf.json leaves it out.';

const NOT_LOADED = 'Its values are not checked, as no module loads it. Name it with --var-file, or in "varFiles".';

export function notLoaded(file: string): Skipped {
  return { kind: 'variables file', file, reason: NOT_LOADED };
}

/** As in "Read 9 files, and skipped 2 modules and 1 provider". */
export function describeCoverage(filesRead: number, skipped: readonly Skipped[]): string {
  const counts = KINDS.flatMap((kind) => {
    const count = skipped.filter((entry) => entry.kind === kind).length;
    return count === 0 ? [] : countOf(count, kind);
  });
  return `Read ${countOf(filesRead, 'file')}, and skipped ${counts.length > 0 ? listOf(counts, 'and') : 'nothing'}`;
}
