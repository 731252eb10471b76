import { LIMITS } from '../../text/limits';
import type { SourceFile } from '../../text/source';
import type { Chart } from '../chart';
import type { BranchNode, Command, FieldName, Located, Node, Operand, Pipeline } from '../template/ast';
import { spend, TooLong } from './effort';
import { callFunction, type Changes, folded, text } from './functions';
import type { Key } from './key';
import type { Library, Named } from './library';
import {
  constant,
  Dict,
  dictOf,
  elementsOf,
  fieldOf,
  NIL,
  OPAQUE,
  type Possible,
  readAlso,
  type Shape,
  signatureOf,
  stringsOf,
  test,
  union,
  useWhole,
  whereTrue,
} from './shapes';
import { Variables } from './variables';

interface Frame {
  readonly file: SourceFile;
  readonly variables: Variables;
  /** Otherwise nothing looks at what it prints. */
  readonly isIncluded: boolean;
}

const EMPTY = constant('');
/** A loop whose variables still lead to new keys after this many passes walks down the values. */
const MOST_PASSES = 3;
/** The same, for a template that includes itself. */
const MOST_RECURSION = 3;

/** Runs templates without values, through every branch, and marks the keys that they reach. */
export class Run implements Changes {
  /** A template copies the value to the key, so what reads the key reads the value. */
  readonly copies = new Map<string, { readonly key: Key; readonly value: Possible }>();
  /** The charts' own strings and files that `tpl` may be given. */
  readonly texts = new Set<string>();
  readonly files = new Map<Chart, Set<string> | 'all'>();
  usesTpl = false;

  private readonly outputs = new Map<string, Possible>();
  private readonly active: Named[] = [];
  /** The id of the oldest map that changed. What is younger than a call or a loop is its own affair. */
  private oldestChanged = Infinity;
  private depth = 0;

  /** `isChartRoot` tells a chart's context and its `.Values` from their parts. */
  constructor(
    private readonly library: Library,
    private readonly isChartRoot: (shape: Shape) => boolean,
  ) {}

  /** What the template may print. */
  template(named: Named, dot: Possible): Possible {
    const signature = `${named.id}:${signatureOf(dot)}`;
    spend(signature.length >> 6);
    const known = this.outputs.get(signature);
    if (known) return known;
    if (this.active.filter((each) => each === named).length >= MOST_RECURSION) {
      useWhole(dot, this.isChartRoot);
      return OPAQUE;
    }
    this.outputs.set(signature, OPAQUE);
    const frame = { file: named.file, variables: new Variables(dot), isIncluded: this.active.length > 0 };
    this.active.push(named);
    let output = OPAQUE;
    const hasEffects = this.changesOlderMaps(() => {
      output = this.nodes(named.body(), dot, frame);
    });
    this.active.pop();
    if (hasEffects) this.outputs.delete(signature);
    else this.outputs.set(signature, output);
    return output;
  }

  add(map: Shape, place: Parameters<Changes['add']>[1], value: Possible): void {
    if (map.kind === 'key') {
      if (value.every(({ kind }) => kind === 'constant' || kind === 'opaque')) return;
      if (place === 'rest') return useWhole(value);
      const copied = place === 'merged' ? value : [dictOf([[place.name, value]])];
      this.copies.set(`${map.id}:${signatureOf(copied)}`, { key: map, value: copied });
    } else if (map.kind === 'dict') {
      const old = typeof place === 'string' ? map[place] : (map.fields.get(place.name) ?? fieldOf([map], place.name));
      const all = union(old, value);
      if (all === old) return;
      if (typeof place === 'string') map[place] = all;
      else map.fields.set(place.name, all);
      map.changes++;
      this.oldestChanged = Math.min(this.oldestChanged, map.id);
    } else if (map.kind !== 'constant') useWhole(value);
  }

  /** Makes the reads of a key those of a value that was copied there. */
  follow(key: Key, value: Possible): void {
    spend(key.size * value.length);
    readAlso(key, value);
  }

  private changesOlderMaps(work: () => void): boolean {
    const [before, firstOwn] = [this.oldestChanged, Dict.count];
    this.oldestChanged = Infinity;
    work();
    const oldest = this.oldestChanged;
    this.oldestChanged = Math.min(before, oldest);
    return oldest < firstOwn;
  }

  private nodes(nodes: readonly Node[], dot: Possible, frame: Frame): Possible {
    if (++this.depth > LIMITS.nesting) throw new TooLong();
    spend(1 + (nodes.length >> 2));
    let output = frame.isIncluded ? EMPTY : OPAQUE;
    for (const node of nodes) output = joined(output, this.node(node, dot, frame));
    this.depth--;
    return output;
  }

  private node(node: Node, dot: Possible, frame: Frame): Possible {
    switch (node.kind) {
      case 'text':
        return frame.isIncluded ? text(node.text) : OPAQUE;
      case 'action': {
        const value = this.pipeline(node.pipeline, dot, frame);
        if (node.pipeline.variables.length > 0) return EMPTY;
        useWhole(value);
        return value;
      }
      case 'template':
        return this.include(constant(node.name), node.pipeline ? this.pipeline(node.pipeline, dot, frame) : NIL);
      case 'break':
      case 'continue':
        frame.variables.jump();
        return OPAQUE;
      case 'range':
        return frame.variables.scoped(() => this.range(node, dot, frame));
      case 'if':
      case 'with':
        return frame.variables.scoped(() => {
          const value = this.pipeline(node.pipeline, dot, frame);
          const truth = test(value);
          const body = (): Possible => this.nodes(node.body, node.kind === 'if' ? dot : whereTrue(value), frame);
          const otherwise = (): Possible => this.nodes(node.otherwise, dot, frame);
          return frame.variables.either(truth === undefined ? [body, otherwise] : [truth ? body : otherwise]);
        });
    }
  }

  private range(node: BranchNode, dot: Possible, frame: Frame): Possible {
    const { variables } = frame;
    const { variables: names, assigns, commands } = node.pipeline;
    const collection = this.commands(commands, dot, frame);
    const pass = (key: Possible, element: Possible): Possible =>
      variables.pass(() => {
        names.forEach((name, index) => variables.set(name, index === names.length - 1 ? element : key, assigns));
        return this.nodes(node.body, element, frame);
      });
    const known = collection.map(knownElements);
    const ways = known.flatMap((pairs) =>
      pairs ? [(): Possible => pairs.reduce((output, pair) => joined(output, pass(...pair)), EMPTY)] : [],
    );
    const others = collection.filter((_shape, index) => !known[index]);
    if (others.length > 0) ways.push(() => this.repeat(() => pass(OPAQUE, elementsOf(others)), variables));
    if (node.otherwise.length > 0) ways.push(() => this.nodes(node.otherwise, dot, frame));
    return variables.loop(() => variables.either(ways));
  }

  /** Runs a body that may run any number of times, until another pass would show nothing new. */
  private repeat(pass: () => Possible, variables: Variables): Possible {
    for (let count = 1; ; count++) {
      const before = variables.snapshot();
      const hasEffects = this.changesOlderMaps(pass);
      const added = variables.widen(before);
      if (!hasEffects && added.length === 0) return OPAQUE;
      if (count < MOST_PASSES) continue;
      useWhole(added.filter(({ kind }) => kind === 'key'));
      return OPAQUE;
    }
  }

  private pipeline({ commands, variables, assigns }: Pipeline, dot: Possible, frame: Frame): Possible {
    const value = this.commands(commands, dot, frame);
    for (const name of variables) frame.variables.set(name, value, assigns);
    return value;
  }

  private commands(commands: readonly Command[], dot: Possible, frame: Frame): Possible {
    let value: Possible | undefined;
    for (const command of commands) {
      const args = command.args.map((arg) => this.operand(arg, [], dot, frame));
      if (value) args.push(value);
      value = this.operand(command.head, args, dot, frame);
      if (command.head.kind === 'function' && /^(index|get|dig)$/.test(command.head.name)) {
        for (const shape of value) if (shape.kind === 'key' && !shape.mentions) note([shape], command, frame);
      }
    }
    return value ?? NIL;
  }

  private operand(operand: Operand, args: readonly Possible[], dot: Possible, frame: Frame): Possible {
    switch (operand.kind) {
      case 'literal':
        if (typeof operand.value === 'string' && operand.value.includes('{{')) this.texts.add(operand.value);
        return constant(operand.value);
      case 'dot':
        return this.chain(dot, operand.fields, args, frame);
      case 'variable':
        return this.chain(frame.variables.get(operand.name), operand.fields, args, frame);
      case 'group':
        return this.chain(this.pipeline(operand.pipeline, dot, frame), operand.fields, args, frame);
      case 'function': {
        spend(args.reduce((steps, { length }) => steps + length, 1));
        const [first = NIL, second = NIL] = args;
        if (operand.name === 'include') return this.include(first, second);
        return operand.name === 'tpl' ? this.tpl(first, second) : callFunction(operand.name, args, this);
      }
    }
  }

  private chain(start: Possible, fields: readonly FieldName[], args: readonly Possible[], frame: Frame): Possible {
    let value = start;
    for (const field of fields) {
      spend(value.length);
      if (args.length > 0 && field === fields.at(-1)) return this.method(value, field.name, args);
      value = fieldOf(value, field.name);
      note(value, field, frame);
    }
    return value;
  }

  private method(receiver: Possible, name: string, args: readonly Possible[]): Possible {
    for (const shape of receiver) {
      if (shape.kind !== 'files') continue;
      const before = this.files.get(shape.chart) ?? [];
      const names = name === 'Glob' ? undefined : stringsOf(args[0] ?? NIL);
      this.files.set(shape.chart, names && before !== 'all' ? new Set([...before, ...names]) : 'all');
    }
    for (const value of [receiver, ...args]) useWhole(value);
    return OPAQUE;
  }

  private include(name: Possible, dot: Possible): Possible {
    useWhole(name);
    const named = this.library.find(stringsOf(name));
    if (named.length === 0 && !this.library.isComplete) useWhole(dot);
    return named.length === 0 ? OPAQUE : union(...named.map((each) => this.template(each, dot)));
  }

  /** Text that is not known here is run later, with the chart's context. Whatever else it is given, it may read. */
  private tpl(source: Possible, dot: Possible): Possible {
    this.usesTpl = true;
    useWhole(source);
    const texts = stringsOf(source);
    if (!texts) useWhole(dot, (shape) => this.isChartRoot(shape) && !(shape.kind === 'key' && dot.includes(shape)));
    spend(texts?.join('').length ?? 0);
    for (const each of texts ?? []) for (const named of this.library.ofText(each) ?? []) this.template(named, dot);
    return OPAQUE;
  }
}

function note(value: Possible, at: Located, { file }: Frame): void {
  for (const shape of value) if (shape.kind === 'key') shape.mention(at, file);
}

function joined(before: Possible, after: Possible): Possible {
  if (before === OPAQUE || after === EMPTY) return before;
  return folded([before, after], ([first, second]) =>
    typeof first === 'string' && typeof second === 'string' ? text(first + second) : OPAQUE,
  );
}

/** The keys and elements in the order of a `range`, where all of them are known. */
function knownElements(shape: Shape): (readonly [Possible, Possible])[] | undefined {
  if (shape.kind === 'list' && shape.isExact) return shape.items.map((item, index) => [constant(BigInt(index)), item]);
  if (shape.kind === 'constant' && shape.value === null) return [];
  if (shape.kind !== 'dict' || shape.isContext || shape.changes + shape.rest.length + shape.merged.length > 0)
    return undefined;
  return [...shape.fields].toSorted(([a], [b]) => (a < b ? -1 : 1)).map(([name, value]) => [constant(name), value]);
}
