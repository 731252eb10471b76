import type { Field } from '../../eval/field';
import { type Channel, TYPED } from '../../kube/channels';
import { inManifests, mayBePatch, type Places } from '../../kube/parts/places';
import * as at from '../../kube/parts/workloads';
import { removeFix } from '../fixes';
import type { Finding, Rule } from '../rule';
import { container } from './support/examples';
import { namesOf, refused } from './support/refusal';
import { type Row, tableFindings, whole } from './support/table';

const HANDLERS = ['httpGet', 'tcpSocket', 'exec'];

const ROWS = [
  exactlyOne(at.probes, [...HANDLERS, 'grpc']),
  exactlyOne(at.hooks, [...HANDLERS, 'sleep']),
  exactlyOne(at.valueSources, ['secretKeyRef', 'configMapKeyRef', 'fieldRef', 'resourceFieldRef', 'fileKeyRef']),
  exactlyOne(at.envSources, ['secretRef', 'configMapRef']),
  exactlyOne(at.downwardFiles, ['fieldRef', 'resourceFieldRef']),
  exactlyOne(at.failureRules, ['onExitCodes', 'onPodConditions']),
  atMostOne(at.volumes, (volume) => sourcesOf(volume).filter(({ name }) => !UNSENT.includes(name))),
  atMostOne(inManifests(at.projections), sourcesOf),
  atMostOne(at.variables, (variable) =>
    variable.get('value').string === '' ? [] : [variable.get('valueFrom'), variable.get('value')].filter(hasContent),
  ),
];

/** A server on which their feature is off drops these before it counts. */
const GATED = ['fileKeyRef', 'clusterTrustBundle', 'podCertificate', 'image'];

/** The provider does not send these for a pod, or not in every release. */
const UNSENT = ['local', 'ceph_fs'];

const PROBE = 'readiness_probe {\n  tcp_socket {\n    port = 80\n  }\n}';

export const notExactlyOneSource: Rule = {
  id: 'not-exactly-one-source',
  severity: 'error',
  isLocal: true,
  doc: {
    summary: 'A probe, a hook, a variable or a volume has none, or several, of the things that it needs one of.',
    why: 'A probe and a lifecycle hook have one handler. An environment variable has a `value` or a `value_from`, and the latter has one source, as do `env_from` and a volume.',
    bad: container(PROBE.replace('\n', '\n  exec {\n    command = ["true"]\n  }\n\n')),
    good: container(PROBE),
    outcome: 'apply-error',
    evidence: 'run',
    source: 'The API server.',
  },
  check: (model) => tableFindings(model, ROWS),
};

function exactlyOne(places: Places, names: readonly string[]): Row {
  return whole(places, (field, { channel, object }) => {
    const choices = names.map((name) => field.get(name));
    if (!choices.every(({ isAbsent }) => isAbsent) || mayBePatch(object))
      return severalFindings(channel, field, choices);
    const offered = choices.filter(({ schema }) => channel !== TYPED || schema);
    return [refused(channel, field, `${field.name} needs one of ${namesOf(offered, 'or')}, and has none.`)];
  });
}

function atMostOne(places: Places, choicesIn: (holder: Field) => readonly Field[]): Row {
  return whole(places, (field, { channel }) => severalFindings(channel, field, choicesIn(field)));
}

function sourcesOf(holder: Field): Field[] {
  return holder.entries().filter(({ value, isBlocks }) => isBlocks || value?.kind === 'object');
}

/** A string that is all holes may turn out empty. */
function hasContent({ value }: Field): boolean {
  return value?.kind !== 'unknown' || (value.pieces?.some(({ text }) => text) ?? false);
}

function severalFindings(channel: Channel, field: Field, choices: readonly Field[]): Finding[] {
  const set = choices.filter(({ isSet, maybe, name }) => isSet && !maybe && !GATED.includes(name));
  if (set.length < 2) return [];
  const problem = `${field.name} has ${namesOf(set)}, and may have only one of them.`;
  const fixes: Finding['fixes'] = () => (set.length === 2 ? set.map((each) => removeFix(each, 'review')) : []);
  return [refused(channel, field, problem, { because: set, fixes })];
}
