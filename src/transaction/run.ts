import { randomUUID } from 'node:crypto';
import { mkdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { transactionId } from '../checkpoints/index.js';
import { messageOf } from '../util/index.js';
import { backUp, type Copies, copiesIn, createBackupFolder, discardBackup, pruneBackups } from './backup.js';
import { about, attempt, failureOf, listPaths, TransactionFailure } from './failure.js';
import { type FileContent, readContent, removeFile, removeIfEmpty, writeVerified } from './files.js';
import { type GitState, gitStateOf, obstacleToRollBack } from './git-state.js';
import type { GuardRequest } from './guard/guard.js';
import { exclude } from './guard/ignored.js';
import { deferringSignals, stopIfInterrupted } from './interruption.js';
import {
  backupFolder,
  backupsFolder,
  enterPhase,
  type FileState,
  MANIFEST_VERSION,
  type Manifest,
  sameState,
  stateOf,
} from './manifest.js';
import { ownIndex } from './own-commit.js';
import { type Preflight, preflight } from './preflight.js';
import { publish } from './publish.js';
import { rollBack } from './roll-back.js';
import { type PreparedChange, prepareForGit } from './stage.js';
import { type LockedWorkTree, refuseInHook, tidyUp, type WorkTree } from './work-tree.js';
import { type MayReplace, stateOnDisk, writeFiles } from './write.js';

export interface TransactionRequest extends GuardRequest {
  readonly id: string;
  /** Needed in the mode `commit`. */
  readonly message?: string;
  /** The text of the whole audit record, if that names private files. It is kept with the backup. */
  readonly privateRecord?: string | undefined;
}

export interface TransactionResult {
  readonly id: string;
  readonly commit: string | undefined;
  /** True when the changes were left in the index for the user to commit. */
  readonly staged: boolean;
  readonly warnings: readonly string[];
}

export function newTransactionId(time: Date = new Date()): string {
  return transactionId(time, randomUUID());
}

/** Makes all of the changes, or throws a `TransactionFailure` with the files, the index and HEAD as they were. */
export async function runTransaction(
  workTree: LockedWorkTree,
  request: TransactionRequest,
): Promise<TransactionResult> {
  const { root, stateFolder, lock } = workTree;
  const { id } = request;
  if (request.mode !== 'write') refuseInHook(workTree);
  const checked = preflight(workTree, request);
  if (checked.changes.length === 0) return { id, commit: undefined, staged: false, warnings: [] };
  const changes =
    workTree.git && request.mode !== 'write'
      ? attempt('E009', 'ask git how it stores the files', () => prepareForGit(root, checked.changes, checked.shared))
      : checked.changes;
  const { manifest, contents } = describe(request, checked, changes);
  const copies = copiesIn(contents);
  return deferringSignals(async (signal) => {
    createBackupFolder(stateFolder, id);
    try {
      await backUp(stateFolder, manifest, contents, request.privateRecord, signal);
      lock.assertHeld();
      attempt('E007', "add to git's info/exclude", () => exclude(root, checked.exposed, id));
    } catch (error) {
      tidyUp(() => {
        discardBackup(stateFolder, id);
        removeIfEmpty(backupsFolder(stateFolder));
      });
      throw withOutcome(error, 'Nothing was changed.');
    }
    try {
      await writeFiles(root, manifest, copies, ({ before }, found) => sameState(found, before), signal);
      const { commit, warnings } = await publish(workTree, manifest, signal);
      await stopIfInterrupted(signal);
      finish(workTree, manifest);
      const staged = commit === undefined && checked.shared.size > 0;
      const kept = about(
        `The backup in ${backupFolder(stateFolder, id)} is kept until you delete it, since it has the only copy of what these held`,
        checked.onlyCopies,
      );
      return { id, commit, staged, warnings: [...checked.warnings, ...warnings, ...kept] };
    } catch (error) {
      throw withOutcome(error, await giveUp(workTree, manifest, copies, error));
    }
  });
}

export function finish(workTree: WorkTree, manifest: Manifest): void {
  enterPhase(workTree.stateFolder, manifest, 'done');
  tidyUp(() => {
    removeFile(ownIndex(workTree, manifest));
    pruneBackups(workTree.stateFolder);
  });
}

function describe(
  { id, mode, message = '' }: TransactionRequest,
  { shared, start, newFolders, vacatedFolders, carried, onlyCopies }: Preflight,
  changes: readonly PreparedChange[],
): { manifest: Manifest; contents: Map<string, Uint8Array> } {
  const contents = new Map<string, Uint8Array>();
  const keep = (content: FileContent | undefined): FileState | null => {
    const state = stateOf(content);
    if (state && content) contents.set(state.sha256, content.bytes);
    return state;
  };
  const files = changes.map(({ path, before, after, entry, filter, submoduleFrom }) => ({
    path,
    before: keep(before),
    after: keep(after),
    versioned: shared.has(path),
    entry,
    filter,
    submoduleFrom,
  }));
  const startedAt = new Date().toISOString();
  const progress = { phase: 'writing', phaseStartedAt: startedAt } as const;
  return {
    manifest: {
      version: MANIFEST_VERSION,
      id,
      startedAt,
      mode,
      message,
      ...progress,
      newFolders,
      vacatedFolders,
      files,
      carried,
      onlyCopies,
      ...start,
    },
    contents,
  };
}

/** Rolls back, and says how that went. */
async function giveUp(workTree: WorkTree, manifest: Manifest, copies: Copies, cause: unknown): Promise<string> {
  const { detail } = failureOf(cause, 'E010', 'go on');
  let obstacle: string | undefined;
  try {
    const state = await gitStateOf(workTree, manifest);
    obstacle = obstacleToRollBack(manifest, state);
    if (obstacle === undefined) return await putBack(workTree, manifest, state, copies);
  } catch (error) {
    const both = `${detail}\nThe rollback failed too. ${messageOf(error)}`;
    throw new TransactionFailure('E010', both, 'Mend that, then run `bmad-lint recover --rollback`.');
  }
  throw new TransactionFailure('E010', `${detail}\n${obstacle}`, 'Run `bmad-lint recover --complete`.');
}

async function putBack(workTree: WorkTree, manifest: Manifest, state: GitState, copies: Copies): Promise<string> {
  // A hook's rewrite of a file looks the same as a person saving it at that moment, so a copy of it is kept.
  const hooksRan = manifest.base !== undefined;
  const rescued = hooksRan ? rescueRewrites(workTree, manifest) : '';
  const mayReplace: MayReplace = ({ after }, found) => hooksRan || sameState(found, after);
  const left = await rollBack(workTree, manifest, state, copies, mayReplace);
  if (left.length === 0) return `Nothing was changed.${rescued}`;
  return `All was put back but ${listPaths(left)}, which someone else changed.`;
}

function rescueRewrites({ root, stateFolder }: WorkTree, { id, files }: Manifest): string {
  const folder = join(stateFolder, 'rescued', id);
  const rewritten = files.filter(({ path, before, after }) => {
    const found = stateOnDisk(root, path);
    return found !== null && !sameState(found, before) && !sameState(found, after);
  });
  for (const { path } of rewritten) {
    const content = readContent(join(root, path));
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    if (content) writeVerified(join(folder, path), content);
  }
  if (rewritten.length === 0) return '';
  return ` What was written to ${listPaths(rewritten.map(({ path }) => path))} while the hooks ran is kept in ${folder}.`;
}

function withOutcome(error: unknown, outcome: string): TransactionFailure {
  const { code, detail, hint } = failureOf(error, 'E010', 'go on');
  return new TransactionFailure(code, detail, `${outcome} ${hint}`);
}
