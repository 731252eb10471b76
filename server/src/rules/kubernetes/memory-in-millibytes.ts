import { allAmounts, quantityOf } from '../../kube/parts/quantities';
import { sizeLimits } from '../../kube/parts/workloads';
import { setFix } from '../fixes';
import type { Rule } from '../rule';
import { resources } from './support/examples';

const IN_BYTES = ['memory', 'storage', 'ephemeral-storage'];

/** The server itself prints 0.1Gi as 107374182400m, and people copy that. From a megabyte up it is taken as meant. */
const MEGABYTE_IN_MILLIBYTES = 1e9;

export const memoryInMillibytes: Rule = {
  id: 'memory-in-millibytes',
  severity: 'warning',
  isLocal: true,
  doc: {
    summary: 'An amount of memory or storage ends in m, which means thousandths of a byte.',
    why: '`512m` is a valid quantity: about half a byte. The server stores it as written, and Terraform prints no warning. Megabytes are `M`, and mebibytes `Mi`.',
    bad: resources('limits = { memory = "512m" }'),
    good: resources('limits = { memory = "512Mi" }'),
    outcome: 'silently-ignored',
    evidence: 'run',
    source: 'The object that the API server stores.',
  },
  *check(model) {
    const amounts = allAmounts(model).filter(({ field }) => IN_BYTES.includes(field.name));
    for (const { field } of [...amounts, ...sizeLimits(model)]) {
      const number = field.string?.slice(0, -1);
      if (quantityOf(field)?.suffix !== 'm' || !(Number(number) > 0 && Number(number) < MEGABYTE_IN_MILLIBYTES))
        continue;
      yield {
        at: field,
        message: `${field.quoted} counts thousandths of a byte, and is applied as written. Use Mi or M for megabytes.`,
        fixes: () => ['Mi', 'M'].map((unit) => setFix(field, `${number}${unit}`, 'review')),
      };
    }
  },
};
