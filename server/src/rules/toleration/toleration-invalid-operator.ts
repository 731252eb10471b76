import { OPERATORS } from '../../kube/tolerations';
import { GATED_VALUES } from '../../schema/facts/kubernetes-server';
import type { Rule } from '../rule';
import { enumFinding } from './support/enum-finding';
import { tolerating } from './support/examples';
import { allTolerations } from '../../estate/sites';

export const tolerationInvalidOperator: Rule = {
  id: 'toleration-invalid-operator',
  severity: 'error',
  isLocal: true,
  doc: {
    summary: "A toleration's operator is not `Equal` or `Exists`.",
    why: `\`Equal\`, the default, matches a taint with the same key and value. \`Exists\` matches the key with any value. \`In\` and \`NotIn\` belong to node affinity.

The kubernetes provider refuses any other operator, and in a manifest the API server does. The rancher2 provider accepts any letter case and sends it on unchanged, so the apply succeeds and Kubernetes refuses the agent's Deployment. \`Gt\` and \`Lt\` in a manifest are only a warning, because a newer cluster can turn them on with a feature gate.`,
    bad: tolerating('key      = "dedicated"', 'operator = "Equals"', 'value    = "batch"'),
    good: tolerating('key      = "dedicated"', 'operator = "Equal"', 'value    = "batch"'),
    outcome: 'validate-error',
    evidence: 'run',
    source: 'The kubernetes provider and the API server. For Rancher, read from `rancher2/schema_toleration.go`.',
  },
  *check(model) {
    for (const { site, operator } of allTolerations(model)) {
      const finding = enumFinding(site, operator, OPERATORS, { means: 'for Equal', isSameAsEmpty: true });
      const gate = site.dialect.enumCheck === 'server' && GATED_VALUES.get(`Toleration.operator=${operator.string}`);
      const message = `The API server refuses the operator ${operator.quoted}, unless the cluster has the feature gate ${gate} on. Use Equal or Exists.`;
      if (finding) yield gate ? { ...finding, severity: 'warning', message } : finding;
    }
  },
};
