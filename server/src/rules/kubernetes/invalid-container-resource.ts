import type { Field } from '../../eval/field';
import type { Channel } from '../../kube/channels';
import { qualifiedNameProblem } from '../../kube/names';
import { amountsIn, containerResources, quantityOf } from '../../kube/parts/quantities';
import { compareQuantities, isMultipleOf, parseQuantity, type Quantity } from '../../kube/quantity';
import { didYouMean, sameSpelling } from '../../text/suggest';
import { quote } from '../../text/words';
import { renameFix, setFix } from '../fixes';
import type { Finding, Rule } from '../rule';
import { resources } from './support/examples';
import { refused } from './support/refusal';

const STANDARD = ['cpu', 'memory', 'ephemeral-storage'];
const HUGE_PAGES = 'hugepages-';

export const invalidContainerResource: Rule = {
  id: 'invalid-container-resource',
  severity: 'error',
  isLocal: true,
  doc: {
    summary:
      'A container asks for a resource that does not exist, or for an extended one in a way that is not allowed.',
    why: 'Without a domain, only `cpu`, `memory`, `ephemeral-storage` and `hugepages-SIZE` exist. An extended resource such as `nvidia.com/gpu` comes in whole units and cannot be overcommitted: give a limit alone, or an equal request. The same goes for huge pages, which also need an amount of CPU or memory beside them.',
    bad: resources('requests = { "nvidia.com/gpu" = 1 }'),
    good: resources('limits = { "nvidia.com/gpu" = 1 }'),
    outcome: 'apply-error',
    evidence: 'run',
    source: 'The API server.',
  },
  *check(model) {
    for (const { field, channel } of containerResources(model)) {
      for (const amount of amountsIn(field)) {
        const problem = amountProblem(amount, field);
        if (problem) yield refused(channel, amount, problem);
        yield* nameFindings(channel, amount);
      }
      for (const request of field.get('requests').entries()) {
        yield* overcommitFindings(channel, request, field.get('limits', request.name));
      }
    }
  },
};

function isExtended(name: string): boolean {
  return name.includes('/') && !name.includes('kubernetes.io/');
}

function nameFindings(channel: Channel, amount: Field): Finding[] {
  const { name } = amount;
  const isValid = name.includes('/')
    ? !qualifiedNameProblem(name)
    : STANDARD.includes(name) || name.startsWith(HUGE_PAGES);
  if (isValid) return [];
  const meant = name === 'mem' ? 'memory' : name === 'storage' ? 'ephemeral-storage' : didYouMean(name, STANDARD);
  return [
    refused(channel, amount, `${quote(name)} is not a resource of containers.`, {
      onName: true,
      remedy: 'Use cpu, memory, ephemeral-storage, or a name with a domain such as nvidia.com/gpu.',
      fixes: () => (meant ? [renameFix(amount, meant, sameSpelling(name, STANDARD) ? 'safe' : 'review')] : []),
    }),
  ];
}

function amountProblem(amount: Field, all: Field): string | undefined {
  const { name } = amount;
  const quantity = quantityOf(amount);
  if (!quantity) return undefined;
  if (isExtended(name)) return isMultipleOf(quantity, 0) ? undefined : `${quote(name)} comes only in whole units.`;
  if (!name.startsWith(HUGE_PAGES)) return undefined;
  if (!isWholePages(quantity, parseQuantity(name.slice(HUGE_PAGES.length))))
    return `${amount.quoted} is not a whole number of these pages.`;
  const isAlone = ['limits', 'requests'].every(
    (list) => all.get(list, 'cpu').isAbsent && all.get(list, 'memory').isAbsent,
  );
  return isAlone ? 'Huge pages need an amount of cpu or memory beside them.' : undefined;
}

function isWholePages(amount: Quantity, page: Quantity | undefined): boolean {
  const bytes = ({ coefficient, exponent }: Quantity): number => Math.ceil(Number(coefficient) * 10 ** exponent);
  return page !== undefined && bytes(amount) % bytes(page) === 0;
}

function overcommitFindings(channel: Channel, request: Field, limit: Field): Finding[] {
  const { name, string: text } = request;
  if (!request.isSet || !(isExtended(name) || name.startsWith(HUGE_PAGES))) return [];
  const [asked, most] = [quantityOf(request), quantityOf(limit)];
  if (!limit.isAbsent && !(asked && most && compareQuantities(asked, most) < 0)) return [];
  return [
    refused(channel, request, `${quote(name)} cannot be overcommitted, so its request needs an equal limit.`, {
      because: [limit],
      fixes: () => (text === undefined ? [] : [setFix(limit, text, 'review')]),
    }),
  ];
}
