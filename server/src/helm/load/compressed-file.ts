import { isUtf8 } from 'node:buffer';
import { compressed, decompressed } from '../../text/compressed';
import { PackedFile } from '../chart';

const LARGE_BYTES = 16 * 1024;
const OFTEN_READ = /(^|\/)(values\.(yaml|schema\.json)|_[^/]*)$/;

/** Readers such as `positionAt` ask for one file's text many times in a row. */
let last: { readonly kept: Uint8Array; readonly text: string } | undefined;

/** A large file that is seldom read, such as a CRD or a dashboard. Only the text of the last one to be read is kept. */
export class CompressedFile extends PackedFile {
  constructor(path: string, bytes: Uint8Array) {
    super(path, '');
    const kept = compressed(bytes);
    const get = (): string => (last = last?.kept === kept ? last : { kept, text: decompressed(kept) }).text;
    Object.defineProperty(this, 'text', { get });
  }
}

export function isWorthCompressing(name: string, bytes: Uint8Array): boolean {
  return bytes.length >= LARGE_BYTES && !OFTEN_READ.test(name) && isUtf8(bytes);
}
