import type { SchemaStore } from '../schema/store';
import type { Attribute, Block, Document } from '../syntax/ast';
import { attributeNamed } from '../syntax/walk';
import { memo } from '../text/memo';
import { resolvePath } from '../text/path';
import { SourceFile } from '../text/source';
import { documentOf } from './documents';
import { configurationFiles, isOverrideFile } from './file-kinds';
import type { Files, Unreadable } from './files';
import { applyOverride } from './override';

export interface UnreadableFile extends Unreadable {
  readonly path: string;
}

export interface Resource {
  readonly mode: 'resource' | 'data';
  readonly type: string;
  readonly name: string;
  /** `TYPE.NAME` or `data.TYPE.NAME`. */
  readonly address: string;
  readonly block: Block;
}

/** The declarations of one directory, with its override files applied. Of two with one name, the first stands. */
export class Module {
  readonly variables = new Map<string, Block>();
  readonly locals = new Map<string, Attribute>();
  readonly outputs = new Map<string, Block>();
  readonly calls = new Map<string, Block>();
  /** By address. */
  readonly resources = new Map<string, Resource>();
  /** By `NAME` or `NAME.ALIAS`. */
  readonly providers = new Map<string, Block>();
  /** The `terraform` blocks, those of override files last. */
  readonly settings: Block[] = [];
  /** See `memo`. */
  readonly answers = new Map<unknown, unknown>();

  constructor(
    readonly directory: string,
    readonly documents: readonly Document[],
    readonly unreadable: readonly UnreadableFile[],
  ) {
    for (const overriding of [false, true]) {
      for (const { file, body } of this.documents) {
        if (isOverrideFile(file.path) === overriding) for (const block of body.blocks) this.declare(block, overriding);
      }
    }
  }

  /** Whether a declaration may be missing because a file could not be read or parsed. */
  get isIncomplete(): boolean {
    return this.unreadable.length > 0 || this.documents.some((document) => document.errors.length > 0);
  }

  /** Its `backend` or `cloud` block, which only a root module has. */
  get backend(): Block | undefined {
    return this.settings
      .flatMap(({ body }) => body.blocks)
      .findLast(({ type }) => /^(?:backend|cloud)$/.test(type.text));
  }

  private declare(block: Block, overriding: boolean): void {
    const [first, second] = block.labels.map((label) => label.text);
    const merged = (base: Block | undefined): Block =>
      base && overriding ? applyOverride(base, block) : (base ?? block);
    const keep = (table: Map<string, Block>, name: string | undefined): void => {
      if (name !== undefined) table.set(name, merged(table.get(name)));
    };
    const mode = block.type.text;
    switch (mode) {
      case 'variable':
        return keep(this.variables, first);
      case 'output':
        return keep(this.outputs, first);
      case 'module':
        return keep(this.calls, first);
      case 'provider': {
        const alias = literalArgument(block, 'alias');
        return keep(this.providers, alias === undefined ? first : `${first}.${alias}`);
      }
      case 'terraform':
        this.settings.push(block);
        return;
      case 'locals':
        for (const local of block.body.attributes) {
          if (overriding || !this.locals.has(local.name.text)) this.locals.set(local.name.text, local);
        }
        return;
      case 'resource':
      case 'data': {
        if (first === undefined || second === undefined) return;
        const address = `${mode === 'data' ? 'data.' : ''}${first}.${second}`;
        const declared = merged(this.resources.get(address)?.block);
        this.resources.set(address, { mode, type: first, name: second, address, block: declared });
      }
    }
  }
}

/** Kept on the module's first file, so that it goes when that does. */
const latestWith = memo<Document, { module?: Module }>(() => ({}));

/** The same object for all callers while its files stay the same, and with it all that was worked out from it. */
export function moduleIn(directory: string, files: Files, schemas: SchemaStore): Module {
  const documents: Document[] = [];
  const unreadable: UnreadableFile[] = [];
  for (const name of configurationFiles(fileNames(files, directory))) {
    const path = resolvePath(directory, name);
    const file = files.read(path);
    if (file instanceof SourceFile) documents.push(documentOf(file, schemas));
    else if (file) unreadable.push({ path, ...file });
  }
  const [first] = documents;
  if (!first || unreadable.length > 0) return new Module(directory, documents, unreadable);
  const latest = latestWith(first);
  const known = latest.module;
  const isSame =
    known?.directory === directory &&
    known.documents.length === documents.length &&
    known.documents.every((document, index) => document === documents[index]);
  return isSame ? known : (latest.module = new Module(directory, documents, unreadable));
}

export function fileNames(files: Files, directory: string): string[] {
  return (files.list(directory) ?? []).filter((entry) => entry.kind !== 'directory').map((entry) => entry.name);
}

/** An argument that Terraform reads without evaluating it, such as `source` or `alias`. */
export function literalArgument(block: Block, name: string): string | undefined {
  const value = attributeNamed(block.body, name)?.value;
  return value?.kind === 'literal' && value.value !== null ? String(value.value) : undefined;
}
