import { countOf } from '../../text/words';
import type { Diagnostic } from '../rule';

/** Enough to show that a value is shared, without listing every instance. */
export const MOST_USES = 10;

/** The related places that an output lists. The last place of use counts those that are left out. */
export function listedPlaces({ related }: Diagnostic): Diagnostic['related'] {
  const [last, ...others] = related.filter(({ isUse }) => isUse).slice(MOST_USES - 1);
  if (others.length === 0) return related;
  const leftOut = new Set(others);
  return related
    .filter((each) => !leftOut.has(each))
    .map((each) =>
      each === last ? { ...each, label: `${each.label}, and in ${countOf(others.length, 'more place')}` } : each,
    );
}
