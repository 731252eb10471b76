import type { Field } from '../../eval/field';
import { ignoresChanges } from '../../eval/lifecycle';
import { hasNothing } from '../../kube/label-selector';
import { typed } from '../../kube/parts/places';
import * as at from '../../kube/parts/workloads';
import { setFix } from '../fixes';
import type { Finding, Rule } from '../rule';
import { block, resource, withArgument } from './support/examples';

const pods = typed(at.specsOf('Pod'));

function example(requests: string): string {
  const amounts = block('resources', `limits   = { memory = "512Mi" }\nrequests = { ${requests} }`);
  const spec = block('spec.container', 'name  = "web"\nimage = "nginx:1.27"', amounts);
  return withArgument('target_state = ["Pending"]', resource('pod_v1', spec));
}

export const podDefaultNotWritten: Rule = {
  id: 'pod-default-not-written',
  severity: 'warning',
  isLocal: true,
  doc: {
    summary: 'The server fills in a request or a host port that a pod leaves out, which causes a perpetual diff.',
    why: "In a Pod, though not in a template, each limit without a request becomes a request too, and with `host_network` each container's port becomes a host port. The provider accepts the first only when no request at all is written. Write what the server would fill in.",
    bad: example('cpu = "250m"'),
    good: example('cpu = "250m", memory = "512Mi"'),
    outcome: 'perpetual-diff',
    evidence: 'run',
    source: 'The kubernetes provider against an API server.',
  },
  *check(model) {
    for (const { field: spec } of pods(model)) {
      const hostNetwork = spec.get('hostNetwork');
      for (const container of [...spec.each('containers'), ...spec.each('initContainers')]) {
        const requests = container.get('resources', 'requests');
        for (const limit of hasNothing(requests) ? [] : container.get('resources', 'limits').entries())
          yield* findings(requests.get(limit.name), limit, `a request for ${limit.name} equal to its limit`);
        for (const port of hostNetwork.boolean ? container.each('ports') : [])
          yield* findings(
            port.get('hostPort'),
            port.get('containerPort'),
            `a host port, as it has ${hostNetwork.name}`,
          );
      }
    }
  },
};

function findings(missing: Field, source: Field, what: string): Finding[] {
  if (!missing.isAbsent || !source.isSet || ignoresChanges(missing)) return [];
  const value = source.schema?.type === 'number' ? source.number : source.string;
  return [
    {
      at: missing,
      because: [source],
      distinct: missing.name,
      message: `The server gives the pod ${what}, which causes a perpetual diff. Write it out.`,
      fixes: () => (value === undefined ? [] : [setFix(missing, value, 'review')]),
    },
  ];
}
