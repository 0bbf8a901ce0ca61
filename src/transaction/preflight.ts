import { join } from 'node:path';
import {
  currentBranch,
  headCommit,
  operationInProgress,
  preparedMessage,
  readIndex,
  uncommittedPaths,
} from '../git/index.js';
import type { FileChange } from '../tree/index.js';
import { about, attempt, listPaths, TransactionFailure } from './failure.js';
import { type Guarded, type GuardRequest, guardChanges } from './guard/guard.js';
import { type Manifest, readManifests, sameState, type TransactionMode } from './manifest.js';
import { type DiskChange, placeChanges, type Survey, surveyFolders } from './survey.js';
import type { WorkTree } from './work-tree.js';
import { stateOnDisk } from './write.js';

export interface Preflight extends Survey, Guarded {
  /** HEAD and the index entries before the transaction. Absent if none of its paths goes into git. */
  readonly start?: Pick<Manifest, 'headBefore' | 'indexBefore'>;
  readonly warnings: readonly string[];
}

/** Makes every check that is possible before anything is written, and throws if one fails. It changes nothing. */
export function preflight(workTree: WorkTree, request: GuardRequest): Preflight {
  const { root, git } = workTree;
  const { mode, allowDirty } = request;
  const placed = placeChanges(root, request.changes);
  if (mode !== 'write' && placed.length > 0) refuseDuringMerge(workTree);
  return attempt('E009', 'ask git for the state of the files', () => {
    const guarded = guardChanges(root, { ...request, changes: placed.map(asFileChange) });
    const { shared, dirty, onlyCopies } = guarded;
    const checked = { ...guarded, ...surveyFolders(root, placed, guarded.carried) };
    if (mode === 'write' || placed.length === 0) return { ...checked, warnings: guardWarnings(guarded) };
    if (!git) return { ...checked, warnings: ['This is not a git repository, so nothing is committed.'] };
    const ours = dirty.length > 0 ? leftByEarlierRuns(workTree, dirty) : new Set<string>();
    if (!allowDirty) refuseUncommitted(mode, dirty, ours);
    if (mode === 'commit' && shared.size > 0) refusePreparedMessage(workTree);
    const { entries } = readIndex(root);
    const indexBefore = [...shared].map((path) => [path, entries.get(path) ?? null] as const);
    const left = placed.map(({ path }) => path).filter((path) => !shared.has(path));
    const warnings = [
      ...(mode === 'commit' && shared.size > 0 ? branchWarnings(root) : []),
      ...about('Changed but left out of git, which does not track them or ignores them', left),
      ...guardWarnings(guarded),
    ];
    return {
      ...checked,
      // The backup of the earlier run has what that run staged.
      onlyCopies: onlyCopies.filter((path) => !ours.has(path)),
      start: shared.size > 0 ? { headBefore: headCommit(root), indexBefore } : undefined,
      warnings,
    };
  });
}

function asFileChange({ path, before, after, origin, kinds }: DiskChange): FileChange {
  return { path, before: before?.bytes, after: after?.bytes, origin, beforeKind: kinds.before, afterKind: kinds.after };
}

function guardWarnings({ exposed, overruled }: Guarded): string[] {
  return [
    ...about("Added to git's info/exclude, so that they stay ignored", exposed),
    ...about('Taken into git in spite of the rule that ignores their module too', overruled),
  ];
}

/** Worth calling before planning too, since a file with conflict markers would fail there for a less clear reason. */
export function refuseDuringMerge({ git }: WorkTree): void {
  const operation = git && operationInProgress(git.own);
  if (!operation) return;
  const hint = `Finish it, or run \`git ${operation} --abort\`, then try again.`;
  throw new TransactionFailure('E010', `A ${operation} is in progress.`, hint);
}

/** The files whose only uncommitted changes were made by earlier runs with `--no-commit`. */
export function leftByEarlierRuns({ root, stateFolder }: WorkTree, paths: readonly string[]): Set<string> {
  const uncommitted = uncommittedPaths(root);
  // A file with both staged and unstaged changes has a third version in the index, which may be the user's.
  const candidates = new Set(paths.filter((path) => /^(?: .|. |\?\?)$/.test(uncommitted.get(path) ?? '')));
  if (candidates.size === 0) return candidates;
  const written = readManifests(stateFolder).flatMap(({ mode, files }) => (mode === 'stage' ? files : []));
  return new Set(
    written
      .filter(({ path, after }) => candidates.has(path) && sameState(after, stateOnDisk(root, path)))
      .map(({ path }) => path),
  );
}

function refuseUncommitted(mode: TransactionMode, uncommitted: readonly string[], ours: ReadonlySet<string>): void {
  // Files that an earlier run staged may be staged again, but committing them would commit only part of that run.
  const dirty = uncommitted.filter((path) => mode === 'commit' || !ours.has(path));
  if (dirty.length === 0) return;
  const hint = dirty.every((path) => ours.has(path))
    ? 'An earlier run with --no-commit staged them. Commit them, or use --no-commit again.'
    : 'Commit them, stash them with `git stash -u`, or use --allow-dirty to take them along.';
  throw new TransactionFailure('E010', `There are uncommitted changes in ${listPaths(dirty)}.`, hint);
}

export function refusePreparedMessage({ root, git }: WorkTree): void {
  const name = git && preparedMessage(git.own);
  if (!name) return;
  // Some versions of git leave a MERGE_MSG behind that belongs to nothing that is staged.
  if (name === 'MERGE_MSG' && ![...uncommittedPaths(root).values()].some((state) => /^\w/.test(state))) return;
  const what = name === 'SQUASH_MSG' ? 'squash merge' : 'cherry-pick';
  const detail = `A ${what} is waiting to be committed, and another commit would use up its message.`;
  const hint = `Commit it first, or use --no-commit. If you have given it up, delete ${join(git.own, name)}.`;
  throw new TransactionFailure('E010', detail, hint);
}

function branchWarnings(root: string): string[] {
  const branch = currentBranch(root)?.replace('refs/heads/', '');
  if (branch === undefined) return ['HEAD is detached, so the commit is on no branch.'];
  return ['main', 'master'].includes(branch) ? [`The commit goes straight onto ${branch}.`] : [];
}
