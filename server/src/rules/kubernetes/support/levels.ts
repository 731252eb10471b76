import type { Field } from '../../../eval/field';
import { type Model, scratchQuery } from '../../../eval/model';
import { providerSpelling } from '../../../eval/spelling';
import type { Place, Places } from '../../../kube/parts/places';
import type { Schema } from '../../../schema/types';

interface Written {
  readonly field: Field;
  readonly place: Place;
}

/** All that is written at one path below some places. The rows of every table share it, and so share one walk. */
class Level {
  private readonly levels = new Map<string, Level>();
  private index: { readonly names: Set<string>; readonly schemas: Set<Schema> } | undefined;

  constructor(readonly written: readonly Written[]) {}

  below(name: string): Level {
    if (!this.mayHave(name)) return EMPTY;
    let level = this.levels.get(name);
    if (!level) {
      const found: Written[] = [];
      for (const { field, place } of this.written)
        field.forEachAt([name], (inner) => found.push({ field: inner, place }));
      this.levels.set(name, (level = new Level(found)));
    }
    return level;
  }

  /** Most rows are about a field that nobody has written. */
  private mayHave(name: string): boolean {
    if (!this.index) {
      const index = { names: new Set<string>(), schemas: new Set<Schema>() };
      const note = ({ value, schema }: Field): void => {
        if (value?.kind === 'object') for (const key of value.entries.keys()) index.names.add(key);
        if (schema) index.schemas.add(schema);
      };
      for (const { field } of this.written) field.forEachAt([], note);
      this.index = index;
    }
    const { names, schemas } = this.index;
    for (const schema of schemas) if (names.has(providerSpelling(schema, name))) return true;
    return names.has(name);
  }
}

const EMPTY = new Level([]);

const tops = scratchQuery(() => new Map<Places, Level>());

export function levelOf(model: Model, places: Places): Level {
  const level = tops(model).get(places) ?? new Level(places(model).map((place) => ({ field: place.field, place })));
  tops(model).set(places, level);
  return level;
}
