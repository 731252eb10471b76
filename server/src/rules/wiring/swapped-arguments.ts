import { fix } from '../fixes';
import type { Rule } from '../rule';
import { filesOf, groupsOf } from './support/groups';
import { BY_REFERENCES, readInsteadFix, wordsOf } from './support/names';

const example = (update: string, remove: string): string => `variable "timeouts" {
  default = { create = "30m", update = "60m", delete = "15m" }
}

output "timeouts" {
  value = {
    create = var.timeouts.create
    update = var.timeouts.${update}
    delete = var.timeouts.${remove}
  }
}
`;

/** The two ends of something, which its other direction rightly swaps. */
const ENDS = new Set(
  (
    'source src destination dest dst target from to peer local remote requester accepter ingress egress inbound ' +
    'outbound in out left right primary secondary replica key value blue green active standby old new hub spoke'
  ).split(' '),
);

export const swappedArguments: Rule = {
  id: 'swapped-arguments',
  severity: 'warning',
  isLocal: true,
  doc: {
    summary: "Two arguments each read the value that has the other's name.",
    why: 'Each setting acts on the wrong argument. It is reported where a third argument reads its own name from the same source, and not for names of two ends, such as `source` and `destination`.',
    bad: example('delete', 'update'),
    good: example('update', 'delete'),
    outcome: 'silently-ignored',
    evidence: 'source',
    source: BY_REFERENCES,
  },
  *check(model) {
    for (const { members, namesakes } of filesOf(model).flatMap((files) => groupsOf(files, 3))) {
      if (namesakes.size === 0) continue;
      const settled = new Set([...namesakes.values()].flat());
      if (members.length - settled.size < 2) continue;
      const odd = members.filter((each) => !settled.has(each) && !wordsOf(each.name).some((word) => ENDS.has(word)));
      const byPath = new Map([...namesakes.keys()].flatMap((stem) => odd.map((each) => [stem + each.name, each])));
      for (const first of odd) {
        for (const taken of first.reads) {
          const second = byPath.get(taken.path);
          if (!second || second.at.start <= first.at.start) continue;
          const own = taken.path.slice(0, -second.name.length) + first.name;
          const given = second.reads.find(({ path }) => path === own);
          if (!given) continue;
          yield {
            at: taken.span,
            message: `These look swapped: ${first.name} reads ${taken.path}, and ${second.name} reads ${given.path}.`,
            related: [{ at: given.span, label: 'The other half' }],
            fixes: () => {
              const [one, other] = [readInsteadFix(taken, given.path), readInsteadFix(given, taken.path)];
              return [fix('Swap them', 'review', one && other && [...one.edits, ...other.edits])];
            },
          };
        }
      }
    }
  },
};
