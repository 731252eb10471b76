import type { TypeConstraint } from '../../../eval/convert';
import { query, scratchQuery } from '../../../eval/model';
import type { ModuleInstance } from '../../../eval/module-instance';
import { readableCalls } from '../../../eval/readable-calls';
import { evaluateWhole } from '../../../eval/scope';
import { hasFailed, type Value } from '../../../eval/value';
import { declaredType, givenValue } from '../../../eval/variables';
import type { Block } from '../../../syntax/ast';
import { attributeNamed } from '../../../syntax/walk';
import type { Span } from '../../../text/span';
import { isSurelyCalled } from './reach';

/** A value for a variable, before it is converted. */
export interface Input {
  readonly name: string;
  readonly block: Block;
  readonly type: TypeConstraint | undefined;
  readonly module: ModuleInstance;
  readonly value: Value;
  /** The expression that gives it, unless that is in Terragrunt's files. */
  readonly written: Span | undefined;
  readonly isDefault: boolean;
}

/** The module instances that certainly exist and whose inputs the user gives, downloaded ones too. */
export const receiversOf = query((model): readonly ModuleInstance[] => {
  const readable = new Set(readableCalls(model).map(({ block }) => block));
  return model.moduleInstances.filter(
    (each) => isSurelyCalled(each) && (each.call ? readable.has(each.call.block) : !each.module.isIncomplete),
  );
});

export function givenAt({ call, model }: ModuleInstance, name: string): Span | undefined {
  return (call ? attributeNamed(call.block.body, name) : model.variablesFiles.assignments.get(name))?.value.span;
}

/** What callers, variables files and Terragrunt give, and each default once, whether or not it is used. */
export const inputsOf = scratchQuery((model): readonly Input[] => {
  const inputs: Input[] = [];
  const types = new Map<Block, TypeConstraint | undefined>();
  for (const module of receiversOf(model)) {
    for (const [name, block] of module.module.variables) {
      const fallback =
        types.has(block) || module.isDownloaded ? undefined : attributeNamed(block.body, 'default')?.value;
      if (!types.has(block)) types.set(block, declaredType(block, model));
      const type = types.get(block);
      const variable = { name, block, type, module };
      const isChecked = (type && type.kind !== 'any') || attributeNamed(block.body, 'nullable');
      const value = isChecked ? givenValue(name, module) : undefined;
      if (value && !hasFailed(value))
        inputs.push({ ...variable, value, written: givenAt(module, name), isDefault: false });
      if (fallback && isChecked)
        inputs.push({
          ...variable,
          value: evaluateWhole(fallback, model.constants),
          written: fallback.span,
          isDefault: true,
        });
    }
  }
  return inputs;
});

/** A part of an input, and the part of the type that it must fit. */
export interface TypedPart {
  readonly value: Value;
  readonly type: TypeConstraint;
}

/** The value and its parts at every depth, as far as their kinds fit the type. */
export function* typedParts(value: Value, type: TypeConstraint): Iterable<TypedPart> {
  if (value.maybe || type.kind === 'any') return;
  yield { value, type };
  if (value.kind === 'list' && type.kind !== 'map') {
    for (const [index, item] of value.items.entries()) {
      const wanted =
        type.kind === 'tuple' && value.exact ? type.elements[index] : 'element' in type ? type.element : undefined;
      if (wanted) yield* typedParts(item, wanted);
    }
  }
  if (value.kind !== 'object') return;
  for (const [name, entry] of value.entries) {
    const wanted =
      type.kind === 'object' ? type.attributes.get(name)?.type : type.kind === 'map' ? type.element : undefined;
    if (wanted) yield* typedParts(entry.value, wanted);
  }
}
