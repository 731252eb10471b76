import { asString } from '../eval/convert';
import { fileCalls } from '../eval/file-calls';
import type { Model } from '../eval/model';
import { missingSources, namedFiles, readsText } from '../eval/named-files';
import { skippedIn } from '../eval/skipped';
import { UnitCall } from '../eval/unit-call';
import { refutedByReleases, skippedReleases } from '../kube/releases/skipped';
import { whyAbsent } from '../module/absence';
import { isConfigurationFile, isDownloaded, isGenerated, isVariablesFile, UNIT_FILE } from '../module/file-kinds';
import { fileNames } from '../module/module';
import { notLoaded, type Skipped } from '../module/skipped';
import { localSource } from '../module/sources';
import type { OnError } from '../rules/runner/run';
import { resolvePath } from '../text/path';
import { SourceFile } from '../text/source';
import { lineOf, type Span } from '../text/span';

type Source = (model: Model) => Iterable<Skipped>;

const SOURCES: readonly Source[] = [
  unreadableFiles,
  unreadModules,
  unreadNamedFiles,
  unloadedVariablesFiles,
  unknownInputs,
  providersWithoutSchema,
  skippedReleases,
  pastLimits,
];

/** All that the analysis of a root module left out. Ask once its rules have run, as they may add to `skippedIn`. */
export function skippedBy(model: Model, onError: OnError): Skipped[] {
  const list = skippedIn(model);
  for (const source of SOURCES) for (const entry of entriesOf(source, model, onError)) list.add(entry);
  return list.all;
}

/** See `SkippedList.refute`. */
export function notSkippedBy(model: Model, onError: OnError): Skipped[] {
  return [...entriesOf(refutedByReleases, model, onError)];
}

/** A source that throws costs only its own entries. */
function* entriesOf(source: Source, model: Model, onError: OnError): Iterable<Skipped> {
  try {
    yield* source(model);
  } catch (error) {
    onError('the list of what was skipped', error);
  }
}

/** The user's own files whose text was read: the configuration, the loaded variables, and what `file()` names. */
export function filesReadBy(model: Model): string[] {
  const { modules, variablesFiles } = model;
  const named = namedFiles(model).filter((each) => readsText(each) && each.content instanceof SourceFile);
  return [
    ...modules.flatMap(({ documents }) => documents.map(({ file }) => file.path)),
    ...variablesFiles.documents.map(({ file }) => file.path).filter((path) => variablesFiles.loaded.includes(path)),
    ...named.map(({ target }) => target),
    ...(model.environment.unit?.documents() ?? []).map(({ file }) => file.path),
  ].filter((path) => !isGenerated(path));
}

function* unreadableFiles(model: Model): Iterable<Skipped> {
  for (const { unreadable } of [...model.modules, model.variablesFiles])
    for (const { path, problem } of unreadable) yield { kind: 'file', file: path, reason: problem };
}

function* unreadModules(model: Model): Iterable<Skipped> {
  const missing = new Map(missingSources(model).map((each) => [each.call, each]));
  for (const call of model.calls) {
    if (call.child) continue;
    if (call instanceof UnitCall) {
      const reason = 'The module of this unit is not read: it is in another repository. Its inputs are checked.';
      yield { kind: 'module', file: resolvePath(model.directory, UNIT_FILE), reason };
      continue;
    }
    const { directory } = call.module.module;
    const local = localSource(call.block, directory);
    // The source is not quoted, as its address may hold a token.
    let why =
      call.source === undefined ? 'its source is computed' : 'it is not installed. "terraform init" installs it';
    if (local !== undefined) {
      const isEmpty = !fileNames(model.files, local).some(isConfigurationFile);
      const doubt = missing.get(call)?.doubt ?? (isEmpty ? whyAbsent(model.files, directory, local, true) : undefined);
      const state = missing.has(call) ? 'its folder is missing' : 'its folder has no Terraform files';
      why = isEmpty ? [state, doubt].filter(Boolean).join(', and ') : 'it calls itself, or is past a limit';
    }
    yield { kind: 'module', file: call.block.span.file.path, reason: `module.${call.name} is not read: ${why}.` };
  }
}

function* unreadNamedFiles(model: Model): Iterable<Skipped> {
  const about = (span: Span, why: string): Skipped => ({
    kind: 'file',
    file: span.file.path,
    reason: `The file named on line ${lineOf(span)} is not read: ${why}.`,
  });
  for (const each of fileCalls(model)) {
    if (readsText(each) && asString(each.path) === undefined) yield about(each.call.span, 'its path is not known');
  }
  for (const each of namedFiles(model)) {
    const { call, content, target, doubt, isCaught } = each;
    if (!content) {
      if (doubt && !isCaught) yield about(call.span, `it is missing, and ${doubt}`);
    } else if (!readsText(each) || content instanceof SourceFile) continue;
    else if (content === 'outside') yield about(call.span, 'it lies outside the repository');
    else yield { kind: 'file', file: target, reason: content.problem };
  }
}

/** Those beside the root module, and those in its folders that are no modules, such as `env/`. */
function* unloadedVariablesFiles({ directory, files, variablesFiles }: Model): Iterable<Skipped> {
  const below = (files.list(directory) ?? [])
    .filter(({ name, kind, isLink }) => kind === 'directory' && !isLink && !name.startsWith('.'))
    .map(({ name }) => resolvePath(directory, name))
    .filter((folder) => !fileNames(files, folder).some(isConfigurationFile));
  for (const folder of [directory, ...below]) {
    for (const name of fileNames(files, folder).filter(isVariablesFile)) {
      const path = resolvePath(folder, name);
      if (!variablesFiles.loaded.includes(path)) yield notLoaded(path);
    }
  }
  for (const file of variablesFiles.loaded) {
    if (!files.read(file)) yield { kind: 'file', file, reason: 'The settings name this file, and it does not exist.' };
  }
}

function* unknownInputs({ environment: { unit } }: Model): Iterable<Skipped> {
  if (!unit?.hasUnknownInputs()) return;
  const reason = 'Not all inputs of this unit are checked: which it has is known only when Terragrunt runs.';
  yield { kind: 'file', file: resolvePath(unit.directory, UNIT_FILE), reason };
}

function* providersWithoutSchema({ modules, schemas }: Model): Iterable<Skipped> {
  const known = schemas.providers();
  for (const { mode, type, block } of modules.flatMap((module) => [...module.resources.values()])) {
    const [name = type] = type.split('_');
    if (name === 'terraform' || schemas.lookup(mode, type)) continue;
    const which = known.includes(name) ? 'some resources' : 'the resources';
    yield {
      kind: 'provider',
      file: block.span.file.path,
      reason: `There is no schema for ${which} of the provider ${name}, so their arguments are not checked. "kubetf schema" reads it.`,
    };
  }
}

function* pastLimits({ budget, documents }: Model): Iterable<Skipped> {
  const unparsed = documents.flatMap(({ errors }) => errors.filter(({ kind }) => kind === 'limit'));
  for (const span of [...unparsed.map((error) => error.span), ...budget.exceeded.keys()]) {
    if (isDownloaded(span.file.path)) continue;
    const reason = `What starts on line ${lineOf(span)} is past one of kubetf's limits, and is not checked in full.`;
    yield { kind: 'expression', file: span.file.path, reason };
  }
}
