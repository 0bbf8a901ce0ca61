// Names for the things that a computation can read from a tree, used to tell whether they differ in a later tree.
import {
  baseName,
  folderOf,
  groupBy,
  isTypo,
  memoizeWeak,
  messageOf,
  noteInputs,
  partitionPoint,
  sha256,
} from '../util/index.js';
import type { Tree } from './tree.js';

const TEXT = 'text ';
const MODE = 'mode ';
const PATH = 'path ';
const TYPOS = 'typos ';

/** A file's content. */
export const textInput = (path: string): string => TEXT + path;
/** Whether a file is executable, a link or a submodule. */
export const modeInput = (path: string): string => MODE + path;
/** Whether there is a file or a folder at a path, in any letter case. */
export const pathInput = (path: string): string => PATH + path;
/** Which files and folders there are directly in a folder. */
export const childrenInput = (folder: string): string => `children ${folder}`;
/** Which files and folders beside a path have names that are a typo away from its own. */
export const typosInput = (path: string): string => TYPOS + path;
/** Which files there are below a folder, at any depth. */
export const belowInput = (folder: string): string => `below ${folder}`;
/** Which files there are with a name. */
export const nameInput = (name: string): string => `name ${name}`;
/** An input that always counts as changed, for a result that must not be reused. */
export const VOLATILE_INPUT = 'passing';

export function fileOfInput(input: string): string | undefined {
  return input.startsWith(TEXT) ? input.slice(TEXT.length) : undefined;
}

/**
 * A negative number that stands for an input about a path, and undefined for any other input. Most inputs are of this
 * kind, so their names are not stored. If two paths share a number, some work is only redone without need.
 */
export function numberOfInput(input: string): number | undefined {
  if (!input.startsWith(PATH)) return undefined;
  const path = input.toLowerCase();
  let hash = 0;
  for (let at = PATH.length; at < path.length; at += 1) hash = Math.imul(hash ^ path.charCodeAt(at), 0x01000193);
  return hash | 0x80000000;
}

/** Tells which inputs, by name or by number, are affected by the paths added or removed between two sorted lists. */
export function inputsChangedBy(
  before: readonly string[],
  after: readonly string[],
): (input: string | number) => boolean {
  const changed = new Set<string | number | undefined>([VOLATILE_INPUT]);
  const places = new Set<string>();
  const add = (path: string, other: readonly string[]): void => {
    changed.add(nameInput(baseName(path)));
    for (let place = path; place !== ''; place = folderOf(place)) {
      changed.add(belowInput(folderOf(place)));
      // A folder comes with its first file, and goes with its last.
      if (place === path || !holdsFolder(other, place)) places.add(place);
    }
  };
  let at = 0;
  for (const path of after) {
    while (at < before.length && (before[at] as string) < path) add(before[at++] as string, after);
    if (before[at] === path) at += 1;
    else add(path, before);
  }
  for (const path of before.slice(at)) add(path, after);
  for (const place of places) changed.add(numberOfInput(pathInput(place))).add(childrenInput(folderOf(place)));
  const byFolder = groupBy(places, folderOf);
  return (input) => {
    if (typeof input === 'number' || !input.startsWith(TYPOS)) return changed.has(input);
    const path = input.slice(TYPOS.length);
    return byFolder.get(folderOf(path))?.some((place) => isTypo(baseName(path), baseName(place))) ?? false;
  };
}

export function holdsFolder(sorted: readonly string[], folder: string): boolean {
  const prefix = `${folder}/`;
  return sorted[partitionPoint(sorted, (path) => path < prefix)]?.startsWith(prefix) ?? false;
}

const hashOf = memoizeWeak((bytes: Uint8Array) => sha256(bytes));

/** An id that is equal in two trees only if reading the file gives the same result in both. */
export function contentIdOf(tree: Tree, path: string): string {
  try {
    return tree.idOf?.(path) ?? hashOf(tree.read(path));
  } catch (error) {
    return messageOf(error);
  }
}

/** The current value of an input about one file's content or mode. Undefined for any other input. */
export function contentIdOfInput(tree: Tree, input: string): string | undefined {
  if (input.startsWith(MODE)) {
    const path = input.slice(MODE.length);
    return tree.kindOf?.(path) ?? String(tree.isNotExecutable?.(path) ?? false);
  }
  const file = fileOfInput(input);
  return file === undefined ? undefined : contentIdOf(tree, file);
}

/** A view of a tree that records each read as an input, so that no reader can get a result that is out of date. */
export function recording(tree: Tree): Tree {
  const noting = <Value>(inputOf: (path: string) => string, read: ((path: string) => Value) | undefined) =>
    read &&
    ((path: string): Value => {
      noteInputs(inputOf(path));
      return read.call(tree, path);
    });
  return {
    get paths() {
      noteInputs(belowInput(''));
      return tree.paths;
    },
    read: noting(textInput, tree.read) as Tree['read'],
    idOf: noting(textInput, tree.idOf),
    kindOf: noting(modeInput, tree.kindOf),
    isNotExecutable: noting(modeInput, tree.isNotExecutable),
    // No input stands for a link's own text.
    readEntry: noting(() => VOLATILE_INPUT, tree.readEntry),
    prefetch: tree.prefetch,
  };
}
