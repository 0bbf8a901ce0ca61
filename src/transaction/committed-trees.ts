import { commitEntries, diffIndex, emptyTree, headCommit } from '../git/index.js';
import {
  BlobStore,
  type ChangeSet,
  type FileChange,
  gitTree,
  isPersonalOverride,
  overlay,
  type Tree,
  withChanges,
} from '../tree/index.js';
import { Checkout } from './guard/checkout.js';

/** The project as git has it before and after a change, which may differ from the working tree. */
export interface CommittedTrees {
  readonly before: Tree;
  readonly after: Tree;
  /** The tracked files that are not on the disk because the checkout is sparse. */
  readonly notCheckedOut: readonly string[];
  /** The other paths where git's version differs from the working tree, now or after the change. */
  readonly uncommitted: readonly string[];
  /** The files of the working tree that git ignores. */
  readonly ignored: ReadonlySet<string>;
  /** The files that git has been told to pass over. */
  readonly hidden: ReadonlySet<string>;
}

/**
 * The trees before and after a commit of these changes. They are the working tree without its uncommitted work, plus
 * the files that a sparse checkout hides. Ignored files in `working` are kept, because each clone has its own install.
 * @param shared The changed paths that go into git.
 */
export function committedTrees(
  root: string,
  working: Tree,
  { changes, shared }: { readonly changes: ChangeSet; readonly shared: ReadonlySet<string> },
  source: 'HEAD' | 'index',
): CommittedTrees {
  const checkout = new Checkout(root);
  const hidden = checkout.hidden();
  const differing = new Set([...checkout.uncommitted(), ...hidden]);
  const before = differing.size === 0 ? working : overlay(working, differing, storedTree(root, differing, source));
  const ignored = new Set(working.paths.filter((path) => !checkout.isTracked(path) && !differing.has(path)));
  const hasIgnoredInstall = [...ignored].some((path) => !isPersonalOverride(path));
  const counts = ({ path, origin = path }: FileChange): boolean =>
    shared.has(path) || ignored.has(origin) || (hasIgnoredInstall && !differing.has(origin) && !hidden.has(path));
  const committed = changes.filter(counts);
  const leftOut = changes.filter((change) => !counts(change)).map(({ path }) => path);
  const onDisk = new Set(working.paths);
  const isAbsent = (path: string): boolean => hidden.has(path) && !onDisk.has(path);
  return {
    before,
    after: withChanges(before, committed),
    notCheckedOut: [...hidden].filter(isAbsent),
    uncommitted: [...new Set([...differing, ...leftOut])].filter((path) => !isAbsent(path)).sort(),
    ignored,
    hidden,
  };
}

function storedTree(root: string, paths: ReadonlySet<string>, source: 'HEAD' | 'index'): Tree {
  const head = headCommit(root) ?? emptyTree(root);
  const committed = commitEntries(root, head);
  const staged = source === 'index' ? diffIndex(root, head).after : undefined;
  const entries = [...paths].flatMap((path) => {
    const entry = (staged?.has(path) ? staged : committed).get(path);
    return entry ? [[path, entry] as const] : [];
  });
  return gitTree(new Map(entries), new BlobStore(root));
}
