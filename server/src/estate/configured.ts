import type { Declaration } from '../cluster/declarations';
import { Pool } from '../cluster/pool';
import { KUBERNETES_EFFECTS, type PoolDialect } from '../cluster/pool-dialect';
import { Field } from '../eval/field';
import { type Model, query } from '../eval/model';
import { computed, scalar } from '../eval/value';
import { splitTaint } from '../kube/taints';
import type { ClusterSettings, PoolSettings } from '../settings/settings';
import type { Block } from '../syntax/ast';
import type { Span } from '../text/span';
import { configuredAt, createdBy } from './neighbours';

// What the `clusters` of `.kubetf.json` mean for a root module.

function takesWorkloadsOf({ workloads, pools }: ClusterSettings, { directory }: Model): boolean {
  return workloads.includes(directory) || (pools !== undefined && workloads.length === 0);
}

/** The entry, where there is just one, that takes a root module's workloads. */
export function entryFor(model: Model): ClusterSettings | undefined {
  const [only, ...others] = model.settings.clusters.filter((entry) => takesWorkloadsOf(entry, model));
  return others.length === 0 ? only : undefined;
}

/** The one cluster that the settings put a root module's workloads on. */
export const configuredCluster = query((model): Declaration | undefined => {
  const entry = entryFor(model);
  const [only, ...others] = entry?.pools ? [declaredCluster(entry, model)] : entry ? clustersMeantBy(entry, model) : [];
  return others.length === 0 ? only : undefined;
});

function clustersMeantBy({ directory, address }: ClusterSettings, model: Model): Declaration[] {
  const { found } = configuredAt(model, directory);
  return (found ? createdBy(found) : []).filter(
    ({ field: { owner } }) =>
      address === undefined || ['.', '['].some((next) => `${owner.address}.`.startsWith(address + next)),
  );
}

export function hasOtherPools(cluster: Declaration, model: Model): boolean {
  return model.settings.clusters.some(
    (entry) =>
      entry.otherPools &&
      (entry.pools ? cluster.field.owner.block.span === entry.at : clustersMeantBy(entry, model).includes(cluster)),
  );
}

/** What is wrong with the entries that concern a root module. */
export function problemsOfEntries(model: Model): { at: Span; message: string }[] {
  return model.settings.clusters
    .filter(({ directory, workloads, pools }) => !pools && [directory, ...workloads].includes(model.directory))
    .flatMap((entry) => {
      const { at, address, directory, workloads } = entry;
      const { found } = configuredAt(model, directory);
      const { length } = clustersMeantBy(entry, model);
      // An empty folder is a problem of the file itself.
      if (!found?.root.module.documents.length || length === 1 || (length > 1 && workloads.length === 0)) return [];
      const which = address === undefined ? '' : ` at ${address}`;
      const problem =
        length === 0
          ? `names a folder that declares no cluster${which}.`
          : `means ${length} clusters${which}. Give the "address" of one.`;
      return [{ at, message: `An entry of "clusters" in .kubetf.json ${problem}` }];
    });
}

/** The platform of a cluster that the settings declare. */
export const ANY_PLATFORM = 'Kubernetes';

const DIALECT: PoolDialect = {
  platform: ANY_PLATFORM,
  refusal: 'No node can have it.',
  taints: { form: 'string', effects: KUBERNETES_EFFECTS },
};

/** A cluster that only the settings know of. Its fields are computed, so that no fix edits the settings. */
function declaredCluster({ at, name = 'in .kubetf.json', pools = [] }: ClusterSettings, model: Model): Declaration {
  const body = { span: at, attributes: [], blocks: [], damaged: false };
  const block: Block = { kind: 'block', span: at, type: { text: 'cluster', span: at }, labels: [], body };
  const owner = { address: '.kubetf.json', block, module: model.root, exists: 'yes' } as const;
  const fieldAt = (text: string, span: Span): Field => Field.root(owner, scalar(text, computed(span)), undefined);
  const poolOf = (settings: PoolSettings): Pool => {
    const field = fieldAt(settings.name, settings.at);
    const pool = new Pool(DIALECT, settings.name, field);
    for (const [key, value] of settings.labels) pool.writtenLabel(key, value, field);
    for (const taint of settings.taints) {
      const { key, value = '', effect } = splitTaint(taint);
      pool.taints.push({ terms: { key, value, effect }, isCertain: true, field, isAdded: false });
    }
    return pool;
  };
  const field = fieldAt(name, at);
  return { platform: DIALECT.platform, field, role: 'creates', cluster: field, pools: pools.map(poolOf) };
}
