import type { Field } from '../../eval/field';
import { below, together, typed } from '../../kube/parts/places';
import * as at from '../../kube/parts/workloads';
import { deployment } from '../examples';
import type { Rule } from '../rule';
import { isRequiredBlock, needs } from './support/needed';
import { tableFindings } from './support/table';
import { unsentBlocks } from './support/unsent-blocks';

const ROWS = [
  needs(at.workloads, 'spec'),
  needs(at.controllerSpecs, 'template'),
  needs(at.jobSpecs, 'template'),
  needs(at.templates, 'spec'),
  needs(at.cronJobSpecs, 'schedule jobTemplate'),
  needs(below(at.cronJobSpecs, 'jobTemplate'), 'spec'),
  needs(at.podSpecs, 'containers'),
  needs(at.containers, 'name image'),
  needs(at.ports, 'containerPort'),
  needs(at.variables, 'name'),
  needs(at.keyReferences, 'name key'),
  needs(at.envSourceReferences, 'name'),
  needs(at.fieldReferences, 'fieldPath'),
  needs(at.resourceReferences, 'resource'),
  needs(below(at.downwardFiles, 'resourceFieldRef'), 'containerName'),
  needs(at.mounts, 'name mountPath'),
  needs(below(at.containers, 'volumeDevices'), 'name devicePath'),
  needs(at.connections, 'port'),
  needs(below(at.handlers, 'exec'), 'command'),
  needs(below(at.httpRequests, 'httpHeaders'), 'name'),
  needs(at.seccompProfiles, 'type'),
  needs(below(at.securityContexts, 'sysctls'), 'name'),
  needs(below(at.podSpecs, 'dnsConfig.options', 'os'), 'name'),
  needs(below(at.podSpecs, 'hostAliases'), 'ip'),
  needs(below(at.podSpecs, 'readinessGates'), 'conditionType'),
  needs(at.spreadConstraints, 'topologyKey maxSkew whenUnsatisfiable'),
  needs(at.volumes, 'name'),
  needs(below(at.volumes, 'configMap'), 'name'),
  needs(below(at.volumes, 'secret'), 'secretName'),
  needs(below(at.volumes, 'hostPath'), 'path'),
  needs(below(at.volumes, 'persistentVolumeClaim'), 'claimName'),
  needs(below(at.volumes, 'nfs'), 'server path'),
  needs(below(at.volumes, 'csi', 'flexVolume'), 'driver'),
  needs(below(at.volumes, 'csi.nodePublishSecretRef'), 'name'),
  needs(below(at.volumes, 'ephemeral'), 'volumeClaimTemplate'),
  needs(below(at.volumes, 'awsElasticBlockStore', 'cinder'), 'volumeID'),
  needs(below(at.volumes, 'azureDisk'), 'diskName diskURI'),
  needs(below(at.volumes, 'azureFile'), 'secretName shareName'),
  needs(below(at.volumes, 'gcePersistentDisk'), 'pdName'),
  needs(below(at.volumes, 'gitRepo'), 'repository'),
  needs(below(at.volumes, 'iscsi'), 'targetPortal iqn'),
  needs(below(at.volumes, 'vsphereVolume'), 'volumePath'),
  needs(together(at.claimTemplates, below(at.volumes, 'ephemeral.volumeClaimTemplate')), 'spec'),
  needs(at.claimTemplates, 'metadata.name'),
  needs(below(at.templateClaimSpecs, 'dataSourceRef'), 'kind name'),
  needs(below(at.claimTemplates, 'spec.dataSource'), 'name'),
  needs(below(at.containers, 'resizePolicy'), 'resourceName restartPolicy'),
  needs(
    together(below(at.containers, 'resources.claims'), below(at.podSpecs, 'resourceClaims', 'schedulingGates')),
    'name',
  ),
  needs(typed(below(at.podSpecs, 'imagePullSecrets')), 'name'),
  needs(below(at.securityContexts, 'appArmorProfile'), 'type'),
  needs(below(at.failureRules, 'onPodConditions'), 'type'),
  needs(below(at.jobSpecs, 'successPolicy'), 'rules'),
  needs(below(at.projections, 'configMap', 'secret'), 'name'),
  needs(below(at.projections, 'serviceAccountToken'), 'path'),
  needs(at.keyFiles, 'key'),
  needs(at.files, 'path'),
  needs(at.allClaimSpecs, 'accessModes resources.requests.storage'),
  needs(at.failureRules, 'action'),
  needs(below(at.failureRules, 'onExitCodes'), 'operator values'),
];

export const missingWorkloadField: Rule = {
  id: 'missing-workload-field',
  severity: 'error',
  isLocal: true,
  doc: {
    summary: 'A workload leaves out, or leaves empty, a field that the API server needs.',
    why: "The provider's schema calls many of these optional: a container's `image`, a volume's `name`, the `key` of a secret reference, the `port` of a probe, the `topology_key` of a spread constraint. A manifest is not checked for any of them before apply.",
    bad: deployment('').replace(/name {2}= "web"\n.*/, 'name = "web"'),
    good: deployment(''),
    outcome: 'apply-error',
    evidence: 'run',
    source: 'The API server.',
  },
  check(model) {
    const unsent = new Set([...unsentBlocks(model)].map(({ value }) => value));
    const isUnsent = (field: Field | undefined): boolean =>
      field !== undefined && (unsent.has(field.value) || isUnsent(field.parent));
    // A finding on a required block would displace that of `missing-required`, which users' ignore comments name.
    return tableFindings(model, ROWS).filter(
      ({ at: field }) => !('parent' in field && (isRequiredBlock(field) || isUnsent(field.parent))),
    );
  },
};
