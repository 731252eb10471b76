import { configurationFiles, isDownloaded, isVariablesFile, UNIT_FILE } from '../module/file-kinds';
import { type DirectoryEntry, type Host, isSourceFolder } from '../module/files';
import { ancestors, directoryOf, isInside, resolvePath } from '../text/path';
import type { FileCache } from './file-cache';
import { type PathMention, pathMentionsIn } from './path-mentions';

/** Ends the search of a folder that is far larger than any repository, such as a home directory. */
const MOST_DIRECTORIES = 50_000;

const RELATIVE_SOURCE = /\bsource"?\s*[=:]\s*"(\.\.?(?:\/[^"\n]*)?)"/g;

/** What the search found in one directory. */
export interface IndexedDirectory {
  readonly directory: string;
  readonly holdsModule: boolean;
  /** The names of its module's files. */
  readonly configuration: readonly string[];
  /** See `hasMatch`. */
  readonly matches: Map<RegExp, boolean>;
  /** The directories that it names as a `source`. */
  readonly targets: ReadonlySet<string>;
  readonly mentions: () => readonly PathMention[];
  readonly readsRemoteState: boolean;
  /** Its symbolic links, to files and to folders. */
  readonly links: readonly { readonly path: string; readonly target: string }[];
  /** Its variables files and `.hcl` files, such as tests and Terragrunt's. */
  readonly companions: readonly string[];
}

/** Which directories may call or read which. It searches the text and parses nothing, so its answers need confirming. */
export class CallerIndex {
  private readonly directories = new Map<string, IndexedDirectory>();
  private readonly callers = new Map<string, Set<string>>();
  private readonly units = new Set<string>();
  /** The real path of each folder that was searched. */
  private readonly searched = new Map<string, string>();
  /** The repositories that reach beyond the workspace. */
  private readonly beyond = new Set<string>();
  private readonly stale = new Set<string>();

  constructor(
    private readonly host: Host,
    private readonly files: FileCache,
  ) {}

  /** Within the workspace, so that the answer is the same before and after a wider search. */
  candidatesFor(directory: string, folders: readonly string[]): string[] {
    this.update(folders);
    const isOutside = (caller: string): boolean =>
      [...this.beyond].some((top) => isInside(top, caller)) && !folders.some((folder) => isInside(folder, caller));
    return this.everyCandidateFor(directory).filter((caller) => !isOutside(caller));
  }

  /** From all that has been searched. */
  everyCandidateFor(directory: string): string[] {
    return [...(this.callers.get(directory) ?? [])].sort();
  }

  /** Searches the workspace and the repository that a path lies in. */
  around(path: string, folders: readonly string[]): IndexedDirectory[] {
    const repository = [...ancestors(path)].find((top) => this.files.realPath(resolvePath(top, '.git')));
    if (repository && !folders.some((folder) => isInside(folder, repository))) this.beyond.add(repository);
    this.update([...this.beyond, ...folders]);
    return [...this.directories.values()];
  }

  /** Whether the text of a directory's module has a match. It is read once for each pattern. */
  hasMatch({ directory, configuration, matches }: IndexedDirectory, pattern: RegExp): boolean {
    const has = (name: string): boolean => pattern.test(this.files.peek(resolvePath(directory, name)) ?? '');
    const answer = matches.get(pattern) ?? configuration.some(has);
    matches.set(pattern, answer);
    return answer;
  }

  /** The paths of every `terragrunt.hcl` in the workspace and the repositories around it. */
  unitsIn(folders: readonly string[]): string[] {
    for (const folder of folders) this.around(folder, folders);
    return [...this.units].sort();
  }

  /** Whether the path lies in a folder that has been searched. */
  covers(path: string): boolean {
    return [...this.searched.keys()].some((folder) => isInside(folder, path));
  }

  /** The path with its links resolved, except those that lead to a searched folder itself. */
  realPath(path: string): string {
    const real = this.host.realPath(path);
    if (real === undefined) return path;
    for (const [folder, realFolder] of this.searched) {
      if (isInside(realFolder, real)) return resolvePath(folder, `./${real.slice(realFolder.length)}`);
    }
    return real;
  }

  fileChanged(path: string): void {
    if (!isDownloaded(path)) this.stale.add(directoryOf(path));
  }

  /** For a path that may be a link, or a directory that came or went with everything in it. */
  treeChanged(path: string): void {
    for (const directory of this.directories.keys()) if (isInside(path, directory)) this.stale.add(directory);
    const isSearched = [...this.searched.keys()].some(
      (folder) => isInside(folder, path) && !/\/(\.|node_modules)/.test(path.slice(folder.length)),
    );
    if (!isSearched) return;
    this.fileChanged(path);
    if (this.host.readDirectory(path) && this.realPath(path) === path) this.search(path);
  }

  private update(folders: readonly string[]): void {
    for (const folder of folders) {
      if (this.searched.has(folder)) continue;
      this.searched.set(folder, this.host.realPath(folder) ?? folder);
      this.search(folder);
    }
    for (const changed of this.stale) this.scan(changed, this.files.list(changed) ?? []);
    this.stale.clear();
  }

  private search(folder: string): void {
    const pending = [folder];
    for (const directory of pending) {
      const entries = this.host.readDirectory(directory) ?? [];
      this.scan(directory, entries);
      for (const { name, isLink } of entries.filter(isSourceFolder)) {
        if (!isLink && pending.length < MOST_DIRECTORIES) pending.push(resolvePath(directory, name));
      }
    }
  }

  private textOf(directory: string, names: readonly string[]): string {
    return names.map((name) => this.files.peek(resolvePath(directory, name)) ?? '').join('\n');
  }

  private scan(directory: string, entries: readonly DirectoryEntry[]): void {
    for (const target of this.directories.get(directory)?.targets ?? []) this.callers.get(target)?.delete(directory);
    const inDirectory = (name: string): string => resolvePath(directory, name);
    const names = entries.filter(({ kind }) => kind !== 'directory').map(({ name }) => name);
    if (names.includes(UNIT_FILE)) this.units.add(inDirectory(UNIT_FILE));
    else this.units.delete(inDirectory(UNIT_FILE));
    const configuration = configurationFiles(names);
    const text = this.textOf(directory, configuration);
    const targets = new Set([...text.matchAll(RELATIVE_SOURCE)].map(([, source = '']) => inDirectory(source)));
    const links = entries
      .filter(({ isLink, kind }) => isLink && kind !== 'other')
      .map(({ name }) => ({ path: inDirectory(name), target: this.realPath(inDirectory(name)) }));
    const companions = names
      .filter((name) => isVariablesFile(name) || /^[^.].*\.(hcl|tftest\.json|tofutest\.json)$/.test(name))
      .map(inDirectory);
    for (const target of targets) this.callers.set(target, (this.callers.get(target) ?? new Set()).add(directory));
    if (configuration.length + links.length + companions.length === 0) return void this.directories.delete(directory);
    let mentions: readonly PathMention[] | undefined;
    this.directories.set(directory, {
      directory,
      holdsModule: configuration.length > 0,
      configuration,
      matches: new Map(),
      targets,
      // Few directories are ever asked, and to keep their text would cost more than to read it again.
      mentions: () => (mentions ??= pathMentionsIn(this.textOf(directory, configuration))),
      readsRemoteState: /terraform_remote_state|tfe_outputs/.test(text),
      links,
      companions,
    });
  }
}
