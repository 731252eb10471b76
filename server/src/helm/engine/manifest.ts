import { type Origin, unknown, type Value } from '../../eval/value';
import { objectsIn } from './alternatives';
import type { Budget } from './budget';
import type { CrdSchemas } from './crd-schemas';
import type { Datum } from './data';
import { readData } from './formats/read-yaml';
import { Failure } from './signals';
import type { Sources } from './sources';
import { ValueWriter } from './to-value';

/** One document of a template's output. If it holds nothing of the user's, only its value is kept. */
export class Manifest {
  private content: { readonly datum: Datum } | { readonly value: Value };

  constructor(datum: Datum) {
    this.content = { datum };
  }

  valueWith(sources: Sources, chartOrigin: Origin, schemas?: CrdSchemas): Value {
    if ('value' in this.content) return this.content.value;
    const writer = new ValueWriter(sources, chartOrigin, schemas);
    const value = writer.write(this.content.datum);
    if (!writer.usedSources) this.content = { value };
    return value;
  }
}

export function manifestsIn(output: string, budget: Budget): readonly Manifest[] | Failure {
  const data = objectsIn(output, budget);
  return data instanceof Failure ? data : data.map((datum) => new Manifest(datum));
}

/** YAML that is all the chart's. Unknown when it does not parse, or is past a limit. */
export function valueOfYaml(yaml: string, chartOrigin: Origin, budget: Budget): Value {
  const { result } = budget.metered(() => readData(yaml, 'yaml', budget));
  if (result === undefined || result instanceof Failure) return unknown(chartOrigin.span);
  return new ValueWriter(new Map(), chartOrigin).write(result);
}
