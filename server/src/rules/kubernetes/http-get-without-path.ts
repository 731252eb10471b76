import { ignoresChanges } from '../../eval/lifecycle';
import { typed } from '../../kube/parts/places';
import { httpRequests } from '../../kube/parts/workloads';
import { setFix } from '../fixes';
import type { Rule } from '../rule';
import { container } from './support/examples';
import { isBlank } from '../../kube/presence';

const requests = typed(httpRequests);

function example(path: string): string {
  return container(`readiness_probe {\n  http_get {\n${path}    port = 80\n  }\n}`);
}

export const httpGetWithoutPath: Rule = {
  id: 'http-get-without-path',
  severity: 'warning',
  isLocal: true,
  doc: {
    summary: 'An HTTP probe or hook has no path, so the server fills one in, which causes a perpetual diff.',
    why: 'The server stores the path `/`. The provider has no such default, so every plan wants to take it out again.',
    bad: example(''),
    good: example('    path = "/"\n'),
    outcome: 'perpetual-diff',
    evidence: 'run',
    source: 'The kubernetes provider against an API server.',
  },
  *check(model) {
    for (const { field } of requests(model)) {
      const path = field.get('path');
      if (!isBlank(path) || isBlank(field.get('port')) || ignoresChanges(path)) continue;
      yield {
        at: path,
        message: `The server gives ${field.name} the path "/" when it has none, which causes a perpetual diff. Write the path.`,
        fixes: () => [setFix(path, '/', 'review')],
      };
    }
  },
};
