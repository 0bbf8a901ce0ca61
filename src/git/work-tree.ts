import { existsSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { UserError } from '../util/index.js';
import { git, nulSeparated, tryGit } from './run.js';

const OPERATION_MARKS = {
  MERGE_HEAD: 'merge',
  'rebase-merge': 'rebase',
  'rebase-apply': 'rebase',
  CHERRY_PICK_HEAD: 'cherry-pick',
  REVERT_HEAD: 'revert',
};

/** Absolute paths. A linked work tree has its `own` folder for its index and HEAD, and keeps branches in `shared`. */
export function gitFolders(root: string): { own: string; shared: string } {
  const [own = '', shared = ''] = git(root, ['rev-parse', '--git-dir', '--git-common-dir']).toString().split('\n');
  return { own: resolve(root, own), shared: resolve(root, shared) };
}

export function operationInProgress(gitFolder: string): string | undefined {
  return Object.entries(OPERATION_MARKS).find(([mark]) => existsSync(join(gitFolder, mark)))?.[1];
}

/** The file in which `git merge --squash` or `git cherry-pick -n` left a message. The next commit deletes it. */
export function preparedMessage(gitFolder: string): string | undefined {
  return ['SQUASH_MSG', 'MERGE_MSG'].find((name) => existsSync(join(gitFolder, name)));
}

/** Null before the first commit. */
export function headCommit(root: string): string | null {
  return answerOf(root, ['rev-parse', '--verify', '--quiet', 'HEAD']);
}

/** Such as `refs/heads/main`, or null for a detached head. */
export function currentBranch(root: string): string | null {
  return answerOf(root, ['symbolic-ref', '--quiet', 'HEAD']);
}

/** `Name <address>`, as the next commit would have it. */
export function authorOf(root: string): string | undefined {
  return /^.*>/.exec(tryGit(root, ['var', 'GIT_AUTHOR_IDENT']).stdout.toString())?.[0];
}

/** The files with staged or unstaged changes, and the untracked ones, each with its two letters from `git status`. */
export function uncommittedPaths(root: string): Map<string, string> {
  const args = ['status', '--porcelain', '-z', '--untracked-files=all', '--no-renames', '--ignore-submodules=dirty'];
  const rows = nulSeparated(git(root, args, { env: { GIT_OPTIONAL_LOCKS: '0' } }));
  return new Map(rows.map((row) => [row.slice(3), row.slice(0, 2)]));
}

export interface IgnoreRule {
  /** `file:line`. */
  readonly place: string;
  /** False for a rule that starts with `!`. */
  readonly ignores: boolean;
}

/**
 * For each of these paths that a rule matches, tracked or not, the rule that decides.
 * @param model A folder whose `.gitignore` files are read in place of the working tree's.
 */
export function matchIgnoreRules(root: string, paths: readonly string[], model?: string): Map<string, IgnoreRule> {
  const rules = new Map<string, IgnoreRule>();
  if (paths.length === 0) return rules;
  // `./` keeps a name that starts with a colon from being read as pathspec magic.
  const input = paths.map((path) => `./${path}\0`).join('');
  const place = model === undefined ? [] : [`--git-dir=${join(root, '.git')}`, `--work-tree=${model}`];
  const args = [...place, 'check-ignore', '--no-index', '--verbose', '-z', '--stdin'];
  const fields = answerOf(model ?? root, args, input)?.split('\0') ?? [];
  for (let at = 0; at + 4 <= fields.length; at += 4) {
    const [file, line, pattern = '', path = ''] = fields.slice(at, at + 4);
    rules.set(path.slice(2), { place: `${file}:${line}`, ignores: !pattern.startsWith('!') });
  }
  return rules;
}

/** For each of these paths that is ignored, tracked or not, the rule that ignores it, as `file:line`. */
export function ignoreRulesFor(root: string, paths: readonly string[]): Map<string, string> {
  return new Map(
    [...matchIgnoreRules(root, paths)].flatMap(([path, { place, ignores }]) => (ignores ? [[path, place]] : [])),
  );
}

/** All that git ignores on the disk. A folder that a rule matches is given once, as `name/`. */
export function ignoredEntries(root: string): string[] {
  const args = ['status', '--porcelain', '-z', '--ignored=matching', '--untracked-files=all', '--no-renames'];
  const rows = nulSeparated(git(root, [...args, '--ignore-submodules=all'], { env: { GIT_OPTIONAL_LOCKS: '0' } }));
  return rows.filter((row) => row.startsWith('!!')).map((row) => row.slice(3));
}

/** Runs a command that answers "none" by failing without output, and returns null for that answer. */
function answerOf(root: string, args: readonly string[], input = ''): string | null {
  const { ok, stdout, stderr } = tryGit(root, args, { input });
  if (!ok && stderr !== '') throw new UserError(`git ${args[0]} failed in ${root}: ${stderr}`);
  return ok ? stdout.toString().trimEnd() : null;
}
