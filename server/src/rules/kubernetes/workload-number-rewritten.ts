import * as at from '../../kube/parts/workloads';
import type { Rule } from '../rule';
import { deploymentSpec } from './support/examples';
import { plainDecimal, rewritten } from './support/perpetual-diffs';
import { row, tableFindings, whole } from './support/table';

const plainOctal = rewritten(({ string = '' }) => /^(?=0)0*([0-7]{1,3})$/.exec(string)?.[1]?.replace(/^/, '0'));

const ROWS = [
  row(at.controllerSpecs, 'replicas', plainDecimal),
  row(at.specsOf('Deployment'), 'strategy.rollingUpdate.maxSurge strategy.rollingUpdate.maxUnavailable', plainDecimal),
  row(at.jobSpecs, 'ttlSecondsAfterFinished', plainDecimal),
  row(at.securityContexts, 'runAsUser runAsGroup fsGroup', plainDecimal),
  row(at.connections, 'port', plainDecimal),
  whole(at.fileModes, plainOctal),
];

export const workloadNumberRewritten: Rule = {
  id: 'workload-number-rewritten',
  severity: 'warning',
  isLocal: true,
  doc: {
    summary: 'A workload spells a number in a string differently from the provider, which causes a perpetual diff.',
    why: 'Replicas, user and group IDs, the ports of probes and file modes are strings to the provider, which compares them as text with what it reads back. That has no plus sign and no leading zero, apart from the one zero of a file mode.',
    bad: deploymentSpec('replicas = "02"'),
    good: deploymentSpec('replicas = "2"'),
    outcome: 'perpetual-diff',
    evidence: 'run',
    source: 'The kubernetes provider against an API server.',
  },
  check: (model) => tableFindings(model, ROWS),
};
