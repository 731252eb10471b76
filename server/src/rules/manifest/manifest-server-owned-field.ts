import { MANIFEST } from '../../kube/channels';
import { allObjects } from '../../kube/objects';
import { removeFix } from '../fixes';
import type { Rule } from '../rule';
import { isComputed } from '../computed-fields';
import { configMapManifest, METADATA } from '../manifest-examples';
import { builtInManifests } from '../../kube/api-parts';
import { partAt } from '../../kube/walk';

/** The provider removes these from whatever it reads back. */
const OWNED = ['uid', 'creationTimestamp', 'resourceVersion', 'generation', 'selfLink', 'managedFields'];

export const manifestServerOwnedField: Rule = {
  id: 'manifest-server-owned-field',
  severity: 'error',
  isLocal: true,
  doc: {
    summary: 'A kubernetes_manifest has a field that only the server writes.',
    why: 'YAML from `kubectl get` or from a generator often has `status`, `creationTimestamp`, `resourceVersion` or `uid`. The provider refuses `status` in any kind, and the others make the apply fail.',
    bad: configMapManifest({ metadata: { ...METADATA, creationTimestamp: '2024-05-01T08:00:00Z' } }),
    good: configMapManifest({}),
    outcome: 'apply-error',
    evidence: 'run',
    source: '`manifest/provider/validate.go` and `RemoveServerSideFields` in the kubernetes provider.',
  },
  *check(model) {
    for (const { field, channel } of allObjects(model)) {
      const status = field.get('status');
      if (channel !== MANIFEST || !status.key) continue;
      yield {
        at: status,
        onName: true,
        evenIfUnused: true,
        message: 'The provider refuses a manifest that has a status. Remove it.',
        fixes: () => [removeFix(status, 'safe')],
      };
    }
    for (const { root } of builtInManifests(model).filter(({ object }) => object.channel === MANIFEST)) {
      for (const part of OWNED.map((name) => partAt(root, 'metadata', name))) {
        if (!part.field.isSet || isComputed(part)) continue;
        yield {
          at: part.field,
          onName: true,
          message: `Only the server sets ${part.field.name}, and the apply fails when a manifest has it. Remove it.`,
          fixes: () => [removeFix(part.field, 'safe')],
        };
      }
    }
  },
};
