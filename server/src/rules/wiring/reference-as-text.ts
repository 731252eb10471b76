import { isNativeFile } from '../../module/file-kinds';
import { declaredIn } from '../../module/declarations';
import type { Module } from '../../module/module';
import type { Document, Node } from '../../syntax/ast';
import { walk } from '../../syntax/walk';
import { memo } from '../../text/memo';
import type { SourceFile } from '../../text/source';
import { type Span, spanOf, textOf } from '../../text/span';
import { changeFix } from '../fixes';
import type { Finding, Rule } from '../rule';
import { wholeModules } from './support/groups';
import { BY_REFERENCES } from './support/names';

const example = (value: string): string => `variable "stage" {
  default = "prod"
}

output "bucket" {
  value = "logs-${value}"
}
`;

export const referenceAsText: Rule = {
  id: 'reference-as-text',
  severity: 'warning',
  readsOnlySyntax: true,
  doc: {
    summary: 'A reference stands in a string without `${ }`, so it is only text.',
    why: 'The string holds the letters of the reference, and not its value. It is reported for something that the module declares, written as `"var.x"`, `{var.x}`, `$var.x` or `$(var.x)`.',
    bad: example('{var.stage}'),
    good: example('${var.stage}'),
    outcome: 'silently-ignored',
    evidence: 'source',
    source: BY_REFERENCES,
  },
  check: (model) =>
    wholeModules(model).flatMap((module) =>
      module.documents
        .filter(({ file }) => startsIn(file).some((start) => declaredIn(module).has(start)))
        .flatMap(lookalikesIn)
        .flatMap((each) => findingFor(module, each) ?? []),
    ),
};

interface Lookalike {
  readonly at: Span;
  readonly reference: string;
  readonly isWholeString: boolean;
}

const CHAIN = String.raw`[a-z]\w*\.[a-z_][\w-]*(?:\.[a-z_][\w-]*|\[\d+\])*`;
const WHOLE = new RegExp(`^"(${CHAIN})"$`, 'i');
const INSIDE = new RegExp(
  String.raw`(?<![$%{])\{(${CHAIN})\}|(?<!\$)\$\((${CHAIN})\)|(?<!\$)\$((?:var|local)\.\w+)`,
  'gi',
);

const START = /(?:"|(?<![$%])\{|\$\(?)((?:data\.)?[a-z]\w*\.[\w-]+)/gi;

/** The addresses that its strings may spell. A search of the text spares most files the walk. */
const startsIn = memo(({ text }: SourceFile) => Array.from(text.matchAll(START), ([, address = '']) => address));

/** Prose, and arguments that name an address. */
const NO_VALUES =
  /^(?:description|error_message|depends_on|provider|providers|lifecycle|moved|removed|import|variable)$/;

const lookalikesIn = memo(({ file, body }: Document): readonly Lookalike[] => {
  const found: Lookalike[] = [];
  if (!isNativeFile(file.path)) return found;
  walk(body, (node) => {
    if (node.kind === 'block') return !NO_VALUES.test(node.type.text);
    if (node.kind === 'attribute') return !NO_VALUES.test(node.name.text);
    if ((node.kind !== 'literal' && node.kind !== 'template') || !textOf(node.span).includes('.')) return true;
    const whole = node.kind === 'literal' ? WHOLE.exec(textOf(node.span))?.[1] : undefined;
    if (whole) found.push({ at: node.span, reference: whole, isWholeString: true });
    for (const span of textsOf(node)) {
      for (const { 0: text, 1: braced, 2: bracketed, 3: bare, index } of textOf(span).matchAll(INSIDE)) {
        const at = spanOf(file, span.start + index, span.start + index + text.length);
        found.push({ at, reference: braced ?? bracketed ?? bare ?? '', isWholeString: false });
      }
    }
    return true;
  });
  return found;
});

function textsOf(node: Node): Span[] {
  if (node.kind === 'template') return node.parts.flatMap((part) => (part.kind === 'text' ? part.span : []));
  return node.kind === 'literal' && typeof node.value === 'string' ? [node.span] : [];
}

function findingFor(module: Module, { at, reference, isWholeString }: Lookalike): Finding | undefined {
  const steps = reference.split(/[.[]/);
  const length = steps[0] === 'data' ? 3 : 2;
  const kind = declaredIn(module).get(steps.slice(0, length).join('.'))?.kind;
  // The bare address of a block is a fair label for it.
  const isValue = kind === 'variable' || kind === 'local' || steps.length > length;
  if (!kind || !isValue || kind === 'output' || kind === 'provider') return undefined;
  // A comment that names it again explains it.
  const rest = textOf(spanOf(at.file, at.end, at.file.lineEnd(at.end)));
  if (/(?:#|\/\/).*/.exec(rest)?.[0].includes(reference)) return undefined;
  return {
    at,
    message: `This is only text, and not the value of ${reference}. ${isWholeString ? 'Remove the quotes.' : 'Write it between ${ and }.'}`,
    fixes: () => [changeFix(at, isWholeString ? reference : `\${${reference}}`)],
  };
}
