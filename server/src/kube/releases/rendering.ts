import { object, unknown, type Value, withMarks } from '../../eval/value';
import { describeChart } from '../../helm/find/find';
import { render } from '../../helm/render';
import type { Rendering } from '../../helm/rendering';
import { applySet } from '../../helm/set';
import { memo } from '../../text/memo';
import { assignmentsOf } from '../helm-sets';
import { chartOf } from './chart';
import type { Release } from './release';

/** Undefined when the chart is not at hand, or the release has no instance. */
export const renderingOf = memo((release: Release): Rendering | undefined => {
  if (release.instance.exists === 'no') return undefined;
  const { directory, environment, options } = release.instance.module.model;
  const owner = JSON.stringify([directory, environment.name, options.ignoresDefaults, release.address]);
  return renderWith(release, userValues(release), owner);
});

/** What the release would deploy with other values. */
export function renderWith(release: Release, values: Value | undefined, owner?: string): Rendering | undefined {
  const found = chartOf(release);
  if ('reason' in found) return undefined;
  return render(found.chart, values, {
    owner,
    name: release.name,
    namespace: release.namespace,
    kubernetesVersion: release.instance.module.model.settings.kubernetesVersion,
    setPaths: release.sets.flatMap(assignmentsOf).flatMap(({ path }) => (path ? [path] : [])),
  });
}

/** What it would deploy with one value changed. */
export function renderWithOne(
  release: Release,
  path: readonly (string | number)[],
  value: Value,
): Rendering | undefined {
  const set = { path, nameAt: value.origin.span, value, maybe: false };
  return renderWith(release, applySet(userValues(release), set, true));
}

/** What Helm is given. Where some values are out of sight, any map may have further keys. */
export function userValues(release: Release): Value | undefined {
  const [{ field, isComplete }, value] = [release, release.verbatim()];
  if (isComplete) return value;
  return value ? openEnded(value) : unknown(field.at);
}

function openEnded(value: Value): Value {
  if (value.kind !== 'object') return value;
  const entries = new Map([...value.entries].map(([name, each]) => [name, { ...each, value: openEnded(each.value) }]));
  return withMarks(object(entries, value.origin, false), value.marks);
}

/** The sentence that ends every message that rests on a chart. */
export function chartNote(release: Release): string {
  const found = chartOf(release);
  return 'reason' in found ? '' : `The chart is ${describeChart(found)}.`;
}
