import type { Field } from '../../eval/field';
import { type Model, query, scratchQuery } from '../../eval/model';
import { unmetDemands } from '../../kube/label-selector';
import { mayBePatch } from '../../kube/parts/places';
import { serviceType } from '../../kube/parts/services';
import { type Pod, podsOf } from '../../kube/pods';
import { groupBy } from '../../text/groups';
import { accompanies, type Declared, declaredOf, inventory } from './inventory';
import { mayBeSame, nameIn } from './names';

export interface DeclaredPod extends Pod {
  readonly object: Declared;
  readonly labels: Field;
}

/** A label that a selector asks for, with one of some values. */
export interface Demand {
  readonly key: string;
  /** An entry of the selector's map, or the first value of an expression. */
  readonly field: Field;
  readonly values: readonly string[];
}

/** How a Service, a disruption budget or a network policy chooses its pods. */
export interface Selector {
  readonly from: Declared;
  readonly field: Field;
  /** Never empty. */
  readonly demands: readonly Demand[];
  /** It asks for nothing but `demands`. */
  readonly isPlain: boolean;
}

export const declaredPods = query((model): readonly DeclaredPod[] =>
  inventory(model).flatMap((object) =>
    podsOf(object).map((pod) => ({ ...pod, object, labels: pod.template.get('metadata', 'labels') })),
  ),
);

/** Those that ask for a label. */
export const selectors = query((model): readonly Selector[] =>
  declaredOf(model, 'Service', 'PodDisruptionBudget', 'NetworkPolicy').flatMap((from) => selectorOf(from) ?? []),
);

function selectorOf(from: Declared): Selector | undefined {
  const spec = from.field.get('spec');
  const isService = from.sort === 'Service';
  if (from.isDoubtful || (isService && (serviceType(spec) ?? 'ExternalName') === 'ExternalName')) return undefined;
  const field = spec.get(from.sort === 'NetworkPolicy' ? 'podSelector' : 'selector');
  const asked = isService ? demandsIn(field) : demandsIn(field.get('matchLabels'), field.get('matchExpressions'));
  return asked.demands.length > 0 ? { from, field, ...asked } : undefined;
}

export function demandsIn(labels: Field, expressions?: Field): Pick<Selector, 'demands' | 'isPlain'> {
  const listed = (expressions?.items() ?? []).map(demandIn);
  const demands = [
    ...labels
      .entries()
      .filter(({ isAbsent, maybe }) => !isAbsent && !maybe)
      .map((entry) => ({ key: entry.name, field: entry, values: [nameIn(entry, '').text] })),
    ...listed.filter((each) => each !== undefined),
  ];
  const isPlain = labels.isExact && (expressions?.isExact ?? true) && !listed.includes(undefined);
  return { demands, isPlain };
}

function demandIn(expression: Field): Demand | undefined {
  const [key, values] = [expression.get('key').string, expression.get('values')];
  const [field] = values.items();
  if (!key || !field || !values.isExact || expression.maybe || expression.get('operator').string !== 'In')
    return undefined;
  return { key, field, values: values.items().map((each) => nameIn(each, '').text) };
}

/** Undefined when it cannot be told. */
export function meets(labels: Field, { key, values }: Demand): boolean | undefined {
  const label = labels.get(key);
  if (label.isAbsent) return false;
  const { text } = nameIn(label, '');
  if (values.includes(text)) return true;
  return values.some((value) => mayBeSame(value, text)) ? undefined : false;
}

function labelKey({ cluster, namespace }: Declared, key: string, value: string): string {
  return [cluster, namespace.text, key, value].join('\n');
}

const podsByLabel = scratchQuery((model) =>
  groupBy(
    declaredPods(model).flatMap((pod) =>
      pod.labels.entries().map((label) => ({ pod, key: labelKey(pod.object, label.name, nameIn(label, '').text) })),
    ),
    ({ key }) => key,
  ),
);

/** The pods in its namespace that certainly meet its `demands`. */
export function podsMeeting({ from, demands }: Selector): DeclaredPod[] {
  const index = podsByLabel(from.instance.module.model);
  const [rarest] = demands
    .map(({ key, values }) => values.map((value) => index.get(labelKey(from, key, value)) ?? []))
    .sort((a, b) => sizeOf(a) - sizeOf(b));
  return (rarest ?? [])
    .flat()
    .map(({ pod }) => pod)
    .filter(({ labels }) => demands.every((demand) => meets(labels, demand)));
}

function sizeOf(lists: readonly (readonly unknown[])[]): number {
  return lists.reduce((sum, { length }) => sum + length, 0);
}

/** It searches all pods, so ask only when a finding is in sight. */
export function podsMaybeSelected({ from, field, demands }: Selector): DeclaredPod[] {
  return declaredPods(from.instance.module.model).filter(
    ({ object, labels }) =>
      mayBeSame(object.namespace.text, from.namespace.text) &&
      (mayBePatch(object) || demands.every((demand) => meets(labels, demand) !== false)) &&
      (from.sort === 'Service' || unmetDemands(field, labels).length === 0),
  );
}

/** The pods that it certainly selects. None if one of them may be missing, or is known only in part. */
export function podsSelected(selector: Selector): DeclaredPod[] {
  const pods = selector.isPlain ? podsMeeting(selector) : [];
  return pods.every(({ object }) => accompanies(object, selector.from.instance) && !mayBePatch(object)) ? pods : [];
}

const selectorsByPod = query((model) =>
  groupBy(
    selectors(model).flatMap((selector) => podsMeeting(selector).map((pod) => ({ pod, selector }))),
    ({ pod }) => pod,
  ),
);

export function selectorsOf(model: Model, pod: DeclaredPod, sort: string): Selector[] {
  return (selectorsByPod(model).get(pod) ?? [])
    .map(({ selector }) => selector)
    .filter(({ from }) => from.sort === sort);
}
