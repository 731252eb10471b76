import { listOf } from '../../text/words';
import { removeFix } from '../fixes';
import type { Rule } from '../rule';
import { configMapManifest } from '../manifest-examples';

function example(...lines: readonly string[]): string {
  return configMapManifest({}).replace(/\}\n$/, `\n  wait {\n${lines.map((line) => `    ${line}\n`).join('')}  }\n}\n`);
}

export const manifestSeveralWaits: Rule = {
  id: 'manifest-several-waits',
  severity: 'error',
  isLocal: true,
  doc: {
    summary: 'The wait block of a kubernetes_manifest has more than one of rollout, fields and condition.',
    why: 'The provider waits in one way only. `rollout = false` counts as set, so switch it off with `null`.',
    bad: example('rollout = false', 'fields  = { kind = "ConfigMap" }'),
    good: example('fields = { kind = "ConfigMap" }'),
    outcome: 'validate-error',
    evidence: 'run',
    source: '`manifest/provider/validate.go` in the kubernetes provider.',
  },
  *check(model) {
    for (const wait of model.instances('kubernetes_manifest').flatMap(({ body }) => body.each('wait'))) {
      const ways = ['rollout', 'fields', 'condition'].map((name) => wait.get(name)).filter(({ isSet }) => isSet);
      if (ways.length < 2) continue;
      const names = ways.map(({ name }) => name);
      yield {
        at: wait,
        because: ways,
        message: `The provider refuses a wait that has ${listOf(names, 'and')}. Keep one of them.`,
        fixes: () => (ways.length === 2 ? ways.map((way) => removeFix(way, 'review')) : []),
      };
    }
  },
};
