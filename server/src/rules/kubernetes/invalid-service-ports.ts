import type { Field } from '../../eval/field';
import { hasNothing } from '../../kube/label-selector';
import { serviceSpecs } from '../../kube/parts/objects';
import { mayBePatch, type Place } from '../../kube/parts/places';
import { serviceType } from '../../kube/parts/services';
import { removeFix, setFix } from '../fixes';
import type { Finding, Rule } from '../rule';
import { keyFrom, repeats } from '../duplicates';
import { block, PORT, service } from './support/examples';
import { isBlank, isLacking, objectsIn } from '../../kube/presence';
import { refused } from './support/refusal';

/** The fields that tell ports apart, with their defaults. */
const KEYS: readonly Readonly<Record<string, string>>[] = [
  { name: '' },
  { port: '', protocol: 'TCP' },
  { nodePort: '', protocol: 'TCP' },
];

const HTTPS = block('port', 'name = "https"\nport = 443');

export const invalidServicePorts: Rule = {
  id: 'invalid-service-ports',
  severity: 'error',
  isLocal: true,
  doc: {
    summary: 'A Service has no port, or has ports that cannot be told apart.',
    why: 'Only a headless or an `ExternalName` Service may have no port. With several, each needs a name of its own, and a port or a node port may repeat only with another protocol.',
    bad: service(PORT, HTTPS),
    good: service(block('port', 'name = "http"\nport = 80'), HTTPS),
    outcome: 'apply-error',
    evidence: 'run',
    source: 'The API server.',
  },
  *check(model) {
    for (const place of serviceSpecs(model)) {
      const ports = objectsIn(place.field.get('ports'));
      yield* absenceFindings(place);
      yield* unnamedFindings(place, ports);
      for (const key of KEYS) yield* repeatFindings(place, ports, key);
    }
  },
};

function absenceFindings({ field: spec, channel, object }: Place): Finding[] {
  const [ports, address, type] = [spec.get('ports'), spec.get('clusterIP'), serviceType(spec)];
  const mayBeHeadless = type === 'ClusterIP' && /^none$/i.test(address.stringOr('') ?? 'None');
  if (!hasNothing(ports) || !type || type === 'ExternalName' || mayBeHeadless || mayBePatch(object)) return [];
  return [
    refused(channel, ports, 'The Service has no port.', {
      because: [spec.get('type'), address],
      remedy: `Add one, or make the Service headless with ${address.name} = "None".`,
    }),
  ];
}

function unnamedFindings({ channel, object }: Place, ports: readonly Field[]): Finding[] {
  const certain = ports.filter(({ maybe }) => !maybe);
  if (certain.length < 2 || mayBePatch(object)) return [];
  return certain
    .filter((port) => isBlank(port.get('name')))
    .map((port) => {
      const [protocol, number] = [port.get('protocol').stringOr('TCP'), port.get('port').number];
      // One dynamic block makes several ports, which one name would not tell apart.
      const canName = protocol && number && !port.value?.origin.dynamic;
      return refused(channel, port.get('name'), 'A Service with several ports needs a name for each.', {
        fixes: () => (canName ? [setFix(port.get('name'), `${protocol.toLowerCase()}-${number}`, 'review')] : []),
      });
    });
}

function repeatFindings({ channel }: Place, ports: readonly Field[], key: Readonly<Record<string, string>>): Finding[] {
  const [name = '', other] = Object.keys(key);
  return repeats(ports, (port) => (isLacking(port.get(name)) ? undefined : keyFrom(port, key))).map(
    ({ item, first }) => {
      const field = item.get(name);
      return refused(channel, field, `Another port has the same ${field.name}${other ? ` and ${other}` : ''}.`, {
        remedy: 'Change or remove one of them.',
        because: [first.get(name)],
        related: [{ at: first.get(name).at, label: 'The other one' }],
        fixes: () => [removeFix(item, 'review', 'Remove this port')],
      });
    },
  );
}
