import type { Gap } from '../../cluster/declarations';
import type { Sign } from '../../cluster/platform';
import { partsOf } from '../../cluster/reading';
import type { Field } from '../../eval/field';
import { textWithHoles } from '../../eval/holes';
import type { Model } from '../../eval/model';
import { filesIncludedBy } from '../../eval/named-files';
import { manifests } from '../../kube/manifests';
import { allReleases } from '../../kube/releases/index';
import type { Release } from '../../kube/releases/release';
import { renderingOf } from '../../kube/releases/rendering';
import { yamlFilesAround } from '../../module/yaml-files';
import type { Document } from '../../syntax/ast';
import { nodesAt } from '../../syntax/walk';
import { baseName } from '../../text/path';
import { spanOf } from '../../text/span';
import { mayMakeNodeObjects, nodePools } from './objects';

/** What only a cluster with Karpenter has. A name that holds the word is not among them. */
const TRACES = [
  // Its API groups, and the tags by which it finds subnets.
  /karpenter\.(sh|k8s\.aws|azure\.com)/,
  /\b(source|chart|repository|repo_?url|path|service_account)"?\s*[=:]\s*"[^"\n]{0,200}karpenter/,
  /\bhelm (install|upgrade)[^\n]{0,200}karpenter/,
  /serviceaccount:[^:\s]{1,80}:karpenter/,
  /(\b(enable|install|attach)_karpenter\w{0,40}|karpenter_enabled)"?\s*[=:](?!\s*false\b)/,
];

export const INSTALLATION: Sign = {
  reason: 'Karpenter may add nodes',
  isForAnyCluster: true,
  isForObjectPools: true,
  text: new RegExp(TRACES.map(({ source }) => source).join('|'), 'gi'),
  countsAt: (document: Document, offset: number) =>
    !nodesAt(document, offset).some((node) => node.kind === 'attribute' && node.name.text === 'description'),
  installs: /karpenter/i,
};

const POOL_WORDS = /karpenter|node-?_?pool|provisioners?\b/i;
const POOL_IN_YAML = /^kind:\s*["']?(NodePool|Provisioner)\b/m;
const POOL_IN_SCRIPT = /kubectl[^\n]{0,200}(apply|create)/;

/** Those that install the controller and no pool. */
const CONTROLLER_MODULE = /terraform-aws-(modules\/)?eks(\/aws|\.git)?\/\/modules\/karpenter/;
const CONTROLLER_CHART = /(^|\/)karpenter(-crd)?$/;

/** Objects that bring others from Git. */
const SYNCING_KINDS = ['Application', 'ApplicationSet', 'Kustomization'];

export function unreadNodePools(models: readonly Model[]): Gap[] {
  // Beside Auto Mode's built-in pools, a controller without a NodePool has its own elsewhere.
  const controllers = models.some((model) => nodePools(model).length > 0) ? [] : models.flatMap(controllersIn);
  const inCode = [...models.flatMap(unreadSources), ...controllers].map(({ owner, at }) => ({
    reason: `${owner.address} may hold NodePools that cannot be read`,
    at,
  }));
  return inCode.length > 0 ? inCode : looseFiles(models);
}

function controllersIn(model: Model): Field[] {
  const releases = allReleases(model).filter(({ chart }) => CONTROLLER_CHART.test(chart.chart ?? ''));
  const calls = model.calls.filter(({ source = '' }) => CONTROLLER_MODULE.test(source));
  return [...releases.map(({ instance }) => instance), ...calls]
    .filter(({ exists }) => exists !== 'no')
    .map(({ body }) => body);
}

function unreadSources(model: Model): Field[] {
  const objects = manifests(model).filter(
    ({ instance, field, kind, apiVersion }) =>
      instance.exists !== 'no' &&
      (kind === undefined ||
        (apiVersion === undefined && POOL_WORDS.test(kind)) ||
        (SYNCING_KINDS.includes(kind) && mentions(field, POOL_WORDS))),
  );
  const calls = model.calls.filter(
    ({ exists, child, source = '', name, body }) =>
      exists !== 'no' &&
      !child &&
      !CONTROLLER_MODULE.test(source) &&
      (/karpenter/i.test(`${name} ${source}`) || mentions(body, /karpenter\.sh\/v1/)),
  );
  const scripts = model.types
    .filter((type) => /^(null_resource|terraform_data|kustomization_resource|argocd_application)/.test(type))
    .flatMap((type) => model.instances(type))
    .filter(({ type, block: { span } }) => {
      const text = span.file.text.slice(span.start, span.end);
      return (
        type.startsWith('kustom') || (POOL_WORDS.test(text) && (type.startsWith('argo') || POOL_IN_SCRIPT.test(text)))
      );
    });
  const releases = allReleases(model).filter(isUnread);
  return [...[...objects, ...releases].map(({ instance }) => instance), ...calls, ...scripts].map(({ body }) => body);
}

function isUnread(release: Release): boolean {
  const { instance, chart, field, name = '' } = release;
  if (instance.exists === 'no') return false;
  const rendering = mayMakeNodeObjects(release) ? renderingOf(release) : undefined;
  if (rendering) {
    const hasUnknown = rendering.objects.some(({ value }) => value.kind === 'unknown');
    return !rendering.isComplete || rendering.failures.length > 0 || hasUnknown || release.isPostRendered;
  }
  if (mentions(field, /^(NodePool|Provisioner)$|kind: *(NodePool|Provisioner)/)) return true;
  const isNamedSo = POOL_WORDS.test(`${chart.chart} ${name} ${instance.resource.name}`);
  return isNamedSo && !CONTROLLER_CHART.test(chart.chart ?? '') && !renderingOf(release);
}

function mentions({ value }: Field, pattern: RegExp): boolean {
  return value !== undefined && partsOf(value).some((part) => pattern.test(textWithHoles(part) ?? ''));
}

/** NodePools in files that Terraform does not read, which someone applies in another way. */
function looseFiles(models: readonly Model[]): Gap[] {
  const [first] = models;
  const included = new Set(models.flatMap((model) => [...filesIncludedBy(model)]));
  const homes = new Set(models.flatMap(({ modules }) => modules.map(({ directory }) => directory)));
  return (first ? yamlFilesAround(first.directory, first.files) : []).flatMap(({ file, home }) => {
    const isRead = included.has(file);
    const match = isRead || (home !== undefined && !homes.has(home)) ? null : POOL_IN_YAML.exec(file.text);
    const reason = `${baseName(file.path)} holds a NodePool that Terraform does not apply`;
    return match ? [{ reason, at: spanOf(file, match.index, match.index + match[0].length) }] : [];
  });
}
