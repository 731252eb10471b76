import { describe, expect, test } from 'vitest';
import { Workspace } from '../../server/src/ide/workspace';
import { deployment } from '../../server/src/rules/examples';
import { syntaxError } from '../../server/src/rules/terraform/syntax-error';
import type { Rule } from '../../server/src/rules/rule';
import { listedPlaces } from '../../server/src/rules/runner/listed-places';
import { tolerationRules } from '../../server/src/rules/toleration';
import { tolerating } from '../../server/src/rules/toleration/support/examples';
import { memoryHost, openFixture, parseFixture, ROOT } from '../support/fixture';
import { actionsAt, harness } from '../support/harness';
import { schemas } from '../support/schemas';

const { check } = harness(tolerationRules);

const BAD = '«toleration-invalid-effect|"NO_SCHEDULE"»';
const reading = (expression: string, name = 'web') =>
  tolerating('key = "a"', `effect = ${expression}`).replace('"web" {', `"${name}" {`);

describe('a value that is written elsewhere', () => {
  test('is reported once, with each use, and its fix is safe because all of them ask for it', () => {
    const [found] = check(`${reading('local.effect')}${reading('local.effect', 'api')}locals {\n  effect = ${BAD}\n}`);
    expect(found!.related.map(({ label }) => label)).toEqual([
      'Used by kubernetes_deployment_v1.web',
      'Used by kubernetes_deployment_v1.api',
    ]);
    expect(found!.fixes().map(({ safety }) => safety)).toEqual(['safe']);
  });

  test.each([
    [10, 'Used by kubernetes_deployment_v1.app9'],
    [11, 'Used by kubernetes_deployment_v1.app9, and in 1 more place'],
    [25, 'Used by kubernetes_deployment_v1.app9, and in 15 more places'],
  ])('lists ten of its %i uses, and counts the others', (count, last) => {
    const readers = Array.from({ length: count }, (_, index) => reading('local.effect', `app${index}`));
    const [found] = check(`${readers.join('')}locals {\n  effect = ${BAD}\n}`);
    expect(found!.related).toHaveLength(count);
    expect(
      listedPlaces(found!)
        .slice(9)
        .map(({ label }) => label),
    ).toEqual([last]);
  });

  test('has a safe fix when one place reads it, and says that it rests on a default', () => {
    const [found] = check(
      `${reading('local.effect')}locals {\n  effect = var.effect\n}\nvariable "effect" {\n  default = ${BAD}\n}`,
    );
    expect(found!.message).toContain('This rests on the default of var.effect.');
    expect(found!.fixes().map(({ safety }) => safety)).toEqual(['safe']);
  });

  test('is only information when it is an empty default in a module that gets its inputs from elsewhere', () => {
    const empty = (label: string) => `${reading('var.effect')}variable "effect" {\n  default = «${label}|""»\n}\n`;
    check(empty('toleration-invalid-effect'));
    check(`${empty('toleration-invalid-effect:information')}variable "required" {}`);
  });

  test('counts only where it wins', () => {
    const variable = 'variable "effect" {\n  default = "a"\n}\n';
    const [found] = check(
      `${reading('var.effect')}${variable}# file: terraform.tfvars\neffect = "b"\n# file: a.auto.tfvars\neffect = ${BAD}\n# file: example.tfvars\neffect = "c"`,
    );
    expect(found!.message).not.toContain('default');
  });

  test.each(['var.secret', '"${var.secret}!"', 'lower(var.secret)', 'jsondecode(jsonencode({ a = var.secret })).a'])(
    'is not shown when it is sensitive: %s',
    (expression) => {
      const fixture = `${reading(expression)}variable "secret" {\n  default   = "hunter2"\n  sensitive = true\n}`;
      const [found] = openFixture(fixture, tolerationRules).diagnostics();
      expect(found).toMatchObject({ sensitive: true, message: expect.stringContaining('(sensitive value) is not') });
      expect(found!.message).not.toContain('hunter2');
      expect(found!.fixes()).toEqual([]);
    },
  );
});

describe('a downloaded module', () => {
  const installed = (argument: string, module: string) =>
    `module "app" {\n  source = "acme/app/kubernetes"\n  ${argument}\n}\n# file: .terraform/modules/app/main.tf\n${module}variable "effect" {\n  default = "Never"\n}\n# file: .terraform/modules/modules.json\n{ "Modules": [{ "Key": "app", "Dir": ".terraform/modules/app" }] }`;

  test('keeps its own mistakes to itself', () => {
    expect(check(installed('', reading('var.effect') + reading('"Never"', 'api')))).toEqual([]);
  });

  test("shows what it computes from the caller's argument at that argument", () => {
    const [found] = check(installed('«toleration-invalid-effect|effect» = "Schedule"', reading('"No_${var.effect}"')));
    expect(found!.fixes()).toEqual([]);
  });
});

describe('an ignore comment', () => {
  test.each([
    ['on the line', tolerating('key = "a"', 'effect = "Never" # kubetf-ignore: toleration-invalid-effect a reason')],
    [
      'above the line',
      tolerating('key = "a"', '// kubetf-ignore: other, toleration-invalid-effect', '# more', 'effect = "Never"'),
    ],
    ['above the resource', `# kubetf-ignore: toleration-invalid-effect\n${reading('"Never"')}`],
    [
      'on the header',
      deployment('toleration { # kubetf-ignore: toleration-invalid-effect\n  key = "a"\n  effect = "Never"\n}'),
    ],
    ['at the use', `${reading('local.a # kubetf-ignore: toleration-invalid-effect')}locals {\n  a = "Never"\n}`],
    [
      'in YAML',
      'resource "helm_release" "a" {\n  values = [<<-Y\n    # kubetf-ignore: toleration-invalid-effect\n    tolerations:\n    - key: a\n      effect: Never\n  Y\n  ]\n}',
    ],
  ])('%s silences the rule', (_, fixture) => {
    expect(check(fixture)).toEqual([]);
    expect(openFixture(fixture.replace('kubetf-ignore', 'note'), tolerationRules).diagnostics()).toHaveLength(1);
  });

  test('covers neither other rules nor the next block', () => {
    check(tolerating('key = "a"', `effect = ${BAD} # kubetf-ignore: toleration-invalid-key`));
    check(`# kubetf-ignore: toleration-invalid-effect\n${reading('"Never"')}${reading(BAD, 'api')}`);
  });

  test('can be added by a code action', () => {
    expect(check(actionsAt(reading('"Ne‸ver"')).apply('Ignore toleration-invalid-effect'))).toEqual([]);
  });
});

test('the settings change a severity, turn a rule off and exclude files', () => {
  const configured = (effect: string, settings: object) =>
    `${reading(effect)}# file: .kubetf.json\n${JSON.stringify(settings)}`;
  check(configured('«toleration-invalid-effect:hint|"Never"»', { rules: { 'toleration-invalid-effect': 'hint' } }));
  check(configured('"Never"', { rules: { 'toleration-invalid-effect': 'off' } }));
  check(configured('"Never"', { exclude: ['main.tf'] }));
});

test('a syntax error hides nothing else', () => {
  const found = openFixture(`locals {\n  a = [1,\n\n${reading('"Never"')}`, [
    syntaxError,
    ...tolerationRules,
  ]).diagnostics();
  expect(new Set(found.map(({ code }) => code))).toEqual(new Set(['syntax-error', 'toleration-invalid-effect']));
});

test('a rule that throws costs only its own findings', () => {
  const broken: Rule = {
    ...syntaxError,
    id: 'broken',
    check: () => {
      throw new Error('broken');
    },
  };
  const errors: string[] = [];
  const host = memoryHost(parseFixture(reading('"Never"')).files);
  const rules = [broken, ...tolerationRules];
  const workspace = new Workspace({ host, schemas, folders: [ROOT], rules, onError: (source) => errors.push(source) });
  expect(workspace.analyse(ROOT).diagnostics).toHaveLength(1);
  expect(errors).toEqual(['rule broken']);
});
