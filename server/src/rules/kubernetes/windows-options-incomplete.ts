import { below, typed } from '../../kube/parts/places';
import { podSpecs } from '../../kube/parts/workloads';
import { deployment } from '../examples';
import type { Rule } from '../rule';
import { isBlank } from '../../kube/presence';
import { namesOf, refused } from './support/refusal';

const options = below(typed(podSpecs), 'securityContext.windowsOptions');

const TEXTS = ['gmsa_credential_spec', 'gmsa_credential_spec_name', 'run_as_username'];

export const windowsOptionsIncomplete: Rule = {
  id: 'windows-options-incomplete',
  severity: 'error',
  isLocal: true,
  doc: {
    summary: 'A windows_options block leaves out one of its strings, which the provider then sends empty.',
    why: 'The provider sends `gmsa_credential_spec`, `gmsa_credential_spec_name` and `run_as_username` whether or not they are written, and the server refuses an empty one. To set only some of them, use `kubernetes_manifest`.',
    bad: deployment('security_context {\n  windows_options {\n    run_as_username = "ContainerUser"\n  }\n}'),
    good: deployment(''),
    outcome: 'apply-error',
    evidence: 'run',
    source: 'The kubernetes provider against an API server.',
  },
  *check(model) {
    for (const { field, channel } of options(model)) {
      const because = TEXTS.map((name) => field.get(name)).filter(isBlank);
      if (because.length === 0) continue;
      yield refused(channel, field, `The provider sends ${namesOf(because)} as empty text.`, {
        because,
        remedy: 'Write all three strings, or use kubernetes_manifest.',
      });
    }
  },
};
