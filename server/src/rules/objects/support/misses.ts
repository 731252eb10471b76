import { accompanies, type Declared, declaredAt, declaredOf, mayBeDeclared } from '../../../estate/objects/inventory';
import { Lookalikes } from '../../../estate/objects/lookalikes';
import type { ObjectReference, Purpose } from '../../../estate/objects/reference';
import { objectReferences } from '../../../estate/objects/references';
import { isMentionedOutOfSight } from '../../../estate/objects/unread';
import type { Field } from '../../../eval/field';
import { type Model, query, scratchQuery } from '../../../eval/model';
import { instanceOf } from '../../../eval/references';
import { isUsers } from '../../../helm/origins';

// References that lead to no declared object. Most are to objects that are made elsewhere, and are no mistake.

/** What happens without the object, as a clause. */
export const CONSEQUENCES: Readonly<Record<Purpose, string>> = {
  environment: 'the container does not start',
  volume: 'the pods do not start',
  claim: 'the pods are not scheduled',
  account: 'the API server refuses the pods',
  pull: 'images are pulled without these credentials',
  priority: 'the API server refuses the pods',
  hostnames: 'the pods get no DNS names',
  storage: 'the claim gets no volume',
  backend: 'requests for this backend fail',
  certificate: 'the hosts are served without their certificate',
  role: 'the binding grants nothing',
  subject: 'the binding does not reach the service account',
  scaling: 'nothing is scaled',
  routing: 'no controller serves the Ingress',
  issuer: 'no certificate is issued',
  store: 'the Secret is not made',
};

/** Every cluster has these. */
const BUILT_IN: Readonly<Record<string, RegExp>> = {
  ServiceAccount: /^default$/,
  ConfigMap: /^kube-root-ca\.crt$/,
  Service: /^kubernetes$/,
  Role: /^system:|^extension-apiserver-authentication-reader$/,
  ClusterRole: /^system:|^(cluster-admin|admin|edit|view)$/,
  PriorityClass: /^system-/,
};

export const unresolvedReferences = query((model): readonly ObjectReference[] =>
  objectReferences(model).filter((reference) => {
    const { from, field, sort, name } = reference;
    const isAuthors = from.release && !(field.value && isUsers(field.value));
    return !isAuthors && !BUILT_IN[sort]?.test(name.text) && declaredAt(model, reference).length === 0;
  }),
);

const lookalikes = scratchQuery(() => new Map<string, Lookalikes<Declared>>());

/** The objects of a sort whose names, or whose resources' names, are like the one in the reference. */
export function objectsAround(
  { from, name, cluster }: Pick<ObjectReference, 'from' | 'name' | 'cluster'>,
  sort: string,
): Declared[] {
  const { model } = from.instance.module;
  const index =
    lookalikes(model).get(sort) ??
    new Lookalikes(declaredOf(model, sort), (each) => [
      each.name.text,
      ...(each.release ? [] : [each.instance.resource.name]),
    ]);
  lookalikes(model).set(sort, index);
  return index.around([name.text]).filter((each) => each.cluster === cluster && accompanies(each, from.instance));
}

/** Whether the field takes its value from the object's own resource. */
export function isReadFrom({ value }: Field, { instance, release }: Declared): boolean {
  return !release && instanceOf(value?.ref) === instance;
}

/** The objects that bindings give roles to, and those that anything else names. */
const named = scratchQuery((model) => {
  const [asSubject, otherwise] = [new Set<Declared>(), new Set<Declared>()];
  for (const reference of objectReferences(model)) {
    for (const target of declaredAt(model, reference))
      (reference.purpose === 'subject' ? asSubject : otherwise).add(target);
  }
  return { asSubject, otherwise };
});

/** Nothing else names the object for such a purpose, so it was probably declared for this one. */
export function isUnclaimed(model: Model, object: Declared, purpose: Purpose): boolean {
  const users = named(model)[purpose === 'subject' ? 'asSubject' : 'otherwise'];
  return !object.release && !users.has(object) && !isMentionedOutOfSight(model, object.name.text, object.sort);
}

export function mayBeMadeHere(model: Model, reference: ObjectReference): boolean {
  return mayBeDeclared(model, reference) || isMentionedOutOfSight(model, reference.name.text, reference.sort);
}

/** Its labels or annotations ask a controller to copy it, or to write to it. */
export function invitesController({ field }: Declared): boolean {
  return [field.get('metadata', 'annotations'), field.get('metadata', 'labels')].some(
    (map) =>
      !map.isExact ||
      map.entries().some(({ name }) => /replicat|reflect|generat|inject|sync|kubed|propagat|clone/i.test(name)),
  );
}
