import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { HELM_YAML } from '../../server/src/eval/embedded/yaml-dialects';
import { parseYamlSubset } from '../../server/src/eval/embedded/yaml-subset';

// What the quick reader leaves to the `yaml` package costs a chart ten times the steps, which large CRDs do not have.
test.each([
  String.raw`a: "one\n\n${'\n'}  \ two"`,
  String.raw`a: "one\ \ two"`,
  String.raw`a: "one\\ two\\\ three"`,
  String.raw`a: "one \"two\"${'\n\n'}  three\tfour"`,
])('the quick reader takes %j, and agrees with the yaml package', (text) => {
  expect(parseYamlSubset(text, HELM_YAML)).toMatchObject({ pairs: [{ value: { value: parse(text).a } }] });
});
