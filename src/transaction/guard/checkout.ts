import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { ignoredEntries, readIndex, uncommittedPaths } from '../../git/index.js';
import { folderOf, lazy, memoize } from '../../util/index.js';

const composed = (paths: Iterable<string>): Set<string> => new Set([...paths].map((path) => path.normalize('NFC')));

/** What git says about the files on the disk at one moment. A path may be in either Unicode form. */
export class Checkout {
  private readonly index = lazy(() => readIndex(this.root));
  readonly tracked: () => ReadonlySet<string> = lazy(() => composed(this.index().entries.keys()));
  /** The tracked files that are marked skip-worktree or assume-unchanged, or that a sparse checkout leaves out. */
  readonly hidden: () => ReadonlySet<string> = lazy(() => composed(this.index().hidden));
  /** The files with staged or unstaged changes, and the untracked ones. */
  readonly uncommitted: () => ReadonlySet<string> = lazy(() => composed(uncommittedPaths(this.root).keys()));
  /** A folder that a rule ignores whole is given once, as `name/`. */
  readonly ignored: () => readonly string[] = lazy(() => ignoredEntries(this.root));

  private readonly isOtherRepository: (folder: string) => boolean = memoize(
    (folder: string) =>
      folder !== '' && (existsSync(join(this.root, folder, '.git')) || this.isOtherRepository(folderOf(folder))),
  );

  constructor(readonly root: string) {}

  isTracked(path: string): boolean {
    return this.tracked().has(path.normalize('NFC'));
  }

  isUncommitted(path: string): boolean {
    return this.uncommitted().has(path.normalize('NFC'));
  }

  /** Git does not look at this file, so it cannot say what is in it. */
  isUnseen(path: string): boolean {
    return this.hidden().has(path.normalize('NFC')) || this.isOtherRepository(folderOf(path));
  }

  isAsCommitted(path: string): boolean {
    return this.isTracked(path) && !this.isUnseen(path) && !this.isUncommitted(path);
  }
}
