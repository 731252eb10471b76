import { serviceSpecs } from '../../kube/parts/objects';
import { serviceType } from '../../kube/parts/services';
import { removeFix } from '../fixes';
import type { Rule } from '../rule';
import { block, service } from './support/examples';

const [FIRST, LAST] = [30_000, 32_767];

function example(port: number): string {
  return service('type = "NodePort"', block('port', `port      = 80\nnode_port = ${port}`));
}

export const nodePortOutOfRange: Rule = {
  id: 'node-port-out-of-range',
  // A cluster can be given another range.
  severity: 'warning',
  isLocal: true,
  doc: {
    summary: `A node port is outside the usual range of ${FIRST} to ${LAST}.`,
    why: 'The API server hands out node ports only from its `--service-node-port-range`. Turn this rule off for a cluster that has a wider one.',
    bad: example(8080),
    good: example(30_081),
    outcome: 'apply-error',
    evidence: 'run',
    source: 'An API server with the default range.',
  },
  *check(model) {
    for (const { field: spec } of serviceSpecs(model)) {
      const type = serviceType(spec);
      if (type !== 'NodePort' && type !== 'LoadBalancer') continue;
      for (const field of [...spec.each('ports', 'nodePort'), ...spec.each('healthCheckNodePort')]) {
        const port = field.number ?? 0;
        // What is no port at all is refused by any cluster, and reported as that.
        if (port < 1 || port > 65_535 || (port >= FIRST && port <= LAST)) continue;
        yield {
          at: field,
          because: [spec.get('type')],
          message: `The API server refuses a node port outside ${FIRST} to ${LAST}, unless its range was changed. Use one inside, or leave the choice to the server.`,
          fixes: () => [removeFix(field, 'review')],
        };
      }
    }
  },
};
