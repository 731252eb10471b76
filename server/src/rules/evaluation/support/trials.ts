import { headerOf } from '../../../eval/body';
import { asBoolean } from '../../../eval/convert';
import type { Environment } from '../../../eval/environment';
import type { Instance } from '../../../eval/instance';
import { type Model, query } from '../../../eval/model';
import { ModuleInstance } from '../../../eval/module-instance';
import type { Repeated } from '../../../eval/repeated';
import { evaluateWhole } from '../../../eval/scope';
import { hasFailed, type Value } from '../../../eval/value';
import type { Module } from '../../../module/module';
import type { Severity } from '../../../settings/settings';
import { listOf } from '../../../text/words';
import type { Related } from '../../rule';
import { conditionsOf } from './places';
import { Reach } from './reach';
import { variablesBehind } from './syntax';

// A module is tried by itself, with inputs that a caller could give it.

/** A value for one variable. */
export interface Choice {
  readonly name: string;
  readonly value: Value;
  /** As in `var.enabled = false`. */
  readonly words: string;
  /** It stands for any value of its shape, so a validation of its unknown parts does not forbid it. */
  readonly isSample?: boolean;
}

/** The other variables keep their defaults, and those without one are unknown. */
export type Setting = readonly Choice[];

const ALONE: Environment = { name: 'trial', why: 'The module is tried by itself.', variablesFiles: [] };

export interface Candidate {
  /** The module as the root of a model of its own, which all environments and callers share. */
  readonly alone: Model;
  /** A root module's values are in sight, so another setting is only a thought. */
  readonly severity: Severity;
}

export function aloneOf({ context, options: { slice }, root }: Model, { directory }: Module): Model {
  const isShared = !slice && directory !== root.module.directory;
  return (isShared ? context.repository.sharedContextOf(directory) : context).modelOf(directory, ALONE, { slice });
}

/** The user's modules that take inputs. */
export const candidatesOf = query((model): readonly Candidate[] =>
  model.modules
    .filter(({ variables }) => variables.size > 0)
    .map((module) => ({
      alone: aloneOf(model, module),
      severity: module === model.root.module && isDeployed(model) ? 'information' : 'warning',
    })),
);

function isDeployed({ root: { module }, environment, variablesFiles }: Model): boolean {
  const isRun = module.backend !== undefined || environment.unit !== undefined;
  return isRun || variablesFiles.loaded.length > 0 || module.providers.size > 0;
}

class Tried extends ModuleInstance {
  constructor(
    alone: Model,
    private readonly setting: Setting,
  ) {
    super(alone.root.module, alone, undefined);
  }

  override variable(name: string): Value | undefined {
    return this.setting.find((choice) => choice.name === name)?.value ?? this.model.root.variable(name);
  }

  /** Which state is read depends on the environment, and a trial has none. */
  override resource(address: string): Repeated<Instance> | undefined {
    const found = super.resource(address);
    return found?.members[0]?.readsState ? undefined : found;
  }
}

const trials = query(() => new Map<string, Reach>());

/** As `query`, for a search through trials. Its answer outlasts many analyses, and the trials need not. */
export function trialQuery<T>(search: (alone: Model) => T): (alone: Model) => T {
  return query((alone) => {
    const found = search(alone);
    trials(alone).clear();
    return found;
  });
}

export function trialOf(alone: Model, setting: Setting): Reach {
  const key = setting
    .map(({ words }) => words)
    .sort()
    .join('\n');
  const reach = trials(alone).get(key) ?? new Reach(new Tried(alone, setting));
  trials(alone).set(key, reach);
  return reach;
}

/** Whether a validation or a precondition refuses the setting, or may. `involved` are the variables that the failure reads. */
export function isForbidden(alone: Model, setting: Setting, involved: ReadonlySet<string>): boolean {
  const reach = trialOf(alone, setting);
  const { module } = alone.root;
  return conditionsOf(module).some((place) => {
    const read = variablesBehind(module, place.expression);
    const chosen = setting.filter(({ name }) => read.has(name));
    if (chosen.length === 0 && ![...involved].some((name) => read.has(name))) return false;
    const judgesSample = place.holder.kind === 'variable' && read.size === 1 && chosen[0]?.isSample;
    return [...reach.visits(place)].some(({ scope }) => {
      const value = evaluateWhole(place.expression, scope);
      const holds = hasFailed(value) ? false : asBoolean(value);
      return holds === false || (holds === undefined && chosen.length > 0 && !judgesSample);
    });
  });
}

export function describeSetting(setting: Setting): string {
  if (setting.length === 0) return "With the module's defaults";
  return `With ${listOf(
    setting.map(({ words }) => words),
    'and',
  )}`;
}

export function declarationsOf(module: Module, setting: Setting): Related[] {
  return setting.flatMap(({ name }) => {
    const block = module.variables.get(name);
    return block ? [{ at: headerOf(block), label: `A caller may set var.${name}` }] : [];
  });
}
