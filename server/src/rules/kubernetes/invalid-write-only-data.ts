import type { Field } from '../../eval/field';
import { TYPED } from '../../kube/channels';
import { secrets } from '../../kube/parts/objects';
import { typed } from '../../kube/parts/places';
import { removeFix, setFix } from '../fixes';
import type { Finding, Rule } from '../rule';
import { resource } from './support/examples';
import { refused } from './support/refusal';

const typedSecrets = typed(secrets);

function example(revision: number): string {
  return resource('secret_v1', `data_wo          = { motto = "open late" }\ndata_wo_revision = ${revision}`);
}

export const invalidWriteOnlyData: Rule = {
  id: 'invalid-write-only-data',
  severity: 'error',
  isLocal: true,
  doc: {
    summary: "A Secret's write-only data and its revision do not go together.",
    why: '`data_wo` takes the place of `data`, and does not go with it. A `data_wo_revision` is at least 1, and needs `data_wo`. The same holds for `binary_data_wo`.',
    bad: example(0),
    good: example(1),
    outcome: 'validate-error',
    evidence: 'run',
    source: '`resource_kubernetes_secret_v1.go` in the kubernetes provider.',
  },
  check: (model) =>
    typedSecrets(model).flatMap(({ field }) => ['data', 'binary_data'].flatMap((name) => findings(field, name))),
};

function findings(secret: Field, name: string): Finding[] {
  const [plain, data, revision] = [secret.get(name), secret.get(`${name}_wo`), secret.get(`${name}_wo_revision`)];
  const byProvider = (at: Field, problem: string, more: Pick<Finding, 'onName' | 'fixes'>): Finding[] => [
    refused(TYPED, at, problem, { providerChecks: true, ...more }),
  ];
  const fixes: Finding['fixes'] = () => [setFix(revision, 1, 'review')];
  if (revision.isSet && data.isAbsent) {
    return byProvider(revision, `${revision.name} needs ${data.name}.`, {
      onName: true,
      fixes: () => [removeFix(revision, 'review')],
    });
  }
  if ((revision.number ?? 1) < 1) return byProvider(revision, `${revision.name} must be at least 1.`, { fixes });
  return data.isSet && plain.isSet
    ? byProvider(data, `${data.name} cannot stand beside ${plain.name}.`, { onName: true })
    : [];
}
