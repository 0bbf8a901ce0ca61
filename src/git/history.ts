// Queries about past commits. The hook makes none of them, so they can use simple-git, which parses `git log`.
import { emptyTree } from './entries.js';
import { git, nulSeparated } from './run.js';
import type { IndexEntries } from './staging.js';

export interface Commit {
  readonly id: string;
  /** The first parent. */
  readonly parent: string | null;
  readonly tree: string;
}

/** Newest first. HEAD must exist. */
async function log(root: string, args: readonly string[]): Promise<Commit[]> {
  const { simpleGit } = await import('simple-git');
  const client = simpleGit({
    baseDir: root,
    // These two let git see the user's environment, as every other call does.
    allowEnvironment: Object.keys(process.env),
    allowConfig: ['*'],
    unsafe: { allowUnsafeConfigEnvCount: true },
    // simple-git's own grace period would keep every run alive until it is over.
    completion: { onClose: true, onExit: false },
    // By default, simple-git treats a command that fails without any output as a success.
    errors: (error, { exitCode }) => error ?? (exitCode === 0 ? undefined : Buffer.from('git log was stopped')),
  });
  const flags = Object.fromEntries(['--no-show-signature', ...args].map((arg) => [arg, null]));
  const { all } = await client.log({ format: { id: '%H', parents: '%P', tree: '%T' }, ...flags });
  return all.map(({ id, parents, tree }) => ({ id, parent: parents.split(' ')[0] || null, tree }));
}

/** The commits that HEAD pointed to after each command whose reflog entry has this text, oldest first. */
export async function commitsInReflog(root: string, text: string): Promise<Commit[]> {
  return (await log(root, ['--walk-reflogs', '--fixed-strings', `--grep-reflog=${text}`])).reverse();
}

/** The commits that HEAD has and `base` lacks, oldest first, with `text` in their message. */
export function commitsSince(root: string, base: string | null, text = ''): Promise<Commit[]> {
  const range = base === null ? 'HEAD' : `${base}..HEAD`;
  return log(root, ['--reverse', '--first-parent', '--fixed-strings', `--grep=${text}`, range]);
}

/** The newest commit of this branch that is no newer than `time`. */
export async function commitAt(root: string, time: string): Promise<Commit | undefined> {
  return (await log(root, ['-1', '--first-parent', `--before=${time}`]))[0];
}

export async function commitAdding(root: string, path: string): Promise<Commit | undefined> {
  return (await log(root, ['-1', '--diff-filter=A', '--no-renames', '--', `:(literal)${path}`]))[0];
}

/** The commits up to `tip` that put this text into a file, or took it out. Newest first. */
export function commitsChangingText(root: string, tip: string, text: string, file: string): Promise<Commit[]> {
  return log(root, ['--first-parent', '--follow', `-S${text}`, tip, '--', `:(literal)${file}`]);
}

/** For each path that differs between two commits, its entry in each. Null stands for the state before any commit. */
export function changesBetween(
  root: string,
  from: string | null,
  to: string | null,
): { before: IndexEntries; after: IndexEntries } {
  const before = new Map<string, string | null>();
  const after = new Map<string, string | null>();
  if (from === to) return { before, after };
  const ends = [from, to].map((commit) => commit ?? emptyTree(root));
  for (const change of rawChanges(git(root, ['diff-tree', '-r', ...RAW, ...ends, '--']))) {
    before.set(change.path, change.before);
    after.set(change.path, change.after);
  }
  return { before, after };
}

/**
 * Every index entry that each path has had, newest first. It searches the history of `commit` if that is given, and
 * otherwise every branch and reflog.
 */
export function versionsOf(root: string, paths: readonly string[], commit?: string): Map<string, Set<string>> {
  const tips = commit === undefined ? ['--all', '--reflog'] : [commit];
  const args = ['log', ...tips, '--full-history', '--root', '-m', '--no-show-signature', '--no-follow'];
  // One pathspec is read from each line, so a name with a line break in it cannot be asked for.
  const input = ['--', ...paths.filter((path) => !path.includes('\n')).map((path) => `:(literal)${path}`)].join('\n');
  const versions = new Map<string, Set<string>>();
  for (const { path, before, after } of rawChanges(git(root, [...args, '--format=', ...RAW, '--stdin'], { input }))) {
    const entries = [after, before].filter((entry) => entry !== null);
    versions.set(path, new Set([...(versions.get(path) ?? []), ...entries]));
  }
  return versions;
}

const RAW = ['--raw', '-z', '--no-renames', '--no-abbrev'];

function* rawChanges(output: Buffer): Generator<{ path: string; before: string | null; after: string | null }> {
  const fields = nulSeparated(output).values();
  const entry = (mode?: string, id?: string): string | null => (mode === '000000' ? null : `${mode} ${id}`);
  for (const header of fields) {
    const [oldMode, newMode, oldId, newId] = header.slice(1).split(' ');
    yield { path: String(fields.next().value), before: entry(oldMode, oldId), after: entry(newMode, newId) };
  }
}
