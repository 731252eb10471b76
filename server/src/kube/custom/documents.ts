import type { TreeNode } from '../../eval/embedded/tree';
import { yaml } from '../../eval/embedded/yaml';
import { HELM_YAML } from '../../eval/embedded/yaml-dialects';
import { parseYamlSubset } from '../../eval/embedded/yaml-subset';
import type { Field } from '../../eval/field';
import { unfolded, type Value } from '../../eval/value';
import { interned, memo } from '../../text/memo';
import type { SourceFile } from '../../text/source';
import { type Span, spanOf } from '../../text/span';
import { type Json, type JsonObject, objectIn } from './schema';

/** What may be a CustomResourceDefinition. They are large, so one is read only when its kind is asked for. */
export interface CrdDocument {
  /** From a search of its text, which may find more than its own. */
  readonly groups: readonly string[];
  readonly kinds: readonly string[];
  readonly at: Span;
  /** Its `spec`. Undefined when it is no CRD of `apiextensions.k8s.io/v1`, or not wholly known. */
  read(): JsonObject | undefined;
}

const CRD_VERSION = 'apiextensions.k8s.io/v1';
const CRD = 'CustomResourceDefinition';
const GROUP = /\bgroup"?: *["']?([\w-]+\.[\w.-]+)/g;
const KIND = /\bnames"?:[^]{0,500}?\bkind"?: *["']?(\w+)/g;

export const documentsInFile = memo((file: SourceFile): readonly CrdDocument[] => {
  const { text } = file;
  if (!text.includes(CRD)) return [];
  const starts = [0, ...Array.from(text.matchAll(/\n---/g), ({ index }) => index + 1)];
  return starts.flatMap((start, index) => {
    const own = text.slice(start, starts[index + 1]);
    const found = (pattern: RegExp): string[] => Array.from(own.matchAll(pattern), ([, name = '']) => interned(name));
    const at = spanOf(file, start);
    return own.includes(CRD) ? [{ groups: found(GROUP), kinds: found(KIND), at, read: readerOf(at, own.length) }] : [];
  });
});

/** It holds on to no text, since a chart's large files are kept compressed. */
function readerOf({ file, start }: Span, length: number): CrdDocument['read'] {
  return once(() => specIn(file.text.slice(start, start + length)));
}

function specIn(text: string): JsonObject | undefined {
  const tree = parseYamlSubset(text, HELM_YAML);
  const whole = objectIn(tree ? jsonOfTree(tree) : parsedInFull(text));
  return whole?.apiVersion === CRD_VERSION && whole.kind === CRD ? objectIn(whole.spec) : undefined;
}

function jsonOfTree(node: TreeNode): Json {
  if (node.kind === 'alias') return jsonOfTree(node.target);
  if (node.kind === 'scalar') return node.value ?? null;
  if (node.kind === 'list') return node.items.map(jsonOfTree);
  return Object.fromEntries(
    node.pairs.map(({ key, value }) => [key.kind === 'scalar' ? String(key.value) : '', jsonOfTree(value)]),
  );
}

function parsedInFull(text: string): Json | undefined {
  const document = yaml().parseDocument(text, { version: '1.1', uniqueKeys: false, logLevel: 'silent' });
  if (document.errors.length > 0) return undefined;
  try {
    return JSON.parse(JSON.stringify(document.toJS())) as Json;
  } catch (error) {
    // An alias without an anchor, too many, or one inside its own anchor.
    if (error instanceof ReferenceError || error instanceof TypeError) return undefined;
    throw error;
  }
}

/** For a manifest, or an object that a chart makes. */
export function documentsInObject(object: Field): CrdDocument[] {
  if (object.get('kind').string !== CRD || object.get('apiVersion').string !== CRD_VERSION) return [];
  const spec = object.get('spec');
  const [group, kind] = [spec.get('group').string, spec.get('names', 'kind').string];
  const { value } = spec;
  if (!value || !group || !kind || spec.marks?.sensitive) return [];
  const essentials = (): JsonObject | undefined => {
    const [scope, versions] = [spec.get('scope').string, spec.get('versions').value];
    const json = versions && jsonOf(versions);
    return json
      ? { group, scope, versions: json, names: { kind, plural: spec.get('names', 'plural').string } }
      : undefined;
  };
  return [{ groups: [group], kinds: [kind], at: spec.get('names', 'kind').at, read: once(essentials) }];
}

/** Undefined when anything but a description is not known. */
function jsonOf(given: Value): Json | undefined {
  const value = unfolded(given);
  if (value.marks?.sensitive) return undefined;
  if (value.kind === 'scalar') return value.value;
  if (!('exact' in value) || !value.exact) return undefined;
  if (value.kind === 'list') {
    const items = value.items.map(jsonOf);
    return items.every((item) => item !== undefined) ? items : undefined;
  }
  const entries: [string, Json][] = [];
  for (const [name, entry] of value.entries) {
    const json = jsonOf(entry.value);
    if (json === undefined && (name !== 'description' || entry.value.kind !== 'unknown')) return undefined;
    if (json !== undefined && json !== null) entries.push([name, json]);
  }
  return Object.fromEntries(entries);
}

function once<T>(compute: () => T): () => T {
  let known: { answer: T } | undefined;
  return () => (known ??= { answer: compute() }).answer;
}
