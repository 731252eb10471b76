import { memo } from '../../text/memo';
import type { Span } from '../../text/span';
import type { Chart } from '../chart';
import { type Key, keysAt, namesBelow, type Step } from './key';
import { libraryOf } from './library';
import { readRequiredKeys } from './schema-keys';
import { type Scope, type Survey, survey } from './survey';

/** What a chart and its subcharts read, or could under other values, apart from template text in values and files. */
export const chartReads = memo((chart: Chart): Survey => {
  const library = libraryOf(chart);
  return survey(library, (run, scopes, root) => {
    const runAll = (): void => {
      for (const { member, context } of scopes) {
        const names = [...member.chart.templates.keys()].filter((name) => !/(^|\/)_[^/]*$/.test(name));
        for (const named of library.find(names.map((name) => `${member.prefix}/${name}`)))
          run.template(named, [context]);
      }
    };
    runAll();
    // A chart's templates share their `$`, so one may find there what a later one put in.
    if (scopes.some(({ context }) => context.changes > 0 && holdsMore(context))) runAll();
    for (const scope of scopes) readByHelm(scope, root);
  });
});

function holdsMore({ fields, merged, rest }: Scope['context']): boolean {
  const added = [...fields].flatMap(([name, value]) => (/^[A-Z]/.test(name) ? [] : value));
  return [...added, ...merged, ...rest].some(({ kind }) => kind !== 'opaque' && kind !== 'constant');
}

function readByHelm({ member: { chart, missing }, values }: Scope, root: Key): void {
  for (const { condition, tags } of chart.metadata.dependencies) {
    for (const path of condition.split(',')) if (path.trim()) values.at(path.trim().split('.'));
    for (const tag of tags) root.at(['tags', tag]);
  }
  for (const name of missing) values.child(name).isWhole = values.child('global').isWhole = true;
  if (chart.schema) readRequiredKeys(chart.schema, values);
}

/** The names of the keys that the chart reads directly under a path. */
export function keysUnder(chart: Chart, path: readonly Step[]): string[] {
  return namesBelow(keysAt([chartReads(chart).root], path));
}

/** Where the chart's templates name the key. */
export function placesReading(chart: Chart, path: readonly Step[]): Span[] {
  return keysAt([chartReads(chart).root], path)
    .flatMap(({ places }) => places)
    .filter(({ file }) => file.path !== '');
}
