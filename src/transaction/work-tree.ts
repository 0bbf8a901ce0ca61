import { realpathSync } from 'node:fs';
import { dirname, join, relative, sep } from 'node:path';
import type { Violation } from '../checkpoints/index.js';
import { authorOf, gitFolders } from '../git/index.js';
import { isGitRoot } from '../tree/index.js';
import { attempt, TransactionFailure } from './failure.js';
import { removeIfEmpty } from './files.js';
import { isHeldBy, LOCK_VARIABLE, type Lock, type LockOptions, takeLock } from './lock.js';
import { privateRecordFile, unfinishedManifest } from './manifest.js';
import { loginName } from './processes.js';

export interface WorkTree {
  /** Absolute, with no link in it. */
  readonly root: string;
  /** Absent outside git. */
  readonly git: { readonly own: string; readonly shared: string } | undefined;
  /** Holds the lock and the backups. */
  readonly stateFolder: string;
}

export interface LockedWorkTree extends WorkTree {
  readonly lock: Lock;
  /** Run by a hook of the transaction that holds the lock. */
  readonly isNested: boolean;
}

export function openWorkTree(folder: string): WorkTree {
  const root = attempt('E007', `open ${folder}`, () => realpathSync.native(folder));
  const git = isGitRoot(root) ? attempt('E009', 'find the git folder', () => gitFolders(root)) : undefined;
  return { root, git, stateFolder: join(git?.own ?? join(root, '.backup'), 'bmad-lint') };
}

/**
 * Runs `action` as the only writer of the project, once no earlier transaction is left unfinished.
 * Read the tree inside it, so that a run which had to queue sees what the one before it wrote.
 */
export function withLock<Result>(
  root: string,
  options: LockOptions,
  action: (workTree: LockedWorkTree) => Result | Promise<Result>,
): Promise<Result> {
  return withLockForRecovery(root, options, (workTree) => {
    const unfinished = workTree.isNested ? undefined : unfinishedManifest(workTree.stateFolder);
    if (!unfinished) return action(workTree);
    const hint = 'Run `bmad-lint recover` to see what it left.';
    throw new TransactionFailure('E010', `The transaction ${unfinished.id} did not finish.`, hint);
  });
}

export async function withLockForRecovery<Result>(
  root: string,
  options: LockOptions,
  action: (workTree: LockedWorkTree) => Result | Promise<Result>,
): Promise<Result> {
  const workTree = openWorkTree(root);
  const folder = join(workTree.stateFolder, 'lock');
  const token = process.env[LOCK_VARIABLE];
  if (token && isHeldBy(folder, token)) {
    const lock = { token, forcedFrom: undefined, assertHeld() {}, release() {} };
    return action({ ...workTree, lock, isNested: true });
  }
  const lock = await takeLock(folder, options);
  try {
    return await action({ ...workTree, lock, isNested: false });
  } finally {
    tidyUp(() => {
      lock.release();
      if (workTree.git) return;
      removeIfEmpty(workTree.stateFolder);
      removeIfEmpty(dirname(workTree.stateFolder));
    });
  }
}

export function refuseInHook({ isNested }: LockedWorkTree): void {
  if (!isNested) return;
  throw new TransactionFailure('E001', 'This was started by a hook of a transaction.', 'Run it afterwards.');
}

/** Runs clean-up work and ignores any failure, which must not change the outcome. The next run clears what is left. */
export function tidyUp(work: () => void): void {
  try {
    work();
  } catch {}
}

/** Who the audit record names. */
export function userOf({ root, git }: WorkTree): string {
  return (git && authorOf(root)) ?? loginName();
}

/** What the audit record's violation log must say about the lock. */
export function lockViolations({ lock }: LockedWorkTree, timestamp: string): Violation[] {
  if (lock.forcedFrom === undefined) return [];
  const details = `--force-lock took the lock from ${lock.forcedFrom}`;
  return [{ timestamp, source: 'flag', violation_type: 'lock_override', details, sections: [] }];
}

/** Where the audit record of a transaction that changed only private files is, from the project's root. */
export function privateRecordPath({ root, stateFolder }: WorkTree, id: string): string {
  return relative(root, privateRecordFile(stateFolder, id)).replaceAll(sep, '/');
}
