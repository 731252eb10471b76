import { schedulingSites } from '../../estate/sites';
import { deployment } from '../examples';
import type { Rule } from '../rule';
import { labelFindings } from './support/syntax-findings';

export const invalidNodeSelector: Rule = {
  id: 'invalid-node-selector',
  severity: 'error',
  isLocal: true,
  doc: {
    summary: 'A node selector has a key or a value that no label can have.',
    why: 'A node selector is a map of labels, each with one value. The provider checks the syntax of labels, but not here. To allow several values, use node affinity with the operator `In`.',
    bad: deployment('node_selector = { "topology.kubernetes.io/zone" = "zone-a,zone-b" }'),
    good: deployment('node_selector = { "topology.kubernetes.io/zone" = "zone-a" }'),
    outcome: 'apply-error',
    evidence: 'run',
    source: 'The API server.',
  },
  *check(model) {
    for (const { channel, nodeSelector } of schedulingSites(model)) {
      if (!nodeSelector) continue;
      const isList = nodeSelector.entries().some(({ string }) => string?.includes(','));
      const several = {
        remedy: 'To allow several values, use node affinity with the operator In.',
        fixes: (): [] => [],
      };
      yield* labelFindings(channel, nodeSelector, isList ? several : {});
    }
  },
};
