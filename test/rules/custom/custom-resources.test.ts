import { describe, expect, test } from 'vitest';
import { customRules } from '../../../server/src/rules/custom';
import { manifestRules } from '../../../server/src/rules/manifest';
import { packed } from '../../support/archives';
import { openFiles, parseFixture } from '../../support/fixture';
import { harness } from '../../support/harness';
import { chart, INSTALLED, kubectl, manifest, release, ROUTE_CRD, spec } from './support';

const { check, fixed } = harness([...customRules, ...manifestRules]);

describe.each([manifest, kubectl])('in any manifest (%#)', (form) => {
  test.each([
    '',
    'protocol = "TCP", weight = 100, ratio = 0.5, port = "http", sticky = true, note = null, plugin = { any = [1] }',
    'backends = [{ name = "a", role = "Main" }, { name = "b", role = "Spare" }], tls = { issuer = "a" }',
    'protocol = «custom-value-not-allowed|"tcp"»',
    'weight = «custom-value-not-allowed|0», ratio = «custom-value-not-allowed|1»',
    'paths = «custom-value-not-allowed|[]»',
    'since = "2030-01-02T03:04:05Z", day = "2030-01-02", authority = "d2Vi", clients = "10.0.0.0/8", address = "10.0.0.1"',
    'since = «custom-value-not-allowed|"2030-01-02"», authority = «custom-value-not-allowed|"-----BEGIN"»',
    'clients = «custom-value-not-allowed|"10.0.0.1"», burst = «custom-value-not-allowed|2147483648»',
    'headers = «custom-value-not-allowed|{ a = "1", b = "2", c = "3" }»',
    'paths = «custom-wrong-type|"/"», weight = «custom-wrong-type|1.5»',
    'paths = ["/", «custom-duplicate-entry|"/"»]',
    'backends = [{ name = "a", role = "Main" }, «custom-duplicate-entry|{ name = "a", role = "Spare" }»]',
    'backends = [«custom-missing-field|{ name = "a" }»]',
    'protocol = "TCP", «custom-rule-broken|paths» = ["/"]',
    '«custom-rule-broken|retry» = { least = 4 }',
    '«custom-rule-broken|backends» = [{ name = "a", role = "Spare" }]',
    'timeout = «custom-rule-broken|"10ms"»',
    'timeout = «custom-rule-broken|"1d"»',
    '«custom-rule-broken|window» = { from = 1 }',
    'window = { from = 1, calendar = "https://a.b" }',
    '«custom-rule-broken|window» = { from = 2, to = 1, calendar = "a.b/c" }',
    'memory = "1Gi", disk = "1000"',
    'memory = «custom-rule-broken|"1GB"», disk = «custom-rule-broken|"1024"»',
    'memory = «custom-rule-broken|"0Mi"», disk = «custom-rule-broken|"2"»',
    'disk = «custom-rule-broken|"-1m"»',
    'disk = «custom-rule-broken|"large"»',
    'headers = { a = "1", «custom-rule-broken|web» = "2" }',
    'priority = «custom-rule-broken|"high"»',
    '«custom-rule-broken|tls» = { secret = "a", issuer = "b" }',
  ])('%s', (fields) => {
    check(form(spec(fields)) + INSTALLED);
  });

  test.each([
    'protocol = var.x, paths = ["/"]',
    'retry = { least = 4, most = var.x }',
    'retry = merge({ least = 4 }, var.x)',
    'backends = [{ name = "a", role = "Spare" }, { name = var.x, role = var.x }]',
    'backends = concat([{ name = "a", role = "Spare" }], var.x)',
    'tls = { secret = "a", issuer = var.x }',
    'timeout = "${var.x}ms"',
    'memory = "${var.x}GB"',
    'memory = "1e1000"',
    'window = { from = 2, to = 1, calendar = "https://[::1]/?a" }',
  ])('what is not known is no finding: %s', (fields) => {
    check(form(spec(fields)) + INSTALLED);
  });

  test('a required field, a pattern, and a rule on a reserved word', () => {
    check(form('«custom-missing-field|spec» = {}') + INSTALLED);
    check(form('spec = { host = «custom-value-not-allowed|"A.b"» }') + INSTALLED);
    check(form(`«custom-rule-broken|spec» = { host = "a", namespace = "kube-system" }`) + INSTALLED);
  });
});

describe('the way to the server', () => {
  test('only kubernetes_manifest converts scalars', () => {
    check(manifest(spec('weight = "5", headers = { a = 1 }')) + INSTALLED);
    check(kubectl(spec('weight = «custom-wrong-type|"5"», headers = { a = «custom-wrong-type|1» }')) + INSTALLED);
  });

  test('a fraction is neither an integer nor a string', () => {
    check(kubectl(spec('port = «custom-wrong-type|1.5»')) + INSTALLED);
  });

  test.each([
    [manifest(spec('«custom-unknown-field|wieght» = 1')), 'The plan fails. Did you mean weight?'],
    [kubectl(spec('«custom-unknown-field:warning|wieght» = 1')), 'The API server drops it'],
    [kubectl(spec('«custom-unknown-field|wieght» = 1'), 'server_side_apply = true'), 'server-side apply refuses'],
    [manifest(spec('«custom-unknown-field|most» = 1')), 'It belongs under retry.'],
    [
      manifest(spec('backends = [{ name = "a", role = "Main", «custom-unknown-field:warning|zone» = "a" }]')),
      'The provider drops it',
    ],
  ])('decides what becomes of an unknown field (%#)', (fixture, words) => {
    expect(check(fixture + INSTALLED)[0]?.message).toContain(words);
  });

  test('a patch need not be whole', () => {
    check(kubectl('spec = { retry = { least = 4 } }', 'server_side_apply = true') + INSTALLED);
  });
});

test('a version that is not served, and a misspelled kind', () => {
  const head = (version: string, kind: string) =>
    manifest(spec(), `apiVersion = ${version}, kind = ${kind}`) + INSTALLED;
  check(head('«custom-unknown-kind|"net.example.com/v1beta1"»', '"Route"'));
  check(head('"net.example.com/v1"', '«custom-unknown-kind|"Routes"»'));
  check(head('"net.example.com/v1"', '"Gateway"'));
});

test('fixes write the value or name that was meant', () => {
  expect(fixed(manifest(spec('protocol = "tcp"')) + INSTALLED, 'Change')).toContain('protocol = "TCP"');
  expect(fixed(manifest(spec('wieght = 1')) + INSTALLED, 'Rename')).toContain('weight = 1');
});

describe('the CRD', () => {
  const wrong = (label: string) => kubectl(spec(`weight = «custom-value-not-allowed${label}|0»`));
  const applied = 'resource "kubectl_manifest" "crd" {\nyaml_body = file("route.yaml")\n}\n';

  test.each([
    [wrong('') + release() + chart('templates'), 'the chart operator'],
    [`${wrong('')}${applied}# file: route.yaml\n${ROUTE_CRD}`, 'kubectl_manifest.crd'],
    [wrong(':warning') + release('skip_crds = true') + chart(), 'the chart operator'],
    [`${wrong(':warning')}# file: config/all.yaml\nkind: Other\n---\n${ROUTE_CRD}`, 'config/all.yaml'],
    [`${wrong(':warning')}# file: anchor.yaml\n${ROUTE_CRD.replace('spec:', 'spec: &all')}`, 'anchor.yaml'],
    [`${wrong(':warning')}# file: windows.yaml\n${ROUTE_CRD.replaceAll('\n', '\r\n')}`, 'windows.yaml'],
    [`# file: apps/main.tf\n${wrong(':warning')}# file: crds/route.yaml\n${ROUTE_CRD}`, '../crds/route.yaml'],
  ])('is found and named (%#)', (fixture, origin) => {
    expect(check(fixture)[0]?.message).toContain(`The CRD is from ${origin}`);
  });

  test.each([
    '',
    `# file: a.yaml\n${ROUTE_CRD}# file: b.yaml\n${ROUTE_CRD.replace('minimum: 1', 'minimum: 0')}`,
    `# file: a.yaml\n${ROUTE_CRD}  bad: [\n`,
    `# file: a.yaml\n${ROUTE_CRD.replace('minimum: 1', 'minimum: *nowhere')}`,
    `# file: a.yaml\n${ROUTE_CRD.replace('spec:', 'spec: &all').replace('minimum: 1', 'minimum: *all')}`,
  ])('gives no finding when it is missing, ambiguous or broken (%#)', (files) => {
    check(kubectl(spec('weight = 0')) + files);
  });

  test.each(['crds', 'templates'])('is read from the %s of an archive, however large', (folder) => {
    const large = ROUTE_CRD.replace('minimum: 1,', `$& description: ${'word '.repeat(4000)},`);
    const { files } = parseFixture(wrong('') + release().replace('/operator"', '/operator.tgz"'));
    files.set(
      '/repo/operator.tgz',
      packed('operator', '1.0.0', { [`${folder}/route.yaml`]: large }).toString('latin1'),
    );
    expect(large.length).toBeGreaterThan(20_000);
    const found = openFiles(files, customRules).diagnostics();
    expect(found.map(({ code }) => code)).toEqual(['custom-value-not-allowed']);
  });

  test('may be older than that of the cluster, unless it is installed here', () => {
    const loose = `# file: route.yaml\n${ROUTE_CRD}`;
    check(manifest(spec('«custom-unknown-field:information|mirror» = true')) + loose);
    check(manifest(spec('«custom-unknown-field:warning|wieght» = 1')) + loose);
  });
});

describe('in a chart', () => {
  const template = `# file: operator/values.yaml\nprotocol: HTTP\n# file: operator/templates/web.yaml\napiVersion: net.example.com/v1\nkind: Route\nmetadata:\n  name: web\nspec:\n  host: a.b\n  weight: 0\n  protocol: {{ .Values.protocol }}\n`;
  const given = (value: string) => release(`values = [yamlencode({ protocol = ${value} })]`) + chart() + template;

  test("only the user's value is reported", () => {
    check(given('"TCP"'));
    check(given('«custom-value-not-allowed:warning|"tcp"»'));
  });
});
