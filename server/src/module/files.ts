import type { SourceFile } from '../text/source';

export interface DirectoryEntry {
  readonly name: string;
  /** Of the target, for a symbolic link. Devices, pipes and broken links are `other`. */
  readonly kind: 'file' | 'directory' | 'other';
  readonly isLink: boolean;
}

/** A folder that may hold the user's own code. */
export function isSourceFolder({ name, kind }: DirectoryEntry): boolean {
  return kind === 'directory' && !name.startsWith('.') && name !== 'node_modules';
}

/** A file that exists but gives no text. */
export interface Unreadable {
  /** A sentence that names the cause: UTF-16, binary, too large, no permission. */
  readonly problem: string;
  /** Set where Terraform may well read the file. */
  readonly severity?: 'warning' | 'information';
}

/** What a file's text does not show of its bytes. */
export interface Encoding {
  readonly isUtf8: boolean;
  /** It starts with a byte order mark. */
  readonly hasMark: boolean;
}

/** One immutable version of a file that is not text. */
export interface BinaryFile {
  readonly path: string;
  readonly size: number;
  /** An archive is unpacked once, so its bytes are not kept. */
  read(): Uint8Array;
  /** See `memo`. */
  readonly answers: Map<unknown, unknown>;
}

/** Where this user's downloaded charts lie. */
export interface ChartPlaces {
  /** Helm's repository cache. */
  readonly helmCache: string;
  /** Helm's `repositories.yaml`. */
  readonly helmRepositories: string;
  /** What `kubetf fetch` writes to. */
  readonly ownCache: string;
}

/** All that the core knows of a disk. No method throws. */
export interface Host {
  /** The text of a regular file, without its byte order mark; undefined when there is no such file. */
  readFile(path: string): string | Unreadable | undefined;
  /** As `readFile`, for an archive. */
  readBytes(path: string): Uint8Array | Unreadable | undefined;
  chartPlaces(): ChartPlaces;
  /** Undefined when the file cannot be read. */
  encodingOf(path: string): Encoding | undefined;
  /** Undefined when the path is not a directory that can be read. */
  readDirectory(path: string): readonly DirectoryEntry[] | undefined;
  /** The path with its symbolic links resolved; undefined when it leads nowhere. */
  realPath(path: string): string | undefined;
}

/** The files as one analysis sees them: unsaved buffers over the disk. */
export interface Files {
  /** The same object for as long as the text is unchanged. */
  read(path: string): SourceFile | Unreadable | undefined;
  /** The file as it is saved: the same object for as long as it is unchanged. */
  readBinary(path: string): BinaryFile | Unreadable | undefined;
  chartPlaces(): ChartPlaces;
  /** Of the file as it is saved. */
  encodingOf(path: string): Encoding | undefined;
  list(directory: string): readonly DirectoryEntry[] | undefined;
  /** Whether a path that a configuration names lies in the workspace or repository, links resolved. */
  mayRead(path: string): boolean;
}
