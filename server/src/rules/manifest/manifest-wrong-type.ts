import { MANIFEST, RENDERED } from '../../kube/channels';
import type { Rule } from '../rule';
import { deploymentManifest } from '../manifest-examples';
import { manifestParts } from '../../kube/api-parts';
import { typeFix } from '../type-fixes';
import { typeProblem } from '../../kube/type-problems';

export const manifestWrongType: Rule = {
  id: 'manifest-wrong-type',
  severity: 'error',
  fallback: true,
  isLocal: true,
  doc: {
    summary: 'A value in a manifest does not have the type of its field.',
    why: '`kubernetes_manifest` converts between strings, numbers and booleans, and fails at plan on anything else. `kubectl_manifest` converts nothing, so there a label or an environment variable of `true` or `8080` needs quotes, and a port must have none.',
    bad: deploymentManifest({ command: 'nginx' }),
    good: deploymentManifest({ command: ['nginx'] }),
    outcome: 'plan-error',
    evidence: 'run',
    source:
      '`manifest/morph/morph.go` in the kubernetes provider, `yaml/parser.go` in the kubectl provider, and the API server.',
  },
  *check(model) {
    for (const part of manifestParts(model)) {
      const problem = typeProblem(part);
      // What a chart makes is for chart-wrong-type, which knows about sets.
      if (!problem || part.channel === RENDERED) continue;
      const { field, channel, type } = part;
      const reachesServer =
        type?.kind === 'integer' ? field.number !== undefined : type?.kind === 'quantity' && field.string !== undefined;
      const failsPlan = channel === MANIFEST && !reachesServer;
      yield {
        at: field,
        message: `${problem} ${failsPlan ? 'The plan fails.' : channel.refusal}`,
        fixes: () => [typeFix(part)],
      };
    }
  },
};
