import { DiagnosticSeverity, type Diagnostic as LspDiagnostic } from 'vscode-languageserver';
import type { Diagnostic } from '../rules/rule';
import { environmentNote } from '../rules/runner/environment-note';
import { listedPlaces } from '../rules/runner/listed-places';
import type { Severity } from '../settings/settings';
import { toRange } from './convert';
import { linkToRule } from './rule-links';
import type { Session } from './session';

const SEVERITIES: Record<Severity, DiagnosticSeverity> = {
  error: DiagnosticSeverity.Error,
  warning: DiagnosticSeverity.Warning,
  information: DiagnosticSeverity.Information,
  hint: DiagnosticSeverity.Hint,
};

export function toLspDiagnostic(session: Session, diagnostic: Diagnostic): LspDiagnostic {
  const { at, severity, code, message, related, environments, holdsEverywhere } = diagnostic;
  const isPlain = !environments || holdsEverywhere;
  const client = session.client.textDocument?.publishDiagnostics;
  const href = client?.codeDescriptionSupport ? linkToRule(code, session.options.ruleCommand) : undefined;
  return {
    range: toRange(at),
    severity: SEVERITIES[severity],
    source: 'kubetf',
    code,
    codeDescription: href === undefined ? undefined : { href },
    message: isPlain ? message : `${message} ${environmentNote(environments)}`,
    relatedInformation:
      client?.relatedInformation && related.length > 0
        ? listedPlaces(diagnostic).map((note) => ({ location: session.toLocation(note.at), message: note.label }))
        : undefined,
  };
}
