import { allContainers } from '../../kube/containers';
import { removeFix, setFix } from '../fixes';
import type { Rule } from '../rule';
import { container } from './support/examples';
import { refused } from './support/refusal';

function example(successes: number): string {
  return container(`liveness_probe {\n  success_threshold = ${successes}\n\n  tcp_socket {\n    port = 80\n  }\n}`);
}

export const invalidProbe: Rule = {
  id: 'invalid-probe',
  severity: 'error',
  isLocal: true,
  doc: {
    summary: 'A probe has a setting that its kind may not have, or is on a container that may have none.',
    why: 'Only a readiness probe can ask for several successes in a row, and only the others can have their own grace period. An init container runs to its end, so it takes no probes and no hooks unless `restart_policy = "Always"` makes it a sidecar.',
    bad: example(2),
    good: example(1),
    outcome: 'apply-error',
    evidence: 'run',
    source: 'The API server.',
  },
  *check(model) {
    for (const { pod, field, isInit } of allContainers(model)) {
      const { channel } = pod.object;
      for (const threshold of ['livenessProbe', 'startupProbe'].flatMap((name) =>
        field.each(name, 'successThreshold'),
      )) {
        if ((threshold.number ?? 1) <= 1) continue;
        yield refused(channel, threshold, `${threshold.name} must be 1 in a liveness or startup probe.`, {
          fixes: () => [setFix(threshold, 1, 'safe')],
        });
      }
      for (const grace of field.each('readinessProbe', 'terminationGracePeriodSeconds').filter(({ isSet }) => isSet)) {
        yield refused(channel, grace, 'A readiness probe stops no container, so it takes no grace period.', {
          fixes: () => [removeFix(grace, 'safe')],
        });
      }
      const policy = field.get('restartPolicy');
      if (!isInit || !['', 'Never', 'OnFailure'].includes(policy.stringOr('') ?? 'Always')) continue;
      for (const name of ['livenessProbe', 'readinessProbe', 'startupProbe', 'lifecycle']) {
        const part = field.get(name);
        if (!part.isSet) continue;
        yield refused(channel, part, `An init container takes no ${part.name} unless it is a sidecar.`, {
          onName: true,
          remedy: `Remove it, or set ${policy.name} to Always.`,
          fixes: () => [removeFix(part, 'review')],
        });
      }
    }
  },
};
