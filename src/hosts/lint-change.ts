import { RULES } from '../../rules/index.js';
import { isInInstallersPlace, isUpstream } from '../formats/index.js';
import { ignoreRulesFor } from '../git/index.js';
import { type ChangeSettings, type Config, type LintResult, lintChanged, type ParentState } from '../lint/index.js';
import { Project, type ProjectChange } from '../project/index.js';
import { withRenameFixes } from '../refactor/index.js';
import { type ChangeMode, type Parent, personalOverrides, readChange, type Tree, withChanges } from '../tree/index.js';
import { readCache, writeCache } from './cache.js';
import { type ConfigChoice, configIn, configInOr, configPath } from './load-config.js';

export type { ChangeMode };

export interface ChangeOptions extends ConfigChoice, ChangeSettings {
  /** Whether to use the cache of results. */
  readonly cache?: boolean | undefined;
}

export interface LintedChange {
  /** `findings` are those that the change introduced. */
  readonly result: Required<LintResult>;
  /** The configuration of the later state. */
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
  const cacheKey = options.cache ? [root, mode.kind] : undefined;
  const stored = cacheKey && readCache(cacheKey);
  // Every state gets the same personal overrides, so only the faults that the change causes in them are new.
  const withPersonal = personalOverrides(root, [tree, ...parents.map((parent) => parent.tree)]);
  const project = new Project(withPersonal(tree), config, { stored });
  const compareWith = async ({ tree: earlier, changed, renames }: Parent): Promise<ParentState> => {
    // A team rule that is new finds the same faults in the earlier state, so adding one asks for no clean-up.
    const baseConfig = { ...(await configInOr(config, earlier, root, options)), custom: config.custom };
    const baseOf = (files: Tree): Project => new Project(withPersonal(files), baseConfig, { similar: project, stored });
    const base = baseOf(earlier);
    const untracked = untrackedInstall(root, { project, base, changed, renames });
    // They stay on the disk, and each clone installs its own. So the comparison is as if git had never had them.
    const removals = untracked.map((path) => ({ path, after: undefined }));
    return {
      project,
      base: removals.length > 0 ? baseOf(withChanges(earlier, removals)) : base,
      baseConfig,
      changed,
      renames,
    };
  };
  const [first, ...others] = parents;
  const change = await compareWith(first);
  const merged = await Promise.all(others.map(compareWith));
  const { base, changed, renames } = change;
  const configFiles = [configPath(root, options) ?? '', ...Object.keys(config.extended ?? {})];
  const reconfigured = configFiles.some((file) => changed.includes(file));
  const judged = lintChanged(RULES, [change, ...merged], config, { ...options, reconfigured });
  if (cacheKey) writeCache(cacheKey, project);
  const mended = <Part extends Pick<LintResult, 'findings'>>(part: Part): Part => ({
    ...part,
    findings: withRenameFixes(part.findings, change),
  });
  const result = { ...mended(judged), modules: judged.modules.map(mended) };
  return { result, config, before: base, after: project, changed, renames, caveat };
}

/** The installed files that a change takes out of git, and that git is told to ignore. */
function untrackedInstall(root: string, { project, base, changed }: ProjectChange): string[] {
  const isInstalled = (path: string): boolean => isInInstallersPlace(base, path) || isUpstream(base, path);
  const removed = changed.filter((path) => !project.files.isFile(path) && isInstalled(path));
  return [...ignoreRulesFor(root, removed).keys()];
}
