import { setValue } from '../../edit/fields';
import type { Field } from '../../eval/field';
import { ignoresChanges } from '../../eval/lifecycle';
import { KUBECTL, RENDERED, TYPED } from '../../kube/channels';
import { dataMaps, entriesIn, fromBase64 } from '../../kube/parts/data';
import { dataObjects } from '../../kube/parts/objects';
import type { Place } from '../../kube/parts/places';
import { computedFieldsOf, INCONSISTENT } from '../computed-fields';
import { fix } from '../fixes';
import type { Finding, Rule } from '../rule';
import { resource } from './support/examples';
import { refused } from './support/refusal';

export const dataNotBase64: Rule = {
  id: 'data-not-base64',
  severity: 'error',
  isLocal: true,
  doc: {
    summary: 'A value that a ConfigMap or a Secret takes in Base64 is something else.',
    why: "`binary_data` is Base64, and so is a Secret's `data` in a manifest, though not in `kubernetes_secret_v1`. Use `base64encode()` or `filebase64()`. Base64 with line breaks, as a heredoc or the `base64` command leaves them, is accepted and comes back without them, which causes a perpetual diff.",
    bad: resource('secret_v1', 'binary_data = { motto = "open late" }'),
    good: resource('secret_v1', 'binary_data = { motto = base64encode("open late") }'),
    outcome: 'apply-error',
    evidence: 'run',
    source: 'The kubernetes provider and the API server.',
  },
  check: (model) =>
    dataObjects(model).flatMap((place) =>
      dataMaps(place).flatMap(({ map, isBase64 }) =>
        isBase64 ? entriesIn(map).flatMap((entry) => entryFindings(place, entry)) : [],
      ),
    ),
};

/** Neither a message nor a fix's title shows the value, which may be a secret. */
function entryFindings({ channel, object }: Place, entry: Field): Finding[] {
  const text = entry.string;
  if (text === undefined || entry.parent?.name.endsWith('_wo')) return [];
  const stored = fromBase64(text)?.toString('base64');
  if (stored === undefined) {
    const refusal = 'The provider refuses it at apply.';
    return [
      refused(channel === TYPED ? { ...channel, refusal } : channel, entry, 'The value of this key is not Base64.', {
        onName: true,
        providerChecks: object.kind === 'ConfigMap',
        remedy: 'Encode it.',
        fixes: () => [fix('Encode the value', 'review', setValue(entry, Buffer.from(text).toString('base64')))],
      }),
    ];
  }
  if (stored === text || channel === KUBECTL || channel === RENDERED) return [];
  if (channel === TYPED ? ignoresChanges(entry) : !computedFieldsOf(entry).isAbsent) return [];
  return [
    {
      at: entry,
      onName: true,
      severity: channel === TYPED ? 'warning' : 'error',
      message: `The server gives this Base64 back without line breaks or spare bits, so ${channel === TYPED ? 'it causes a perpetual diff' : INCONSISTENT}. Write it as the server does.`,
      fixes: () => [fix('Write the Base64 as the server does', 'review', setValue(entry, stored))],
    },
  ];
}
