import type { Model } from '../../eval/model';
import { documentOf } from '../../module/documents';
import { isConfigurationFile, isVariablesFile } from '../../module/file-kinds';
import { secretsOf } from '../../secrets/secrets';
import type { Node } from '../../syntax/ast';
import { nodesAt } from '../../syntax/walk';
import { touches } from '../../text/span';
import { chartHovers } from '../helm/hover';
import type { Workspace } from '../workspace';
import type { Hover, HoverProvider } from './context';
import { customHover } from './custom';
import { identityHover } from './identity';
import { languageHover } from './language';
import { placementHover } from './placement';
import { rancherHover } from '../rancher/hover';
import { inEachRoot } from './roots';
import { schemaHover } from './schema';
import { taintsHover } from './taints';

const PROVIDERS: readonly HoverProvider[] = [
  schemaHover,
  customHover,
  ...[rancherHover, taintsHover, placementHover, identityHover].map(inEachRoot),
  languageHover,
];

/** What every provider has to say about the place, one section each. `choose` may leave root modules out. */
export function hover(
  workspace: Workspace,
  path: string,
  offset: number,
  choose = (roots: readonly string[]): readonly string[] => roots,
): Hover | undefined {
  const file = workspace.file(path);
  const all = workspace.rootsOf(path);
  const roots = choose(all);
  const [root] = roots;
  if (!file || root === undefined) return undefined;
  const isTerraform = isConfigurationFile(path) || isVariablesFile(path);
  const nodes = isTerraform ? nodesAt(documentOf(file, workspace.schemas), offset) : [];
  let isPartial = false;
  const models = (): Model[] => {
    isPartial = roots.length < all.length;
    return roots.flatMap((each) => readersAmong(workspace.analyse(each).models, path));
  };
  const { model: fallback, models: own } = workspace.analyse(root);
  const context = { model: readersAmong(own, path)[0] ?? fallback, models, file, offset, nodes };
  const sections = mayBeOnKey(nodes, offset)
    ? [...PROVIDERS.flatMap((provide) => provide(context) ?? []), ...chartHovers(workspace, file, offset)]
    : PROVIDERS.filter((provide) => provide !== customHover).flatMap((provide) => provide(context) ?? []);
  const [first] = sections;
  const note = isPartial ? [`From ${roots.length} of ${all.length} root modules. The others are being analysed.`] : [];
  const text = [...sections.map(({ markdown }) => markdown), ...note].join('\n\n---\n\n');
  return first && { span: first.span, markdown: own.reduce((shown, model) => secretsOf(model).redact(shown), text) };
}

/** To tell whose key something is, every manifest and release is evaluated. A reference is a key only in a few places. */
function mayBeOnKey(nodes: readonly Node[], offset: number): boolean {
  const keysOf = (node: Node): readonly Node[] =>
    node.kind === 'object' ? node.items.map(({ key }) => key) : node.kind === 'for' && node.key ? [node.key] : [];
  const kind = nodes.at(-1)?.kind;
  return (
    (kind !== 'variable' && kind !== 'getAttribute') ||
    nodes.some((node) => node.kind === 'template' || keysOf(node).some(({ span }) => touches(span, offset)))
  );
}

/** A variables file speaks of the environments that load it, if any do. */
function readersAmong(models: readonly Model[], path: string): readonly Model[] {
  const loading = models.filter(({ variablesFiles }) => variablesFiles.loaded.includes(path));
  return loading.length > 0 ? loading : models;
}
