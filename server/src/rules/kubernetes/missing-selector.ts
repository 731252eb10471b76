import { setValue } from '../../edit/fields';
import type { Field } from '../../eval/field';
import { isEmptySelector } from '../../kube/label-selector';
import { mayBePatch } from '../../kube/parts/places';
import { controllerSpecs } from '../../kube/parts/workloads';
import { deployment } from '../examples';
import { fix } from '../fixes';
import type { Fix, Rule } from '../rule';
import { refused } from './support/refusal';

export const missingSelector: Rule = {
  id: 'missing-selector',
  severity: 'error',
  isLocal: true,
  doc: {
    summary: 'A workload has no selector, or an empty one.',
    why: "The provider's schema calls the selector optional, but a Deployment, a DaemonSet, a StatefulSet and a ReplicaSet each need one that names at least one label of the pod template.",
    bad: deployment('').replace(/ {4}selector \{\n.*\n.*\n\n/, ''),
    good: deployment(''),
    outcome: 'apply-error',
    evidence: 'run',
    source: 'The API server.',
  },
  *check(model) {
    for (const { field, channel, object } of controllerSpecs(model)) {
      const selector = field.get('selector');
      if (object.kind === 'ReplicationController' || mayBePatch(object) || !isEmptySelector(selector)) continue;
      if (selector.isAbsent && selector.schema?.required) continue;
      const labels = field.get('template', 'metadata', 'labels');
      yield refused(channel, selector, `The ${object.kind} has ${selector.isAbsent ? 'no' : 'an empty'} selector.`, {
        remedy: 'Select the labels of its pod template.',
        fixes: () => [selectFix(selector.get('matchLabels'), labels)],
      });
    }
  },
};

function selectFix(matchLabels: Field, labels: Field): Fix | undefined {
  const known = labels.entries().filter(({ string, maybe, marks }) => string !== undefined && !maybe && !marks);
  const data = new Map(known.map(({ name, string }) => [name, string]));
  return data.size > 0 ? fix("Select the template's labels", 'review', setValue(matchLabels, data)) : undefined;
}
