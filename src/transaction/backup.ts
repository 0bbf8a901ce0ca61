// Copies are named by their SHA-256, so that no tool takes a backup for a module.
import { mkdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { groupBy, sha256 } from '../util/index.js';
import { attempt, TransactionFailure } from './failure.js';
import { ABSENT, entryAt, flushFolder, namesIn, removeFile, unless, writeVerified } from './files.js';
import { stopIfInterrupted } from './interruption.js';
import {
  backupFolder,
  backupsFolder,
  enterPhase,
  type Manifest,
  manifestFile,
  privateRecordFile,
  readManifests,
} from './manifest.js';

const BACKUPS_KEPT = 3;

/** File contents by their SHA-256. */
export type Copies = (hash: string) => Uint8Array;

/** Backs up the new contents as well as the old, so that a killed run can be completed as well as rolled back. */
export async function backUp(
  stateFolder: string,
  manifest: Manifest,
  contents: ReadonlyMap<string, Uint8Array>,
  privateRecord: string | undefined,
  signal: AbortSignal,
): Promise<void> {
  const folder = backupFolder(stateFolder, manifest.id);
  const backingUp = (work: () => void): void => attempt('E003', `make a backup in ${folder}`, work);
  for (const [hash, bytes] of contents) {
    await stopIfInterrupted(signal);
    backingUp(() => writeVerified(join(folder, hash), { bytes, mode: 0o600 }));
  }
  if (privateRecord !== undefined)
    backingUp(() =>
      writeVerified(privateRecordFile(stateFolder, manifest.id), { bytes: Buffer.from(privateRecord), mode: 0o600 }),
    );
  backingUp(() => [folder, backupsFolder(stateFolder), stateFolder].forEach(flushFolder));
  enterPhase(stateFolder, manifest, 'writing');
}

/** Fails if the id is in use, so that an earlier backup is never overwritten or deleted. */
export function createBackupFolder(stateFolder: string, id: string): void {
  attempt('E003', `make a backup in ${backupFolder(stateFolder, id)}`, () => {
    mkdirSync(backupsFolder(stateFolder), { recursive: true });
    mkdirSync(backupFolder(stateFolder, id));
  });
}

/** Undefined when the copy is gone or no longer has its hash. */
export function readCopy(stateFolder: string, id: string, hash: string): Uint8Array | undefined {
  const bytes = unless(ABSENT, () => readFileSync(join(backupFolder(stateFolder, id), hash)));
  return bytes && sha256(bytes) === hash ? bytes : undefined;
}

/** Reads and verifies every old copy, or every new copy, before any of them is used. */
export function loadCopies(stateFolder: string, { id, files }: Manifest, side: 'before' | 'after'): Copies {
  const contents = new Map<string, Uint8Array>();
  for (const { path, [side]: state } of files) {
    if (!state) continue;
    const bytes = attempt('E004', `read the backup of ${path}`, () => readCopy(stateFolder, id, state.sha256));
    if (!bytes) {
      const other = side === 'before' ? '--complete' : '--rollback';
      const hint = `Try \`bmad-lint recover ${other}\`. Failing that, restore the files with git and delete ${backupFolder(stateFolder, id)}.`;
      throw new TransactionFailure('E004', `The backup of ${path} is missing or damaged.`, hint);
    }
    contents.set(state.sha256, bytes);
  }
  return copiesIn(contents);
}

export function copiesIn(contents: ReadonlyMap<string, Uint8Array>): Copies {
  return (hash) => contents.get(hash) as Uint8Array;
}

/** Deletes the copies of the new contents, to free the space that a rollback needs on a full disk. */
export function dropNewContents(stateFolder: string, { id, files }: Manifest): void {
  const old = new Set(files.map(({ before }) => before?.sha256));
  for (const { after } of files) {
    if (after && !old.has(after.sha256)) removeFile(join(backupFolder(stateFolder, id), after.sha256));
  }
}

/** The manifest is deleted first, so that a partly deleted folder is never taken for a backup. */
export function discardBackup(stateFolder: string, id: string): void {
  removeFile(manifestFile(stateFolder, id));
  rmSync(backupFolder(stateFolder, id), { recursive: true, force: true });
}

export function pruneBackups(stateFolder: string): void {
  const manifests = readManifests(stateFolder);
  const head = manifests.find(({ headBefore }) => headBefore !== undefined)?.headBefore;
  // Keep the backup of a transaction that was only staged until it is committed, as git has no history of it.
  const isUncommitted = ({ mode, headBefore }: Manifest): boolean =>
    mode === 'stage' && headBefore !== undefined && headBefore === head;
  const isIrreplaceable = ({ id, mode, files, onlyCopies }: Manifest): boolean =>
    entryAt(privateRecordFile(stateFolder, id)) !== undefined ||
    (onlyCopies
      ? onlyCopies.length > 0
      : mode !== 'write' && files.some(({ before, versioned }) => before && !versioned));
  // Runs of `--fix` are counted apart, so that they never push out a transaction that can still be undone.
  const latest = [...groupBy(manifests, ({ mode }) => mode === 'write').values()].flatMap((runs) =>
    runs.slice(0, BACKUPS_KEPT),
  );
  const needed = manifests.filter(
    (manifest) => manifest.phase !== 'done' || isUncommitted(manifest) || isIrreplaceable(manifest),
  );
  const kept = new Set([...latest, ...needed].map(({ id }) => id));
  for (const id of namesIn(backupsFolder(stateFolder))) if (!kept.has(id)) discardBackup(stateFolder, id);
}
