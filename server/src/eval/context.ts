import type { Files } from '../module/files';
import { type Module, moduleIn } from '../module/module';
import type { SchemaStore } from '../schema/store';
import type { Settings } from '../settings/settings';
import { memo, type Remembering } from '../text/memo';
import { DEFAULT_ENVIRONMENT, type Environment, type UnitPlace } from './environment';
import type { Instance } from './instance';
import { Model, type ModelOptions } from './model';

/** The other root modules of the workspace, and of the repository around it. */
export interface Repository {
  /** Those with a match in their own text or in that of a module that they call. Pass the same object each time. */
  rootsMentioning(pattern: RegExp): readonly string[];
  /** For work on a directory that is the same whoever asks. */
  sharedContextOf(directory: string): Context;
  /** Another root module in each of its environments, worked out once for all who ask. It knows nothing of them. */
  sharedModelsOf(directory: string): readonly Model[];
  /** The model whose state a data source reads, when that is beyond doubt. */
  stateReadBy(reader: Instance): Model | undefined;
  /** The Terragrunt units that run a module. */
  unitsOf(directory: string): readonly UnitPlace[];
  /** Whether Terragrunt may supply a name to a module that no unit is known to run. */
  maySupply(module: Module, name: string): boolean;
}

/** What the models of one analysis share: the record of the files read, and the modules. */
export class Context {
  /** See `memo`. */
  readonly answers = new Map<unknown, unknown>();
  /** The models whose outputs or pools another has read, and whose secrets its output must therefore hide. */
  readonly linked = new Set<Model>();
  private readonly modules = new Map<string, Module>();
  private readonly settings = new Map<string, Settings>();

  constructor(
    readonly files: Files,
    readonly schemas: SchemaStore,
    private readonly findSettings: (directory: string) => Settings,
    readonly repository: Repository,
  ) {}

  settingsFor(directory: string): Settings {
    return kept(this.settings, directory, () => this.findSettings(directory));
  }

  moduleAt(directory: string): Module {
    return kept(this.modules, directory, () => moduleIn(directory, this.files, this.schemas));
  }

  /** Any root module in one of its environments, which `environmentsOf` lists. */
  modelOf(directory: string, environment: Environment = DEFAULT_ENVIRONMENT, options: ModelOptions = {}): Model {
    const models = kept(modelsIn(options.slice ?? this), environment, () => new Map<string, Model>());
    const key = `${options.ignoresDefaults === true} ${directory}`;
    return kept(models, key, () => new Model(directory, this, environment, options));
  }
}

const modelsIn = memo<Remembering, Map<Environment, Map<string, Model>>>(() => new Map());

function kept<Key, T>(known: Map<Key, T>, key: Key, make: () => T): T {
  const value = known.get(key) ?? make();
  known.set(key, value);
  return value;
}
