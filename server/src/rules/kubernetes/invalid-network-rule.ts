import type { Field } from '../../eval/field';
import { ipBlocks, peers, policyPorts, policySpecs } from '../../kube/parts/objects';
import { portProblem } from '../../kube/ports';
import { isStrictlyInside, parseNetwork } from '../../text/ip';
import type { Rule } from '../rule';
import { conflict, type Conflict } from './support/conflicts';
import { block, networkPolicy } from './support/examples';
import { certainItems, isBlank, isGiven } from '../../kube/presence';
import { tableFindings } from './support/table';

function example(except: string): string {
  return networkPolicy(block('ingress.from.ip_block', `cidr   = "10.0.0.0/16"\nexcept = ["${except}"]`));
}

const ROWS = [
  conflict(peers, peerConflict),
  conflict(ipBlocks, exceptionConflicts),
  conflict(policyPorts, rangeConflict),
  conflict(policySpecs, typesConflict),
];

export const invalidNetworkRule: Rule = {
  id: 'invalid-network-rule',
  severity: 'error',
  isLocal: true,
  doc: {
    summary: 'A peer or a port range of a NetworkPolicy does not hold together.',
    why: 'A peer is an `ip_block`, or selectors, and never both or neither: to allow everyone, leave `from` or `to` out. An exception is a smaller range inside its `cidr`. An `end_port` needs a `port` that is a number, and is not below it.',
    bad: example('10.1.0.0/24'),
    good: example('10.0.1.0/24'),
    outcome: 'apply-error',
    evidence: 'run',
    source: 'The API server.',
  },
  check: (model) => tableFindings(model, ROWS),
};

function peerConflict(peer: Field): Conflict | false {
  const [range, pods, namespaces] = [peer.get('ipBlock'), peer.get('podSelector'), peer.get('namespaceSelector')];
  if (range.isAbsent && pods.isAbsent && namespaces.isAbsent) {
    return {
      at: peer,
      problem: `A peer needs ${range.name}, ${pods.name} or ${namespaces.name}. To allow everyone, leave ${peer.name} out.`,
    };
  }
  const selector = [pods, namespaces].find(({ isSet }) => isSet);
  return (
    selector !== undefined &&
    range.isSet && {
      at: peer,
      because: [range, selector],
      problem: `${range.name} cannot share a peer with ${selector.name}, and needs one of its own.`,
    }
  );
}

function exceptionConflicts(range: Field): Conflict[] {
  const cidr = range.get('cidr');
  const outer = parseNetwork(cidr.string ?? '');
  return range.each('except').flatMap((at) => {
    const inner = parseNetwork(at.string ?? '');
    return outer && inner && !isStrictlyInside(inner, outer)
      ? [{ at, because: [cidr], problem: `An exception must be a smaller range inside ${cidr.quoted}.` }]
      : [];
  });
}

function rangeConflict(ports: Field): Conflict | false {
  const [port, end] = [ports.get('port'), ports.get('endPort')];
  if (!isGiven(end) || (!isBlank(port) && (port.string === undefined || portProblem(port.string)))) return false;
  if (port.number === undefined) {
    return { at: end, because: [port], problem: `${end.name} needs a ${port.name} that is a number.` };
  }
  const last = end.number ?? 0;
  return last > 0 && last < port.number && { at: end, because: [port], problem: `${end.name} is below ${port.name}.` };
}

function typesConflict(spec: Field): Conflict | false {
  const third = certainItems(spec.get('policyTypes'))[2];
  return third !== undefined && { at: third, problem: `${third.name} may have at most two items.` };
}
