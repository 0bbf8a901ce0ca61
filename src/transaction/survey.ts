import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { checksOutLinks } from '../git/index.js';
import {
  type ChangeSet,
  changesSomething,
  type EntryKind,
  type FileChange,
  isGitRoot,
  sameBytes,
} from '../tree/index.js';
import {
  caseClash,
  clashMessage,
  folderOf,
  foldersAround,
  joinPath,
  lazy,
  memoize,
  relativePath,
} from '../util/index.js';
import { attempt, changedMeanwhile, TransactionFailure } from './failure.js';
import { entryAt, type FileContent, namesIn, permissionsOf, readContent } from './files.js';
import type { Move } from './guard/surroundings.js';
import type { Manifest } from './manifest.js';
import { Places } from './places.js';

/** A change with its real path and its contents on the disk. */
export interface DiskChange {
  readonly path: string;
  readonly before: FileContent | undefined;
  readonly after: FileContent | undefined;
  readonly origin: string | undefined;
  /** Whether git treats each side as a link or a submodule. A link may be a plain file on the disk. */
  readonly kinds: { readonly before?: EntryKind | undefined; readonly after?: EntryKind | undefined };
  readonly entry?: string | undefined;
  readonly submoduleFrom?: string | undefined;
}

export interface Survey extends Pick<Manifest, 'newFolders' | 'vacatedFolders'> {
  readonly changes: readonly DiskChange[];
}

const OWNER_MAY_WRITE = 0o200;

/** Finds each change's real path. Throws if a file is outside the project, read-only, or changed since it was read. */
export function placeChanges(root: string, changeSet: ChangeSet): DiskChange[] {
  const places = new Places(root);
  const byPlace = new Map<string, DiskChange>();
  const hasRealLinks = lazy(() => !isGitRoot(root) || checksOutLinks(root));
  for (const change of changeSet.filter(changesSomething)) {
    const placed = attempt('E007', `read ${change.path}`, () =>
      [change.beforeKind, change.afterKind].includes('submodule')
        ? placeSubmodule(places, change, changeSet)
        : place(root, places, change, hasRealLinks),
    );
    const twin = byPlace.get(placed.path);
    if (twin && !sameBytes(twin.after?.bytes, placed.after?.bytes)) {
      const detail = `${placed.path} is reached by two paths through a link, and they need different changes.`;
      throw new TransactionFailure('E010', detail, 'Replace the link with a copy, then try again.');
    }
    byPlace.set(placed.path, placed);
  }
  const changes = attempt('E007', 'read the links to be moved', () => keepMovedLinks(root, places, byPlace));
  refuseReadOnlyEdits(changes);
  return changes;
}

/** Finds the folders that the changes make and empty. Throws if a new name differs from another in case only. */
export function surveyFolders(root: string, changes: readonly DiskChange[], carried: readonly Move[]): Survey {
  const places = new Places(root);
  return attempt('E007', 'read the folders to be changed', () => {
    const arriving = changes.filter(({ after, submoduleFrom }) => after ?? submoduleFrom);
    const filled = foldersAbove([...arriving.map(({ path }) => path), ...carried.map(([, to]) => to)]);
    const isFolder = (path: string): boolean =>
      places.exists(path) && entryAt(join(root, path))?.isDirectory() === true;
    const gone = [...changes.filter(({ after }) => !after).map(({ path }) => path), ...carried.map(([from]) => from)];
    const vacated = [...foldersAbove(gone)].filter((path) => !filled.has(path));
    const leaving = new Set([...vacated, ...gone]);
    refuseCaseClashes(root, places, arriving, leaving);
    return {
      changes,
      newFolders: [...filled].filter((path) => !isFolder(path)),
      vacatedFolders: vacated.flatMap((path) => {
        const entry = entryAt(join(root, path));
        return entry ? [{ path, mode: permissionsOf(entry) }] : [];
      }),
    };
  });
}

/** The mode is checked here because neither an atomic rename nor the root user is stopped by a read-only file. */
export function refuseReadOnly(path: string, content: FileContent | undefined): void {
  if (content?.mode === undefined || content.mode & OWNER_MAY_WRITE) return;
  throw new TransactionFailure('E008', `${path} is read-only.`, 'Make it writable, then try again.');
}

/** A read-only file may move, since it keeps its content and its mode. */
function refuseReadOnlyEdits(changes: readonly DiskChange[]): void {
  const arrivals = new Map(changes.map(({ origin, after }) => [origin, after?.bytes]));
  for (const { path, before, after } of changes) {
    if (after || !sameBytes(arrivals.get(path), before?.bytes)) refuseReadOnly(path, before);
  }
}

/** The disk also has the files that git ignores, which a plan does not see. */
function refuseCaseClashes(
  root: string,
  places: Places,
  arriving: readonly DiskChange[],
  leaving: ReadonlySet<string>,
): void {
  const childrenOf = memoize((folder: string) =>
    (places.exists(folder) ? namesIn(join(root, folder)) : [])
      .map((name) => joinPath(folder, name))
      .filter((path) => !leaving.has(path)),
  );
  for (const { path } of arriving) {
    const clash = caseClash(path, (place) => !places.exists(place), childrenOf);
    if (clash) throw new TransactionFailure('E010', clashMessage(clash), 'Choose another name, or move that one away.');
  }
}

/**
 * If the change treats a link as a plain file, an edit is written to the link's target, but a deletion removes the link
 * itself.
 */
function place(root: string, places: Places, change: FileChange, hasRealLinks: () => boolean): DiskChange {
  const kinds = { before: change.beforeKind, after: change.afterKind };
  const entry = places.entry(change.path);
  const target = kinds.before || kinds.after ? entry : places.follow(entry);
  const read = (path: string): FileContent | undefined =>
    places.exists(path) ? readContent(join(root, path)) : undefined;
  const content = read(target);
  if (content && !change.before) throw alreadyExists(change.path);
  if (!sameBytes(content?.bytes, change.before)) throw changedMeanwhile(change.path);
  const path = change.after ? target : entry;
  const before = path === target ? content : read(entry);
  const origin = change.origin === undefined ? undefined : places.entry(change.origin);
  const placed = { path, before, origin, kinds, entry: change.entry };
  if (!change.after) return { ...placed, after: undefined };
  if (kinds.after) return { ...placed, after: { bytes: change.after, link: hasRealLinks() || undefined } };
  const model = origin === undefined ? undefined : entryAt(join(root, places.follow(origin)));
  return {
    ...placed,
    after: { bytes: change.after, mode: model ? permissionsOf(model) : (before?.mode ?? change.mode) },
  };
}

/** A submodule's content is not backed up, so the only safe change is to move it to an unused path. */
function placeSubmodule(places: Places, change: FileChange, all: ChangeSet): DiskChange {
  const path = places.entry(change.path);
  const isMove = change.after
    ? !change.before && all.some(({ path, after }) => path === change.origin && !after)
    : all.some(({ origin }) => origin === change.path);
  if (!isMove) {
    const detail = `${change.path} is a submodule, which can only be moved to a free place.`;
    throw new TransactionFailure('E010', detail, 'Make this change with git first.');
  }
  if (change.after && places.exists(path)) throw alreadyExists(change.path);
  const origin = change.origin === undefined ? undefined : places.entry(change.origin);
  const kinds = { before: change.beforeKind, after: change.afterKind };
  return { path, before: undefined, after: undefined, origin, kinds, submoduleFrom: origin };
}

function alreadyExists(path: string): TransactionFailure {
  return new TransactionFailure('E010', `${path} already exists.`, 'Move it away, or choose another name.');
}

/**
 * An audit record without `before_kind` and `after_kind` describes a moved link as if it were the file that it points
 * to. When such a move is undone, this keeps it a link, provided that its target will have the expected content.
 */
function keepMovedLinks(root: string, places: Places, changes: ReadonlyMap<string, DiskChange>): DiskChange[] {
  const all = [...changes.values()];
  const moves = new Map(all.flatMap(({ origin, path }) => (origin && isDeleted(origin) ? [[origin, path]] : [])));
  function isDeleted(path: string): boolean {
    return changes.has(path) && !changes.get(path)?.after;
  }
  return all.map((change) => {
    const source = change.origin === undefined ? undefined : changes.get(change.origin);
    if (change.origin === undefined || !source?.before?.link || source.kinds.before) return change;
    const oldTarget = places.follow(change.origin);
    const target = moves.get(oldTarget) ?? oldTarget;
    const bytes = changes.has(target) ? changes.get(target)?.after?.bytes : readFileSync(join(root, target));
    if (!sameBytes(bytes, change.after?.bytes)) return change;
    const text = Buffer.from(relativePath(folderOf(change.path), target));
    return { ...change, after: { bytes: text, link: true }, kinds: { after: 'link' } };
  });
}

/** Deepest first. */
function foldersAbove(paths: readonly string[]): Set<string> {
  const folders = new Set(paths.flatMap(foldersAround));
  folders.delete('');
  return new Set([...folders].sort((a, b) => b.length - a.length));
}
