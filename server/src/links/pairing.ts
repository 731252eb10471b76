import { environmentsOf } from '../environments';
import { DEFAULT_ENVIRONMENT } from '../eval/environment';
import type { Model } from '../eval/model';
import { ancestors, isInside, relativePath } from '../text/path';
import { listOf } from '../text/words';

// Which environment of another root module goes with one of this.

/** What a search found, or a clause that says why nothing is linked. */
export type Found<T> =
  { readonly found: T; readonly doubt?: undefined } | { readonly found?: undefined; readonly doubt: string };

/** A root module in each of its environments, as one model sees it. */
export function modelsAt({ context, options: { ignoresDefaults } }: Model, directory: string): Model[] {
  return environmentsOf(context, directory).map((environment) =>
    context.modelOf(directory, environment, { ignoresDefaults }),
  );
}

/** Where Terraform is run for it. */
export function homeOf({ environment, directory }: Model): string {
  return environment.unit?.directory ?? directory;
}

/** As in `../cluster (prod)`. */
export function describeModel(model: Model, from: Model): string {
  const { environment } = model;
  const isNamed = environment !== DEFAULT_ENVIRONMENT && !environment.unit;
  return `${relativePath(homeOf(from), homeOf(model)) || '.'}${isNamed ? ` (${environment.name})` : ''}`;
}

const STAGES: readonly RegExp[] = [
  /^(prod|production|prd)$/,
  /^(stage|staging|stg)$/,
  /^(dev|development|develop)$/,
  /^(test|testing|tst)$/,
  /^(preprod|nonprod)$/,
  /^(int|integration)$/,
  /^(sandbox|sbx)$/,
  /^qa$/,
  /^uat$/,
];

function stagesIn(text: string): RegExp[] {
  const words = text
    .toLowerCase()
    .replace(/(pre|non)[-_]prod/g, '$1prod')
    .split(/[^a-z]+/);
  return STAGES.filter((stage) => words.some((word) => stage.test(word)));
}

/** Whether two names or paths speak of different stages, such as `prod` and `dev`. */
export function areOtherStages(a: string, b: string): boolean {
  const [own, other] = [stagesIn(a), stagesIn(b)];
  return own.length > 0 && other.length > 0 && !own.some((stage) => other.includes(stage));
}

export function sharedFolder(a: Model, b: Model): string {
  return [...ancestors(homeOf(a))].find((folder) => isInside(folder, homeOf(b))) ?? '/';
}

function hasName({ environment }: Model): boolean {
  return environment !== DEFAULT_ENVIRONMENT && !environment.unit;
}

/** Whether nothing in their names and folders says that they are different environments. */
export function mayGoTogether(own: Model, other: Model): boolean {
  const label = (model: Model): string => {
    if (hasName(model)) return model.environment.name;
    const folder = relativePath(sharedFolder(own, other), homeOf(model));
    // Who is run with `-var-file prod.tfvars` is prod.
    const given = model.settings.varFiles.map((path) => relativePath(model.directory, path));
    return stagesIn(folder).length > 0 ? folder : given.join(' ');
  };
  const [a, b] = [label(own), label(other)];
  if (!hasName(own) || !hasName(other)) return !areOtherStages(a, b);
  return a === b || (stagesIn(a).length > 0 && stagesIn(b).length > 0 && !areOtherStages(a, b));
}

/**
 * The one of several candidates that goes with a model: of the same environment, and else in the nearest folder.
 * `subject` names what they all match, as in "its state".
 */
export function counterpart<T>(
  own: Model,
  candidates: readonly T[],
  modelOf: (candidate: T) => Model,
  subject: string,
): Found<T> {
  const possible = candidates.filter((each) => mayGoTogether(own, modelOf(each)));
  const namesakes = possible.filter((each) => hasName(own) && modelOf(each).environment.name === own.environment.name);
  const likely = namesakes.length > 0 ? namesakes : possible;
  const nearness = (each: T): number => sharedFolder(own, modelOf(each)).length;
  const nearest = Math.max(...likely.map(nearness));
  const [found, ...others] = likely.filter((each) => nearness(each) === nearest);
  if (found !== undefined && others.length === 0) return { found };
  if (candidates.length === 0) return { doubt: `${subject} matches no root module in the repository` };
  const names = [...new Set((found ? likely : candidates).map((each) => describeModel(modelOf(each), own)))];
  const shown = listOf(names.length > 4 ? [...names.slice(0, 3), `${names.length - 3} more`] : names, 'and');
  return {
    doubt: found
      ? `${subject} has several matches, in ${shown}`
      : `${subject} matches only another environment: ${shown}`,
  };
}
