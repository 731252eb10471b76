import { setFields } from '../../edit/fields';
import { labelValueProblem, qualifiedNameProblem } from '../../kube/names';
import { splitTaint } from '../../kube/taints';
import { EFFECTS, type Toleration } from '../../kube/tolerations';
import { sameSpelling } from '../../text/suggest';
import { fix, setFix } from '../fixes';
import type { Fix, Rule } from '../rule';
import { tolerating } from './support/examples';
import { allTolerations } from '../../estate/sites';

export const tolerationInvalidKey: Rule = {
  id: 'toleration-invalid-key',
  severity: 'error',
  isLocal: true,
  doc: {
    summary: "A toleration's key is not a valid label key.",
    why: 'A key is a name of at most 63 letters, digits, `-`, `_` and `.`, which may follow a lower-case DNS name and a slash. No provider checks it, so validate and plan pass. The usual cause is a whole taint, `key=value:Effect`, pasted as the key. `*` is no wildcard: to tolerate every taint, use `Exists` without a key.',
    bad: tolerating('key = "dedicated=batch:NoSchedule"'),
    good: tolerating('key    = "dedicated"', 'value  = "batch"', 'effect = "NoSchedule"'),
    outcome: 'apply-error',
    evidence: 'run',
    source: "The API server. For Rancher, read from the webhook's `pkg/resources/common/deployment_customization.go`.",
  },
  *check(model) {
    for (const toleration of allTolerations(model)) {
      const { site, key, terms } = toleration;
      const problem = terms.key ? qualifiedNameProblem(terms.key) : undefined;
      if (!problem) continue;
      const remedy = /[=:]/.test(terms.key ?? '') ? ' Write the key, the value and the effect of the taint apart.' : '';
      yield {
        at: key,
        severity: site.channel.severity,
        message: `${key.quoted} is not a valid toleration key: it ${problem}. ${site.channel.refusal}${remedy}`,
        fixes: () => [splitFix(toleration), wildcardFix(toleration), tidyFix(toleration)],
      };
    }
  },
};

function splitFix({ field, terms }: Toleration): Fix | undefined {
  const { key, value, effect: written } = splitTaint(terms.key ?? '');
  const effect = written === undefined ? undefined : sameSpelling(written, EFFECTS);
  if (qualifiedNameProblem(key) || labelValueProblem(value ?? '') || (written !== undefined && !effect))
    return undefined;
  const operator = value && terms.operator !== 'Equal' ? { operator: 'Equal' } : {};
  const edits = setFields(field, { key, ...operator, ...(value ? { value } : {}), ...(effect ? { effect } : {}) });
  return fix('Split the taint into key, value and effect', 'review', edits);
}

function wildcardFix({ site, field, terms }: Toleration): Fix | undefined {
  if (terms.key !== '*' || site.dialect.requiresKey) return undefined;
  const edits = setFields(field, { key: undefined, operator: 'Exists', value: undefined });
  return fix('Use the operator Exists without a key, to tolerate every taint', 'review', edits);
}

function tidyFix({ key, terms }: Toleration): Fix | undefined {
  const tidied = (terms.key ?? '').trim().replace(/^[^/]*\//, (prefix) => prefix.toLowerCase());
  return qualifiedNameProblem(tidied) ? undefined : setFix(key, tidied, 'safe');
}
