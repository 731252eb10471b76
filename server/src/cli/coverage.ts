import type { Analysis } from '../ide/analysis';
import { describeCoverage, type Skipped, SkippedList } from '../module/skipped';
import { directoryOf } from '../text/path';
import type { Project } from './project';
import { displayPath } from './terminal';

export interface RootCoverage {
  readonly read: readonly string[];
  /** The variables files. */
  readonly loaded: readonly string[];
  readonly skipped: readonly Skipped[];
  readonly notSkipped: readonly Skipped[];
}

export function coverageOf(project: Project, { root, models, filesRead, skipped, notSkipped }: Analysis): RootCoverage {
  return {
    read: filesRead.filter((path) => project.covers(root, path)),
    loaded: models.flatMap(({ variablesFiles }) => variablesFiles.loaded),
    skipped: skipped.filter(({ file }) => project.covers(root, file)),
    notSkipped,
  };
}

/** How much a run read, and what it left out. */
export class Coverage {
  private readonly read = new Set<string>();
  private readonly loaded = new Set<string>();
  private readonly list = new SkippedList();

  constructor(project: Project) {
    this.list.add(...project.skipped);
  }

  add({ read, loaded, skipped, notSkipped }: RootCoverage): void {
    for (const path of read) this.read.add(path);
    for (const path of loaded) this.loaded.add(path);
    this.list.add(...skipped);
    this.list.refute(...notSkipped);
  }

  /** With paths as they are shown. */
  get skipped(): Skipped[] {
    // What the search or one root module passed over, another root module may have read.
    const folders = new Set([...this.read].map(directoryOf));
    const wasRead = ({ kind, file }: Skipped): boolean =>
      kind === 'variables file' ? this.loaded.has(file) : kind === 'folder' && folders.has(file);
    return this.list.all
      .filter((entry) => !wasRead(entry))
      .map((entry) => ({ ...entry, file: displayPath(entry.file) }));
  }

  summary(isListed: boolean): string {
    const { skipped } = this;
    const advice = skipped.length > 0 && !isListed ? ': --show-skipped says which and why' : '';
    return `${describeCoverage(this.read.size, skipped)}${advice}.`;
  }
}
