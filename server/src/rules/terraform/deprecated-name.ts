import { existsIn, nearestShape } from '../../schema/history';
import { fix } from '../fixes';
import type { Rule } from '../rule';
import { namespace, VALIDATED } from './support/schema-examples';
import { judgeBy } from './support/judge';
import { oddMembers, places } from './support/schema-places';
import { rewrite } from './support/rewrite';

const judgeDeprecated = judgeBy((shape) => shape?.deprecated);

export const deprecatedName: Rule = {
  id: 'deprecated-name',
  severity: 'information',
  readsOnlySyntax: true,
  isLocal: true,
  doc: {
    summary: 'The provider has deprecated this resource type, block or argument.',
    why: 'It still works, with a warning from Terraform, and a later major release may remove it. Changing the type of a resource changes its address, so move or import the object, or Terraform destroys it and creates another. The notes on one name are folded: the text and GitHub formats give the first and count the others, and the editor lists the first in each file and marks the others as hints. Raise the rule to `warning` to get each by itself.',
    bad: namespace('', 'kubernetes_namespace'),
    good: namespace(''),
    outcome: 'advice',
    evidence: 'run',
    source: VALIDATED,
  },
  *check(model) {
    // Where only some of the allowed releases deprecate a type, saying so once is enough.
    const said = new Set<string>();
    for (const { subject, schema, name, header } of places(model).filter(({ parent }) => !parent)) {
      const judgement = judgeDeprecated(subject.provider, undefined, schema);
      if (!judgement?.hitsNewest || (!judgement.isCertain && said.has(name))) continue;
      said.add(name);
      const care =
        subject.kind === 'resource' ? ', and move the object to its new address so that it is not recreated' : '';
      const advice = schema.renamedTo ? ` Use ${schema.renamedTo}${care}.` : '';
      yield judgement.qualify({
        at: header,
        foldsWith: `${subject.kind} ${name}`,
        message: `${name} is deprecated, and a later release may remove it.${advice}`,
      });
    }

    for (const member of oddMembers(model)) {
      const { place, name, at, schema } = member;
      const judgement = schema && judgeDeprecated(place.subject.provider, place.schema, schema);
      if (!judgement?.hitsNewest) continue;
      const newName = schema?.renamedTo ?? '';
      const successor = place.schema.children?.get(newName);
      const usable = successor && existsIn(successor, judgement.release) === 'yes' ? successor : undefined;
      yield judgement.qualify({
        at,
        foldsWith: `${place.name}.${name}`,
        message: `${name} is deprecated, and a later release may remove it.${usable ? ` Use ${newName}.` : ''}`,
        fixes: () => [
          usable &&
            fix(
              `Rename to ${newName}`,
              'review',
              rewrite(member, newName, usable, nearestShape(usable, judgement.release)),
            ),
        ],
      });
    }
  },
};
