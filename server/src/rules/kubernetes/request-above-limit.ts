import { containerResources, quantityOf } from '../../kube/parts/quantities';
import { compareQuantities } from '../../kube/quantity';
import { setFix } from '../fixes';
import type { Rule } from '../rule';
import { resources } from './support/examples';
import { refused } from './support/refusal';

export const requestAboveLimit: Rule = {
  id: 'request-above-limit',
  severity: 'error',
  isLocal: true,
  doc: {
    summary: 'A container requests more of a resource than its limit.',
    why: 'The two are compared with their units applied. Binary units are the larger ones: `1Gi` is more than `1000Mi`, which is more than `1G`.',
    bad: resources('limits   = { memory = "1G" }', 'requests = { memory = "1Gi" }'),
    good: resources('limits   = { memory = "1Gi" }', 'requests = { memory = "1Gi" }'),
    outcome: 'apply-error',
    evidence: 'run',
    source: 'The API server.',
  },
  *check(model) {
    for (const { field, channel } of containerResources(model)) {
      for (const request of field.get('requests').entries()) {
        const limit = field.get('limits', request.name);
        const [asked, most] = [quantityOf(request), quantityOf(limit)];
        if (!asked || !most || most.coefficient < 0n || compareQuantities(asked, most) <= 0) continue;
        yield refused(
          channel,
          request,
          `The ${request.name} request ${request.quoted} is above the limit ${limit.quoted}.`,
          {
            remedy: 'Lower the request or raise the limit.',
            because: [limit],
            related: [{ at: limit.at, label: 'The limit' }],
            fixes: () => [setFix(request, limit.string ?? '', 'review'), setFix(limit, request.string ?? '', 'review')],
          },
        );
      }
    }
  },
};
