import type { Value } from '../eval/value';
import { describeLimit } from '../text/limits';
import { memo } from '../text/memo';
import type { SourceFile } from '../text/source';
import { spanKey, spanOf } from '../text/span';
import type { Chart } from './chart';
import { Blame } from './engine/blame';
import { Budget } from './engine/budget';
import { Dict } from './engine/data';
import { type Member, valueAt } from './engine/dependencies';
import type { Layout, Output, TemplateFile } from './engine/layout';
import { type Manifest, manifestsIn } from './engine/manifest';
import { REPEAT } from './engine/marked';
import { Run } from './engine/run';
import { Failure, PastLimit } from './engine/signals';
import { ValueWriter } from './engine/to-value';
import { chartOrigin } from './origins';
import type { ReleaseOptions, RenderedChart, RenderedObject, RenderFailure, Rendering } from './rendering';
import { dropOldTrees } from './template/trees';

/** What a release deploys. The values are the user's, merged, and undefined when there are none. */
export function render(chart: Chart, values: Value | undefined, release: ReleaseOptions): Rendering {
  dropOldTrees();
  const budget = new Budget();
  const objects: RenderedObject[] = [];
  const failures = new Map<string, RenderFailure>();
  let isComplete = true;
  const bounded = <T>(file: SourceFile, work: () => T): T | undefined => {
    try {
      return work();
    } catch (signal) {
      const failure = refusal(signal, file);
      failures.set(failure.message, failure);
      isComplete = false;
      return undefined;
    }
  };

  const run = bounded(chart.metadataFile, () => new Run(chart, values, release, budget));
  if (!run) return { objects, failures: [...failures.values()], isComplete, charts: [], crds: () => [] };
  const blame = new Blame(run, chart, values, release, new Budget());
  for (const template of run.layout.files) {
    if (budget.left < 0) break;
    bounded(template.file, () => {
      const output = run.output(template, true);
      const result = run.objects(template, output);
      isComplete &&= !(result instanceof Failure) && !mayHideObjects(output);
      if (!(result instanceof Failure))
        for (const manifest of result) objects.push(...objectsOf(run, manifest, template));
      else if (!template.member.maybe) {
        const key = `${result.at && spanKey(result.at)} ${result.message}`;
        if (!failures.has(key)) failures.set(key, blame.explain(result, template, output));
      }
    });
  }
  return {
    objects: objects.sort((a, b) => Number(a.template > b.template) - Number(a.template < b.template)),
    failures: [...failures.values()],
    isComplete: isComplete && objects.every(({ value }) => value.kind === 'object'),
    ...partsOf(run.layout, starterOf(chart, values, release)),
  };
}

/** A rendering is kept for long, so what is seldom asked of it starts a new run, and does not keep the old one. */
function starterOf(chart: Chart, values: Value | undefined, release: ReleaseOptions): () => Run {
  return () => new Run(chart, values, release, new Budget());
}

function partsOf({ root, folders }: Layout, start: () => Run): Pick<Rendering, 'charts' | 'crds'> {
  const crds = (run: Run): RenderedObject[] => [...folders].flatMap(([member, folder]) => crdsOf(run, member, folder));
  return { charts: chartsOf(start, root, []), crds: () => crds(start()) };
}

function refusal(signal: unknown, file: SourceFile): RenderFailure {
  // A map that holds itself overflows the stack.
  if (!(signal instanceof PastLimit || signal instanceof RangeError)) throw signal;
  const { limit, at } = signal instanceof PastLimit ? signal : new PastLimit('templateDepth');
  const message = `Rendering it takes more than the limit of ${describeLimit(limit)}.`;
  return { kind: 'limit', limit, message, at: at ?? spanOf(file, 0), cause: undefined, missing: undefined };
}

/** A loop that runs an unknown number of times was run once. */
function mayHideObjects({ text }: Output): boolean {
  const repeat = text.lastIndexOf(REPEAT);
  return repeat >= 0 && text.lastIndexOf('---', repeat) >= 0;
}

function objectsOf(
  run: Run,
  manifest: Manifest,
  template: Pick<TemplateFile, 'name' | 'file' | 'member' | 'schemas'>,
): RenderedObject[] {
  const { name, file, member, schemas } = template;
  const value = manifest.valueWith(run.sources, chartOrigin(file), schemas);
  if (value.kind !== 'object' && value.kind !== 'unknown') return [];
  const maybe = member.maybe || value.maybe === true || value.kind === 'unknown';
  return [
    { value: value.maybe ? { ...value, maybe: false } : value, template: name, file, maybe, hooks: hooksOf(value) },
  ];
}

function hooksOf(object: Value): string[] {
  const events = ['metadata', 'annotations', 'helm.sh/hook'].reduce(
    (value: Value | undefined, key) => (value?.kind === 'object' ? value.entries.get(key)?.value : undefined),
    object,
  );
  if (events?.kind !== 'scalar' || typeof events.value !== 'string') return [];
  return events.value.split(',').map((event) =>
    event
      .trim()
      .toLowerCase()
      .replace(/^test-success$/, 'test'),
  );
}

function chartsOf(start: () => Run, member: Member, path: readonly string[]): RenderedChart[] {
  const { chart, maybe, children } = member;
  const values = (): Value => {
    const run = start();
    const writer = new ValueWriter(run.sources, chartOrigin(chart.values ?? chart.metadataFile));
    return writer.write(valueAt(run.coalescedValues(), path) ?? new Dict());
  };
  return [
    { chart, path, maybe, values },
    ...children.flatMap((child) => chartsOf(start, child, [...path, child.name])),
  ];
}

/** A file that cannot be read, or is past a limit, gives none. */
const definitionsIn = memo((file: SourceFile): readonly Manifest[] => {
  try {
    const manifests = manifestsIn(file.text, new Budget());
    return manifests instanceof Failure ? [] : manifests;
  } catch (signal) {
    if (signal instanceof PastLimit) return [];
    throw signal;
  }
});

function crdsOf(run: Run, member: Member, folder: string): RenderedObject[] {
  return [...member.chart.files].flatMap(([name, file]) => {
    if (!file || !member.chart.crds.includes(file)) return [];
    return definitionsIn(file).flatMap((each) =>
      objectsOf(run, each, { name: `${folder}/${name}`, file, member, schemas: undefined }),
    );
  });
}
