import type { Value } from '../../eval/value';
import { memo } from '../../text/memo';
import { spanOf } from '../../text/span';
import type { Chart } from '../chart';
import type { ReleaseOptions } from '../rendering';
import { treeOf } from '../template/trees';
import type { Budget, Metered } from './budget';
import { capabilitiesOf } from './capabilities';
import { filesOf, releaseOf } from './chart-objects';
import { coalesce } from './coalesce';
import { Conditions } from './conditions';
import { type Datum, deepCopy, Dict, dictOf, List, type Shape, type Slot, Unknown } from './data';
import { enabledMembers, type Member, membersOf } from './dependencies';
import { Interpreter, NO_VALUE } from './interpreter';
import { isPartial, Layout, type Output, type TemplateFile } from './layout';
import { Manifest, manifestsIn } from './manifest';
import { HOLE } from './marked';
import { Paths } from './paths';
import { ReadLog, stillHolds } from './read-log';
import { Failure, PastLimit } from './signals';
import { Sources } from './sources';
import { State } from './state';

const MOST_OUTPUTS = 4;
const MOST_LAYOUTS = 8;
/** Typing makes a new path with every letter of a key. */
const MOST_PATHS = 500_000;

const VALUES: Shape = {
  type: 'chartutil.Values',
  kind: 'map',
  methods: new Map(['AsMap', 'YAML', 'Table', 'PathValue'].map((name) => [name, `Values.${name}`])),
};

/** What is kept of a chart between renderings. */
class Memory {
  /** In the user's values. */
  readonly paths = new Paths();
  /** From the root template's dot. */
  readonly places = new Paths();
  readonly conditions = new Conditions();
  private readonly layouts = new Map<string, Layout>();

  layoutOf(enabled: Member): Layout {
    const key = JSON.stringify(outlineOf(enabled));
    if (!this.layouts.has(key) && this.layouts.size >= MOST_LAYOUTS) this.layouts.clear();
    const layout = this.layouts.get(key) ?? new Layout(enabled);
    this.layouts.set(key, layout);
    return layout;
  }
}

function outlineOf({ name, maybe, dependencies, children }: Member): unknown {
  return [name, maybe, dependencies.length, children.map(outlineOf)];
}

const memoryOf = memo<Chart, { current: Memory }>(() => ({ current: new Memory() }));

/** One pass over a chart's templates. A file that would read what it read before is not run again. */
export class Run {
  readonly memory: Memory;
  readonly sources: Sources;
  readonly layout: Layout;
  private readonly given: Dict;
  private readonly dots = new Map<Member, Dict>();
  /** The maps that templates share, by their places. */
  private readonly shared = new Map<number, Dict>();

  constructor(
    chart: Chart,
    values: Value | undefined,
    private readonly release: ReleaseOptions,
    readonly budget: Budget,
  ) {
    const kept = memoryOf(chart);
    if (kept.current.paths.size + kept.current.places.size > MOST_PATHS) kept.current = new Memory();
    const { paths, conditions } = (this.memory = kept.current);
    this.sources = new Sources(paths, conditions, new Set(release.setPaths?.map((path) => paths.of(path))));
    this.given = this.sources.admit(values);
    this.layout = this.memory.layoutOf(enabledMembers(membersOf(chart, budget), this.given));
    const common = {
      Release: releaseOf(release, conditions),
      Capabilities: capabilitiesOf(release.kubernetesVersion ?? ''),
    };
    this.share(this.dotOf(this.layout.root, this.coalescedValues(), common), 0);
  }

  /** A copy of its own, as it is before any template changes it. */
  coalescedValues(): Dict {
    return coalesce(deepCopy(this.given), this.layout.root, false);
  }

  private dotOf(member: Member, values: Dict, common: Readonly<Record<string, Datum>>): Dict {
    const subcharts = member.children.map((child): [string, Datum] => {
      const own = values.entries.get(child.name);
      return [child.name, this.dotOf(child, own instanceof Dict ? own : new Dict(), common)];
    });
    values.shape = VALUES;
    const Chart = this.layout.metadata.get(member) ?? null;
    const dot = dictOf({
      Values: values,
      ...common,
      Chart,
      Files: filesOf(member.chart),
      Subcharts: new Dict(new Map(subcharts)),
    });
    this.dots.set(member, dot);
    return dot;
  }

  private share(slot: Slot, place: number): void {
    const { places } = this.memory;
    const visit = (member: Slot, step: string | number): void => {
      if (member instanceof Dict || member instanceof List) this.share(member, places.child(place, step));
    };
    if (slot instanceof List) {
      slot.isShared = true;
      slot.items.forEach(visit);
    } else if (slot instanceof Dict && slot.place === undefined && (!slot.shape || slot.shape === VALUES)) {
      slot.place = place;
      this.shared.set(place, slot);
      slot.entries.forEach(visit);
    }
  }

  /** Files must be run in the layout's order, since one sees what those before it changed. */
  output(template: TemplateFile, remembers: boolean): Output {
    const dot = this.dots.get(template.member) ?? new Dict();
    dot.entries.set('Template', template.about);
    const { outputs } = template;
    const known = outputs.find(({ reads, run }) => stillHolds(reads, this.shared) && this.budget.repays(run));
    if (known) return unlessRefused(known.run, known);
    const log = new ReadLog();
    const run = this.budget.metered(() => this.execute(template, dot, log));
    const text = run.result instanceof Failure ? '' : (run.result ?? HOLE);
    const same = template.last?.text === text ? template.last : undefined;
    const output: Output = { ...same, reads: log.reads, run, text, owner: this.release.owner };
    if (remembers) template.last = output;
    if (remembers && !log.hasWritten) keep(output, outputs);
    return unlessRefused(run, output);
  }

  private execute({ name, file, schemas }: TemplateFile, dot: Dict, log: ReadLog): string | Failure {
    const { body, error } = treeOf(file);
    if (error) {
      const at = spanOf(file, error.start, error.end);
      if (error.limit) throw Object.assign(new PastLimit(error.limit), { at });
      return Object.assign(new Failure(error.message), { at });
    }
    if (isPartial(name)) return '';
    try {
      const state = new State(this.budget, this.memory.conditions, log);
      const text = new Interpreter(state, this.layout.definitionOf).run(file, body, dot).replaceAll(NO_VALUE, '');
      return schemas?.cutFrom(text) ?? text;
    } catch (signal) {
      if (signal instanceof Failure) return signal;
      throw signal;
    }
  }

  objects({ name }: TemplateFile, output: Output): readonly Manifest[] | Failure {
    if (output.run.result instanceof Failure) return output.run.result;
    if (name.endsWith('NOTES.txt')) return [];
    if (!output.parsed || !this.budget.repays(output.parsed))
      output.parsed = this.budget.metered(() => manifestsIn(output.text, this.budget));
    return unlessRefused(output.parsed, output.parsed.result ?? [new Manifest(new Unknown())]);
  }
}

function keep(output: Output, outputs: Output[]): void {
  const outdated = output.owner === undefined ? -1 : outputs.findIndex(({ owner }) => owner === output.owner);
  if (outdated >= 0) outputs.splice(outdated, 1);
  if (outputs.unshift(output) > MOST_OUTPUTS) outputs.pop();
}

/** A refusal is remembered like any result, or each key that is typed would run into the limit again. */
function unlessRefused<T>({ refusal }: Metered<unknown>, answer: T): T {
  if (refusal) throw refusal;
  return answer;
}
