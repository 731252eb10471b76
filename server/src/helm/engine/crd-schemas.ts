import type { Range } from '../../eval/embedded/tree';
import { type Origin, unknown, type Value } from '../../eval/value';
import { compressed, decompressed } from '../../text/compressed';
import { interned } from '../../text/memo';
import { CLOSE, hasMarks, OPEN } from './marked';

// The schemas of CRDs are most of what many charts print, and hold nothing of the user's. They are cut out of the
// output, and one is parsed only when someone reads it.

/** With a schema's index, a plain scalar that stands where the schema did. */
const STAND_IN = '\uE000schema-';

const SHORTEST_SCHEMA = 2_000;
/** A schema that prints the release's name is another with every key that is typed there. */
const MOST_SCHEMAS = 500;

const CRD = /^kind: *["']?CustomResourceDefinition\b/m;
const SCHEMA_KEY = /\bschema:\r?\n( +)openAPIV3Schema:(?=\r?\n)/g;
/** An alias may lead into a schema, or out of one. */
const ANCHOR_OR_ALIAS = /[:-] +[&*][\w-]+\s*$/m;

/** Those of one template, in all its runs. */
export class CrdSchemas {
  private readonly schemas: { readonly yaml: Buffer; value?: Value }[] = [];

  constructor(private readonly parse: (yaml: string, origin: Origin) => Value) {}

  cutFrom(output: string): string {
    if (!output.includes('openAPIV3Schema:')) return output;
    let [kept, from, openSources] = ['', 0, 0];
    for (const { start, end } of schemasIn(output)) {
      const [before, schema] = [output.slice(from, start), output.slice(start, end)];
      openSources += sourcesOpenedBy(before);
      const number = openSources > 0 ? undefined : this.add(schema);
      if (number === undefined) openSources += sourcesOpenedBy(schema);
      kept += number === undefined ? before + schema : `${before} ${STAND_IN}${number}`;
      from = end;
    }
    // A part of a string keeps all of it alive.
    return interned(kept + output.slice(from));
  }

  /** Undefined for any text but a stand-in. */
  valueFor(text: string, origin: Origin): Value | undefined {
    const schema = text.startsWith(STAND_IN) ? this.schemas[Number(text.slice(STAND_IN.length))] : undefined;
    return (
      schema && {
        ...unknown(origin.span),
        origin,
        unfold: () => (schema.value ??= this.parse(decompressed(schema.yaml), origin)),
      }
    );
  }

  private add(text: string): number | undefined {
    if (text.length < SHORTEST_SCHEMA || hasMarks(text) || ANCHOR_OR_ALIAS.test(text)) return undefined;
    const yaml = compressed(`${text}\n`);
    const known = this.schemas.findIndex((each) => each.yaml.equals(yaml));
    if (known >= 0) return known;
    return this.schemas.length < MOST_SCHEMAS ? this.schemas.push({ yaml }) - 1 : undefined;
  }
}

/** While one is open, the text is a value of the user's. */
function sourcesOpenedBy(text: string): number {
  return text.split(OPEN).length - text.split(CLOSE).length;
}

/** The lines below each key, unless the next line starts with a mark and so may yet be one of them. */
function* schemasIn(output: string): Iterable<Range> {
  let [offset, reached, keys] = [0, 0, 0];
  for (const document of output.split(/(?=\n---)/)) {
    for (const { 0: key, 1: indent = '', index } of CRD.test(document) ? document.matchAll(SCHEMA_KEY) : []) {
      if (++keys > MOST_SCHEMAS) return;
      const start = offset + index + key.length;
      if (start < reached) continue;
      const lineOutside = new RegExp(`\\n {0,${indent.length}}([^\\s#])`, 'g');
      lineOutside.lastIndex = start - offset;
      const next = lineOutside.exec(document);
      reached = Math.max(start, offset + (next?.index ?? document.trimEnd().length));
      if (!hasMarks(next?.[1] ?? '')) yield { start, end: reached };
    }
    offset += document.length;
  }
}
