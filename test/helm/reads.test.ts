import { describe, expect, test } from 'vitest';
import { decode } from '../../server/src/eval/embedded/decode';
import { fromPieces } from '../../server/src/eval/strings';
import { computed } from '../../server/src/eval/value';
import { chartReads, keysUnder, placesReading } from '../../server/src/helm/reads/chart-reads';
import { destinationsOf } from '../../server/src/helm/reads/destinations';
import { templateTextsIn } from '../../server/src/helm/reads/template-texts';
import { unreadKeys } from '../../server/src/helm/reads/unread';
import { chartAt } from '../../server/src/host/chart-at';
import { SourceFile } from '../../server/src/text/source';
import { spanOf, textOf } from '../../server/src/text/span';
import { memoryHost } from '../support/fixture';

const metadata = (name: string, more = '') => `apiVersion: v2\nname: ${name}\nversion: 1.0.0\n${more}`;

function chartOf(template: string, others: Record<string, string> = {}) {
  const files = { 'Chart.yaml': metadata('web'), 'templates/a.yaml': template, ...others };
  return chartAt('/c', memoryHost(new Map(Object.entries(files).map(([name, text]) => [`/c/${name}`, text]))));
}

function keysOf(chart: ReturnType<typeof chartOf>, text: string) {
  const span = spanOf(new SourceFile('/values.yaml', text), 0, text.length);
  const { value } = decode(fromPieces([{ text, span, literalIn: 'file' }], computed(span), undefined), 'yaml');
  expect(value.kind).toBe('object');
  return unreadKeys(chart, value, { merged: value, texts: () => templateTextsIn(value) });
}

const unread = (template: string, values: string, others?: Record<string, string>) =>
  keysOf(chartOf(template, others), values).map(({ path }) => path.join('.'));

describe('a.b is read, and a.x is not', () => {
  test.each([
    '{{ .Values.a.b }}',
    '{{ if false }}{{ .Values.a.x }}{{ end }}{{ $.Values.a.b }}',
    '{{ if .Values.off }}{{ else }}{{ .Values.a.b }}{{ end }}',
    '{{ with .Values.a }}{{ .b }}{{ end }}',
    '{{ $a := .Values.a | default dict }}{{ $a.b }}',
    '{{ $a := dict }}{{ if .Values.on }}{{ $a = .Values.a }}{{ end }}{{ $a.b }}',
    '{{ (.Values.a).b }}',
    '{{ index .Values "a" "b" }}',
    '{{ get .Values.a "b" }}',
    '{{ dig "a" "b" 0 .Values.AsMap }}',
    '{{ if hasKey .Values.a "b" }}{{ end }}',
    '{{ pick .Values.a "b" | toYaml }}',
    '{{ pluck "b" .Values.a | first }}',
    '{{ range list "a" "c" }}{{ (index $.Values .).b }}{{ end }}',
    '{{ index .Values.a (printf "%s" "b") }}',
    '{{ (mergeOverwrite (deepCopy .Values.c) .Values.a).b }}',
    '{{ $_ := set .Values "c" .Values.a }}{{ .Values.c.b }}',
    '{{ define "t" }}{{ .v.b }}{{ end }}{{ include "t" (dict "v" .Values.a) }}',
    '{{ define "t" }}{{ (index . 1).b }}{{ end }}{{ template "t" (list $ .Values.a) }}',
    '{{ define "unused" }}{{ .Values.a.x }}{{ end }}{{ .Values.a.b }}',
    '{{ tpl "{{ .Values.a.b }}" . }}',
    '{{/* .Values.a.x */}}{{ .Values.a.b }}',
  ])('%s', (template) => expect(unread(template, 'a: { b: 1, x: 2 }')).toEqual(['a.x']));
});

describe('any key of a may be read', () => {
  test.each([
    '{{ toYaml .Values.a }}',
    '{{ toJson .Values | sha256sum }}',
    '{{ range $k, $v := .Values.a }}{{ $k }}{{ end }}',
    '{{ index .Values.a .Values.name }}',
    '{{ keys .Values.a }}',
    '{{ omit .Values.a "b" | toYaml }}',
    '{{ (.Values.a | toYaml | fromYaml).b }}',
    '{{ define "t" }}{{ toYaml . }}{{ end }}{{ include .Values.name .Values.a }}',
    '{{ tpl .Values.text .Values.a }}',
    '{{ tpl .Values.text .Values }}',
    '{{ .Values.YAML }}',
    '{{ if .Values.a }}on{{ end }}',
    '{{ .Values.a.b }',
  ])('%s', (template) => expect(unread(template, 'a: { b: 1, x: 2 }')).toEqual([]));
});

test('the items of a list and the values of a map are followed', () => {
  const template = '{{ range .Values.hosts }}{{ .host }}{{ end }}';
  expect(unread(template, 'hosts: [{ host: a }, { host: b, name: c }]')).toEqual(['hosts.1.name']);
  expect(unread(template, 'hosts: { any: { hots: b } }')).toEqual(['hosts.any.hots']);
});

test('a key is read if a map that is tested would be empty without it', () => {
  const template = '{{ if .Values.a }}{{ .Values.a.b }}{{ end }}';
  expect(unread(template, 'a: { x: 1 }')).toEqual([]);
  expect(unread(template, 'a: { x: 1 }', { 'values.yaml': 'a: { b: 1 }' })).toEqual(['a.x']);
});

test('template text in values, defaults and files reads keys, if the chart runs it', () => {
  const values = 'text: "{{ .Values.mine }}"\nmine: 1\nx: 1';
  expect(unread('{{ tpl .Values.text . }}', values)).toEqual(['x']);
  expect(unread('{{ .Values.text }}', values)).toEqual(['mine', 'x']);
  expect(unread('{{ tpl .Values.t . }}', 'a: 1\nx: 1', { 'values.yaml': 't: "{{ .Values.a }}"' })).toEqual(['x']);
  expect(unread('{{ tpl (.Files.Get "f") . }}', 'a: 1\nx: 1', { f: '{{ .Values.a }}' })).toEqual(['x']);
});

test('what says nothing is left out', () => {
  const defaults = { 'values.yaml': 'old: { size: 1, names: [a] }' };
  expect(unread('', 'old: { size: 1, names: [a] }\nx: {}\ny: null\nz: ""', defaults)).toEqual([]);
  expect(unread('', 'old: { size: 2, names: [a] }', defaults)).toEqual(['old']);
});

test('a key that the schema requires is read', () => {
  expect(unread('', 'a: 1\nx: 1', { 'values.schema.json': '{ "required": ["a"] }' })).toEqual(['x']);
});

test('a subchart reads under its alias, with global, its condition and its tags', () => {
  const dependency = '{ name: db, version: 1.0.0, alias: store, condition: store.enabled, tags: [data] }';
  const files = {
    'Chart.yaml': metadata('web', `dependencies: [${dependency}]`),
    'charts/db/Chart.yaml': metadata('db'),
    'charts/db/templates/a.yaml': '{{ .Values.size }}{{ .Values.global.zone }}',
  };
  const values = `store: { enabled: true, size: 1, x: 1, global: { zone: a } }
db: { size: 1 }
global: { zone: a, x: 1 }
tags: { data: true }`;
  expect(unread('', values, files)).toEqual(['store.x', 'db', 'global.x']);
});

const many = (count: number, make: (index: number) => string) =>
  Array.from({ length: count }, (_, at) => make(at)).join(' ');

test.each([
  ['loops', `${'{{ range list 1 2 3 4 5 6 7 8 }}'.repeat(12)}${'{{ end }}'.repeat(12)}`],
  ['lists', `{{ define "t" }}{{ end }}{{ $a := 1 }}${'{{ $a = list $a $a }}'.repeat(60)}{{ include "t" $a }}`],
  ['alternatives', `{{ or ${many(30_000, (at) => `.Values.k${at}`)} }}`],
  ['variables', many(30_000, (at) => `{{ $v${at} := 1 }}{{ if .Values.a }}{{ end }}`)],
  [
    'includes',
    many(2_000, (at) => `{{ define "t${at}" }}{{ include "t${at + 1}" . }}{{ end }}`) + '{{ include "t0" . }}',
  ],
  ['levels', `{{ .Values${'.a'.repeat(30_000)} }}`],
  ['nested lists', `{{ $a := 1 }}${'{{ $a = list $a }}'.repeat(50_000)}{{ $a }}`],
])('a chart with too many %s reads everything', (_, template) => {
  const chart = chartOf(template);
  expect(chartReads(chart).isCutShort).toBe(true);
  expect(keysOf(chart, 'x: 1')).toEqual([]);
});

test('so does one whose aliases multiply its subcharts', () => {
  const aliases = `dependencies: [${many(20, (at) => `{ name: c, version: 1.0.0, alias: a${at} },`)}]`;
  const files = [0, 1, 2, 3, 4, 5, 6].map((depth) => [
    `${'charts/c/'.repeat(depth)}Chart.yaml`,
    metadata('c', aliases),
  ]);
  expect(chartReads(chartOf('', Object.fromEntries(files))).isCutShort).toBe(true);
});

test('the editor gets the names under a key, and the places that read one', () => {
  const chart = chartOf('{{ .Values.a.b }}{{ with .Values.a }}{{ .c }}{{ end }}');
  expect(keysUnder(chart, ['a'])).toEqual(['b', 'c']);
  expect(placesReading(chart, ['a', 'c']).map(textOf)).toEqual([expect.stringMatching(/^\.?c$/)]);
});

test.each([
  ['web: { replicacount: 2 }', ['web.replicaCount']],
  ['web: { replicas: 2 }', ['web.replicaCount']],
  ['tolerations: [a]', ['web.tolerations', 'job.tolerations']],
  ['web: { name: a }', ['name']],
  ['web.replicaCount: 2', ['web.replicaCount']],
  ['shop: { web: { replicaCount: 2 } }', ['']],
  ['colour: red', []],
])('%s is meant for %j', (values, expected) => {
  const chart = chartOf(
    ['name', 'job.tolerations', 'web.tolerations', 'web.replicaCount'].map((key) => `{{ .Values.${key} }}`).join(''),
  );
  const [key] = keysOf(chart, values);
  expect(destinationsOf(chart, key!).map((path) => path.join('.'))).toEqual(expected);
});

test.each([
  ['web: { metrics: { enabled: true } }', []],
  ['metrics: { enabled: true }', ['web.metrics.enabled']],
  ['web: { securityContext: { a: 1 } }', ['web.podSecurityContext', 'web.hooks.patch.securityContext']],
])('a switch stays with its subject, and a name may lack its qualifier: %s', (values, expected) => {
  const keys = ['web.enabled', 'web.podSecurityContext', 'web.hooks.patch.securityContext', 'metrics.port'];
  const own = values.startsWith('web') ? 'web.metrics.disabled' : 'web.metrics.enabled';
  const chart = chartOf([...keys, own].map((key) => `{{ toYaml .Values.${key} }}`).join(''));
  const [key] = keysOf(chart, values);
  expect(destinationsOf(chart, key!).map((path) => path.join('.'))).toEqual(expected);
});
