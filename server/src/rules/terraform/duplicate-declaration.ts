import { removeLines, startsLine } from '../../edit/lines';
import { DECLARATION_KINDS, type Declaration, declarationsOf, declaredIn } from '../../module/declarations';
import { isNativeFile, isOverrideFile } from '../../module/file-kinds';
import type { Document } from '../../syntax/ast';
import { baseName } from '../../text/path';
import { contains, lineOf, textOf } from '../../text/span';
import { fix } from '../fixes';
import type { Finding, Rule } from '../rule';
import { VALIDATED } from './support/reference-examples';

const example = (second: string): string =>
  `variable "namespace" {\n  type = string\n}\n\nvariable "${second}" {\n  type = string\n}\n`;

export const duplicateDeclaration: Rule = {
  id: 'duplicate-declaration',
  severity: 'error',
  readsOnlySyntax: true,
  isLocal: true,
  doc: {
    summary: 'A module declares the same name twice.',
    why: 'Terraform refuses the module. All the files of a folder form one module, so each variable, local value, output, resource, module call and provider configuration needs a name of its own there. Only an override file may repeat one.',
    bad: example('namespace'),
    good: example('release'),
    outcome: 'validate-error',
    evidence: 'run',
    source: VALIDATED,
  },
  *check(model) {
    for (const module of model.modules) {
      const declared = declaredIn(module);
      for (const document of module.documents) {
        if (isOverrideFile(document.file.path)) continue;
        for (const repeat of declarationsOf(document)) {
          const first = declared.get(repeat.address);
          if (!first || first === repeat || repeat.name.text === '' || isSyntaxError(document, first, repeat)) continue;
          // A syntax error may have cost a provider its alias, or have put another block's arguments among the locals.
          const restsOnBody = repeat.kind === 'provider' || repeat.kind === 'local';
          if (!restsOnBody || !module.isIncomplete) yield finding(first, repeat);
        }
      }
    }
  },
};

/** Two arguments of one block. */
function isSyntaxError({ body }: Document, first: Declaration, repeat: Declaration): boolean {
  return (
    first.kind === 'local' &&
    body.blocks.some(({ span }) => [first, repeat].every(({ node }) => contains(span, node.span)))
  );
}

function finding(first: Declaration, { kind, address, name, node }: Declaration): Finding {
  const { noun, prefix } = DECLARATION_KINDS[kind];
  const place = `${baseName(first.name.span.file.path)}:${lineOf(first.name.span)}`;
  const remedy = kind === 'provider' ? 'Give one another alias, or remove it.' : 'Rename or remove one of them.';
  const isCopy = textOf(first.node.span) === textOf(node.span);
  const isRemovable = isNativeFile(node.span.file.path) && startsLine(node.span);
  return {
    at: name.span,
    message: `Terraform refuses this: the ${noun} ${address.slice(prefix.length)} is already declared at ${place}. ${remedy}`,
    related: [{ at: first.name.span, label: 'The first declaration' }],
    fixes: () =>
      isRemovable ? [fix(`Remove this ${isCopy ? 'copy' : 'declaration'}`, 'review', [removeLines(node.span)])] : [],
  };
}
