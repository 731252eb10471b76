import { type Entry, unfolded, type Value, withMarks } from '../eval/value';
import { isInChart } from '../helm/origins';
import type { Rendering } from '../helm/rendering';
import type { Release } from '../kube/releases/release';
import { renderWith, userValues } from '../kube/releases/rendering';
import { type Span, spanKey } from '../text/span';
import { HIDDEN } from '../text/words';
import { isDistinctive } from './redaction';
import { holdsSecretData } from './secret-text';
import { type Secrets, secretsOf } from './secrets';
import { CREDENTIAL, SECRET_DATA } from './sinks';

export const UNKNOWN = '(unknown)';

/** Plain data with no secret in it. */
export type Shown = string | number | boolean | null | readonly Shown[] | { readonly [name: string]: Shown };

const SENSITIVE = { sensitive: true };

export interface SecretRendering {
  readonly rendering: Rendering;
  /** For its objects. A Secret keeps the names of its entries. */
  show(value: Value): Shown;
}

/** Secrets are marked before the chart gets them: the mark outlasts `b64enc` and `sha256sum`, and the text does not. */
export function renderMarked(release: Release): SecretRendering | undefined {
  const { body, module } = release.instance;
  const secrets = secretsOf(module.model);
  const open = (part: 'name' | 'namespace'): string | undefined =>
    body.get(part).marks?.sensitive || secrets.isIn(release[part] ?? '') ? undefined : release[part];
  const named = { ...release, name: open('name'), namespace: open('namespace') };
  const given = userValues(release);
  const values = given && secrets.mark(given);
  const first = renderWith(named, values);
  const stored = (first?.objects ?? []).flatMap(({ value }) => secretTexts(value));
  const marked = values && markStored(values, '', stored);
  const rendering = marked === values ? first : renderWith(named, marked);
  const keys = new Set(marked ? secretKeys(marked).map(spanKey) : []);
  const isSecret = (span: Span): boolean => !isInChart(span) && keys.has(spanKey(span));
  return rendering && { rendering, show: (value) => shown(value, secrets, isSecret) };
}

/** The keys of a sensitive map are sensitive too, and a key carries no mark. */
function secretKeys(value: Value, isInSecret = false): Span[] {
  const isSecret = isInSecret || value.marks?.sensitive === true;
  if (value.kind === 'list') return value.items.flatMap((item) => secretKeys(item, isSecret));
  if (value.kind !== 'object') return [];
  return [...value.entries.values()].flatMap((entry) => [
    ...(isSecret ? [entry.key] : []),
    ...secretKeys(entry.value, isSecret),
  ]);
}

/** What a Secret holds, both as it is written and decoded. */
function secretTexts(object: Value): string[] {
  if (object.kind !== 'object' || !mayBeSecret(object.entries)) return [];
  return [...object.entries]
    .flatMap(([name, { value }]) => (SECRET_DATA.test(name) && value.kind === 'object' ? [...value.entries] : []))
    .flatMap(([, { value }]) => (value.kind === 'scalar' ? String(value.value) : []))
    .flatMap((text) => [text, Buffer.from(text, 'base64').toString()]);
}

/**
 * Marks the values that the chart keeps in a Secret, for it may print them elsewhere too. A Secret may hold a whole
 * file of settings, so being a part of an entry counts only for a credential.
 */
function markStored(value: Value, name: string, stored: readonly string[]): Value {
  if (value.marks?.sensitive) return value;
  if (value.kind === 'list') {
    const items = value.items.map((item) => markStored(item, name, stored));
    return items.every((item, index) => item === value.items[index]) ? value : { ...value, items };
  }
  if (value.kind === 'object') {
    const entries = new Map<string, Entry>();
    for (const [key, entry] of value.entries)
      entries.set(key, { ...entry, value: markStored(entry.value, key, stored) });
    const isSame = [...entries].every(([key, entry]) => entry.value === value.entries.get(key)?.value);
    return isSame ? value : { ...value, entries };
  }
  if (value.kind !== 'scalar' || typeof value.value === 'boolean' || !value.value) return value;
  const text = String(value.value);
  const isStored = namesCredential(name)
    ? stored.some((each) => each.includes(text))
    : isDistinctive(text) && stored.includes(text);
  return isStored ? withMarks(value, SENSITIVE) : value;
}

/** For a key in a chart's values, such as `adminPassword`. */
export function namesCredential(name: string): boolean {
  return CREDENTIAL.test(name.replace(/(?<=[a-z\d])(?=[A-Z])|[-.]/g, '_').toLowerCase());
}

function mayBeSecret(entries: ReadonlyMap<string, Entry>): boolean {
  const kind = entries.get('kind')?.value;
  return kind?.kind === 'unknown' || (kind?.kind === 'scalar' && kind.value === 'Secret');
}

function shown(given: Value, secrets: Secrets, isSecretKey: (span: Span) => boolean, isSecretData = false): Shown {
  const value = unfolded(given);
  if (value.kind === 'unknown' || value.kind === 'encoded' || value.maybe) return UNKNOWN;
  if (value.marks?.sensitive) return HIDDEN;
  if (value.kind === 'scalar') {
    if (value.value === null) return null;
    const { span } = value.origin;
    if (isSecretData || isSecretKey(span) || (!isInChart(span) && secrets.touches(span))) return HIDDEN;
    if (typeof value.value !== 'string') return secrets.isIn(String(value.value)) ? HIDDEN : value.value;
    return holdsSecretData(value.value) ? HIDDEN : secrets.redact(value.value);
  }
  if (value.kind === 'list') {
    const items = value.items.map((item) => shown(item, secrets, isSecretKey, isSecretData));
    return value.exact || items.includes(UNKNOWN) ? items : [...items, UNKNOWN];
  }
  const isSecret = mayBeSecret(value.entries);
  const entries = Array.from(value.entries, ([name, entry]): [string, Shown] => [
    isSecretKey(entry.key) ? HIDDEN : secrets.redact(name),
    shown(entry.value, secrets, isSecretKey, isSecretData || (isSecret && SECRET_DATA.test(name))),
  ]);
  const isExplained = value.exact || [...value.entries.values()].some((entry) => entry.value.maybe);
  return Object.fromEntries(isExplained ? entries : [...entries, [UNKNOWN, UNKNOWN]]);
}
