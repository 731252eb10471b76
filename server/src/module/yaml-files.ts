import { interned } from '../text/memo';
import { ancestors } from '../text/path';
import { SourceFile } from '../text/source';
import { type Files, isSourceFolder } from './files';

export interface YamlFile {
  readonly file: SourceFile;
  /** The nearest folder above it that holds Terraform. */
  readonly home: string | undefined;
}

const MOST_FOLDERS = 1_000;
const MOST_FILES = 2_000;

/** The YAML files of the repository around a folder, nearest first, without those of charts. A large one is searched in part. */
export function yamlFilesAround(directory: string, files: Files): YamlFile[] {
  const found: YamlFile[] = [];
  const seen = new Set<string>();
  for (const top of ancestors(directory)) {
    if (top !== directory && !files.mayRead(top)) break;
    const folders: { path: string; home?: string | undefined }[] = [{ path: top }];
    for (const { path, home: outer } of folders) {
      if (seen.size >= MOST_FOLDERS || found.length >= MOST_FILES) return found;
      if (seen.has(path)) continue;
      seen.add(path);
      const entries = files.list(path) ?? [];
      if (entries.some(({ name }) => name === 'Chart.yaml')) continue;
      const home = entries.some(({ name }) => name.endsWith('.tf')) ? path : outer;
      for (const entry of entries.filter(({ isLink }) => !isLink)) {
        const inner = `${path.replace(/\/$/, '')}/${entry.name}`;
        // Each root module that searches keeps the paths, and they are the same for all.
        if (isSourceFolder(entry)) folders.push({ path: interned(inner), home });
        const file = entry.kind === 'file' && /\.ya?ml$/.test(entry.name) ? files.read(inner) : undefined;
        if (file instanceof SourceFile) found.push({ file, home });
      }
    }
  }
  return found;
}
