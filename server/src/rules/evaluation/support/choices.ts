import { headerOf } from '../../../eval/body';
import { convert, type TypeConstraint } from '../../../eval/convert';
import { type Model, query } from '../../../eval/model';
import { computed, type Entry, list, object, scalar, unknown, type Value } from '../../../eval/value';
import { declaredType, isSensitiveVariable } from '../../../eval/variables';
import { walk } from '../../../syntax/walk';
import type { Span } from '../../../text/span';
import { quote } from '../../../text/words';
import { isEmpty } from './defaults';
import { placesWith } from './places';
import { declarationNamed } from './syntax';
import type { Choice, Setting } from './trials';

/** The values other than its default that are worth trying for a variable. */
export function choicesFor(alone: Model, name: string): Choice[] {
  const block = alone.root.module.variables.get(name);
  const usual = alone.root.variable(name);
  if (!block || !usual) return [];
  const span = headerOf(block);
  const type = declaredType(block, alone);
  const kind = type?.kind ?? (usual.kind === 'scalar' ? typeof usual.value : 'any');
  const words = kind === 'string' && !isSensitiveVariable(block) ? [...(comparedTexts(alone).get(name) ?? [])] : [];
  const literals: readonly (boolean | number | string)[] =
    kind === 'bool' || kind === 'boolean' ? [true, false] : kind === 'number' ? [0, 1] : words;
  const choices: Choice[] = literals
    .filter((literal) => usual.kind !== 'scalar' || usual.value !== literal)
    .map((literal) => ({
      name,
      value: scalar(literal, computed(span)),
      words: `var.${name} = ${typeof literal === 'string' ? quote(literal) : literal}`,
    }));
  if (literals.length > 0 || !type || type.kind === 'any' || !isEmpty(usual)) return choices;
  return [{ name, value: convert(sampleOf(type, span), type), words: `var.${name} set`, isSample: true }];
}

/** By variable, the texts that the module compares it with. */
const comparedTexts = query(({ root: { module } }) => {
  const texts = new Map<string, Set<string>>();
  for (const { expression } of placesWith(module, /[=!]=/)) {
    walk(expression, (node) => {
      if (node.kind !== 'binary' || (node.operator !== '==' && node.operator !== '!=')) return;
      const named = declarationNamed(node.left);
      const text = node.right.kind === 'literal' ? node.right.value : undefined;
      if (named?.kind === 'variable' && typeof text === 'string' && text !== '')
        texts.set(named.name.text, (texts.get(named.name.text) ?? new Set<string>()).add(text));
    });
  }
  return texts;
});

/** A value of the type that is neither null nor empty. It has the optional attributes that `fills` accepts. */
export function sampleOf(type: TypeConstraint, span: Span, fills?: (type: TypeConstraint) => boolean): Value {
  const origin = computed(span);
  const entry = (name: string, of: TypeConstraint): [string, Entry] => [
    name,
    { key: span, value: sampleOf(of, span, fills) },
  ];
  switch (type.kind) {
    case 'string': {
      const hole = { text: undefined, span };
      return { ...unknown(span), pieces: [hole, { text: 'a', span }, hole] };
    }
    case 'list':
    case 'set':
      return list([sampleOf(type.element, span, fills)], origin);
    case 'map':
      return object(new Map([entry('key', type.element)]), origin);
    case 'object': {
      const given = [...type.attributes].filter(([, each]) => !each.optional || fills?.(each.type));
      return object(new Map(given.map(([name, each]) => entry(name, each.type))), origin);
    }
    default:
      return unknown(span);
  }
}

/** The settings that change at most two of the variables, the smallest first. */
export function* settingsOver(alone: Model, names: Iterable<string>): Iterable<Setting> {
  yield [];
  const choices = [...names].flatMap((name) => choicesFor(alone, name));
  for (const choice of choices) yield [choice];
  for (const [index, first] of choices.entries())
    for (const second of choices.slice(index + 1)) if (first.name !== second.name) yield [first, second];
}
