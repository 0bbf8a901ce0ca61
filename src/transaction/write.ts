// Writes and restores a transaction's files. Both check what is on the disk, so either can resume a killed run.
import { chmodSync, mkdirSync, realpathSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { reconnectSubmodule } from '../git/index.js';
import { folderOf, sameInAnyCase, unique } from '../util/index.js';
import type { Copies } from './backup.js';
import { attempt, changedMeanwhile } from './failure.js';
import { entryAt, flushFolder, readContent, removeFile, removeIfEmpty, replaceFile, whenNotBusy } from './files.js';
import { stopIfInterrupted } from './interruption.js';
import { type FileState, type Manifest, type ManifestFile, sameState, stateOf } from './manifest.js';

/** Whether a file that is in this state may be replaced or deleted. */
export type MayReplace = (file: ManifestFile, found: FileState | null) => boolean;

export function stateOnDisk(root: string, path: string): FileState | null {
  return attempt('E007', `read ${path}`, () => {
    const content = readContent(join(root, path));
    return stateOf(content && !content.link && isInOtherCase(join(root, path)) ? undefined : content);
  });
}

/** Windows and macOS open a file under any letter case, which would make both ends of a rename look like one file. */
function isInOtherCase(file: string): boolean {
  const [asked, real] = [file.normalize('NFC'), realpathSync.native(file).normalize('NFC')];
  return asked !== real && sameInAnyCase(asked, real);
}

/** Deletions come first, so that a name can change in letter case only, or a folder can take a file's name. */
export async function writeFiles(
  root: string,
  manifest: Manifest,
  copies: Copies,
  mayReplace: MayReplace,
  signal: AbortSignal,
): Promise<void> {
  const bring = async (files: readonly ManifestFile[]): Promise<void> => {
    for (const file of files) {
      await stopIfInterrupted(signal);
      setFile(root, manifest, file.path, file.after, copies, () => {
        if (!mayReplace(file, stateOnDisk(root, file.path))) throw changedMeanwhile(file.path);
      });
    }
  };
  await bring(manifest.files.filter(({ after }) => !after));
  for (const { path, submoduleFrom } of manifest.files) if (submoduleFrom) moveSubmodule(root, submoduleFrom, path);
  for (const [from, to] of manifest.carried ?? []) moveWhole(root, from, to);
  removeFolders(root, vacatedIn(manifest), manifest.newFolders);
  await bring(manifest.files.filter(({ after }) => after && !after.link));
  // Windows makes a link to a folder only if that folder is there.
  await bring(manifest.files.filter(({ after }) => after?.link));
  flushFolders(root, manifest);
}

/** Returns the files that it had to leave as they are. */
export function restoreFiles(root: string, manifest: Manifest, copies: Copies, mayReplace: MayReplace): string[] {
  const left: string[] = [];
  const bring = (files: readonly ManifestFile[]): void => {
    for (const file of files) {
      const found = stateOnDisk(root, file.path);
      if (sameState(found, file.before)) continue;
      if (mayReplace(file, found)) setFile(root, manifest, file.path, file.before, copies);
      else left.push(file.path);
    }
  };
  removeTemporaries(root, manifest);
  bring(manifest.files.filter(({ before }) => !before));
  for (const { path, submoduleFrom } of manifest.files) if (submoduleFrom) moveSubmodule(root, path, submoduleFrom);
  for (const [from, to] of manifest.carried ?? []) moveWhole(root, to, from);
  removeFolders(root, manifest.newFolders, vacatedIn(manifest));
  for (const { path, mode } of manifest.vacatedFolders.toReversed()) {
    attempt('E007', `restore ${path}`, () => {
      if (mkdirSync(join(root, path), { recursive: true })) chmodSync(join(root, path), mode);
    });
  }
  bring(manifest.files.filter(({ before }) => before && !before.link));
  bring(manifest.files.filter(({ before }) => before?.link));
  flushFolders(root, manifest);
  return left;
}

export function removeTemporaries(root: string, manifest: Manifest): void {
  for (const folder of foldersOf(manifest)) {
    attempt('E007', `clear up ${folder}`, () => removeFile(temporaryIn(root, folder, manifest)));
  }
}

function setFile(
  root: string,
  manifest: Manifest,
  path: string,
  state: FileState | null,
  copies: Copies,
  lastCheck?: () => void,
): void {
  attempt('E007', `${state ? 'write' : 'delete'} ${path}`, () => {
    if (state) {
      mkdirSync(join(root, folderOf(path)), { recursive: true });
      const content = { ...state, bytes: copies(state.sha256) };
      replaceFile(join(root, path), temporaryIn(root, folderOf(path), manifest), content, lastCheck);
    } else {
      const isThere = stateOnDisk(root, path) !== null;
      lastCheck?.();
      if (isThere) removeFile(join(root, path));
    }
  });
}

/** The folder is renamed whole, so all that is in it stays as it is, committed or not, and needs no backup. */
function moveSubmodule(root: string, from: string, to: string): void {
  const [oldFolder, folder] = [join(root, from), join(root, to)];
  attempt('E007', `move the submodule ${from}`, () => {
    if (entryAt(oldFolder)?.isDirectory()) {
      mkdirSync(join(root, folderOf(to)), { recursive: true });
      whenNotBusy(() => renameSync(oldFolder, folder));
    }
    reconnectSubmodule(root, oldFolder, folder);
  });
}

/** Never replaces anything, and does nothing if the move has been made. */
function moveWhole(root: string, from: string, to: string): void {
  attempt('E007', `move ${from}`, () => {
    if (!entryAt(join(root, from)) || entryAt(join(root, to))) return;
    mkdirSync(join(root, folderOf(to)), { recursive: true });
    whenNotBusy(() => renameSync(join(root, from), join(root, to)));
  });
}

const vacatedIn = ({ vacatedFolders }: Manifest): string[] => vacatedFolders.map(({ path }) => path);
export const temporaryName = ({ id }: Manifest): string => `.${id}.tmp`;
const temporaryIn = (root: string, folder: string, manifest: Manifest): string =>
  join(root, folder, temporaryName(manifest));
const foldersOf = ({ files }: Manifest): string[] => unique(files.map(({ path }) => folderOf(path)));

/** A folder that is not empty stays. If the disk takes it for one of the `wanted` ones, it gets that letter case. */
function removeFolders(root: string, folders: readonly string[], wanted: readonly string[]): void {
  for (const folder of folders) {
    attempt('E007', `remove ${folder}`, () => {
      removeIfEmpty(join(root, folder));
      const twin = wanted.find((other) => sameInAnyCase(other, folder));
      const [old, next] = twin === undefined ? [] : [entryAt(join(root, folder)), entryAt(join(root, twin))];
      if (twin !== undefined && old && old.ino === next?.ino)
        whenNotBusy(() => renameSync(join(root, folder), join(root, twin)));
    });
  }
}

function flushFolders(root: string, manifest: Manifest): void {
  const madeOrRemoved = [...manifest.newFolders, ...vacatedIn(manifest)];
  for (const folder of unique([...foldersOf(manifest), ...madeOrRemoved.map(folderOf)])) {
    attempt('E007', `flush ${folder || 'the project folder'}`, () => flushFolder(join(root, folder)));
  }
}
