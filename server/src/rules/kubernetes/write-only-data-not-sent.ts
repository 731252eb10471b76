import { entriesIn, fromBase64 } from '../../kube/parts/data';
import { secrets } from '../../kube/parts/objects';
import { typed } from '../../kube/parts/places';
import { setFix } from '../fixes';
import type { Rule } from '../rule';
import { resource } from './support/examples';

const typedSecrets = typed(secrets);

export const writeOnlyDataNotSent: Rule = {
  id: 'write-only-data-not-sent',
  severity: 'warning',
  isLocal: true,
  doc: {
    summary: "The provider leaves a Secret's write-only data out, without a warning.",
    why: 'It sends `data_wo` and `binary_data_wo` only together with their revisions, and skips any value of `binary_data_wo` that is not Base64. The apply works, and the Secret lacks the data.',
    bad: resource('secret_v1', 'data_wo = { motto = "open late" }'),
    good: resource('secret_v1', 'data_wo          = { motto = "open late" }\ndata_wo_revision = 1'),
    outcome: 'silently-ignored',
    evidence: 'source',
    source: '`resource_kubernetes_secret_v1.go` in the kubernetes provider.',
  },
  *check(model) {
    for (const { field: secret } of typedSecrets(model)) {
      for (const name of ['data_wo', 'binary_data_wo']) {
        const [data, revision] = [secret.get(name), secret.get(`${name}_revision`)];
        if (!data.isSet || !revision.isAbsent) continue;
        yield {
          at: data,
          onName: true,
          message: `Without ${revision.name} the provider does not send ${name}, and gives no warning. Add it.`,
          fixes: () => [setFix(revision, 1, 'review')],
        };
      }
      for (const entry of entriesIn(secret.get('binary_data_wo'))) {
        if (fromBase64(entry.string ?? '')) continue;
        const message =
          'The value of this key is not Base64, so the provider leaves it out without a warning. Encode it.';
        yield { at: entry, onName: true, message };
      }
    }
  },
};
