import { headerOf } from '../../../eval/body';
import { convert, type TypeConstraint } from '../../../eval/convert';
import { declaredType } from '../../../eval/variables';
import { sampleOf } from './choices';
import { failuresIn, falliblePlaces } from './failures';
import { gatesOf } from './places';
import type { FailingSetting } from './switches';
import { variablesBehind } from './syntax';
import { isForbidden, trialOf, trialQuery } from './trials';

/** Where a module fails on the null that stands for an optional attribute which a caller leaves out. */
export const failingOmissions = trialQuery((alone): readonly FailingSetting[] => {
  const { module } = alone.root;
  return [...module.variables].flatMap(([name, block]) => {
    const type = declaredType(block, alone);
    if (!type || !hasOptional(type)) return [];
    const span = headerOf(block);
    const readers = falliblePlaces(module).filter((place) =>
      [place.expression, ...gatesOf(place)].some((each) => variablesBehind(module, each).has(name)),
    );
    const isNested = partsOf(type).some(
      (part) =>
        part.kind === 'object' && [...part.attributes.values()].some((each) => each.optional && hasOptional(each.type)),
    );
    return (isNested ? [undefined, hasOptional] : [undefined]).flatMap((fills) => {
      const words = `var.${name} set and its ${fills ? 'innermost ' : ''}optional attributes left out`;
      const setting = [{ name, value: convert(sampleOf(type, span, fills), type), words, isSample: true }];
      const failures = readers
        .flatMap((place) => [...trialOf(alone, setting).visits(place)].flatMap(failuresIn))
        .filter(({ kind, subject }) => kind === 'null' && subject?.value.origin.span === span);
      const isRefused = failures.length > 0 && isForbidden(alone, setting, new Set([name]));
      return isRefused ? [] : failures.map((failure) => ({ failure, setting }));
    });
  });
});

/** Whether an attribute at some depth is null when it is left out. */
function hasOptional(type: TypeConstraint): boolean {
  return partsOf(type).some(
    (part) => part.kind === 'object' && [...part.attributes.values()].some((each) => each.optional && !each.default),
  );
}

function partsOf(type: TypeConstraint): TypeConstraint[] {
  const inner =
    type.kind === 'object'
      ? [...type.attributes.values()].map((each) => each.type)
      : 'element' in type
        ? [type.element]
        : [];
  return [type, ...inner.flatMap(partsOf)];
}
