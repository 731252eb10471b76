import type { Field } from '../../eval/field';
import { TYPED } from '../../kube/channels';
import { hasNothing } from '../../kube/label-selector';
import { below, inManifests, type Place, together } from '../../kube/parts/places';
import { quantityOf } from '../../kube/parts/quantities';
import * as at from '../../kube/parts/workloads';
import { canonicalQuantity } from '../../kube/quantity';
import { deployment } from '../examples';
import type { Rule } from '../rule';
import { conflict, type Conflict } from './support/conflicts';
import { tableFindings } from './support/table';

const ROWS = [
  conflict(at.podSpecs, hostNetworkPorts),
  conflict(at.podSpecs, hostNetworkSysctls),
  conflict(at.podSpecs, sharedProcesses),
  conflict(at.podSpecs, hostProcesses),
  conflict(at.podSpecs, nameservers),
  conflict(at.podSpecs, windowsPod),
  conflict(at.podSpecs, longSleeps),
  conflict(below(at.controllerSpecs, 'template.spec.activeDeadlineSeconds'), deadline),
  conflict(at.specsOf('Deployment'), progressDeadline),
  conflict(at.securityContexts, escalation),
  conflict(at.seccompProfiles, localProfile),
  conflict(below(at.securityContexts, 'appArmorProfile'), localProfile),
  conflict(at.podSpecs, claimedResources),
  conflict(below(inManifests(at.podSpecs), 'ephemeralContainers'), ephemeralContainer),
  conflict(at.resourceReferences, divisor),
  conflict(at.spreadConstraints, minDomains),
  conflict(together(at.spreadConstraints, at.podTerms), matchLabelKeys),
];

export const conflictingPodSettings: Rule = {
  id: 'conflicting-pod-settings',
  severity: 'error',
  isLocal: true,
  doc: {
    summary: 'Two settings of a pod, each valid by itself, are refused together.',
    why: `Among them:

- \`dns_policy = "None"\` without a name server, or more than three name servers
- \`host_network\` with a host port other than the container's port, or with a network sysctl
- \`privileged\` with \`allow_privilege_escalation = false\`
- \`min_domains\` with \`ScheduleAnyway\`
- \`active_deadline_seconds\` in a workload whose pods are meant to keep running`,
    bad: deployment('dns_policy = "None"'),
    good: deployment('dns_policy = "None"\n\ndns_config {\n  nameservers = ["192.0.2.53"]\n}'),
    outcome: 'apply-error',
    evidence: 'run',
    source: 'The API server.',
  },
  check: (model) => tableFindings(model, ROWS),
};

function hostNetworkPorts(spec: Field): Conflict[] {
  const hostNetwork = spec.get('hostNetwork');
  return (hostNetwork.boolean ? spec.each('containers', 'ports') : []).flatMap((port) => {
    const [host, own] = [port.get('hostPort'), port.get('containerPort')];
    if (!host.number || !own.number || host.number === own.number) return [];
    return {
      at: host,
      because: [hostNetwork, own],
      problem: `With ${hostNetwork.name}, ${host.name} must equal ${own.name}.`,
    };
  });
}

function hostNetworkSysctls(spec: Field): Conflict[] {
  const hostNetwork = spec.get('hostNetwork');
  return (hostNetwork.boolean ? spec.each('securityContext', 'sysctls', 'name') : [])
    .filter(({ string = '' }) => /^net[./]/.test(string))
    .map((name) => ({
      at: name,
      because: [hostNetwork],
      problem: `With ${hostNetwork.name}, a pod may set no network sysctl.`,
    }));
}

function sharedProcesses(spec: Field): Conflict | false {
  const [share, host] = [spec.get('shareProcessNamespace'), spec.get('hostPID')];
  return (
    share.boolean === true &&
    host.boolean === true && {
      at: share,
      because: [host],
      problem: `${share.name} and ${host.name} cannot both be on.`,
    }
  );
}

function hostProcesses(spec: Field): Conflict[] {
  const hostNetwork = spec.get('hostNetwork');
  return [spec, ...spec.each('containers')]
    .flatMap((holder) => holder.each('securityContext', 'windowsOptions', 'hostProcess'))
    .filter(({ boolean }) => boolean && hostNetwork.stringOr('false') === 'false')
    .map((field) => ({ at: field, because: [hostNetwork], problem: `${field.name} needs ${hostNetwork.name}.` }));
}

function nameservers(spec: Field): Conflict | false {
  const [policy, servers] = [spec.get('dnsPolicy'), spec.get('dnsConfig', 'nameservers')];
  if (servers.items().filter(({ maybe }) => !maybe).length > 3)
    return { at: servers, problem: 'A pod may have at most three name servers.' };
  const problem = `The DNS policy None needs a name server in ${spec.get('dnsConfig').name}.`;
  return policy.string === 'None' && hasNothing(servers) && { at: policy, because: [servers], problem };
}

const LINUX_ONLY = [
  'runAsUser',
  'runAsGroup',
  'fsGroup',
  'seLinuxOptions',
  'seccompProfile',
  'capabilities',
  'privileged',
  'readOnlyRootFilesystem',
  'allowPrivilegeEscalation',
];

function windowsPod(spec: Field, { channel }: Place): Conflict[] {
  const os = spec.get('os', 'name');
  if (os.string !== 'windows' || channel === TYPED) return [];
  return [...spec.each('securityContext'), ...spec.each('containers', 'securityContext')]
    .flatMap((context) => LINUX_ONLY.map((name) => context.get(name)))
    .filter(({ isSet }) => isSet)
    .map((field) => ({ at: field, because: [os], problem: `A Windows pod takes no ${field.name}.` }));
}

function longSleeps(spec: Field): Conflict[] {
  const grace = spec.get('terminationGracePeriodSeconds');
  const most = grace.isAbsent ? 30 : (grace.number ?? Infinity);
  return ['preStop', 'postStart']
    .flatMap((hook) => spec.each('containers', 'lifecycle', hook, 'sleep', 'seconds'))
    .filter(({ number = -Infinity }) => number > most)
    .map((seconds) => ({
      at: seconds,
      because: [grace],
      problem: `A hook may not sleep longer than the grace period of ${most} seconds.`,
    }));
}

function deadline(seconds: Field, { object }: Place): Conflict | false {
  return (
    (seconds.number ?? 0) > 0 && {
      at: seconds,
      problem: `The pods of a ${object.kind} keep running, so they take no ${seconds.name}.`,
    }
  );
}

function progressDeadline(spec: Field): Conflict | false {
  const [ready, progress] = [spec.get('minReadySeconds'), spec.get('progressDeadlineSeconds')];
  const problem = `${progress.name}${progress.isAbsent ? ', which is 600 unless set,' : ''} must be above ${ready.name}.`;
  const isTooShort = Number(progress.stringOr('600')) <= Number(ready.stringOr('0'));
  return isTooShort && { at: progress.isAbsent ? ready : progress, because: [ready, progress], problem };
}

function escalation(context: Field): Conflict | false {
  const allowed = context.get('allowPrivilegeEscalation');
  if (allowed.boolean !== false) return false;
  const privileged = context.get('privileged');
  const cause = privileged.boolean
    ? privileged
    : context.each('capabilities', 'add').find(({ string }) => string === 'CAP_SYS_ADMIN');
  const what = cause === privileged ? 'is privileged' : 'has CAP_SYS_ADMIN';
  return (
    cause !== undefined && {
      at: allowed,
      because: [cause],
      problem: `${allowed.name} cannot be false in a container that ${what}.`,
    }
  );
}

function localProfile(profile: Field, { channel }: Place): Conflict | false {
  const [type, file] = [profile.get('type'), profile.get('localhostProfile')];
  // The provider sends the file exactly when the type needs one.
  if (channel === TYPED || !type.string) return false;
  if (type.string === 'Localhost')
    return file.isAbsent && { at: file, because: [type], problem: `The type Localhost needs a ${file.name}.` };
  return file.isSet && { at: file, because: [type], problem: `Only the type Localhost takes a ${file.name}.` };
}

function divisor(reference: Field): Conflict | false {
  const [resource, field] = [reference.get('resource'), reference.get('divisor')];
  const quantity = quantityOf(field);
  if (!quantity || quantity.coefficient === 0n || !resource.string) return false;
  const [pattern, allowed] = resource.string.endsWith('.cpu')
    ? [/^1m?$/, '1 or 1m']
    : [/^1([kMGTPE]|[KMGTPE]i)?$/, 'one unit, such as 1, 1M or 1Mi'];
  return (
    !pattern.test(canonicalQuantity(quantity)) && {
      at: field,
      because: [resource],
      problem: `The divisor of ${resource.quoted} must be ${allowed}.`,
    }
  );
}

function minDomains(constraint: Field): Conflict | false {
  const [domains, action] = [constraint.get('minDomains'), constraint.get('whenUnsatisfiable')];
  const problem = `${domains.name} works only with DoNotSchedule.`;
  return domains.isSet && action.string === 'ScheduleAnyway' && { at: domains, because: [action], problem };
}

function matchLabelKeys(constraint: Field): Conflict | false {
  const [keys, selector] = [constraint.get('matchLabelKeys'), constraint.get('labelSelector')];
  return (
    selector.isAbsent &&
    keys.items().some(({ maybe }) => !maybe) && {
      at: keys,
      problem: `${keys.name} needs a ${selector.name} to add to.`,
    }
  );
}

function claimedResources(spec: Field): Conflict[] {
  const [declared, used] = [spec.get('resourceClaims'), spec.each('containers', 'resources', 'claims', 'name')];
  const names = declared.items().map((claim) => claim.get('name').string);
  return (declared.isExact && !names.includes(undefined) ? used : [])
    .filter(({ string }) => string && !names.includes(string))
    .map((name) => ({ at: name, because: [declared], problem: `The pod has no resource claim named ${name.quoted}.` }));
}

function ephemeralContainer(container: Field): Conflict {
  return { at: container, problem: 'An ephemeral container can only be added to a pod that is running.' };
}
