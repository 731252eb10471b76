import { MANIFEST } from '../../kube/channels';
import { listOf } from '../../text/words';
import { removeFix } from '../fixes';
import type { Rule } from '../rule';
import { keyFrom, repeats } from '../duplicates';
import { deploymentManifest } from '../manifest-examples';
import { manifestParts, resourceOf } from '../../kube/api-parts';
import { typeName } from '../../kube/walk';

/** The keys of the lists in which only a server-side apply minds a repeat, with their defaults. */
const KEYS = new Map<string, Readonly<Record<string, string>>>([
  ['Container.env', { name: '' }],
  ['Container.ports', { containerPort: '', protocol: 'TCP' }],
  ['PodSpec.imagePullSecrets', { name: '' }],
  ['PodSpec.hostAliases', { ip: '' }],
]);

const MODE = { name: 'MODE', value: 'live' };

export const manifestDuplicateEntry: Rule = {
  id: 'manifest-duplicate-entry',
  severity: 'error',
  isLocal: true,
  doc: {
    summary: 'A manifest repeats an environment variable, a port, a pull secret or a host alias.',
    why: 'Typed resources let these repeat. Server-side apply merges such lists by a key, and refuses two entries with the same one. `kubernetes_manifest` always uses it, and `kubectl_manifest` with `server_side_apply`.',
    bad: deploymentManifest({ env: [{ ...MODE, value: 'test' }, MODE] }),
    good: deploymentManifest({ env: [MODE] }),
    outcome: 'apply-error',
    evidence: 'run',
    source: 'The kubernetes provider against an API server.',
  },
  *check(model) {
    for (const { field, type, parent, channel } of manifestParts(model)) {
      const key = type?.kind === 'list' ? KEYS.get(`${typeName(parent?.type)}.${field.name}`) : undefined;
      if (!key || (channel !== MANIFEST && !resourceOf(field).get('server_side_apply').boolean)) continue;
      const [name = '', ...others] = Object.keys(key);
      for (const { item, first } of repeats(field.items(), (each) => keyFrom(each, key))) {
        yield {
          at: item.get(name),
          because: [first.get(name)],
          related: [{ at: first.get(name).at, label: 'The other one' }],
          message: `Another entry of ${field.name} has the same ${listOf([name, ...others], 'and')}. ${channel.refusal} Keep one of them.`,
          fixes: () => [removeFix(first, 'review', 'Remove the earlier one')],
        };
      }
    }
  },
};
