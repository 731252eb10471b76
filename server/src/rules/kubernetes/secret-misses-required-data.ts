import type { Field } from '../../eval/field';
import { dataMaps, entriesIn, fromBase64 } from '../../kube/parts/data';
import { secrets } from '../../kube/parts/objects';
import { mayBePatch, type Place } from '../../kube/parts/places';
import { didYouMean } from '../../text/suggest';
import { listOf } from '../../text/words';
import { renameFix, setFix } from '../fixes';
import type { Finding, Rule } from '../rule';
import { resource } from './support/examples';
import { isBlank } from '../../kube/presence';
import { refused } from './support/refusal';

interface Needs {
  readonly keys: readonly string[];
  /** One of the keys is enough. */
  readonly isAny?: boolean;
  readonly content?: 'JSON' | 'anything';
}

const NEEDS = new Map<string, Needs>([
  ['kubernetes.io/tls', { keys: ['tls.crt', 'tls.key'] }],
  ['kubernetes.io/basic-auth', { keys: ['username', 'password'], isAny: true }],
  ['kubernetes.io/ssh-auth', { keys: ['ssh-privatekey'], content: 'anything' }],
  ['kubernetes.io/dockerconfigjson', { keys: ['.dockerconfigjson'], content: 'JSON' }],
  ['kubernetes.io/dockercfg', { keys: ['.dockercfg'], content: 'JSON' }],
]);

const ACCOUNT_ANNOTATION = 'kubernetes.io/service-account.name';

function example(value: string): string {
  return resource('secret_v1', `type = "kubernetes.io/dockerconfigjson"\ndata = { ".dockerconfigjson" = ${value} }`);
}

export const secretMissesRequiredData: Rule = {
  id: 'secret-misses-required-data',
  severity: 'error',
  isLocal: true,
  doc: {
    summary: 'A Secret lacks what its type requires.',
    why: `| Type, after \`kubernetes.io/\` | Needs |
| --- | --- |
| \`tls\` | \`tls.crt\` and \`tls.key\` |
| \`basic-auth\` | \`username\` or \`password\` |
| \`ssh-auth\` | \`ssh-privatekey\`, not empty |
| \`dockerconfigjson\`, \`dockercfg\` | a JSON object in \`.dockerconfigjson\` or \`.dockercfg\` |
| \`service-account-token\` | the annotation \`${ACCOUNT_ANNOTATION}\` |

\`kubernetes_secret_v1\` encodes its \`data\` itself, so after \`base64encode()\` the server finds no JSON.`,
    bad: example('base64encode("{\\"auths\\":{}}")'),
    good: example('jsonencode({ auths = {} })'),
    outcome: 'apply-error',
    evidence: 'run',
    source: 'The API server.',
  },
  *check(model) {
    for (const place of secrets(model)) {
      const { field, channel, object } = place;
      const type = field.get('type');
      const needs = NEEDS.get(type.string ?? '');
      if (needs) yield* contentFindings(place, needs);
      if (mayBePatch(object)) continue;
      if (needs) yield* keyFindings(place, type, needs);
      const account = field.get('metadata', 'annotations', ACCOUNT_ANNOTATION);
      if (type.string !== 'kubernetes.io/service-account-token' || !isBlank(account)) continue;
      yield refused(channel, type, `A token's Secret must name its account in the annotation ${ACCOUNT_ANNOTATION}.`, {
        because: [account],
      });
    }
  },
};

function keyFindings(place: Place, type: Field, { keys, isAny }: Needs): Finding[] {
  const maps = dataMaps(place).map(({ map }) => map);
  const missing = keys.filter((key) => maps.every((map) => map.get(key).isAbsent));
  if (missing.length < (isAny ? keys.length : 1)) return [];
  const problem = `A Secret of this type needs the key ${listOf(missing, isAny ? 'or' : 'and')}.`;
  const others = maps.flatMap(entriesIn).filter(({ name }) => !keys.includes(name));
  const [key = '', ...rest] = missing;
  const misspelled = rest.length === 0 || isAny ? others.find(({ name }) => didYouMean(name, [key])) : undefined;
  return [
    refused(place.channel, type, problem, {
      because: maps,
      fixes: () => [misspelled && renameFix(misspelled, key, 'review'), setFix(type, 'Opaque', 'review')],
    }),
  ];
}

function contentFindings(place: Place, { keys: [key = ''], content }: Needs): Finding[] {
  // Plain text comes first, and replaces the same key in Base64.
  const source = content && dataMaps(place).find(({ map }) => !map.get(key).isAbsent);
  const entry = source?.map.get(key);
  const written = entry?.string;
  const text = source?.isBase64 && written !== undefined ? fromBase64(written)?.toString() : written;
  if (!entry || text === undefined || (content === 'JSON' ? isJsonObject(text) : text !== '')) return [];
  const isEncodedTwice = isJsonObject(fromBase64(text)?.toString() ?? '');
  return [
    refused(place.channel, entry, `${key} ${content === 'JSON' ? 'must be a JSON object' : 'may not be empty'}.`, {
      onName: true,
      because: [place.field.get('type')],
      remedy: isEncodedTwice ? 'It is encoded as Base64 once too often.' : undefined,
    }),
  ];
}

function isJsonObject(text: string): boolean {
  try {
    const parsed: unknown = JSON.parse(text);
    return typeof parsed === 'object' && !Array.isArray(parsed);
  } catch {
    return false;
  }
}
