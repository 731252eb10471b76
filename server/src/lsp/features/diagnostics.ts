import type { ServerCapabilities } from 'vscode-languageserver';
import { collectGarbage, limitHeapGrowth } from '../../host/memory';
import { SyntaxMessages } from '../../host/syntax-messages';
import { unknownRuleDiagnostics } from '../../ide/settings-problems';
import { useMarks } from '../../ide/use-marks';
import { isConfigurationFile } from '../../module/file-kinds';
import type { Diagnostic } from '../../rules/rule';
import { repeatsAsHints } from '../../rules/runner/fold';
import { mergeDiagnostics } from '../../rules/runner/merge';
import { groupBy } from '../../text/groups';
import { toLspDiagnostic } from '../diagnostic';
import { Pacer } from '../pacer';
import { isLeftToPeer, isOutOfContext } from '../peer-diagnostics';
import { MANY_ROOTS, RootOrder } from '../root-order';
import type { Session } from '../session';

/** Most syntax errors are gone with the next keystroke, so Terraform's parser is asked only once typing pauses. */
const SYNTAX_PAUSE_MS = 400;

/** The next key would undo the work on a file's many callers, and one step of it can hold up a hover. */
const TYPING_PAUSE_MS = 250;

/** Publishes the diagnostics of every module that has an open file. */
export function diagnosticsFeature(session: Session): ServerCapabilities {
  const publisher = new Publisher(session);
  session.on('changed', (path) => publisher.schedule(path));
  return {};
}

class Publisher {
  /** What the client shows now, by path, where that is not an empty list. */
  private readonly shown = new Map<string, { readonly uri: string; readonly text: string }>();
  /** Buffers that were opened or edited, which get an answer even when it is the same as before. */
  private readonly waiting = new Set<string>();
  /** Of the open files. */
  private rootsByPath = new Map<string, readonly string[]>();
  private readonly order = new RootOrder();
  private readonly pacer: Pacer;
  private readonly syntax: SyntaxMessages;
  private syntaxTimer: NodeJS.Timeout | undefined;

  constructor(private readonly session: Session) {
    this.pacer = new Pacer((error) => session.logError('diagnostics', error));
    this.syntax = new SyntaxMessages((message) => session.connection.console.warn(message));
  }

  schedule(path?: string): void {
    if (path !== undefined) this.waiting.add(path);
    this.pacer.start(this.catchUp());
  }

  private *catchUp(): Generator<number | void, void> {
    let diagnostics: readonly Diagnostic[] = [];
    try {
      diagnostics = yield* this.analyse();
    } catch (error) {
      this.session.logError('the analysis', error);
    }
    try {
      this.publish(diagnostics, () => true);
      this.rewordLater(diagnostics);
    } finally {
      this.session.emit('analysed');
    }
  }

  private *analyse(): Generator<number | void, readonly Diagnostic[]> {
    const { workspace, buffers } = this.session;
    const known = new Set([...this.rootsByPath.values()].flat());
    this.rootsByPath = new Map(buffers.paths().map((path) => [path, this.rootsOf(path)]));
    const roots = [...new Set([...this.rootsByPath.values()].flat())].sort();
    limitHeapGrowth(roots.length >= MANY_ROOTS ? 'tight' : 'usual');
    const edited = new Set(this.waiting);
    const leading = new Set([...edited].flatMap((path) => this.order.leading(path, this.rootsByPath.get(path) ?? [])));
    for (const root of leading) yield* workspace.analyse(root).steps();
    const left = roots.filter((root) => !workspace.isFinished(root));
    if (left.length >= MANY_ROOTS) {
      const finished = roots.filter((root) => workspace.isFinished(root));
      this.publish(this.diagnosticsOf(finished), (path) => edited.has(path));
      // Where a file was only opened, nobody is typing and nothing has ended.
      if (left.some((root) => known.has(root))) {
        yield TYPING_PAUSE_MS;
        collectGarbage();
      }
    }
    for (const root of left) yield* workspace.analyse(root).steps();
    const diagnostics = this.diagnosticsOf(roots);
    this.order.learn(workspace, this.rootsByPath);
    workspace.retain(roots);
    return diagnostics;
  }

  private diagnosticsOf(roots: readonly string[]): readonly Diagnostic[] {
    const { workspace, buffers } = this.session;
    const unknownRules = mergeDiagnostics(roots.flatMap((root) => unknownRuleDiagnostics(workspace, root)));
    const diagnostics = [...workspace.diagnosticsOf(roots), ...unknownRules];
    const shown = diagnostics.filter((each) => !isLeftToPeer(this.session, each) && !isOutOfContext(each));
    return [...repeatsAsHints(shown), ...useMarks(workspace, shown, buffers.paths())];
  }

  private publish(diagnostics: readonly Diagnostic[], isWanted: (path: string) => boolean): void {
    const { documents, connection } = this.session;
    const byPath = groupBy(diagnostics, ({ at }) => at.file.path);
    for (const path of [...new Set([...this.waiting, ...byPath.keys(), ...this.shown.keys()])].filter(isWanted)) {
      const own = (byPath.get(path) ?? []).map((each) => toLspDiagnostic(this.session, this.syntax.reword(each)));
      const [before, now] = [this.shown.get(path), { uri: documents.uriOf(path), text: JSON.stringify(own) }];
      if (own.length > 0) this.shown.set(path, now);
      else this.shown.delete(path);
      // The client spells an open file's URI in its own way, and a closed untitled buffer has no other.
      if (before && before.uri !== now.uri) void connection.sendDiagnostics({ uri: before.uri, diagnostics: [] });
      const isSame = before?.uri === now.uri ? before.text === now.text : own.length === 0;
      const version = documents.versionOf(path);
      const isAwaited = this.waiting.delete(path) && version !== undefined;
      if (isAwaited || !isSame) void connection.sendDiagnostics({ uri: now.uri, version, diagnostics: own });
    }
  }

  /** Only an analysis knows who reads a YAML file, and editing the file ends that analysis. So its roots are kept. */
  private rootsOf(path: string): readonly string[] {
    const earlier = (!isConfigurationFile(path) && this.rootsByPath.get(path)) || [];
    return [...new Set([...earlier, ...this.session.workspace.rootsOf(path)])];
  }

  private rewordLater(diagnostics: readonly Diagnostic[]): void {
    clearTimeout(this.syntaxTimer);
    const files = this.syntax.unasked(diagnostics);
    if (files.length === 0) return;
    this.syntaxTimer = setTimeout(() => void this.syntax.ask(files).then(() => this.schedule()), SYNTAX_PAUSE_MS);
  }
}
