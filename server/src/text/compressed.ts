import { brotliCompressSync, brotliDecompressSync, constants } from 'node:zlib';

const FASTEST = { params: { [constants.BROTLI_PARAM_QUALITY]: 0 } };

/** For a large text that is seldom read. Equal texts give equal bytes. */
export function compressed(text: string | Uint8Array): Buffer {
  // A copy, since the result is a view of a larger buffer.
  return Buffer.from(new Uint8Array(brotliCompressSync(text, FASTEST)).buffer);
}

export function decompressed(bytes: Uint8Array): string {
  return new TextDecoder().decode(brotliDecompressSync(bytes));
}
