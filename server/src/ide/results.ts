import type { Context } from '../eval/context';
import type { Analysis, Silences } from './analysis';
import type { RecordedFiles } from './recorded-files';
import type { RecordedRepository } from './repository';

/** All that some work has asked of the files and the repository. */
export interface Reads {
  readonly files: RecordedFiles;
  readonly repository: RecordedRepository;
}

export interface Recorded extends Reads {
  readonly context: Context;
}

/** What is left of an analysis that an edit ended. The next one skips rules, so it adds to these reads. */
interface Edited extends Reads {
  readonly silences: Silences;
}

/** What has been worked out, by root module. Nothing outlives what it was worked out from. */
export class Results {
  readonly analyses = new Map<string, Recorded & { readonly analysis: Analysis }>();
  /** The contexts that analyses borrow. */
  private readonly shared = new Map<string, Recorded>();
  private readonly edited = new Map<string, Edited>();
  private readonly freed: Reads[] = [];

  share(root: string, make: () => Recorded): Recorded {
    const recorded = this.shared.get(root) ?? make();
    this.shared.set(root, recorded);
    return recorded;
  }

  takeEdited(root: string): Edited | undefined {
    const edited = this.edited.get(root);
    this.edited.delete(root);
    return edited?.repository.isStale ? undefined : edited;
  }

  /** With what it borrows. */
  volumeReadBy(root: string): number {
    const { files, repository } = this.analyses.get(root) ?? {};
    const borrowed = [...this.shared.values()].filter(({ context }) => repository?.borrowed.has(context));
    return borrowed.reduce((volume, each) => volume + each.files.volume, files?.volume ?? 0);
  }

  /** A search costs too much to repeat at every key, so what is left of an analysis is checked when it is taken. */
  dropWhereSearchesDiffer(): void {
    const spared = new Set<Reads>(this.edited.values());
    this.drop((reads) => !spared.has(reads) && reads.repository.isStale);
  }

  /** `editedPath` says that all that has changed is the text of that configuration file. */
  drop(isStale: (reads: Reads) => boolean, editedPath?: string): void {
    const gone: Recorded[] = [];
    for (const [root, recorded] of this.shared) {
      if (!isStale(recorded)) continue;
      gone.push(recorded);
      this.shared.delete(root);
    }
    const end = (root: string, reads: Reads, silencesOf: () => Silences): void => {
      const { files, repository } = reads;
      const lost = gone.filter(({ context }) => repository.borrowed.delete(context));
      if (lost.length === 0 && !isStale(reads)) return;
      this.analyses.delete(root);
      this.edited.delete(root);
      const silences = editedPath === undefined ? [] : [...silencesOf()].filter(([, each]) => each.follows(editedPath));
      if (silences.length === 0) return;
      for (const each of lost) files.include(each.files);
      this.edited.set(root, { files, repository, silences: new Map(silences) });
    };
    for (const [root, edited] of new Map(this.edited)) end(root, edited, () => edited.silences);
    for (const [root, recorded] of this.analyses) end(root, recorded, () => recorded.analysis.silences);
  }

  /** Returns what is left, and what the last `spare` analyses to be freed had read. */
  retain(roots: ReadonlySet<string>, spare: number): Reads[] {
    for (const [root, { files, repository }] of this.analyses) {
      if (!roots.has(root) && this.analyses.delete(root)) this.freed.push({ files, repository });
    }
    this.freed.splice(0, this.freed.length - spare);
    for (const root of this.edited.keys()) if (!roots.has(root)) this.edited.delete(root);
    const kept = [...this.analyses.values(), ...this.edited.values(), ...this.freed];
    for (const [root, { context }] of this.shared) {
      if (!kept.some(({ repository }) => repository.borrowed.has(context))) this.shared.delete(root);
    }
    return [...kept, ...this.shared.values()];
  }
}
