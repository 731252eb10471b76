import { TYPED } from '../../kube/channels';
import { hasNothing } from '../../kube/label-selector';
import { roleRules } from '../../kube/parts/objects';
import type { Place } from '../../kube/parts/places';
import { removeFix, setFix } from '../fixes';
import type { Finding, Rule } from '../rule';
import { block, resource } from './support/examples';
import { isGiven } from '../../kube/presence';
import { namesOf, refused } from './support/refusal';

function example(groups: string): string {
  return resource('cluster_role_v1', block('rule', groups, 'resources = ["pods"]\nverbs     = ["get"]'));
}

export const invalidRoleRule: Rule = {
  id: 'invalid-role-rule',
  severity: 'error',
  isLocal: true,
  doc: {
    summary: "A role's rule does not say which resources it is about, or mixes them with URLs.",
    why: 'A rule has API groups and resources, where the core group is `""` and not an empty list. Or it has `non_resource_urls` and none of those, which only a ClusterRole may.',
    bad: example(''),
    good: example('api_groups = [""]'),
    outcome: 'apply-error',
    evidence: 'run',
    source: 'The API server.',
  },
  check: (model) =>
    roleRules(model).flatMap((place) =>
      hasNothing(place.field.get('nonResourceURLs')) ? resourceFindings(place) : urlFindings(place),
    ),
};

function resourceFindings({ field: rule, channel }: Place): Finding[] {
  const groups = rule.get('apiGroups');
  return [groups, rule.get('resources')]
    .filter((list) => hasNothing(list) && !(channel === TYPED && list.isAbsent && list.schema?.required))
    .map((list) =>
      refused(channel, list, `A rule for resources needs at least one of ${list.name}.`, {
        distinct: list.name,
        remedy: list === groups ? 'The core group is "".' : undefined,
        fixes: () => (list === groups ? [setFix(list, [''], 'review')] : []),
      }),
    );
}

function urlFindings({ field: rule, channel, object }: Place): Finding[] {
  const urls = rule.get('nonResourceURLs');
  // The provider's Role has no such argument, which the schema rules report.
  if (!isGiven(urls) || (channel === TYPED && !urls.schema)) return [];
  if (object.kind === 'Role') return [refused(channel, urls, `Only a ClusterRole can have ${urls.name}.`)];
  const groups = rule.get('apiGroups');
  if (channel === TYPED && groups.isSet && hasNothing(groups)) {
    return [
      refused(channel, groups, `${groups.name} may be left out, but not empty.`, {
        providerChecks: true,
        fixes: () => [removeFix(groups, 'review')],
      }),
    ];
  }
  const mixed = ['apiGroups', 'resources', 'resourceNames'].map((name) => rule.get(name)).filter(isGiven);
  if (mixed.length === 0) return [];
  const problem = `${urls.name} cannot share a rule with ${namesOf(mixed)}.`;
  return [refused(channel, urls, problem, { because: mixed, remedy: 'Give it a rule of its own.' })];
}
