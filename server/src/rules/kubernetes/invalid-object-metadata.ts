import { MANIFEST, TYPED } from '../../kube/channels';
import { qualifiedNameProblem } from '../../kube/names';
import { allMetadata, objectMetadata } from '../../kube/parts/metadata';
import { matching, type Syntax } from '../../kube/syntaxes/syntax';
import { configMapManifest, METADATA } from '../manifest-examples';
import type { Rule } from '../rule';
import { isBlank } from '../../kube/presence';
import { namesOf, refused } from './support/refusal';
import { syntaxFindings } from './support/syntax-findings';

const OWN_FINALIZERS = ['kubernetes', 'orphan', 'foregroundDeletion'];

/** Other kinds only draw a warning from the server for a finalizer without a domain. */
const NEEDS_DOMAIN =
  /^(Pod|Service|ConfigMap|Secret|Namespace|ServiceAccount|PersistentVolumeClaim|ReplicationController|Deployment|DaemonSet|ReplicaSet|StatefulSet|Job|CronJob|HorizontalPodAutoscaler|Ingress|NetworkPolicy|(Cluster)?Role(Binding)?)$/;

const domainFinalizer: Syntax = (name) =>
  name.includes('/') || OWN_FINALIZERS.includes(name) ? qualifiedNameProblem(name) : 'needs a domain and a slash';

const time = matching(/^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d/, 'must be a time, as in 2024-05-01T08:00:00Z');

export const invalidObjectMetadata: Rule = {
  id: 'invalid-object-metadata',
  severity: 'error',
  isLocal: true,
  doc: {
    summary: "A finalizer, an owner or a time in a manifest's metadata is not valid.",
    why: 'A finalizer of a built-in kind has a domain, as in `example.com/cleanup`. An owner reference needs all of `apiVersion`, `kind`, `name` and `uid`.',
    bad: configMapManifest({ metadata: { ...METADATA, finalizers: ['cleanup'] } }),
    good: configMapManifest({ metadata: { ...METADATA, finalizers: ['example.com/cleanup'] } }),
    outcome: 'apply-error',
    evidence: 'run',
    source: 'The API server.',
  },
  *check(model) {
    for (const { field, channel, kind = '' } of objectMetadata(model)) {
      if (channel === TYPED) continue;
      const syntax = NEEDS_DOMAIN.test(kind) ? domainFinalizer : qualifiedNameProblem;
      for (const finalizer of field.each('finalizers')) yield* syntaxFindings(channel, finalizer, syntax);
      for (const owner of field.each('ownerReferences')) {
        const because = ['apiVersion', 'kind', 'name', 'uid'].map((name) => owner.get(name)).filter(isBlank);
        if (because.length > 0) yield refused(channel, owner, `The owner has no ${namesOf(because)}.`, { because });
      }
    }
    for (const { field, channel } of allMetadata(model)) {
      const times =
        channel === MANIFEST ? [...field.each('creationTimestamp'), ...field.each('deletionTimestamp')] : [];
      for (const each of times) yield* syntaxFindings(channel, each, time);
    }
  },
};
