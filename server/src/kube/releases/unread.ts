import { blockEnd } from '../../edit/embedded';
import { decodeStrictly } from '../../eval/embedded/decode';
import { HELM_YAML } from '../../eval/embedded/yaml-dialects';
import type { Field } from '../../eval/field';
import { scratchQuery } from '../../eval/model';
import type { Value } from '../../eval/value';
import type { Chart } from '../../helm/chart';
import { chartReads } from '../../helm/reads/chart-reads';
import { partsOf } from '../../helm/reads/defaults';
import { type Step, stepsRead } from '../../helm/reads/key';
import { templateTextsIn } from '../../helm/reads/template-texts';
import { type UnreadKey, unreadKeys } from '../../helm/reads/unread';
import { applySet } from '../../helm/set';
import { groupBy } from '../../text/groups';
import { memo } from '../../text/memo';
import { type Span, spanKey } from '../../text/span';
import type { ValuesDocument } from '../chart-values';
import type { HelmSet } from '../helm-sets';
import { chartOf } from './chart';
import { allReleases } from './index';
import type { Release } from './release';

/** A key that the release's chart never reads, where the user wrote it. */
export interface UnreadValue extends UnreadKey {
  /** The entry of a document, or the name of a set. */
  readonly field: Field;
  readonly source: { readonly document: Field } | { readonly set: HelmSet };
}

/** Each document and set is taken by itself, since a later one may hide what an earlier one has. */
export function unreadValues(release: Release, chart: Chart): UnreadValue[] {
  const given = { merged: release.field.value, texts: () => templateTexts(release) };
  const inDocuments = release.documents.flatMap(({ field: document, text }) =>
    (document.value?.kind === 'object' ? unreadKeys(chart, document.value, given) : []).flatMap((key) => {
      const field = key.path.reduce(partOf, document);
      return field && !mayHoldAnchor(field, text) ? { ...key, field, source: { document } } : [];
    }),
  );
  const inSets = release.sets.flatMap((set) => {
    // A dynamic block that may be left out still says what it would set.
    const keys = set.path ? unreadKeys(chart, applySet(undefined, { ...set, maybe: false }, true), given) : [];
    return keys.map((key) => ({ ...key, field: set.field.get('name'), source: { set } }));
  });
  return [...inDocuments, ...inSets];
}

const templateTexts = memo(({ documents, sets }: Release): string[] => {
  // The fields take a string with a template for unknown.
  const withTemplates = ({ text, field }: ValuesDocument): Value | undefined =>
    text !== field && text.value && field.value?.kind === 'object'
      ? decodeStrictly(text.value, 'yaml', HELM_YAML)[0]
      : text.value;
  const values = [...documents.map(withTemplates), ...sets.map(({ field }) => field.get('value').value)];
  return values.flatMap((value) => (value ? templateTextsIn(value) : []));
});

function partOf(holder: Field | undefined, step: Step): Field | undefined {
  return typeof step === 'number' ? holder?.items()[step] : holder?.entries().find(({ name }) => name === step);
}

/** Such a key is only there to give a name to what others repeat. */
function mayHoldAnchor({ key, parent, value }: Field, document: Field): boolean {
  const form = parent?.value?.origin.form;
  // In text that a function made, no key has a place.
  if (form === 'computed') {
    const whole = document.value?.kind === 'encoded' ? '' : (document.string ?? '');
    return hasUsedAnchor(whole, whole);
  }
  if (!key || form !== 'yaml') return false;
  const { text } = key.file;
  const end = Math.max(blockEnd(key), value?.origin.span.file === key.file ? value.origin.span.end : 0);
  return hasUsedAnchor(text.slice(key.end, end), text.slice(key.end));
}

function hasUsedAnchor(part: string, rest: string): boolean {
  const anchors = Array.from(part.matchAll(/[\s[,]&([\w-]+)/g), ([, name]) => name);
  if (anchors.length === 0) return false;
  const aliases = new Set(Array.from(rest.matchAll(/\*([\w-]+)/g), ([, name]) => name));
  return anchors.some((name) => aliases.has(name));
}

/** The releases that are given the same written key, and whose charts may read it where they get it. */
export function readersOf({ field, path, source }: UnreadValue): Release[] {
  const written =
    'set' in source ? identityOf(source.set.nameAt, source.set.path ?? []) : identityOf(field.nameAt, path);
  const uses = usesOfKeys(field.owner.module.model).get(written) ?? [];
  return uses.flatMap(({ release, path: there }) => {
    const found = chartOf(release);
    return 'reason' in found || stepsRead([chartReads(found.chart).root], there) === there.length ? release : [];
  });
}

/** The keys in text that a function made share one place. */
function identityOf(key: Span, path: readonly Step[]): string {
  return `${spanKey(key)} ${path.at(-1)}`;
}

interface Use {
  readonly key: Span;
  readonly release: Release;
  readonly path: readonly Step[];
}

const usesOfKeys = scratchQuery((model): ReadonlyMap<string, readonly Use[]> => {
  const uses: Use[] = [];
  for (const release of allReleases(model).filter(({ instance }) => instance.exists !== 'no')) {
    const visit = (value: Value, parent: readonly Step[]): void => {
      for (const [step, part] of partsOf(value)) {
        const [path, key] = [[...parent, step], value.kind === 'object' && value.entries.get(String(step))?.key];
        if (key) uses.push({ key, release, path });
        visit(part, path);
      }
    };
    for (const { field } of release.documents) if (field.value) visit(field.value, []);
    for (const { nameAt, path } of release.sets) if (path) uses.push({ key: nameAt, release, path });
  }
  return groupBy(uses, ({ key, path }) => identityOf(key, path));
});
