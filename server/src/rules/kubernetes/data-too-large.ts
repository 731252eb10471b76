import { dataMaps } from '../../kube/parts/data';
import { dataObjects } from '../../kube/parts/objects';
import type { Rule } from '../rule';
import { resource } from './support/examples';
import { refused } from './support/refusal';

const MOST_BYTES = 1024 * 1024;

function example(pages: number): string {
  return resource('config_map_v1', `data = { for page in range(${pages}) : "page-\${page}" => format("%4000s", "") }`);
}

export const dataTooLarge: Rule = {
  id: 'data-too-large',
  severity: 'error',
  isLocal: true,
  doc: {
    summary: 'A ConfigMap or a Secret holds more than 1 MiB.',
    why: 'The limit is on all its values together. Split them over several objects, or keep large files in an image or a volume.',
    bad: example(300),
    good: example(3),
    outcome: 'apply-error',
    evidence: 'run',
    source: 'The API server.',
  },
  *check(model) {
    for (const place of dataObjects(model)) {
      // A key that is in two maps is stored once.
      const sizes = new Map<string, number>();
      for (const { map, isBase64 } of dataMaps(place).reverse()) {
        for (const { name, maybe, string = '' } of map.entries()) {
          if (!maybe) sizes.set(name, Buffer.byteLength(string, isBase64 ? 'base64' : 'utf8'));
        }
      }
      const bytes = [...sizes.values()].reduce((sum, size) => sum + size, 0);
      if (bytes <= MOST_BYTES) continue;
      const problem = `The ${place.object.kind} holds ${bytes} bytes, and may hold at most ${MOST_BYTES}.`;
      yield refused(place.channel, place.field, problem, { remedy: 'Split it.' });
    }
  },
};
