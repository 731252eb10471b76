import { describe, expect, test } from 'vitest';
import { chart, check, configMap, fixed, release, values } from './support';

const withData = (data: string, defaults = '') =>
  chart({ 'values.yaml': defaults, 'templates/config.yaml': configMap(data) });

describe('"false" for a switch', () => {
  const files = withData('level: {{ if .Values.debug }}debug{{ else }}info{{ end }}', 'debug: true');

  test('is reported in values and in a set', () => {
    check(release(values('debug = «chart-switch-as-text|"false"»')) + files);
    const set = release('set = [{ name = "debug", value = «chart-switch-as-text|"false"», type = "string" }]') + files;
    check(set);
    expect(fixed(set, 'Remove type')).not.toContain('type =');
    check(release('set = [{ name = "debug", value = "false" }]') + files);
  });

  test('is reported where the chart also prints it', () => {
    const both = withData('args: "--debug={{ .Values.debug }}{{ if .Values.debug }} --port=1{{ end }}"', 'debug: true');
    check(release(values('debug = «chart-switch-as-text|"false"»')) + both);
  });

  test.each(['{{ .Values.debug | quote }}', '{{ if eq (toString .Values.debug) "true" }}a{{ else }}b{{ end }}'])(
    'is quiet where the chart reads it with %s',
    (text) => {
      check(release(values('debug = "false"')) + withData(`level: ${text}`, 'debug: true'));
    },
  );
});

describe('a value that is printed into a string', () => {
  test('a long number becomes a float, unless a set gives it', () => {
    const files = withData('role: "arn:{{ .Values.name }}:{{ .Values.account }}:role"');
    const [found] = check(release(values('name = "web", account = «chart-value-misprinted|123456789012»')) + files);
    expect(found!.message).toContain('as 1.23456789012e+11');
    check(release('set = [{ name = "account", value = 123456789012 }]') + files);
    check(release(values('account = 999999')) + files);
  });

  test.each([
    '{{ .Values.size | int64 | quote }}',
    '{{ toJson .Values.size | quote }}',
    '|\n    size: {{ .Values.size }}',
  ])('a long number is safe in %s', (text) => {
    check(release(values('size = 10000000')) + withData(`size: ${text}`));
  });

  test('a version loses its last zero', () => {
    const given = (tag: string) =>
      release(`values = [<<Y\ntag: ${tag}\nY\n]`) + withData('image: web:{{ .Values.tag }}');
    check(given('«chart-value-misprinted|1.10»'));
    expect(fixed(given('1.10'), 'Change')).toMatch(/tag: ["']1\.10["']/);
    check(given('1.11'));
  });

  test("a map comes out in Go's notation", () => {
    const files = withData('image: {{ .Values.image | quote }}');
    check(release(values('«chart-value-misprinted|image» = { tag = "2", repository = "web" }')) + files);
    check(release(values('image = "map[tag:2]"')) + files);
  });

  test('a map that a split annotation makes is one mistake', () => {
    const files = withData('scrape: {{ .Values.podAnnotations.prometheus | quote }}');
    const set = 'set = [{ name = «invalid-helm-set-name|"podAnnotations.prometheus.io/scrape"», value = "x" }]';
    check(release(set) + files);
  });
});

describe('a key that stands twice', () => {
  const given = (text: string) => release(`values = [<<Y\n${text}\nY\n]`);

  test('is reported where its content is lost', () => {
    const [found] = check(given('web:\n  «chart-value-repeated|labels»:\n    a: b\n  labels:\n    c: d'));
    expect(found!.message).toContain('stands again on line 8');
  });

  test.each([
    'a: 1\na: 1',
    'a: { b: 1 }\na: { b: 1, c: 2 }',
    'a: {}\na: { b: 1 }',
    'a: &a { b: 1 }\nc:\n  <<: *a\n  b: 2',
  ])('is quiet in %j', (text) => {
    check(given(text));
  });
});
