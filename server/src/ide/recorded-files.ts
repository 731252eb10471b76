import type { BinaryFile, ChartPlaces, DirectoryEntry, Encoding, Files, Host, Unreadable } from '../module/files';
import { ancestors, isInside, resolvePath } from '../text/path';
import type { SourceFile } from '../text/source';
import type { FileCache } from './file-cache';

/** Binary files are charts' archives, which hold about so many times their size. */
const PACKING_RATIO = 8;

/** The files of one analysis. It remembers what was asked for, present or not, so that a change can end it. */
export class RecordedFiles implements Files {
  readonly paths = new Set<string>();
  readonly directories = new Set<string>();
  /** What was asked of the disk, even where a buffer is open. */
  readonly encodings = new Map<string, Encoding | undefined>();
  /** Characters and bytes, which say roughly what the work costs. */
  volume = 0;
  private bounds: readonly string[] | undefined;

  constructor(
    private readonly cache: FileCache,
    private readonly host: Host,
    private readonly root: string,
    private readonly folders: readonly string[],
  ) {}

  read(path: string): SourceFile | Unreadable | undefined {
    const file = this.cache.read(path);
    this.note(path, file && 'text' in file ? file.text.length : 0);
    return file;
  }

  readBinary(path: string): BinaryFile | Unreadable | undefined {
    const file = this.cache.readBinary(path);
    this.note(path, file && 'size' in file ? file.size * PACKING_RATIO : 0);
    return file;
  }

  chartPlaces(): ChartPlaces {
    return this.host.chartPlaces();
  }

  encodingOf(path: string): Encoding | undefined {
    if (!this.encodings.has(path)) this.encodings.set(path, this.host.encodingOf(path));
    return this.encodings.get(path);
  }

  list(directory: string): readonly DirectoryEntry[] | undefined {
    this.directories.add(directory);
    return this.cache.list(directory);
  }

  mayRead(path: string): boolean {
    this.bounds ??= [this.repository() ?? this.root, ...this.folders].flatMap((top) => [
      top,
      this.cache.realPath(top) ?? top,
    ]);
    const target = this.cache.realPath(path) ?? path;
    return this.bounds.some((top) => isInside(top, target));
  }

  include({ paths, directories }: RecordedFiles): void {
    for (const path of paths) this.paths.add(path);
    for (const directory of directories) this.directories.add(directory);
  }

  /** Whether a change to a file or directory could change what was read. A new text changes no listing. */
  isAffectedBy(changed: string, isOnlyText: boolean): boolean {
    if (isOnlyText || this.paths.has(changed)) return this.paths.has(changed);
    for (const path of this.paths) if (isInside(changed, path)) return true;
    for (const directory of this.directories) if (isInside(changed, directory)) return true;
    return this.directories.has(resolvePath(changed, '..'));
  }

  private note(path: string, length: number): void {
    if (!this.paths.has(path)) this.volume += length;
    this.paths.add(path);
  }

  private repository(): string | undefined {
    return [...ancestors(this.root)].find(
      (directory) => this.cache.realPath(resolvePath(directory, '.git')) !== undefined,
    );
  }
}
