import type { Field } from '../../eval/field';
import { type Channel, TYPED } from '../../kube/channels';
import { below } from '../../kube/parts/places';
import { allAmounts, claimResources, quantityOf } from '../../kube/parts/quantities';
import { resourceReferences, sizeLimits } from '../../kube/parts/workloads';
import { quantityReadings } from '../../kube/quantity';
import { setFix } from '../fixes';
import type { Finding, Rule } from '../rule';
import { resources } from './support/examples';
import { refused } from './support/refusal';

const UNNAMED = 'The provider refuses it at apply, without naming the field.';

const divisors = below(resourceReferences, 'divisor');

/** Maps of quantities in typed resources without pods. In a manifest, the API's types cover them. */
const OTHER_AMOUNTS = [
  { type: 'kubernetes_persistent_volume', paths: ['spec.capacity'], providerChecks: true },
  { type: 'kubernetes_resource_quota', paths: ['spec.hard'], providerChecks: true },
  {
    type: 'kubernetes_limit_range',
    paths: ['min', 'max', 'default', 'default_request', 'max_limit_request_ratio'].map((name) => `spec.limit.${name}`),
    mayBeNegative: true,
  },
];

export const invalidQuantity: Rule = {
  id: 'invalid-quantity',
  severity: 'error',
  isLocal: true,
  doc: {
    summary: 'An amount of CPU, memory or storage is not a quantity, or is negative.',
    why: 'A quantity is a number, directly followed by nothing, by one of `n u m k M G T P E Ki Mi Gi Ti Pi Ei`, or by an exponent. There is no `B`, and letter case matters. The error at apply quotes a regular expression and names no field. This covers containers, claims, volumes, quotas and limit ranges.',
    bad: resources('limits = { memory = "512MB" }'),
    good: resources('limits = { memory = "512Mi" }'),
    outcome: 'apply-error',
    evidence: 'run',
    source: 'The kubernetes provider and the API server.',
  },
  *check(model) {
    const ofClaims = new Set(claimResources(model).map(({ field }) => field));
    for (const { field, channel } of allAmounts(model)) {
      // Of a claim's amounts, the server looks only at the storage that it requests.
      const isOfClaim = field.parent?.parent !== undefined && ofClaims.has(field.parent.parent);
      const mayBeNegative = isOfClaim && (field.name !== 'storage' || field.parent?.name !== 'requests');
      yield* quantityFindings(channel, field, { mayBeNegative });
    }
    for (const { field, channel } of [...sizeLimits(model), ...divisors(model)])
      yield* quantityFindings(channel, field, { providerChecks: true });
    for (const { type, paths, ...checks } of OTHER_AMOUNTS) {
      for (const { body } of model.declared(type, `${type}_v1`)) {
        const amounts = paths.flatMap((path) => body.each(...path.split('.'))).flatMap((map) => map.entries());
        for (const amount of amounts) yield* quantityFindings(TYPED, amount, checks);
      }
    }
  },
};

function quantityFindings(
  channel: Channel,
  field: Field,
  { providerChecks = false, mayBeNegative = false },
): Finding[] {
  const [text, quantity] = [field.string, quantityOf(field)];
  if (quantity)
    return quantity.coefficient < 0n && !mayBeNegative
      ? [refused(channel, field, `${field.name} may not be negative.`)]
      : [];
  // The server trims the text first, and the provider does not.
  if (text === undefined || (channel !== TYPED && text !== text.trim())) return [];
  const isCpu = /^(requests\.|limits\.)?cpu$/.test(field.name);
  const readings = isCpu ? cpuReadings(text) : quantityReadings(text);
  const atApply = channel === TYPED && !providerChecks;
  return [
    refused(atApply ? { ...channel, refusal: UNNAMED } : channel, field, `${field.quoted} is not a quantity.`, {
      providerChecks,
      remedy: `Write a number and a unit without a space, as in ${isCpu ? '500m or 2' : '512Mi or 1G'}.`,
      fixes: () => readings.map((reading) => setFix(field, reading, readings.length === 1 ? 'safe' : 'review')),
    }),
  ];
}

function cpuReadings(text: string): string[] {
  const [, number, unit = ''] = /^(\d+(?:\.\d+)?) ?(m|millicores?|cores?|v?cpus?)?$/i.exec(text.trim()) ?? [];
  return number === undefined ? [] : [/^m/i.test(unit) ? `${number}m` : number];
}
