import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

/** By default V8 lets the heap grow to four times what is in use. The less it may grow, the more often it is marked. */
const GROWTH_PERCENT = { usual: 30, tight: 10 };

/** Each edit leaves whole analyses behind. */
export function limitHeapGrowth(limit: keyof typeof GROWTH_PERCENT): void {
  setFlagsFromString(`--heap-growing-percent=${GROWTH_PERCENT[limit]}`);
}

/**
 * Frees at once what many ended analyses held. V8 would mark those along with their successors, take the sum for what
 * is in use, and let the heap grow from there with every edit.
 */
export function collectGarbage(): void {
  setFlagsFromString('--expose-gc');
  runInNewContext('gc()');
}
