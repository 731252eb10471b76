import { evaluateBody } from '../eval/body';
import { Field } from '../eval/field';
import { type Model, scratchQuery } from '../eval/model';
import type { Schema } from '../schema/types';
import { subjectOf, type UsedProvider } from '../eval/subjects';

/** An argument or a type of nested block, with every evaluated use of it. */
interface Setting {
  readonly uses: Field[];
  readonly schema: Schema;
  readonly parent: Schema;
  readonly provider: UsedProvider;
}

/** Everything that is written in each instance of each resource, data source and provider whose schema is known. */
const settings = scratchQuery((model) => {
  const found = new Map<Schema, Setting>();
  const visit = (body: Field, parent: Schema, provider: UsedProvider): void => {
    for (const field of body.entries()) {
      const schema = parent.children?.get(field.name);
      if (!schema) continue;
      if (!found.get(schema)?.uses.push(field)) found.set(schema, { uses: [field], schema, parent, provider });
      if (field.isBlocks) for (const item of field.items()) visit(item, schema, provider);
    }
  };

  for (const module of model.moduleInstances) {
    for (const { address, block } of module.module.resources.values()) {
      const subject = subjectOf(model, module.module, block);
      if (!subject?.schema) continue;
      for (const { body } of module.resource(address)?.members ?? []) visit(body, subject.schema, subject.provider);
    }
    for (const [name, block] of module.module.providers) {
      const subject = subjectOf(model, module.module, block);
      if (!subject?.schema) continue;
      const owner = { address: `${module.prefix}provider.${name}`, block, module, exists: module.exists };
      const value = evaluateBody(block, module.scope, subject.schema);
      visit(Field.root(owner, value, subject.schema), subject.schema, subject.provider);
    }
  }
  return [...found.values()];
});

/** The uses that pass a test, which is made once for each schema. Without a test, a schema's uses are skipped. */
export function usesWhere(
  model: Model,
  testFor: (schema: Schema) => ((field: Field) => boolean) | undefined,
): (Omit<Setting, 'uses'> & { readonly field: Field })[] {
  return settings(model).flatMap(({ uses, schema, parent, provider }) => {
    const test = testFor(schema);
    return (test ? uses.filter(test) : []).map((field) => ({ field, schema, parent, provider }));
  });
}
