import type { ChildProcess } from 'node:child_process';
import { subscribe, unsubscribe } from 'node:diagnostics_channel';
import { git, nulSeparated } from './run.js';
import type { IndexEntries } from './staging.js';

export interface CommitRequest {
  /** The index to commit, which the hooks see too. */
  readonly indexFile: string;
  readonly message: string;
  readonly env: Readonly<Record<string, string>>;
  readonly signal: AbortSignal;
  readonly onStart: (pid: number) => void;
}

export interface Commit {
  readonly id: string;
  readonly parent: string | null;
  readonly tree: string;
  readonly message: string;
}

/** After Ctrl-C git dies at once, while a hook such as lint-staged is still putting files back. */
const HOOK_GRACE_MS = 5000;

/** `git commit`, with the user's identity, signing and hooks. */
export async function commitIndex(root: string, request: CommitRequest): Promise<void> {
  const { simpleGit } = await import('simple-git');
  const env = { ...process.env, ...request.env, GIT_INDEX_FILE: request.indexFile };
  // simple-git does not hand out the process that it starts.
  let child: ChildProcess | undefined;
  const onSpawn = (message: unknown): void => {
    child = (message as { process: ChildProcess }).process;
    child.once('exit', () => setTimeout(stopListening, HOOK_GRACE_MS, child).unref());
  };
  const client = simpleGit({
    baseDir: root,
    abort: request.signal,
    // Git makes no commit without its message, so it cannot make one before `onStart` knows of it.
    input() {
      if (child?.pid !== undefined) request.onStart(child.pid);
      return request.message;
    },
    // simple-git's own grace period would keep every run alive until it is over.
    completion: { onClose: true, onExit: false },
    // The environment is the user's own, and their hooks must run as they do under a plain `git commit`.
    allowEnvironment: Object.keys(env),
    allowConfig: ['*'],
    unsafe: { allowAbbreviatedOptions: true, allowUnsafeConfigEnvCount: true },
    // Left to itself, simple-git takes a silent rejection for success.
    errors: (error, { exitCode }) =>
      error ?? (exitCode === 0 ? undefined : Buffer.from('a hook rejected it without a message')),
  });
  subscribe('child_process', onSpawn);
  try {
    await client.env(env).raw(['commit', '--quiet', '--cleanup=whitespace', '--file=-']);
  } finally {
    unsubscribe('child_process', onSpawn);
  }
}

function stopListening(child: ChildProcess | undefined): void {
  child?.stdout?.destroy();
  child?.stderr?.destroy();
}

/** The commits that `head` has and `base` lacks, newest first. */
export function commitsSince(root: string, base: string | null, head: string): Commit[] {
  const range = base === null ? head : `${base}..${head}`;
  const log = git(root, ['log', '-z', '--no-show-signature', '--format=%H%n%T%n%P%n%B', range, '--']);
  return nulSeparated(log).map((record) => {
    const [id = '', tree = '', parents = '', ...message] = record.split('\n');
    return { id, tree, parent: parents.split(' ')[0] || null, message: message.join('\n') };
  });
}

/** The entries that a commit replaced, and the ones that it put in their place. */
export function changesOf(root: string, commit: string): { before: IndexEntries; after: IndexEntries } {
  const args = ['diff-tree', '-r', '-z', '--root', '--no-commit-id', '--no-renames', '--no-abbrev', commit, '--'];
  const fields = nulSeparated(git(root, args)).values();
  const before = new Map<string, string | null>();
  const after = new Map<string, string | null>();
  for (const header of fields) {
    const path = String(fields.next().value);
    const [oldMode, newMode, oldId, newId] = header.slice(1).split(' ');
    before.set(path, oldMode === '000000' ? null : `${oldMode} ${oldId}`);
    after.set(path, newMode === '000000' ? null : `${newMode} ${newId}`);
  }
  return { before, after };
}

/** Takes the commit off the current branch. Fails if it is no longer the tip. */
export function dropCommit(root: string, { id, parent }: Commit): void {
  const move = parent === null ? ['-d', 'HEAD'] : ['HEAD', parent];
  git(root, ['update-ref', '-m', 'bmad-lint: roll back', ...move, id]);
}
