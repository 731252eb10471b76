import type { Model } from '../../eval/model';
import type { Skipped } from '../../module/skipped';
import { chartOf } from './chart';
import { allReleases } from './index';
import type { Release } from './release';
import { renderingOf } from './rendering';

const UNSEEN_VALUES = 'Some of its values are out of sight, so whether its chart takes them all is not checked.';
const TURNED_OFF = 'It is turned off in every environment that was checked, so its chart is not read.';

/** The releases that are turned off, whose charts are not at hand, or that are not rendered in full. */
export function skippedReleases(model: Model): Skipped[] {
  return allReleases(model).flatMap((release) => {
    const reason = whySkipped(release);
    return reason === undefined ? [] : [entryFor(release, reason)];
  });
}

/** The entries that another environment or root module would add by turning off a release that this one has. */
export function refutedByReleases(model: Model): Skipped[] {
  return allReleases(model)
    .filter(({ instance }) => instance.exists !== 'no')
    .map((release) => entryFor(release, TURNED_OFF));
}

function whySkipped(release: Release): string | undefined {
  const { exists, module } = release.instance;
  // A published module may offer dozens of add-ons that its user never asked for.
  if (exists === 'no') return module.isDownloaded ? undefined : TURNED_OFF;
  const found = chartOf(release);
  if ('reason' in found) return found.reason;
  const limit = renderingOf(release)?.failures.find(({ kind }) => kind === 'limit');
  if (limit) return `Its chart is not rendered in full: ${limit.message}`;
  return release.isComplete ? undefined : UNSEEN_VALUES;
}

/** Without the keys of count and for_each, which may be secret and would repeat the entry. */
function entryFor({ instance }: Release, reason: string): Skipped {
  return { kind: 'chart', file: instance.block.span.file.path, reason: `${instance.resource.address}: ${reason}` };
}
