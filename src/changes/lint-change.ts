import { UserError } from '../errors.js';
import { withRenameFixes } from '../fix/renamed.js';
import type { Module } from '../layouts/model.js';
import { Project } from '../layouts/project.js';
import type { Config } from '../lint/config.js';
import { lintModule } from '../lint/lint-module.js';
import { type ConfigChoice, configIn, configPath } from '../lint/load-config.js';
import type { LintResult } from '../lint/result.js';
import type { ProjectChange } from '../lint/rule.js';
import { isWithin } from '../util/paths.js';
import { findingsAboutChange, inheritedFindings } from './introduced.js';
import type { Parent } from './parent.js';
import { changedModules, mayAffectOthers, referrerTest } from './reach.js';
import { type ChangeMode, readChange } from './read-change.js';
import { changeResult } from './result.js';

export type { ChangeMode };

export interface ChangeOptions extends ConfigChoice {
  /** Report the findings that were there before the change too. */
  readonly all?: boolean | undefined;
  /** Project paths. Folders limit the run to their modules. Files do not: a hook's list leaves out deletions. */
  readonly paths?: readonly string[];
}

export interface LintedChange {
  /** `findings` are those that the change introduced. */
  readonly result: Required<LintResult>;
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

interface Comparison extends ProjectChange {
  readonly baseConfig: Config;
}

/** Finds what a change introduced. Each state is linted with its own configuration. */
export async function lintChange(root: string, mode: ChangeMode, options: ChangeOptions = {}): Promise<LintedChange> {
  const { tree, parents, caveat } = readChange(root, mode);
  const config = await configIn(tree, root, options);
  const project = new Project(tree, config);
  const compareWith = async ({ tree: earlier, changed, renames }: Parent): Promise<Comparison> => {
    const baseConfig = await configIn(earlier, root, options).catch((error: unknown) => {
      // The change may be the one that mends the configuration.
      if (error instanceof UserError) return config;
      throw error;
    });
    return { project, base: new Project(earlier, baseConfig, { similar: project }), baseConfig, changed, renames };
  };
  const [first, ...others] = parents;
  const change = await compareWith(first);
  const merged = await Promise.all(others.map(compareWith));
  const { base, changed, renames } = change;
  const reconfigured = changed.includes(configPath(root, options) ?? '');
  const result = judge(change, merged, config, { ...options, reconfigured });
  return { result, config, before: base, after: project, changed, renames, caveat };
}

function judge(
  change: Comparison,
  merged: readonly Comparison[],
  config: Config,
  { all = false, paths = [], reconfigured }: ChangeOptions & { readonly reconfigured: boolean },
): Required<LintResult> {
  const { project, base } = change;
  const folders = paths.filter((path) => project.files.isFolder(path) || base.files.isFolder(path));
  const allowed = folders.length > 0 ? project.modulesAt(folders) : project.modules;
  const touched = new Set(reconfigured ? project.modules : changedModules(change));
  const prefetch = (modules: Iterable<Module>): void =>
    project.tree.prefetch?.([...modules].flatMap(({ files }) => files));
  prefetch(touched);
  // Modules also meet through variables and shared names, so a change that others can see is tried on them all.
  const looksFurther = (all && touched.size > 0) || mayAffectOthers(change);
  const linted = allowed.filter((module) => looksFurther || touched.has(module));
  prefetch(linted);
  const results = new Map(
    linted.map((module) => {
      const result = lintModule({ project, module, config });
      return [module, { ...result, findings: withRenameFixes(result.findings, change) }];
    }),
  );

  const parents = [change, ...merged];
  const inherited = new Set(parents.flatMap((each) => inheritedFindings([...results.values()], each, each.baseConfig)));
  const refersToChange = referrerTest(change, touched);
  const concerned = [...results].flatMap(([module, result]) => {
    const isHarmed = result.findings.some((finding) => !inherited.has(finding));
    return touched.has(module) || isHarmed || refersToChange(module) ? [result] : [];
  });
  const aboutChange = findingsAboutChange(parents, config).filter(
    ({ file }) => folders.length === 0 || folders.some((folder) => isWithin(file, folder)),
  );
  return changeResult(concerned, { inherited, aboutChange, all }, project);
}
