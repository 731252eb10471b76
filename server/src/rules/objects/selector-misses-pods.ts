import { renameField, setValue } from '../../edit/fields';
import { accompanies } from '../../estate/objects/inventory';
import { Lookalikes, stemOf } from '../../estate/objects/lookalikes';
import { mayBeSame, nameIn } from '../../estate/objects/names';
import {
  type DeclaredPod,
  type Demand,
  declaredPods,
  meets,
  podsMaybeSelected,
  podsMeeting,
  type Selector,
  selectors,
  selectorsOf,
} from '../../estate/objects/selection';
import { hasUnreadObjects, isMentionedOutOfSight } from '../../estate/objects/unread';
import type { Field } from '../../eval/field';
import { type Model, scratchQuery } from '../../eval/model';
import { isUsers } from '../../helm/origins';
import { isSlip } from '../../text/suggest';
import { quote } from '../../text/words';
import { fix, setFix } from '../fixes';
import { joined, service, WEB } from '../object-examples';
import { describe, describeNamespace, relatedTo } from '../object-wording';
import type { Finding, Rule } from '../rule';
import { namespaceFix } from './support/namespace-fix';

export const selectorMissesPods: Rule = {
  id: 'selector-misses-pods',
  severity: 'warning',
  doc: {
    summary: 'A Service, a disruption budget or a network policy narrowly misses the pods that are declared beside it.',
    why: "A selector reads the labels of the pod template, not those of the workload, and only in its own namespace. Nothing refuses one that selects nothing. Since pods may be made elsewhere, the rule needs a near miss: the workload has the labels and its pods do not, a key or a value is a slip away, the workload has the selector's own name and nothing else selects it, or the pods are in another namespace and nothing selects them there.",
    bad: joined(WEB, service('{ app = "website" }')),
    good: joined(WEB, service()),
    outcome: 'silently-ignored',
    evidence: 'source',
    source: 'The EndpointSlice and disruption controllers of Kubernetes.',
  },
  *check(model): Iterable<Finding> {
    for (const selector of selectors(model)) {
      const { from, demands } = selector;
      const isAuthors = from.release && !demands.some(({ field }) => field.value && isUsers(field.value));
      if (isAuthors || podsMeeting(selector).length > 0 || demands.some(({ key }) => GIVEN_LATER.test(key))) continue;
      const around = lookalikes(model)
        .around([from.name.text, ...demands.flatMap(({ values }) => values)])
        .filter(({ object }) => object.cluster === from.cluster && accompanies(object, from.instance));
      const near = around.find(
        (pod) => pod.object.namespace.text === from.namespace.text && isNearMiss(model, selector, pod),
      );
      const far = near ? undefined : around.find((pod) => isAstray(model, selector, pod));
      if ((!near && !far) || podsMaybeSelected(selector).length > 0) continue;
      if (near) yield* unmetBy(near, selector).map((demand) => mislabelled(selector, near, demand));
      if (far) yield inOtherNamespace(selector, far);
    }
  },
};

/** Kubernetes' controllers put these on pods. */
const GIVEN_LATER = /^(statefulset|apps|batch)\.kubernetes\.io\/|-hash$|^(job-name|controller-uid)$/;

const CONSEQUENCES: Readonly<Record<string, string>> = {
  Service: 'the Service has no endpoints',
  PodDisruptionBudget: 'the budget protects nothing',
  NetworkPolicy: 'the policy applies to nothing',
};

const lookalikes = scratchQuery(
  (model) =>
    new Lookalikes(declaredPods(model), ({ object, labels }) => [
      object.name.text,
      ...[...labels.entries(), ...ownLabels(object).entries()].map((label) => nameIn(label, '').text),
    ]),
);

function ownLabels({ field }: DeclaredPod['object']): Field {
  return field.get('metadata', 'labels');
}

function unmetBy({ labels }: DeclaredPod, { demands }: Selector): Demand[] {
  return demands.filter((demand) => meets(labels, demand) === false);
}

function isOnlyOnWorkload({ object }: DeclaredPod, { demands }: Selector): boolean {
  return demands.every((demand) => meets(ownLabels(object), demand));
}

/** The pods' label that has the wanted value under a key that is a slip away, or is the other usual one. */
function underOtherKey({ labels }: DeclaredPod, { key, values }: Demand): Field | undefined {
  const isNameKey = (each: string): boolean => /^(app|name|k8s-app|run|app\.kubernetes\.io\/name)$/.test(each);
  return labels
    .entries()
    .find(
      (label) =>
        values.includes(nameIn(label, '').text) && (isSlip(key, label.name) || [key, label.name].every(isNameKey)),
    );
}

function isNearMiss(model: Model, selector: Selector, pod: DeclaredPod): boolean {
  const { from } = selector;
  const unmet = unmetBy(pod, selector);
  if (unmet.length === 0) return false;
  const isSlipped = (demand: Demand): boolean => {
    const label = pod.labels.get(demand.key);
    return label.isAbsent
      ? underOtherKey(pod, demand) !== undefined
      : demand.values.some((value) => isSlip(value, nameIn(label, '').text));
  };
  if (unmet.every(isSlipped) || isOnlyOnWorkload(pod, selector)) return true;
  if (stemOf(pod.object.name.text) !== stemOf(from.name.text) || selectorsOf(model, pod, from.sort).length > 0)
    return false;
  // With a service account of its own, a pod may label itself, as a database's leader does.
  const mayLabelItself =
    !pod.spec.get('serviceAccountName').isAbsent && unmet.every(({ key }) => pod.labels.get(key).isAbsent);
  const isForOthers = unmet.some(({ values }) => values.some((value) => isMentionedOutOfSight(model, value)));
  return !mayLabelItself && !isForOthers;
}

function isAstray(model: Model, { from, demands }: Selector, pod: DeclaredPod): boolean {
  return (
    !mayBeSame(pod.object.namespace.text, from.namespace.text) &&
    demands.every((demand) => meets(pod.labels, demand)) &&
    selectorsOf(model, pod, from.sort).length === 0 &&
    !hasUnreadObjects(model, from.namespace.text)
  );
}

function mislabelled(selector: Selector, pod: DeclaredPod, demand: Demand): Finding {
  const { key, field } = demand;
  const label = pod.labels.get(key);
  const other = label.isAbsent ? underOtherKey(pod, demand) : undefined;
  const has = other
    ? `have that value under ${quote(other.name)}`
    : label.isAbsent
      ? 'have no such label'
      : `have ${label.quoted}`;
  const remedy = isOnlyOnWorkload(pod, selector) ? ` The labels of the ${pod.object.kind} itself do not count.` : '';
  return {
    at: field,
    because: [other ?? label],
    message: `The selector asks for ${quote(key)} = ${field.quoted}, but the pods of ${describe(pod.object)} ${has}. Unless other pods have it, ${CONSEQUENCES[selector.from.sort]}.${remedy}`,
    related: [relatedTo(pod.object, other ?? label, "The pods' labels")],
    fixes: () => {
      if (unmetBy(pod, selector).length > 1) return [];
      if (other)
        return [
          field.name === key ? fix(`Select by ${other.name}`, 'review', renameField(field, other.name)) : undefined,
        ];
      if (label.string !== undefined) return [setFix(field, label.string, 'review')];
      const isWritable = label.isAbsent && field.string !== undefined && !pod.object.release;
      return [isWritable ? fix('Give the pods this label', 'review', setValue(label, field.string)) : undefined];
    },
  };
}

function inOtherNamespace({ from, field }: Selector, { object }: DeclaredPod): Finding {
  return {
    at: field,
    because: [from.namespace.field, object.namespace.field],
    message: `The pods of ${describe(object)} have these labels, but they are in ${describeNamespace(object.namespace)}, and the ${from.kind} is in ${describeNamespace(from.namespace)}. Unless it has such pods too, ${CONSEQUENCES[from.sort]}.`,
    related: [relatedTo(object, object.namespace.field, "The pods' namespace")],
    fixes: () => [namespaceFix(from.namespace, object.namespace, from.sort)],
  };
}
