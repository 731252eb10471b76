import { nearestShape } from '../../schema/history';
import type { Shape } from '../../schema/types';
import { isNearMiss } from '../../text/near-miss';
import { listOf, quote } from '../../text/words';
import { deployment } from '../examples';
import { choiceFixes } from '../fixes';
import type { Fix, Rule } from '../rule';
import { KUBERNETES } from './support/schema-examples';
import { judge } from './support/judge';
import { allowingForNewer, lastRead, readUpTo } from './support/newer';
import { usesWhere } from '../schema-uses';

const MOST_LISTED = 8;

export const valueNotAllowed: Rule = {
  id: 'value-not-allowed',
  severity: 'error',
  fallback: true,
  isLocal: true,
  doc: {
    summary: 'A value is not one of those that the provider allows for its argument.',
    why: '`terraform validate` refuses a literal. A value that comes from a variable passes it, and fails at plan. When the module may get a release newer than the bundled ones, a value that is no near miss of an allowed one is only a note.',
    bad: KUBERNETES + deployment('dns_policy = "clusterFirst"'),
    good: KUBERNETES + deployment('dns_policy = "ClusterFirst"'),
    outcome: 'validate-error',
    evidence: 'run',
    source: 'The values that `terraform validate` lists when it refuses one, in each probed release',
  },
  *check(model) {
    const restricted = usesWhere(model, ({ history = [] }) => {
      if (!history.some(({ shape }) => shape?.values)) return undefined;
      return ({ string }) => string === undefined || history.some(({ shape }) => refuses(shape, string));
    });
    for (const { field: argument, schema, parent, provider } of restricted) {
      for (const field of argument.value?.kind === 'list' ? argument.items() : [argument]) {
        const written = field.string;
        if (written === undefined) continue;
        const newest = lastRead(schema);
        const judgement = judge(readUpTo(provider, newest), parent, schema, (shape) => refuses(shape, written));
        if (!judgement?.hitsNewest) continue;
        const allowed = (nearestShape(schema, judgement.release).values ?? []).filter(Boolean);
        const shown = allowed.slice(0, MOST_LISTED).map(quote);
        const choices = listOf(allowed.length > MOST_LISTED ? [...shown, 'another of those on hover'] : shown, 'or');
        const isSlip = written === '' || allowed.some((value) => isNearMiss(written, value));
        const needsReview = !judgement.isCertain || schema.forcesReplacement;
        const finding = judgement.qualify({
          at: field,
          evenIfUnused: true,
          message: `The provider refuses ${field.quoted} for ${field.name}. Use ${choices}.`,
          fixes: () =>
            choiceFixes(field, allowed).map((fix): Fix | undefined =>
              fix && needsReview ? { ...fix, safety: 'review' } : fix,
            ),
        });
        yield isSlip ? finding : allowingForNewer(finding, provider, newest);
      }
    }
  },
};

function refuses(shape: Shape | undefined, written: string): boolean {
  if (!shape?.values || shape.values.includes(written)) return false;
  return !shape.ignoreCase || !shape.values.some((value) => value.toLowerCase() === written.toLowerCase());
}
