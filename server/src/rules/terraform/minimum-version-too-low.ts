import type { Model } from '../../eval/model';
import { LOCK_FILE } from '../../module/file-kinds';
import type { Module } from '../../module/module';
import { constraintsOn, requirementsOf } from '../../module/requirements';
import { UTILITY_TYPES_SINCE } from '../../schema/facts/utility-providers';
import { existsIn, rankOf } from '../../schema/history';
import type { Schema } from '../../schema/types';
import { satisfies, type Written } from '../../schema/versions';
import { attributeNamed } from '../../syntax/walk';
import { uniqueBy } from '../../text/groups';
import { resolvePath } from '../../text/path';
import { type Span, textOf } from '../../text/span';
import { fix } from '../fixes';
import type { Finding, Rule } from '../rule';
import { languageNeedsOf, type Need } from './support/language-needs';
import { oddMembers, subjects } from './support/schema-places';

const example = (version: string): string => `terraform {
  required_version = ">= ${version}"
}

variable "pool" {
  type    = object({ size = optional(number, 3) })
  default = {}
}
`;

export const minimumVersionTooLow: Rule = {
  id: 'minimum-version-too-low',
  severity: 'information',
  doc: {
    summary: 'A reusable module names a minimum version of Terraform or a provider that lacks something it uses.',
    why: 'A caller who has that version passes the constraint and then gets an error about an unknown name. Raise the minimum. It is only a note, since a fresh `terraform init` takes the newest release. A module with a provider block is not checked, nor is one that is called from a root module with a backend, a lock file or a Terragrunt unit. Providers are judged by the [releases that were read](../schemas.md#what-is-bundled), so the true minimum may lie a little below the release that is named.',
    bad: example('1.0'),
    good: example('1.3'),
    outcome: 'advice',
    evidence: 'source',
    source: "Terraform's changelogs and function tables, and the providers' schemas",
  },
  *check(model) {
    if (isDeployed(model)) return;
    for (const module of model.modules.filter(({ providers, isIncomplete }) => providers.size === 0 && !isIncomplete)) {
      yield* tooLow('Terraform', requiredVersions(module), () => languageNeedsOf(module));
      for (const [name, { source = name }] of requirementsOf(module)) {
        if (source.replace(/^hashicorp\//, '') === name || model.schemas.sourceOf(source))
          yield* tooLow(name, constraintsOn(module, name), (lowest) => providerNeeds(model, module, name, lowest));
      }
    }
  },
};

function isDeployed({ root, environment, files, directory }: Model): boolean {
  return Boolean(root.module.backend ?? environment.unit ?? files.read(resolvePath(directory, LOCK_FILE)));
}

function requiredVersions({ settings }: Module): Written[] {
  return settings.flatMap(({ body }) => {
    const value = attributeNamed(body, 'required_version')?.value;
    return value?.kind === 'literal' ? { text: String(value.value), span: value.span } : [];
  });
}

const MINIMUM = /(?<=(?:>=|~>)\s*v?)\d{1,4}(?:\.\d{1,4}){0,2}/;
const MOST_SHOWN = 5;

function* tooLow(
  product: string,
  [constraint, another]: readonly Written[],
  needsAbove: (lowest: string) => Need[],
): Iterable<Finding> {
  const lowest = constraint && MINIMUM.exec(constraint.text)?.[0];
  if (!lowest || !constraint.span || another || !satisfies(lowest, constraint.text)) return;
  const unmet = needsAbove(lowest).filter(({ release }) => rankOf(release) > rankOf(lowest));
  const needs = uniqueBy(unmet, ({ what }) => what).sort((a, b) => rankOf(b.release) - rankOf(a.release));
  const [highest] = needs;
  if (!highest) return;
  const at = constraint.span;
  const raised = textOf(at).replace(MINIMUM, highest.release.split('.').slice(0, partsFor(lowest, highest)).join('.'));
  yield {
    at,
    message: `This admits ${product} ${lowest}, which lacks ${highest.what}. Raise the minimum: ${highest.release} has it.`,
    related: needs.slice(0, MOST_SHOWN).map((need) => ({ at: need.at, label: `${need.release} has ${need.what}` })),
    fixes: () => [fix(`Change to ${raised}`, 'review', [{ span: at, text: raised }])],
  };
}

/** After `~>`, the number of parts sets the upper bound. */
function partsFor(lowest: string, { release }: Need): number {
  return release.endsWith('.0') ? Math.max(2, lowest.split('.').length) : 3;
}

function providerNeeds(model: Model, module: Module, name: string, lowest: string): Need[] {
  const needOf = (what: string, at: Span, schema: Schema | undefined): Need[] => {
    const later = schema?.history?.find(({ first, shape }) => shape && rankOf(first) > rankOf(lowest));
    const isLacking = schema && later && !schema.proposed && existsIn(schema, lowest) === 'no';
    return isLacking ? [{ what, at, release: later.first }] : [];
  };
  const own = new Set(
    subjects(model)
      .filter((each) => each.module === module && each.subject.provider.versions.provider === name)
      .map(({ subject }) => subject),
  );
  return [
    ...[...own].flatMap(({ type, block, schema }) => needOf(type, block.type.span, schema)),
    ...oddMembers(model).flatMap(({ place, at, schema, name: member }) =>
      own.has(place.subject) ? needOf(`${member} in ${place.name}`, at, schema) : [],
    ),
    ...[...module.resources.values()].flatMap(({ mode, type, block }) => {
      const release = type.startsWith(`${name}_`) && UTILITY_TYPES_SINCE.get(`${mode}.${type}`);
      return release ? { what: type, at: block.type.span, release } : [];
    }),
  ];
}
