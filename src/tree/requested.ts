import { existsSync, lstatSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { baseName, folderOf, joinPath, leavesRoot } from '../util/index.js';
import { overlay } from './changes.js';
import { diskTree, diskTreeOf } from './disk.js';
import { FileIndex } from './file-index.js';
import type { Tree } from './tree.js';

const INSTALL_FOLDER = /^(?:.*\/)?(?:_bmad|\.bmad|\.bmad-[^/]+)(?=\/|$)/;
const PACKAGE_FOLDER = /^(?:.*\/)?node_modules\/(?:@[^/]+\/)?[^/]+/;

/** The working tree, with the paths that the user named even where git ignores them. */
export function diskTreeWith(root: string, requested: readonly string[]): Tree {
  const tree = diskTree(root);
  const listed = new FileIndex(tree.paths);
  const include = requested.flatMap((path) => hiddenPlaces(root, path, listed));
  return include.length === 0 ? tree : diskTree(root, { include });
}

/** The working tree with those of these files and links that are on the disk, although git does not list them. */
export function withUnlisted(root: string, tree: Tree, files: readonly string[]): Tree {
  const listed = new Set(tree.paths);
  // Windows and macOS would also open a file whose name differs in letter case.
  const isSpelledSo = (path: string): boolean =>
    path === '' ||
    (readdirSync(join(root, folderOf(path))).some((name) => name.normalize('NFC') === baseName(path)) &&
      isSpelledSo(folderOf(path)));
  const isFile = (path: string): boolean => {
    const entry = !leavesRoot(path) && existsSync(join(root, path)) && lstatSync(join(root, path));
    return entry && (entry.isFile() || entry.isSymbolicLink()) && isSpelledSo(path);
  };
  const unlisted = new Set(files.filter((path) => !listed.has(path) && isFile(path)));
  return unlisted.size === 0 ? tree : overlay(tree, unlisted, diskTreeOf(root, [...unlisted]));
}

/**
 * The ignored places to include for a requested path. Linting it needs the rest of its module, so the whole ignored
 * folder around it is included.
 */
function hiddenPlaces(root: string, path: string, listed: FileIndex): string[] {
  const install = INSTALL_FOLDER.exec(path)?.[0];
  if (install !== undefined) return [install, ...toolFolders(root, folderOf(install))];
  if (listed.exists(path)) return [];
  let place = path;
  while (!listed.isFolder(folderOf(place))) place = folderOf(place);
  return [PACKAGE_FOLDER.exec(path)?.[0] ?? place];
}

/** An install keeps its skills and launchers in each tool's folder. */
function toolFolders(root: string, projectRoot: string): string[] {
  return readdirSync(join(root, projectRoot), { withFileTypes: true })
    .filter((entry) => entry.isDirectory() && entry.name.startsWith('.') && entry.name !== '.git')
    .flatMap((entry) => ['skills', 'commands'].map((kind) => joinPath(projectRoot, `${entry.name}/${kind}`)))
    .filter((folder) => existsSync(join(root, folder)));
}
