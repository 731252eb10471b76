import type { Field } from '../eval/field';
import { query, scratchQuery } from '../eval/model';
import type { ApiType } from '../schema/api-types';
import type { SchemaStore } from '../schema/store';
import { MANIFEST, TYPED } from './channels';
import { allObjects, type KubeObject } from './objects';
import type { SchedulingSite } from './sites/site';
import { type Part, partsOf, typeName } from './walk';

/** The manifests of built-in kinds. Custom resources have schemas that only their cluster knows. */
export const builtInManifests = query((model): readonly { object: KubeObject; root: Part }[] =>
  allObjects(model).flatMap((object) => {
    const { field, channel, apiVersion, kind } = object;
    const type = channel !== TYPED && apiVersion && kind ? model.schemas.api(apiVersion, kind) : undefined;
    return type ? [{ object, root: { field, channel, type, step: '' } }] : [];
  }),
);

/** Every part of those, whichever resource applies them. */
export const manifestParts = scratchQuery((model): readonly Part[] => {
  const roots = builtInManifests(model).map(({ root }) => root);
  return partsOf(roots, isTyped);
});

/** The status is the server's, and a CRD's schema is free-form to the provider. */
function isTyped({ parent, step }: Part): boolean {
  return parent?.parent ? typeName(parent.type) !== 'JSONSchemaProps' : step !== 'status';
}

/** The parts that kubernetes_manifest compares with what the server gives back. */
export const comparedParts = scratchQuery((model) =>
  manifestParts(model).filter(({ channel }) => channel === MANIFEST),
);

/** Every part of the tolerations, node selector and affinity that a chart passes to Kubernetes as they are. */
export function schedulingParts(site: SchedulingSite): Part[] {
  const { channel, instance } = site;
  const roots = (['tolerations', 'nodeSelector', 'affinity'] as const).flatMap((step) => {
    const [field, type] = [site[step], podSpecType(instance.module.model.schemas, step)];
    return field && type ? [{ field, channel, type, step }] : [];
  });
  return partsOf(roots);
}

export function podSpecType(schemas: SchemaStore, name: string): ApiType | undefined {
  return schemas.apiDefinition('io.k8s.api.core.v1.PodSpec')?.fields?.get(name);
}

/** The body of the resource that a field is in. */
export function resourceOf(field: Field): Field {
  return field.parent ? resourceOf(field.parent) : field;
}
