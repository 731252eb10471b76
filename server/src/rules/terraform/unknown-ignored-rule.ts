import type { Model } from '../../eval/model';
import { filesIncludedBy } from '../../eval/named-files';
import { isDownloaded } from '../../module/file-kinds';
import type { SourceFile } from '../../text/source';
import { textOf } from '../../text/span';
import { didYouMean } from '../../text/suggest';
import { changeFix } from '../fixes';
import type { Rule } from '../rule';
import { ignoreCommentsIn } from '../runner/ignore-comments';
import { WITHDRAWN_RULES } from '../withdrawn';

/** `knownIds` is a function, since this rule is one of those that it lists. */
export function unknownIgnoredRule(knownIds: () => readonly string[]): Rule {
  return {
    id: 'unknown-ignored-rule',
    severity: 'information',
    doc: {
      summary: 'An ignore comment names a rule that kubetf does not have.',
      why: 'The id silences nothing. It is misspelt, or belongs to a newer kubetf. `kubetf explain` lists the ids. The id of a withdrawn rule is not reported.',
      bad: '# kubetf-ignore: deprecated-names\nlocals {}\n',
      good: '# kubetf-ignore: deprecated-name\nlocals {}\n',
      outcome: 'advice',
      evidence: 'source',
      source: '`server/src/rules/runner/ignore-comments.ts`',
    },
    *check(model) {
      const known = knownIds();
      for (const { ids } of commentableFiles(model).flatMap((file) => ignoreCommentsIn(file))) {
        for (const [index, at] of ids.entries()) {
          const id = textOf(at);
          // Every id has a hyphen, so a plain word after a comma starts the reason.
          if (index > 0 && !/[-_]/.test(id)) break;
          if (known.includes(id) || WITHDRAWN_RULES.has(id)) continue;
          const meant = didYouMean(id, known);
          const remedy = meant ? `Did you mean ${meant}?` : '"kubetf explain" lists the rules.';
          yield {
            at,
            message: `There is no rule ${id}, so naming it silences nothing. ${remedy}`,
            fixes: () => [changeFix(at, meant)],
          };
        }
      }
    },
  };
}

function commentableFiles(model: Model): SourceFile[] {
  const yaml = [...filesIncludedBy(model)].filter(
    ({ path }) => /\.(ya?ml|tftpl|tpl|tmpl)$/.test(path) && !isDownloaded(path),
  );
  return [...model.documents.map(({ file }) => file), ...yaml];
}
