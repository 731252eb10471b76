import { insertAt } from '../../edit/lines';
import type { Field } from '../../eval/field';
import { HELM, KUBECTL, MANIFEST } from '../../kube/channels';
import { allObjects } from '../../kube/objects';
import { isNativeFile } from '../../module/file-kinds';
import type { Expression } from '../../syntax/ast';
import { functionName } from '../../syntax/walk';
import { contains, type Span, textOf } from '../../text/span';
import { fix } from '../fixes';
import { allChartValues } from '../../estate/sites';
import { manifestFromFile, SETTINGS_FILE } from '../manifest-examples';
import type { Finding, Fix, Rule } from '../rule';
import { shapeOf } from '../../kube/type-problems';

/** They give a string even when the file cannot be read. */
const TEXT_FUNCTIONS = ['file', 'templatefile', 'templatestring'];

export const manifestNotAnObject: Rule = {
  id: 'manifest-not-an-object',
  severity: 'error',
  isLocal: true,
  doc: {
    summary: "A manifest, or a chart's values, is text where an object is needed, or the other way round.",
    why: '`kubernetes_manifest` takes one object, so YAML needs `yamldecode()`, and a list of objects needs `for_each`. The `yaml_body` of `kubectl_manifest` and the `values` of `helm_release` take the text of a YAML map, and not the name of its file.',
    bad: manifestFromFile(SETTINGS_FILE),
    good: manifestFromFile(`yamldecode(${SETTINGS_FILE})`),
    outcome: 'validate-error',
    evidence: 'run',
    source: 'The kubernetes, kubectl and helm providers.',
  },
  *check(model) {
    for (const { channel, field, instance } of allObjects(model)) {
      if (channel === MANIFEST) yield* objectFindings(field);
      if (channel === KUBECTL) yield* bodyFindings(instance.body.get('yaml_body'), field);
    }
    for (const { channel, instance } of allChartValues(model)) {
      const texts = channel === HELM ? instance.body.get('values').items() : [];
      for (const text of texts.filter((each) => shapeOf(each) === 'a string')) {
        yield* documentFindings(text, text.decode('yaml').field);
      }
    }
  },
};

function objectFindings(manifest: Field): Finding[] {
  const expression = manifest.argument?.value;
  const isText = (manifest.value?.kind === 'unknown' && manifest.isSet) || calls(expression, TEXT_FUNCTIONS);
  const shape = isText ? 'a string' : shapeOf(manifest);
  if (!shape || shape === 'a map') return [];
  const remedy = { 'a string': ' Decode it with yamldecode().', 'a list': ' Use for_each for several.' }[
    shape as string
  ];
  return [
    {
      at: manifest,
      onName: true,
      message: `The provider refuses a manifest that is ${shape}, and not an object.${remedy ?? ''}`,
      fixes: () => (shape === 'a string' && expression ? [decodeFix(expression)] : []),
    },
  ];
}

function bodyFindings(body: Field, document: Field): Finding[] {
  const shape = shapeOf(body);
  if (shape !== 'a map') return shape === 'a string' ? documentFindings(body, document) : [];
  return [
    {
      at: body,
      onName: true,
      message: 'Terraform refuses an object here, as yaml_body is a string. Encode it with yamlencode().',
      fixes: () => [wrapFix(body.argument?.value.span, 'yamlencode', 'safe')],
    },
  ];
}

function documentFindings(text: Field, document: Field): Finding[] {
  const shape = shapeOf(document);
  if (!shape || shape === 'a map' || document.string === '') return [];
  const isPath = /^\S+\.(ya?ml|json)$/.test(text.string ?? '');
  const span = text.value?.origin.span;
  const isWrittenHere = span !== undefined && contains(text.owner.block.span, span);
  return [
    {
      at: text,
      message: `The provider refuses this, as its YAML is ${shape} and not a map.${isPath ? ' Read the file with file().' : ''}`,
      fixes: () => (isPath && isWrittenHere ? [wrapFix(span, 'file', 'review')] : []),
    },
  ];
}

function calls(expression: Expression | undefined, names: readonly string[]): boolean {
  return expression?.kind === 'call' && names.includes(functionName(expression));
}

function decodeFix(expression: Expression): Fix | undefined {
  const isEncoding = expression.kind === 'call' && calls(expression, ['yamlencode', 'jsonencode']);
  const [content] = isEncoding ? expression.args : [];
  return content
    ? fix('Pass the object itself', 'safe', [{ span: expression.span, text: textOf(content.span) }])
    : wrapFix(expression.span, 'yamldecode', 'review');
}

function wrapFix(span: Span | undefined, name: string, safety: Fix['safety']): Fix | undefined {
  if (!span || !isNativeFile(span.file.path)) return undefined;
  // A heredoc's last line holds nothing but its delimiter.
  const closing = span.file.text.startsWith('<<', span.start) ? `\n${span.file.indentAt(span.start)})` : ')';
  return fix(`Wrap it in ${name}()`, safety, [
    insertAt(span, span.start, `${name}(`),
    insertAt(span, span.end, closing),
  ]);
}
