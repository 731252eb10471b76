import type { Field } from '../../eval/field';
import { sameString } from '../../eval/references';
import { hasNothing } from '../../kube/label-selector';
import { services, serviceSpecs } from '../../kube/parts/objects';
import { type Place, where } from '../../kube/parts/places';
import { SOURCE_RANGES_ANNOTATION, serviceType } from '../../kube/parts/services';
import { network } from '../../kube/syntaxes/addresses';
import { parseAddress } from '../../text/ip';
import type { Rule } from '../rule';
import { conflict, type Conflict } from './support/conflicts';
import { PORT, service } from './support/examples';
import { certainItems, isBlank } from '../../kube/presence';
import { tableFindings } from './support/table';

const addressedSpecs = where(serviceSpecs, (spec) => serviceType(spec) !== 'ExternalName');

const ROWS = [
  conflict(addressedSpecs, addressConflict),
  conflict(addressedSpecs, familyConflict),
  conflict(services, topologyConflict),
  conflict(serviceSpecs, sourceRangesConflict),
];

export const conflictingServiceSettings: Rule = {
  id: 'conflicting-service-settings',
  severity: 'error',
  isLocal: true,
  doc: {
    summary: "A Service's addresses, IP families or annotations contradict one another.",
    why: '`cluster_ips` needs `cluster_ip`, and starts with it. Two addresses or families must be one of IPv4 and one of IPv6, in the same order, and need a dual-stack `ip_family_policy`.',
    bad: service('cluster_ips = ["None"]', PORT),
    good: service('cluster_ip  = "None"\ncluster_ips = ["None"]', PORT),
    outcome: 'apply-error',
    evidence: 'run',
    source: 'The API server.',
  },
  check: (model) => tableFindings(model, ROWS),
};

function addressConflict(spec: Field): Conflict | false {
  const [main, all] = [spec.get('clusterIP'), spec.get('clusterIPs')];
  const [first, second] = all.isExact ? all.items() : [];
  if (!first) return false;
  if (isBlank(main)) return { at: all, problem: `${all.name} needs ${main.name}, set to its first item.` };
  if (sameString(main.value, first.value) === false) {
    return { at: first, because: [main], problem: `The first of ${all.name} must be the same as ${main.name}.` };
  }
  const isRepeat = familyOf(first) !== undefined && familyOf(first) === familyOf(second);
  return (
    second !== undefined &&
    (isRepeat || first.string === 'None') && {
      at: second,
      because: [first],
      problem: `A second item of ${all.name} must be an address of the other IP family.`,
    }
  );
}

function familyConflict(spec: Field): Conflict | false {
  const [families, policy, main] = [spec.get('ipFamilies'), spec.get('ipFamilyPolicy'), spec.get('clusterIP')];
  const [first, second] = families.isExact ? families.items() : [];
  if (first?.string && second?.string === first.string) {
    return { at: second, problem: `${families.name} has ${second.quoted} twice.` };
  }
  if (first && /^IPv[46]$/.test(first.string ?? '') && (familyOf(main) ?? first.string) !== first.string) {
    return { at: main, because: [first], problem: `${main.name} must be of the first of ${families.name}.` };
  }
  // A headless Service without a selector is dual-stack unless it says otherwise.
  const selector = spec.get('selector');
  const isSingleByDefault = (main.stringOr('') ?? 'None') !== 'None' || (selector.isExact && !hasNothing(selector));
  const pair = [families, spec.get('clusterIPs')].find((list) => certainItems(list).length > 1);
  return (
    pair !== undefined &&
    (policy.string === 'SingleStack' || (policy.isAbsent && isSingleByDefault)) && {
      at: pair,
      because: [policy],
      problem: `Two ${pair.name} need ${policy.name} to be PreferDualStack or RequireDualStack.`,
    }
  );
}

function familyOf(field: Field | undefined): string | undefined {
  const bits = parseAddress(field?.string ?? '')?.bits;
  return bits && (bits === 32 ? 'IPv4' : 'IPv6');
}

function topologyConflict(object: Field): Conflict | false {
  const annotations = object.get('metadata', 'annotations');
  const mode = annotations.get('service.kubernetes.io/topology-mode');
  const hints = annotations.get('service.kubernetes.io/topology-aware-hints');
  return (
    sameString(mode.value, hints.value) === false && {
      at: hints,
      because: [mode],
      problem: `This older annotation must have the same value as ${mode.name}.`,
    }
  );
}

/** The annotation is read only when the field is left out. */
function sourceRangesConflict(spec: Field, { object }: Place): Conflict | false {
  const annotation = object.field.get('metadata', 'annotations', SOURCE_RANGES_ANNOTATION);
  const ranges = annotation.string?.trim();
  if (!ranges || serviceType(spec) !== 'LoadBalancer' || !hasNothing(spec.get('loadBalancerSourceRanges')))
    return false;
  const problem = ranges
    .split(',')
    .map((range) => network(range.trim()))
    .find(Boolean);
  return problem !== undefined && { at: annotation, problem: `Each item of this annotation ${problem}.` };
}
