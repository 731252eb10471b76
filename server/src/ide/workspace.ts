import { Context } from '../eval/context';
import { automaticVariablesFiles, isConfigurationFile, isVariablesFile, UNIT_FILE } from '../module/file-kinds';
import type { Files, Host } from '../module/files';
import { fileNames, type Module, moduleIn } from '../module/module';
import { asNeighbour } from '../module/passed-files';
import { findSettings } from '../module/settings-file';
import { localSource } from '../module/sources';
import { RULES } from '../rules';
import type { Diagnostic, Rule } from '../rules/rule';
import { mergeDiagnostics } from '../rules/runner/merge';
import type { SchemaStore } from '../schema/store';
import type { Settings, SettingsOverrides } from '../settings/settings';
import type { Block } from '../syntax/ast';
import { baseName, directoryOf, isInside } from '../text/path';
import { SourceFile } from '../text/source';
import { Analysis } from './analysis';
import { CallerIndex } from './callers';
import { FileCache } from './file-cache';
import { FixJudge } from './fix-reach';
import { rootsGiven } from './readers';
import { RecordedFiles } from './recorded-files';
import { moduleOf, UnitIndex } from './unit-index';
import { RecordedRepository } from './repository';
import { type Reads, type Recorded, Results } from './results';

export interface WorkspaceOptions {
  readonly host: Host;
  readonly schemas: SchemaStore;
  /** Where a child module's callers are looked for. */
  readonly folders: readonly string[];
  readonly overrides?: SettingsOverrides | undefined;
  /** All of them, unless a test says otherwise. */
  readonly rules?: readonly Rule[] | undefined;
  onError(source: string, error: unknown): void;
}

/** Neighbours call the same modules, and read the same states and CRDs. */
const RECENT_ROOTS = 8;

/** The only mutable state: the open buffers, and what has been worked out from them and the disk. */
export class Workspace {
  readonly schemas: SchemaStore;
  private readonly cache: FileCache;
  private callers: CallerIndex;
  private unitIndex = this.newUnitIndex();
  private readonly results = new Results();
  private options: WorkspaceOptions;

  constructor(options: WorkspaceOptions) {
    this.options = options;
    this.schemas = options.schemas;
    this.cache = new FileCache(options.host);
    this.callers = new CallerIndex(options.host, this.cache);
  }

  get folders(): readonly string[] {
    return this.options.folders;
  }

  /** For `readers.ts`. */
  get index(): CallerIndex {
    return this.callers;
  }

  get units(): UnitIndex {
    return this.unitIndex;
  }

  setBuffer(path: string, text: string): void {
    const wasThere = this.cache.buffer(path) !== undefined;
    if (this.cache.setBuffer(path, text)) this.changed(path, wasThere);
  }

  closeBuffer(path: string): void {
    this.cache.closeBuffer(path);
    this.changedOnDisk(path);
  }

  /** A file or directory was created, changed or deleted. */
  changedOnDisk(path: string): void {
    this.cache.invalidate(path);
    this.results.drop(({ files }) => files.encodings.has(path));
    if (this.cache.buffer(path)) return;
    this.callers.treeChanged(path);
    this.changed(path);
  }

  setFolders(folders: readonly string[]): void {
    this.options = { ...this.options, folders };
    this.callers = new CallerIndex(this.options.host, this.cache);
    this.unitIndex = this.newUnitIndex();
    this.results.drop(() => true);
  }

  setOverrides(overrides: SettingsOverrides): void {
    this.options = { ...this.options, overrides };
    this.results.drop(() => true);
  }

  file(path: string): SourceFile | undefined {
    const file = this.cache.buffer(path) ?? this.cache.read(path);
    return file instanceof SourceFile ? file : undefined;
  }

  /** For features that read files outside any analysis. */
  filesAt(directory: string): RecordedFiles {
    return new RecordedFiles(this.cache, this.options.host, directory, this.options.folders);
  }

  settingsFor(directory: string, files: Files = this.filesAt(directory)): Settings {
    return findSettings(files, directory, this.options.overrides);
  }

  /** The directories whose `module` blocks call a directory. */
  callersOf(directory: string): string[] {
    const folders = this.options.folders.filter((folder) => isInside(folder, directory));
    return this.callers
      .candidatesFor(directory, folders)
      .filter((caller) => this.callsIn(caller, directory).length > 0);
  }

  /** The `module` blocks of a caller that call a directory. */
  callsIn(caller: string, directory: string): Block[] {
    return [...this.moduleAt(caller).calls.values()].filter((call) => localSource(call, caller) === directory);
  }

  /** The declarations alone, with no analysis of a root module. */
  moduleAt(directory: string): Module {
    return moduleIn(directory, this.filesAt(directory), this.schemas);
  }

  /** The root modules through which a file or a module's directory is analysed. A module that nobody calls is one. */
  rootsOf(path: string): string[] {
    const directory = !isConfigurationFile(path) && this.cache.list(path) ? path : directoryOf(path);
    const run = this.modulesRunWith(path);
    if (run.length > 0) return run;
    const isApart = isVariablesFile(path) && !fileNames(this.filesAt(directory), directory).some(isConfigurationFile);
    const given = isApart ? rootsGiven(this, path) : [];
    if (given.length > 0) return given;
    const roots = this.rootsAbove(directory, (module) => this.callersOf(module));
    if (!isConfigurationFile(path)) {
      for (const [root, { files }] of this.results.analyses) if (files.paths.has(path)) roots.add(root);
    }
    return roots.size > 0 ? [...roots] : [directory];
  }

  /** The modules of the Terragrunt units that read a file. A file in the module's own folder has its usual roots. */
  private modulesRunWith(path: string): string[] {
    if (baseName(path) === UNIT_FILE && this.units.add(path)) this.results.drop(() => true);
    if (this.units.running(directoryOf(path)).length > 0 || this.cache.list(path)) return [];
    const units = isConfigurationFile(path) ? this.units.in(directoryOf(path)) : this.units.reading(path);
    return [...new Set(units.flatMap((unit) => moduleOf(unit) ?? []))];
  }

  private newUnitIndex(): UnitIndex {
    return new UnitIndex(
      () => this.callers.unitsIn(this.folders),
      (directory) => this.filesAt(directory),
    );
  }

  /** Empty where modules only call one another. */
  rootsAbove(directory: string, callersOf: (module: string) => readonly string[]): Set<string> {
    const roots = new Set<string>();
    const reached = new Set([directory]);
    for (const module of reached) {
      const callers = callersOf(module);
      // Only a root module reads variables files, so one that has them is also used that way.
      const hasOwnValues = automaticVariablesFiles(fileNames(this.filesAt(module), module)).length > 0;
      if (callers.length === 0 || hasOwnValues || this.units.running(module).length > 0) roots.add(module);
      for (const caller of callers) reached.add(caller);
    }
    return roots;
  }

  analyse(root: string): Analysis {
    const cached = this.results.analyses.get(root);
    if (cached) return cached.analysis;
    const edited = this.results.takeEdited(root);
    const recorded = this.record(root, root, edited);
    const { rules = RULES } = this.options;
    const onError = (source: string, error: unknown): void => this.options.onError(source, error);
    const analysis = new Analysis(root, recorded.context, rules, onError, edited?.silences);
    this.results.analyses.set(root, { ...recorded, analysis });
    return analysis;
  }

  /** Apart from the root module's own analysis, so that no result depends on which root module came first. */
  sharedContextOf(root: string): Context {
    return this.results.share(root, () => this.record(root, '')).context;
  }

  /** A measure of what its analysis costs. Zero when none has begun. */
  volumeReadBy(root: string): number {
    return this.results.volumeReadBy(root);
  }

  isFinished(root: string): boolean {
    return this.results.analyses.get(root)?.analysis.isFinished === true;
  }

  /** The diagnostics of several root modules, with each mistake once, and with fixes that are ready to apply. */
  diagnosticsOf(roots: Iterable<string>): Diagnostic[] {
    const judge = new FixJudge(this);
    const merged = mergeDiagnostics([...roots].flatMap((root) => this.analyse(root).diagnostics));
    return merged.map((diagnostic) => judge.judged(diagnostic));
  }

  /** Runs `work` with texts of its own in place of files, and then puts back what was there. */
  trying<T>(work: (setText: (path: string, text: string) => void) => T): T {
    const before = new Map<string, SourceFile | undefined>();
    try {
      return work((path, text) => {
        if (!before.has(path)) before.set(path, this.cache.buffer(path));
        this.setBuffer(path, text);
      });
    } finally {
      for (const [path, buffer] of before) {
        if (buffer) this.setBuffer(path, buffer.text);
        else this.closeBuffer(path);
      }
    }
  }

  /** Frees every other analysis, and the files that only they read. */
  retain(roots: Iterable<string>): void {
    const kept = this.results.retain(new Set(roots), 0);
    this.retainFiles(kept);
    const listed = new Set(kept.flatMap(({ files }) => [...files.directories]));
    this.cache.retainListings((directory) => listed.has(directory));
  }

  /** As `retain`, in a run over one root module after another: what the next ones are likely to want stays. */
  moveOnTo(root: string): void {
    this.retainFiles(this.results.retain(new Set([root]), RECENT_ROOTS));
  }

  private retainFiles(kept: readonly Reads[]): void {
    const read = new Set<string>();
    for (const { files } of kept) for (const path of files.paths) read.add(path);
    this.cache.retainFiles((path) => read.has(path));
  }

  /** `asked` is the root module that the command line's variables files are meant for. */
  private record(root: string, asked: string, earlier?: Reads): Recorded {
    const files = earlier?.files ?? this.filesAt(root);
    const repository = earlier?.repository ?? new RecordedRepository(this, root, files);
    const settingsFor = (directory: string): Settings =>
      asNeighbour(this.settingsFor(directory, files), directory, asked, files);
    const context = new Context(files, this.schemas, settingsFor, repository);
    // Read now, so that it ends with the first change to the module.
    context.moduleAt(root);
    return { context, files, repository };
  }

  private changed(path: string, isOnlyText = false): void {
    if (isConfigurationFile(path) || baseName(path) === UNIT_FILE) this.callers.fileChanged(path);
    if (this.units.changed(path, isOnlyText)) this.results.drop(() => true);
    const edited = isOnlyText && isConfigurationFile(path) ? path : undefined;
    this.results.drop(({ files }) => files.isAffectedBy(path, isOnlyText), edited);
    this.results.dropWhereSearchesDiffer();
  }
}
