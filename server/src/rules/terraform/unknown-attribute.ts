import { insertAt } from '../../edit/lines';
import type { Step } from '../../module/reference-paths';
import { referencesOf } from '../../module/references';
import { isOfferedIn } from '../../schema/history';
import type { Schema } from '../../schema/types';
import type { Block, Name } from '../../syntax/ast';
import { attributeNamed } from '../../syntax/walk';
import { isNearMiss } from '../../text/near-miss';
import { didYouMean } from '../../text/suggest';
import { changeFix, fix } from '../fixes';
import { isEvaluated } from './support/certainty';
import type { Finding, Rule } from '../rule';
import { namespace, VALIDATED } from './support/schema-examples';
import { judgeAbsent, judgeBy } from './support/judge';
import { allowingForNewName, lastRead, readUpTo } from './support/newer';
import { subjectOf, type UsedProvider } from '../../eval/subjects';

const example = (path: string): string =>
  `${namespace('')}\noutput "namespace" {\n  value = kubernetes_namespace_v1.team.${path}\n}\n`;

export const unknownAttribute: Rule = {
  id: 'unknown-attribute',
  severity: 'error',
  fallback: true,
  readsOnlySyntax: true,
  isLocal: true,
  doc: {
    summary: 'An expression reads an attribute that the resource or data source does not have.',
    why: 'Terraform refuses the module. A nested block such as `metadata` is read as a list, so its attributes need `[0]`. Inside `try`, a loop or a branch of a condition the error may never be reached, so nothing is reported there.',
    bad: example('metadata.name'),
    good: example('metadata[0].name'),
    outcome: 'validate-error',
    evidence: 'run',
    source: VALIDATED,
  },
  *check(model) {
    for (const module of model.modules) {
      for (const document of module.documents) {
        for (const { address, use, rest, block } of referencesOf(document).addressed) {
          const target = use === 'value' && rest.length > 0 ? module.resources.get(address)?.block : undefined;
          const subject = target && !target.body.damaged && subjectOf(model, module, target);
          if (!subject || !subject.schema) continue;
          const mistake = firstMistake(afterInstanceKey(rest, target), subject.type, subject.schema, subject.provider);
          if (mistake && isEvaluated(model, module, document, block, mistake.name.span)) yield mistake.finding;
        }
      }
    }
  },
};

function afterInstanceKey(steps: readonly Step[], { body }: Block): readonly Step[] {
  if (attributeNamed(body, 'for_each')) return steps.slice(1);
  return !attributeNamed(body, 'count') ? steps : steps[0] ? [] : steps.slice(1);
}

const judgeList = judgeBy((shape) => shape?.nesting === 'list');

function firstMistake(
  [name, ...rest]: readonly Step[],
  holder: string,
  parent: Schema,
  provider: UsedProvider,
): { name: Name; finding: Finding } | undefined {
  if (!name?.text || !parent.children) return undefined;
  const schema = parent.children.get(name.text);
  const newest = schema ? undefined : lastRead(parent);
  const absent = judgeAbsent(readUpTo(provider, newest), parent, schema);
  if (absent?.hitsNewest) {
    const offered = [...parent.children].filter(([, child]) => isOfferedIn(child, absent.release));
    const meant = didYouMean(name.text, new Map(offered).keys());
    const finding = absent.qualify({
      at: name.span,
      message: `Terraform refuses this: ${holder} has no attribute ${name.text}.${meant ? ` Did you mean ${meant}?` : ''}`,
      fixes: () => [changeFix(name.span, meant)],
    });
    const isSlip = meant !== undefined && isNearMiss(name.text, meant);
    return { name, finding: isSlip ? finding : allowingForNewName(finding, provider, newest) };
  }
  if (!schema?.children) return undefined;
  if (schema.nesting === 'map' || (schema.nesting !== 'single' && rest[0] === undefined)) {
    return firstMistake(rest.slice(1), name.text, schema, provider);
  }
  const [next] = rest;
  const unindexed = next?.text && schema.children.has(next.text) && judgeList(provider, parent, schema);
  if (!unindexed) return schema.nesting === 'single' ? firstMistake(rest, name.text, schema, provider) : undefined;
  if (!unindexed.hitsNewest) return undefined;
  // After `.*`, an index in brackets would apply to the splat's result.
  const before = name.span.file.text.slice(name.span.file.lineStart(name.span.start), name.span.start);
  const index = /\.\*[\w.-]*$/.test(before) ? '.0' : '[0]';
  const finding = unindexed.qualify({
    at: next.span,
    message: `Terraform refuses this: ${name.text} is a list. Write ${name.text}[0].${next.text}.`,
    fixes: () => [fix(`Add ${index}`, 'review', [insertAt(name.span, name.span.end, index)])],
  });
  return { name, finding };
}
