import type { BinaryFile, DirectoryEntry, Host, Unreadable } from '../module/files';
import { LIMITS } from '../text/limits';
import { baseName, directoryOf, isInside } from '../text/path';
import { SourceFile } from '../text/source';

type Content = SourceFile | Unreadable | undefined;

/** Unsaved buffers over the disk. A file stays the same object while its text does, so its tree is reused. */
export class FileCache {
  private readonly buffers = new Map<string, SourceFile>();
  private readonly contents = new Map<string, Content>();
  private readonly binaries = new Map<string, BinaryFile | Unreadable | undefined>();
  private readonly listings = new Map<string, readonly DirectoryEntry[] | undefined>();
  /** Any change may move a link's target, so none outlasts one. */
  private readonly realPaths = new Map<string, string | undefined>();

  constructor(private readonly host: Host) {}

  read(path: string): Content {
    const buffer = this.buffers.get(path);
    if (buffer && buffer.text.length > LIMITS.fileBytes) {
      return {
        problem: `The file is larger than ${LIMITS.fileBytes / 1024 / 1024} MB, so it is not checked.`,
        severity: 'warning',
      };
    }
    if (buffer) return buffer;
    if (!this.contents.has(path)) {
      const text = this.host.readFile(path);
      this.contents.set(path, typeof text === 'string' ? new SourceFile(path, text) : text);
    }
    return this.contents.get(path);
  }

  readBinary(path: string): BinaryFile | Unreadable | undefined {
    if (!this.binaries.has(path)) {
      const bytes = this.host.readBytes(path);
      this.binaries.set(path, bytes instanceof Uint8Array ? this.binaryAt(path, bytes.length) : bytes);
    }
    return this.binaries.get(path);
  }

  /** If it has gone since, it reads as damaged until word of the change comes. */
  private binaryAt(path: string, size: number): BinaryFile {
    const read = (): Uint8Array => {
      const bytes = this.host.readBytes(path);
      return bytes instanceof Uint8Array ? bytes : new Uint8Array();
    };
    return { path, size, read, answers: new Map() };
  }

  realPath(path: string): string | undefined {
    if (!this.realPaths.has(path)) this.realPaths.set(path, this.host.realPath(path));
    return this.realPaths.get(path);
  }

  /** The text alone, without keeping it. */
  peek(path: string): string | undefined {
    const text = this.buffers.get(path)?.text ?? this.host.readFile(path);
    return typeof text === 'string' ? text : undefined;
  }

  /** Buffers that were never saved are listed too. */
  list(directory: string): readonly DirectoryEntry[] | undefined {
    if (!this.listings.has(directory)) this.listings.set(directory, this.host.readDirectory(directory));
    const saved = this.listings.get(directory);
    const unsaved = [...this.buffers.keys()]
      .filter((path) => directoryOf(path) === directory && !saved?.some(({ name }) => name === baseName(path)))
      .map((path): DirectoryEntry => ({ name: baseName(path), kind: 'file', isLink: false }));
    return unsaved.length > 0 ? [...(saved ?? []), ...unsaved] : saved;
  }

  buffer(path: string): SourceFile | undefined {
    return this.buffers.get(path);
  }

  /** Returns whether readers now see something else. */
  setBuffer(path: string, text: string): boolean {
    const current = this.buffers.get(path) ?? this.contents.get(path);
    const isSame = current instanceof SourceFile && current.text === text;
    this.buffers.set(path, isSame ? current : new SourceFile(path, text));
    this.contents.delete(path);
    this.realPaths.clear();
    return !isSame;
  }

  closeBuffer(path: string): void {
    this.buffers.delete(path);
  }

  /** Forgets what was read at or below a path, and the listings that lead to it. */
  invalidate(path: string): void {
    this.realPaths.clear();
    for (const cache of [this.contents, this.binaries]) {
      for (const file of cache.keys()) if (isInside(path, file)) cache.delete(file);
    }
    for (const directory of this.listings.keys()) {
      if (isInside(path, directory) || isInside(directory, path)) this.listings.delete(directory);
    }
  }

  retainFiles(isNeeded: (path: string) => boolean): void {
    for (const cache of [this.contents, this.binaries]) {
      for (const path of cache.keys()) if (!isNeeded(path)) cache.delete(path);
    }
  }

  retainListings(isNeeded: (directory: string) => boolean): void {
    for (const directory of this.listings.keys()) if (!isNeeded(directory)) this.listings.delete(directory);
  }
}
