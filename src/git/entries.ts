import { UserError } from '../util/index.js';
import { git, nulSeparated } from './run.js';

/** A file as git stores it. */
export interface Entry {
  readonly mode: string;
  readonly id: string;
}

export const PLAIN_MODE = '100644';
export const LINK_MODE = '120000';
export const SUBMODULE_MODE = '160000';

/** Keyed by path, in Unicode NFC. */
export type Entries = ReadonlyMap<string, Entry>;

export interface Difference {
  /** Each path that differs, with its entry on that side, or undefined where that side lacks it. */
  readonly before: ReadonlyMap<string, Entry | undefined>;
  readonly after: ReadonlyMap<string, Entry | undefined>;
  /** Old path to new path. */
  readonly renames: ReadonlyMap<string, string>;
}

const RAW = ['--raw', '-z', '--no-abbrev', '--find-renames', '--ignore-submodules=dirty'];

export function commitEntries(root: string, commit: string): Entries {
  const entries = new Map<string, Entry>();
  for (const row of git(root, ['ls-tree', '-r', '-z', commit]).toString().normalize('NFC').split('\0')) {
    const tab = row.indexOf('\t');
    if (tab > 0)
      entries.set(row.slice(tab + 1), { mode: row.slice(0, 6), id: row.slice(row.indexOf(' ', 7) + 1, tab) });
  }
  return entries;
}

/** What a first commit is compared with. Its id depends on the repository's hash function. */
export function emptyTree(root: string): string {
  return git(root, ['hash-object', '-t', 'tree', '--stdin'], { input: '' }).toString().trim();
}

export function emptyBlob(root: string): string {
  return git(root, ['hash-object', '--stdin'], { input: '' }).toString().trim();
}

export function hasStagedChanges(root: string): boolean {
  return git(root, ['diff', '--cached', '--name-only', '--no-ext-diff']).length > 0;
}

/** In a hook, the index is the one that GIT_INDEX_FILE names. A file added with `git add -N` is not committed. */
export function diffIndex(root: string, commit: string): Difference {
  return parseDifference(git(root, ['diff-index', '--cached', '--ita-invisible-in-index', ...RAW, commit, '--']));
}

/** Tracked files only. Unlike `diff-index`, `diff` passes over a file that was touched and not changed. */
export function diffWorkingTree(root: string, commit: string): Difference {
  return parseDifference(git(root, ['diff', ...RAW, commit, '--']));
}

/** Like `diffWorkingTree`, but it never locks the index to refresh it, so a file that was only touched is listed too. */
export function peekAtWorkingTree(root: string, commit: string): Difference {
  return parseDifference(git(root, ['diff-index', ...RAW, commit, '--']));
}

function parseDifference(output: Buffer): Difference {
  const fields = nulSeparated(output).values();
  const nextPath = (): string => String(fields.next().value).normalize('NFC');
  const entry = (mode = '', id = ''): Entry | undefined => (mode === '000000' ? undefined : { mode, id });
  const before = new Map<string, Entry | undefined>();
  const after = new Map<string, Entry | undefined>();
  const renames = new Map<string, string>();
  for (const header of fields) {
    const [oldMode, newMode, oldId, newId, status] = header.slice(1).split(' ');
    const from = nextPath();
    if (status === 'U') throw new UserError(`${from} has an unresolved conflict.`, 'Resolve it and `git add` it.');
    const to = status?.startsWith('R') ? nextPath() : from;
    if (from !== to) renames.set(from, to);
    before.set(to, before.get(to)).set(from, entry(oldMode, oldId) ?? before.get(from));
    after.set(from, after.get(from)).set(to, entry(newMode, newId) ?? after.get(to));
  }
  return { before, after, renames };
}
