import { requiring } from '../examples';
import type { Rule } from '../rule';

function namespace(name: string): string {
  return `    apiVersion: v1\n    kind: Namespace\n    metadata:\n      name: ${name}\n`;
}

function resource(name: string, yaml: string): string {
  return `resource "kubectl_manifest" "${name}" {\n  yaml_body = <<-YAML\n${yaml}  YAML\n}\n`;
}

const PROVIDER = requiring('gavinbunney/kubectl', '1.19.0');

export const manifestSeveralDocuments: Rule = {
  id: 'manifest-several-documents',
  severity: 'warning',
  isLocal: true,
  doc: {
    summary: 'A kubectl_manifest has several YAML documents, and applies only the first.',
    why: 'The provider parses one document and does not look at the rest. Give each object its own resource, or split the text with the data source `kubectl_file_documents` and use `for_each`.',
    bad: PROVIDER + resource('shop', `${namespace('shop')}    ---\n${namespace('billing')}`),
    good: `${PROVIDER}${resource('shop', namespace('shop'))}\n${resource('billing', namespace('billing'))}`,
    outcome: 'silently-ignored',
    evidence: 'source',
    source: '`ParseYAML` in `yaml/parser.go` of the kubectl provider.',
  },
  *check(model) {
    for (const { body, address } of model.instances('kubectl_manifest')) {
      const [first, second] = body.get('yaml_body').decodeAll();
      if (first?.field.value?.kind !== 'object' || second?.field.value?.kind !== 'object') continue;
      yield {
        at: second.field,
        message: `${address} applies only the first YAML document, so this one and any after it are left out without a warning. Give each its own resource.`,
      };
    }
  },
};
