// What an edit may touch. A project has shared files, which git tracks, and private ones: ignored, untracked, or changed
// and not yet committed. Every finished change set passes through here, so no operation has to remember these rules:
// 1. Nothing private goes into git.
// 2. What git ignored before the edit, it ignores after it.
// 3. An ignored file follows the folder of its skill or workflow.
// 4. What the edit takes away, and git has no copy of, stays in the backup for good.
import { type ChangeSet, changesSomething, type FileChange, isGitRoot, sameBytes } from '../../tree/index.js';
import type { TransactionMode } from '../manifest.js';
import { Checkout } from './checkout.js';
import { followers, ignoredAfter, stillIgnored } from './ignored.js';
import { type Sharing, sharingOf } from './sharing.js';
import type { Move, Surroundings } from './surroundings.js';

export interface GuardRequest {
  readonly changes: ChangeSet;
  readonly mode: TransactionMode;
  /** Take along the uncommitted work in the files that are changed, unless git ignores them. */
  readonly allowDirty?: boolean | undefined;
  readonly surroundings?: Surroundings | undefined;
  /** The edits only mend faults, so the text that they replace is of no value. */
  readonly isRepair?: boolean | undefined;
}

export interface Guarded extends Omit<Sharing, 'ignored'> {
  /** The ignored files and folders that are moved whole. They are no part of the change set. */
  readonly carried: readonly Move[];
  /** The paths that the edit would leave with no rule to ignore them. A folder ends in `/`. */
  readonly exposed: readonly string[];
  /** The changed files whose old content would be nowhere but in the backup. */
  readonly onlyCopies: readonly string[];
}

/** Works out what keeps those rules for a change set, or throws if nothing can. It changes nothing. */
export function guardChanges(root: string, request: GuardRequest): Guarded {
  const changes = request.changes.filter((change) => changesSomething(change) || change.origin !== undefined);
  const losses = changes.filter(isLossAmong(changes, request));
  if (!isGitRoot(root)) {
    const onlyCopies = losses.map(({ path }) => path);
    return { shared: new Set(), dirty: [], overruled: [], carried: [], exposed: [], onlyCopies };
  }
  const checkout = new Checkout(root);
  const carried = followers(checkout, changes, request.surroundings?.movedFolders ?? []);
  const rulesAfter = ignoredAfter(root, changes, carried);
  const { ignored, ...sharing } = sharingOf(checkout, { ...request, changes }, rulesAfter);
  return {
    ...sharing,
    carried,
    exposed: stillIgnored(checkout, changes, { ignored, carried, rulesAfter }),
    onlyCopies: losses.map(({ path }) => path).filter((path) => !checkout.isAsCommitted(path)),
  };
}

/** A file loses something unless each of its lines is still there, in place or in the file that it became. */
function isLossAmong(changes: ChangeSet, { isRepair }: GuardRequest): (change: FileChange) => boolean {
  const arrivals = new Map(changes.map(({ origin, after }) => [origin, after]));
  const linesOf = (bytes: Uint8Array): string[] => Buffer.from(bytes).toString('latin1').split(/\r?\n/);
  return ({ path, before, after: inPlace }) => {
    const after = arrivals.get(path) ?? inPlace;
    if (!before?.length || sameBytes(before, after)) return false;
    if (!after || isRepair) return !after;
    const kept = new Set(linesOf(after));
    return linesOf(before).some((line) => line !== '' && !kept.has(line));
  };
}
