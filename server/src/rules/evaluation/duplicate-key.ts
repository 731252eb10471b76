import { removeObjectItem } from '../../edit/hcl';
import { isNativeFile } from '../../module/file-kinds';
import type { Document, Expression, ObjectItem } from '../../syntax/ast';
import { traversalOf } from '../../syntax/traversal';
import { walk } from '../../syntax/walk';
import { memo } from '../../text/memo';
import { lineOf, textOf } from '../../text/span';
import { fix } from '../fixes';
import type { Finding, Rule } from '../rule';
import { unwrapped } from './support/syntax';

const example = (last: string): string => `output "labels" {
  value = {
    team = "shop"
    tier = "web"
    ${last} = "blue"
  }
}
`;

export const duplicateKey: Rule = {
  id: 'duplicate-key',
  severity: 'warning',
  fallback: true,
  isLocal: true,
  doc: {
    summary: 'A map has the same key twice.',
    why: 'Terraform keeps the last value and drops the first without a word. It does not merge the two. Where both values are the same nothing is lost, and the finding is only a note.',
    bad: example('team'),
    good: example('slot'),
    outcome: 'silently-ignored',
    evidence: 'run',
    source: '`terraform plan`',
  },
  check: (model) => model.documents.flatMap(duplicatesIn),
};

const duplicatesIn = memo((document: Document): readonly Finding[] => {
  const found: Finding[] = [];
  if (document.errors.length > 0 || !isNativeFile(document.file.path)) return found;
  walk(document.body, (node) => {
    // The attributes of a type are no values.
    if (node.kind === 'call' && node.name.text === 'object') return false;
    if (node.kind !== 'object' || node.items.length < 2) return true;
    const earlier = new Map<string, ObjectItem>();
    for (const item of node.items) {
      const key = identityOf(item.key);
      const lost = key === undefined ? undefined : earlier.get(key);
      if (lost) found.push(finding(lost, item));
      if (key !== undefined) earlier.set(key, item);
    }
    return true;
  });
  return found;
});

function identityOf(written: Expression): string | undefined {
  const key = unwrapped(written);
  if (key.kind === 'literal') return `=${key.value}`;
  return traversalOf(key) && textOf(key.span);
}

function finding(lost: ObjectItem, kept: ObjectItem): Finding {
  const [first, last] = [lost, kept].map(({ value }) => identityOf(value) ?? textOf(value.span));
  const isSame = first === last;
  const outcome = isSame
    ? 'with the same value. Remove one.'
    : 'so Terraform drops this value. Remove it, or join the two.';
  return {
    at: lost.key.span,
    severity: isSame ? 'information' : 'warning',
    message: `This key is written again on line ${lineOf(kept.key.span)}, ${outcome}`,
    related: [{ at: kept.key.span, label: 'This one wins' }],
    fixes: () => [fix('Remove the entry that is dropped', 'review', removeObjectItem(lost.key.span))],
  };
}
