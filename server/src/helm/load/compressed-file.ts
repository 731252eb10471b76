import { brotliCompressSync, brotliDecompressSync, constants } from 'node:zlib';
import { PackedFile } from '../chart';

const FASTEST = { params: { [constants.BROTLI_PARAM_QUALITY]: 0 } };

/** A large file that is seldom read, such as a CRD or a dashboard. Each read of its text unpacks it again. */
export class CompressedFile extends PackedFile {
  constructor(path: string, bytes: Uint8Array) {
    super(path, '');
    Object.defineProperty(this, 'text', { get: readerOf(brotliCompressSync(bytes, FASTEST)) });
  }
}

function readerOf(compressed: Uint8Array): () => string {
  return () => new TextDecoder().decode(brotliDecompressSync(compressed));
}
