import { Code } from '../../edit/data';
import { setValue } from '../../edit/fields';
import { sourceOf } from '../../edit/hcl';
import { convert, isText } from '../../eval/convert';
import type { Field } from '../../eval/field';
import { hasFailed, isNull, type Value } from '../../eval/value';
import { isNativeFile } from '../../module/file-kinds';
import { nearestShape } from '../../schema/history';
import { own } from '../../schema/provider-data';
import type { TypeSpec } from '../../schema/types';
import { contains } from '../../text/span';
import { deployment } from '../examples';
import { fix, setFix } from '../fixes';
import type { Fix, Rule } from '../rule';
import { KUBERNETES, VALIDATED } from './support/schema-examples';
import { judge } from './support/judge';
import { usesWhere } from '../schema-uses';

interface Mismatch {
  readonly field: Field;
  readonly wanted: TypeSpec;
}

const WANTED = {
  string: 'a string',
  number: 'a number',
  bool: 'true or false',
  dynamic: 'a value',
  list: 'a list',
  set: 'a list',
  tuple: 'a list',
  map: 'a map',
  object: 'an object',
};

export const wrongType: Rule = {
  id: 'wrong-type',
  severity: 'error',
  fallback: true,
  isLocal: true,
  doc: {
    summary: 'A value cannot be converted to the type of its argument.',
    why: 'Terraform refuses the module, at plan when the value comes from a variable. It converts between strings, numbers and booleans where it can, so `"80"` is a number; it never makes a list out of one value.',
    bad: KUBERNETES + deployment('', 'args = "--verbose"'),
    good: KUBERNETES + deployment('', 'args = ["--verbose"]'),
    outcome: 'validate-error',
    evidence: 'run',
    source: VALIDATED,
  },
  *check(model) {
    const mismatched = usesWhere(model, ({ history = [] }) => {
      const types = [...new Set(history.flatMap(({ shape }) => (shape?.type ? [shape.type] : [])))];
      return (field) => !field.isBlocks && types.some((type) => mismatchesIn(field, type).length > 0);
    });
    for (const { field: argument, schema, parent, provider } of mismatched) {
      const judgement = judge(
        provider,
        parent,
        schema,
        (shape) => !shape?.readOnly && mismatchesIn(argument, shape?.type).length > 0,
      );
      if (!judgement) continue;
      for (const { field, wanted } of mismatchesIn(argument, nearestShape(schema, judgement.release).type)) {
        const subject = field === argument ? argument.name : `this part of ${argument.name}`;
        yield judgement.qualify({
          at: field,
          evenIfUnused: true,
          message: `Terraform refuses this: ${subject} must be ${WANTED[typeof wanted === 'string' ? wanted : wanted[0]]}, not ${describe(field)}.`,
          fixes: () => (judgement.isSettled ? [fixFor(field, wanted)] : []),
        });
      }
    }
  },
};

const NONE: readonly Mismatch[] = [];

function mismatchesIn(field: Field, wanted: TypeSpec | undefined): readonly Mismatch[] {
  const { value } = field;
  if (!value || !wanted || wanted === 'dynamic' || value.maybe || isNull(value)) return NONE;
  if (typeof wanted === 'string')
    return value.kind !== 'unknown' && !converts(value, wanted) ? [{ field, wanted }] : NONE;
  if (value.kind === 'unknown' && !isText(value)) return NONE;
  const isList = wanted[0] !== 'map' && wanted[0] !== 'object';
  if (value.kind !== (isList ? 'list' : 'object')) return [{ field, wanted }];
  if (wanted[0] === 'tuple') return NONE;
  if (wanted[0] === 'object')
    return field.entries().flatMap((entry) => mismatchesIn(entry, own(wanted[1], entry.name)));
  const found: Mismatch[] = [];
  for (const element of isList ? field.items() : field.entries())
    for (const mismatch of mismatchesIn(element, wanted[1])) found.push(mismatch);
  return found;
}

function converts(value: Value, kind: 'string' | 'number' | 'bool'): boolean {
  if (value.kind === 'list' || value.kind === 'object') return false;
  return kind === 'string' || !hasFailed(convert(value, { kind }));
}

function describe(field: Field): string {
  const { value } = field;
  if (value?.kind === 'list' || value?.kind === 'object') return value.kind === 'list' ? 'a list' : 'a map';
  if (value?.kind !== 'scalar') return 'a string';
  return typeof value.value === 'string' || field.marks?.sensitive ? field.quoted : String(value.value);
}

function fixFor(field: Field, wanted: TypeSpec): Fix | undefined {
  const { value, string, argument } = field;
  if (wanted === 'bool' && /^(true|false)$/i.test(string ?? ''))
    return setFix(field, string?.toLowerCase() === 'true', 'safe');
  // A literal that was written elsewhere may have readers who want it as it is.
  if (value?.origin.form !== 'hcl' || !argument || !contains(argument.span, value.origin.span)) return undefined;
  if (
    !isNativeFile(value.origin.span.file.path) ||
    value.origin.span.file.text.startsWith('<<', value.origin.span.start)
  )
    return undefined;
  if (
    typeof wanted !== 'string' &&
    (wanted[0] === 'list' || wanted[0] === 'set') &&
    mismatchesIn(field, wanted[1]).length === 0
  ) {
    return fix('Put it in a list', 'review', setValue(field, [new Code(sourceOf(value.origin.span))]));
  }
  const [only, second] = field.items();
  const inner = only?.value?.origin.span;
  if (!inner || second || !contains(value.origin.span, inner) || mismatchesIn(only, wanted).length > 0)
    return undefined;
  return fix('Take it out of the list', 'review', setValue(field, new Code(sourceOf(inner))));
}
