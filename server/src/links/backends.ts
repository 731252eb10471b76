import { evaluateBody } from '../eval/body';
import type { Context } from '../eval/context';
import { asString } from '../eval/convert';
import { type Model, query } from '../eval/model';
import { evaluateWhole } from '../eval/scope';
import { isNull, type Value } from '../eval/value';
import { isSourceFolder } from '../module/files';
import { fileNames } from '../module/module';
import { parse } from '../syntax/parse';
import { hasVariable } from '../syntax/walk';
import { relativePath, resolvePath } from '../text/path';
import { SourceFile } from '../text/source';

/** Where a state is kept. A setting that is left out or is not known has no entry. */
export interface StateAddress {
  readonly type: string;
  readonly settings: ReadonlyMap<string, string>;
}

export interface Backend extends StateAddress {
  /** The `-backend-config` file that completes it, from the root module's folder. */
  readonly file?: string;
}

/** The setting that tells one state from its neighbours, and those that say which store holds it. */
const KINDS: ReadonlyMap<string, { readonly key: string; readonly store: readonly string[] }> = new Map([
  ['local', { key: 'path', store: [] }],
  ['s3', { key: 'key', store: ['bucket'] }],
  ['azurerm', { key: 'key', store: ['storage_account_name', 'container_name'] }],
  ['gcs', { key: 'prefix', store: ['bucket'] }],
  ['remote', { key: 'workspaces.name', store: ['organization', 'hostname'] }],
  ['consul', { key: 'path', store: ['address'] }],
  ['http', { key: 'address', store: [] }],
]);

/** `directory` is where Terraform runs. */
export function stateAddress(type: string, config: Value | undefined, directory: string): StateAddress {
  const settings = new Map(settingsIn(config));
  const isLeftOut = (name: string): boolean =>
    !config || (config.kind === 'object' && config.exact && !config.entries.has(name));
  const path = isLeftOut('path') ? 'terraform.tfstate' : settings.get('path');
  if (type === 'local' && path !== undefined) settings.set('path', resolvePath(directory, path));
  const prefix = settings.get('prefix');
  if (prefix !== undefined) settings.set('prefix', prefix.replace(/^\/|\/$/g, ''));
  return { type: type === 'cloud' ? 'remote' : type, settings };
}

function settingsIn(value: Value | undefined, path = ''): [string, string][] {
  if (!value || value.maybe || isNull(value)) return [];
  if (value.kind === 'list') return value.items.length === 1 ? settingsIn(value.items[0], path) : [];
  if (value.kind === 'object')
    return [...value.entries].flatMap(([name, entry]) => settingsIn(entry.value, path ? `${path}.${name}` : name));
  const text = asString(value);
  return text ? [[path, text]] : [];
}

/** Where a root module may keep its state: one place, or one for each file that completes a partial configuration. */
export const backendsOf = query((model): readonly Backend[] => {
  const { directory, environment, root } = model;
  const ofUnit = environment.unit?.backend();
  if (ofUnit) return [stateAddress(ofUnit.type, ofUnit.config, directory)];
  const block = root.module.backend;
  if (!block) return [stateAddress('local', undefined, directory)];
  const written = stateAddress(block.labels[0]?.text ?? 'cloud', evaluateBody(block, root.scope, undefined), directory);
  const kind = KINDS.get(written.type);
  if (!kind || [kind.key, ...kind.store.slice(0, 1)].every((name) => written.settings.has(name))) return [written];
  const completed = backendFiles(model).map(({ file, settings }) => ({
    type: written.type,
    settings: new Map([...written.settings, ...settings]),
    file,
  }));
  return completed.length > 0 ? completed : [written];
});

/** `backendsOf` for a root module whose backend is the same in all its environments, without looking for those. */
export function fixedBackendsOf({ repository }: Context, directory: string): readonly Backend[] | undefined {
  if (repository.unitsOf(directory).length > 0) return undefined;
  return literalBackendsOf(repository.sharedContextOf(directory).modelOf(directory));
}

const literalBackendsOf = query((model) => {
  const { backend } = model.root.module;
  return backend && !hasVariable(backend) ? backendsOf(model) : undefined;
});

const SETTINGS_FILE = /\.tfbackend$|backend.*\.(hcl|tfvars|conf|config|cfg)$/i;

/** Those in the root module's folder, and up to two folders below it. */
function backendFiles({ files, directory, constants }: Model): { file: string; settings: [string, string][] }[] {
  const below = (folder: string): string[] =>
    (files.list(folder) ?? []).filter(isSourceFolder).map(({ name }) => resolvePath(folder, name));
  const folders = [directory, ...below(directory).flatMap((folder) => [folder, ...below(folder)])];
  return folders
    .flatMap((folder) => fileNames(files, folder).map((name) => resolvePath(folder, name)))
    .flatMap((path) => {
      const file = relativePath(directory, path);
      const source = SETTINGS_FILE.test(file) ? files.read(path) : undefined;
      if (!(source instanceof SourceFile)) return [];
      const settings = parse(source).body.attributes.flatMap(({ name, value }) =>
        settingsIn(evaluateWhole(value, constants), name.text),
      );
      return [{ file, settings }];
    });
}

export interface Match {
  readonly workspace: string | undefined;
  /** Both sides say in full which state they mean. */
  readonly isWhole: boolean;
}

/** Whether a state that is read is the one that a backend keeps, and for which of its workspaces. */
export function matchOf(read: StateAddress, workspace: string | undefined, kept: StateAddress): Match | undefined {
  const kind = KINDS.get(read.type);
  if (!kind || read.type !== kept.type) return undefined;
  const stores = kind.store.map((name) => [read.settings.get(name), kept.settings.get(name)]);
  if (stores.some(([a, b]) => a !== undefined && b !== undefined && a !== b)) return undefined;
  const isWhole = !stores[0]?.includes(undefined);
  const prefix = read.settings.get('workspaces.prefix');
  const key = read.settings.get(kind.key) ?? (prefix && workspace && prefix + workspace);
  if (!key) return undefined;
  if (key === kept.settings.get(kind.key)) return { workspace, isWhole };
  const [before, after] = aroundWorkspace(kept, kind.key) ?? [];
  if (before === undefined || after === undefined || !key.startsWith(before) || !key.endsWith(after)) return undefined;
  const named = key.slice(before.length, key.length - after.length);
  return /^[^/]+$/.test(named) ? { workspace: named, isWhole } : undefined;
}

/** A reader may spell out where a workspace's state lies. This is what stands before and after the workspace's name. */
function aroundWorkspace({ type, settings }: StateAddress, keyName: string): [string, string] | undefined {
  const prefix = settings.get('workspaces.prefix');
  if (prefix !== undefined) return [prefix, ''];
  const key = settings.get(keyName);
  if (key === undefined) return undefined;
  if (type === 's3') return [`${settings.get('workspace_key_prefix') ?? 'env:'}/`, `/${key}`];
  if (type === 'azurerm') return [`${key}env:`, ''];
  return type === 'local' ? [`${resolvePath(key, '..')}/terraform.tfstate.d/`, '/terraform.tfstate'] : undefined;
}
