import { expect, test } from 'vitest';
import { type CoverageStatus, SKIPPED } from '../../server/src/lsp/skipped-protocol';
import { GOOD_POD } from '../host/sandbox';
import { none, serve, some } from './support';

const REMOTE = 'module "net" {\n  source = "acme/net/aws"\n}\n';

test('the editor is told what the command line lists, for unsaved text too', async () => {
  const { box, client } = await serve({ 'main.tf': REMOTE, 'env/prod.tfvars': '' });
  const coverage = () => client.request<CoverageStatus>(SKIPPED, { uri: client.uri('main.tf') });
  const listed: { file: string; reason: string }[] = JSON.parse(box.run(['check', '--format', 'json']).stdout).skipped;
  await client.open('main.tf', REMOTE);
  expect(await coverage()).toEqual({
    summary: 'Read 1 file, and skipped 1 module and 1 variables file.',
    skipped: listed.map(({ file, reason }) => ({ uri: client.uri(file), reason })),
  });
  await client.change('main.tf', GOOD_POD);
  expect((await coverage()).summary).toBe('Read 1 file, and skipped 1 variables file.');
});

test('a release is listed only while all its callers turn it off', async () => {
  const addon =
    'variable "on" {}\nresource "helm_release" "web" {\n  count = var.on ? 1 : 0\n  name = "web"\n  chart = "${path.module}/chart"\n}\n';
  const call = (on: boolean) => `module "addon" {\n  source = "../addon"\n  on = ${on}\n}\n`;
  const { client } = await serve({
    'addon/main.tf': addon,
    'addon/chart/Chart.yaml': 'apiVersion: v2\nname: web\nversion: 1.0.0\n',
    'a/main.tf': call(true),
    'b/main.tf': call(false),
  });
  const coverage = () => client.request<CoverageStatus>(SKIPPED, { uri: client.uri('addon/main.tf') });
  await client.open('addon/main.tf', addon);
  expect((await coverage()).skipped).toEqual([]);
  await client.open('a/main.tf', call(false));
  expect((await coverage()).skipped).toMatchObject([{ reason: expect.stringContaining('turned off') }]);
});

test('an excluded file says that it is', async () => {
  const { client } = await serve({ 'old/main.tf': GOOD_POD, '.kubetf.json': '{ "exclude": ["old"] }' });
  await client.open('old/main.tf', GOOD_POD);
  expect(await client.request(SKIPPED, { uri: client.uri('old/main.tf') })).toMatchObject({
    skipped: [{ uri: client.uri('old/main.tf'), reason: expect.stringContaining('exclude') }],
  });
});

test.each([
  ['file', 'locals {\n  a = file("conf/a.yaml")\n}\n', 'conf/a.yaml'],
  ['module', 'module "net" {\n  source = "./net"\n}\n', 'net/main.tf'],
])('the finding for a missing %s goes when it is created', async (_, text, name) => {
  const { box, client } = await serve({ 'main.tf': text });
  expect(await client.open('main.tf', text)).toHaveLength(1);
  box.write(name, '');
  await client.until('main.tf', none);
});

test('a "varFiles" entry that does not exist is underlined until it does', async () => {
  const { box, client } = await serve({ 'main.tf': GOOD_POD, '.kubetf.json': '{ "varFiles": ["prod.tfvars"] }' });
  await client.open('main.tf', GOOD_POD);
  await client.until('.kubetf.json', some);
  expect(client.latest('.kubetf.json')!.diagnostics).toMatchObject([{ code: 'invalid-configuration' }]);
  box.write('prod.tfvars', '');
  await client.until('.kubetf.json', none);
});

test('a byte order mark in JSON is reported, although the editor leaves it out of the text', async () => {
  const { client } = await serve({ 'main.tf.json': '\uFEFF{}' });
  expect(await client.open('main.tf.json', '{}', 'json')).toMatchObject([{ code: 'unreadable-file' }]);
});
