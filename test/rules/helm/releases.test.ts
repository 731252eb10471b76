import { expect, test } from 'vitest';
import { skippedBy } from '../../../server/src/ide/skipped';
import { allReleases } from '../../../server/src/kube/releases/index';
import { openFixture, ROOT } from '../../support/fixture';
import { chart, check, release } from './support';

const modelOf = (fixture: string) => openFixture(fixture).workspace.analyse(ROOT).model;

const manifest = (name: string, apiVersion: string, kind: string, spec: string) =>
  `resource "kubectl_manifest" "${name}" {\nyaml_body = <<Y\napiVersion: ${apiVersion}\nkind: ${kind}\nmetadata: { name: ${name}, namespace: ops }\nspec: ${spec}\nY\n}\n`;

const argo = (helm: string, url = 'https://charts.example.com') =>
  manifest(
    'web',
    'argoproj.io/v1alpha1',
    'Application',
    `{ destination: { namespace: shop }, sources: [{ repoURL: "${url}", chart: shop, targetRevision: 1.0.0, helm: { ${helm} } }, { ref: values }] }`,
  );

const flux = (spec: string) => manifest('web', 'helm.toolkit.fluxcd.io/v2', 'HelmRelease', `{ ${spec} }`);
const source = (kind: string, spec: string) => manifest('charts', 'source.toolkit.fluxcd.io/v1', kind, spec);

test("Argo CD's valuesObject replaces values, and parameters go on top with their commas", () => {
  const helm = 'values: "a: 1", valuesObject: { b: 2, c: 3 }, parameters: [{ name: c, value: "x,y" }]';
  const [found, ...others] = allReleases(modelOf(argo(helm, 'registry.example.com/charts')));
  expect(others).toEqual([]);
  expect(found).toMatchObject({
    chart: { chart: 'shop', repository: 'oci://registry.example.com/charts', version: '1.0.0' },
    name: 'web',
    namespace: 'shop',
    isComplete: true,
  });
  expect(found!.field.entries().map(({ name, string }) => `${name}=${string}`)).toEqual(['b=2', 'c=x,y']);
  expect(allReleases(modelOf(argo('valueFiles: [a.yaml]')))[0]!.isComplete).toBe(false);
});

test("the argocd provider's resource is a release", () => {
  const helm = 'helm {\nrelease_name = "r"\nparameter {\nname = "a"\nvalue = "1"\nforce_string = true\n}\n}';
  const [found] = allReleases(
    modelOf(
      `resource "argocd_application" "a" {\nspec {\nsource {\nrepo_url = "https://x.example.com"\nchart = "shop"\n${helm}\n}\n}\n}\n`,
    ),
  );
  expect(found).toMatchObject({ chart: { chart: 'shop', repository: 'https://x.example.com' }, name: 'r' });
  expect(found!.field.get('a').value).toMatchObject({ value: '1' });
});

test('a HelmRelease finds its source', () => {
  const chart = 'chart: { spec: { chart: shop, version: 1.x, sourceRef: { kind: HelmRepository, name: charts } } }';
  const repository = source('HelmRepository', '{ url: "https://x.example.com" }');
  expect(allReleases(modelOf(flux(`${chart}, targetNamespace: shop`) + repository))[0]).toMatchObject({
    chart: { chart: 'shop', repository: 'https://x.example.com', version: '1.x' },
    name: 'shop-web',
    isComplete: true,
  });
  const registry = source('OCIRepository', '{ url: "oci://x.example.com/shop", ref: { tag: 1.0.0 } }');
  const reference = 'chartRef: { kind: OCIRepository, name: charts }, valuesFrom: [{ kind: Secret, name: s }]';
  expect(allReleases(modelOf(flux(reference) + registry))[0]).toMatchObject({
    chart: { chart: 'oci://x.example.com/shop', version: '1.0.0' },
    isComplete: false,
  });
});

test('values are checked without their chart', () => {
  const tolerations = 'tolerations: [{ operator: Exists, effect: «toleration-invalid-effect:warning|NoSchedul» }]';
  check(argo(`valuesObject: { ${tolerations} }`));
  check(flux(`values: { ${tolerations} }`));
});

test('a release whose chart is not at hand is skipped, with the way to get it', () => {
  const reasons = (fixture: string) =>
    skippedBy(modelOf(fixture), (_, error) => expect.fail(String(error)))
      .filter(({ kind }) => kind === 'chart')
      .map(({ reason }) => reason);
  expect(reasons(argo(''))).toEqual([expect.stringMatching(/^kubectl_manifest\.web: .*kubetf fetch/)]);
  expect(reasons(release('count = 0'))).toEqual([expect.stringContaining('It is turned off')]);
});

test('values that are out of sight are listed as skipped', () => {
  const skipped = skippedBy(modelOf(`variable "more" {}\n${release('values = [var.more]')}${chart({})}`), () => {});
  expect(skipped.map(({ reason }) => reason)).toContainEqual(
    expect.stringMatching(/^helm_release\.web: .*out of sight/),
  );
});

test("an ApplicationSet's template is a release, in which the generators' parameters are unknown", () => {
  const set = (more: string) =>
    `resource "kubernetes_manifest" "set" {\nmanifest = {\napiVersion = "argoproj.io/v1alpha1"\nkind = "ApplicationSet"\nspec = {\n${more}\ntemplate = { spec = { source = { chart = "shop", helm = { valuesObject = { a = "x", b = "{{name}}" } } } } }\n}\n}\n}\n`;
  const values = allReleases(modelOf(set('')))[0]!.verbatim();
  expect(values?.kind === 'object' && [...values.entries.values()].map(({ value }) => value.kind)).toEqual([
    'scalar',
    'unknown',
  ]);
  expect(allReleases(modelOf(set('templatePatch = "spec: {}"')))).toEqual([]);
});

test("a ConfigMap of valuesFrom goes under a HelmRelease's own values", () => {
  const map = (namespace: string) =>
    `resource "kubernetes_config_map_v1" "web" {\nmetadata {\nname = "web"\nnamespace = "${namespace}"\n}\ndata = { "values.yaml" = yamlencode({ a = 1, b = 1 }) }\n}\n`;
  const given = flux('valuesFrom: [{ kind: ConfigMap, name: web }], values: { b: 2 }');
  const [found] = allReleases(modelOf(given + map('ops')));
  expect(found!.isComplete).toBe(true);
  expect(found!.field.entries().map(({ name, string }) => `${name}=${string}`)).toEqual(['a=1', 'b=2']);
  expect(allReleases(modelOf(given + map('other')))[0]!.isComplete).toBe(false);
});
