import { claimSpecs } from '../../kube/parts/objects';
import { below, inManifests } from '../../kube/parts/places';
import { setFix } from '../fixes';
import { METADATA, manifest } from '../manifest-examples';
import type { Finding, Rule } from '../rule';
import { isBlank } from '../../kube/presence';
import { refused } from './support/refusal';

const sources = below(inManifests(claimSpecs), 'dataSource', 'dataSourceRef');

const SNAPSHOTS = 'snapshot.storage.k8s.io';

function example(group: Readonly<Record<string, string>>): string {
  const spec = {
    accessModes: ['ReadWriteOnce'],
    resources: { requests: { storage: '1Gi' } },
    dataSourceRef: { ...group, kind: 'VolumeSnapshot', name: 'nightly' },
  };
  return manifest({ apiVersion: 'v1', kind: 'PersistentVolumeClaim', metadata: METADATA, spec });
}

export const claimSourceWithoutGroup: Rule = {
  id: 'claim-source-without-group',
  severity: 'error',
  isLocal: true,
  doc: {
    summary: "A PersistentVolumeClaim's data source is not another claim, and has no API group.",
    why: `The server refuses such a \`dataSourceRef\`. It drops such a \`dataSource\`, so that the volume starts empty. Snapshots are in \`${SNAPSHOTS}\`.`,
    bad: example({}),
    good: example({ apiGroup: SNAPSHOTS }),
    outcome: 'apply-error',
    evidence: 'run',
    source: 'The API server.',
  },
  *check(model) {
    for (const { field, channel } of sources(model)) {
      const [kind, group] = [field.get('kind'), field.get('apiGroup')];
      if (!kind.string || kind.string === 'PersistentVolumeClaim' || !isBlank(group)) continue;
      const problem = `A source of the kind ${kind.quoted} needs its apiGroup.`;
      const fixes: Finding['fixes'] = () =>
        kind.string === 'VolumeSnapshot' ? [setFix(group, SNAPSHOTS, 'review')] : [];
      yield field.name === 'dataSourceRef'
        ? refused(channel, kind, problem, { fixes })
        : {
            at: kind,
            severity: 'warning',
            message: `${problem} The server drops it, and the volume starts empty.`,
            fixes,
          };
    }
  },
};
