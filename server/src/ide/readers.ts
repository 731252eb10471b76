import { discover } from '../environments';
import { isConfigurationFile, isVariablesFile } from '../module/file-kinds';
import { fileNames } from '../module/module';
import {
  belongsToRoot,
  VARIABLES_FILE_HEIGHT,
  variablesFilePlaces,
  variablesFilesNear,
} from '../module/root-variables';
import { ancestors, directoryOf, isInside } from '../text/path';
import type { IndexedDirectory } from './callers';
import { endsAlike, mayName } from './path-mentions';
import type { Workspace } from './workspace';

// Who reads a file, in the whole workspace and the repository around it. Fixes and renames both ask here.

/** One module that reads a file under one path. */
export interface FileReader {
  /** The module's directory. */
  readonly module: string;
  /** The root modules that reach the module, which may be one itself. */
  readonly roots: readonly string[];
  /** The path under which it reads the file. Through a link this is not the path that was asked about. */
  readonly path: string;
  /**
   * `optional-variables` is a variables file of the root that is read only with `-var-file`. `text` is through
   * `file` or `templatefile`, judged by the paths that the module spells, so it may include one that does not read it.
   */
  readonly as: 'configuration' | 'variables' | 'optional-variables' | 'text';
}

export function readersOfFile(workspace: Workspace, path: string): FileReader[] {
  const paths = pathsTo(workspace, path);
  const modules = directoriesAround(workspace, path).filter(({ holdsModule }) => holdsModule);
  return [
    ...paths.filter(isConfigurationFile).map((each): FileReader => {
      const module = directoryOf(each);
      return { module, roots: rootsReaching(workspace, module), path: each, as: 'configuration' };
    }),
    ...variablesReaders(workspace, paths, modules),
    ...textReaders(workspace, paths, modules),
  ];
}

/** Every path that leads to the same file or folder, through links in either direction. The given one is first. */
export function pathsTo(workspace: Workspace, path: string): string[] {
  const links = directoriesAround(workspace, path).flatMap((each) => each.links);
  // A link to a folder that holds it gives paths without end, so each path goes through a link at most once.
  const paths = new Map([path, workspace.index.realPath(path)].map((each) => [each, new Set<string>()]));
  for (const [known, passed] of paths) {
    for (const { path: link, target } of links) {
      if (!isInside(target, known) || isInside(target, link) || passed.has(link) || paths.size >= MOST_PATHS) continue;
      const other = link + known.slice(target.length);
      if (!paths.has(other)) paths.set(other, new Set([...passed, link]));
    }
  }
  return [...paths.keys()];
}

const MOST_PATHS = 10_000;

/** As `Workspace.callersOf`, but also those in the repository that lie outside the workspace. */
export function everyCallerOf(workspace: Workspace, directory: string): string[] {
  directoriesAround(workspace, directory);
  return workspace.index
    .everyCandidateFor(directory)
    .filter((caller) => workspace.callsIn(caller, directory).length > 0);
}

export function rootsReaching(workspace: Workspace, directory: string): string[] {
  const roots = [...workspace.rootsAbove(directory, (module) => everyCallerOf(workspace, module))];
  return roots.length > 0 ? roots : [directory];
}

export function directoriesAround(workspace: Workspace, path: string): IndexedDirectory[] {
  return workspace.index.around(path, workspace.folders);
}

function variablesReaders(
  workspace: Workspace,
  paths: readonly string[],
  modules: readonly IndexedDirectory[],
): FileReader[] {
  if (!paths.some(isVariablesFile)) return [];
  const candidates = new Set([...paths.map(directoryOf), ...modules.map(({ directory }) => directory)]);
  const isNear = (place: string, height: number): boolean => {
    const top = [...ancestors(place)].slice(0, height + 1).at(-1) ?? place;
    return paths.some((path) => isInside(top, path));
  };
  return [...candidates].flatMap((module) => {
    const files = workspace.filesAt(module);
    const { varFiles, environments = [] } = workspace.settingsFor(module, files);
    const isDeclared = (path: string): boolean => environments.some((each) => each.varFiles.includes(path));
    const declared = paths.filter(isDeclared);
    if (!isNear(module, VARIABLES_FILE_HEIGHT) && !varFiles.some((each) => isNear(each, 2)) && declared.length === 0)
      return [];
    if (!fileNames(files, module).some(isConfigurationFile)) return [];
    const places = variablesFilePlaces(module, varFiles, files);
    const own = paths.filter((path) => places.has(path) || isDeclared(path));
    if (own.length === 0) return [];
    // The settings reach every module below them, but a module that is only ever called reads no variables file.
    if (!own.some((path) => isInside(module, path)) && !rootsReaching(workspace, module).includes(module)) return [];
    const given = variablesFilesGivenTo(workspace, module);
    return own.flatMap((path): FileReader[] => {
      const as = given.get(path);
      return as ? [{ module, roots: [module], path, as }] : [];
    });
  });
}

/** The variables files that a root module loads or may be given, by path. */
export function variablesFilesGivenTo(workspace: Workspace, root: string): Map<string, FileReader['as']> {
  const { context } = workspace.analyse(root);
  const near = variablesFilesNear(
    context.moduleAt(root),
    context.settingsFor(root).varFiles,
    context.files,
    context.schemas,
  );
  const given = new Map<string, FileReader['as']>();
  for (const { variablesFiles } of discover(context, root).environments)
    for (const path of variablesFiles) given.set(path, 'optional-variables');
  for (const { path, use } of near.filter(belongsToRoot))
    given.set(path, use === 'loaded' ? 'variables' : 'optional-variables');
  return given;
}

/** The root modules that are run with a variables file in some environment. */
export function rootsGiven(workspace: Workspace, path: string): string[] {
  const modules = directoriesAround(workspace, path).filter(({ holdsModule }) => holdsModule);
  return variablesReaders(workspace, [path], modules).map(({ module }) => module);
}

function textReaders(
  workspace: Workspace,
  paths: readonly string[],
  modules: readonly IndexedDirectory[],
): FileReader[] {
  return modules.flatMap(({ directory: module, mentions }) =>
    paths.flatMap((path): FileReader[] => {
      const likely = mentions().filter((mention) => endsAlike(mention, path));
      const roots = (likely.length > 0 ? rootsReaching(workspace, module) : []).filter((root) =>
        likely.some((mention) => mayName(mention, module, root, path)),
      );
      return roots.length > 0 ? [{ module, roots, path, as: 'text' }] : [];
    }),
  );
}
