import { type Config, countOf } from '../lint/index.js';
import {
  type LockOptions,
  type PlannedUndo,
  planUndo,
  privateRecordPath,
  recordUndo,
  refuseDuringMerge,
  runTransaction,
  type TransactionResult,
  type UndoOptions,
  withLock,
} from '../transaction/index.js';
import type { ChangeSet } from '../tree/index.js';

export interface UndoRequest extends UndoOptions {
  readonly root: string;
  readonly config: Config;
  readonly dryRun?: boolean;
  readonly forceSave?: boolean;
  /** Lets it take checkpoints away, if the configuration allows that. */
  readonly yolo?: boolean;
  readonly lock?: LockOptions;
  readonly clock: () => Date;
}

/** Only `applied` has written anything. `refused` is for new errors, and `waiting` for lost checkpoints. */
export type UndoResult = { readonly planned: PlannedUndo } & (
  | { readonly status: 'refused' }
  | { readonly status: 'waiting' }
  | { readonly status: 'dry-run' | 'unchanged'; readonly changes: ChangeSet }
  | {
      readonly status: 'applied';
      readonly changes: ChangeSet;
      readonly transaction: TransactionResult;
      readonly audit: string;
    }
);

/** Reverses a transaction as a new one, or says why not. Without an id, it takes the latest that still stands. */
export function undoTransaction(id: string | undefined, request: UndoRequest): Promise<UndoResult> {
  const { root, config, clock, allowDirty } = request;
  return withLock(root, request.lock ?? {}, async (workTree): Promise<UndoResult> => {
    const started = clock();
    refuseDuringMerge(workTree);
    const planned = await planUndo(workTree, config, id, request);
    const { findings, checkpoints, mode, surroundings } = planned;
    if (countOf(findings.introduced, 'error') > 0 && !request.forceSave) return { planned, status: 'refused' };
    if (checkpoints.length > 0 && !(request.yolo && config.elicitation.allowYolo))
      return { planned, status: 'waiting' };
    const { changes, message, record, auditFile, privateRecord } = recordUndo(
      workTree,
      config,
      planned,
      started,
      clock(),
    );
    if (request.dryRun) return { planned, changes, status: 'dry-run' };
    if (changes.length === 0) return { planned, changes, status: 'unchanged' };
    const writing = { id: record.id, changes, message, privateRecord, mode, surroundings, allowDirty };
    const transaction = await runTransaction(workTree, writing);
    return {
      planned,
      changes,
      status: 'applied',
      transaction,
      audit: auditFile ?? privateRecordPath(workTree, record.id),
    };
  });
}
