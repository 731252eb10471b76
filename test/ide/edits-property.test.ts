import { expect, test } from 'vitest';
import { hover } from '../../server/src/ide/hover/index';
import { seeded } from '../eval/fuzz-expressions';
import { joinFiles, openFiles } from '../support/fixture';
import { generateWorkspace } from '../support/generated-workspace';
import { padded, shown } from '../support/live-edits';

const SEEDS = Number(process.env.KUBETF_SEEDS ?? 20);
const EDITS = 12;

test('after any run of edits, the result equals a fresh analysis', { timeout: SEEDS * 5000 }, () => {
  let changes = 0;
  for (let seed = 0; seed < SEEDS; seed++) {
    const { below, pick } = seeded(seed);
    const { files: original } = generateWorkspace(seed);
    const files = padded(original);
    const live = openFiles(files);
    // Only an edit of a file that is already open is followed to its slice.
    const buffers = new Map(original);
    for (const [path, text] of buffers) live.workspace.setBuffer(path, text);
    const edits = [
      (text: string) => `\n${text}`,
      (text: string) => text.replace(/"no_?(schedule|execute)"/i, pick(['"NoSchedule"', '"NO_EXECUTE"', '"never"'])),
      (text: string) =>
        text
          .split('\n')
          .toSpliced(below(text.split('\n').length), 1)
          .join('\n'),
      (text: string) =>
        text
          .split('\n\n')
          .toSpliced(below(text.split('\n\n').length), 1)
          .join('\n\n'),
      (text: string) => `${text}\n${pick(pick([...original.values()]).split('\n\n'))}\n`,
    ];
    let before = shown(live);
    for (let count = 0; count < EDITS; count++) {
      const path = pick([...original.keys()]);
      const text = pick(edits)(buffers.get(path) ?? original.get(path)!);
      const way = below(8);
      if (way < 6) {
        buffers.set(path, text);
        live.workspace.setBuffer(path, text);
      } else {
        if (way === 6) files.set(path, text);
        else files.delete(path);
        buffers.delete(path);
        live.workspace.closeBuffer(path);
      }
      // As in the editor: an analysis is left half done, and a request comes in.
      const steps = live.workspace.analyse(pick(live.workspace.rootsOf(path))).steps();
      for (let left = below(200); left > 0; left--) steps.next();
      hover(live.workspace, path, below(text.length));
      if (below(2) === 0) continue;

      const fresh = openFiles(files);
      for (const [open, typed] of buffers) fresh.workspace.setBuffer(open, typed);
      const now = shown(live);
      expect(now, `seed ${seed}, edit ${count}\n${joinFiles(new Map([...files, ...buffers]))}`).toEqual(shown(fresh));
      if (JSON.stringify(now) !== JSON.stringify(before)) changes++;
      before = now;
    }
  }
  // Edits that change no finding would prove nothing.
  expect(changes).toBeGreaterThan(SEEDS);
});
