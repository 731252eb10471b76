import { requireAtLeast } from '../../edit/constraints';
import { addIgnoreChanges } from '../../edit/lifecycle';
import { ignoresChanges } from '../../eval/lifecycle';
import type { Model } from '../../eval/model';
import { droppedDuring } from '../../kube/dropped-tolerations';
import type { Fact } from '../../schema/types';
import { fix, removeFix } from '../fixes';
import type { Fix, Rule } from '../rule';
import { allTolerations } from '../../estate/sites';

function example(lifecycle: string): string {
  return `resource "kubernetes_pod_v1" "probe" {
  target_state = ["Pending"]

  metadata {
    name = "probe"
  }

  spec {
    container {
      name  = "probe"
      image = "nginx:1.27"
    }

    toleration {
      key                = "node.kubernetes.io/not-ready"
      operator           = "Exists"
      effect             = "NoExecute"
      toleration_seconds = 30
    }
  }${lifecycle}
}
`;
}

export const tolerationDroppedFromState: Rule = {
  id: 'toleration-dropped-from-state',
  severity: 'warning',
  isLocal: true,
  doc: {
    summary:
      'The kubernetes provider leaves the toleration of a well-known taint out of state, which causes a perpetual diff.',
    why: `The API server adds tolerations to pods by itself. To hide those, the provider discards seven keys whenever it reads a pod back, also when you wrote them: \`node.kubernetes.io/\` followed by \`not-ready\`, \`unreachable\`, \`unschedulable\`, \`memory-pressure\`, \`disk-pressure\`, \`network-unavailable\` or \`pid-pressure\`. The toleration does reach the cluster, and every plan wants to add it again.

| Provider | Keys dropped | Pods | Pod templates |
| --- | --- | --- | --- |
| before 2.2.0 | any that contains \`node.kubernetes.io/\` | dropped | dropped |
| 2.2.0 to 2.37.1 | the seven | dropped | dropped |
| from 2.38.0 | the seven | dropped | kept |

Each apply destroys and recreates a pod, a job or a replication controller, and updates the other workloads in place.

For a template, upgrade the provider. Otherwise remove the toleration, or put the whole \`toleration\` list in \`ignore_changes\`, which also hides later edits of it. One index of the list is not enough. Data sources and \`kubernetes_manifest\` are not affected.`,
    bad: example(''),
    good: example('\n\n  lifecycle {\n    ignore_changes = [spec[0].toleration]\n  }'),
    outcome: 'perpetual-diff',
    evidence: 'run',
    source:
      'Providers 2.0.3, 2.25.2, 2.37.1, 2.38.0 and 3.1.0 against an API server. The boundary at 2.2.0 is read from `kubernetes/structures_pod.go`.',
  },
  *check(model) {
    for (const toleration of allTolerations(model)) {
      const { site, field, key } = toleration;
      const { tolerations, pod } = site;
      const during = droppedDuring(toleration);
      if (!during || !tolerations || !pod || ignoresChanges(tolerations)) continue;
      const { kind, instance, known } = pod.object;
      const consequence = known?.isRecreated ? `destroys and recreates the ${kind}` : `updates the ${kind} in place`;
      const remedy = during.until
        ? `Upgrade the provider to ${during.until}, remove the toleration, or add it to ignore_changes.`
        : 'No release keeps it for a pod: remove the toleration, or add it to ignore_changes.';
      yield {
        at: key,
        during,
        message: `The provider drops the toleration of ${key.quoted} from state, which causes a perpetual diff: each apply ${consequence} (${instance.resource.address}). ${remedy}`,
        fixes: () => [
          upgradeFix(model, during),
          fix(
            `Add the tolerations of ${instance.resource.address} to ignore_changes`,
            'review',
            addIgnoreChanges(tolerations),
          ),
          removeFix(field, 'review', 'Remove the toleration'),
        ],
      };
    }
  },
};

function upgradeFix(model: Model, { provider, until }: Fact): Fix | undefined {
  if (!until) return undefined;
  const title = `Require the ${provider} provider ${until} (then run terraform init -upgrade)`;
  return fix(title, 'review', requireAtLeast(model, provider, until));
}
