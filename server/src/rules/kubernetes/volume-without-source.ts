import { setValue } from '../../edit/fields';
import { ignoresChanges } from '../../eval/lifecycle';
import { TYPED } from '../../kube/channels';
import { volumes } from '../../kube/parts/workloads';
import { deployment } from '../examples';
import { fix } from '../fixes';
import type { Rule } from '../rule';

export const volumeWithoutSource: Rule = {
  id: 'volume-without-source',
  severity: 'warning',
  isLocal: true,
  doc: {
    summary: 'A volume has no source, so the server makes it an empty directory, which causes a perpetual diff.',
    why: 'The server fills in `empty_dir`, the provider reads it back, and every plan wants to take it out again. Write the source that was meant, or `empty_dir {}`.',
    bad: deployment('volume {\n  name = "cache"\n}'),
    good: deployment('volume {\n  name = "cache"\n\n  empty_dir {}\n}'),
    outcome: 'perpetual-diff',
    evidence: 'run',
    source: 'The kubernetes provider and the API server.',
  },
  *check(model) {
    for (const { field, channel } of volumes(model)) {
      if (channel !== TYPED || !field.isExact || !field.get('name').isSet) continue;
      const emptyDir = field.get('emptyDir');
      if (!field.entries().every(({ name, isAbsent }) => name === 'name' || isAbsent) || ignoresChanges(emptyDir))
        continue;
      yield {
        at: field,
        because: field.entries(),
        message:
          'The volume has no source, so the server makes it an empty_dir, which causes a perpetual diff. Give it a source.',
        fixes: () => [fix('Add empty_dir {}', 'review', setValue(emptyDir, {}))],
      };
    }
  },
};
