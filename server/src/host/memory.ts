import { getHeapStatistics, setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

const MOST_GARBAGE_BYTES = 20 * 2 ** 20;
const GROWTH_PERCENT = { least: 10, most: 30 };

/** Each edit leaves whole analyses behind, and by default V8 lets the heap grow to four times what is in use. */
export function limitGarbage(): void {
  const wanted = Math.round((100 * MOST_GARBAGE_BYTES) / getHeapStatistics().used_heap_size);
  const percent = Math.max(GROWTH_PERCENT.least, Math.min(GROWTH_PERCENT.most, wanted));
  setFlagsFromString(`--heap-growing-percent=${percent}`);
}

/**
 * Frees at once what many ended analyses held. V8 would mark those along with their successors, take the sum for what
 * is in use, and let the heap grow from there with every edit.
 */
export function collectGarbage(): void {
  setFlagsFromString('--expose-gc');
  runInNewContext('gc()');
}
