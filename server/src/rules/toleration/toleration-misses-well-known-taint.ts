import { setFields } from '../../edit/fields';
import { EFFECTS, type Toleration } from '../../kube/tolerations';
import { didYouMean } from '../../text/suggest';
import { listOf } from '../../text/words';
import { fix, setFix } from '../fixes';
import type { Finding, Rule } from '../rule';
import { tolerating } from './support/examples';
import { allTolerations } from '../../estate/sites';
import { WELL_KNOWN_TAINTS, wellKnownTaint } from '../../platforms/well-known-taints';

/** Only Kubernetes names taints in this domain, so a near miss there is no taint of the user's own. */
const OWN_DOMAIN = /^[^/]*\b(kubernetes|k8s)\.io\//;

const KEYS = WELL_KNOWN_TAINTS.map(({ key }) => key);

export const tolerationMissesWellKnownTaint: Rule = {
  id: 'toleration-misses-well-known-taint',
  severity: 'information',
  isLocal: true,
  doc: {
    summary: 'A toleration is close to a well-known taint, and does not match it.',
    why: "A toleration that matches nothing is valid, so nothing says that it has no effect. This rule compares it with the taints that Kubernetes and the platforms set: a key that is a letter or two off, an effect that the taint does not have, or `Equal` with another value than the taint's. It is only advice, because you may set such a taint yourself.",
    bad: tolerating('key    = "kubernetes.azure.com/scalesetpriority"', 'value  = "Spot"', 'effect = "NoSchedule"'),
    good: tolerating('key    = "kubernetes.azure.com/scalesetpriority"', 'value  = "spot"', 'effect = "NoSchedule"'),
    outcome: 'advice',
    evidence: 'source',
    source: "The Kubernetes reference of well-known labels, annotations and taints, and the platforms' documentation.",
  },
  *check(model) {
    for (const toleration of allTolerations(model)) {
      const finding = keyMiss(toleration) ?? effectMiss(toleration) ?? valueMiss(toleration);
      if (finding) yield finding;
    }
  },
};

function keyMiss({ key, terms }: Toleration): Finding | undefined {
  if (!terms.key || !OWN_DOMAIN.test(terms.key) || wellKnownTaint(terms.key)) return undefined;
  // People name roles freely, and RKE spells this one without the hyphen.
  const meant = terms.key.startsWith('node-role.') ? undefined : didYouMean(terms.key, KEYS);
  if (!meant) return undefined;
  const message = `Kubernetes sets no taint ${key.quoted}, so this toleration may match nothing. Did you mean ${meant}?`;
  return { at: key, message, fixes: () => [setFix(key, meant, 'review')] };
}

function effectMiss({ key, effect, seconds, terms }: Toleration): Finding | undefined {
  const effects = wellKnownTaint(terms.key)?.effects ?? [];
  const [usual] = effects;
  if (!usual || !terms.effect || !EFFECTS.includes(terms.effect) || effects.includes(terms.effect)) return undefined;
  const written = effect.isAbsent ? `${terms.effect}, since its effect is left out` : terms.effect;
  return {
    at: effect.isAbsent ? key : effect,
    because: [key, effect],
    message: `The taint ${key.quoted} is set with the effect ${listOf(effects, 'or')}, and this toleration is only for ${written}. It matches nothing, unless you set such a taint yourself.`,
    fixes: () => [seconds.isAbsent ? setFix(effect, usual, 'review') : undefined],
  };
}

function valueMiss({ field, key, operator, value, terms }: Toleration): Finding | undefined {
  const taint = wellKnownTaint(terms.key);
  // A taint whose effect people choose is one whose value they choose too.
  const usual = taint?.isCondition ? '' : taint?.effects.length ? taint.value : undefined;
  if (usual === undefined || terms.operator !== 'Equal' || terms.value === undefined || terms.value === usual)
    return undefined;
  return {
    at: value.isAbsent ? key : value,
    because: [key, operator],
    message: `The taint ${key.quoted} is set with ${usual ? `the value "${usual}"` : 'no value'}, and Equal matches only the same value. This toleration matches nothing, unless you set such a taint yourself.`,
    fixes: () => [
      usual ? setFix(value, usual, 'review') : undefined,
      fix(
        'Use the operator Exists, to tolerate any value',
        'review',
        setFields(field, { operator: 'Exists', value: undefined }),
      ),
    ],
  };
}
