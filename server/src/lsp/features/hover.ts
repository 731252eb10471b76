import type { Hover, HoverParams, ServerCapabilities } from 'vscode-languageserver';
import { hover } from '../../ide/hover/index';
import { toRange } from '../convert';
import { toMarkup } from '../markup';
import { MANY_ROOTS } from '../root-order';
import type { Session } from '../session';

export function hoverFeature(session: Session): ServerCapabilities {
  session.connection.onHover(session.guard('hover', (params) => hoverAt(session, params)));
  return { hoverProvider: true };
}

function hoverAt(session: Session, params: HoverParams): Hover | null {
  const cursor = session.cursorOf(params);
  const found =
    cursor && hover(session.workspace, cursor.file.path, cursor.offset, (roots) => rootsAtHand(session, roots));
  const formats = session.client.textDocument?.hover?.contentFormat;
  return found ? { range: toRange(found.span), contents: toMarkup(found.markdown, formats) } : null;
}

/** While many root modules wait for their analysis, a hover makes do with those that have had it. */
function rootsAtHand({ workspace, isAnalysing }: Session, roots: readonly string[]): readonly string[] {
  const finished = roots.filter((root) => workspace.isFinished(root));
  if (!isAnalysing || roots.length - finished.length < MANY_ROOTS) return roots;
  const begun = roots.filter((root) => workspace.volumeReadBy(root) > 0);
  return finished.length > 0 ? finished : (begun.length > 0 ? begun : roots).slice(0, 1);
}
