import {
  baseName,
  folderOf,
  groupBy,
  isTypo,
  joinPath,
  memoize,
  memoizeWeak,
  noteInputs,
  partitionPoint,
} from '../util/index.js';
import { belowInput, childrenInput, holdsFolder, nameInput, pathInput, typosInput } from './inputs.js';

const byName = memoizeWeak((files: readonly string[]) => groupBy(files, baseName));
const byLowerCase = memoizeWeak((files: readonly string[]) => {
  const paths = new Map<string, string>();
  for (const file of files) {
    for (let path = file; path !== ''; path = folderOf(path)) {
      const lowerCase = path.toLowerCase();
      if (paths.has(lowerCase)) break;
      paths.set(lowerCase, path);
    }
  }
  return paths;
});

/**
 * Answers questions about a sorted list of paths. It mostly uses binary search, so it costs nothing to build. Each
 * answer records the part of the list that it depends on as an input.
 */
export class FileIndex {
  private readonly namesIn = memoize((folder: string) => this.list(folder).map(baseName));

  constructor(private readonly sorted: readonly string[]) {}

  get paths(): readonly string[] {
    return this.below('');
  }

  isFile(path: string): boolean {
    noteInputs(pathInput(path));
    return this.sorted[this.firstFrom(path)] === path;
  }

  isFolder(path: string): boolean {
    if (path === '') return true;
    noteInputs(pathInput(path));
    return holdsFolder(this.sorted, path);
  }

  /** The file or folder that has this path in some letter case. */
  inAnyCase(path: string): string | undefined {
    noteInputs(pathInput(path));
    return byLowerCase(this.sorted).get(path.toLowerCase());
  }

  exists(path: string): boolean {
    return this.isFile(path) || path === '' || holdsFolder(this.sorted, path);
  }

  /** Every file below a folder, at any depth. */
  below(folder: string): readonly string[] {
    noteInputs(belowInput(folder));
    if (folder === '') return this.sorted;
    // '0' is the character after '/'.
    return this.sorted.slice(this.firstFrom(`${folder}/`), this.firstFrom(`${folder}0`));
  }

  /** The paths of the files and folders directly in a folder. */
  children(folder: string): string[] {
    noteInputs(childrenInput(folder));
    return this.list(folder);
  }

  /** The names in a folder that are a typo away from this one. */
  typosOf(folder: string, name: string): string[] {
    noteInputs(typosInput(joinPath(folder, name)));
    return this.namesIn(folder).filter((other) => isTypo(name, other));
  }

  private list(folder: string): string[] {
    const prefix = folder === '' ? '' : `${folder}/`;
    const children: string[] = [];
    for (let at = this.firstFrom(prefix); this.sorted[at]?.startsWith(prefix); ) {
      const path = this.sorted[at] as string;
      const slash = path.indexOf('/', prefix.length);
      children.push(slash < 0 ? path : path.slice(0, slash));
      at = slash < 0 ? at + 1 : this.firstFrom(`${path.slice(0, slash)}0`);
    }
    return children;
  }

  /** Every file with this name, in any folder. */
  named(name: string): readonly string[] {
    noteInputs(nameInput(name));
    return byName(this.sorted).get(name) ?? [];
  }

  private firstFrom(path: string): number {
    return partitionPoint(this.sorted, (candidate) => candidate < path);
  }
}
