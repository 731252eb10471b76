import { SEVERITIES } from '../../settings/settings';
import { groupBy, uniqueBy } from '../../text/groups';
import { spanKey } from '../../text/span';
import type { Diagnostic, Fix } from '../rule';
import { MOST_USES } from './listed-places';
import { mergeFixes } from './proposed-fixes';

/** One diagnostic for each mistake, in reading order: a literal that many instances or root modules use is one. */
export function mergeDiagnostics(diagnostics: Iterable<Diagnostic>): Diagnostic[] {
  const groups = groupBy(diagnostics, ({ code, at, distinct }) => `${code} ${spanKey(at)} ${distinct ?? ''}`);
  return [...groups.values()].flatMap(mergeGroup).sort(inReadingOrder);
}

function mergeGroup(group: Diagnostic[]): Diagnostic[] {
  if (group.length === 1) return group;
  const sorted = group.sort((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));
  const [first] = sorted;
  if (!first) return [];
  const shown = sorted.slice(0, MOST_USES);
  const related = uniqueBy(
    // Every place of use stays, for the editor marks each.
    [...shown.flatMap((each) => each.related), ...sorted.flatMap((each) => each.related.filter(({ isUse }) => isUse))],
    ({ at }) => spanKey(at),
  );
  const fixes = (): Fix[] => mergeFixes(sorted.flatMap((each) => each.fixes()));
  const worst = sorted.filter(({ severity }) => severity === first.severity);
  const named = [...new Set(worst.flatMap((each) => each.environments ?? []))];
  const holdsEverywhere = worst.every((each) => each.holdsEverywhere !== false);
  const environments = named.length > 0 ? named : undefined;
  return [{ ...first, related, fixes, environments, holdsEverywhere, sensitive: group.some((each) => each.sensitive) }];
}

function inReadingOrder({ at: a, code: x }: Diagnostic, { at: b, code: y }: Diagnostic): number {
  if (a.file.path !== b.file.path) return a.file.path < b.file.path ? -1 : 1;
  return a.start - b.start || (x === y ? 0 : x < y ? -1 : 1);
}
