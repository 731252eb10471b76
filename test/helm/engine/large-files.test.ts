import { describe, expect, test } from 'vitest';
import { unfolded, type Value } from '../../../server/src/eval/value';
import type { Chart } from '../../../server/src/helm/chart';
import { loadArchive } from '../../../server/src/helm/load/load';
import { render } from '../../../server/src/helm/render';
import { packed } from '../../support/archives';
import { at, type ChartFiles, RELEASE, rendered, shown, valuesOf } from './support';

const properties = (count: number) =>
  Array.from({ length: count }, (_, n) => `            size${n}:\n              description: "Größe … ${n}"\n`).join(
    '',
  );

const SCHEMA = `      schema:\n        openAPIV3Schema:\n          type: object\n          properties:\n${properties(300)}`;

const crd = (version: string, kind = 'CustomResourceDefinition') => `apiVersion: apiextensions.k8s.io/v1
kind: ${kind}
metadata:
  name: {{ .Values.name }}
spec:
  versions:
    - name: v1
${version}`;

const fromArchive = (files: ChartFiles, values: string) =>
  render(loadArchive('/shop.tgz', packed('shop', '1.2.3', files)) as Chart, valuesOf(values), RELEASE);

function opened(given: Value): Value {
  const value = unfolded(given);
  if (value.kind === 'list') return { ...value, items: value.items.map(opened) };
  if (value.kind !== 'object') return value;
  return {
    ...value,
    entries: new Map([...value.entries].map(([name, each]) => [name, { ...each, value: opened(each.value) }])),
  };
}

describe("a CRD's schema in a packed chart", () => {
  const VALUES = `{ name = "a", on = var.late, text = ${JSON.stringify(crd(SCHEMA).replace(/\{\{.*\}\}/, 'b'))} }`;
  const more = '            last: {}\n';

  test.each([
    ['before another key', crd(`${SCHEMA}      served: true\n`), true],
    ['at the end of the file', crd(SCHEMA), true],
    ['before another document', `${crd(SCHEMA)}---\n${crd(SCHEMA.replace('size7:', 'other:'))}`, true],
    ['with a comment at the margin', crd(`${SCHEMA}# note\n${more}`), true],
    ['with CRLF', crd(`${SCHEMA}      served: true\n`).replaceAll('\n', '\r\n'), true],
    [
      'beside a key that may be there',
      crd(`${SCHEMA}      served: true\n{{- if .Values.on }}\n      storage: true\n{{- end }}`),
      true,
    ],
    ['that ends in a block of text', crd(`${SCHEMA}          description: |\n            Text\n`), true],
    ['that may go on', crd(`${SCHEMA}{{ if .Values.on }}${more}{{ end }}`), false],
    ["with a value of the user's", crd(`${SCHEMA}          default: {{ .Values.name }}\n`), false],
    ['with an anchor', crd(`${SCHEMA}          required: &names\n            - a\n      names: *names\n`), false],
    ["in the user's own text", '{{ .Values.text }}', false],
    ['in another kind', crd(SCHEMA, 'Other'), false],
  ])('%s gives what the same chart in a folder does', (_, template, isFolded) => {
    const files = { 'templates/crd.yaml': template };
    const [ours, plain] = [fromArchive(files, VALUES), rendered(files, VALUES)];
    expect(ours.failures).toEqual([]);
    expect(ours.objects.map(({ value }) => shown(opened(value)))).toEqual(
      plain.objects.map(({ value }) => shown(value)),
    );
    expect('unfold' in at(ours.objects[0]?.value, 'spec', 'versions', 0, 'schema', 'openAPIV3Schema')).toBe(isFolded);
  });

  test('is read within one limit for all', () => {
    const costly = crd(`${SCHEMA}          enum: [${'!!str {{ . }}, '.repeat(2000)}]\n`).replace('.Values.name', '.');
    const { objects } = fromArchive({ 'templates/crd.yaml': `{{ range until 60 }}\n---\n${costly}{{ end }}` }, VALUES);
    const kinds = objects.map(
      ({ value }) => unfolded(at(value, 'spec', 'versions', 0, 'schema', 'openAPIV3Schema')).kind,
    );
    expect([kinds[0], kinds[59]]).toEqual(['object', 'unknown']);
  });

  test('that does not parse stays unknown', () => {
    const { objects } = fromArchive({ 'templates/crd.yaml': crd(`${SCHEMA}          a: b: c\n`) }, VALUES);
    expect(unfolded(at(objects[0]?.value, 'spec', 'versions', 0, 'schema', 'openAPIV3Schema')).kind).toBe('unknown');
  });
});

describe('a large file in a packed chart', () => {
  const text = properties(500);

  test.each([
    '.Files.Get "files/a.txt"',
    '.Files.Lines "files/a.txt"',
    '(.Files.Glob "files/*").AsConfig',
    '.Files.AsSecrets',
  ])('is the same to %s as in a folder', (expression) => {
    const files = { 'files/a.txt': text, 'templates/a.yaml': `kind: A\ndata: {{ ${expression} | toJson }}` };
    const [ours, plain] = [fromArchive(files, '{}'), rendered(files)].map(({ objects }) =>
      at(objects[0]?.value, 'data'),
    );
    expect(ours.kind).not.toBe('unknown');
    expect(shown(ours)).toEqual(shown(plain));
  });

  test('costs steps each time that it is opened', () => {
    const files = {
      'files/a.txt': text,
      'templates/a.yaml': '{{ range until 9999 }}{{ $_ := $.Files.Glob "**" }}{{ end }}',
    };
    expect(fromArchive(files, '{}').failures).toMatchObject([{ limit: 'templateSteps' }]);
  });

  test('has its failure at the right line', () => {
    const [{ at: span }] = fromArchive({ 'templates/a.yaml': `${text}{{ fail "no" }}` }, '{}').failures;
    expect(span.file.positionAt(span.start).line).toBe(1000);
  });
});
