import type { GuardRequest } from './guard/guard.js';
import type { LockOptions } from './lock.js';
import { newTransactionId, runTransaction } from './run.js';
import { withLock } from './work-tree.js';

/**
 * Writes changes to the working tree, all or none, and leaves the index and HEAD alone. It needs no repository, takes
 * files with uncommitted changes, and may run during a merge or in a hook of a transaction.
 * @param work Reads the project and returns the changes, with anything else that the caller wants back. The lock is
 * held by then, so a run that queued sees what the one before it wrote.
 */
export function rewriteFiles<Result extends Pick<GuardRequest, 'changes' | 'isRepair'>>(
  root: string,
  lock: LockOptions,
  work: () => Result | Promise<Result>,
): Promise<Result & { readonly warnings: readonly string[] }> {
  return withLock(root, lock, async (workTree) => {
    const result = await work();
    const { changes, isRepair } = result;
    const { warnings } = await runTransaction(workTree, { id: newTransactionId(), mode: 'write', changes, isRepair });
    return { ...result, warnings };
  });
}
