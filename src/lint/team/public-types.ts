import type { Severity } from '../finding.js';

/** What a team rule asks of a skill, an agent, a workflow, a step or a file. `config.schema.json` describes each key. */
export interface Conditions {
  readonly heading?: string;
  readonly text?: string;
  readonly name?: string;
  readonly field?: string;
  readonly matches?: string;
  readonly file?: string;
  readonly checkpoint?: true;
  readonly refersTo?: string;
}

/** The text of one file, or several files by their paths. */
export type TeamExample = string | Readonly<Record<string, string>>;

/** A rule as it is written under `custom` in the configuration. */
export interface TeamRule {
  readonly id: string;
  readonly message?: string;
  readonly on: string | readonly string[];
  readonly severity?: Severity | 'off';
  readonly when?: Conditions;
  readonly require?: Conditions;
  readonly forbid?: Conditions;
  readonly examples?: { readonly failing?: TeamExample; readonly passing?: TeamExample };
}
