import type { Module } from '../../../module/module';
import { referencesOf } from '../../../module/references';
import {
  FUNCTIONS_SINCE,
  OPTIONAL_ATTRIBUTES_SINCE,
  PROVIDER_FUNCTIONS_SINCE,
  SYNTAX_SINCE,
  TERRAFORM_DATA_SINCE,
  WIDE_VALIDATION_SINCE,
} from '../../../schema/facts/terraform-language';
import type { Block, Document } from '../../../syntax/ast';
import { attributeNamed, blocksOfType, walk } from '../../../syntax/walk';
import { memo } from '../../../text/memo';
import { type Span, textOf } from '../../../text/span';

/** Something that a module uses, and a release that has it. */
export interface Need {
  readonly what: string;
  readonly at: Span;
  readonly release: string;
}

/** What a module needs of Terraform itself. An experiment brings a feature early. */
export function languageNeedsOf({ documents, settings }: Module): Need[] {
  return settings.some(({ body }) => attributeNamed(body, 'experiments')) ? [] : documents.flatMap(needsIn);
}

const NEWER_CALL = new RegExp(`provider::|\\b(?:optional|${[...FUNCTIONS_SINCE.keys()].join('|')})\\s*\\(`);

const needsIn = memo((document: Document): readonly Need[] => {
  const needs: Need[] = [];
  const add = (what: string, at: Span, release: string | undefined): void => {
    if (release) needs.push({ what, at, release });
  };
  // Only OpenTofu reads these, and its releases differ.
  if (/\.tofu(?:\.json)?$/.test(document.file.path)) return needs;
  for (const top of document.body.blocks) {
    add(`the ${top.type.text} block`, top.type.span, SYNTAX_SINCE.get(top.type.text));
    for (const { type, body } of [top, ...blocksOfType(top.body, 'lifecycle')]) {
      for (const { text, span } of [...body.attributes.map(({ name }) => name), ...body.blocks.map(typeOf)])
        add(`${text} in ${type.text}`, span, SYNTAX_SINCE.get(`${type.text}.${text}`));
    }
    const [label] = top.type.text === 'resource' ? top.labels : [];
    if (label?.text === 'terraform_data') add(label.text, label.span, TERRAFORM_DATA_SINCE);
  }
  walk(document.body, (node) => {
    if (node.kind === 'call') add(`${node.name.text}()`, node.name.span, functionSince(node.name.text));
    return node.kind !== 'block' || NEWER_CALL.test(textOf(node.span));
  });
  for (const { block, address, span } of referencesOf(document).addressed) {
    if (block.type.text === 'variable' && address !== `var.${block.labels[0]?.text}`)
      add('a validation that reads more than its variable', span, WIDE_VALIDATION_SINCE);
  }
  return needs;
});

const typeOf = ({ type }: Block): Block['type'] => type;

function functionSince(name: string): string | undefined {
  if (name.startsWith('provider::')) return PROVIDER_FUNCTIONS_SINCE;
  return name === 'optional' ? OPTIONAL_ATTRIBUTES_SINCE : FUNCTIONS_SINCE.get(name);
}
