import type { Model } from '../../eval/model';
import { MANIFEST } from '../../kube/channels';
import type { ApiType } from '../../schema/api-types';
import { isNearMiss } from '../../text/near-miss';
import { didYouMean, sameSpelling } from '../../text/suggest';
import { quote } from '../../text/words';
import { removeFix, renameFix } from '../fixes';
import type { Finding, Rule } from '../rule';
import { deploymentManifest } from '../manifest-examples';
import { allowingForNewer } from './support/newer';
import { fieldNames, lineage, type Part, typeName } from '../../kube/walk';
import { manifestParts } from '../../kube/api-parts';

/** As far down as a field is looked for: from a CronJob's spec to its containers. */
const DEEPEST_MOVE = 5;

export const manifestUnknownField: Rule = {
  id: 'manifest-unknown-field',
  severity: 'error',
  isLocal: true,
  doc: {
    summary: 'A manifest has a field that its kind does not have there.',
    why: "`kubernetes_manifest` fails at plan, unless the field is inside an element of a list, such as a container or a toleration. There it is dropped without a word, and the object lacks what was meant. Manifests use the API's names (`imagePullPolicy`), not the provider's (`image_pull_policy`). A name that is no near miss of a known one may belong to a newer Kubernetes, and is only a note unless `kubernetesVersion` rules that out. Custom resources have `custom-unknown-field`.",
    bad: deploymentManifest({ resources: { limit: { cpu: '1' } } }),
    good: deploymentManifest({ resources: { limits: { cpu: '1' } } }),
    outcome: 'silently-ignored',
    evidence: 'run',
    source: '`manifest/morph/morph.go` in the kubernetes provider, and the object that the API server stores.',
  },
  *check(model) {
    for (const part of manifestParts(model)) {
      if (!part.type && part.parent?.type) yield* findings(part, part.parent, model);
    }
  },
};

function findings(part: Part, parent: Part, model: Model): Finding[] {
  const { field, channel } = part;
  const names = fieldNames(parent.type);
  const exact = sameSpelling(field.name, names);
  const home = exact ? undefined : homeOf(field.name, parent);
  const meant = exact ?? (home ? undefined : didYouMean(field.name, names));
  const failsPlan = channel === MANIFEST && !lineage(part).some(({ step }) => typeof step === 'number');
  const consequence = failsPlan
    ? 'The plan fails'
    : channel === MANIFEST
      ? 'The provider drops it without a warning'
      : 'It is dropped or refused at apply';
  const isSlip =
    (meant !== undefined && isNearMiss(field.name, meant)) || home !== undefined || /[-_ ]/.test(field.name);
  const remedy = meant ? ` Did you mean ${meant}?` : home ? ` It belongs ${home}.` : '';
  const finding: Finding = {
    at: field,
    onName: true,
    severity: failsPlan ? 'error' : 'warning',
    message: `${typeName(parent.type)} has no field ${quote(field.name)}. ${consequence}.${remedy}`,
    // A dropped field that starts to count changes the plan.
    fixes: () => [
      meant ? renameFix(field, meant, failsPlan && exact ? 'safe' : 'review') : undefined,
      removeFix(field, 'review'),
    ],
  };
  return allowingForNewer(finding, `${typeName(parent.type)}.${field.name}`, isSlip, model);
}

/** Where a field of this name is, a little above or below the place where it was written. */
function homeOf(name: string, holder: Part): string | undefined {
  const above = holder.parent?.type?.kind === 'list' ? holder.parent.parent : holder.parent;
  if (above?.type?.fields?.has(name)) return `one level up, in the ${typeName(above.type)}`;
  let level: [string, ApiType | undefined][] = [['', holder.type]];
  for (let depth = 0; depth < DEEPEST_MOVE; depth++) {
    level = level.flatMap(([path, type]) =>
      [...(type?.fields ?? [])]
        .filter(([step]) => /^(spec|template|jobTemplate|metadata|containers|resources|securityContext)$/.test(step))
        .map(([step, child]): [string, ApiType] => [path ? `${path}.${step}` : step, child.element ?? child]),
    );
    const found = level.find(([, type]) => type?.fields?.has(name));
    if (found) return `under ${found[0]}`;
  }
  return undefined;
}
