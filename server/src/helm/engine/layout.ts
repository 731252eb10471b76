import { posix } from 'node:path';
import { compareStrings } from '../../eval/primitives';
import type { Origin, Value } from '../../eval/value';
import type { SourceFile } from '../../text/source';
import type { Definition } from '../template/ast';
import { treeOf } from '../template/trees';
import { Budget, type Metered } from './budget';
import { metadataOf } from './chart-objects';
import { CrdSchemas } from './crd-schemas';
import { type Dict, dictOf } from './data';
import { type Member, withImports } from './dependencies';
import { type Manifest, valueOfYaml } from './manifest';
import type { Read } from './read-log';
import type { Failure } from './signals';

/** One run of a template file. */
export interface Output {
  readonly reads: readonly Read[];
  readonly run: Metered<string | Failure>;
  /** Empty after a failure. */
  readonly text: string;
  /** See `ReleaseOptions.owner`. */
  readonly owner: string | undefined;
  /** Its text as data, once that was asked for. */
  parsed?: Metered<readonly Manifest[] | Failure>;
}

export interface TemplateFile {
  /** As in `shop/charts/redis/templates/service.yaml`. */
  readonly name: string;
  readonly file: SourceFile;
  readonly member: Member;
  /** `.Template` */
  readonly about: Dict;
  /** The latest first. Several releases may use one chart. */
  readonly outputs: Output[];
  /** Even a file that has to run again mostly gives the same text, which need not be parsed again. */
  last?: Output;
  /** Not for the user's own chart, where an error in a schema's YAML is a finding. */
  readonly schemas: CrdSchemas | undefined;
}

/** What follows from which subcharts are switched on. It lasts from one rendering to the next. */
export class Layout {
  readonly root: Member;
  /** In the order in which Helm runs them. */
  readonly files: readonly TemplateFile[];
  readonly metadata = new Map<Member, Dict>();
  /** The name that starts the names of each member's files. */
  readonly folders = new Map<Member, string>();
  private readonly byName: ReadonlyMap<string, TemplateFile>;
  private readonly definitions = new Map<string, { readonly file: SourceFile; readonly index: number }>();
  /** One for all, since any number of them may be asked for. */
  private readonly schemaBudget = new Budget();
  private readonly parseSchema = (yaml: string, origin: Origin): Value => valueOfYaml(yaml, origin, this.schemaBudget);

  constructor(enabled: Member) {
    this.root = withImports(enabled);
    const depthOf = (name: string): number => name.split('/').length;
    this.files = this.filesOf(this.root, this.root.name).sort(
      (a, b) => depthOf(b.name) - depthOf(a.name) || compareStrings(b.name, a.name),
    );
    this.byName = new Map(this.files.map((file) => [file.name, file]));
    for (const { file } of this.files)
      for (const [index, { name, body }] of treeOf(file).definitions.entries()) {
        // The last wins, so a parent's wins over a subchart's, unless it is empty.
        const isEmpty = body.every((node) => node.kind === 'text' && node.text.trim() === '');
        if (!isEmpty || !this.definitions.has(name)) this.definitions.set(name, { file, index });
      }
  }

  readonly definitionOf = (name: string): Pick<Definition, 'file' | 'body'> | undefined => {
    const defined = this.definitions.get(name);
    if (defined) return treeOf(defined.file).definitions[defined.index];
    const file = this.byName.get(name)?.file;
    return file && treeOf(file);
  };

  private filesOf(member: Member, folder: string): TemplateFile[] {
    this.metadata.set(member, metadataOf(member, member === this.root));
    this.folders.set(member, folder);
    const isLibrary = member.chart.metadata.type.toLowerCase() === 'library';
    const own = [...member.chart.templates]
      .filter(([name]) => !isLibrary || isPartial(name))
      .map(([path, file]): TemplateFile => {
        const name = `${folder}/${path}`;
        const about = dictOf({ Name: name, BasePath: `${folder}/templates` });
        const schemas = member.chart.isPacked ? new CrdSchemas(this.parseSchema) : undefined;
        return { name, file, member, about, outputs: [], schemas };
      });
    return own.concat(member.children.flatMap((child) => this.filesOf(child, `${folder}/charts/${child.name}`)));
  }
}

/** Such a file only defines templates. */
export function isPartial(name: string): boolean {
  return posix.basename(name).startsWith('_');
}
