// The library. All that is exported here is kept working in later releases.
// What it exports comes from single files, so that the published types need no other package.
import { RULES } from '../rules/index.js';
import * as hosts from './hosts/library.js';
import type { FolderOptions, Inspection, PlanAnswer, PlanOptions, Report } from './hosts/public-types.js';
import { type Config, DEFAULT_CONFIG } from './lint/config.js';
import { lintProject, readConfig } from './lint/index.js';
import type { LintResult } from './lint/result.js';
import type { Tree } from './tree/tree.js';

export type { Layout } from './formats/public-types.js';
export type {
  AnsweredOperation,
  BreakingChange,
  FolderOptions,
  InspectedComponent,
  InspectedModule,
  InspectedReference,
  Inspection,
  NeededConfirmation,
  NeededElicitation,
  PlanAnswer,
  PlanOptions,
  Report,
  ReportedFinding,
} from './hosts/public-types.js';
export type { Finding, Fix, Severity } from './lint/finding.js';
export type { ModuleResult, Summary } from './lint/result.js';
export { diskTree } from './tree/disk.js';
export { memoryTree } from './tree/memory.js';
export { UserError } from './util/errors.js';
export { type Config, DEFAULT_CONFIG, type LintResult, type Tree };

export interface LintOptions {
  /** Lints only the modules that hold these project paths or lie below them. */
  readonly paths?: readonly string[];
}

/** Lints a tree. Pure: it touches no disk, git, clock or console except through `tree`. */
export function lint(tree: Tree, config: Config = DEFAULT_CONFIG, { paths }: LintOptions = {}): LintResult {
  const project = hosts.projectOf(tree, config, paths);
  return lintProject(RULES, project, config, paths && project.modulesAt(paths));
}

/** Reads the text of a configuration file. Throws a `UserError` that gives each mistake's line and column. */
export function parseConfig(text: string, file?: string): Config {
  return readConfig(RULES, text, file);
}

/** Does what `bmad-lint --format json` does in that folder. Rejects with a `UserError` where the command exits 2. */
export function lintFolder(folder: string, options: FolderOptions = {}): Promise<Report> {
  return hosts.lintFolder(folder, options);
}

/** The modules of a tree, what they consist of, and where each reference leads. Pure. */
export function inspect(tree: Tree, config: Config = DEFAULT_CONFIG): Inspection {
  return hosts.inspect(tree, config);
}

/** Does what `apply-plan --dry-run` does in that folder, with the text of a plan. It writes nothing. */
export function reviewPlan(folder: string, text: string, options: PlanOptions = {}): Promise<PlanAnswer> {
  return hosts.answerPlan(folder, text, options, true);
}

/** Does what `apply-plan` does without a terminal. A missing answer, a refusal and a failure are each a `status`. */
export function applyPlan(folder: string, text: string, options: PlanOptions = {}): Promise<PlanAnswer> {
  return hosts.answerPlan(folder, text, options, false);
}
