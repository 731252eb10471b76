import { ingressPaths } from '../../kube/parts/objects';
import { setFix } from '../fixes';
import type { Rule } from '../rule';
import { backend, ingress, route } from './support/examples';
import { refused } from './support/refusal';

const NOT_LITERAL = /\/\/|\/\.\.?(\/|$)|%2f/i;

export const invalidIngressPath: Rule = {
  id: 'invalid-ingress-path',
  severity: 'error',
  isLocal: true,
  doc: {
    summary: "An Ingress's path does not start with a slash, or is not plain enough for its type.",
    why: 'Every path starts with `/`, a regular expression too. With the types `Prefix` and `Exact` it may not be left out, nor hold `//`, `%2F`, or `.` or `..` as a segment.',
    bad: ingress(route('path = "api"', backend())),
    good: ingress(route('path = "/api"', backend())),
    outcome: 'apply-error',
    evidence: 'run',
    source: 'The API server.',
  },
  *check(model) {
    for (const { field, channel } of ingressPaths(model)) {
      const [path, type] = [field.get('path'), field.get('pathType')];
      const text = path.stringOr('');
      const isLiteral = type.string === 'Prefix' || type.string === 'Exact';
      if (text === undefined || (text === '' && !isLiteral)) continue;
      const forbidden = isLiteral ? NOT_LITERAL.exec(text)?.[0] : undefined;
      if (!text.startsWith('/')) {
        yield refused(
          channel,
          path,
          `${text === '' ? `A path of type ${type.string}` : 'A path'} must start with '/'.`,
          {
            because: [type],
            fixes: () => [setFix(path, `/${text.replace(/^\^?\/*/, '')}`, 'review')],
          },
        );
      } else if (forbidden) {
        const fixed = text.replace(/\/+/g, '/');
        yield refused(channel, path, `A path of type ${type.string} may not hold '${forbidden}'.`, {
          because: [type],
          fixes: () => (NOT_LITERAL.test(fixed) ? [] : [setFix(path, fixed, 'review')]),
        });
      }
    }
  },
};
