import { type Origin, unknown, type Value } from '../../eval/value';
import { compressed, decompressed } from '../../text/compressed';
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
    let kept = '';
    for (const document of output.split(/(?=\n---)/)) {
      kept = CRD.test(document) ? this.withCrd(kept, document) : kept + document;
    }
    // A copy, for a part of a string keeps all of it alive.
    return Buffer.from(kept, 'utf16le').toString('utf16le');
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

  private withCrd(before: string, crd: string): string {
    let [kept, from] = [before, 0];
    for (const { 0: key, 1: indent = '', index } of crd.matchAll(SCHEMA_KEY)) {
      const start = index + key.length;
      const end = start < from ? undefined : endOfBlock(crd, start, indent.length);
      if (end === undefined) continue;
      kept += crd.slice(from, start);
      const number = endsInUsersText(kept) ? undefined : this.add(crd.slice(start, end));
      kept += number === undefined ? crd.slice(start, end) : ` ${STAND_IN}${number}`;
      from = end;
    }
    return kept + crd.slice(from);
  }

  private add(text: string): number | undefined {
    if (text.length < SHORTEST_SCHEMA || hasMarks(text) || ANCHOR_OR_ALIAS.test(text)) return undefined;
    const yaml = compressed(`${text}\n`);
    const known = this.schemas.findIndex((each) => each.yaml.equals(yaml));
    if (known >= 0) return known;
    return this.schemas.length < MOST_SCHEMAS ? this.schemas.push({ yaml }) - 1 : undefined;
  }
}

function endsInUsersText(text: string): boolean {
  return text.split(OPEN).length > text.split(CLOSE).length;
}

/** Where the lines below a key end. Undefined when the next line has a mark, and so may yet be one of them. */
function endOfBlock(text: string, start: number, indent: number): number | undefined {
  const lineOutside = new RegExp(`\\n {0,${indent}}([^\\s#])`, 'g');
  lineOutside.lastIndex = start;
  const next = lineOutside.exec(text);
  if (!next) return text.trimEnd().length;
  return hasMarks(next[1] ?? '') ? undefined : next.index;
}
