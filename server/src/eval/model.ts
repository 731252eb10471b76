import type { Files } from '../module/files';
import { type Module, moduleIn } from '../module/module';
import { constraintsOn, lockedVersions } from '../module/requirements';
import { installedModules, localSource } from '../module/sources';
import { VariablesFiles } from '../module/variables-files';
import type { SchemaStore } from '../schema/store';
import { ProviderVersions } from '../schema/versions';
import type { Settings } from '../settings/settings';
import type { Document } from '../syntax/ast';
import { groupBy } from '../text/groups';
import { LIMITS } from '../text/limits';
import { memo, type Remembering } from '../text/memo';
import type { SourceFile } from '../text/source';
import { headerOf } from './body';
import { Budget } from './budget';
import { Constants } from './constants';
import type { Context } from './context';
import type { Environment } from './environment';
import { scopeOf } from './expression';
import type { Instance } from './instance';
import type { ModuleCall } from './module-call';
import { ModuleInstance } from './module-instance';
import type { Scope } from './scope';
import { UnitCall } from './unit-call';

export interface ModelOptions {
  /** Treats a root variable that nobody sets as unknown, to tell whether a conclusion rests on its default. */
  readonly ignoresDefaults?: boolean | undefined;
  readonly slice?: Slice | undefined;
}

/** The part of a model that an edit reaches: see `slice.ts`. */
export interface Slice extends Remembering {
  readonly whole: Model;
  /** By directory, each with only some of its declarations. */
  readonly modules: ReadonlyMap<string, Module>;
}

/** A root module in one environment, and the modules that it calls. Nothing is evaluated until it is asked for. */
export class Model {
  readonly files: Files;
  readonly schemas: SchemaStore;
  readonly settings: Settings;
  readonly budget = new Budget();
  /** See `query`. */
  readonly answers = new Map<unknown, unknown>();
  /** See `scratchQuery`. */
  readonly scratch = { model: this, answers: new Map<unknown, unknown>() };
  /** The files that `file`, `templatefile` and the like have read so far. */
  readonly includedFiles = new Set<SourceFile>();
  readonly constants: Scope;
  readonly variablesFiles: VariablesFiles;
  readonly root: ModuleInstance;
  private readonly loaded = new Map<string, Module>();
  private readonly versions = new Map<string, ProviderVersions>();
  private instantiated = 0;

  /** Only `Context.modelOf` calls this. */
  constructor(
    readonly directory: string,
    readonly context: Context,
    readonly environment: Environment,
    readonly options: ModelOptions,
  ) {
    this.files = environment.unit?.files ?? context.files;
    this.schemas = context.schemas;
    this.settings = context.settingsFor(directory);
    this.constants = scopeOf(new Constants(this.budget, this.files, directory, this.includedFiles));
    const { varFiles, passedVarFiles = [], environment: picked } = this.settings;
    // With both --environment and --var-file, the file is given on top.
    const passed = [...varFiles, ...environment.variablesFiles, ...(picked === undefined ? [] : passedVarFiles)];
    this.variablesFiles = new VariablesFiles(directory, passed, this.files, this.schemas);
    if (environment.unit) this.loaded.set(directory, moduleIn(directory, this.files, this.schemas));
    this.root = new ModuleInstance(this.load(directory), this, undefined);
  }

  /** The root first. Those that a count of zero turns off are included. */
  get moduleInstances(): readonly ModuleInstance[] {
    return tree(this).modules;
  }

  /** Every instance of every `module` block, readable or not. */
  get calls(): readonly ModuleCall[] {
    return tree(this).calls;
  }

  /** The user's own modules, each once, for rules that read syntax. */
  get modules(): readonly Module[] {
    return ownModules(this);
  }

  /** The user's own configuration, variables files and Terragrunt files. */
  get documents(): readonly Document[] {
    const own = [...this.modules.flatMap((module) => module.documents), ...this.variablesFiles.documents];
    return [...new Set([...own, ...(this.environment.unit?.documents() ?? [])])];
  }

  /** The instances of these types that exist or may exist. A data source's type is written `data.TYPE`. */
  instances(...types: readonly string[]): Instance[] {
    return this.declared(...types).filter((instance) => instance.exists !== 'no');
  }

  /** As `instances`, and also a stand-in for each resource that has none. */
  declared(...types: readonly string[]): Instance[] {
    const index = declarations(this);
    return types.flatMap((type) =>
      (index.get(type) ?? []).flatMap(({ module, address }) => module.resource(address)?.members ?? []),
    );
  }

  /** The types that are declared anywhere, in the notation of `instances`. */
  get types(): readonly string[] {
    return [...declarations(this).keys()];
  }

  provider(name: string): ProviderVersions {
    // A module that the slice leaves out may have a constraint.
    if (this.options.slice) return this.options.slice.whole.provider(name);
    let versions = this.versions.get(name);
    if (!versions) {
      const { providers } = this.settings;
      const modules = new Set(this.moduleInstances.map((instance) => instance.module));
      const evidence = {
        configured: Object.hasOwn(providers, name) ? providers[name] : undefined,
        locked: locks(this).get(name),
        constraints: [...modules].flatMap((module) => constraintsOn(module, name)),
      };
      versions = new ProviderVersions(name, evidence, this.schemas.releases(name));
      this.versions.set(name, versions);
    }
    return versions;
  }

  /** The module that a call leads to. Only `ModuleCall.child` calls this. */
  instantiate(call: ModuleCall): ModuleInstance | undefined {
    const chain: ModuleCall[] = [];
    for (let link: ModuleCall | undefined = call; link; link = link.module.call) chain.unshift(link);
    const directory =
      localSource(call.block, call.module.module.directory) ??
      installed(this).get(chain.map((link) => link.name).join('.'));
    if (directory === undefined || chain.some((link) => link.module.module.directory === directory)) return undefined;
    if (chain.length > LIMITS.moduleDepth || ++this.instantiated > LIMITS.moduleInstances) {
      this.budget.exceeded.set(
        headerOf(call.block),
        chain.length > LIMITS.moduleDepth ? 'moduleDepth' : 'moduleInstances',
      );
      return undefined;
    }
    if (!this.budget.mayMake(this.loaded.get(directory)?.resources.size ?? 0, headerOf(call.block))) return undefined;
    const module = this.load(directory);
    return module.documents.length + module.unreadable.length > 0 ? new ModuleInstance(module, this, call) : undefined;
  }

  private load(directory: string): Module {
    const module =
      this.options.slice?.modules.get(directory) ?? this.loaded.get(directory) ?? this.context.moduleAt(directory);
    this.loaded.set(directory, module);
    return module;
  }
}

/** Makes a function of the model compute its answer once for each model. */
export function query<T>(compute: (model: Model) => T): (model: Model) => T {
  return memo(compute);
}

/** As `query`, for bulky data that only rules need. It is dropped when they have run, and made again if a fix asks. */
export function scratchQuery<T>(compute: (model: Model) => T): (model: Model) => T {
  const answerIn = memo(({ model }: Model['scratch']) => compute(model));
  return (model) => answerIn(model.scratch);
}

const locks = query((model) => lockedVersions(model.files, model.directory));

const installed = query((model) => installedModules(model.files, model.directory));

const tree = query((model) => {
  const modules = [model.root];
  const published = model.environment.unit?.call;
  const calls: ModuleCall[] = published ? [new UnitCall(published, model)] : [];
  for (const caller of modules) {
    for (const name of caller.module.calls.keys()) {
      for (const call of caller.moduleCall(name)?.members ?? []) {
        calls.push(call);
        if (call.child) modules.push(call.child);
      }
    }
  }
  return { modules, calls };
});

const ownModules = query((model) => [
  ...new Set(model.moduleInstances.filter((each) => !each.isDownloaded || !each.call).map((each) => each.module)),
]);

const declarations = query((model) => {
  const all = model.moduleInstances.flatMap((module) =>
    Array.from(module.module.resources.values(), ({ mode, type, address }) => ({ module, mode, type, address })),
  );
  return groupBy(all, ({ mode, type }) => (mode === 'data' ? `data.${type}` : type));
});
