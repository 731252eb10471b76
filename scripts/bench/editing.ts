import { spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { createMessageConnection, type Position } from 'vscode-languageserver/node';
import { PROVIDERS } from '../../server/src/lsp/protocol';
import { SKIPPED } from '../../server/src/lsp/skipped-protocol';
import { type Command, peakMegabytes, processorMs } from './measure';

const ANSWER_TIMEOUT_MS = 120_000;
/** Longer than the server waits for the next key. */
const QUIET_MS = 400;
const HOVERS = 12;
/** A fast typist's, and the hover comes halfway between two keys. */
const KEYSTROKE_MS = 100;

export interface Editing {
  readonly firstMs: number;
  readonly editMs: readonly number[];
  /** The mean for an edit, with all that it sets off. */
  readonly editProcessorMs: number;
  readonly idleHoverMs: readonly number[];
  readonly typingHoverMs: readonly number[];
  readonly peakMb: number;
}

/** The first quoted value that ends a line of a resource, a module call or a local. */
const FIRST_VALUE = /^(?:resource|module|locals) [^]*?= "[^"\n]*(?="$)/m;

/** A value changes, and a comment above it, so that every position in the file moves. */
function typed(text: string, count: number): string {
  const letters = 'x'.repeat(count);
  return `# ${letters}\n${text.replace(FIRST_VALUE, (start) => start + letters)}`;
}

/** The name of the last variable that is read, in a text from `typed`. */
function hoverPlace(text: string): Position {
  const lines = typed(text, 0).split('\n');
  const line = lines.findLastIndex((each) => /^[^#]*=.*\bvar\./.test(each));
  return { line: Math.max(line, 0), character: (lines[line]?.indexOf('var.') ?? 0) + 'var.x'.length };
}

/**
 * Starts a language server, opens a file and changes it. Each change is timed until the file's diagnostics are
 * published, and the next waits until the server is idle and has answered what VS Code asks after each analysis.
 */
export async function edit(
  [program, ...args]: Command,
  folder: string,
  file: string,
  edits: number,
  { hovers = false, change = typed, asksAsEditor = true } = {},
): Promise<Editing> {
  const text = readFileSync(file, 'utf8');
  const uri = pathToFileURL(file).href;
  const start = performance.now();
  const child = spawn(program, args, { cwd: dirname(file), stdio: ['pipe', 'pipe', 'ignore'] });
  const connection = createMessageConnection(child.stdout, child.stdin);
  let version = 1;
  let onPublished = (): void => {};
  connection.onNotification('textDocument/publishDiagnostics', (params: { uri: string }) => {
    if (params.uri === uri) onPublished();
  });
  connection.listen();

  const published = (send: () => Promise<void>): Promise<void> =>
    new Promise((resolve, reject) => {
      const timer = setTimeout(() => reject(new Error(`${program} published nothing for ${file}`)), ANSWER_TIMEOUT_MS);
      onPublished = () => resolve(clearTimeout(timer));
      send().catch(reject);
    });
  const type = (): Promise<void> =>
    connection.sendNotification('textDocument/didChange', {
      textDocument: { uri, version: ++version },
      contentChanges: [{ text: change(text, version) }],
    });
  const hover = (): Promise<unknown> =>
    connection.sendRequest('textDocument/hover', { textDocument: { uri }, position: hoverPlace(text) });
  const idle = async (): Promise<void> => {
    for (let before = -1; processorMs(child.pid) > before; await sleep(QUIET_MS)) before = processorMs(child.pid);
  };
  const settle = async (): Promise<void> => {
    await idle();
    if (!asksAsEditor) return;
    await connection.sendRequest('textDocument/codeLens', { textDocument: { uri } });
    for (const method of [PROVIDERS, SKIPPED]) await connection.sendRequest(method, { uri });
  };
  const times = async (
    count: number,
    prepare: () => Promise<unknown>,
    work: () => Promise<unknown>,
  ): Promise<number[]> => {
    const samples: number[] = [];
    while (samples.length < count) {
      await prepare();
      const before = performance.now();
      await work();
      samples.push(performance.now() - before);
    }
    return samples;
  };

  try {
    const rootUri = pathToFileURL(folder).href;
    await connection.sendRequest('initialize', { processId: null, rootUri, capabilities: {} });
    await connection.sendNotification('initialized', {});
    const textDocument = { uri, languageId: 'terraform', version, text };
    await published(() => connection.sendNotification('textDocument/didOpen', { textDocument }));
    const firstMs = performance.now() - start;
    await settle();
    const opened = processorMs(child.pid);
    const editMs = await times(edits, settle, () => published(type));
    await settle();
    const editProcessorMs = (processorMs(child.pid) - opened) / edits;
    const idleHoverMs = await times(hovers ? HOVERS : 0, idle, hover);
    const keystroke = async (): Promise<void> => {
      await sleep(KEYSTROKE_MS / 2);
      await type();
      await sleep(KEYSTROKE_MS / 2);
    };
    const typingHoverMs = await times(hovers ? HOVERS : 0, keystroke, hover);
    await settle();
    return { firstMs, editMs, editProcessorMs, idleHoverMs, typingHoverMs, peakMb: peakMegabytes(child.pid) };
  } finally {
    connection.dispose();
    child.kill();
  }
}
