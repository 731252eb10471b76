import type { Workspace } from '../ide/workspace';
import { spanKey } from '../text/span';

/** With this many root modules still to analyse, the edited file and a hover are given the results so far. */
export const MANY_ROOTS = 8;

/** Which of a shared file's root modules to analyse first, learnt from the analysis before. */
export class RootOrder {
  private costs = new Map<string, number>();
  /** By open file, the few root modules that together gave all its findings. */
  private witnesses = new Map<string, readonly string[]>();

  /** Those whose findings alone can be shown, with none going away only to come back. At least one. */
  leading(path: string, roots: readonly string[]): string[] {
    const known = this.witnesses.get(path)?.filter((root) => roots.includes(root)) ?? [];
    return known.length > 0 ? known : this.cheapestFirst(roots).slice(0, 1);
  }

  /** Call it when every root module has been analysed. */
  learn(workspace: Workspace, rootsByPath: ReadonlyMap<string, readonly string[]>): void {
    // Not the time that it took, for the first root module pays for all that they share.
    this.costs = new Map([...rootsByPath.values()].flat().map((root) => [root, workspace.volumeReadBy(root)]));
    const witnessesOf = (path: string, roots: readonly string[]): string[] => {
      const seen = new Set<string>();
      return this.cheapestFirst(roots).filter((root) => {
        const before = seen.size;
        for (const { code, severity, at } of workspace.analyse(root).diagnostics)
          if (at.file.path === path) seen.add(`${code} ${severity} ${spanKey(at)}`);
        return seen.size > before;
      });
    };
    this.witnesses = new Map([...rootsByPath].map(([path, roots]) => [path, witnessesOf(path, roots)]));
  }

  private cheapestFirst(roots: readonly string[]): string[] {
    const costOf = (root: string): number => this.costs.get(root) ?? Number.MAX_SAFE_INTEGER;
    return roots.toSorted((a, b) => costOf(a) - costOf(b));
  }
}
