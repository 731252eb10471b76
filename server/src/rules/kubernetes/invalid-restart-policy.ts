import { TYPED } from '../../kube/channels';
import { mayBePatch } from '../../kube/parts/places';
import { allPods } from '../../kube/pods';
import { listOf } from '../../text/words';
import { choiceFixes, setFix } from '../fixes';
import type { Rule } from '../rule';
import { job } from './support/examples';
import { refused } from './support/refusal';

export const invalidRestartPolicy: Rule = {
  id: 'invalid-restart-policy',
  severity: 'error',
  isLocal: true,
  doc: {
    summary: "A pod template has a restart policy that its workload's kind does not allow.",
    why: 'The pods of a Job or a CronJob must be able to end, so they have `Never` or `OnFailure`. The provider gives them `Never` by default, but in a manifest the default is `Always`, which is refused. Every other workload allows only `Always`.',
    bad: job('', 'restart_policy = "Always"'),
    good: job('', 'restart_policy = "OnFailure"'),
    outcome: 'apply-error',
    evidence: 'run',
    source: 'The kubernetes provider and the API server.',
  },
  *check(model) {
    for (const { object, spec, isTemplate } of allPods(model)) {
      const { channel, kind } = object;
      const policy = spec.get('restartPolicy');
      const allowed = kind === 'Job' || kind === 'CronJob' ? ['Never', 'OnFailure'] : ['Always'];
      if (!isTemplate || (policy.isAbsent && (channel === TYPED || mayBePatch(object)))) continue;
      const text = policy.stringOr('');
      if (text === undefined || allowed.includes(text || 'Always')) continue;
      yield refused(
        channel,
        policy,
        `The pods of a ${kind} need ${policy.name} ${listOf(allowed, 'or')}${text ? '' : ', and the default is Always'}.`,
        {
          providerChecks: policy.schema?.values?.includes(text) === false,
          fixes: () => (text ? choiceFixes(policy, allowed) : allowed.map((each) => setFix(policy, each, 'review'))),
        },
      );
    }
  },
};
