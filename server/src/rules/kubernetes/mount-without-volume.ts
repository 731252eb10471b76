import { appendItem } from '../../edit/fields';
import type { Field } from '../../eval/field';
import { containersOf } from '../../kube/containers';
import { dnsLabelProblem } from '../../kube/names';
import { mayBePatch } from '../../kube/parts/places';
import { allPods, type Pod } from '../../kube/pods';
import { didYouMean } from '../../text/suggest';
import { deployment } from '../examples';
import { fix, setFix } from '../fixes';
import type { Rule } from '../rule';
import { refused } from './support/refusal';

function example(name: string): string {
  return deployment(
    'volume {\n  name = "cache"\n\n  empty_dir {}\n}',
    `volume_mount {\n  name       = "${name}"\n  mount_path = "/cache"\n}`,
  );
}

export const mountWithoutVolume: Rule = {
  id: 'mount-without-volume',
  severity: 'error',
  isLocal: true,
  doc: {
    summary: 'A container mounts a volume that its pod does not have.',
    why: "The name of a mount is that of a `volume` of the pod, or of a StatefulSet's `volume_claim_template`. It is not the name of the ConfigMap, Secret or claim behind the volume.",
    bad: example('caches'),
    good: example('cache'),
    outcome: 'apply-error',
    evidence: 'run',
    source: 'The API server.',
  },
  *check(model) {
    for (const pod of allPods(model)) {
      const declared = volumeNames(pod);
      if (!declared || mayBePatch(pod.object)) continue;
      const names = new Set(declared.flatMap(({ string }) => string ?? []));
      const mounts = containersOf(pod).flatMap(({ field }) => [
        ...field.each('volumeMounts', 'name'),
        ...field.each('volumeDevices', 'name'),
      ]);
      for (const mount of mounts) {
        const name = mount.string;
        if (!name || names.has(name)) continue;
        const volumes = pod.spec.get('volumes');
        yield refused(pod.object.channel, mount, `The pod has no volume named ${mount.quoted}.`, {
          remedy: 'Name one of its volumes, or add it.',
          because: [volumes, ...declared],
          fixes: () => {
            const meant = didYouMean(name, names) ?? (names.size === 1 ? [...names][0] : undefined);
            return [
              meant === undefined ? undefined : setFix(mount, meant, 'review'),
              dnsLabelProblem(name)
                ? undefined
                : fix('Add an empty volume of this name', 'review', appendItem(volumes, { name, emptyDir: {} })),
            ];
          },
        });
      }
    }
  },
};

/** Undefined unless every name is known. */
function volumeNames({ spec, object }: Pod): Field[] | undefined {
  const volumes = spec.get('volumes');
  const claims = object.kind === 'StatefulSet' ? object.field.get('spec', 'volumeClaimTemplates') : undefined;
  const names = [
    ...volumes.items().map((each) => each.get('name')),
    ...(claims?.items() ?? []).map((each) => each.get('metadata', 'name')),
  ];
  return volumes.isExact && (claims?.isExact ?? true) && names.every(({ string }) => string) ? names : undefined;
}
