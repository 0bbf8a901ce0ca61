import { UserError } from '../errors.js';
import type { Module } from '../layouts/model.js';
import { Project } from '../layouts/project.js';
import { compareStates } from '../lint/compare.js';
import type { Config } from '../lint/config.js';
import type { Finding } from '../lint/finding.js';
import { lintProject } from '../lint/lint.js';
import { type ConfigChoice, configIn } from '../lint/load-config.js';
import { type LintResult, summarise } from '../lint/result.js';
import { type ChangeMode, readChange } from './read-change.js';

export type { ChangeMode };

export interface ChangeOptions extends ConfigChoice {
  /** Report the findings that were there before the change too. */
  readonly all?: boolean | undefined;
  /** Project paths. Folders limit the run to their modules. Files do not: a hook's list leaves out deletions. */
  readonly paths?: readonly string[];
}

export interface LintedChange {
  /** `findings` are those that the change introduced. */
  readonly result: LintResult & { readonly existing: readonly Finding[] };
  /** That of the later state. */
  readonly config: Config;
  /** During a merge, this and the fields below speak of the first parent. */
  readonly before: Project;
  readonly after: Project;
  /** Every path that was added, edited or deleted, with both ends of a rename. Sorted. */
  readonly changed: readonly string[];
  /** Old path to new path. */
  readonly renames: ReadonlyMap<string, string>;
  /** What the user should know when the comparison is not the one asked for. */
  readonly caveat: string | undefined;
}

/** Finds what a change introduced. Each state is linted with its own configuration. */
export async function lintChange(root: string, mode: ChangeMode, options: ChangeOptions = {}): Promise<LintedChange> {
  const { tree, parents, caveat } = readChange(root, mode);
  const config = await configIn(tree, root, options);
  const after = new Project(tree, config);
  const [{ tree: earlier, changed, renames }] = parents;
  const oldConfig = await configIn(earlier, root, options).catch((error) => {
    if (error instanceof UserError) return config;
    throw error;
  });
  const before = new Project(earlier, oldConfig, { similar: after });
  const chosen: readonly Module[] = changed.length > 0 ? after.modules : [];
  const full = lintProject(after, config, chosen);
  const { introduced: findings, existing } = compareStates(
    lintProject(before, oldConfig).findings,
    full.findings,
    renames,
  );
  const summary = { ...summarise(findings, full.modules), existing: existing.length };
  return {
    result: { findings, existing, modules: full.modules, summary },
    config,
    before,
    after,
    changed,
    renames,
    caveat,
  };
}
