import { elementsOf } from '../../../eval/collections';
import { asBoolean } from '../../../eval/convert';
import { type Model, scratchQuery } from '../../../eval/model';
import type { ModuleInstance } from '../../../eval/module-instance';
import { iterator } from '../../../eval/repetition';
import { evaluateWhole, type Scope } from '../../../eval/scope';
import type { Module } from '../../../module/module';
import { iteratorName } from '../../../module/nested-blocks';
import { providerKeyOf } from '../../../module/requirements';
import type { Block } from '../../../syntax/ast';
import { groupBy } from '../../../text/groups';
import { memo } from '../../../text/memo';
import { collectionOf, conditionsOf, type Holder, type Place } from './places';

/** One evaluation of a place, which a plan is sure to make. */
export interface Visit {
  readonly place: Place;
  readonly scope: Scope;
  readonly module: ModuleInstance;
}

const CHARACTERS_PER_STEP = 20;

/** The scopes in which a plan is sure to evaluate the places of one module instance. */
export class Reach {
  private readonly known = new Map<Block, readonly Scope[]>();

  constructor(readonly module: ModuleInstance) {}

  *visits(place: Place): Iterable<Visit> {
    const { start, end } = place.expression.span;
    for (const scope of this.scopesOf(place)) {
      if (!affords(scope, Math.ceil((end - start) / CHARACTERS_PER_STEP))) return;
      yield { place, scope, module: this.module };
    }
  }

  private scopesOf({ holder, role, loops }: Place): readonly Scope[] {
    if (!holder.block || role === 'count' || role === 'for_each') return [this.module.scope];
    if (role === 'condition' || role === 'message') return this.instancesOf(holder);
    let scopes = this.kept(holder.block, () => this.instancesOf(holder).filter((scope) => this.passes(holder, scope)));
    for (const loop of loops) scopes = this.kept(loop, () => scopes.flatMap((scope) => this.turnsOf(loop, scope)));
    return scopes;
  }

  private instancesOf({ kind, name }: Holder): Scope[] {
    const { module } = this;
    if (kind === 'provider') return this.usesProvider(name) ? [module.scope] : [];
    if (kind !== 'resource' && kind !== 'module') return [module.scope];
    const repeats = (kind === 'resource' ? module.resource(name) : module.moduleCall(name))?.repetition.repeats ?? [];
    return repeats.filter(({ exists }) => exists === 'yes').map(({ scope }) => scope);
  }

  /** Terraform does not read the configuration of a provider that nothing uses. */
  private usesProvider(key: string): boolean {
    return [...this.module.module.resources].some(
      ([name, resource]) => providerKeyOf(resource) === key && this.instancesOf({ kind: 'resource', name }).length > 0,
    );
  }

  /** Behind a precondition that is false, nothing is evaluated. */
  private passes(holder: Holder, scope: Scope): boolean {
    const conditions = conditionsByHolder(this.module.module).get(holder) ?? [];
    return conditions.every(({ expression }) => asBoolean(evaluateWhole(expression, scope)) !== false);
  }

  private turnsOf(loop: Block, scope: Scope): Scope[] {
    const collection = collectionOf(loop);
    const elements = collection && elementsOf(evaluateWhole(collection, scope));
    if (!elements || !affords(scope, elements.length * CHARACTERS_PER_STEP)) return [];
    return elements
      .filter(({ value }) => !value.maybe)
      .map(({ key, value }) => scope.with(iteratorName(loop), iterator(collection.span, key, value)));
  }

  private kept(block: Block, find: () => readonly Scope[]): readonly Scope[] {
    const scopes = this.known.get(block) ?? find();
    this.known.set(block, scopes);
    return scopes;
  }
}

/** Whether the root module's allowance of steps has so many left. */
export function affords({ globals: { budget } }: Scope, steps: number): boolean {
  const left = budget.begin();
  const fits = budget.spend(steps);
  budget.resume(left);
  return fits;
}

const conditionsByHolder = memo((module: Module) => groupBy(conditionsOf(module), ({ holder }) => holder));

/** Of the user's own module instances that certainly exist. */
export const reachesOf = scratchQuery((model): readonly Reach[] => {
  const own = new Set(model.modules);
  return model.moduleInstances
    .filter((instance) => own.has(instance.module) && isSurelyCalled(instance))
    .map((instance) => new Reach(instance));
});

export function isSurelyCalled({ call, exists }: ModuleInstance): boolean {
  return !call || (exists === 'yes' && isSurelyCalled(call.module));
}

/** Each evaluation of the chosen places, in all of the user's modules. */
export function* visitsOf(model: Model, choose: (module: Module) => readonly Place[]): Iterable<Visit> {
  for (const reach of reachesOf(model)) for (const place of choose(reach.module.module)) yield* reach.visits(place);
}
