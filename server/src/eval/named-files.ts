import { similarName, whyAbsent } from '../module/absence';
import { LOCK_FILE } from '../module/file-kinds';
import type { Unreadable } from '../module/files';
import { localSource } from '../module/sources';
import { attributeNamed, blocksOfType } from '../syntax/walk';
import { baseName, directoryOf, resolvePath } from '../text/path';
import { SourceFile } from '../text/source';
import { type Span, textOf } from '../text/span';
import { asString } from './convert';
import { type FileCall, fileCalls } from './file-calls';
import { type Model, query } from './model';
import type { ModuleCall } from './module-call';
import { evaluateWhole } from './scope';

// What became of the files and folders that a configuration names. A rule reports those that are certainly missing,
// and the others that were not read are listed as skipped.

/** A call of `file()` or its kin whose path is known. */
export interface NamedFile extends FileCall {
  readonly target: string;
  /** `outside` when it may not be read. */
  readonly content: SourceFile | Unreadable | 'outside' | undefined;
  /** For a file that is missing: why that need not make Terraform fail, as a clause. */
  readonly doubt: string | undefined;
}

export const namedFiles = query((model): readonly NamedFile[] =>
  fileCalls(model).flatMap((call): NamedFile[] => {
    const written = asString(call.path);
    // What a backslash means depends on the system that runs Terraform.
    if (!written || call.path.marks?.sensitive || /[\\\0]/.test(written)) return [];
    const target = resolvePath(model.directory, written);
    const content = written.startsWith('~') || !model.files.mayRead(target) ? 'outside' : model.files.read(target);
    return [{ ...call, target, content, doubt: content ? undefined : doubtAbout(model, call, target) }];
  }),
);

/** `Model.includedFiles` alone depends on which rules have run, and after an edit not all do. */
export function filesIncludedBy(model: Model): Set<SourceFile> {
  return new Set([...model.includedFiles, ...sourcesOf(namedFiles(model).filter(readsText))]);
}

/** Those that could be read. */
export function sourcesOf(named: readonly NamedFile[]): SourceFile[] {
  return named.flatMap(({ content }) => (content instanceof SourceFile ? content : []));
}

/** Whether the function needs UTF-8 text. The others take any bytes. */
export function readsText({ call }: FileCall): boolean {
  return call.name.text.endsWith('file');
}

function doubtAbout(model: Model, { call, module, path, isCertain }: FileCall, target: string): string | undefined {
  if (!isCertain) return 'Terraform may not need it';
  if (path.marks?.assumed) return `its path rests on the default of var.${path.marks.assumed}`;
  if (mayBeWritten(model, target)) return 'the configuration may write it';
  if (model.environment.unit?.mayAddFiles) return 'Terragrunt may supply it';
  const startsAtModule = call.args[0] !== undefined && textOf(call.args[0].span).includes('path.module');
  if (!startsAtModule && mayBeChild(model) && !similarName(model.files, target, 'file'))
    return 'its path starts at the root module, which may be another';
  return whyAbsent(model.files, module.module.directory, target, false);
}

/** It takes inputs, and has none of the things that only a root module has. */
function mayBeChild({ root: { module }, environment, variablesFiles, files, directory }: Model): boolean {
  const isRoot =
    module.backend !== undefined ||
    environment.unit !== undefined ||
    module.providers.size > 0 ||
    variablesFiles.documents.length > 0 ||
    files.read(resolvePath(directory, LOCK_FILE)) !== undefined;
  return module.variables.size > 0 && !isRoot;
}

/** The resources that write a file, and the argument that names it. */
const WRITERS: Readonly<Record<string, string>> = {
  local_file: 'filename',
  local_sensitive_file: 'filename',
  archive_file: 'output_path',
  'data.archive_file': 'output_path',
};

function mayBeWritten(model: Model, target: string): boolean {
  const { paths, hasUnknown, scripts } = writers(model);
  return hasUnknown || paths.has(target) || scripts.some((script) => script.includes(baseName(target)));
}

const writers = query((model) => {
  const written = Object.entries(WRITERS).flatMap(([type, argument]) =>
    model.declared(type).map(({ block, repeat }) => {
      const expression = attributeNamed(block.body, argument)?.value;
      return expression && asString(evaluateWhole(expression, repeat.scope));
    }),
  );
  const scripts = model.modules
    .flatMap((module) => [...module.resources.values()])
    .flatMap(({ type, block }) => (type === 'external' ? [block] : blocksOfType(block.body, 'provisioner')))
    // A script that only reads the file does not write it.
    .map(({ span }) => textOf(span).replace(/file\w*\([^)]*\)/g, ''));
  const paths = new Set(written.flatMap((path) => (path ? resolvePath(model.directory, path) : [])));
  return { paths, hasUnknown: written.includes(undefined), scripts };
});

/** A `module` block whose local `source` is no folder. */
export interface MissingSource {
  readonly call: ModuleCall;
  readonly at: Span;
  readonly target: string;
  /** See `NamedFile.doubt`. */
  readonly doubt: string | undefined;
}

/** `terraform init` reads a module even when its count is zero. */
export const missingSources = query((model): readonly MissingSource[] =>
  model.calls.flatMap((call): MissingSource[] => {
    const { directory } = call.module.module;
    const target = localSource(call.block, directory);
    const at = attributeNamed(call.block.body, 'source')?.value.span;
    if (call.child || target === undefined || !at || model.files.list(target)) return [];
    const isLocked = model.files
      .list(directoryOf(target))
      ?.some(({ name, kind }) => kind === 'directory' && name === baseName(target));
    return [
      { call, at, target, doubt: isLocked ? 'it cannot be opened' : whyAbsent(model.files, directory, target, true) },
    ];
  }),
);
