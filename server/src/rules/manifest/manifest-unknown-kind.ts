import { distance } from 'fastest-levenshtein';
import type { Field } from '../../eval/field';
import type { Model } from '../../eval/model';
import { KUBECTL, TYPED } from '../../kube/channels';
import { allObjects, type KubeObject } from '../../kube/objects';
import { isNearMiss } from '../../text/near-miss';
import { didYouMean } from '../../text/suggest';
import { listOf } from '../../text/words';
import { choiceFixes, setFix } from '../fixes';
import { isBlank } from '../../kube/presence';
import { configMapManifest } from '../manifest-examples';
import type { Finding, Rule } from '../rule';
import { allowingForNewer } from './support/newer';

/** The group of a custom resource is a domain with a dot. */
const CUSTOM_VERSION = /^[-a-z\d]+(\.[-a-z\d]+)+\/[-a-z\d]+$/;

export const manifestUnknownKind: Rule = {
  id: 'manifest-unknown-kind',
  severity: 'error',
  isLocal: true,
  doc: {
    summary: "A manifest's apiVersion and kind are missing, or name nothing that a cluster has.",
    why: 'The error suggests a missing CRD, but the cause is the spelling of a built-in kind, or the wrong group for it. A kind that is no near miss of a known one may belong to a newer Kubernetes, and is only a note unless `kubernetesVersion` rules that out. The alpha and beta versions of a group are not checked, and custom resources have `custom-unknown-kind`.',
    bad: configMapManifest({ kind: 'Configmap' }),
    good: configMapManifest({}),
    outcome: 'plan-error',
    evidence: 'run',
    source: 'The kubernetes provider against an API server.',
  },
  *check(model) {
    for (const object of allObjects(model)) {
      const { field, channel, kind } = object;
      if (channel === TYPED || field.value?.kind !== 'object') continue;
      // To kubectl a List has items in place of a name.
      const needed = channel === KUBECTL && kind?.endsWith('List') ? [] : ['apiVersion', 'kind', 'metadata'];
      const missing = needed.filter((name) => isBlank(field.get(name)));
      if (missing.length > 0)
        yield { at: field, message: `The manifest has no ${listOf(missing, 'and')}, so the provider refuses it.` };
      else yield* [...shapeFindings(field), ...kindFindings(object, model)];
    }
  },
};

function shapeFindings(manifest: Field): Finding[] {
  return [manifest.get('apiVersion'), manifest.get('kind')]
    .filter(({ value }) => value?.kind === 'list' || value?.kind === 'object')
    .map((at) => ({ at, message: `${at.name} must be a string, so the provider refuses the manifest.` }));
}

function kindFindings({ field, apiVersion, kind }: KubeObject, model: Model): Finding[] {
  const { schemas } = model;
  if (!apiVersion || !kind || /\/v\d(alpha|beta)/.test(apiVersion) || schemas.api(apiVersion, kind)) return [];
  const kinds = schemas.apiKinds();
  const home = [...kinds.keys()].findLast((each) => kinds.get(each)?.includes(kind));
  const [written, version] = [field.get('kind'), field.get('apiVersion')];
  const isBuiltIn = kinds.has(apiVersion) || !CUSTOM_VERSION.test(apiVersion);
  if (home && (isBuiltIn || isSlipOf(apiVersion, home))) {
    const message = `No cluster has ${kind} in ${version.quoted}, so the provider refuses it. Use ${home}.`;
    return [{ at: version, because: [written], message, fixes: () => [setFix(version, home, 'review')] }];
  }
  if (!isBuiltIn || kind.endsWith('List')) return [];
  const meant = didYouMean(kind, kinds.get(apiVersion) ?? []);
  const remedy = meant ? `Did you mean ${meant}?` : 'A custom resource needs its own group and version.';
  const finding: Finding = {
    at: written,
    because: [version],
    message: `${version.quoted} has no kind ${written.quoted}, so the provider refuses it. ${remedy}`,
    fixes: () => (meant ? choiceFixes(written, [meant]) : []),
  };
  const isSlip = meant !== undefined && isNearMiss(kind, meant);
  // New kinds come in named groups, so this is most likely a custom resource without its group.
  if (!isSlip && !apiVersion.includes('/')) return [{ ...finding, severity: 'warning' }];
  return allowingForNewer(finding, `${apiVersion} ${kind}`, isSlip, model);
}

/** Another version of the same group, or one character away. Real groups come as close as networking.gke.io. */
function isSlipOf(apiVersion: string, home: string): boolean {
  return home.startsWith(`${apiVersion.split('/')[0]}/`) || distance(apiVersion, home) === 1;
}
