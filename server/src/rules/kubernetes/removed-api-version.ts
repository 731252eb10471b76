import { TYPED } from '../../kube/channels';
import { KINDS } from '../../kube/kinds';
import { allObjects } from '../../kube/objects';
import { removalOf } from '../../schema/facts/kubernetes-removals';
import { requiring } from '../examples';
import { setFix } from '../fixes';
import type { Rule } from '../rule';
import { cronJob } from './support/examples';

const PROVIDER = requiring('hashicorp/kubernetes', '2.38.0');

export const removedApiVersion: Rule = {
  id: 'removed-api-version',
  // The module does not say how old its cluster is.
  severity: 'warning',
  isLocal: true,
  doc: {
    summary: 'A resource uses a version of the API that current clusters no longer serve.',
    why: '`kubernetes_cron_job`, `kubernetes_ingress`, `kubernetes_pod_disruption_budget` and `kubernetes_horizontal_pod_autoscaler_v2beta2` talk to beta APIs that left Kubernetes between 1.22 and 1.26. The apply fails with "the server could not find the requested resource", which names no API. Use the `_v1` or `_v2` resource, or in a manifest the stable `apiVersion`. Some fields changed on the way.',
    bad: PROVIDER + cronJob('schedule = "0 4 * * *"').replace('cron_job_v1', 'cron_job'),
    good: PROVIDER + cronJob('schedule = "0 4 * * *"'),
    outcome: 'apply-error',
    evidence: 'run',
    source: "An API server of release 1.34. The releases are from Kubernetes' guide to deprecated APIs.",
  },
  *check(model) {
    for (const { instance, field, channel, apiVersion = '', kind = '' } of allObjects(model)) {
      const during = removalOf(apiVersion, kind);
      if (!during) continue;
      const { since, successor } = during;
      const gone = `Kubernetes ${since} and later do not serve ${kind} in ${apiVersion}`;
      if (channel === TYPED) {
        const resource = KINDS.find((each) => each.kind === kind && each.apiVersion === successor)?.resources[0];
        yield {
          at: field,
          during,
          message: `${gone}, which ${instance.type} uses, so the apply fails there. Use ${resource}.`,
        };
      } else {
        const written = field.get('apiVersion');
        yield {
          at: written,
          during,
          message: `${gone}, so this fails there. ${successor ? `Use ${successor}, in which some fields may differ.` : 'Nothing replaces it.'}`,
          fixes: () => (successor ? [setFix(written, successor, 'review')] : []),
        };
      }
    }
  },
};
