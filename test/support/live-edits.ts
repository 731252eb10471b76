import { expect } from 'vitest';
import { declarationsOf } from '../../server/src/module/declarations';
import { parse } from '../../server/src/syntax/parse';
import { applyEdits } from '../../server/src/text/edit';
import { SourceFile } from '../../server/src/text/source';
import { spanKey } from '../../server/src/text/span';
import { openFiles, ROOT } from './fixture';

/** With text that no edit reaches. A slice is made only where it is the lesser part. */
export function padded(files: Map<string, string>) {
  const text = `locals {\n  padding = "${'x'.repeat(20_000)}"\n}\n`;
  const folders = [...files.keys()].filter((path) => path.endsWith('.tf')).map((path) => path.replace(/[^/]*$/, ''));
  const own = folders.filter((folder) => folder.startsWith(ROOT) && !folder.includes('/.terraform/'));
  return new Map([...files, ...own.map((folder) => [`${folder}padding.tf`, text] as const)]);
}

export function shown({ diagnostics }: ReturnType<typeof openFiles>) {
  return diagnostics().map(({ code, severity, at, message, related, environments }) => ({
    code,
    severity,
    at: spanKey(at),
    message,
    related: related.map((each) => spanKey(each.at)),
    environments,
  }));
}

/** Takes each declaration out and puts it back, in an open workspace. */
export function expectEditsToEndAsFresh(given: Map<string, string>) {
  const files = padded(given);
  const live = openFiles(files);
  const whole = shown(live);
  for (const [path, text] of [...given].filter(([name]) => name.endsWith('.tf'))) {
    live.workspace.setBuffer(path, text);
    for (const { node, address } of declarationsOf(parse(new SourceFile(path, text)))) {
      const without = applyEdits(text, [{ span: node.span, text: '' }]);
      live.workspace.setBuffer(path, without);
      expect(shown(live), `without ${address}`).toEqual(shown(openFiles(new Map([...files, [path, without]]))));
      live.workspace.setBuffer(path, text);
      expect(shown(live), `with ${address} again`).toEqual(whole);
    }
  }
}
