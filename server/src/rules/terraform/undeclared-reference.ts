import type { Model } from '../../eval/model';
import { DECLARATION_KINDS, declaredBy, declaredIn, mergedNode } from '../../module/declarations';
import { isJsonFile } from '../../module/file-kinds';
import type { Module } from '../../module/module';
import { type LooseName, type Reference, referencesOf, type Surroundings } from '../../module/references';
import type { Document } from '../../syntax/ast';
import { attributeNamed } from '../../syntax/walk';
import { contains } from '../../text/span';
import { didYouMean } from '../../text/suggest';
import { changeFix, toReview } from '../fixes';
import type { Finding, Rule } from '../rule';
import { isEvaluated, mayBeHidden } from './support/certainty';
import { declareLocal, declareVariable } from '../../edit/declarations';
import { VALIDATED } from './support/reference-examples';

const example = (name: string): string =>
  `variable "namespace" {\n  type = string\n}\n\noutput "namespace" {\n  value = var.${name}\n}\n`;

/** Looking for the name that was meant is the slow part, and a module with more mistakes than this is a fragment. */
const MOST_SUGGESTIONS = 50;

export const undeclaredReference: Rule = {
  id: 'undeclared-reference',
  severity: 'error',
  fallback: true,
  isLocal: true,
  doc: {
    summary: 'An expression refers to something that the module does not declare.',
    why: 'Terraform refuses the module, also when the reference is inside `try` or in a resource whose count is zero. In the content of a dynamic block, `terraform validate` passes and the plan fails once the block has an element, so there it is a warning. Correct the name, or declare it. The rule also finds text without its quotes, `each` without `for_each`, and `count.index` without `count`.',
    bad: example('namspace'),
    good: example('namespace'),
    outcome: 'validate-error',
    evidence: 'run',
    source: VALIDATED,
  },
  *check(model) {
    let found = 0;
    for (const module of model.modules) {
      const declared = declaredIn(module);
      for (const document of module.documents) {
        const { addressed, loose } = referencesOf(document);
        for (const reference of addressed) {
          if (declared.has(reference.address) || !isCertain(model, module, document, reference)) continue;
          yield undeclared(module, reference, ++found <= MOST_SUGGESTIONS);
        }
        for (const name of knowsItsLoops(document) ? loose : []) {
          const finding = looseFinding(module, name);
          if (finding && isEvaluated(model, module, document, name.block, name.name.span)) yield finding;
        }
      }
    }
  },
};

/** A syntax error may cut off a loop, and in JSON a dynamic block may pass for an object. */
function knowsItsLoops({ file, errors }: Document): boolean {
  return errors.length === 0 && !isJsonFile(file.path);
}

function isCertain(model: Model, module: Module, document: Document, reference: Reference): boolean {
  const { kind, use, name, block, span } = reference;
  if (use === 'unchecked' || use === 'history' || (kind === 'resource' && !knowsItsLoops(document))) return false;
  return isEvaluated(model, module, document, block, span) && !mayBeHidden(model, module, name.text);
}

function undeclared(module: Module, reference: Reference, suggests: boolean): Finding {
  const { kind, address, name, span, block } = reference;
  const meant = suggests ? meantAddress(module, reference) : undefined;
  // Every resource type has its provider's name before an underscore.
  const isMadeUp = kind === 'resource' && !/^[^.]+_/.test(address);
  const problem = isMadeUp
    ? `nothing here is called ${address.slice(0, address.indexOf('.'))}`
    : `the module declares no ${DECLARATION_KINDS[kind].noun} ${address}`;
  const remedy = meant ? `Did you mean ${meant}?` : isMadeUp ? 'Correct the name.' : 'Declare it, or correct the name.';
  return {
    at: span,
    ...refusal(reference, `${problem}. ${remedy}`),
    fixes: () => [
      changeFix(span, meant),
      kind === 'variable' ? toReview(declareVariable(module, name.text, block)) : undefined,
      kind === 'local' ? toReview(declareLocal(module, name.text, block)) : undefined,
    ],
  };
}

/** The same name under another prefix, or else a misspelling in one part of the address. */
function meantAddress(module: Module, { address, name, iterator }: Reference): string | undefined {
  if (iterator && /^(?!var\.|local\.|module\.)[^.]+\.(key|value)$/.test(address)) return `${iterator}.${name.text}`;
  const readable = [...declaredIn(module).values()].filter(
    ({ kind }) => !['output', 'provider', 'check'].includes(kind),
  );
  const prefix = address.slice(0, -name.text.length);
  const namesakes = readable.filter((each) => each.name.text === name.text).map((each) => each.address);
  const twins = [`data.${address}`, address.replace(/^data\./, ''), address.replace(/^(var|local)s?\./, 'var.')];
  const twin = [...twins, address.replace(/^(var|local)s?\./, 'local.')].find((each) => namesakes.includes(each));
  if (twin) return twin;
  const siblings = readable.filter((each) => each.address === prefix + each.name.text).map((each) => each.name.text);
  const sibling = didYouMean(name.text, siblings);
  if (sibling) return prefix + sibling;
  const prefixes = namesakes.map((each) => each.slice(0, -name.text.length));
  const other = didYouMean(prefix, prefixes);
  return other && other + name.text;
}

function looseFinding(module: Module, loose: LooseName): Finding | undefined {
  const { name, block, iterator } = loose;
  const { text, span } = name;
  const finding = (problem: string, choices: readonly string[]): Finding => ({
    at: span,
    ...refusal(loose, choices[0] ? `${problem}. Did you mean ${choices[0]}?` : `${problem}.`),
    fixes: () => choices.map((choice) => changeFix(span, choice)),
  });
  if (text !== 'each' && text !== 'count') {
    const meant = [`var.${text}`, `local.${text}`].filter((address) => declaredIn(module).has(address));
    return finding(`${text} alone refers to nothing`, [...meant, `"${text}"`]);
  }
  const argument = text === 'each' ? 'for_each' : 'count';
  if (attributeNamed(block.body, argument)) return undefined;
  const declaration = declaredBy(block).findLast(({ node }) => contains(node.span, span));
  const merged = declaration ? mergedNode(module, declaration) : block;
  if (merged.kind === 'block' && attributeNamed(merged.body, argument)) return undefined;
  const problem = `${text} exists only in a resource or module call that sets ${argument}`;
  return finding(problem, text === 'each' && iterator ? [iterator] : []);
}

function refusal({ iterator }: Surroundings, reason: string): Pick<Finding, 'message' | 'severity'> {
  if (iterator === undefined) return { message: `Terraform refuses this: ${reason}` };
  return { severity: 'warning', message: `The plan fails as soon as this dynamic block has an element: ${reason}` };
}
