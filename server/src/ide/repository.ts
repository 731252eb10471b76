import { environmentsOf } from '../environments';
import type { Context, Repository } from '../eval/context';
import type { UnitPlace } from '../eval/environment';
import type { Instance } from '../eval/instance';
import type { Model } from '../eval/model';
import { stateReadBy } from '../links/states';
import type { Module } from '../module/module';
import { directoryOf } from '../text/path';
import type { RecordedFiles } from './recorded-files';
import type { Workspace } from './workspace';

/** The repository as one analysis sees it. It remembers what it was asked, so that another answer can end the analysis. */
export class RecordedRepository implements Repository {
  private readonly searches = new Map<RegExp, readonly string[]>();
  /** The shared contexts that it has read from. */
  readonly borrowed = new Set<Context>();
  private unitsVersion: number | undefined;

  constructor(
    private readonly workspace: Workspace,
    private readonly root: string,
    private readonly files: RecordedFiles,
  ) {}

  rootsMentioning(pattern: RegExp): readonly string[] {
    const roots = this.searches.get(pattern) ?? this.search(pattern);
    this.searches.set(pattern, roots);
    return roots;
  }

  sharedContextOf(directory: string): Context {
    const context = this.workspace.sharedContextOf(directory);
    this.borrowed.add(context);
    return context;
  }

  sharedModelsOf(directory: string): readonly Model[] {
    const context = this.sharedContextOf(directory);
    return environmentsOf(context, directory).map((environment) => context.modelOf(directory, environment));
  }

  stateReadBy(reader: Instance): Model | undefined {
    return stateReadBy(reader).found;
  }

  unitsOf(directory: string): readonly UnitPlace[] {
    const { units } = this.workspace;
    return units.placesOf(directory).map((place) => ({
      ...place,
      unreadDependents: () => {
        this.unitsVersion = units.version;
        return units.unreadAfter(directoryOf(place.path));
      },
    }));
  }

  maySupply(module: Module, name: string): boolean {
    this.unitsVersion = this.workspace.units.version;
    return this.workspace.units.maySupply(module, name) || this.isLinkedElsewhere(module);
  }

  /** Whether its files are fragments, which symbolic links make a part of other modules or of Terragrunt units. */
  private isLinkedElsewhere({ directory, documents }: Module): boolean {
    const { index, folders } = this.workspace;
    const links = index
      .around(this.root, folders)
      .flatMap((other) => (other.directory === directory ? [] : other.links));
    const targets = new Set(links.map(({ target }) => target));
    return documents.length > 0 && documents.every(({ file }) => targets.has(file.path));
  }

  get isStale(): boolean {
    if (this.unitsVersion !== undefined && this.unitsVersion !== this.workspace.units.version) return true;
    return [...this.searches].some(([pattern, roots]) => this.search(pattern).join('\n') !== roots.join('\n'));
  }

  private search(pattern: RegExp): string[] {
    const { workspace } = this;
    const { index } = workspace;
    const roots = index
      .around(this.root, workspace.folders)
      .filter((each) => index.hasMatch(each, pattern))
      .flatMap(({ directory }) => [...workspace.rootsAbove(directory, (module) => index.everyCandidateFor(module))]);
    // The index may also hold the repository of another analysis.
    return [...new Set([...roots, ...workspace.units.publishedMentioning(pattern)])]
      .filter((root) => this.files.mayRead(root))
      .sort();
  }
}
