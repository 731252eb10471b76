import { claimSpecs } from '../../kube/parts/objects';
import type { Rule } from '../rule';
import { SINGLE_POD, singlePodAlone } from './support/access-modes';
import { block, resource } from './support/examples';
import { tableFindings, whole } from './support/table';

function example(modes: string): string {
  const spec = block('spec', `access_modes = [${modes}]`, block('resources', 'requests = { storage = "1Gi" }'));
  return resource('persistent_volume_claim_v1', `wait_until_bound = false\n\n${spec}`);
}

export const conflictingAccessModes: Rule = {
  id: 'conflicting-access-modes',
  severity: 'error',
  isLocal: true,
  doc: {
    summary: `A PersistentVolumeClaim has ${SINGLE_POD} beside another access mode.`,
    why: `\`${SINGLE_POD}\` keeps the volume to one pod, which no other mode goes with.`,
    bad: example(`"${SINGLE_POD}", "ReadWriteOnce"`),
    good: example(`"${SINGLE_POD}"`),
    outcome: 'apply-error',
    evidence: 'run',
    source: 'The API server.',
  },
  check: (model) => tableFindings(model, [whole(claimSpecs, singlePodAlone)]),
};
