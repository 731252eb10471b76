import { isInChart } from '../../helm/origins';
import { typedResources } from '../../kube/custom/parts';
import { escapeMarkdown, inlineCode } from '../../text/markdown';
import { touches } from '../../text/span';
import { customTypeLabel, describeCustomField } from '../language/custom-fields';
import type { HoverProvider } from './context';
import { mayBeOnKey } from './keys';

/** The name of a field in a custom resource whose CRD is at hand. */
export const customHover: HoverProvider = ({ model, file, offset, nodes }) => {
  if (!mayBeOnKey(nodes, offset)) return undefined;
  for (const { parts, definition } of typedResources(model)) {
    for (const { field, type, parent } of parts) {
      const { key, name } = field;
      if (key?.file.path !== file.path || !touches(key, offset) || isInChart(key)) continue;
      if (!type || !('keywords' in type) || !parent?.type?.fields?.has(name)) continue;
      const required = parent.type.required?.includes(name) ? ', required' : '';
      const sections = [
        `${inlineCode(name)}: ${customTypeLabel(type)}${required}`,
        ...describeCustomField(type),
        escapeMarkdown(`The CRD of ${definition.kind} is from ${definition.origin}.`),
      ];
      return { span: key, markdown: sections.join('\n\n') };
    }
  }
  return undefined;
};
