import { memo } from '../../text/memo';
import type { SourceFile } from '../../text/source';
import type { Template } from './ast';
import { parseTemplate } from './parse';

// A tree is several times the size of its text. With many charts, those not used lately are dropped and parsed again.

/** Some 12 MB. The largest public charts take about 100,000. */
const MOST_TOKENS = 110_000;
/** A tree keeps its text alive, even after the file has changed. */
const CHARACTERS_PER_TOKEN = 100;

interface Kept {
  tree: Template | undefined;
  lastUse: number;
}

const keptOf = memo<SourceFile, Kept>(() => ({ tree: undefined, lastUse: 0 }));
const weights = new Map<Kept, number>();
let weight = 0;
let uses = 0;

/** Whatever outlasts a rendering or a survey must keep the file, and not its tree. */
export function treeOf(file: SourceFile): Template {
  const kept = keptOf(file);
  kept.lastUse = ++uses;
  if (kept.tree) return kept.tree;
  const tree = parseTemplate(file);
  const own = tree.tokens + Math.ceil(file.text.length / CHARACTERS_PER_TOKEN);
  weights.set(kept, own);
  weight += own;
  return (kept.tree = tree);
}

/** Called only between pieces of work, so that none has to parse a file twice. */
export function dropOldTrees(): void {
  if (weight <= MOST_TOKENS) return;
  for (const [kept, own] of [...weights].sort(([a], [b]) => a.lastUse - b.lastUse)) {
    if (weight <= MOST_TOKENS) return;
    kept.tree = undefined;
    weights.delete(kept);
    weight -= own;
  }
}
