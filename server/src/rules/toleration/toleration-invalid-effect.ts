import { EFFECTS } from '../../kube/tolerations';
import type { Rule } from '../rule';
import { enumFinding } from './support/enum-finding';
import { tolerating } from './support/examples';
import { allTolerations } from '../../estate/sites';

export const tolerationInvalidEffect: Rule = {
  id: 'toleration-invalid-effect',
  severity: 'error',
  isLocal: true,
  doc: {
    summary: "A toleration's effect is not `NoSchedule`, `PreferNoSchedule` or `NoExecute`.",
    why: `Letter case counts, and \`NO_SCHEDULE\` is how EKS and GKE spell the effect of a node pool's taint, not of a toleration.

The kubernetes provider refuses a wrong effect, and an empty one too: at validate when it is a literal, and at plan when it comes from a variable. In a manifest the API server refuses it at apply. The rancher2 provider accepts any letter case and sends it on unchanged, so the apply succeeds and Kubernetes refuses the agent's Deployment.

A toleration without an effect matches every effect. In Rancher's \`append_tolerations\` it becomes \`NoSchedule\` instead, so write one block for each effect there.`,
    bad: tolerating('key      = "dedicated"', 'operator = "Exists"', 'effect   = "NO_SCHEDULE"'),
    good: tolerating('key      = "dedicated"', 'operator = "Exists"', 'effect   = "NoSchedule"'),
    outcome: 'validate-error',
    evidence: 'run',
    source:
      'The kubernetes provider and the API server. For Rancher, read from `rancher2/schema_toleration.go` and `rancher2/structure_toleration_v2.go`.',
  },
  *check(model) {
    for (const { site, effect } of allTolerations(model)) {
      const { omittedEffect } = site.dialect;
      const means =
        omittedEffect === '' ? 'to match every effect' : `for ${omittedEffect}; no value matches every effect here`;
      const finding = enumFinding(site, effect, EFFECTS, { means, isSameAsEmpty: omittedEffect === '' });
      if (finding) yield finding;
    }
  },
};
