import Module from 'node:module';
import { dirname, join } from 'node:path';
import { installedPath } from './installation';
import { limitHeapGrowth } from './memory';
import { schemaCacheDirectory } from './schema-cache';

/** Node has `enableCompileCache` from 22.8. It covers only files loaded after the call, hence the launchers. */
const node: typeof Module & { enableCompileCache?: (directory: string) => unknown } = Module;

export function runServer(): void {
  limitHeapGrowth('usual');
  runBundle('lsp');
}

export function runBundle(name: 'commands' | 'lsp'): void {
  node.enableCompileCache?.(join(dirname(schemaCacheDirectory()), 'compiled'));
  require(installedPath('dist', `${name}.js`));
}
