// Measures kubetf beside TFLint and `terraform validate`, where those are on PATH.
// Usage: npm run bench [-- [--edits N] [--scale | --chart | --refusals | FOLDER [--file FILE]]]
import { mkdtempSync, readdirSync, rmSync, statSync } from 'node:fs';
import { availableParallelism, cpus, tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { countOf } from '../server/src/text/words';
import { onChart } from './bench/chart';
import { edit } from './bench/editing';
import { onGrowth } from './bench/growth';
import { type Command, percentile, runOnce, show } from './bench/measure';
import { onRefusals } from './bench/refusals';
import { addEnvironments, generate } from './bench/workspace';

const KUBETF: Command = [process.execPath, resolve('dist/cli.js')];
const RUNS = 3;

async function median(measure: () => Promise<number>): Promise<string> {
  const samples: number[] = [];
  while (samples.length < RUNS) samples.push(await measure());
  return `${percentile(samples, 0.5).toFixed(0)} ms`;
}

async function isInstalled(program: string): Promise<boolean> {
  return (await runOnce([program, '--version'], '.')) !== undefined;
}

async function editing(title: string, folder: string, file: string, edits: number, withPeers: boolean): Promise<void> {
  const servers: [string, Command][] = [['kubetf lsp', [...KUBETF, 'lsp', '--stdio']]];
  if (withPeers && (await isInstalled('tflint'))) servers.push(['tflint --langserver', ['tflint', '--langserver']]);
  const typical = (samples: readonly number[]): string =>
    `${percentile(samples, 0.5).toFixed(1)} ms (slowest ${Math.max(...samples).toFixed(1)} ms)`;
  console.log(`\n${title}`);
  for (const [name, command] of servers) {
    try {
      const isOurs = command[0] === KUBETF[0];
      const start = await median(async () => (await edit(command, folder, file, 0, { asksAsEditor: false })).firstMs);
      show('process start to first diagnostics', name, start);
      const measured = await edit(command, folder, file, edits, { hovers: isOurs, asksAsEditor: isOurs });
      show(`edit to diagnostics, first ${edits} edits`, name, typical(measured.editMs));
      if (!isOurs) continue;
      show('processor time that an edit sets off', name, `${measured.editProcessorMs.toFixed(0)} ms`);
      show('hover when idle', name, typical(measured.idleHoverMs));
      show('hover while typing', name, typical(measured.typingHoverMs));
      show('peak memory', name, `${measured.peakMb.toFixed(0)} MB`);
    } catch (error) {
      show('editing', name, `not measured: ${String(error)}`);
    }
  }
}

/** Init would write into a user's folder, so only a generated module is initialized. */
async function validating(module: string, mayInitialize: boolean): Promise<void> {
  if (mayInitialize) await runOnce(['terraform', 'init', '-backend=false', '-input=false'], module);
  const validate = (): ReturnType<typeof runOnce> => runOnce(['terraform', 'validate'], module);
  const works = (await validate())?.code === 0;
  const figure = works
    ? await median(async () => (await validate())?.ms ?? Number.NaN)
    : 'not measured: it is missing, or fails here';
  show('process start to first diagnostics', 'terraform validate', figure);
}

async function checking(title: string, folder: string, withPeers: boolean): Promise<void> {
  const commands: [string, Command][] = [['kubetf check', [...KUBETF, 'check', '--format', 'json', '.']]];
  if (withPeers && (await isInstalled('tflint'))) commands.push(['tflint --recursive', ['tflint', '--recursive']]);
  console.log(`\n${title}`);
  for (const [name, command] of commands) {
    let peakMb = 0;
    const time = await median(async () => {
      const run = await runOnce(command, folder);
      if (command[0] === KUBETF[0] && run?.code !== 0 && run?.code !== 1)
        throw new Error(`${name} failed in ${folder}`);
      peakMb = Math.max(peakMb, run?.peakMb ?? 0);
      return run?.ms ?? Number.NaN;
    });
    // TFLint works in child processes, whose memory is not counted.
    show('the whole folder', name, command[0] === KUBETF[0] ? `${time}, ${peakMb.toFixed(0)} MB` : time);
  }
}

async function onFolder(folder: string, edits: number, chosen: string | undefined): Promise<void> {
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((path) => path.endsWith('.tf') && !path.includes('.terraform'))
    .map((path) => join(folder, path));
  const [largest] = files.toSorted((a, b) => statSync(b).size - statSync(a).size);
  if (!largest) throw new Error(`There is no .tf file in ${folder}.`);
  const file = chosen === undefined ? largest : resolve(folder, chosen);
  await editing(`Editing ${file}`, folder, file, edits, true);
  await validating(dirname(file), false);
  await checking(`Checking ${files.length} files`, folder, true);
}

async function onGenerated(scratch: string, edits: number): Promise<void> {
  const one = generate(join(scratch, 'single'), 1, 143);
  await editing(`Editing one module of ${one.lines} lines`, dirname(one.file), one.file, edits, true);
  await validating(dirname(one.file), true);
  for (const count of [1, 10]) {
    const module = dirname(generate(join(scratch, `environments-${count}`), 1, 143).file);
    addEnvironments(module, count);
    await checking(`Checking that module in ${countOf(count, 'environment')}`, module, false);
  }
  const many = join(scratch, 'many');
  const all = generate(many, 65, 41);
  await checking(`Checking ${all.lines} lines in 65 modules`, many, true);
  await editing('Editing one of those modules, with the whole folder open', many, all.file, edits, false);
}

async function main(): Promise<void> {
  const { values, positionals } = parseArgs({
    options: {
      edits: { type: 'string', default: '24' },
      file: { type: 'string' },
      scale: { type: 'boolean' },
      chart: { type: 'boolean' },
      refusals: { type: 'boolean' },
    },
    allowPositionals: true,
  });
  const edits = Number(values.edits);
  console.log(`${availableParallelism()} cores of ${cpus()[0]?.model}, Node ${process.version}. Times are medians.`);
  if (positionals[0]) return onFolder(resolve(positionals[0]), edits, values.file);
  const scratch = mkdtempSync(join(tmpdir(), 'kubetf-bench-'));
  try {
    if (values.refusals) return await onRefusals(KUBETF, scratch);
    if (values.scale) return await onGrowth(KUBETF, scratch);
    if (!values.chart) await onGenerated(scratch, edits);
    await onChart(KUBETF, join(scratch, 'chart'), edits);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
}

main().catch((error: unknown) => {
  console.error(error instanceof Error ? error.message : error);
  process.exitCode = 1;
});
