import { appendItem } from '../../edit/fields';
import type { Field } from '../../eval/field';
import { MANIFEST } from '../../kube/channels';
import { listOf } from '../../text/words';
import { fix } from '../fixes';
import type { Finding, Fix, Rule } from '../rule';
import { computedFieldsOf, computedFix, INCONSISTENT, isComputed } from '../computed-fields';
import { manifest, METADATA, podSpec } from '../manifest-examples';
import { builtInManifests } from '../../kube/api-parts';
import { childrenOf, type Part, partAt } from '../../kube/walk';

interface Change {
  readonly part: Part;
  /** What the server does, as the start of a sentence. */
  readonly what: string;
  readonly fix?: () => Fix | undefined;
}

/** By kind. Each gives the lists and maps that come back with other content than was sent. */
const CHANGES = new Map<string, (root: Part) => Change[]>([
  [
    'Pod',
    (root) => [...defaultTolerations(partAt(root, 'spec', 'tolerations')), ...defaultRequests(partAt(root, 'spec'))],
  ],
  ['Job', jobLabels],
  ['Namespace', (root) => ownEntry(partAt(root, 'metadata', 'labels'), 'kubernetes.io/metadata.name')],
  ['Secret', movedData],
  [
    'DaemonSet',
    (root) => ownEntry(partAt(root, 'metadata', 'annotations'), 'deprecated.daemonset.template.generation'),
  ],
  ['PersistentVolumeClaim', (root) => ownFinalizer(root, 'kubernetes.io/pvc-protection')],
]);

const DEFAULT_KEYS = ['node.kubernetes.io/not-ready', 'node.kubernetes.io/unreachable'];

const POD = {
  apiVersion: 'v1',
  kind: 'Pod',
  metadata: METADATA,
  spec: podSpec({}, { tolerations: [{ key: 'dedicated', operator: 'Exists' }] }),
};

export const manifestChangedByServer: Rule = {
  id: 'manifest-changed-by-server',
  severity: 'error',
  isLocal: true,
  doc: {
    summary: 'The server adds to, or takes away, a list or a map that a kubernetes_manifest sets.',
    why: `The provider expects back exactly what it sent, so the object is created and the apply then fails with "Provider produced inconsistent result".

| Kind | Field | The server |
| --- | --- | --- |
| Pod | \`spec.tolerations\` | adds \`not-ready\` and \`unreachable\`, unless they are tolerated with \`NoExecute\` |
| Pod | a container's \`requests\` | adds one for each limit that has none |
| Job | the template's labels | adds the job's name and ID |
| Namespace | its labels | adds its name |
| Secret | \`stringData\`, and \`data\` beside it | moves the one into the other |
| DaemonSet | its annotations | adds the template's generation |
| PersistentVolumeClaim | its finalizers | adds one that protects it |

List the field in \`computed_fields\`. That replaces the default list, so keep \`metadata.annotations\` and \`metadata.labels\` in it. For a Pod it also works to write both tolerations, which is the opposite of what \`kubernetes_pod_v1\` needs.`,
    bad: manifest(POD),
    good: manifest(POD, { computed_fields: ['metadata.annotations', 'metadata.labels', 'spec.tolerations'] }),
    outcome: 'apply-error',
    evidence: 'run',
    source: 'The kubernetes provider against an API server.',
  },
  *check(model) {
    for (const { object, root } of builtInManifests(model)) {
      const changes = object.channel === MANIFEST ? (CHANGES.get(object.kind ?? '')?.(root) ?? []) : [];
      yield* changes.filter(({ part }) => part.field.isSet && !isComputed(part)).map(finding);
    }
  },
};

function finding({ part, what, fix: other }: Change): Finding {
  return {
    at: part.field,
    // The same value is right in any other place, so it is this use that is underlined.
    onName: true,
    because: [computedFieldsOf(part.field)],
    message: `${what}, so ${INCONSISTENT}. Add ${part.field.name} to computed_fields.`,
    fixes: () => [computedFix(part), other?.()],
  };
}

function defaultTolerations(part: Part): Change[] {
  const { field } = part;
  const mayBe = (each: Field, name: string, wanted: string): boolean =>
    [undefined, '', wanted].includes(each.get(name).stringOr(''));
  const added = DEFAULT_KEYS.filter(
    (key) => !field.items().some((each) => mayBe(each, 'key', key) && mayBe(each, 'effect', 'NoExecute')),
  );
  if (field.value?.kind !== 'list' || !field.isExact || added.length === 0) return [];
  const toleration = { key: added[0], operator: 'Exists', effect: 'NoExecute', tolerationSeconds: 300 };
  return [
    {
      part,
      what: `The server adds tolerations for ${listOf(added, 'and')} to a Pod`,
      fix: () => (added.length === 1 ? fix('Add that toleration', 'review', appendItem(field, toleration)) : undefined),
    },
  ];
}

function defaultRequests(spec: Part): Change[] {
  return [...childrenOf(partAt(spec, 'containers')), ...childrenOf(partAt(spec, 'initContainers'))].flatMap(
    (container) => {
      const part = partAt(container, 'resources', 'requests');
      const limits = container.field.get('resources', 'limits').entries();
      const added = limits.filter(({ name, isSet }) => isSet && part.field.get(name).isAbsent).map(({ name }) => name);
      return added.length > 0
        ? [{ part, what: `The server copies the limit of ${listOf(added, 'and')} into a Pod's requests` }]
        : [];
    },
  );
}

function jobLabels(root: Part): Change[] {
  const isGenerated = root.field.get('spec', 'manualSelector').stringOr('false') === 'false';
  const parts = isGenerated ? [partAt(root, 'spec', 'template', 'metadata', 'labels')] : [];
  return parts.map((part) => ({ part, what: "The server adds labels of its own to a Job's template" }));
}

function ownEntry(part: Part, key: string): Change[] {
  return part.field.get(key).isAbsent ? [{ part, what: `The server adds ${key} to these ${part.field.name}` }] : [];
}

function ownFinalizer(root: Part, name: string): Change[] {
  const part = partAt(root, 'metadata', 'finalizers');
  const { field } = part;
  const lacksIt = field.isExact && field.items().every(({ string }) => string !== undefined && string !== name);
  return lacksIt ? [{ part, what: `The server adds ${name} to these finalizers` }] : [];
}

function movedData(root: Part): Change[] {
  const [plain, data] = [partAt(root, 'stringData'), partAt(root, 'data')];
  const grows = plain.field.entries().some(({ name, isSet }) => isSet && data.field.get(name).isAbsent);
  return (grows ? [plain, data] : [plain]).map((part) => ({ part, what: 'The server moves stringData into data' }));
}
