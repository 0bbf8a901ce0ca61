// Gets the listed repositories onto the disk. It only reads a mirror, and runs nothing that a repository holds.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';

export const scratch = mkdtempSync(join(tmpdir(), 'bmad-lint-ecosystem-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

/** A scratch home keeps the user's git settings, hooks and filters, and the linter's cache, out of the result. */
export const env = { PATH: process.env.PATH, HOME: scratch, GIT_CONFIG_NOSYSTEM: '1' };

export const git = (cwd, args, input) =>
  execFileSync('git', args, { cwd, env, input, encoding: 'utf8', maxBuffer: 2 ** 30, stdio: 'pipe' }).trimEnd();
export const linesOf = (text) => text.split('\n').filter(Boolean);
export const folderOf = (repository) => repository.replace('/', '+');

/** The git directory of a repository: in the folder of mirrors if there is one, or else cloned into the cache. */
export function mirrorOf({ repository }, { mirrors, cache }) {
  const mirror = resolve(mirrors ?? join(cache, 'mirrors'), folderOf(repository), 'repo');
  if (existsSync(mirror)) return mirror;
  if (mirrors)
    throw new Error(`${mirror} does not exist. Put ${repository} there, or leave out --mirrors to clone it.`);
  // This alone uses the user's own git settings, which may hold a proxy.
  execFileSync('git', ['clone', '--quiet', '--bare', `https://github.com/${repository}.git`, mirror], {
    env: { ...process.env, GIT_TERMINAL_PROMPT: '0' },
    stdio: 'pipe',
  });
  return mirror;
}

/** Makes `root` an empty work tree that can check out these commits of the mirror. */
export function borrow(mirror, root, commits) {
  git(root, ['init', '--quiet']);
  const objects = resolve(mirror, git(mirror, ['rev-parse', '--git-path', 'objects']));
  writeFileSync(join(root, '.git/objects/info/alternates'), `${objects}\n`);
  // A mirror may lack its largest files. Git is told to read each of them as an empty file.
  const empty = git(root, ['hash-object', '-w', '--stdin'], '');
  const listing = git(root, ['rev-list', '--objects', '--no-walk', '--missing=print', '--stdin'], commits.join('\n'));
  const missing = linesOf(listing).filter((row) => row.startsWith('?'));
  git(root, ['update-ref', '--stdin'], missing.map((row) => `create refs/replace/${row.slice(1)} ${empty}\n`).join(''));
}

/** Leaves HEAD at `head`, with `commit` in the index and the work tree. */
export function stage(root, head, commit) {
  git(root, ['update-ref', '--no-deref', 'HEAD', head]);
  git(root, ['read-tree', '-u', '--reset', commit]);
}

/** A work tree of the listed commit, which is kept for later runs. */
export function checkoutOf(entry, options) {
  const root = resolve(options.cache, 'checkouts', `${folderOf(entry.repository)}@${entry.commit.slice(0, 7)}`);
  if (existsSync(root)) return root;
  const mirror = mirrorOf(entry, options);
  mkdirSync(dirname(root), { recursive: true });
  // It gets its name only when whole, so that an interrupted run leaves no half checkout to be linted.
  const unfinished = mkdtempSync(`${root}-`);
  borrow(mirror, unfinished, [entry.commit]);
  stage(unfinished, entry.commit, entry.commit);
  if (existsSync(root)) rmSync(unfinished, { recursive: true });
  else renameSync(unfinished, root);
  return root;
}
