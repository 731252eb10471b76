import { dropOldTrees } from '../template/trees';
import { withinLimit } from './effort';
import { Key } from './key';
import type { Library, Member } from './library';
import { Run } from './run';
import { constant, type Dict, dictOf, OPAQUE, type Possible, readAlso, type Shape } from './shapes';

/** A chart or a subchart, with its part of the keys and the `$` of its templates. */
export interface Scope {
  readonly member: Member;
  readonly values: Key;
  readonly context: Dict;
  readonly parent: Key | undefined;
}

/** The keys that were reached, and what the run that reached them saw of `tpl`. */
export interface Survey {
  readonly root: Key;
  readonly run: Pick<Run, 'usesTpl' | 'texts' | 'files'>;
  /** The run went past a limit or a template does not parse, so every key counts as read. */
  readonly isCutShort: boolean;
}

/** Lets `work` run templates against a new tree of keys, and then follows the values that are copied within it. */
export function survey(library: Library, work: (run: Run, scopes: readonly Scope[], root: Key) => void): Survey {
  dropOldTrees();
  const root = new Key();
  const scopes: Scope[] = [];
  addScope(library.top, root, undefined, scopes);
  const roots = new Set<Shape>(scopes.flatMap(({ values, context }) => [values, context]));
  const run = new Run(library, (shape) => roots.has(shape));
  const hasEnded = withinLimit(() => {
    work(run, scopes, root);
    // A copy of a copy is followed in one of the two orders.
    const copies = [...run.copies.values()];
    for (const { key, value } of [...copies, ...copies.slice(0, -1).toReversed()]) run.follow(key, value);
    for (const scope of scopes) passGlobalsUp(scope);
  });
  const isCutShort = !hasEnded || !library.isReadable;
  root.isWhole ||= isCutShort;
  root.settle();
  const { usesTpl, texts, files } = run;
  return { root, run: { usesTpl, texts, files }, isCutShort };
}

/** Subcharts come before their parents. */
function addScope(member: Member, values: Key, parent: Key | undefined, scopes: Scope[]): Dict {
  const subcharts = member.members.map((each): [string, Possible] => [
    each.name,
    [addScope(each, values.child(each.name), values, scopes), ...OPAQUE],
  ]);
  const fields: Record<string, Possible> = {
    Values: [values],
    Subcharts: [dictOf(subcharts)],
    Files: [{ kind: 'files', chart: member.chart }],
    Chart: [withOthers('Name', member.name)],
    Template: [withOthers('BasePath', `${member.prefix}/templates`)],
  };
  const context = dictOf(Object.entries(fields), true);
  scopes.push({ member, values, context, parent });
  return context;
}

/** One known field among others that are not. */
function withOthers(name: string, value: string): Dict {
  return dictOf([[name, constant(value)]], true);
}

/** A subchart's `global` holds its parent's. */
function passGlobalsUp({ values, parent }: Scope): void {
  if (!parent) return;
  if (values.isWhole) parent.child('global').isWhole = true;
  for (const key of [values.children.get('global'), values.any]) if (key) readAlso(key, [parent.child('global')]);
}
