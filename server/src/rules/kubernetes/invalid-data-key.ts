import { ignoresChanges } from '../../eval/lifecycle';
import { TYPED } from '../../kube/channels';
import { dataKeyProblem } from '../../kube/names';
import { dataMaps, entriesIn } from '../../kube/parts/data';
import { dataObjects } from '../../kube/parts/objects';
import type { Place } from '../../kube/parts/places';
import { removeFix } from '../fixes';
import type { Finding, Rule } from '../rule';
import { resource } from './support/examples';
import { refused } from './support/refusal';
import { keyFindings } from './support/syntax-findings';

export const invalidDataKey: Rule = {
  id: 'invalid-data-key',
  severity: 'error',
  isLocal: true,
  doc: {
    summary: 'A key of a ConfigMap or a Secret is not a plain file name, or is there twice.',
    why: 'A key holds only letters, digits, `-`, `_` and `.`, so the paths from `fileset()` need `basename()` or `replace()`. It may be in `data` or in `binary_data`, and not in both.',
    bad: resource('config_map_v1', 'data = { "conf/app.ini" = "debug = false" }'),
    good: resource('config_map_v1', 'data = { "app.ini" = "debug = false" }'),
    outcome: 'apply-error',
    evidence: 'run',
    source: 'The API server.',
  },
  *check(model) {
    for (const place of dataObjects(model)) {
      for (const entry of dataMaps(place).flatMap(({ map }) => entriesIn(map))) {
        yield* keyFindings(place.channel, entry, dataKeyProblem);
      }
      yield* repeatFindings(place);
    }
  },
};

function repeatFindings({ field, channel, object }: Place): Finding[] {
  const [data, binary] = [field.get('data'), field.get('binaryData')];
  const isSecret = object.kind === 'Secret';
  if (isSecret && (channel !== TYPED || ignoresChanges(data))) return [];
  return entriesIn(binary)
    .filter(({ name, isSet }) => isSet && data.get(name).isSet)
    .map((entry) => {
      const problem = `This key is in both ${data.name} and ${binary.name}.`;
      const details = { onName: true, because: [data.get(entry.name)], fixes: () => [removeFix(entry, 'review')] };
      return isSecret
        ? {
            ...details,
            at: entry,
            severity: 'warning',
            message: `${problem} This causes a perpetual diff. Keep one of them.`,
          }
        : refused(channel, entry, problem, { ...details, remedy: 'Keep one of them.' });
    });
}
