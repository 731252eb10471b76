import type { BinaryFile, Files } from '../../module/files';
import { SourceFile } from '../../text/source';
import { type Allowance, Refusal } from './allowance';
import { helmIgnore } from './helmignore';

/** A chart's file: text, a subchart's archive, or undefined for anything else. */
export type Content = SourceFile | BinaryFile | undefined;

/** These hold nothing that a template reads, and can be huge. */
const TOOL_FOLDERS = new Set(['.git', '.terraform', '.terragrunt-cache']);
const MOST_FOLDER_DEPTH = 32;

export const isSubchartArchive = (name: string): boolean => /^(charts\/[^/]+\/)*charts\/[^/]+\.tgz$/.test(name);

/** The files of a chart's folder, by their names in it, less those that `.helmignore` leaves out. */
export function readFolder(files: Files, top: string, allowance: Allowance): Map<string, Content> {
  const ignoreFile = files.mayRead(`${top}/.helmignore`) ? files.read(`${top}/.helmignore`) : undefined;
  const patterns = ignoreFile instanceof SourceFile ? ignoreFile.text : '';
  allowance.use('chartMetadataBytes', patterns.length);
  const isIgnored = helmIgnore(patterns);
  const contents = new Map<string, Content>();

  const visit = (prefix: string, depth: number): void => {
    if (depth > MOST_FOLDER_DEPTH) throw new Refusal(`its folders nest deeper than the limit of ${MOST_FOLDER_DEPTH}`);
    for (const entry of files.list(`${top}/${prefix}`.slice(0, -1)) ?? []) {
      const name = prefix + entry.name;
      allowance.use('chartEntries', 1);
      if (TOOL_FOLDERS.has(entry.name) || isIgnored(name, entry.kind === 'directory')) continue;
      if (entry.isLink && !files.mayRead(`${top}/${name}`)) {
        throw new Refusal(`its ${name} is a link that leads outside the repository`);
      }
      if (entry.kind === 'directory') visit(`${name}/`, depth + 1);
      else contents.set(name, readContent(files, `${top}/${name}`, isSubchartArchive(name), allowance));
    }
  };
  visit('', 0);
  return contents;
}

function readContent(files: Files, path: string, isArchive: boolean, allowance: Allowance): Content {
  const file = isArchive ? undefined : files.read(path);
  if (file instanceof SourceFile) {
    allowance.use('chartBytes', file.text.length);
    return file;
  }
  const binary = files.readBinary(path);
  if (!binary || 'problem' in binary) return undefined;
  allowance.use('chartBytes', binary.size);
  return isArchive ? binary : undefined;
}
