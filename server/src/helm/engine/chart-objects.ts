import { memo } from '../../text/memo';
import type { Chart } from '../chart';
import { CompressedFile } from '../load/compressed-file';
import { itemsOf, textOf } from '../load/metadata';
import { fieldsOf } from '../../text/json';
import type { ReleaseOptions } from '../rendering';
import type { Conditions } from './conditions';
import { Choice, type Datum, Dict, dictOf, List, type Shape, Unknown } from './data';
import type { Member } from './dependencies';
import { contentOfFile, FILES_SHAPE, Unopened } from './functions/files';
import { HOLE } from './marked';

// `.Chart`, `.Files` and `.Release`.

const TEXT_FIELDS = 'Name Home Version Description Icon APIVersion Condition Tags AppVersion KubeVersion Type'.split(
  ' ',
);
const STRING_MAP: Shape = { type: 'map[string]string', kind: 'map', zero: '' };

export const filesOf = memo((chart: Chart): Dict => {
  const entries = Array.from(chart.files, ([name, file]): [string, Datum] => [
    name,
    file instanceof CompressedFile ? new Unopened(file) : contentOfFile(file),
  ]);
  return new Dict(new Map(entries), FILES_SHAPE);
});

export function releaseOf({ name, namespace }: ReleaseOptions, conditions: Conditions): Dict {
  const upgrades = conditions.named('upgrade');
  return dictOf({
    Name: name ?? HOLE,
    Namespace: namespace ?? HOLE,
    Service: 'Helm',
    IsInstall: new Choice(upgrades, false, true),
    IsUpgrade: new Choice(upgrades, true, false),
    Revision: new Unknown([], 'revision'),
  });
}

export function metadataOf({ name, chart, dependencies }: Member, isRoot: boolean): Dict {
  const { version, appVersion, apiVersion } = chart.metadata;
  const fields: Record<string, unknown> = { ...chart.metadata.fields, name, version, appVersion, apiVersion };
  const texts = (value: unknown): List => new List(itemsOf(value).map(textOf), '[]string');
  const annotations = Object.entries(fieldsOf(fields.annotations));
  const requirements = dependencies.map((each) =>
    struct(
      '*chart.Dependency',
      { ...each, name: each.alias || each.name },
      ['Name', 'Version', 'Repository', 'Condition', 'Alias'],
      { Enabled: true, Tags: texts(each.tags) },
    ),
  );
  return struct('chart.Metadata', fields, TEXT_FIELDS, {
    Sources: texts(fields.sources),
    Keywords: texts(fields.keywords),
    Maintainers: new List(
      itemsOf(fields.maintainers)
        .map(fieldsOf)
        .map((each) => struct('*chart.Maintainer', each, ['Name', 'Email', 'URL'], {})),
    ),
    Annotations: new Dict(new Map(annotations.map(([key, value]) => [key, textOf(value)])), STRING_MAP),
    Dependencies: new List(requirements),
    Deprecated: fields.deprecated === true,
    IsRoot: isRoot,
  });
}

/** `APIVersion` is read from `apiVersion`, and `URL` from `url`. */
function struct(
  type: string,
  from: Readonly<Record<string, unknown>>,
  names: readonly string[],
  others: Record<string, Datum>,
): Dict {
  const keyOf = (name: string): string => name.replace(/^(API|URL|.)/, (start) => start.toLowerCase());
  const texts = Object.fromEntries(names.map((name) => [name, textOf(from[keyOf(name)])]));
  return dictOf({ ...texts, ...others }, { type, kind: type.startsWith('*') ? 'ptr' : 'struct', isPartial: true });
}
