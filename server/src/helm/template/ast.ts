import type { SourceFile } from '../../text/source';

/** Offsets in the template's file. */
export interface Located {
  readonly start: number;
  readonly end: number;
}

/** One `.name` of a chain. Its place leaves out the dot. */
export interface FieldName extends Located {
  readonly name: string;
}

export interface Literal extends Located {
  readonly kind: 'literal';
  /** As in Go, an integer differs from a float: it is a `bigint`. */
  readonly value: string | boolean | bigint | number | null;
}

/** `.` when there are no fields, else `.Values.image`. */
export interface DotChain extends Located {
  readonly kind: 'dot';
  readonly fields: readonly FieldName[];
}

/** `$`, `$pod` or `$pod.name`. The name has its `$`. */
export interface VariableChain extends Located {
  readonly kind: 'variable';
  readonly name: string;
  readonly fields: readonly FieldName[];
}

/** A function's name. As an argument, it is a call without arguments. */
export interface FunctionName extends Located {
  readonly kind: 'function';
  readonly name: string;
}

/** `(pipeline)` or `(pipeline).name`. */
export interface Group extends Located {
  readonly kind: 'group';
  readonly pipeline: Pipeline;
  readonly fields: readonly FieldName[];
}

export type Operand = Literal | DotChain | VariableChain | FunctionName | Group;

/** One stage of a pipeline. The result of the stage before it is its last argument. */
export interface Command extends Located {
  readonly head: Operand;
  readonly args: readonly Operand[];
}

export interface Pipeline extends Located {
  /** Those before `:=` or `=`. Only a `range` has two. */
  readonly variables: readonly string[];
  /** The variables exist already: `=`. */
  readonly assigns: boolean;
  readonly commands: readonly Command[];
}

/** Without the white space that `{{-` and `-}}` remove. */
export interface TextNode extends Located {
  readonly kind: 'text';
  readonly text: string;
}

/** It prints its value, unless it sets a variable. */
export interface ActionNode extends Located {
  readonly kind: 'action';
  readonly pipeline: Pipeline;
}

/** `else if` and `else with` are a branch that is alone in `otherwise`. The place is that of the opening action. */
export interface BranchNode extends Located {
  readonly kind: 'if' | 'with' | 'range';
  readonly pipeline: Pipeline;
  readonly body: readonly Node[];
  readonly otherwise: readonly Node[];
}

/** `template "name" pipeline`, and the call that a `block` makes. */
export interface TemplateNode extends Located {
  readonly kind: 'template';
  readonly name: string;
  readonly pipeline: Pipeline | undefined;
}

export interface JumpNode extends Located {
  readonly kind: 'break' | 'continue';
}

export type Node = TextNode | ActionNode | BranchNode | TemplateNode | JumpNode;

/** A `define` or a `block`. The place is that of the opening action. */
export interface Definition extends Located {
  readonly name: string;
  readonly file: SourceFile;
  readonly body: readonly Node[];
}

export interface ParseError extends Located {
  readonly message: string;
  /** The template may be valid, but it is past this one of `LIMITS`. */
  readonly limit: 'nesting' | 'templateTokens' | undefined;
}

export interface Template {
  readonly file: SourceFile;
  /** Empty when there is an error. */
  readonly body: readonly Node[];
  readonly definitions: readonly Definition[];
  /** How many actions, operands and fields were read. */
  readonly tokens: number;
  readonly error?: ParseError;
}
