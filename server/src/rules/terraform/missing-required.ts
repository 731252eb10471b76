import { type Data, printBlocks, printHcl } from '../../edit/data';
import type { Edits } from '../../edit/fields';
import { appendToBody, setAttribute } from '../../edit/hcl';
import { isOneLine } from '../../edit/lines';
import type { Model } from '../../eval/model';
import { isNativeFile } from '../../module/file-kinds';
import { isRequiredIn, nearestShape } from '../../schema/history';
import type { Schema } from '../../schema/types';
import { listOf } from '../../text/words';
import { deployment } from '../examples';
import { fix } from '../fixes';
import type { Finding, Rule } from '../rule';
import { KUBERNETES, VALIDATED } from './support/schema-examples';
import { type Judgement, judgeBy, Repeats } from './support/judge';
import { meantBy } from './support/meant';
import { metaArguments, type Place, places } from './support/schema-places';
import { usesWhere } from '../schema-uses';

interface Missing {
  readonly name: string;
  readonly schema: Schema;
  readonly judgement: Judgement;
}

const judgeRequired = judgeBy((shape) => shape?.required);

export const missingRequired: Rule = {
  id: 'missing-required',
  severity: 'error',
  fallback: true,
  isLocal: true,
  doc: {
    summary: 'A required argument or block is left out, or is null.',
    why: 'Terraform refuses the module. A dynamic block counts as present, and nothing is reported in a block that has a syntax error.',
    bad: KUBERNETES + deployment('', 'port {\n  name = "http"\n}'),
    good: KUBERNETES + deployment('', 'port {\n  name           = "http"\n  container_port = 80\n}'),
    outcome: 'validate-error',
    evidence: 'run',
    source: VALIDATED,
  },
  *check(model) {
    const repeats = new Repeats();
    for (const place of places(model).filter(lacksSomething)) {
      const missing = missingFrom(place, model);
      const certain = missing.filter(({ judgement }) => judgement.isCertain);
      const partial = missing.filter(
        ({ judgement, name }) => !judgement.isCertain && !repeats.isRepeat(judgement, `${place.name}.${name}`),
      );
      for (const group of [certain, ...partial.map((one) => [one])]) yield* findingFor(place, group);
    }
    const nulls = usesWhere(model, (schema) =>
      isEverRequired(schema) ? (field) => field.isAbsent && !field.isBlocks : undefined,
    );
    for (const { field, schema, parent, provider } of nulls) {
      // A variable that defaults to null is there for the caller to set.
      if (field.marks?.assumed || field.owner.block.type.text === 'provider') continue;
      const message = `Terraform refuses this: ${field.name} is required, and this is null. Give it a value.`;
      const judgement = judgeRequired(provider, parent, schema);
      if (judgement?.isCertain) yield judgement.qualify({ at: field, onName: true, message });
    }
  },
};

const requirable = new WeakMap<Schema, [string, Schema][]>();

function isEverRequired({ history = [] }: Schema): boolean {
  return history.some(({ shape }) => shape?.required);
}

function lacksSomething(place: Place): boolean {
  if (place.isUnsure) return false;
  for (const [name, schema] of requirableIn(place.schema))
    if (!place.has(name) && judgeRequired(place.subject.provider, place.schema, schema)) return true;
  return false;
}

function requirableIn(parent: Schema): [string, Schema][] {
  let children = requirable.get(parent);
  if (!children) {
    children = [...(parent.children ?? [])].filter(([, child]) => isEverRequired(child));
    requirable.set(parent, children);
  }
  return children;
}

function missingFrom(place: Place, model: Model): Missing[] {
  const { subject, schema: parent, members } = place;
  return requirableIn(parent).flatMap(([name, schema]) => {
    if (place.has(name)) return [];
    // A provider's arguments can come from the environment, and an empty provider block only stands for the caller's.
    if (subject.kind === 'provider' && !place.parent && (schema.kind === 'attribute' || members.length === 0))
      return [];
    const judgement = judgeRequired(subject.provider, parent, schema);
    if (!judgement) return [];
    // A misspelling of the name is one mistake, and is reported as that.
    const isMisspelt = members.some((member) => {
      const meant =
        member.schema && !member.schema.renamedTo
          ? undefined
          : meantBy(member, judgement.release, metaArguments(model, subject.kind));
      return meant && 'name' in meant && meant.name === name;
    });
    return isMisspelt ? [] : [{ name, schema, judgement }];
  });
}

function findingFor(place: Place, missing: readonly Missing[]): Finding[] {
  const [first] = missing;
  if (!first) return [];
  const names = listOf(
    missing.map(({ name, schema }) => (schema.kind === 'block' ? `a ${name} block` : name)),
    'and',
  );
  return [
    first.judgement.qualify({
      at: place.header,
      distinct: names,
      message: `Terraform refuses this: ${place.name} needs ${names}.`,
      fixes: () => [fix(`Add ${names}`, 'review', additions(place, missing))],
    }),
  ];
}

function additions({ block }: Place, missing: readonly Missing[]): Edits {
  if (!isNativeFile(block.span.file.path)) return undefined;
  const parts = missing.map(({ name, schema, judgement: { release } }) => {
    const isBlock = nearestShape(schema, release).kind === 'block';
    const data = placeholder(schema, release);
    return { name, isBlock, source: isBlock ? printBlocks(name, data, schema) : printHcl(data) };
  });
  const attributes = parts.filter(({ isBlock }) => !isBlock);
  const blocks = parts
    .filter(({ isBlock }) => isBlock)
    .map(({ source }) => source)
    .join('\n\n');
  if (isOneLine(block.body.span)) {
    const lines = attributes.map(({ name, source }) => `${name} = ${source}`).join('\n');
    return appendToBody(block.body, [lines, blocks].filter(Boolean).join('\n\n'));
  }
  const added = attributes.flatMap(({ name, source }) => setAttribute(block, name, source));
  return blocks ? [...added, ...appendToBody(block.body, blocks)] : added;
}

/** An empty value of the right type, or a block with what it requires in turn. */
function placeholder(schema: Schema, release: string): Data {
  const { kind, type } = nearestShape(schema, release);
  if (kind === 'block') {
    const required = [...(schema.children ?? [])].filter(([, child]) => isRequiredIn(child, release) === 'yes');
    return new Map(required.map(([name, child]) => [name, placeholder(child, release)]));
  }
  if (typeof type === 'string') return { string: '', number: 0, bool: false, dynamic: {} }[type];
  return type?.[0] === 'map' || type?.[0] === 'object' ? {} : [];
}
