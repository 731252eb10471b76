import { Field } from '../../eval/field';
import type { Model } from '../../eval/model';
import { lossyFileOf } from '../../module/encoding';
import { contains, insideQuotes, type Span, spanKey } from '../../text/span';
import type { Diagnostic, Finding, Rule } from '../rule';
import { mergeDiagnostics } from './merge';
import { isOnRendered, onUsersValue } from './rendered';
import { type Reported, report } from './report';
import { isSilentIn, Silence } from './silence';
import { findingsOf } from './syntax-once';

export type OnError = (source: string, error: unknown) => void;

interface Candidate {
  readonly rule: Rule;
  readonly finding: Finding;
  readonly diagnostic: Reported;
  /** It was found in an object that a chart makes. */
  readonly isRendered: boolean;
}

/** The rules at work on one root module in one environment. A rule that throws costs only its own findings. */
export class Run {
  /** See `memo`. */
  readonly answers = new Map<unknown, unknown>();
  private readonly candidates: Candidate[] = [];
  private readonly silent = new Set<Rule>();
  private edited: { readonly slice: Model | undefined } | undefined;
  private nextRule = 0;
  private shown: readonly Diagnostic[] | undefined;

  constructor(
    private readonly rules: readonly Rule[],
    readonly model: Model,
    private readonly onError: OnError,
    /** Of the same root module and environment, before the edits since. */
    private readonly earlier?: Silence,
  ) {}

  /** What a later run may rely on. Undefined until all rules have run. */
  get silence(): Silence | undefined {
    return this.nextRule < this.rules.length ? undefined : Silence.of(this.model, this.silent, this.earlier);
  }

  get diagnostics(): readonly Diagnostic[] {
    this.finish();
    this.shown ??= shownOf(this.candidates.splice(0), this.model);
    return this.shown;
  }

  finish(): this {
    while (this.step());
    return this;
  }

  /** Runs one more rule. False when there was none left. */
  step(): boolean {
    const { model } = this;
    const rule = this.rules[this.nextRule];
    if (!rule) return false;
    this.nextRule++;
    try {
      const findings = this.staysSilent(rule) ? [] : findingsOf(rule, model);
      let isSilent = rule.isLocal;
      for (const found of findings) {
        isSilent = false;
        const isRendered = isOnRendered(found);
        const finding = isRendered ? onUsersValue(found) : found;
        const diagnostic = finding && report(rule, finding, model);
        if (diagnostic) this.candidates.push({ rule, finding, diagnostic, isRendered });
      }
      if (isSilent) this.silent.add(rule);
    } catch (error) {
      model.budget.depth = 0;
      this.onError(`rule ${rule.id}`, error);
    }
    if (this.nextRule === this.rules.length) this.dropWorkingData();
    return true;
  }

  private dropWorkingData(): void {
    this.edited = undefined;
    this.model.scratch.answers.clear();
  }

  private staysSilent(rule: Rule): boolean {
    const { earlier } = this;
    if (!earlier?.rules.has(rule)) return false;
    this.edited ??= { slice: earlier.sliceOf(this.model) };
    return this.edited.slice !== undefined && isSilentIn(this.edited.slice, rule);
  }
}

function shownOf(candidates: readonly Candidate[], model: Model): Diagnostic[] {
  const shown = withoutRepeats(candidates)
    .filter(({ rule, diagnostic }) => model.settings.rules[rule.id] !== 'off' && !diagnostic.isSilenced)
    .map(({ diagnostic }) => diagnostic);
  return mergeDiagnostics(shown).map((diagnostic) => ({
    ...diagnostic,
    fixes: () => diagnostic.fixes().filter(({ edits }) => !lossyFileOf(model.files, edits)),
  }));
}

/**
 * What a chart makes of a value gives way to a finding on the value as it is written, and a general rule to a specific
 * one. That holds even if the user has silenced the first.
 */
function withoutRepeats(all: readonly Candidate[]): Candidate[] {
  const written = all.filter((each) => !each.isRendered && isSerious(each)).map(({ diagnostic }) => diagnostic.at);
  const isTaken = (span: Span): boolean => written.some((each) => contains(each, span));
  const kept = all.filter(
    ({ isRendered, finding: { at }, diagnostic }) =>
      !isRendered || !(isTaken(diagnostic.at) || (at instanceof Field && isTaken(at.nameAt))),
  );
  const claimed = new Set(
    kept.filter((each) => !each.rule.fallback && isSerious(each)).map(({ diagnostic }) => placeOf(diagnostic)),
  );
  return oneRuleForEachValue(
    kept.filter(({ rule, diagnostic }) => !rule.fallback || !claimed.has(placeOf(diagnostic))),
  );
}

/** A chart may put one bad name into fields that several rules judge. */
function oneRuleForEachValue(all: readonly Candidate[]): Candidate[] {
  const ruleAt = new Map<string, Rule>();
  return all.filter((each) => {
    const { isRendered, rule, finding, diagnostic } = each;
    if (!isRendered || !isSerious(each) || !(finding.at instanceof Field && finding.at.string)) return true;
    const first = ruleAt.get(placeOf(diagnostic)) ?? rule;
    ruleAt.set(placeOf(diagnostic), first);
    return first === rule;
  });
}

/** The name of a set is one place, with its quotes or without. */
function placeOf({ at }: Diagnostic): string {
  return spanKey(insideQuotes(at));
}

function isSerious({ rule, finding: { severity = rule.severity } }: Candidate): boolean {
  return severity === 'error' || severity === 'warning';
}
