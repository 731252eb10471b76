import type { Model } from '../../eval/model';
import { object, unknown, type Value, withMarks } from '../../eval/value';
import { describeChart } from '../../helm/find/find';
import { render } from '../../helm/render';
import type { Rendering } from '../../helm/rendering';
import { applySet } from '../../helm/set';
import type { Skipped } from '../../module/skipped';
import { memo } from '../../text/memo';
import { assignmentsOf } from '../helm-sets';
import { chartOf } from './chart';
import { allReleases } from './index';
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

const UNSEEN_VALUES = 'Some of its values are out of sight, so whether its chart takes them all is not checked.';

/** The releases whose charts are not at hand, or could not be rendered to the end or with all their values. */
export function skippedReleases(model: Model): Skipped[] {
  return allReleases(model).flatMap((release): Skipped[] => {
    const { instance } = release;
    if (instance.exists === 'no') return [];
    const found = chartOf(release);
    const limit = renderingOf(release)?.failures.find(({ kind }) => kind === 'limit');
    const partly = limit ? `Its chart is not rendered in full: ${limit.message}` : !release.isComplete && UNSEEN_VALUES;
    const reason = 'reason' in found ? found.reason : partly;
    // Without the keys of count and for_each, which may be secret and would repeat the entry.
    const subject = instance.resource.address;
    return reason ? [{ kind: 'chart', file: instance.block.span.file.path, reason: `${subject}: ${reason}` }] : [];
  });
}
