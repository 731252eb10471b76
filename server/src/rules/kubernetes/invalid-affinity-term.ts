import { allAffinities } from '../../estate/sites';
import type { Field } from '../../eval/field';
import { type Channel, TYPED } from '../../kube/channels';
import { hasNothing } from '../../kube/label-selector';
import { dnsLabelProblem, qualifiedNameProblem } from '../../kube/names';
import { REQUIRED } from '../../kube/parts/affinity';
import { deployment } from '../examples';
import { removeFix, setFix } from '../fixes';
import type { Finding, Rule } from '../rule';
import { isBlank, vacantFirst } from '../../kube/presence';
import { block } from './support/examples';
import { refused } from './support/refusal';
import { syntaxFindings } from './support/syntax-findings';

function example(weight: number): string {
  const selector = block('label_selector', 'match_labels = { app = "web" }');
  const term = block('pod_affinity_term', 'topology_key = "kubernetes.io/hostname"', selector);
  const preferred = 'affinity.pod_anti_affinity.preferred_during_scheduling_ignored_during_execution';
  return deployment(block(preferred, `weight = ${weight}`, term));
}

export const invalidAffinityTerm: Rule = {
  id: 'invalid-affinity-term',
  severity: 'error',
  isLocal: true,
  doc: {
    summary: 'An affinity term lacks its weight, its topology key or its content.',
    why: 'A preference has a weight from 1 to 100. A term of pod affinity or anti-affinity names the node label that says what counts as the same place. Required node affinity needs at least one term, and the provider sends none when the first is empty.',
    bad: example(0),
    good: example(100),
    outcome: 'apply-error',
    evidence: 'run',
    source: 'The API server.',
  },
  *check(model) {
    for (const { channel, field, preferences, podTerms } of allAffinities(model)) {
      for (const preference of preferences) yield* weightFindings(channel, preference.get('weight'));
      for (const term of podTerms) {
        if (term.name.startsWith('required_') && term.parent && vacantFirst(term.parent)) continue;
        yield* topologyKeyFindings(channel, term.get('topologyKey'));
        for (const namespace of term.each('namespaces')) yield* syntaxFindings(channel, namespace, dnsLabelProblem);
      }
      for (const required of field.each('nodeAffinity', REQUIRED)) {
        const terms = required.get('nodeSelectorTerms');
        const [first] = terms.items();
        const sendsNone = channel === TYPED && first !== undefined && !first.maybe && isEmptyTerm(first);
        if (!sendsNone && !hasNothing(terms)) continue;
        const problem = sendsNone
          ? 'The first term is empty, so the provider sends none.'
          : `Required node affinity has no ${terms.name}.`;
        yield refused(channel, first ?? terms, problem, {
          remedy: 'Give it an expression, or leave the whole requirement out.',
          fixes: () => [removeFix(first && terms.items().length > 1 ? first : required, 'review')],
        });
      }
    }
  },
};

function isEmptyTerm(term: Field): boolean {
  return hasNothing(term.get('matchExpressions')) && hasNothing(term.get('matchFields'));
}

function weightFindings(channel: Channel, weight: Field): Finding[] {
  const number = weight.isAbsent && !weight.schema?.required ? 0 : weight.number;
  if (number === undefined || (number >= 1 && number <= 100)) return [];
  const fixes: Finding['fixes'] = () => [setFix(weight, number > 100 ? 100 : 1, 'review')];
  return [refused(channel, weight, 'A preference needs a weight from 1 to 100.', { fixes })];
}

function topologyKeyFindings(channel: Channel, key: Field): Finding[] {
  if (!isBlank(key)) return syntaxFindings(channel, key, qualifiedNameProblem);
  return [
    refused(channel, key, `The term has no ${key.name}.`, {
      providerChecks: key.isAbsent && key.schema?.required,
      remedy: 'Name the node label that says what counts as the same place.',
      fixes: () =>
        ['kubernetes.io/hostname', 'topology.kubernetes.io/zone'].map((label) => setFix(key, label, 'review')),
    }),
  ];
}
