import { isMultipleOf, canonicalQuantity, parseQuantity, roundedToMilli, storedQuantity } from '../../kube/quantity';
import { setFix } from '../fixes';
import type { Rule } from '../rule';
import { computedFieldsOf, INCONSISTENT, isComputed } from '../computed-fields';
import { deploymentManifest } from '../manifest-examples';
import { comparedParts } from '../../kube/api-parts';
import type { Part } from '../../kube/walk';

export const manifestQuantityRewritten: Rule = {
  id: 'manifest-quantity-rewritten',
  severity: 'error',
  isLocal: true,
  doc: {
    summary: 'A kubernetes_manifest spells a quantity differently from the server.',
    why: 'The server stores `0.5` as `500m`, `2000m` as `2`, `1024Mi` as `1Gi` and `2.5Gi` as `2560Mi`, and a port of `080` as `80`. Typed resources compare quantities by value, but `kubernetes_manifest` compares the text, so the object is created and the apply then fails with "Provider produced inconsistent result".',
    bad: deploymentManifest({ resources: { limits: { cpu: '2000m' } } }),
    good: deploymentManifest({ resources: { limits: { cpu: '2' } } }),
    outcome: 'apply-error',
    evidence: 'run',
    source: 'The kubernetes provider against an API server.',
  },
  *check(model) {
    for (const part of comparedParts(model)) {
      const { field } = part;
      const { stored, isRounded } = storedForm(part) ?? {};
      if (stored === undefined || stored === field.string || isComputed(part)) continue;
      yield {
        at: field,
        because: [computedFieldsOf(field)],
        message: `The server rewrites ${field.quoted}${field.marks?.sensitive ? '' : ` as "${stored}"`}, so ${INCONSISTENT}. Write it as the server does.`,
        fixes: () => [setFix(field, stored, isRounded ? 'review' : 'safe')],
      };
    }
  },
};

function storedForm({ field, type, parent }: Part): { stored: string; isRounded: boolean } | undefined {
  if (type?.kind === 'int-or-string' && /^\+?\d{1,9}$/.test(field.string ?? '')) {
    return { stored: String(Number(field.string)), isRounded: false };
  }
  const text = type?.kind === 'quantity' ? field.string?.trim() : undefined;
  const quantity = text === undefined ? undefined : parseQuantity(text);
  if (text === undefined || !quantity || quantity.coefficient < 0n) return undefined;
  // Only maps of resources are rounded.
  const isRounded = parent?.type?.kind === 'map' && !isMultipleOf(quantity, -3);
  return {
    stored: isRounded ? canonicalQuantity(roundedToMilli(quantity)) : storedQuantity(text, quantity),
    isRounded,
  };
}
