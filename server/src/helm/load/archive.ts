import { posix } from 'node:path';
import { gunzipSync } from 'node:zlib';
import type * as Tar from 'tar/parse';
import { CHART_LIMITS } from '../../text/limits';
import { type Allowance, Refusal } from './allowance';

const GZIP_START = 0x1f;
const SPARE_BYTES = 64 * 1024;
const NOT_AN_ARCHIVE = 'it is damaged, or is not a gzipped tar archive';

/** The files of a chart's archive, by their names below its top folder. Nothing is written to a disk. */
export function unpack(archive: Uint8Array, allowance: Allowance): Map<string, Buffer> {
  const tar = gunzip(archive, allowance);
  // The parser would inflate a second layer by itself, with no limit.
  if (tar[0] === GZIP_START) throw new Refusal(NOT_AN_ARCHIVE);
  const { Parser } = require('tar/parse') as typeof Tar;
  // Without `ondone` it closes in a later turn of the event loop, and until then keeps every chart's bytes.
  const parser = new Parser({ strict: true, brotli: false, zstd: false, ondone: () => {} });
  const files = new Map<string, Buffer>();
  const count = (): void => allowance.use('chartEntries', 1);
  parser.on('meta', count).on('ignoredEntry', count);
  parser.on('error', () => {
    throw new Refusal(NOT_AN_ARCHIVE);
  });
  parser.on('entry', (entry) => {
    count();
    if (entry.type !== 'Directory') {
      // A link has no content, so it is an empty file, as in Helm.
      const name = nameInChart(entry.path);
      const chunks: Buffer[] = [];
      entry.on('end', () => files.set(name, (chunks.length === 1 && chunks[0]) || Buffer.concat(chunks)));
      entry.on('data', (chunk: Buffer) => chunks.push(chunk));
    }
    entry.resume();
  });
  parser.end(tar);
  return files;
}

function gunzip(archive: Uint8Array, allowance: Allowance): Buffer {
  const maxOutputLength = CHART_LIMITS.chartBytes - allowance.used.chartBytes + 1;
  let tar: Buffer;
  try {
    tar = gunzipSync(archive, {
      maxOutputLength,
      chunkSize: Math.min(statedSize(archive), maxOutputLength) + SPARE_BYTES,
    });
  } catch (error) {
    if (error instanceof RangeError) allowance.use('chartBytes', maxOutputLength);
    throw new Refusal(NOT_AN_ARCHIVE);
  }
  allowance.use('chartBytes', tar.length);
  return tar;
}

/** A gzip file ends with its unpacked size. Given room for that at once, zlib need not make the tar twice. */
function statedSize(archive: Uint8Array): number {
  return archive.subarray(-4).reduceRight((size, byte) => size * 256 + byte, 0);
}

function nameInChart(path: string): string {
  const name = posix.normalize(path.split(/[/\\]/).slice(1).join('/'));
  if (/^(\.$|\.\.|\/|[a-z]:\/)/i.test(name)) throw new Refusal("its archive has a path outside the chart's folder");
  return name;
}
