import { TYPED } from '../../kube/channels';
import { unmetDemands, unmetLabels } from '../../kube/label-selector';
import { mayBePatch } from '../../kube/parts/places';
import { controllerSpecs, jobSpecs } from '../../kube/parts/workloads';
import { quote } from '../../text/words';
import { deployment } from '../examples';
import { setFix } from '../fixes';
import type { Rule } from '../rule';
import { refused } from './support/refusal';

export const selectorMissesTemplate: Rule = {
  id: 'selector-misses-template',
  severity: 'error',
  isLocal: true,
  doc: {
    summary: "A workload's selector does not match the labels of its own pod template.",
    why: 'A workload finds its pods by its selector, so the template must have every label that the selector asks for. It may have more. The selector of an existing workload cannot change, so fixing the labels is the gentler way.',
    bad: deployment('').replace(' labels = { app = "web" }', ' labels = { app = "website" }'),
    good: deployment(''),
    outcome: 'apply-error',
    evidence: 'run',
    source: 'The API server.',
  },
  *check(model) {
    const manualJobs = jobSpecs(model).filter(({ field }) => field.get('manualSelector').boolean);
    for (const { field, channel, object } of [...controllerSpecs(model), ...manualJobs]) {
      const [selector, template] = [field.get('selector'), field.get('template')];
      // Before 2.0.0 a replication controller's template could be a bare pod spec, and got the selector as its labels.
      if (!template.isSet || mayBePatch(object) || (channel === TYPED && template.get('metadata').isAbsent)) continue;
      const labels = template.get('metadata', 'labels');
      const unmet =
        object.kind === 'ReplicationController' ? unmetLabels(selector, labels) : unmetDemands(selector, labels);
      for (const { demand, key, label, isExpression } of unmet) {
        const asked = isExpression
          ? `The selector has an expression on ${quote(key)}`
          : `The selector asks for ${quote(key)} = ${demand.quoted}`;
        const found = label.isAbsent ? 'the pod template has no such label' : `the pod template has ${label.quoted}`;
        yield refused(channel, demand, `${asked}, but ${found}.`, {
          remedy: 'Make the two agree.',
          because: [label],
          related: [{ at: label.at, label: "The template's labels" }],
          fixes: () => [
            isExpression || demand.string === undefined ? undefined : setFix(label, demand.string, 'review'),
            isExpression || label.string === undefined ? undefined : setFix(demand, label.string, 'review'),
          ],
        });
      }
    }
  },
};
