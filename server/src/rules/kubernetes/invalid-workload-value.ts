import {
  dataKeyProblem,
  dnsLabelProblem,
  dnsSubdomainProblem,
  qualifiedNameProblem,
  relativePathProblem,
} from '../../kube/names';
import { below, inManifests, typed, where } from '../../kube/parts/places';
import * as at from '../../kube/parts/workloads';
import { portNameProblem, portProblem } from '../../kube/ports';
import { address } from '../../kube/syntaxes/addresses';
import * as is from '../../kube/syntaxes/fields';
import { matching, oneOf } from '../../kube/syntaxes/syntax';
import type { Rule } from '../rule';
import { container } from './support/examples';
import { row, tableFindings } from './support/table';
import { choice, neverEmpty, text } from './support/value-checks';

/** The controller gives each pod of a StatefulSet its own host name, so the server does not look at the template's. */
const namedPods = where(at.podSpecs, (_, { object }) => object.kind !== 'StatefulSet');

const localProfiles = where(at.seccompProfiles, (profile) => profile.get('type').string === 'Localhost');

const ROWS = [
  row(at.containers, 'name', text(dnsLabelProblem)),
  row(
    below(at.specsOf('Pod'), 'containers', 'initContainers'),
    'image',
    text(matching(/^\S(.*\S)?$/s, 'may not start or end with a space')),
  ),
  row(at.ports, 'name', text(portNameProblem, { provider: portProblem })),
  row(at.ports, 'containerPort', text(is.portNumber, { provider: is.portNumber })),
  row(at.ports, 'hostPort', text(is.portOrZero, { provider: is.portNumber })),
  row(at.handlers, 'httpGet.port tcpSocket.port', text(portProblem, { provider: portProblem })),
  row(at.probes, 'grpc.port', text(is.portNumber, { provider: is.portNumber })),
  row(at.httpRequests, 'httpHeaders.name', text(is.headerName)),
  row(at.variables, 'name', text(is.envName)),
  row(at.envSources, 'prefix', text(is.envName)),
  row(at.envSourceReferences, 'name', text(is.envSourceName)),
  row(at.keyReferences, 'name', text(dnsSubdomainProblem)),
  row(at.keyReferences, 'key', text(dataKeyProblem)),
  row(at.valueSources, 'fieldRef.fieldPath', text(is.envFieldPath)),
  row(at.downwardFiles, 'fieldRef.fieldPath', text(is.fileFieldPath)),
  row(at.fieldReferences, 'apiVersion', text(oneOf('v1'))),
  row(at.resourceReferences, 'resource', text(is.downwardResource)),
  row(at.mounts, 'subPath subPathExpr', text(relativePathProblem)),
  row(localProfiles, 'localhostProfile', text(relativePathProblem)),
  row(at.securityContexts, 'sysctls.name', text(is.sysctlName)),
  row(namedPods, 'hostname subdomain', text(dnsLabelProblem)),
  row(at.podSpecs, 'nodeName serviceAccountName priorityClassName runtimeClassName', text(dnsSubdomainProblem)),
  row(at.podSpecs, 'dnsConfig.nameservers hostAliases.ip', text(address, { provider: address })),
  row(at.podSpecs, 'dnsConfig.searches', text(is.searchDomain, { provider: dnsSubdomainProblem })),
  row(at.podSpecs, 'hostAliases.hostnames', text(dnsSubdomainProblem)),
  row(at.podSpecs, 'readinessGates.conditionType', text(qualifiedNameProblem)),
  row(at.podSpecs, 'os.name', text(oneOf('linux', 'windows'), { provider: oneOf('linux', 'windows') })),
  row(at.spreadConstraints, 'matchLabelKeys', text(qualifiedNameProblem)),
  row(at.volumes, 'name', text(dnsLabelProblem)),
  row(at.volumes, 'hostPath.path', text(is.hostPath)),
  row(at.volumes, 'nfs.path', text(matching(/^\//, 'must be an absolute path'))),
  row(at.files, 'path', text(is.filePath, { provider: is.filePath })),
  row(at.files, 'mode', text(undefined, { provider: is.octalMode })),
  row(at.fileVolumes, 'defaultMode', text(undefined, { provider: is.octalMode })),
  row(at.volumes, 'csi.driver', text(is.driverName)),
  row(at.volumes, 'csi.nodePublishSecretRef.name', text(dnsSubdomainProblem)),
  row(at.volumes, 'iscsi.iqn', text(matching(/^(iqn|eui|naa)/, 'must start with iqn, eui or naa'))),
  row(at.volumes, 'gitRepo.directory', text(relativePathProblem, { provider: is.filePath })),
  row(at.projections, 'serviceAccountToken.path', text(is.filePath)),
  row(at.containers, 'volumeDevices.devicePath', text(is.hostPath)),
  row(at.templateClaimSpecs, 'storageClassName', text(dnsSubdomainProblem)),
  row(at.podSpecs, 'schedulingGates.name', text(qualifiedNameProblem)),
  row(at.podTerms, 'matchLabelKeys mismatchLabelKeys', text(qualifiedNameProblem)),
  row(at.failureRules, 'onPodConditions.type', text(qualifiedNameProblem)),
  row(at.jobSpecs, 'managedBy', text(matching(/^[^/]+\/./, 'must be a domain, a slash and a path'))),
  row(at.statefulSetSpecs, 'serviceName', text(dnsLabelProblem)),
  row(at.claimTemplates, 'metadata.name', text(dnsLabelProblem)),

  row(typed(at.containers), 'imagePullPolicy', choice(['Always', 'IfNotPresent', 'Never'])),
  row(typed(at.volumes), 'azureDisk.cachingMode', choice(['None', 'ReadOnly', 'ReadWrite'])),
  row(typed(at.volumes), 'azureDisk.kind', choice(['Dedicated', 'Managed', 'Shared'])),
  row(typed(at.failureRules), 'action', choice(['Count', 'FailIndex', 'FailJob', 'Ignore'])),
  row(typed(at.failureRules), 'onExitCodes.operator', choice(['In', 'NotIn'])),
  row(at.failureRules, 'onPodConditions.status', choice(['True', 'False', 'Unknown'])),
  row(inManifests(at.containers), 'restartPolicy', choice(['Always', 'OnFailure', 'Never'])),
  row(at.containers, 'resizePolicy.resourceName', choice(['cpu', 'memory'])),
  row(at.containers, 'resizePolicy.restartPolicy', choice(['NotRequired', 'RestartContainer'])),
  row(at.mounts, 'recursiveReadOnly', choice(['Disabled', 'Enabled', 'IfPossible'])),
  row(at.podSpecs, 'securityContext.seLinuxChangePolicy', choice(['MountOption', 'Recursive'])),
  row(
    inManifests(below(at.statefulSetSpecs, 'persistentVolumeClaimRetentionPolicy')),
    'whenDeleted whenScaled',
    choice(['Retain', 'Delete']),
  ),

  row(
    inManifests(at.podSpecs),
    'runtimeClassName initContainers.restartPolicy securityContext.seLinuxChangePolicy',
    neverEmpty,
  ),
  row(inManifests(at.mounts), 'recursiveReadOnly', neverEmpty),
  row(inManifests(at.templateClaimSpecs), 'accessModes', neverEmpty),
  row(inManifests(at.jobSpecs), 'managedBy podFailurePolicy.rules.onExitCodes.containerName', neverEmpty),
];

export const invalidWorkloadValue: Rule = {
  id: 'invalid-workload-value',
  severity: 'error',
  isLocal: true,
  doc: {
    summary: 'A name, a port, a path or a reference in a workload breaks the syntax of its field.',
    why: "Containers, volumes and host names are DNS labels: at most 63 lower-case letters, digits and `-`. A port's name has at most 15. The paths of files and sub-paths are relative and hold no `..`. A `field_ref` can read only a few fields of the pod. The message gives the rule of the field at hand. The provider checks a few of these, and the server the rest.",
    bad: container('port {\n  name           = "metrics-exporter"\n  container_port = 9113\n}'),
    good: container('port {\n  name           = "metrics"\n  container_port = 9113\n}'),
    outcome: 'validate-error',
    evidence: 'run',
    source: '`validators.go` in the kubernetes provider, and the API server.',
  },
  check: (model) => tableFindings(model, ROWS),
};
