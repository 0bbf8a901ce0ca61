import {
  commitEntries,
  type Difference,
  diffIndex,
  diffWorkingTree,
  type Entries,
  type Entry,
  emptyTree,
  headCommit,
  LINK_MODE,
  nextParents,
  peekAtWorkingTree,
} from '../git/index.js';
import { UserError, unique } from '../util/index.js';
import { findBase } from './base.js';
import { diskTree } from './disk.js';
import { BlobStore, gitTree, idsToReadAhead } from './git.js';
import type { Parent } from './parent.js';
import { withMissedRenames } from './renames.js';
import { isGitRoot } from './root.js';
import { sameBytes, type Tree } from './tree.js';

export type ChangeMode =
  /** The index against HEAD, and during a merge against the other parents too. */
  | { readonly kind: 'staged' }
  /** The working tree against its merge base with `base`, or with the default branch. */
  | { readonly kind: 'changed'; readonly base?: string | undefined }
  /** The working tree against exactly this commit, which needs no history between them. */
  | { readonly kind: 'since'; readonly commit: string };

export interface Change {
  readonly tree: Tree;
  readonly parents: readonly [Parent, ...Parent[]];
  readonly caveat?: string | undefined;
}

export function readChange(root: string, mode: ChangeMode): Change {
  if (!isGitRoot(root)) {
    throw new UserError(
      `${root} is not in a git repository, so there is no change to check.`,
      'Run bmad-lint without --staged and --changed.',
    );
  }
  if (mode.kind === 'staged') return stagedChange(root);
  const { commit, caveat } = mode.kind === 'since' ? { ...mode, caveat: undefined } : findBase(root, mode.base);
  return { ...workingChange(root, commit ?? emptyTree(root)), caveat };
}

function stagedChange(root: string): Change {
  const [head = emptyTree(root), ...merged] = nextParents(root);
  const fromHead = diffIndex(root, head);
  const store = new BlobStore(root, idsToReadAhead(fromHead.before.keys(), fromHead.before));
  const committed = commitEntries(root, head);
  const index = patched(committed, fromHead.after);
  const tree = gitTree(index, store);
  const parent = ({ before, renames }: Difference, entries: Entries = patched(index, before)): Parent => {
    const earlier = gitTree(entries, store);
    const changed = unique([...before.keys(), ...editedThroughLinks(index, earlier, tree)]).sort();
    return withMissedRenames({ tree: earlier, changed, renames }, tree);
  };
  return { tree, parents: [parent(fromHead, committed), ...merged.map((commit) => parent(diffIndex(root, commit)))] };
}

function workingChange(root: string, commit: string): Change {
  const tree = diskTree(root);
  return { tree, parents: [parentOnDisk(root, tree, commit, diffWorkingTree(root, commit))] };
}

/** HEAD as the parent of a disk tree, read without locking the index. Undefined when there is no commit. */
export function readHead(root: string, tree: Tree): Parent | undefined {
  const commit = isGitRoot(root) ? headCommit(root) : null;
  return commit === null ? undefined : parentOnDisk(root, tree, commit, peekAtWorkingTree(root, commit));
}

function parentOnDisk(root: string, tree: Tree, commit: string, { before, renames }: Difference): Parent {
  const onDisk = new Set(tree.paths);
  const entries = commitEntries(root, commit);
  const stored = gitTree(entries, new BlobStore(root));
  // Git lists no difference for an untracked file, which the earlier state must not be able to read.
  const differs = (path: string): boolean => before.has(path) || (onDisk.has(path) && !entries.has(path));
  const earlier: Tree = {
    // What a sparse checkout leaves out is absent from both states.
    paths: [...entries.keys()].filter((path) => onDisk.has(path) || before.has(path)).sort(),
    read: (path) => (differs(path) || entries.get(path)?.mode === LINK_MODE ? stored : tree).read(path),
    isNotExecutable: (path) => (before.has(path) ? stored : tree).isNotExecutable?.(path) ?? false,
  };
  const untracked = tree.paths.filter((path) => !entries.has(path));
  const linked = editedThroughLinks(entries, earlier, tree).filter((path) => onDisk.has(path));
  const changed = unique([...before.keys(), ...untracked, ...linked]).sort();
  return withMissedRenames({ tree: earlier, changed, renames }, tree);
}

/** Git sees no change in a link when the file that it leads to is edited. */
function editedThroughLinks(entries: Entries, earlier: Tree, later: Tree): string[] {
  const links = [...entries.keys()].filter((path) => entries.get(path)?.mode === LINK_MODE);
  const contentOf = (tree: Tree, path: string): Uint8Array => {
    try {
      return tree.read(path);
    } catch {
      // A link that leads to no file of the project has no content to compare.
      return new Uint8Array();
    }
  };
  return links.filter((path) => !sameBytes(contentOf(earlier, path), contentOf(later, path)));
}

function patched(entries: Entries, patch: ReadonlyMap<string, Entry | undefined>): Entries {
  const result = new Map(entries);
  for (const [path, entry] of patch) {
    if (entry) result.set(path, entry);
    else result.delete(path);
  }
  return result;
}
