import { expect, onTestFinished, test, vi } from 'vitest';
import { Budget } from '../../../server/src/helm/engine/budget';
import { render } from '../../../server/src/helm/render';
import { skippedReleases } from '../../../server/src/kube/releases/skipped';
import { openFixture, ROOT } from '../../support/fixture';
import { ALIASES, often, RUNAWAYS } from './runaways';
import { chartOf, metadata, RELEASE, rendered, shown, valuesOf } from './support';

test.each(RUNAWAYS)('%s is refused, and the objects before it are kept', (_, template, limit) => {
  const { failures, objects, isComplete } = rendered({ 'templates/b.yaml': 'kind: B', 'templates/a.yaml': template });
  expect(failures.map((each) => [each.kind, each.limit])).toEqual([['limit', limit]]);
  expect([objects.map(({ value }) => shown(value)), isComplete]).toEqual([[{ kind: 'B' }], false]);
});

test.each(['a long loop', 'much output', 'many small objects'])(
  '%s is not run into again while nothing that it read changes',
  (name) => {
    const template = RUNAWAYS.find(([each]) => each === name)![1];
    const chart = chartOf({ 'templates/a.yaml': `{{ if .Values.runs }}${template}{{ end }}` });
    const failures = (values: string) => render(chart, valuesOf(values), RELEASE).failures;
    const first = failures('{ runs = true }');
    expect(first.map(({ kind }) => kind)).toEqual(['limit']);
    const spend = vi.spyOn(Budget.prototype, 'spend');
    onTestFinished(() => spend.mockRestore());
    expect(failures('{ runs = true, other = 1 }')).toEqual(first);
    expect(spend.mock.calls.length).toBeLessThan(10);
    expect(failures('{ runs = false }')).toEqual([]);
  },
);

test('a search for text with a dot in it goes through a file as large as a CRD', () => {
  const { failures, objects } = rendered({
    'files/crd.yaml': `note: example.com/resource-policy is keep\n${'# a line of the description\n'.repeat(40_000)}`,
    'templates/a.yaml':
      '{{ regexReplaceAllLiteral "example.com/resource-policy is keep" (.Files.Get "files/crd.yaml") "gone" }}',
  });
  expect([failures, objects.map(({ value }) => shown(value))]).toEqual([[], [{ note: 'gone' }]]);
});

test('aliases that multiply subcharts are refused', () => {
  const aliases = Array.from({ length: 20 }, (_, n) => `- {name: inner, version: 1.x, alias: a${n}}`).join('\n');
  const levels = Array.from({ length: 8 }, (_, depth) => [
    `${'charts/inner/'.repeat(depth)}Chart.yaml`,
    metadata('inner', `dependencies:\n${aliases}`),
  ]);
  expect(rendered(Object.fromEntries(levels)).failures.map(({ limit }) => limit)).toEqual(['templateSteps']);
});

test.each([
  ['aliases', `a0: &a0 [x]\n${ALIASES}`],
  ['comments', `a: &a 1\n${'#\n'.repeat(999_999)}`],
])('%s that make values.yaml slow to read are refused', (_, text) => {
  expect(rendered({ 'values.yaml': text }).failures.map(({ limit }) => limit)).toEqual(['templateSteps']);
});

test('a chart with too many tokens or too large defaults is not loaded', () => {
  const part = '{{1}}'.repeat(150_000);
  expect(() => chartOf({ 'templates/a': part, 'templates/b': part })).toThrow('limit of 500,000 tokens');
  expect(() => chartOf({ 'values.yaml': '#'.repeat(3_000_000) })).toThrow('limit of 2 MB');
});

test('a release past a limit is listed as skipped, and the rest is checked', () => {
  const { workspace, diagnostics } = openFixture(`
    resource "helm_release" "slow" {
      name  = "slow"
      chart = "./slow"
    }
    output "typo" {
      value = var.undeclared
    }
    # file: slow/Chart.yaml
    apiVersion: v2
    name: slow
    version: 1.0.0
    # file: slow/templates/a.yaml
    ${often('')}
  `);
  expect(diagnostics()).toHaveLength(1);
  expect(skippedReleases(workspace.analyse(ROOT).model).map(({ reason }) => reason)).toEqual([
    expect.stringContaining("more than the limit of 3,000,000 steps in a chart's templates"),
  ]);
});
