import type { Model } from '../../eval/model';
import { isOfferedIn } from '../../schema/history';
import { isNearMiss } from '../../text/near-miss';
import { didYouMean } from '../../text/suggest';
import { quote } from '../../text/words';
import { fix } from '../fixes';
import type { Finding, Rule } from '../rule';
import { namespace, VALIDATED } from './support/schema-examples';
import { judgeAbsent, judgeReleases, Repeats } from './support/judge';
import { allowingForNewName, readUpTo } from './support/newer';
import { subjects } from './support/schema-places';
import type { Subject } from '../../eval/subjects';

const NOUNS = { resource: 'resource type', data: 'data source', provider: 'provider' };

export const unknownType: Rule = {
  id: 'unknown-type',
  severity: 'error',
  fallback: true,
  readsOnlySyntax: true,
  isLocal: true,
  doc: {
    summary: 'The provider has no resource type or data source of this name.',
    why: 'Terraform refuses the module. The name is misspelt, or the release in use does not have it. When the module may get a release newer than the bundled ones, a name that is no near miss of a known one is only a note. Of azurerm, aws and google only some types are bundled, so other names are checked only after `kubetf schema`.',
    bad: namespace('', 'kubernetes_namespaces_v1'),
    good: namespace(''),
    outcome: 'validate-error',
    evidence: 'run',
    source: VALIDATED,
  },
  *check(model) {
    const repeats = new Repeats();
    for (const { subject } of subjects(model)) {
      const { kind, type, block, provider, schema } = subject;
      const at = block.labels[0]?.span;
      if (kind === 'provider' || !at) continue;
      const isRead = (release: string): boolean => model.schemas.hasAllTypes(provider.source, release);
      const newest = schema ? undefined : model.schemas.newestComplete(provider.source);
      if (!schema && newest === undefined) continue;
      const judgement = schema
        ? judgeAbsent(provider, undefined, schema)
        : judgeReleases(readUpTo(provider, newest), false, (release) => (isRead(release) ? 'yes' : 'unknown'));
      if (!judgement || repeats.isRepeat(judgement, `${kind} ${type}`)) continue;

      const meant = judgement.hitsNewest ? meantType(model, subject, judgement.release) : undefined;
      const otherKind = kind === 'data' ? 'resource' : 'data';
      const isOtherKind = !schema && model.schemas.lookup(otherKind, type, provider.source) !== undefined;
      const advice = isOtherKind ? ` It is only a ${NOUNS[otherKind]}.` : meant ? ` Did you mean ${meant}?` : '';
      const finding: Finding = judgement.qualify({
        at,
        message: `Terraform refuses this: the provider has no ${NOUNS[kind]} ${quote(type)}.${advice}`,
        fixes: () =>
          meant && !isOtherKind ? [fix(`Change to ${meant}`, 'review', [{ span: at, text: `"${meant}"` }])] : [],
      });
      yield meant && !isOtherKind && isNearMiss(type, meant) ? finding : allowingForNewName(finding, provider, newest);
    }
  },
};

function meantType({ schemas }: Model, { kind, type, provider }: Subject, release: string): string | undefined {
  const candidates = new Set(schemas.types(provider.source, kind));
  for (let near = didYouMean(type, candidates); near; near = didYouMean(type, candidates)) {
    const schema = schemas.lookup(kind, near, provider.source);
    if (schema && isOfferedIn(schema, release)) return near;
    candidates.delete(near);
  }
  return undefined;
}
