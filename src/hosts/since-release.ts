import { commitNamed, newestVersionTag, versionInTag } from '../git/index.js';
import type { Config } from '../lint/index.js';
import { Project, type ProjectChange } from '../project/index.js';
import { isGitRoot, readChange } from '../tree/index.js';
import { UserError } from '../util/index.js';

export interface SinceRelease extends ProjectChange {
  /** The tag, branch or commit, as the user knows it. */
  readonly ref: string;
  /** The version in its name, if it has one. */
  readonly version: string | undefined;
}

/**
 * The working tree against a release. Both are read with today's configuration, so that they ignore the same files.
 * @param ref The default is the newest version tag. The result is undefined if there is none.
 */
export function sinceRelease(root: string, config: Config, ref?: string): SinceRelease | undefined {
  const isInGit = isGitRoot(root);
  const name = ref ?? (isInGit ? newestVersionTag(root)?.name : undefined);
  if (name === undefined) return undefined;
  if (!isInGit) throw new UserError(`${root} is not in a git repository, so it has no ${name} to compare with.`);
  const commit = commitNamed(root, name) ?? commitNamed(root, `origin/${name}`);
  if (commit === undefined)
    throw new UserError(`The base ${name} is not a commit of this repository.`, 'Check its spelling, or fetch it.');
  const { tree, parents } = readChange(root, { kind: 'since', commit });
  const [{ tree: earlier, changed, renames }] = parents;
  const project = new Project(tree, config);
  const base = new Project(earlier, config, { similar: project });
  return { project, base, changed, renames, ref: name, version: versionInTag(name) };
}
