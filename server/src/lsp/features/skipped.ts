import type { ServerCapabilities } from 'vscode-languageserver';
import { describeCoverage, EXCLUDED, SkippedList } from '../../module/skipped';
import { directoryOf } from '../../text/path';
import type { DocumentParams } from '../protocol';
import type { Session } from '../session';
import { type CoverageStatus, SKIPPED } from '../skipped-protocol';

/** Tells what was not read for a document's root modules. */
export function skippedFeature(session: Session): ServerCapabilities {
  session.connection.onRequest(
    SKIPPED,
    session.onceAnalysed('the list of what was skipped', (params: DocumentParams) => coverageOf(session, params)),
  );
  return {};
}

function coverageOf({ workspace, documents }: Session, { uri }: DocumentParams): CoverageStatus | null {
  const path = documents.pathOf(uri);
  if (path === undefined) return null;
  const analyses = workspace.rootsOf(path).map((root) => workspace.analyse(root));
  const list = new SkippedList();
  if (workspace.settingsFor(directoryOf(path)).isExcluded(path))
    list.add({ kind: 'file', file: path, reason: EXCLUDED });
  for (const { skipped, notSkipped } of analyses) {
    list.add(...skipped);
    list.refute(...notSkipped);
  }
  const read = new Set(analyses.flatMap(({ filesRead }) => filesRead));
  return {
    summary: `${describeCoverage(read.size, list.all)}.`,
    skipped: list.all.map(({ file, reason }) => ({ uri: documents.uriOf(file), reason })),
  };
}
