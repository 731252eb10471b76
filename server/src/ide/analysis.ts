import { discover, environmentsOf, looksBeyond, named } from '../environments';
import { inputsKeyOf } from '../environments/equal-inputs';
import type { Context } from '../eval/context';
import { DEFAULT_ENVIRONMENT, type Environment } from '../eval/environment';
import type { Model } from '../eval/model';
import { isVariablesFile } from '../module/file-kinds';
import { type Skipped, SkippedList } from '../module/skipped';
import type { Diagnostic, Rule } from '../rules/rule';
import { mergeDiagnostics } from '../rules/runner/merge';
import { type OnError, Run } from '../rules/runner/run';
import type { Silence } from '../rules/runner/silence';
import { filesReadBy, notSkippedBy, skippedBy } from './skipped';

/** By environment. */
export type Silences = ReadonlyMap<string, Silence>;

/** One root module in all its environments. It is replaced when a file that it read changes. */
export class Analysis {
  /** See `memo`. */
  readonly answers = new Map<unknown, unknown>();
  private readonly runs = new Map<Environment, Run>();
  private readonly byInputs = new Map<string, Run>();
  private merged: readonly Diagnostic[] | undefined;

  constructor(
    readonly root: string,
    readonly context: Context,
    private readonly rules: readonly Rule[],
    private readonly onError: OnError,
    private readonly earlier: Silences = new Map(),
  ) {}

  /** What the analysis after an edit may rely on. Where this one was cut short, that is what it relied on itself. */
  get silences(): Silences {
    if (this.runs.size === 0) return this.earlier;
    return new Map(
      this.environments.flatMap((environment) => {
        const key = this.keyOf(environment);
        const silence = this.runs.get(environment)?.silence ?? this.earlier.get(key);
        return silence ? [[key, silence]] : [];
      }),
    );
  }

  /** Those that are checked, at least one. */
  get environments(): readonly Environment[] {
    const all = environmentsOf(this.context, this.root);
    const { environment } = this.context.settingsFor(this.root);
    const picked = environment === undefined ? [] : named(all, environment);
    return picked.length > 0 ? picked : all;
  }

  /** One for each of `environments`. */
  get models(): Model[] {
    return this.environments.map((environment) => this.context.modelOf(this.root, environment));
  }

  /** The first of `models`, for what is the same in all. */
  get model(): Model {
    return this.context.modelOf(this.root, this.environments[0]);
  }

  /** For every file that the root module reads. The rules run when this is first read. For fixes, see `diagnosticsOf`. */
  get diagnostics(): readonly Diagnostic[] {
    this.merged ??= this.merge();
    return this.merged;
  }

  /** Whether reading `diagnostics` costs nothing. */
  get isFinished(): boolean {
    return this.merged !== undefined;
  }

  /** Works out `diagnostics` a rule at a time. What is done stays done when the caller stops. */
  *steps(): Generator<void, void> {
    for (const environment of this.isFinished ? [] : this.environments) {
      const run = this.standingFor(environment);
      while (run.step()) yield;
    }
    this.merged ??= this.merge();
  }

  get filesRead(): readonly string[] {
    return [...new Set(this.models.flatMap(filesReadBy))];
  }

  /** What the diagnostics say nothing about. */
  get skipped(): readonly Skipped[] {
    const list = new SkippedList();
    for (const environment of this.environments)
      list.add(...skippedBy(this.standingFor(environment).finish().model, this.onError));
    const explained = discover(this.context, this.root).skipped;
    const loaded = new Set(this.models.flatMap(({ variablesFiles }) => variablesFiles.loaded));
    const isSettled = ({ kind, file }: Skipped): boolean => kind === 'variables file' && loaded.has(file);
    list.add(...explained, ...this.filesOfUnpicked());
    list.refute(...this.notSkipped);
    return list.all.filter((entry) => !isSettled(entry));
  }

  /** What another root module may list as skipped, and this one checks. */
  get notSkipped(): readonly Skipped[] {
    return this.environments.flatMap((environment) => notSkippedBy(this.standingFor(environment).model, this.onError));
  }

  /** Runs the rules in an environment, which need not be one of those that are checked. */
  in(environment: Environment): Run {
    return this.runIn(environment).finish();
  }

  private runIn(environment: Environment): Run {
    let run = this.runs.get(environment);
    if (!run) {
      const earlier = this.environments.includes(environment) ? this.earlier.get(this.keyOf(environment)) : undefined;
      run = new Run(this.rules, this.context.modelOf(this.root, environment), this.onError, earlier);
      this.runs.set(environment, run);
    }
    return run;
  }

  /** An edit can change which environments are found, and with that how they pair with those of other root modules. */
  private keyOf({ name, variablesFiles, workspace, hiddenVariables = new Set() }: Environment): string {
    return JSON.stringify([name, variablesFiles, workspace, [...hiddenVariables], this.environments.length]);
  }

  private filesOfUnpicked(): Skipped[] {
    const checked = this.environments;
    const reason = 'It belongs to an environment that is not picked.';
    return environmentsOf(this.context, this.root)
      .filter((each) => !checked.includes(each))
      .flatMap(({ variablesFiles }) => variablesFiles.map((file) => ({ kind: 'variables file', file, reason })));
  }

  /** The run of an earlier environment with equal inputs, where that says all that this one's would. */
  private standingFor(environment: Environment): Run {
    const key = this.environments.length > 1 ? inputsKeyOf(this.context.modelOf(this.root, environment)) : undefined;
    if (key === undefined) return this.runIn(environment);
    const first = this.byInputs.get(key) ?? this.runIn(environment);
    this.byInputs.set(key, first);
    if (first.model.environment === environment) return first;
    const apart = first.model.environment.variablesFiles.filter((path) => !environment.variablesFiles.includes(path));
    const pointsApart = ({ at, related }: Diagnostic): boolean =>
      [at, ...related.map((each) => each.at)].some(({ file }) => apart.includes(file.path));
    // Equal inputs may still be linked to different clusters.
    return looksBeyond(this.context, this.root) || first.diagnostics.some(pointsApart)
      ? this.runIn(environment)
      : first;
  }

  private merge(): readonly Diagnostic[] {
    const { environments } = this;
    if (environments[0] === DEFAULT_ENVIRONMENT) return this.in(DEFAULT_ENVIRONMENT).diagnostics;
    const found = environments.flatMap((environment) => {
      const { model, diagnostics } = this.standingFor(environment);
      // A variables file beside the module is parsed in every environment, and belongs to few.
      const isApart = (path: string): boolean => isVariablesFile(path) && !model.variablesFiles.loaded.includes(path);
      return diagnostics.map((each) =>
        isApart(each.at.file.path) ? each : { ...each, environments: [environment.name] },
      );
    });
    return mergeDiagnostics(found).map((each) => ({
      ...each,
      holdsEverywhere: each.environments?.length === environments.length,
    }));
  }
}
