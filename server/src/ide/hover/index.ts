import type { Model } from '../../eval/model';
import { documentOf } from '../../module/documents';
import { isConfigurationFile, isVariablesFile } from '../../module/file-kinds';
import { secretsOf } from '../../secrets/secrets';
import { nodesAt } from '../../syntax/walk';
import { chartHovers } from '../helm/hover';
import type { Workspace } from '../workspace';
import type { Hover, HoverProvider } from './context';
import { customHover } from './custom';
import { identityHover } from './identity';
import { mayBeOnKey } from './keys';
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
  const ofCharts = mayBeOnKey(nodes, offset) ? chartHovers(workspace, file, offset) : [];
  const sections = [...PROVIDERS.flatMap((provide) => provide(context) ?? []), ...ofCharts];
  const [first] = sections;
  const note = isPartial ? [`From ${roots.length} of ${all.length} root modules. The others are being analysed.`] : [];
  const text = [...sections.map(({ markdown }) => markdown), ...note].join('\n\n---\n\n');
  return first && { span: first.span, markdown: own.reduce((shown, model) => secretsOf(model).redact(shown), text) };
}

/** A variables file speaks of the environments that load it, if any do. */
function readersAmong(models: readonly Model[], path: string): readonly Model[] {
  const loading = models.filter(({ variablesFiles }) => variablesFiles.loaded.includes(path));
  return loading.length > 0 ? loading : models;
}
