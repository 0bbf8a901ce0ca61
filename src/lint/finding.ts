import { compareText } from '../util/index.js';

export type Severity = 'error' | 'warning' | 'note';

export type Level = Severity | 'off';

/** Validation asks whether a module works. Compliance asks whether it follows good practice, and feeds the score. */
export type RuleKind = 'validation' | 'compliance';

/** Positions count from 1, in UTF-16 units. The end is exclusive. */
export interface Range {
  readonly line: number;
  readonly column: number;
  readonly endLine: number;
  readonly endColumn: number;
}

/** Edits to the finding's own file that are certain to mend it. */
export interface Fix {
  readonly description: string;
  readonly edits: readonly (Range & { readonly text: string })[];
  /** The file's new path, for a fix that moves it. There are then no edits. */
  readonly moveTo?: string;
}

export interface Finding extends Range {
  readonly rule: string;
  readonly name: string;
  readonly severity: Severity;
  /** What the finding rests on. With the rule, it is the finding's class, which decides its default severity. */
  readonly basis: string;
  readonly kind: RuleKind;
  readonly file: string;
  readonly message: string;
  readonly hint?: string;
  /** What was probably meant. Unlike a fix, it may be wrong. */
  readonly suggestion?: string;
  readonly fix?: Fix;
  /** The missing file, folder or name that several findings may have in common. */
  readonly cause?: string;
  /** It is in a file that an installer put there, and that the project's owner has not changed. */
  readonly upstream?: true;
  /** What the finding is about, with no position in it. With the rule and the file, it is the finding's identity. */
  readonly subject: string;
}

/** The subject of a finding about no one file. It keeps its identity when it comes to be shown in another. */
export const WHOLE_PROJECT = 'the whole project';

/** Whether `--fix` mends it. It leaves notes alone, since the report does not show them. */
export function isFixable({ fix, severity }: Finding): boolean {
  return fix !== undefined && severity !== 'note';
}

export function compareFindings(a: Finding, b: Finding): number {
  return (
    compareText(a.file, b.file) ||
    a.line - b.line ||
    a.column - b.column ||
    compareText(a.rule, b.rule) ||
    compareText(a.message, b.message)
  );
}
