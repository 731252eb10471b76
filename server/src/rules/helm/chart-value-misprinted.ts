import type { Field } from '../../eval/field';
import type { Value } from '../../eval/value';
import { primitiveText } from '../../helm/engine/print';
import { isUsers } from '../../helm/origins';
import { partsOf } from '../../helm/reads/defaults';
import { objectsOf } from '../../kube/releases/objects';
import { allReleases } from '../../kube/releases/index';
import type { Release } from '../../kube/releases/release';
import { chartNote, renderingOf } from '../../kube/releases/rendering';
import { pathOf, printPath, repeatsDefault, setBehind, writtenFields, writtenValue } from '../../kube/releases/written';
import { textOf } from '../../text/span';
import { setFix } from '../fixes';
import type { Finding, Rule } from '../rule';
import { configRelease } from './support/examples';

const DATA = 'account: {{ .Values.account | quote }}';

export const chartValueMisprinted: Rule = {
  id: 'chart-value-misprinted',
  severity: 'warning',
  fallback: true,
  doc: {
    summary: 'A chart puts a number or a map into a string, and it comes out as other text than was meant.',
    why: "Helm reads every number in `values` as a float, so a template prints 1000000 as `1e+06`, and the version `1.10` as `1.1`. Write such a value as a string. A map where the chart expects a string is printed in Go's notation, as `map[tag:1.27]`. A number in a text of several lines is left alone, since whatever reads that file may take a float.",
    bad: configRelease('account = 123456789012', DATA),
    good: configRelease('account = "123456789012"', DATA),
    outcome: 'silently-ignored',
    evidence: 'run',
    source: '`helm template`.',
  },
  *check(model) {
    for (const release of allReleases(model).filter(({ field }) => field.entries().length > 0)) {
      const texts = objectsOf(release).flatMap(({ rendered }) => (rendered.maybe ? [] : textsMadeIn(rendered.value)));
      if (texts.length === 0) continue;
      const findings = [
        ...writtenFields(release).flatMap((field) => misprintedNumber(field, texts, release)),
        ...texts.flatMap((text) => misprintedMap(text, release)),
      ];
      for (const finding of findings) yield { ...finding, message: `${finding.message} ${chartNote(release)}` };
    }
  },
};

interface MadeText {
  readonly text: string;
  readonly value: Value;
}

/** The strings that the chart computed from the user's values. */
function textsMadeIn(value: Value): MadeText[] {
  if (value.maybe) return [];
  if (value.kind !== 'scalar') return partsOf(value).flatMap(([, part]) => textsMadeIn(part));
  const isMade = isUsers(value) && value.origin.form === 'computed';
  return isMade && typeof value.value === 'string' ? [{ text: value.value, value }] : [];
}

function misprintedNumber(field: Field, texts: readonly MadeText[], release: Release): Finding[] {
  const { value, name, marks } = field;
  if (value?.kind !== 'scalar' || typeof value.value !== 'number' || setBehind(release, field)) return [];
  const [printed, written] = [primitiveText(value.value), textOf(value.origin.span)];
  const losesZero = /(tag|version)$/i.test(name) && /^\d+\.\d+0$/.test(written);
  if (!losesZero && !(Number.isInteger(value.value) && printed.includes('e+'))) return [];
  const isShown = texts.some(({ text }) => !text.includes('\n') && text.split(/[^\d.e+]|(?<!\d)e/).includes(printed));
  if (!isShown || repeatsDefault(release, field)) return [];
  const mayDemandNumber = renderingOf(release)?.charts.some(({ chart }) => chart.schema) === true;
  const shown = marks?.sensitive ? 'a float' : printed;
  return [
    {
      at: field,
      message: `The chart prints ${printPath(pathOf(release, field))} as ${shown}, since Helm reads each number as a float. ${mayDemandNumber ? 'Write it as a string, or give it with a set' : 'Write it as a string'}.`,
      fixes: () => [setFix(field, losesZero ? written : String(value.value), 'review')],
    },
  ];
}

function misprintedMap({ text, value }: MadeText, release: Release): Finding[] {
  if (!text.includes('map[')) return [];
  let printed: Field | undefined;
  for (let field = writtenValue(release, value); field && field !== release.field; field = field.parent) {
    if (field.string?.includes('map[')) return [];
    const [first] = field
      .entries()
      .map(({ name }) => name)
      .sort();
    if (first !== undefined && text.includes(`map[${first}:`)) printed = field;
  }
  if (!printed || repeatsDefault(release, printed)) return [];
  const message = `The chart takes ${printPath(pathOf(release, printed))} for a string, and prints this map as "map[…]". Compare it with the chart's values.yaml.`;
  return [{ at: printed, onName: true, message }];
}
