import { git, nulSeparated } from './run.js';

/** The files on disk that git tracks or would track. A nested repository is listed as `folder/`. */
export function listUnignoredFiles(root: string): string[] {
  const args = ['ls-files', '-z', '-t', '--cached', '--others', '--deleted', '--exclude-standard'];
  const entries = nulSeparated(git(root, args));
  // R marks a deleted file, and S one that a sparse checkout may have left out.
  const absent = new Set(entries.filter((entry) => /^[RS] /.test(entry)).map((entry) => entry.slice(2)));
  return entries.map((entry) => entry.slice(2)).filter((path) => !absent.has(path));
}
