// Project paths are relative to the root, use `/` and have no trailing slash. The root itself is ''.

export function folderOf(path: string): string {
  return path.slice(0, Math.max(0, path.lastIndexOf('/')));
}

/** The folders that enclose a path, from the nearest to the root. */
export function foldersAround(path: string): string[] {
  return path === '' ? [] : [folderOf(path), ...foldersAround(folderOf(path))];
}

export function baseName(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** The last extension with its dot, in lower case, or ''. */
export function extensionOf(path: string): string {
  const dot = path.lastIndexOf('.');
  return dot > path.lastIndexOf('/') + 1 ? path.slice(dot).toLowerCase() : '';
}

/** The file name without its last extension. */
export function stemOf(path: string): string {
  const name = baseName(path);
  return name.slice(0, name.length - extensionOf(path).length);
}

const NEEDS_NORMALISING = /(?:^|\/)\.{0,2}(?:\/|$)/;

/** Joins and normalises. A result above the root keeps its leading `..` segments. */
export function joinPath(folder: string, relative: string): string {
  if (!NEEDS_NORMALISING.test(relative)) return folder === '' ? relative : `${folder}/${relative}`;
  const segments = folder === '' ? [] : folder.split('/');
  for (const segment of relative.split('/')) {
    if (segment === '..' && segments.length > 0 && segments.at(-1) !== '..') segments.pop();
    else if (segment !== '.' && segment !== '') segments.push(segment);
  }
  return segments.join('/');
}

export function leavesRoot(path: string): boolean {
  return path === '..' || path.startsWith('../');
}

/** True for the folder itself and for everything below it. */
export function isWithin(path: string, folder: string): boolean {
  if (folder === '') return !leavesRoot(path);
  return path.startsWith(folder) && (path.length === folder.length || path[folder.length] === '/');
}

/** How `target` is written from `folder`, with no leading `./`. */
export function relativePath(folder: string, target: string): string {
  if (folder === '') return target;
  if (isWithin(target, folder)) return target.slice(folder.length + 1);
  const shared = commonFolder(folder, target);
  const climb = relativePath(shared, folder).replace(/[^/]+/g, '..');
  return joinPath(climb, relativePath(shared, target));
}

export function commonFolder(a: string, b: string): string {
  let folder = a;
  while (folder !== '' && !isWithin(b, folder)) folder = folderOf(folder);
  return folder;
}

/** What `lookUp` gives for the path itself or, failing that, for its nearest enclosing folder. */
export function nearest<Value>(path: string, lookUp: (path: string) => Value | undefined): Value | undefined {
  for (let current = path; ; current = folderOf(current)) {
    const value = lookUp(current);
    if (value !== undefined || current === '') return value;
  }
}
