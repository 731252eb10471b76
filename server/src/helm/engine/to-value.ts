import {
  computed,
  deepMarks,
  type Entry,
  list,
  type Marks,
  mergeMarks,
  object,
  type Origin,
  scalar,
  type Scalar,
  unknown,
  type Value,
  withMarks,
} from '../../eval/value';
import type { CrdSchemas } from './crd-schemas';
import { Choice, type Datum, Dict, List, ownSources, Tagged, Unknown } from './data';
import { hasMarks, isCertain, sourcesIn, unmarked } from './marked';
import type { Source, Sources } from './sources';

const NOT_VERBATIM = /[\uFDD3-\uFDD6\uFDD8\uFDD9]/;

/** Turns rendered data into values, with the origins that the user's values have now. */
export class ValueWriter {
  /** Something of the user's was written, so the result does not outlast an edit. */
  usedSources = false;

  constructor(
    private readonly sources: Pick<Sources, 'get'>,
    private readonly chartOrigin: Origin,
    private readonly schemas?: CrdSchemas,
  ) {}

  write(datum: Datum): Value {
    if (typeof datum === 'string') {
      if (!hasMarks(datum)) return this.schemas?.valueFor(datum, this.chartOrigin) ?? scalar(datum, this.chartOrigin);
      if (isCertain(datum)) return this.scalar(unmarked(datum), sourcesIn(datum));
      return this.unknown(sourcesIn(datum), !NOT_VERBATIM.test(datum));
    }
    if (typeof datum !== 'object' || datum === null) return scalar(withoutBigint(datum), this.chartOrigin);
    if (datum instanceof Tagged) return this.scalar(withoutBigint(datum.value), datum.sources);
    if (datum instanceof Unknown) return this.unknown(datum.sources, datum.isVerbatim);
    if (datum instanceof Choice) {
      const { yes, no } = datum;
      if (yes !== undefined && no !== undefined) return this.unknown(ownSources(datum), false);
      return { ...this.write(yes === undefined ? (no ?? null) : yes), maybe: true };
    }
    const [source] = this.lookUp(ownSources(datum));
    const value = datum instanceof List ? this.list(datum, source) : this.object(datum, source);
    return withMarks(value, source?.value.marks);
  }

  private list(datum: List, source: Source | undefined): Value {
    const items = datum.items.map((item) => this.write(item));
    return list(items, source?.value.origin ?? this.chartOrigin, !datum.isOpen && !items.some(({ maybe }) => maybe));
  }

  private object(datum: Dict, source: Source | undefined): Value {
    const entries = new Map<string, Entry>();
    let exact = !datum.isOpen;
    for (const [name, member] of datum.entries) {
      const value = this.write(member);
      const marked = datum.markedKeys?.get(name);
      const [from] = marked === undefined ? [] : this.lookUp(sourcesIn(marked));
      // A key cannot be marked, so one that was made of a secret is left unknown.
      const isSecret = from !== undefined && !from.key && from.value.marks?.sensitive;
      if (!isSecret)
        entries.set(name, { key: from?.key?.span ?? (from?.value.origin ?? this.chartOrigin).span, value });
      if (value.maybe || isSecret) exact = false;
    }
    return object(entries, source?.value.origin ?? this.chartOrigin, exact);
  }

  private scalar(content: Scalar['value'], numbers: readonly number[]): Value {
    const sources = this.lookUp(numbers);
    const first = sources.find(({ key }) => !key) ?? sources[0];
    if (!first) return scalar(content, this.chartOrigin);
    const marks = marksOf(sources);
    const same = sources.find(({ value, key }) => !key && value.kind === 'scalar' && value.value === content);
    if (same) return withMarks(same.value, marks);
    return scalar(content, computed(first.key?.span ?? first.value.origin.span), undefined, marks);
  }

  private unknown(numbers: readonly number[], isVerbatim: boolean): Value {
    const sources = this.lookUp(numbers);
    const values = sources.map(({ value }) => value);
    const [first] = values;
    if (isVerbatim && first?.kind === 'unknown' && values.length === 1) return first;
    return withMarks(unknown((first?.origin ?? this.chartOrigin).span, ...values.slice(0, 100)), marksOf(sources));
  }

  private lookUp(numbers: readonly number[]): Source[] {
    this.usedSources ||= numbers.length > 0;
    return numbers.flatMap((number) => this.sources.get(number) ?? []);
  }
}

/** Text that was made of a collection may hold any part of it. */
function marksOf(sources: readonly Source[]): Marks | undefined {
  return sources.reduce(
    (marks: Marks | undefined, { value, key }) => (key ? marks : mergeMarks(marks, deepMarks(value))),
    undefined,
  );
}

function withoutBigint(value: boolean | bigint | number | null): boolean | number | null {
  return typeof value === 'bigint' ? Number(value) : value;
}
