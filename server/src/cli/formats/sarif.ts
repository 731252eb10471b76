import { installedVersion } from '../../host/installation';
import { toCorePath } from '../../host/paths';
import { uriOfPath } from '../../host/uris';
import type { Skipped } from '../../module/skipped';
import { RULES } from '../../rules/index';
import type { RuleDoc } from '../../rules/rule';
import { environmentNote } from '../../rules/runner/environment-note';
import type { Severity } from '../../settings/settings';
import { isAbsolute } from '../../text/path';
import { fingerprintOf } from '../baseline';
import type { Place, Report } from '../report';
import { toJson } from '../terminal';

const LEVELS: Record<Severity, string> = { error: 'error', warning: 'warning', information: 'note', hint: 'note' };

/** SARIF 2.1.0, for code scanning services. */
export function sarifFormat(reports: readonly Report[], skipped: readonly Skipped[] = []): string {
  const codes = [...new Set(reports.map((report) => report.code))].sort();
  const run = {
    tool: { driver: { name: 'kubetf', version: installedVersion(), rules: codes.map(descriptor) } },
    originalUriBaseIds: { SRCROOT: { uri: uriOfPath(toCorePath('.')).replace(/\/?$/, '/') } },
    invocations: [{ executionSuccessful: true, toolExecutionNotifications: skipped.map(notification) }],
    columnKind: 'utf16CodeUnits',
    results: reports.map((report) => ({
      ruleId: report.code,
      ruleIndex: codes.indexOf(report.code),
      level: LEVELS[report.severity],
      message: plain(
        report.environments ? `${report.message} ${environmentNote(report.environments)}` : report.message,
      ),
      locations: [location(report)],
      relatedLocations: report.related.map((note, id) => ({ id, ...location(note), message: plain(note.message) })),
      partialFingerprints: { 'kubetf/v1': fingerprintOf(report) },
      properties: report.environments && { environments: report.environments },
    })),
  };
  return toJson({ $schema: 'https://json.schemastore.org/sarif-2.1.0.json', version: '2.1.0', runs: [run] });
}

function descriptor(id: string): object {
  const rule = RULES.find((candidate) => candidate.id === id);
  if (!rule) return { id };
  return {
    id,
    shortDescription: plain(rule.doc.summary),
    fullDescription: plain(fullDescriptionOf(rule.doc)),
    help: { text: doubleBraces(rule.doc.why), markdown: doubleBraces(rule.doc.why) },
    defaultConfiguration: { level: LEVELS[rule.severity] },
  };
}

/** GitHub takes 1,024 characters, and braces are doubled. */
const LONGEST_DESCRIPTION = 950;

/** The summary, and the first paragraph of the reason where that fits and is no table or list, as plain text. */
function fullDescriptionOf({ summary, why }: RuleDoc): string {
  const [opening = ''] = why.split('\n\n');
  const whole = /^[|-]/m.test(opening) ? summary : `${summary} ${opening}`.replace(/\[([^\]]+)\]\([^)]+\)/g, '$1');
  return whole.length <= LONGEST_DESCRIPTION ? whole : summary;
}

function notification({ file, reason }: Skipped): object {
  return {
    level: 'note',
    message: plain(reason),
    locations: [{ physicalLocation: { artifactLocation: artifact(file) } }],
  };
}

function artifact(file: string): object {
  return isAbsolute(file)
    ? { uri: uriOfPath(file) }
    : { uri: file.split('/').map(encodeURIComponent).join('/'), uriBaseId: 'SRCROOT' };
}

function location({ file, range: { start, end } }: Place): object {
  const region = { startLine: start.line, startColumn: start.column, endLine: end.line, endColumn: end.column };
  return { physicalLocation: { artifactLocation: artifact(file), region } };
}

/** Even in a plain message, SARIF reads `[text](target)` as a link. */
function plain(text: string): { text: string } {
  return { text: doubleBraces(text.includes('](') ? text.replace(/[[\]\\]/g, '\\$&') : text) };
}

/** SARIF reads `{0}` as a placeholder. */
function doubleBraces(text: string): string {
  return text.replace(/[{}]/g, '$&$&');
}
