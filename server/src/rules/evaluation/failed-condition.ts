import { asBoolean, asString } from '../../eval/convert';
import type { Model } from '../../eval/model';
import type { ModuleInstance } from '../../eval/module-instance';
import { evaluateWhole } from '../../eval/scope';
import type { Value } from '../../eval/value';
import { givenValue, isSensitiveVariable } from '../../eval/variables';
import { attributeNamed } from '../../syntax/walk';
import { quote } from '../../text/words';
import type { Finding, Rule } from '../rule';
import { isEmpty, restingOn, unsetBehind } from './support/defaults';
import { givenAt, receiversOf } from './support/inputs';
import { conditionsOf, type Place } from './support/places';
import { Reach } from './support/reach';
import { variablesBehind } from './support/syntax';
import { PLANNED } from './support/wording';

const example = (stage: string): string => `variable "stage" {
  type = string

  validation {
    condition     = contains(["dev", "prod"], var.stage)
    error_message = "The stage is dev or prod."
  }
}
# file: terraform.tfvars
stage = "${stage}"
`;

export const failedCondition: Rule = {
  id: 'failed-condition',
  severity: 'error',
  isLocal: true,
  doc: {
    summary: "A value breaks its variable's `validation`, or a `precondition` is false.",
    why: "The plan fails with the condition's own message. The finding stands at the value, whether that is in a module call, a variables file or a Terragrunt input. A validation that a root module's empty or sensitive default breaks is only a note, and so is a precondition that any of its defaults break: that is how modules ask for a value.",
    bad: example('production'),
    good: example('prod'),
    outcome: 'plan-error',
    evidence: 'run',
    source: PLANNED,
  },
  *check(model) {
    for (const module of receiversOf(model)) {
      const reach = new Reach(module);
      for (const place of conditionsOf(module.module)) {
        for (const { scope } of reach.visits(place)) {
          const verdict = evaluateWhole(place.expression, scope);
          if (asBoolean(verdict) === false) yield finding(model, module, place, verdict);
        }
      }
    }
  },
};

/** A default that is empty, or that stands for a secret, is not meant to pass. */
function asksForValue({ root, constants }: Model, name: string): boolean {
  const block = root.module.variables.get(name);
  const fallback = block && attributeNamed(block.body, 'default')?.value;
  return !!block && !!fallback && (isSensitiveVariable(block) || isEmpty(evaluateWhole(fallback, constants)));
}

function finding(
  model: Model,
  module: ModuleInstance,
  { holder, expression, message }: Place,
  verdict: Value,
): Finding {
  const isValidation = holder.kind === 'variable';
  const read = [...variablesBehind(module.module, expression)];
  const blamed = isValidation ? holder.name : read.find((name) => givenValue(name, module));
  const given = blamed === undefined ? undefined : givenValue(blamed, module);
  const literal = given?.origin.form === 'computed' ? undefined : given?.origin.span;
  const written = literal ?? (blamed === undefined ? undefined : (givenAt(module, blamed) ?? given?.origin.span));
  const fallback = isValidation && holder.block ? attributeNamed(holder.block.body, 'default')?.value.span : undefined;
  const at =
    (isValidation || module.call ? written : undefined) ??
    module.call?.block.labels[0]?.span ??
    fallback ??
    expression.span;
  // Only a message that is written out is shown, as any other may hold a secret.
  const text = message && asString(evaluateWhole(message, model.constants));
  const what = isValidation
    ? `the validation of var.${holder.name}`
    : `a precondition of ${holder.kind === 'output' ? 'output.' : ''}${holder.name}`;
  const found: Finding = {
    at,
    distinct: `${expression.span.start}`,
    message: `The plan fails: ${what} is not met.${text ? ` It says ${quote(text.trim())}.` : ''}`,
    related:
      at === expression.span || module.isDownloaded ? [] : [{ at: expression.span, label: 'The condition is here' }],
  };
  const values = [verdict, ...read.map((name) => module.variable(name))];
  const unset = values.flatMap((value) => unsetBehind(model, value) ?? [])[0];
  const isOwnRule = isValidation && read.length === 1;
  if (unset === undefined || (isOwnRule && !asksForValue(model, unset))) return restingOn(model, values, found);
  return { ...found, doubt: `This rests on the default of var.${unset}, which may always be replaced.` };
}
