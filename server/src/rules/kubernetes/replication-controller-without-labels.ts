import { setValue } from '../../edit/fields';
import { ignoresChanges } from '../../eval/lifecycle';
import { TYPED } from '../../kube/channels';
import { hasNothing } from '../../kube/label-selector';
import { objectsOfKind } from '../../kube/objects';
import { deployment } from '../examples';
import { fix } from '../fixes';
import type { Rule } from '../rule';

function example(metadata: string): string {
  return deployment('')
    .replace(/deployment_v1(.*\n)[^]*?name = "web"/, `replication_controller_v1$1  metadata {\n    ${metadata}`)
    .replace(/selector \{\n.*\n.*/, 'replicas = 0\n    selector = { app = "web" }');
}

export const replicationControllerWithoutLabels: Rule = {
  id: 'replication-controller-without-labels',
  severity: 'warning',
  isLocal: true,
  doc: {
    summary: 'A replication controller has no labels of its own, which causes a perpetual diff.',
    why: "The server copies the pod template's labels to a controller that has none, and every plan wants to take them off again.",
    bad: example('name = "web"'),
    good: example('name   = "web"\n    labels = { app = "web" }'),
    outcome: 'perpetual-diff',
    evidence: 'run',
    source: 'Providers 2.37.1, 2.38.0 and 3.1.0 against an API server.',
  },
  *check(model) {
    for (const { field, channel } of objectsOfKind(model, 'ReplicationController')) {
      const labels = field.get('metadata', 'labels');
      const copied = field.get('spec', 'template', 'metadata', 'labels').entries();
      if (channel !== TYPED || !hasNothing(labels) || ignoresChanges(labels)) continue;
      if (!copied.some((label) => label.isSet && !ignoresChanges(labels.get(label.name)))) continue;
      const data = new Map(copied.map(({ name, string, marks }) => [name, marks ? undefined : string]));
      yield {
        at: labels,
        message:
          "The server copies the template's labels to a controller that has none, which causes a perpetual diff. Give it labels.",
        fixes: () =>
          [...data.values()].includes(undefined)
            ? []
            : [fix("Add the template's labels", 'review', setValue(labels, data))],
      };
    }
  },
};
