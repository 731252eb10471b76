import { execFileSync } from 'node:child_process';
import { describe, expect, test } from 'vitest';
import { BAD_POD, GOOD_POD, pod, Sandbox } from '../host/sandbox';

const REMOTE = 'module "net" {\n  source = "git::https://user:hunter2@example.com/net.git"\n}\n';
const WITH_VARIABLE = `variable "effect" {\n  default = "NoSchedule"\n}\n${pod('var.effect')}`;

const skippedIn = (box: Sandbox, ...args: string[]) =>
  JSON.parse(box.run(['check', '--format', 'json', ...args]).stdout).skipped;

describe('what was skipped', () => {
  test.each([
    ['a module that is not installed', { 'main.tf': REMOTE }, 'main.tf', 'module', 'terraform init'],
    ['an ignored folder', { '.gitignore': 'out/', 'out/a/main.tf': BAD_POD }, 'out', 'folder', 'git ignores'],
    ['an ignored file', { '.gitignore': 'gen.tf', 'gen.tf': BAD_POD }, 'gen.tf', 'file', 'git ignores'],
    ['an excluded folder', { '.kubetf.json': '{"exclude":["old"]}', 'old/a.tf': BAD_POD }, 'old', 'folder', 'exclude'],
    ['an unknown provider', { 'main.tf': 'resource "acme_thing" "a" {}' }, 'main.tf', 'provider', 'acme'],
    [
      'a variables file that nothing loads',
      { 'main.tf': GOOD_POD, 'env/prod.tfvars': '' },
      'env/prod.tfvars',
      'variables file',
      'sets no variable',
    ],
    [
      'a file whose path is not known',
      { 'main.tf': 'variable "p" {}\nlocals {\n  a = file(var.p)\n}\n' },
      'main.tf',
      'file',
      'line 3',
    ],
    [
      'a file that is too large',
      { 'main.tf': 'locals {\n  a = file("big.yaml")\n}\n', 'big.yaml': '#'.repeat(5_000_000) },
      'big.yaml',
      'file',
      'MB',
    ],
  ])('JSON lists %s', (_, files, file, kind, reason) => {
    expect(skippedIn(new Sandbox(files))).toEqual([{ file, kind, reason: expect.stringContaining(reason) }]);
  });

  test("is not a folder without Terraform, a tool's folder, or a file that another root module loads", () => {
    const box = new Sandbox({
      '.gitignore': 'dist/',
      'dist/app.js': '',
      'node_modules/a/main.tf': BAD_POD,
      'main.tf': GOOD_POD,
      'env/prod.tfvars': '',
      'app/main.tf': GOOD_POD,
      'app/.kubetf.json': '{ "varFiles": ["../env/prod.tfvars"] }',
    });
    expect(skippedIn(box)).toEqual([]);
  });

  test('is counted in the summary, listed on request, and fails no run', () => {
    const box = new Sandbox({ 'main.tf': REMOTE, 'terraform.tfvars': '', 'prod.tfvars': '' });
    const counts = 'Read 2 files, and skipped 1 module and 1 variables file';
    expect(box.run(['check'])).toMatchObject({
      status: 0,
      stdout: `No findings in 1 module.\n${counts}: --show-skipped says which and why.\n`,
    });
    const { stdout } = box.run(['check', '--show-skipped']);
    expect(stdout).toMatch(/main\.tf.*module\.net is not read/);
    expect(stdout).not.toContain('hunter2');
    expect(box.run(['check', '--format', 'github'])).toMatchObject({
      stdout: '',
      stderr: expect.stringContaining(counts),
    });
    const [run] = JSON.parse(box.run(['check', '--format', 'sarif']).stdout).runs;
    expect(run.invocations[0].toolExecutionNotifications).toMatchObject(
      ['main.tf', 'prod.tfvars'].map((uri) => ({ locations: [{ physicalLocation: { artifactLocation: { uri } } }] })),
    );
  });
});

describe('a release that is turned off', () => {
  const addon = {
    'addon/main.tf':
      'variable "on" {\n  default = false\n}\nresource "helm_release" "web" {\n  count = var.on ? 1 : 0\n  name = "web"\n  chart = "${path.module}/chart"\n}\n',
    'addon/chart/Chart.yaml': 'apiVersion: v2\nname: web\nversion: 1.0.0\n',
  };
  const call = (on: boolean, name = 'addon') => `module "${name}" {\n  source = "../addon"\n  on = ${on}\n}\n`;

  test.each([
    ['by a default', {}],
    ['in each environment', { 'addon/dev.tfvars': 'on = false\n', 'addon/prod.tfvars': 'on = false\n' }],
    ['by each caller', { 'a/main.tf': call(false), 'b/main.tf': call(false) }],
  ])('%s is listed once', (_, files) => {
    expect(skippedIn(new Sandbox({ ...addon, ...files }))).toEqual([
      { file: 'addon/main.tf', kind: 'chart', reason: expect.stringMatching(/^helm_release\.web: It is turned off/) },
    ]);
  });

  test.each([
    ['an environment', { 'addon/dev.tfvars': 'on = false\n', 'addon/prod.tfvars': 'on = true\n' }],
    ['another call', { 'a/main.tf': call(false) + call(true, 'other') }],
    ['an earlier root module', { 'a/main.tf': call(true), 'b/main.tf': call(false) }],
    ['a later root module', { 'a/main.tf': call(false), 'b/main.tf': call(true) }],
  ])('is not listed when %s turns it on', (_, files) => {
    expect(skippedIn(new Sandbox({ ...addon, ...files }))).toEqual([]);
  });

  test('is not listed in a module that was downloaded', () => {
    const box = new Sandbox({
      'main.tf': 'module "addon" {\n  source = "acme/addon/helm"\n}\n',
      '.terraform/modules/modules.json': '{ "Modules": [{ "Key": "addon", "Dir": ".terraform/modules/addon" }] }',
      '.terraform/modules/addon/main.tf': addon['addon/main.tf'],
    });
    expect(skippedIn(box)).toEqual([]);
  });
});

describe('variables files', () => {
  test('one that is given as a path is checked, apart from the others', () => {
    const box = new Sandbox({
      'main.tf': WITH_VARIABLE,
      'env/dev.tfvars': 'effect = "bad"\n',
      'env/prod.tfvars': 'effect = "NoExecute"\n',
    });
    expect(box.places('env/dev.tfvars', 'env/prod.tfvars')).toEqual(['env/dev.tfvars:1:10']);
    expect(box.places('env/prod.tfvars')).toEqual([]);
  });

  test('one with no module above it is listed as skipped', () => {
    const box = new Sandbox({ 'app/main.tf': WITH_VARIABLE, 'other/dev.tfvars': 'effect = "bad"\n' });
    expect(skippedIn(box, 'other/dev.tfvars')).toMatchObject([{ file: 'other/dev.tfvars' }]);
  });

  test('a "varFiles" entry that does not exist stops the run', () => {
    const box = new Sandbox({ 'main.tf': GOOD_POD, 'prod.tfvars': '', '.kubetf.json': '{"varFiles":["prd.tfvars"]}' });
    expect(box.run(['check'])).toEqual({
      status: 2,
      stdout: '',
      stderr: 'kubetf: .kubetf.json:1:14: There is no variables file "prd.tfvars". Did you mean "prod.tfvars"?\n',
    });
  });
});

describe('a tracked file is checked although .gitignore matches it', () => {
  // A git hook that runs the tests sets variables which would lead git to the project's own repository.
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('GIT_')));

  function repository(...initOptions: string[]) {
    const box = new Sandbox({
      '.gitignore': 'env/\n',
      'env/pré/a.txt': '',
      'env/pré/main.tf': BAD_POD,
      'env/scratch/main.tf': BAD_POD,
    });
    const git = (...args: string[]) => execFileSync('git', args, { cwd: box.folder, env, stdio: 'pipe' });
    git('init', ...initOptions);
    git('add', '--force', '.gitignore', 'env/pré');
    return { box, git };
  }

  test.each([
    ['a plain index', [], ['status']],
    ['a compressed index', [], ['update-index', '--index-version=4']],
    ['a split index', [], ['update-index', '--split-index']],
    ['extended flags', [], ['update-index', '--skip-worktree', '.gitignore']],
    ['SHA-256', ['--object-format=sha256'], ['status']],
    ['records in another folder', ['--separate-git-dir=records'], ['status']],
  ])('with %s', (_, initOptions, command) => {
    const { box, git } = repository(...initOptions);
    git(...command);
    expect(JSON.parse(box.run(['check', '--format', 'json']).stdout)).toMatchObject({
      diagnostics: [{ file: 'env/pré/main.tf' }],
      skipped: [{ file: 'env/scratch' }],
    });
  });

  test('or is listed as skipped when the index is damaged', () => {
    const { box } = repository();
    box.write('.git/index', 'DIRC\0\0\0\x02\0\0\0\x09');
    expect(skippedIn(box)).toMatchObject([{ file: 'env' }]);
  });
});
