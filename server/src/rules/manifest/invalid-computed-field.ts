import { setFix } from '../fixes';
import type { Rule } from '../rule';
import { configMapManifest } from '../manifest-examples';

export const invalidComputedField: Rule = {
  id: 'invalid-computed-field',
  severity: 'error',
  isLocal: true,
  doc: {
    summary: 'A path in computed_fields has a wildcard, or an index after a dot.',
    why: 'A path names one field, with `.name`, `[0]` and `["key"]`. To cover every item of a list, name the list.',
    bad: configMapManifest({}, { computed_fields: ['metadata.finalizers[*]'] }),
    good: configMapManifest({}, { computed_fields: ['metadata.finalizers'] }),
    outcome: 'plan-error',
    evidence: 'run',
    source: '`FieldPathToTftypesPath` in the kubernetes provider.',
  },
  *check(model) {
    for (const path of model.instances('kubernetes_manifest').flatMap(({ body }) => body.each('computed_fields'))) {
      const text = path.string ?? '';
      const bare = text.replace(/"[^"]*"/g, '');
      if (!/\*|\.\d|\//.test(bare)) continue;
      const fixed = text.replace(/(\[\*\]|\.\*).*/s, '').replace(/\.(\d+)(?=\.|$)/g, '[$1]');
      yield {
        at: path,
        message: `The provider cannot parse ${path.quoted}, so the plan fails. Write an index as [0] and a key as ["key"], or name the whole list.`,
        fixes: () => (/[*"/]|\.\d/.test(fixed) ? [] : [setFix(path, fixed, 'review')]),
      };
    }
  },
};
