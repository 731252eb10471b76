import type { Field } from '../../eval/field';
import type { Places } from '../../kube/parts/places';
import * as at from '../../kube/parts/workloads';
import { deployment } from '../examples';
import { removeFix } from '../fixes';
import type { Rule } from '../rule';
import { keyFrom, repeats } from '../duplicates';
import { objectsIn } from '../../kube/presence';
import { namesOf, refused } from './support/refusal';
import { type Row, tableFindings, whole } from './support/table';

type Items = (holder: Field) => readonly Field[];

function lists(...names: readonly string[]): Items {
  return (holder) => names.flatMap((name) => objectsIn(holder.get(name)));
}

function hostPorts(spec: Field): Field[] {
  return spec.each('containers', 'ports').filter((port) => port.get('hostPort').number !== 0);
}

const ROWS = [
  unique(at.podSpecs, lists('containers', 'initContainers'), { name: '' }, 'container or init container'),
  unique(at.podSpecs, lists('volumes'), { name: '' }, 'volume'),
  unique(at.podSpecs, hostPorts, { hostPort: '', protocol: 'TCP', hostIP: '' }, 'port of the pod'),
  unique(at.containers, lists('ports'), { name: '' }, 'port of the container'),
  unique(at.containers, lists('volumeMounts'), { mountPath: '' }, 'mount of the container'),
  unique(at.securityContexts, lists('sysctls'), { name: '' }, 'sysctl'),
  unique(
    at.podSpecs,
    lists('topologySpreadConstraints'),
    { topologyKey: '', whenUnsatisfiable: 'DoNotSchedule' },
    'spread constraint',
  ),
];

function example(name: string): string {
  return deployment(`init_container {\n  name  = "${name}"\n  image = "busybox:1.37"\n}`);
}

export const duplicatePodEntry: Rule = {
  id: 'duplicate-pod-entry',
  severity: 'error',
  isLocal: true,
  doc: {
    summary: 'Two containers, volumes, ports, mounts or spread constraints of a pod cannot be told apart.',
    why: 'Containers and init containers share one set of names. Volumes, sysctls and host ports are unique in a pod, and port names and mount paths in a container. Two spread constraints must differ in their topology key or in `when_unsatisfiable`, whose default is `DoNotSchedule`.',
    bad: example('web'),
    good: example('prepare'),
    outcome: 'apply-error',
    evidence: 'run',
    source: 'The API server.',
  },
  check: (model) => tableFindings(model, ROWS),
};

/** `key` has the fields that tell items apart, with their defaults. The first one is underlined. */
function unique(places: Places, items: Items, key: Readonly<Record<string, string>>, what: string): Row {
  return whole(places, (holder, { channel }) =>
    repeats(items(holder), (each) => keyFrom(each, key)).map(({ item, first }) => {
      const fields = Object.keys(key).map((name) => item.get(name));
      const [shown = item] = fields;
      return refused(channel, shown, `Another ${what} has the same ${namesOf(fields.slice(0, 2))}, ${shown.quoted}.`, {
        remedy: 'Change or remove one of them.',
        because: [...fields, first.get(shown.name)],
        related: [{ at: first.get(shown.name).at, label: 'The other one' }],
        fixes: () => [removeFix(item, 'review', 'Remove this one')],
      });
    }),
  );
}
