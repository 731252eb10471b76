import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

/**
 * Frees at once what many ended analyses held. V8 would mark those along with their successors, take the sum for what
 * is in use, and let the heap grow from there with every edit.
 */
export function collectGarbage(): void {
  setFlagsFromString('--expose-gc');
  runInNewContext('gc()');
}
