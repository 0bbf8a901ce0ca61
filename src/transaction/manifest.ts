import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import validateManifest from '../../rules/schemas/compiled/backup.cjs';
import { compareText, sha256 } from '../util/index.js';
import { attempt, TransactionFailure } from './failure.js';
import { ABSENT, type FileContent, flushFolder, namesIn, removeFile, replaceFile, unless } from './files.js';

export const MANIFEST_VERSION = 1;

/** `stage` stops before the commit. `write` leaves git alone, and takes files with uncommitted changes. */
export type TransactionMode = 'commit' | 'stage' | 'write';

export interface FileState extends Omit<FileContent, 'bytes'> {
  readonly sha256: string;
}

export interface ManifestFile {
  /** From the root, as the disk spells it, and through no link. */
  readonly path: string;
  readonly before: FileState | null;
  readonly after: FileState | null;
  /** False for a file that stays out of git. */
  readonly versioned: boolean;
  /** The `<mode> <object id>` that git starts from when it stages the file. */
  readonly entry?: string | undefined;
  /** The clean filter of the file's old path. Staging is refused unless the new path has the same filter. */
  readonly filter?: string | undefined;
  /** For a submodule, the path that it is moved from. `before` and `after` are null for its old and its new path. */
  readonly submoduleFrom?: string | undefined;
}

export interface OwnCommit {
  readonly id: string;
  readonly parent: string | null;
  /** Where its hooks left HEAD. It differs from `id` when one of them amended the commit, or made another. */
  readonly afterHooks: string;
}

/** All that is needed to finish or to reverse a transaction. It is flushed before each phase begins. */
export interface Manifest {
  readonly version: typeof MANIFEST_VERSION;
  readonly id: string;
  readonly startedAt: string;
  readonly mode: TransactionMode;
  readonly message: string;
  readonly files: readonly ManifestFile[];
  /** Deepest first. */
  readonly newFolders: readonly string[];
  /** The folders that deletions may empty, deepest first. */
  readonly vacatedFolders: readonly { readonly path: string; readonly mode: number }[];
  /** The ignored files and folders that are renamed whole, and so need no copy. */
  readonly carried?: readonly (readonly [from: string, to: string])[];
  /** The files whose old content is nowhere but in this backup. Version 0.1.0 did not list them. */
  readonly onlyCopies?: readonly string[];
  phase: 'writing' | 'committing' | 'staging' | 'done';
  phaseStartedAt: string;
  /** HEAD when the transaction began, if any of its files goes into git. */
  readonly headBefore?: string | null | undefined;
  /** The commit's parent and branch, and its name in the reflog. Set when the `committing` phase begins. */
  base?: { readonly commit: string | null; readonly branch: string | null; readonly reflogAction?: string };
  ownCommit?: OwnCommit | undefined;
  /** The entries of the user's index that are being replaced. */
  indexBefore?: readonly (readonly [path: string, entry: string | null])[];
}

export const backupsFolder = (stateFolder: string): string => join(stateFolder, 'backups');
export const backupFolder = (stateFolder: string, id: string): string => join(backupsFolder(stateFolder), id);
export const manifestFile = (stateFolder: string, id: string): string =>
  join(backupFolder(stateFolder, id), 'manifest.json');

/** The whole audit record of a transaction that changed private files, which the committed one leaves out. */
export const privateRecordFile = (stateFolder: string, id: string): string =>
  join(backupFolder(stateFolder, id), 'record.md');

export function stateOf(content: FileContent | undefined): FileState | null {
  return content ? { sha256: sha256(content.bytes), mode: content.mode, link: content.link } : null;
}

export function sameState(a: FileState | null, b: FileState | null): boolean {
  return a?.sha256 === b?.sha256 && a?.link === b?.link;
}

export function enterPhase(stateFolder: string, manifest: Manifest, phase: Manifest['phase']): void {
  manifest.phase = phase;
  manifest.phaseStartedAt = new Date().toISOString();
  const file = manifestFile(stateFolder, manifest.id);
  attempt('E003', `write ${file}`, () => {
    removeFile(`${file}.tmp`);
    replaceFile(file, `${file}.tmp`, { bytes: Buffer.from(`${JSON.stringify(manifest, null, 1)}\n`) });
    // `done` is not flushed. A failed flush would start a rollback that `recover` could not see, whereas losing the
    // `done` mark in a power cut loses no work.
    if (phase !== 'done') flushFolder(backupFolder(stateFolder, manifest.id));
  });
}

/** Newest first. */
export function readManifests(stateFolder: string): Manifest[] {
  return attempt('E004', 'read the backups', () =>
    namesIn(backupsFolder(stateFolder)).flatMap((id) => readManifest(stateFolder, id) ?? []),
  ).sort((a, b) => compareText(b.startedAt, a.startedAt));
}

export function unfinishedManifest(stateFolder: string): Manifest | undefined {
  return readManifests(stateFolder).find(({ phase }) => phase !== 'done');
}

/** Undefined for a backup that was cut short, in which case nothing had been written. */
function readManifest(stateFolder: string, id: string): Manifest | undefined {
  const file = manifestFile(stateFolder, id);
  const text = unless(ABSENT, () => readFileSync(file, 'utf8'));
  if (text === undefined) return undefined;
  const manifest = parseOrNull(text);
  if (manifest && manifest.version > MANIFEST_VERSION) {
    throw new TransactionFailure('E010', `${file} was written by a newer bmad-lint.`, 'Upgrade bmad-lint.');
  }
  if (manifest?.id === id && validateManifest(manifest)) return manifest;
  const hint = `Check your files against the copies in ${backupFolder(stateFolder, id)}, then delete that folder.`;
  throw new TransactionFailure('E004', `${file} is damaged.`, hint);
}

function parseOrNull(text: string): Manifest | null {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}
