import { commitEntries, LINK_MODE } from '../git/index.js';
import type { Config, Finding } from '../lint/index.js';
import { Project } from '../project/index.js';
import { newErrors, type Verdict, validateChange } from '../refactor/index.js';
import { BlobStore, gitTree, type Tree, withChanges } from '../tree/index.js';
import type { Copies } from './backup.js';
import type { GitState } from './git-state.js';
import type { Manifest } from './manifest.js';

/** Reads the configuration as one state of the project has it. */
export type ConfigReader = (tree: Tree) => Promise<Config>;

/**
 * The errors that a transaction would introduce because of commits made after it was validated. This leaves out the
 * errors that were already judged at validation, and those that HEAD has without the transaction.
 */
export async function errorsOnNewHead(
  root: string,
  manifest: Manifest,
  { start, head }: GitState,
  copies: Copies,
  configIn: ConfigReader,
): Promise<readonly Finding[]> {
  if (start === head) return [];
  const store = new BlobStore(root);
  const treeOf = (commit: string | null): Tree => gitTree(commit ? commitEntries(root, commit) : new Map(), store);
  const changes = manifest.files
    .filter(({ versioned }) => versioned)
    .map(({ path, after, entry }) => ({
      path: path.normalize('NFC'),
      after: after ? copies(after.sha256) : undefined,
      afterKind: after?.link || entry?.startsWith(LINK_MODE) ? ('link' as const) : undefined,
    }));
  const config = await configIn(withChanges(treeOf(head), changes));
  function verdictOn(commit: string | null): Verdict {
    const before = new Project(treeOf(commit), config);
    return validateChange(before, new Project(withChanges(before.tree, changes), config, { similar: before }), config);
  }
  const now = verdictOn(head);
  return newErrors(now).length === 0 ? [] : newErrors(now, verdictOn(start).introduced);
}
