import { existsSync, readFileSync } from 'node:fs';
import { UserError } from '../util/index.js';
import { ABSOLUTE_PATHS, git, tryGit } from './run.js';

const USUAL_DEFAULT_BRANCHES = ['main', 'master', 'trunk', 'develop'];

const linesOf = (output: Buffer | string): string[] => output.toString().split('\n').filter(Boolean);

/** The parents that the next commit will have: none for the first, and several during a merge. */
export function nextParents(root: string): string[] {
  const args = ['rev-parse', ABSOLUTE_PATHS, '--git-path', 'MERGE_HEAD', '--verify', '--quiet', 'HEAD'];
  const { stdout, stderr } = tryGit(root, args);
  const [mergeFile, head] = linesOf(stdout);
  if (mergeFile === undefined) throw new UserError(`git cannot read the repository at ${root}: ${stderr}`);
  if (head === undefined) return [];
  // `rev-parse MERGE_HEAD` would give only the first head of an octopus merge.
  if (existsSync(mergeFile)) return [head, ...linesOf(readFileSync(mergeFile))];
  // While the pre-merge-commit hook runs, that file is not yet written, and only the environment names the heads.
  return [head, ...Object.keys(process.env).flatMap((name) => /^GITHEAD_([\da-f]{40,})$/i.exec(name)?.[1] ?? [])];
}

export function commitNamed(root: string, ref: string): string | undefined {
  return linesOf(tryGit(root, ['rev-parse', '--verify', '--quiet', '--end-of-options', `${ref}^{commit}`]).stdout)[0];
}

/** The merge base of `commit` and the merge of `heads`. Undefined when the local history does not connect them. */
export function mergeBase(root: string, commit: string, heads: readonly string[]): string | undefined {
  return linesOf(tryGit(root, ['merge-base', commit, ...heads]).stdout)[0];
}

/** The parents written in a commit, which a shallow clone hides from every other command. */
export function recordedParents(root: string, commit: string): string[] {
  const [header = ''] = git(root, ['cat-file', 'commit', commit]).toString().split('\n\n');
  return linesOf(header).flatMap((line) => (line.startsWith('parent ') ? [line.slice('parent '.length)] : []));
}

export function isShallow(root: string): boolean {
  return linesOf(git(root, ['rev-parse', '--is-shallow-repository']))[0] === 'true';
}

/** The default branch of a remote. Failing that, a branch with a usual name, or a local repository's only branch. */
export function defaultBranch(root: string): string | undefined {
  const refs = linesOf(git(root, ['for-each-ref', '--format=%(refname)', 'refs/remotes', 'refs/heads']));
  const remotes = refs.flatMap((ref) => /^refs\/remotes\/[^/]+/.exec(ref) ?? []);
  const places = [...new Set(['refs/remotes/origin', ...remotes]), 'refs/heads'];
  const candidates = ['HEAD', ...USUAL_DEFAULT_BRANCHES].flatMap((name) => places.map((place) => `${place}/${name}`));
  const found = candidates.find((ref) => refs.includes(ref));
  return found ?? (refs.length === 1 && remotes.length === 0 ? refs[0] : undefined);
}
