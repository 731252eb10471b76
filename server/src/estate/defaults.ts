import { type Model, query } from '../eval/model';
import { LOCK_FILE } from '../module/file-kinds';
import { attributeNamed } from '../syntax/walk';
import { resolvePath } from '../text/path';
import { CLUSTER_CLIENTS } from './providers';

// A variable's default is one value among many, and in a module that others call it may never be used.

/** Whether the directory shows that Terraform is run in it. A kubernetes provider alone does not: old child modules have one. */
export const isApplied = query(
  ({ root: { module }, variablesFiles, files, directory, settings, environment }): boolean => {
    return (
      module.backend !== undefined ||
      environment.unit !== undefined ||
      settings.clusters.some((cluster) => [cluster.directory, ...cluster.workloads].includes(directory)) ||
      variablesFiles.assignments.size > 0 ||
      [...module.providers.values()].some(({ labels }) => !CLUSTER_CLIENTS.includes(labels[0]?.text ?? '')) ||
      files.read(resolvePath(directory, LOCK_FILE)) !== undefined
    );
  },
);

/** The same root module, in which a variable that nobody sets is unknown. */
export const withoutDefaults = query((model): Model => {
  const hasDefaults = [...model.root.module.variables.values()].some(({ body }) => attributeNamed(body, 'default'));
  const isNeeded = hasDefaults || model.context.linked.size > 0;
  return isNeeded
    ? model.context.modelOf(model.directory, model.environment, { ...model.options, ignoresDefaults: true })
    : model;
});
