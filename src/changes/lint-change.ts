import { UserError } from '../errors.js';
import type { Module } from '../layouts/model.js';
import { Project } from '../layouts/project.js';
import type { Config } from '../lint/config.js';
import { lintModule } from '../lint/lint-module.js';
import { type ConfigChoice, configIn, configPath } from '../lint/load-config.js';
import type { LintResult, ModuleResult } from '../lint/result.js';
import type { ProjectChange } from '../lint/rule.js';
import { isWithin } from '../util/paths.js';
import { findingsAboutChange, inheritedFindings } from './introduced.js';
import type { Parent } from './parent.js';
import { changedModules, mayAffectOthers } from './reach.js';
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

/** Finds what a change introduced. Each state is linted with its own configuration. */
export async function lintChange(root: string, mode: ChangeMode, options: ChangeOptions = {}): Promise<LintedChange> {
  const { tree, parents, caveat } = readChange(root, mode);
  const config = await configIn(tree, root, options);
  const after = new Project(tree, config);
  const open = async ({ tree: earlier, changed, renames }: Parent): Promise<Comparison> => {
    const baseConfig = await configIn(earlier, root, options).catch((error: unknown) => {
      // The change may be the one that mends the configuration.
      if (error instanceof UserError) return config;
      throw error;
    });
    return { project: after, base: new Project(earlier, baseConfig, { similar: after }), baseConfig, changed, renames };
  };
  const [firstParent, ...otherParents] = parents;
  const first = await open(firstParent);
  const comparisons = [first, ...(await Promise.all(otherParents.map(open)))];
  const { base: before, changed, renames } = first;

  const folders = (options.paths ?? []).filter((path) => [after, before].some(({ files }) => files.isFolder(path)));
  const allowed = folders.length > 0 ? after.modulesAt(folders) : after.modules;
  const reconfigured = changed.includes(configPath(root, options) ?? '');
  const touched = new Set(reconfigured ? after.modules : changedModules(first));
  const looksFurther = (options.all && touched.size > 0) || mayAffectOthers(first);
  const linted = allowed.filter((module) => looksFurther || touched.has(module));
  tree.prefetch?.(linted.flatMap((module) => module.files));
  const results = linted.map((module) => lintModule({ project: after, module, config }));

  const inherited = new Set(comparisons.flatMap((each) => inheritedFindings(results, each, each.baseConfig)));
  const isConcerned = (module: Module, { findings }: ModuleResult): boolean =>
    touched.has(module) || findings.some((finding) => !inherited.has(finding));
  const concerned = results.filter((result, index) => isConcerned(linted[index] as Module, result));
  const aboutChange = findingsAboutChange(comparisons, config).filter(
    ({ file }) => folders.length === 0 || folders.some((folder) => isWithin(file, folder)),
  );
  const result = changeResult(concerned, { inherited, aboutChange, all: options.all ?? false }, after);
  return { result, config, before, after, changed, renames, caveat };
}

interface Comparison extends ProjectChange {
  readonly baseConfig: Config;
}
