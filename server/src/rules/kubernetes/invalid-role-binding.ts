import { TYPED } from '../../kube/channels';
import { dnsSubdomainProblem } from '../../kube/names';
import { roleReferences, subjects } from '../../kube/parts/objects';
import type { Place } from '../../kube/parts/places';
import { removeFix, setFix } from '../fixes';
import type { Finding, Rule } from '../rule';
import { block, resource } from './support/examples';
import { isBlank } from '../../kube/presence';
import { refused } from './support/refusal';
import { syntaxFindings } from './support/syntax-findings';

const RBAC = 'rbac.authorization.k8s.io';

/** The API group of each kind of subject. */
const GROUPS = new Map([
  ['ServiceAccount', ''],
  ['User', RBAC],
  ['Group', RBAC],
]);

function example(group: string): string {
  const role = block('role_ref', `api_group = "${RBAC}"\nkind      = "ClusterRole"\nname      = "view"`);
  const subject = block('subject', `${group}kind      = "ServiceAccount"\nname      = "web"\nnamespace = "default"`);
  return resource('role_binding_v1', `${role}\n\n${subject}`);
}

export const invalidRoleBinding: Rule = {
  id: 'invalid-role-binding',
  severity: 'error',
  isLocal: true,
  doc: {
    summary: "A binding's subject or role does not fit its kind.",
    why: `Users and groups are in the API group \`${RBAC}\`, and service accounts in none. An account is named by its plain name and its namespace, not as \`system:serviceaccount:…\`. A ClusterRoleBinding needs that namespace, and can refer only to a ClusterRole.`,
    bad: example(`api_group = "${RBAC}"\n`),
    good: example(''),
    outcome: 'apply-error',
    evidence: 'run',
    source: 'The API server.',
  },
  *check(model) {
    for (const { field, channel, object } of roleReferences(model)) {
      const kind = field.get('kind');
      if (object.kind !== 'ClusterRoleBinding' || kind.string !== 'Role') continue;
      yield refused(channel, kind, 'A ClusterRoleBinding cannot refer to a Role.', {
        remedy: 'Refer to a ClusterRole, or use a RoleBinding.',
        fixes: () => [setFix(kind, 'ClusterRole', 'review')],
      });
    }
    for (const place of subjects(model)) {
      yield* groupFindings(place);
      if (place.field.get('kind').string === 'ServiceAccount') yield* accountFindings(place);
    }
  },
};

function groupFindings({ field: subject, channel }: Place): Finding[] {
  const [kind, group] = [subject.get('kind'), subject.get('apiGroup')];
  const wanted = GROUPS.get(kind.string ?? '');
  if (wanted === undefined || !group.string || group.string === wanted) return [];
  return [
    refused(channel, group, `A ${kind.string} is not in the API group ${group.quoted}.`, {
      because: [kind],
      remedy: wanted ? `Use ${wanted}.` : `Leave ${group.name} out.`,
      fixes: () => [wanted ? setFix(group, wanted, 'review') : removeFix(group, 'review')],
    }),
  ];
}

function accountFindings({ field: subject, channel, object }: Place): Finding[] {
  const [name, namespace] = [subject.get('name'), subject.get('namespace')];
  const because = [subject.get('kind')];
  // The provider's default is "default".
  const lacksNamespace =
    object.kind === 'ClusterRoleBinding' && isBlank(namespace) && !(channel === TYPED && namespace.isAbsent);
  const problem = 'In a ClusterRoleBinding a ServiceAccount needs its namespace.';
  return [
    ...(isBlank(name) ? [] : syntaxFindings(channel, name, dnsSubdomainProblem, { because, fixes: () => [] })),
    ...(lacksNamespace ? [refused(channel, namespace, problem, { because })] : []),
  ];
}
