import type { default as createIgnore, Ignore } from 'ignore';
import { memoByText } from '../text/memo';
import { relativePath } from '../text/path';

export interface IgnoreFile {
  readonly directory: string;
  readonly patterns: Ignore;
}

export function parseIgnoreFile(directory: string, text: string): IgnoreFile {
  return { directory, patterns: patternsIn(text) };
}

const patternsIn = memoByText((text): Ignore => {
  const ignore = require('ignore') as typeof createIgnore;
  return ignore({ ignorecase: false, allowRelativePaths: true }).add(text);
});

/** The files are given from the top down. The deepest that has a say decides. */
export function isIgnored(files: readonly IgnoreFile[], path: string, isFolder: boolean): boolean {
  for (const { directory, patterns } of files.toReversed()) {
    const { ignored, unignored } = patterns.test(relativePath(directory, path) + (isFolder ? '/' : ''));
    if (ignored || unignored) return ignored;
  }
  return false;
}
