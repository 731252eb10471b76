import type { BinaryFile, Files } from '../../module/files';
import { groupBy } from '../../text/groups';
import { LIMITS } from '../../text/limits';
import { memo } from '../../text/memo';
import { SourceFile } from '../../text/source';
import { type Chart, type NoChart, PackedFile } from '../chart';
import { dropOldTrees, treeOf } from '../template/trees';
import { Allowance, checkDepth, Refusal, unlessRefused } from './allowance';
import { unpack } from './archive';
import { CompressedFile, isWorthCompressing } from './compressed-file';
import { type Content, isSubchartArchive, readFolder } from './folder';
import { readMetadata } from './metadata';

type Entry = readonly [name: string, content: Content];

const NOT_IN_FILES = /^(Chart\.(yaml|lock)$|values\.(yaml|schema\.json)$|templates\/|charts\/(?!.*\.prov$))/;
const REQUIREMENTS = /^requirements\.(yaml|lock)$/;

/** The chart in a folder or an archive, with the subcharts under its `charts/`. The reason is a clause. */
export function loadChart(files: Files, path: string, allowance: Allowance = new Allowance()): Chart | NoChart {
  dropOldTrees();
  return unlessRefused(() => {
    if (files.list(path)) {
      // Looking first spares a walk through a folder that is no chart.
      if (!files.read(`${path}/Chart.yaml`)) throw new Refusal('it has no Chart.yaml');
      return assemble(path, [...readFolder(files, path, allowance)], allowance, 0);
    }
    const archive = files.readBinary(path);
    if (!archive) throw new Refusal('it does not exist');
    if ('problem' in archive) throw new Refusal(archive.problem.replace(/^This( file)?/, 'it').replace(/\.$/, ''));
    return savedArchive(archive, allowance);
  });
}

/** The chart in an archive that is at hand as bytes. */
export function loadArchive(path: string, bytes: Uint8Array): Chart | NoChart {
  return unlessRefused(() => fromArchive(path, bytes, new Allowance(), 0));
}

const loadedOnce = memo((archive: BinaryFile) => {
  const cost = new Allowance();
  return { cost, chart: unlessRefused(() => fromArchive(archive.path, archive.read(), cost, 0)) };
});

function savedArchive(archive: BinaryFile, allowance: Allowance): Chart {
  const { cost, chart } = loadedOnce(archive);
  if ('reason' in chart) throw new Refusal(chart.reason);
  allowance.add(cost);
  return chart;
}

function fromArchive(path: string, archive: Uint8Array, allowance: Allowance, depth: number): Chart {
  const entries = [...unpack(archive, allowance)].map(([name, bytes]): Entry => {
    if (isSubchartArchive(name)) return [name, innerArchive(`${path}/${name}`, new Uint8Array(bytes))];
    if (bytes.length > LIMITS.fileBytes || bytes.includes(0)) return [name, undefined];
    if (isWorthCompressing(name, bytes)) return [name, new CompressedFile(`${path}/${name}`, bytes)];
    return [name, new PackedFile(`${path}/${name}`, new TextDecoder().decode(bytes))];
  });
  return assemble(path, entries, allowance, depth);
}

/** Give it a copy, since the chart keeps it and a view would keep the whole tar. */
function innerArchive(path: string, bytes: Uint8Array): BinaryFile {
  return { path, size: bytes.length, read: () => bytes, answers: new Map() };
}

const tokensIn = memo((template: SourceFile) => treeOf(template).tokens);

/** The chart last made from a Chart.yaml. It is used again while all its parts are the same. */
const lastOf = memo<SourceFile, { parts?: readonly unknown[]; chart?: Chart }>(() => ({}));

function assemble(path: string, entries: readonly Entry[], allowance: Allowance, depth: number): Chart {
  checkDepth(depth);
  const contents = new Map(entries.toSorted(([a], [b]) => (a < b ? -1 : 1)));
  const text = (name: string): SourceFile | undefined => {
    const content = contents.get(name);
    if (content instanceof SourceFile) return content;
    if (!contents.has(name)) return undefined;
    throw new Refusal(`its ${name} is not text, or is larger than the limit of ${LIMITS.fileBytes / 2 ** 20} MB`);
  };
  const metadataFile = text('Chart.yaml');
  if (!metadataFile) throw new Refusal(depth > 0 ? 'a subchart has no Chart.yaml' : 'it has no Chart.yaml');
  const requirements = text('requirements.yaml');
  allowance.use('chartMetadataBytes', metadataFile.text.length + (requirements?.text.length ?? 0));
  allowance.use('chartValuesBytes', text('values.yaml')?.text.length ?? 0);
  for (const name of contents.keys()) {
    const template = name.startsWith('templates/') && text(name);
    if (template) allowance.use('templateTokens', tokensIn(template));
  }
  const isPacked = metadataFile instanceof PackedFile;
  const subcharts = subchartsOf(path, [...contents], isPacked, allowance, depth + 1);

  const last = lastOf(metadataFile);
  const parts = [...contents.keys(), ...contents.values(), ...subcharts];
  if (last.chart && areSame(last.parts ?? [], parts)) return last.chart;

  const metadata = readMetadata(metadataFile, requirements);
  const templates = new Map<string, SourceFile>();
  const files = new Map<string, SourceFile | undefined>();
  for (const [name, content] of contents) {
    const template = name.startsWith('templates/') && text(name);
    if (template) templates.set(name, template);
    if (NOT_IN_FILES.test(name) || (REQUIREMENTS.test(name) && metadata.apiVersion !== 'v1')) continue;
    // Bytes that are not UTF-8 were replaced, so a checksum or an encoding of the text would be wrong.
    const isWhole =
      content instanceof CompressedFile || (content instanceof SourceFile && !content.text.includes('\uFFFD'));
    files.set(name, isWhole ? content : undefined);
  }
  last.parts = parts;
  last.chart = {
    path,
    isPacked,
    metadata,
    metadataFile,
    values: text('values.yaml'),
    schema: text('values.schema.json'),
    templates,
    files,
    crds: [...files].flatMap(([name, file]) => (file && /^crds\/.*\.(ya?ml|json)$/i.test(name) ? file : [])),
    subcharts,
    answers: new Map(),
  };
  return last.chart;
}

export function areSame(a: readonly unknown[], b: readonly unknown[]): boolean {
  return a.length === b.length && a.every((part, index) => part === b[index]);
}

function subchartsOf(path: string, entries: Entry[], isPacked: boolean, allowance: Allowance, depth: number): Chart[] {
  const inside = entries.filter(([name]) => /^charts\/[^_.]/.test(name) && !name.endsWith('.prov'));
  return [...groupBy(inside, ([name]) => name.split('/', 2).join('/'))].flatMap(([top, own]) => {
    if (!top.endsWith('.tgz')) {
      const below = own
        .filter(([name]) => name !== top)
        .map(([name, file]): Entry => [name.slice(top.length + 1), file]);
      return below.length > 0 ? assemble(`${path}/${top}`, below, allowance, depth) : [];
    }
    const archive = own[0]?.[1];
    if (!archive || archive instanceof SourceFile) throw new Refusal(`its ${top} cannot be read, or is too large`);
    return isPacked ? fromArchive(archive.path, archive.read(), allowance, depth) : savedArchive(archive, allowance);
  });
}
