// What a move leaves on the disk because no tree lists it: the files that git ignores, and other repositories.
import { type Dirent, readdirSync, readlinkSync } from 'node:fs';
import { dirname, isAbsolute, join, relative, resolve, sep } from 'node:path';
import { joinPath } from '../util/index.js';
import type { FileChange } from './changes.js';
import { NEVER_WALKED } from './disk.js';
import type { FileIndex } from './file-index.js';

/** Tools look for skills in folders such as `.claude/skills`. */
const TOOL_FOLDER_DEPTH = 3;

/** The unlisted paths in a folder. A subfolder with no listed file is given once, as `name/`. */
export function unlistedIn(root: string, folder: string, listed: FileIndex): string[] {
  return entriesIn(root, folder).flatMap((entry) => {
    const path = joinPath(folder, entry.name).normalize('NFC');
    if (listed.isFile(path)) return [];
    if (!entry.isDirectory()) return [path];
    return listed.isFolder(path) ? unlistedIn(root, joinPath(folder, entry.name), listed) : [`${path}/`];
  });
}

/** The unlisted links in the project's tool folders that lead to one of these places, or into it. */
export function unlistedLinksTo(root: string, places: readonly string[], listed: FileIndex): string[] {
  const linksIn = (folder: string, depth: number): string[] =>
    entriesIn(root, folder).flatMap((entry) => {
      const path = joinPath(folder, entry.name);
      if (entry.isSymbolicLink()) return [path];
      const isEntered = entry.isDirectory() && path.startsWith('.') && !NEVER_WALKED.has(entry.name);
      return isEntered && depth < TOOL_FOLDER_DEPTH ? linksIn(path, depth + 1) : [];
    });
  return linksIn('', 0).filter((link) => {
    const target = resolve(dirname(join(root, link)), readlinkSync(join(root, link))) + sep;
    return !listed.isFile(link.normalize('NFC')) && places.some((place) => target.startsWith(join(root, place, sep)));
  });
}

/** Points a link of `unlistedLinksTo` at the new place of its target, if that has one. An absolute link stays absolute. */
export function relinked(root: string, link: string, moves: readonly (readonly [string, string])[]): FileChange[] {
  const written = readlinkSync(join(root, link));
  const folder = dirname(join(root, link));
  const target = resolve(folder, written);
  const [from, to] = moves.find(([from]) => (target + sep).startsWith(join(root, from, sep))) ?? [];
  if (from === undefined || to === undefined) return [];
  const wanted = join(root, to, relative(join(root, from), target));
  const after = Buffer.from(isAbsolute(written) ? wanted : relative(folder, wanted));
  return [{ path: link, before: Buffer.from(written), after, beforeKind: 'link', afterKind: 'link' }];
}

function entriesIn(root: string, folder: string): Dirent[] {
  try {
    return readdirSync(join(root, folder), { withFileTypes: true });
  } catch {
    // It is a file, or a folder that the plan itself made, or one that may not be read.
    return [];
  }
}
