import { git, tryGit } from './run.js';

/** The newest commit on this branch with `text` in its message. */
export function commitMentioning(root: string, text: string): string | undefined {
  return firstCommit(root, ['--fixed-strings', `--grep=${text}`, 'HEAD', '--']);
}

export function commitAdding(root: string, path: string): string | undefined {
  return firstCommit(root, ['--diff-filter=A', '--no-renames', 'HEAD', '--', `:(literal)${path}`]);
}

/** A blob as a checkout would write it to `path`, with its line ends converted. */
export function checkedOutBlob(root: string, id: string, path: string): Buffer {
  return git(root, ['cat-file', '--filters', `--path=${path}`, id]);
}

function firstCommit(root: string, filters: readonly string[]): string | undefined {
  const { stdout } = tryGit(root, ['log', '-1', '--no-show-signature', '--format=%H', ...filters]);
  return stdout.toString().trim() || undefined;
}
