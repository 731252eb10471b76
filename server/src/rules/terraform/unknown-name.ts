import { nearestShape, rankOf } from '../../schema/history';
import type { Schema } from '../../schema/types';
import { isNearMiss } from '../../text/near-miss';
import { sameSpelling } from '../../text/suggest';
import { quote } from '../../text/words';
import { deployment } from '../examples';
import { fix } from '../fixes';
import type { Fix, Rule } from '../rule';
import { KUBERNETES, VALIDATED } from './support/schema-examples';
import { type Judgement, judgeAbsent, Repeats } from './support/judge';
import { type Meant, meantBy, pathOf } from './support/meant';
import { allowingForNewName, lastRead, readUpTo } from './support/newer';
import { type Member, oddMembers, metaArguments } from './support/schema-places';
import { moveOut, rewrite } from './support/rewrite';

const example = (type: string): string =>
  KUBERNETES + deployment(`${type} {\n  key      = "gpu"\n  operator = "Exists"\n}`);

export const unknownName: Rule = {
  id: 'unknown-name',
  severity: 'error',
  fallback: true,
  readsOnlySyntax: true,
  isLocal: true,
  doc: {
    summary: 'The block has no argument or nested block of this name.',
    why: 'Terraform refuses the module. The name is misspelt, is spelt as the Kubernetes API spells it (`tolerations`, `tolerationSeconds`), belongs in another block, or is not in the release in use. When the module may get a release newer than the bundled ones, a name that is no near miss of a known one is only a note, since that release may have added it. `kubetf schema` settles that.',
    bad: example('tolerations'),
    good: example('toleration'),
    outcome: 'validate-error',
    evidence: 'run',
    source: VALIDATED,
  },
  *check(model) {
    const repeats = new Repeats();
    for (const member of oddMembers(model)) {
      const { place, name, schema, node } = member;
      const { provider, kind } = place.subject;
      const newest = lastRead(place.schema);
      const judgement = judgeAbsent(schema ? provider : readUpTo(provider, newest), place.schema, schema);
      if (!judgement || isMisplacedProposal(member) || repeats.isRepeat(judgement, `${place.name}.${name}`)) continue;

      const meant = judgement.hitsNewest ? meantBy(member, judgement.release, metaArguments(model, kind)) : undefined;
      // A missing brace puts what follows inside the wrong block.
      if (place.isUnsure && (meant?.kind === 'outside' || meant?.kind === 'elsewhere')) continue;
      const noun = node.kind === 'block' ? 'block' : 'argument';
      const finding = judgement.qualify({
        at: member.at,
        message: `Terraform refuses this: ${place.name} has no ${noun} ${quote(name)}.${advice(member, meant, judgement)}`,
        fixes: () => (meant && judgement.isSettled ? [fixFor(member, meant, judgement)] : []),
      });
      yield schema || isSlip(member, meant) ? finding : allowingForNewName(finding, provider, newest);
    }
  },
};

/** Releases often add a name that another block has. These have one place, which Terraform or the platform fixes. */
const FIXED_IN_PLACE =
  /^(tolerations?|append_tolerations|affinity|node_selector|kubelet_identity|depends_on|for_each|lifecycle)$/;

/** Whether it is a mistake in any release, however new. */
function isSlip({ name, place }: Member, meant: Meant | undefined): boolean {
  if (!meant) return false;
  if (meant.kind === 'outside' || meant.kind === 'elsewhere') return FIXED_IN_PLACE.test(name);
  // Whoever sets both names means two things. Blocks repeat, so they tell nothing.
  if (meant.schema.kind === 'attribute' && place.has(meant.name)) return sameSpelling(name, [meant.name]) !== undefined;
  return meant.kind !== 'typo' || isNearMiss(name, meant.name);
}

/** The rule about a proposed block says where it belongs. */
function isMisplacedProposal({ place, name, schema, node }: Member): boolean {
  if (schema || !place.parent || node.kind !== 'block') return false;
  return [...(place.subject.schema?.children?.values() ?? [])].some((top) => top.children?.get(name)?.proposed);
}

function advice({ schema, place }: Member, meant: Meant | undefined, { release }: Judgement): string {
  switch (meant?.kind) {
    case 'renamed':
      return ` In this release it is ${meant.name}.`;
    case 'spelling':
      return ` The provider spells it ${meant.name}.`;
    case 'typo':
      return ` Did you mean ${meant.name}?`;
    case 'outside':
      return ` It belongs ${meant.place.parent ? `in ${pathOf(meant.place).join('.')}` : 'at the top of the block'}, outside ${place.name}.`;
    case 'elsewhere':
      return ` Its place is ${meant.path.join('.')}.`;
    case undefined:
      return schema ? nearestRelease(schema, release) : '';
  }
}

function nearestRelease({ history = [] }: Schema, release: string): string {
  const present = history.filter(({ shape }) => shape);
  const later = present.find(({ first }) => rankOf(first) > rankOf(release));
  return later ? ` Release ${later.first} has it.` : ` It was removed after ${present.at(-1)?.last}.`;
}

function fixFor(member: Member, meant: Meant, { release, isCertain }: Judgement): Fix | undefined {
  if (meant.kind === 'elsewhere') return undefined;
  if (meant.kind === 'outside') return fix(`Move to ${meant.place.name}`, 'review', moveOut(member, meant.place));
  const shape = nearestShape(meant.schema, release);
  const replaces = meant.schema.forcesReplacement ? ' (a change replaces the resource)' : '';
  const keepsForm = shape.kind === member.node.kind;
  const isSafe = isCertain && keepsForm && !replaces && meant.kind !== 'typo';
  return fix(
    `Rename to ${meant.name}${replaces}`,
    isSafe ? 'safe' : 'review',
    rewrite(member, meant.name, meant.schema, shape),
  );
}
