import Module from 'node:module';
import { dirname, join } from 'node:path';
import { setFlagsFromString } from 'node:v8';
import { installedPath } from './installation';
import { schemaCacheDirectory } from './schema-cache';

/** Node has `enableCompileCache` from 22.8. It covers only files loaded after the call, hence the launchers. */
const node: typeof Module & { enableCompileCache?: (directory: string) => unknown } = Module;

export function runServer(): void {
  // Each edit leaves a whole analysis behind, and by default V8 lets the heap grow to four times what is in use.
  setFlagsFromString('--heap-growing-percent=30');
  runBundle('lsp');
}

export function runBundle(name: 'commands' | 'lsp'): void {
  node.enableCompileCache?.(join(dirname(schemaCacheDirectory()), 'compiled'));
  require(installedPath('dist', `${name}.js`));
}
