import type { Field } from '../../eval/field';
import { TYPED } from '../../kube/channels';
import { hasNothing } from '../../kube/label-selector';
import { below, type Place } from '../../kube/parts/places';
import { quantityOf } from '../../kube/parts/quantities';
import * as at from '../../kube/parts/workloads';
import { deployment } from '../examples';
import type { Rule } from '../rule';
import { singlePodAlone } from './support/access-modes';
import { conflict, type Conflict } from './support/conflicts';
import { repeats } from '../duplicates';
import { isBlank } from '../../kube/presence';
import { tableFindings, whole } from './support/table';

const ROWS = [
  conflict(at.podSpecs, blockDevices),
  conflict(at.containers, mountedDevices),
  conflict(at.containers, bidirectionalMounts),
  conflict(at.mounts, subPaths),
  conflict(at.mounts, recursiveReadOnly),
  conflict(below(at.volumes, 'projected'), projectedPaths),
  conflict(below(at.volumes, 'flocker'), dataset),
  conflict(below(at.volumes, 'fc'), fibreChannel),
  conflict(below(at.volumes, 'ephemeral.volumeClaimTemplate.metadata'), ephemeralMetadata),
  conflict(at.allClaimSpecs, emptyClaim),
  whole(at.templateClaimSpecs, singlePodAlone),
];

function example(paths: string): string {
  return deployment(
    'volume {\n  name = "cache"\n\n  empty_dir {}\n}',
    `volume_mount {\n  name          = "cache"\n  mount_path    = "/cache"\n${paths}  sub_path_expr = "$(HOSTNAME)"\n}`,
  );
}

export const conflictingVolumeSettings: Rule = {
  id: 'conflicting-volume-settings',
  severity: 'error',
  isLocal: true,
  doc: {
    summary: 'Two settings of a volume or a mount, each valid by itself, are refused together.',
    why: `Among them:

- \`sub_path\` with \`sub_path_expr\`
- \`Bidirectional\` mount propagation in a container that is not privileged
- two files of a projected volume with one path
- a block device that is not a claim, or that the container also mounts
- \`ReadWriteOncePod\` with another access mode`,
    bad: example('  sub_path      = "web"\n'),
    good: example(''),
    outcome: 'apply-error',
    evidence: 'run',
    source: 'The API server.',
  },
  check: (model) => tableFindings(model, ROWS),
};

function blockDevices(spec: Field): Conflict[] {
  const devices = spec.each('containers', 'volumeDevices', 'name');
  const others = (devices.length > 0 ? spec.each('volumes') : [])
    .filter(
      (volume) => !volume.maybe && volume.get('persistentVolumeClaim').isAbsent && volume.get('ephemeral').isAbsent,
    )
    .map((volume) => volume.get('name').string);
  return devices
    .filter(({ string }) => string !== undefined && others.includes(string))
    .map((name) => ({
      at: name,
      problem: `Only a claim can be a block device, and the volume ${name.quoted} is not one.`,
    }));
}

function bidirectionalMounts(container: Field): Conflict[] {
  const privileged = container.get('securityContext', 'privileged');
  return (privileged.stringOr('false') === 'false' ? container.each('volumeMounts', 'mountPropagation') : [])
    .filter(({ string }) => string === 'Bidirectional')
    .map((mode) => ({
      at: mode,
      because: [privileged],
      problem: 'Only a privileged container can have Bidirectional propagation.',
    }));
}

function subPaths(mount: Field): Conflict | false {
  const [plain, expanded] = [mount.get('subPath'), mount.get('subPathExpr')];
  return (
    Boolean(plain.string && expanded.string) && {
      at: expanded,
      because: [plain],
      problem: `A mount has ${plain.name} or ${expanded.name}, not both.`,
    }
  );
}

function emptyClaim(spec: Field): Conflict | false {
  const storage = spec.get('resources', 'requests', 'storage');
  return (
    quantityOf(storage)?.coefficient === 0n && { at: storage, problem: 'A claim must ask for more than no storage.' }
  );
}

function mountedDevices(container: Field): Conflict[] {
  const devices = container.each('volumeDevices');
  const mounts = devices.length > 0 ? container.each('volumeMounts').filter(({ maybe }) => !maybe) : [];
  const taken = (name: string, own: Field): boolean =>
    Boolean(own.string) && mounts.some((mount) => mount.get(name).string === own.string);
  return devices
    .filter((device) => taken('name', device.get('name')) || taken('mountPath', device.get('devicePath')))
    .map((device) => ({ at: device, problem: 'A block device may not share its volume or its path with a mount.' }));
}

function recursiveReadOnly(mount: Field): Conflict | false {
  const [mode, readOnly, propagation] = [
    mount.get('recursiveReadOnly'),
    mount.get('readOnly'),
    mount.get('mountPropagation'),
  ];
  if (mode.string !== 'Enabled' && mode.string !== 'IfPossible') return false;
  const isRefused = readOnly.stringOr('false') === 'false' || (propagation.stringOr('None') ?? 'None') !== 'None';
  const problem = `${mode.name} needs ${readOnly.name}, and no mount propagation.`;
  return isRefused && { at: mode, because: [readOnly, propagation], problem };
}

function projectedPaths(volume: Field): Conflict[] {
  const paths = ['configMap', 'secret', 'downwardAPI'].flatMap((kind) => volume.each('sources', kind, 'items', 'path'));
  return repeats(paths, ({ string }) => string).map(({ item, first }) => ({
    at: item,
    because: [first],
    problem: `Another file of the projected volume has the path ${item.quoted}.`,
  }));
}

function dataset(volume: Field): Conflict | false {
  const [name, id] = [volume.get('datasetName'), volume.get('datasetUUID')];
  const isWrong = (isBlank(name) && isBlank(id)) || Boolean(name.string && id.string);
  return (
    isWrong && { at: volume, because: [name, id], problem: `${volume.name} needs either ${name.name} or ${id.name}.` }
  );
}

function fibreChannel(volume: Field, { channel }: Place): Conflict | false {
  const [targets, ids, lun] = [volume.get('targetWWNs'), volume.get('wwids'), volume.get('lun')];
  const isWrong = hasNothing(targets) ? hasNothing(ids) : targets.isExact && (lun.isAbsent || ids.items().length > 0);
  return channel !== TYPED && isWrong && { at: volume, problem: 'fc needs either wwids, or targetWWNs with a lun.' };
}

function ephemeralMetadata(metadata: Field, { channel }: Place): Conflict[] {
  return (channel === TYPED ? [] : ['name', 'namespace', 'generateName'].map((name) => metadata.get(name)))
    .filter(({ string }) => string)
    .map((field) => ({ at: field, problem: 'The claim of an ephemeral volume takes only labels and annotations.' }));
}
