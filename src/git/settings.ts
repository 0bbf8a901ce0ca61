// Reads the git settings and attributes that affect how files are stored and checked out.
import { git, nulSeparated, tryGit } from './run.js';

/** False where git checks a link out as a plain file that holds its target, as it usually does on Windows. */
export function checksOutLinks(root: string): boolean {
  return setting(root, 'core.symlinks') !== 'false';
}

/** For each of these paths that has one, the name of its clean and smudge filter. */
export function filtersOf(root: string, paths: readonly string[]): Map<string, string> {
  const filters = attributesOf(root, paths, 'filter');
  return new Map([...filters].filter(([, value]) => value !== 'set' && value !== 'unset'));
}

/** Those of these text files that a checkout would write with CRLF. */
export function checkedOutWithCrlf(root: string, paths: readonly string[]): Set<string> {
  if (paths.length === 0) return new Set();
  const [text, eol] = [attributesOf(root, paths, 'text'), attributesOf(root, paths, 'eol')];
  const autocrlf = setting(root, 'core.autocrlf');
  const textHasCrlf = (): boolean => {
    const wanted = setting(root, 'core.eol');
    return wanted === 'crlf' || (wanted !== 'lf' && process.platform === 'win32');
  };
  const declaredHasCrlf = text.size > 0 && autocrlf !== 'input' && textHasCrlf();
  return new Set(
    paths.filter((path) => {
      if (text.get(path) === 'unset') return false;
      return eol.has(path) ? eol.get(path) === 'crlf' : autocrlf === 'true' || (text.has(path) && declaredHasCrlf);
    }),
  );
}

/** The attribute's value for each path: `set`, `unset` or a text. Paths where it is unspecified are left out. */
function attributesOf(root: string, paths: readonly string[], name: string): Map<string, string> {
  const values = new Map<string, string>();
  if (paths.length === 0) return values;
  // With `--all`, git says nothing of a path that has no attribute. Without GIT_FLUSH=0, it writes once for each path.
  const options = { input: `${paths.join('\0')}\0`, env: { GIT_FLUSH: '0' } };
  const fields = nulSeparated(git(root, ['check-attr', '-z', '--stdin', '--all'], options));
  for (let at = 0; at < fields.length; at += 3) {
    if (fields[at + 1] === name) values.set(fields[at] as string, fields[at + 2] as string);
  }
  return values;
}

/** The `owner/name` of the remote `origin`, if that is on GitHub. */
export function originOnGitHub(root: string): string | undefined {
  const url = String(tryGit(root, ['config', '--get', 'remote.origin.url']).stdout).trim();
  return /[/@]github\.com[:/]([\w-]+\/[\w.-]+?)(?:\.git)?\/?$/.exec(url)?.[1];
}

/** Sets a key in this clone's own configuration, which its linked work trees share. */
export function setLocally(root: string, key: string, value: string): void {
  git(root, ['config', '--local', '--replace-all', key, value]);
}

/** Any of git's spellings of a boolean comes back as `true` or `false`. */
function setting(root: string, key: string): string {
  return tryGit(root, ['config', '--type=bool-or-str', '--get', key]).stdout.toString().trim().toLowerCase();
}
