import { describe, expect, test } from 'vitest';
import { RULES } from '../../server/src/rules';
import { openFiles, parseFixture, ROOT } from '../support/fixture';
import { expectEditsToEndAsFresh, padded, shown } from '../support/live-edits';

const MAIN = `${ROOT}/main.tf`;

function opened(fixture: string, rules = RULES) {
  const files = padded(parseFixture(fixture).files);
  const live = openFiles(files, rules);
  for (const [path, text] of files) live.workspace.setBuffer(path, text);
  live.diagnostics();
  const type = (from: string, to: string, path = MAIN) => {
    const text = live.workspace.file(path)!.text;
    expect(text).toContain(from);
    live.workspace.setBuffer(path, text.replace(from, to));
    return live.diagnostics().map(({ code }) => code);
  };
  return { ...live, type };
}

describe('after an edit, a local rule that found nothing sees', () => {
  function watching(fixture: string) {
    let seen: string[] = [];
    const check = (model) => {
      seen = model.instances('terraform_data').map(({ address }) => address);
      return [];
    };
    const live = opened(fixture, [{ ...RULES[0]!, isLocal: true, check }]);
    return (...edit: [string, string, string?]) => {
      live.type(...edit);
      return seen;
    };
  }

  const FIXTURE = `
    terraform {
      required_version = ">= 1.5"
    }
    locals {
      one = 1
      two = 2
    }
    resource "terraform_data" "a" { input = local.one }
    resource "terraform_data" "b" { input = [terraform_data.c.id, "b"] }
    resource "terraform_data" "c" { input = local.two }
    resource "terraform_data" "d" { input = module.child.size }
    module "child" {
      source = "./child"
      name   = "web"
    }
    # file: child/main.tf
    variable "name" {}
    resource "terraform_data" "e" { input = var.name }
    resource "terraform_data" "f" { input = "f" }
    output "size" { value = 3 }
    # file: child/more.tf
    variable "zone" {
      default = "a"
      validation {
        condition     = var.zone != ""
        error_message = "Name a zone."
      }
    }`;
  const child = (...names: string[]) => names.map((name) => `module.child.terraform_data.${name}`);
  const root = (...names: string[]) => names.map((name) => `terraform_data.${name}`);

  test.each([
    ['nothing, for a comment', ['locals {', '# Numbers\nlocals {'], []],
    ['what reads a local, and not its neighbour', ['one = 1', 'one = 10'], root('a')],
    ['what reads it at a remove', ['two = 2', 'two = 20'], root('b', 'c')],
    ['the block, and what it needs', ['"b"]', '"B"]'], root('b', 'c')],
    ['what read a declaration that is gone', ['one = 1', ''], root('a')],
    ['one block of a child module', ['input = "f"', 'input = "F"', `${ROOT}/child/main.tf`], child('f')],
    ["the readers of a child's output", ['value = 3', 'value = 4', `${ROOT}/child/main.tf`], root('d')],
    ['all, for a setting', ['>= 1.5', '>= 1.6'], [...root('a', 'b', 'c', 'd'), ...child('e', 'f')]],
  ])('%s', (_name, edit, expected) => {
    expect(watching(FIXTURE)(...(edit as [string, string]))).toEqual(expected);
  });

  test.each([
    ['an argument of its call', ['"web"', '"api"']],
    ['a validation', ['!= ""', '!= "x"', `${ROOT}/child/more.tf`]],
  ])('the whole of a child module, for %s', (_name, edit) => {
    expect(watching(FIXTURE)(...(edit as [string, string]))).toEqual(expect.arrayContaining(child('e', 'f')));
  });
});

describe('a mistake shows when it comes', () => {
  const pod = (effect: string) => `
    resource "kubernetes_pod_v1" "web" {
      metadata { name = "web" }
      spec {
        container {
          name  = "web"
          image = "web"
        }
        toleration {
          key    = "spot"
          effect = ${effect}
        }
      }
    }`;

  test('from a file that was read only before the last edit', () => {
    const rules = RULES.filter(({ id }) => id === 'toleration-invalid-effect');
    const fixture = `${pod('trimspace(file("effect.txt"))')}\n    locals { a = 1 }\n    # file: effect.txt\n    NoSchedule`;
    const { type } = opened(fixture, rules);
    expect(type('a = 1', 'a = 2')).toEqual([]);
    expect(type('NoSchedule', 'Never', `${ROOT}/effect.txt`)).toEqual(['toleration-invalid-effect']);
  });

  test('from the state of a root module that shares the edited module', () => {
    const { type } = opened(`${pod('data.terraform_remote_state.base.outputs.effect')}
    data "terraform_remote_state" "base" {
      backend = "local"
      config  = { path = "base/terraform.tfstate" }
    }
    module "taints" { source = "./taints" }
    # file: base/main.tf
    module "taints" { source = "../taints" }
    output "effect" { value = module.taints.effect }
    # file: taints/main.tf
    output "effect" { value = "NoSchedule" }`);
    expect(type('NoSchedule', 'Never', `${ROOT}/taints/main.tf`)).toEqual(['toleration-invalid-effect']);
  });

  test('with the end of a syntax error elsewhere', () => {
    const { type } = opened('output "a" { value = [1][2] }\nlocals {\n  b = \n}');
    expect(type('b = ', 'b = 1')).toEqual(['missing-key']);
  });

  test('after edits that no analysis saw to its end', () => {
    const live = opened(`${pod('"NoSchedule"')}\n    locals { a = 1 }`);
    live.workspace.setBuffer(MAIN, live.workspace.file(MAIN)!.text.replace('NoSchedule', 'Never'));
    live.workspace.analyse(ROOT).steps().next();
    expect(live.type('a = 1', 'a = 2')).toEqual(['toleration-invalid-effect']);
  });
});

test('a finding in a file that only a local rule reads outlasts an edit', () => {
  const { type } = opened(`
    locals {
      a     = 1
      notes = lower(file("notes.yaml"))
    }
    # file: notes.yaml
    # kubetf-ignore: no-such-rule
    a: 1`);
  expect(type('= 1', '= 2')).toEqual(['unknown-ignored-rule']);
});

describe.each(RULES.filter(({ isLocal }) => isLocal))('$id', ({ doc }) => {
  test('gives the result of a fresh analysis, whichever declaration comes or goes', () => {
    expectEditsToEndAsFresh(parseFixture(doc.bad).files);
  });

  test('sees its good example turn into the bad one', () => {
    const live = opened(doc.good);
    const bad = new Map([...live.files, ...parseFixture(doc.bad).files]);
    for (const [path, text] of bad) live.workspace.setBuffer(path, text);
    expect(shown(live)).toEqual(shown(openFiles(bad)));
  });
});
