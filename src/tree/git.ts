import {
  type Blob,
  checkedOutBlob,
  type Entries,
  type Entry,
  filtersOf,
  LINK_MODE,
  listUnmodifiedFiles,
  PLAIN_MODE,
  readBlobs,
  SUBMODULE_MODE,
} from '../git/index.js';
import { baseName, lazy, memoize, partitionPoint, unique } from '../util/index.js';
import { diskTreeOf } from './disk.js';
import { followLinks } from './links.js';
import { type EntryKind, FileTooLarge, MAX_FILE_BYTES, type Tree } from './tree.js';

const KINDS: Readonly<Record<string, EntryKind>> = { [LINK_MODE]: 'link', [SUBMODULE_MODE]: 'submodule' };
const WORTH_READING_AHEAD = /\.(?:mdc?|ya?ml|toml|json|csv|xml)$/i;

/** The blobs of one repository that have been read. Its trees share it, so an unchanged file is read once. */
export class BlobStore {
  private readonly blobs = new Map<string, Blob | undefined>();
  private readonly asked = new Set<string>();
  private readonly filtered = new Set<string>();
  private readonly unmodified = lazy(() => listUnmodifiedFiles(this.root));

  /** @param expected Blobs that will be needed later. They are loaded with the first read, to save a process. */
  constructor(
    private readonly root: string,
    private readonly expected: readonly string[] = [],
  ) {}

  has(id: string): boolean {
    return this.blobs.has(id);
  }

  load(ids: readonly string[]): void {
    if (ids.every((id) => this.has(id))) return;
    const wanted = unique([...ids, ...this.expected].filter((id) => !this.has(id)));
    const found = readBlobs(this.root, wanted, MAX_FILE_BYTES);
    for (const id of wanted) this.blobs.set(id, found.get(id));
  }

  bytesOf(id: string): Buffer {
    const blob = this.blobs.get(id);
    if (blob === undefined) throw new Error('the repository lacks its content');
    if (!Buffer.isBuffer(blob)) throw new FileTooLarge(blob.size);
    return blob;
  }

  /** Those of a tree's files that git stores through a filter, such as LFS or git-crypt. */
  filteredAmong(paths: readonly string[]): ReadonlySet<string> {
    const unknown = paths.filter((path) => !this.asked.has(path));
    for (const path of unknown) this.asked.add(path);
    for (const path of filtersOf(this.root, unknown).keys()) this.filtered.add(path);
    return this.filtered;
  }

  /** The content of a filtered blob as it is checked out. Using the disk's copy saves a process or an LFS download. */
  unfiltered(id: string, path: string): Uint8Array {
    if (this.unmodified().get(path) === id) return diskTreeOf(this.root, [path]).read(path);
    return checkedOutBlob(this.root, id, path);
  }
}

/** The blobs of those of these files that a lint is likely to read. */
export function idsToReadAhead(files: Iterable<string>, entries: ReadonlyMap<string, Entry | undefined>): string[] {
  return [...files].flatMap((path) => (WORTH_READING_AHEAD.test(path) ? (entries.get(path)?.id ?? []) : []));
}

/** The files of a commit or an index, as a checkout would show them. Unstaged work plays no part. */
export function gitTree(entries: Entries, store: BlobStore): Tree {
  const paths = [...entries.keys()].sort();
  const idsOf = (files: readonly string[]): string[] => idsToReadAhead(files, entries);
  const filtered = lazy(() => store.filteredAmong(paths));
  let reach = 4;

  /**
   * Each read starts a process, so it also loads the files that are likely to be read next: those with the same name,
   * and a range of neighbouring paths that doubles each time.
   */
  function readAround(path: string, id: string): void {
    const at = partitionPoint(paths, (other) => other < path);
    const ending = `/${baseName(path)}`;
    const namesakes = paths.filter((other) => other.endsWith(ending));
    store.load([id, ...idsOf(namesakes), ...idsOf(paths.slice(Math.max(0, at - reach), at + reach))]);
    reach *= 2;
  }

  const kindOf = (path: string): EntryKind | undefined => KINDS[entries.get(path)?.mode ?? ''];

  const readEntry = memoize((path: string): Uint8Array => {
    const entry = entries.get(path);
    if (!entry) throw new Error('it is gone, or is a link to nothing');
    if (entry.mode === SUBMODULE_MODE) return new Uint8Array();
    if (entry.mode !== LINK_MODE && filtered().has(path)) return store.unfiltered(entry.id, path);
    if (!store.has(entry.id)) readAround(path, entry.id);
    return store.bytesOf(entry.id);
  });

  function read(path: string): Uint8Array {
    const file = kindOf(path) === 'link' ? followLinks(tree, path) : path;
    if (kindOf(file) === 'submodule') throw new Error('it is not a regular file');
    return readEntry(file);
  }

  /** What a link or a filtered file reads as depends on more than its own blob. */
  const idOf = (path: string): string | undefined => {
    const entry = entries.get(path);
    return !entry || entry.mode === LINK_MODE || filtered().has(path) ? undefined : entry.id;
  };

  const isNotExecutable = (path: string): boolean => entries.get(path)?.mode === PLAIN_MODE;
  const tree: Tree = {
    paths,
    read,
    idOf,
    kindOf,
    isNotExecutable,
    readEntry,
    prefetch: (files) => store.load(idsOf(files)),
  };
  return tree;
}
