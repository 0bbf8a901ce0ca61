import type { Tree } from './tree.js';

/** One file's change. `before` is absent for a new file and `after` for a deleted one; a move is one of each. */
export interface FileChange {
  readonly path: string;
  readonly before: Uint8Array | undefined;
  readonly after: Uint8Array | undefined;
  /** On the new half of a move or copy: the old path, whose file mode it takes. */
  readonly origin?: string;
  /** For a new file with no origin: its permissions, where they are not the default. */
  readonly mode?: number;
}

export type ChangeSet = readonly FileChange[];

/** The tree as it would be after the changes. Nothing is copied or written. */
export function withChanges(base: Tree, changes: readonly Pick<FileChange, 'path' | 'after'>[]): Tree {
  const contents = new Map(changes.map(({ path, after }) => [path, after]));
  const kept = base.paths.filter((path) => !contents.has(path));
  const written = [...contents.keys()].filter((path) => contents.get(path) !== undefined);
  return {
    paths: [...kept, ...written].sort(),
    read(path: string): Uint8Array {
      if (!contents.has(path)) return base.read(path);
      const bytes = contents.get(path);
      if (!bytes) throw new Error('it does not exist');
      return bytes;
    },
  };
}
