import { MANIFEST } from '../../kube/channels';
import { isNearMiss } from '../../text/near-miss';
import { listOf } from '../../text/words';
import { choiceFixes } from '../fixes';
import type { Finding, Rule } from '../rule';
import { isComputed } from '../computed-fields';
import { deploymentManifest } from '../manifest-examples';
import { allowingForNewer } from './support/newer';
import { omitsZero } from './support/omitted-zeros';
import { manifestParts } from '../../kube/api-parts';
import { type Part, typeName } from '../../kube/walk';

export const manifestValueNotAllowed: Rule = {
  id: 'manifest-value-not-allowed',
  severity: 'error',
  fallback: true,
  isLocal: true,
  doc: {
    summary: 'A value in a manifest is not one of those that its field allows.',
    why: 'The plan checks names and types, but no values, so the mistake shows at apply. Letter case matters. A value that is no near miss of an allowed one may belong to a newer Kubernetes, and is only a note unless `kubernetesVersion` rules that out.',
    bad: deploymentManifest({ imagePullPolicy: 'always' }),
    good: deploymentManifest({ imagePullPolicy: 'Always' }),
    outcome: 'apply-error',
    evidence: 'run',
    source: "The API server's OpenAPI document, and its replies.",
  },
  *check(model) {
    for (const part of manifestParts(model)) {
      const { field, type, channel } = part;
      const text = type?.values && field.string;
      if (text === undefined || type?.values?.includes(text) !== false || (text === '' && mayBeEmpty(part))) continue;
      const allowed = type.values.filter(Boolean);
      const finding: Finding = {
        at: field,
        message: `${field.quoted} is not a value of ${field.name}. ${channel.refusal} Use ${listOf(allowed, 'or')}.`,
        fixes: () => choiceFixes(field, allowed),
      };
      const isSlip = text === '' || allowed.some((value) => isNearMiss(text, value));
      yield* allowingForNewer(finding, `${typeName(part.parent?.type)}.${field.name}=${text}`, isSlip, model);
    }
  },
};

/** In these groups the server refuses "" or takes it for nothing, and kubernetes_manifest fails either way. */
const STRICT_GROUPS = /\.api\.(core|apps|batch|policy)\./;

function mayBeEmpty(part: Part): boolean {
  const holder = part.parent?.type;
  const isStrict = part.channel === MANIFEST && STRICT_GROUPS.test(holder?.name ?? '');
  return !isStrict || omitsZero(typeName(holder), part.field.name) || isComputed(part);
}
