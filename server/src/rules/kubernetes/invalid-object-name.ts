import type { Field } from '../../eval/field';
import { TYPED } from '../../kube/channels';
import { KINDS } from '../../kube/kinds';
import { dnsLabelProblem, dnsSubdomainProblem, pathSegmentProblem } from '../../kube/names';
import { type Metadata, objectMetadata } from '../../kube/parts/metadata';
import { below, together, typed } from '../../kube/parts/places';
import { claimTemplates, cronJobSpecs, templates } from '../../kube/parts/workloads';
import type { Syntax } from '../../kube/syntaxes/syntax';
import { attributeNamed } from '../../syntax/walk';
import { removeFix } from '../fixes';
import type { Finding, Rule } from '../rule';
import { configMap } from './support/examples';
import { isBlank } from '../../kube/presence';
import { refused } from './support/refusal';
import { digitFirstFindings } from './support/service-name';
import { syntaxFindings } from './support/syntax-findings';

function subdomainUpTo(most: number): Syntax {
  return (name) =>
    dnsSubdomainProblem(name) ??
    (name.length > most ? `has ${name.length} characters, and may have at most ${most} for this kind` : undefined);
}

const labelPrefix: Syntax = (text) => dnsLabelProblem(text.replace(/.-$/, 'a'));

const templateMetadata = below(typed(together(templates, below(cronJobSpecs, 'jobTemplate'))), 'metadata');
const claimMetadata = below(typed(claimTemplates), 'metadata');

/** A prefix may end in a dash. The server shortens a long one, so that is left alone. */
function prefixOf(syntax: Syntax): Syntax {
  return (text) => (/^\.{0,2}$/.test(text) || text.length > 52 ? undefined : syntax(text.replace(/-$/, 'a')));
}

const RBAC_KINDS = ['Role', 'ClusterRole', 'RoleBinding', 'ClusterRoleBinding'];
const OTHER_KINDS = [
  'PersistentVolume',
  'StorageClass',
  'IngressClass',
  'PriorityClass',
  'LimitRange',
  'ResourceQuota',
];

/** The server's rule for each kind. A later row replaces an earlier one. */
const NAME_SYNTAX = new Map<string, Syntax>([
  ...[...KINDS.map(({ kind }) => kind), ...OTHER_KINDS].map((kind) => [kind, dnsSubdomainProblem] as const),
  ...[...RBAC_KINDS, 'PodDisruptionBudget'].map((kind) => [kind, pathSegmentProblem] as const),
  ['Namespace', dnsLabelProblem],
  ['StatefulSet', dnsLabelProblem],
  ['Service', dnsLabelProblem],
  ['Job', subdomainUpTo(63)],
  ['CronJob', subdomainUpTo(52)],
]);

export const invalidObjectName: Rule = {
  id: 'invalid-object-name',
  severity: 'error',
  isLocal: true,
  doc: {
    summary: "An object's name or namespace is not one that its kind may have.",
    why: `| Kind | Name |
| --- | --- |
| most kinds | at most 253 lower-case letters, digits, \`-\` and \`.\` |
| Namespace, StatefulSet | at most 63, and no dot |
| Service | the same, and before Kubernetes 1.36 a letter first |
| Job | at most 63 |
| CronJob | at most 52, which leaves room for the names of its jobs |
| roles and their bindings | anything without \`/\` and \`%\` |

The provider checks only the first row, so the others fail at apply.`,
    bad: configMap('name = "app_settings"'),
    good: configMap('name = "app-settings"'),
    outcome: 'validate-error',
    evidence: 'run',
    source: '`validateName` in the kubernetes provider, and the API server.',
  },
  *check(model) {
    for (const metadata of objectMetadata(model)) {
      const { field, channel } = metadata;
      const refusals = nameFindings(metadata);
      yield* refusals;
      if (refusals.length === 0 && metadata.kind === 'Service')
        for (const name of ['name', 'generateName']) yield* digitFirstFindings(channel, field.get(name));
      const namespace = field.get('namespace');
      const isOverridden = attributeNamed(field.owner.block.body, 'override_namespace') !== undefined;
      // The provider's default applies to null, and not to an empty string.
      if (channel === TYPED && namespace.string === '' && namespace.schema)
        yield refused(channel, namespace, 'The namespace is empty.', {
          remedy: 'Name one, or use null for "default".',
        });
      if (!isBlank(namespace) && !isOverridden) yield* syntaxFindings(channel, namespace, dnsLabelProblem);
    }
    for (const { field, object } of [...templateMetadata(model), ...claimMetadata(model)]) {
      const [prefix, name] = [field.get('generateName'), object.field.get('metadata', 'name')];
      yield* syntaxFindings(TYPED, field.get('name'), dnsSubdomainProblem, { providerChecks: true });
      yield* syntaxFindings(TYPED, prefix, labelPrefix, { providerChecks: true });
      if (object.kind?.endsWith('Job')) yield* prefixBesideName(field, name);
    }
  },
};

/** The provider checks this only in metadata that takes no namespace, which includes that of a job's pod template. */
function prefixBesideName(metadata: Field, name: Field): Finding[] {
  const prefix = metadata.get('generateName');
  if (!name.isSet || !prefix.isSet || metadata.schema?.children?.has('namespace') !== false) return [];
  return [
    refused(TYPED, prefix, `${prefix.name} does not go with the object's name.`, {
      providerChecks: true,
      because: [name],
      fixes: () => [removeFix(prefix, 'review')],
    }),
  ];
}

function nameFindings({ field, channel, kind = '' }: Metadata): Finding[] {
  const [name, prefix] = [field.get('name'), field.get('generateName')];
  const server = NAME_SYNTAX.get(kind) ?? pathSegmentProblem;
  const byServer = [...syntaxFindings(channel, name, server), ...syntaxFindings(channel, prefix, prefixOf(server))];
  if (channel !== TYPED) {
    // Both manifest resources find their object by its name, so a generated one is of no use.
    return isBlank(name) ? [refused(channel, name, `The ${kind} has no name.`)] : byServer;
  }
  const both = prefixBesideName(field, name);
  if (both.length > 0) return both;
  if ((name.isAbsent || (name.string === '' && RBAC_KINDS.includes(kind))) && isBlank(prefix) && kind !== '') {
    return [refused(channel, field, `The ${kind} has neither a name nor ${prefix.name}.`)];
  }
  const isRbac = RBAC_KINDS.includes(kind);
  const byProvider = [
    ...syntaxFindings(channel, name, isRbac ? pathSegmentProblem : dnsSubdomainProblem, { providerChecks: true }),
    ...syntaxFindings(channel, prefix, isRbac ? pathSegmentProblem : labelPrefix, { providerChecks: true }),
  ];
  return byProvider.length > 0 ? byProvider : byServer;
}
