import type { Model } from '../../eval/model';
import { sliceSince, type Texts, textsOf } from '../../eval/slice';
import { fluxReleases } from '../../kube/releases/flux';
import { directoryOf } from '../../text/path';
import type { Rule } from '../rule';

/**
 * The local rules that found nothing in a model, and its text at that time. After an edit, such a rule need only look
 * at the slice that the edit reaches. No finding is ever kept or taken from a slice: a rule that has one runs in full.
 */
export class Silence {
  private constructor(
    readonly rules: ReadonlySet<Rule>,
    private readonly texts: Texts,
    /** The modules of the other root modules that it read from. No reference shows where a change in those leads. */
    private readonly linked: ReadonlySet<string>,
  ) {}

  /** Undefined where the rules may have been silent for want of text or of steps. */
  static of(model: Model, rules: ReadonlySet<Rule>, earlier: Silence | undefined): Silence | undefined {
    const isPartial = model.budget.exceeded.size > 0 || model.moduleInstances.some(({ module }) => module.isIncomplete);
    if (isPartial) return undefined;
    const linked = [...model.context.linked].flatMap((other) => other.moduleInstances);
    const directories = [...(earlier?.linked ?? []), ...linked.map(({ module }) => module.directory)];
    return new Silence(rules, textsOf(model), new Set(directories));
  }

  /** Whether `sliceOf` sees all that an edit of a configuration file changes. */
  follows(path: string): boolean {
    const directory = directoryOf(path);
    return this.texts.has(directory) && !this.linked.has(directory);
  }

  sliceOf(model: Model): Model | undefined {
    // These find their charts and values by the names of other objects, and not by references.
    if (fluxReleases(model).length > 0) return undefined;
    return sliceSince(this.texts, model);
  }
}

/** Whether a rule finds nothing in a slice, with no limit or error to thank for it. */
export function isSilentIn(slice: Model, rule: Rule): boolean {
  try {
    const [first] = rule.check(slice);
    return !first && slice.budget.exceeded.size === 0;
  } catch {
    // The run in full meets the error too, and reports it.
    slice.budget.depth = 0;
    return false;
  }
}
