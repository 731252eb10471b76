import type { Field } from '../eval/field';
import type { Model } from '../eval/model';
import type { Fact, KubernetesFact } from '../schema/types';
import type { Secrets } from '../secrets/secrets';
import type { Severity } from '../settings/settings';
import type { Edit } from '../text/edit';
import type { Span } from '../text/span';

/** What the real tools do with a rule's bad example. */
export type Outcome =
  | 'validate-error'
  | 'plan-error'
  | 'apply-error'
  | 'perpetual-diff'
  | 'silently-ignored'
  | 'unschedulable'
  | 'race'
  | 'advice';

export interface RuleDoc {
  /** One sentence that names the mistake. */
  readonly summary: string;
  /** Markdown: what happens and why, and the remedy. */
  readonly why: string;
  /** A module that passes for this rule's mistake alone. A line `# file: NAME` starts another file. */
  readonly bad: string;
  /** The same module, fixed. It draws no error or warning from any rule. */
  readonly good: string;
  readonly outcome: Outcome;
  /** Whether the claim was confirmed by running the real tools, or read from their source and documentation. */
  readonly evidence: 'run' | 'source';
  /** What was run or read. */
  readonly source: string;
}

export interface Rule {
  /** Stable: users write it in ignore comments and settings. Named for the mistake. */
  readonly id: string;
  /** Error: Terraform or the cluster refuses it. Warning: it misbehaves, or the refusal is unconfirmed. */
  readonly severity: Severity;
  /** A general rule: its finding gives way to another rule's error or warning at the same place. */
  readonly fallback?: boolean;
  /** It reads declarations and schemas, and no value, so one run serves all environments with the same modules. */
  readonly readsOnlySyntax?: boolean;
  /**
   * Whether it finds something in a declaration follows from that one and those that it names, at any remove. So while
   * it finds nothing, an edit has it look only at what the edit reaches.
   */
  readonly isLocal?: boolean;
  readonly doc: RuleDoc;
  check(model: Model): Iterable<Finding>;
}

export interface Finding {
  /** A field is underlined where its value was written, and the runner links the use. */
  readonly at: Field | Span;
  /** Underlines the field's name or block header, not its value. */
  readonly onName?: boolean;
  /** The name is wrong whatever its value is, so the finding does not rest on a default in that value. */
  readonly whateverItsValue?: boolean;
  /** The consequence, then the remedy. Quote values with `Field.quoted`, which hides sensitive ones. */
  readonly message: string;
  /** The other fields that the finding rests on, so that the runner can say when it rests on a default. */
  readonly because?: readonly Field[];
  /** The finding holds only in these releases. The runner drops or softens it, and names the version. */
  readonly during?: Fact | KubernetesFact | undefined;
  /** A sentence on why it may not hold for the release in use. The runner makes it a note, and softens its words. */
  readonly doubt?: string | undefined;
  /** `terraform validate` refuses the literal even in a resource whose count is zero. */
  readonly evenIfUnused?: boolean;
  /** In place of the rule's own, where the consequence is milder or harsher. */
  readonly severity?: Severity;
  /** Tells apart several findings of one rule at one place, which are otherwise reported once. */
  readonly distinct?: string;
  /** The schema of the installed provider would settle whether this is a mistake. */
  readonly needsSchemas?: boolean;
  /** Notes of one rule that share this say the same thing, so lists show only the first of them. */
  readonly foldsWith?: string;
  readonly related?: readonly Related[];
  /** The preferred one first. A function, so that edits are worked out only when someone asks for them. */
  readonly fixes?: () => readonly (Fix | undefined)[];
}

export interface Related {
  readonly at: Span;
  readonly label: string;
  /** The argument that takes the faulty value. */
  readonly isUse?: boolean;
}

export interface Fix {
  readonly title: string;
  /** Safe: the plan cannot change, or an invalid value has one possible reading. Only these are applied unasked. */
  readonly safety: 'safe' | 'review';
  readonly edits: readonly Edit[];
  /** Those that ask for these edits. The runner fills this in. */
  readonly findings?: readonly Finding[];
}

/** A finding as users see it. */
export interface Diagnostic {
  /** The rule's id. */
  readonly code: string;
  readonly severity: Severity;
  readonly at: Span;
  readonly message: string;
  readonly related: readonly Related[];
  /** The underlined text is a sensitive value, which logs must not show. */
  readonly sensitive: boolean;
  /** For output that shows the source text. The message, the labels and the titles have passed it already. */
  readonly secrets?: Secrets;
  /** See `Finding.distinct`. */
  readonly distinct?: string | undefined;
  readonly needsSchemas?: boolean | undefined;
  readonly foldsWith?: string | undefined;
  /** The environments in which it holds. Undefined where the root module is run in one way only. */
  readonly environments?: readonly string[] | undefined;
  /** It holds in each environment that was checked. */
  readonly holdsEverywhere?: boolean | undefined;
  /** From `Workspace.diagnosticsOf` they are ready to apply: judged, formatted, and with the file's line endings. */
  fixes(): readonly Fix[];
}
