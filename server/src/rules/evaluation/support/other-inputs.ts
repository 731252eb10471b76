import { headerOf } from '../../../eval/body';
import { convert } from '../../../eval/convert';
import type { Model } from '../../../eval/model';
import { computed, list, object, scalar, type Value } from '../../../eval/value';
import { declaredType } from '../../../eval/variables';
import { literalArgument } from '../../../module/module';
import { uniqueBy } from '../../../text/groups';
import { spanKey } from '../../../text/span';
import { settingsOver } from './choices';
import { isEmpty, isPlaceholder, isReadAsOptional, unsetBehind } from './defaults';
import { admittedEmpties, type EmptinessTest } from './emptiness';
import { type Failure, failuresIn, falliblePlaces, isFallible } from './failures';
import { gatesOf, type Place, placesWith } from './places';
import type { FailingSetting } from './switches';
import { declarationNamed, variablesBehind } from './syntax';
import { type Choice, isForbidden, type Setting, trialOf, trialQuery } from './trials';

/** What fails with the defaults, or with other inputs that are meant. An index into a block that is off is left to `switches.ts`. */
export const failingInputs = trialQuery((alone): readonly FailingSetting[] => {
  const others = [...withSwitchesTurned(alone), ...withEmptyValues(alone)];
  const found = [...withDefaults(alone), ...others.filter(({ failure }) => !recurs(alone, failure, []))].filter(
    ({ failure, setting }) => !isForbidden(alone, setting, variablesAt(alone, failure.visit.place)),
  );
  return uniqueBy(found, ({ failure }) => spanKey(failure.expression.span));
});

function failuresAt(alone: Model, place: Place, setting: Setting): Failure[] {
  return [...trialOf(alone, setting).visits(place)].flatMap(failuresIn).filter(({ kind }) => kind !== 'instance');
}

function recurs(alone: Model, { visit, expression }: Failure, setting: Setting): boolean {
  return failuresAt(alone, visit.place, setting).some((each) => each.expression === expression);
}

function variablesAt({ root: { module } }: Model, place: Place): Set<string> {
  return new Set([place.expression, ...gatesOf(place)].flatMap((each) => [...variablesBehind(module, each)]));
}

/** The callers in sight may all replace a default on which the module fails. */
function withDefaults(alone: Model): FailingSetting[] {
  const { module } = alone.root;
  return placesWith(module, /\bvar\b/)
    .filter(isFallible)
    .flatMap((place) => failuresAt(alone, place, []))
    .filter((failure) => restsOnMeantDefault(alone, failure))
    .map((failure) => ({ failure, setting: [] }));
}

function restsOnMeantDefault(alone: Model, { kind, subject, expression }: Failure): boolean {
  const name = unsetBehind(alone, subject?.value);
  if (name === undefined || !subject || declarationNamed(subject.expression)?.address !== `var.${name}`) return false;
  if (kind === 'null' && (expression.kind === 'conditional' || expression.kind === 'unary')) return true;
  const isOptional = kind === 'key' && expression.kind === 'getAttribute' && isReadAsOptional(alone.root.module, name);
  return isOptional || !isPlaceholder(alone, name);
}

const MOST_TRIALS = 40;

/** Two trials, with every switch on and with every switch off, find the failures. Smaller ones then explain each. */
function* withSwitchesTurned(alone: Model): Iterable<FailingSetting> {
  const { root } = alone;
  for (const usual of [false, true]) {
    const all: Setting = [...root.module.variables].flatMap(([name, block]) =>
      literalArgument(block, 'default') === String(usual) && root.variable(name)?.kind === 'scalar'
        ? { name, value: scalar(!usual, computed(headerOf(block))), words: `var.${name} = ${!usual}` }
        : [],
    );
    for (const place of all.length > 0 ? falliblePlaces(root.module) : []) {
      const read = variablesAt(alone, place);
      const switches = all.map(({ name }) => name).filter((name) => read.has(name));
      for (const failure of switches.length > 0 ? failuresAt(alone, place, all) : []) {
        if (needsAnotherInput(alone, failure)) continue;
        const settings = [...settingsOver(alone, switches)].slice(0, MOST_TRIALS);
        const setting = settings.find((each) => recurs(alone, failure, each));
        if (setting) yield { failure, setting };
      }
    }
  }
}

/** A variable with an empty default may be required once a feature is on. */
function needsAnotherInput({ root }: Model, { expression, operands, visit }: Failure): boolean {
  const isInPlace = expression.span.file === visit.place.expression.span.file;
  const read = variablesBehind(root.module, isInPlace ? expression : visit.place.expression);
  const assumed = operands.flatMap(({ value }) => value.marks?.assumed ?? []);
  return [...read, ...assumed].some((name) => isEmpty(root.variable(name)));
}

function* withEmptyValues(alone: Model): Iterable<FailingSetting> {
  const { module } = alone.root;
  for (const [name, tests] of admittedEmpties(module)) {
    const readers = falliblePlaces(module).filter(({ expression }) => variablesBehind(module, expression).has(name));
    for (const choice of [...tests].flatMap((looksFor) => emptyChoice(alone, name, looksFor) ?? [])) {
      for (const failure of readers.flatMap((place) => failuresAt(alone, place, [choice]))) {
        // `coalesce` of several empty inputs only says that one of them is required.
        const behind = [...variablesBehind(module, failure.expression)];
        const isAlone = behind.every((other) => other === name || !isEmpty(alone.root.variable(other)));
        if (isAlone && behind.includes(name)) yield { failure, setting: [choice] };
      }
    }
  }
}

function emptyChoice(alone: Model, name: string, looksFor: EmptinessTest['looksFor']): Choice | undefined {
  const block = alone.root.module.variables.get(name);
  if (!block) return undefined;
  const origin = computed(headerOf(block));
  const type = declaredType(block, alone);
  const choice = (value: Value, text: string): Choice => ({ name, value, words: `var.${name} = ${text}` });
  if (looksFor === 'null')
    return literalArgument(block, 'nullable') === 'false' ? undefined : choice(scalar(null, origin), 'null');
  if (type?.kind === 'string') return choice(scalar('', origin), '""');
  if (looksFor === 'text' || !type || !('element' in type)) return undefined;
  return type.kind === 'map' ? choice(object(new Map(), origin), '{}') : choice(convert(list([], origin), type), '[]');
}
