import type { AuditedFile, AuditRecord, ChangeType } from '../../checkpoints/index.js';
import { mergeFile } from '../../git/index.js';
import {
  type ChangeSet,
  changesSomething,
  type EntryKind,
  entryOf,
  type FileChange,
  sameBytes,
  type Tree,
} from '../../tree/index.js';
import { memoize, unique } from '../../util/index.js';
import { attempt, listPaths, TransactionFailure } from '../failure.js';
import { withoutUnreleased } from '../records/changelog.js';
import type { DescribedOperation } from '../records/record-changes.js';
import { bumpsIn, versionIn, withVersion } from '../records/version.js';
import { withLineEndsOf } from './line-ends.js';
import { hasKind, type Past, type PastContent, withHash } from './past.js';

const OPPOSITES: Partial<Record<ChangeType, ChangeType>> = { added: 'removed', removed: 'added' };

export interface Reversal {
  readonly changes: ChangeSet;
  /** The files that keep edits which were made after the transaction. */
  readonly merged: ReadonlySet<string>;
}

/**
 * The changes that take a transaction back and keep every later edit. Changelog entries and version bumps are not
 * among them.
 */
export function reverseChanges(record: AuditRecord, tree: Tree, past: Past): Reversal {
  const files = record.files.filter(({ bookkeeping }) => !bookkeeping);
  refuseHidden(files, past);
  const present = new Set(tree.paths);
  const withKinds = new Set(files.filter(hasKind).map(({ path }) => path));
  const kindOf = (path: string): EntryKind | undefined => (withKinds.has(path) ? tree.kindOf?.(path) : undefined);
  // Where the record gives no kind, a link stands for the file behind it.
  const bytesOf = (path: string): Uint8Array =>
    withKinds.has(path) || tree.kindOf?.(path) !== 'link' ? entryOf(tree, path).bytes : tree.read(path);
  const read = memoize((path: string): Uint8Array | undefined =>
    present.has(path) ? attempt('E007', `read ${path}`, () => bytesOf(path)) : undefined,
  );
  const successors = successorsIn(files);
  const continued = new Set(successors.values());
  const merged = new Set<string>();

  /**
   * The content that the transaction wrote, if the file still holds it apart from line ends and later version bumps.
   */
  function asWritten({ path, after }: AuditedFile, current: Uint8Array): Uint8Array | undefined {
    return withHash(
      bumpsIn(record, path).reduce((bytes, place) => withVersion(bytes, place, place.to), current),
      after,
    );
  }

  function oldContent({ path, before }: AuditedFile): PastContent {
    const content = before === null ? undefined : past.contentOf(path, before);
    if (content) return content;
    throw notFound(`What ${path} held before ${record.id}`);
  }

  /** The file's content with the transaction's change taken out. Undefined if a later edit is in the way. */
  function takeBack(old: AuditedFile, written: AuditedFile): Uint8Array | undefined {
    const current = read(written.path);
    if (!current || written.after === null) return undefined;
    if (old.before === written.after) return current;
    const before = oldContent(old).bytes;
    const unedited = asWritten(written, current);
    // Someone may have taken the change back by hand.
    if (!unedited && withHash(current, old.before)) return current;
    const after =
      unedited ?? past.contentOf(written.path, written.after)?.bytes ?? past.redo(written, old.path, before);
    const inStep = (bytes: Uint8Array): Uint8Array =>
      bumpsIn(record, written.path).reduce(
        (result, place) => withVersion(result, place, versionIn(current, place)?.text ?? place.to),
        bytes,
      );
    const from = (base: Uint8Array | undefined): Uint8Array | undefined => {
      const result = base && threeWay(inStep(base), current, inStep(before));
      if (result?.isMerged) merged.add(old.path);
      return result?.bytes;
    };
    const result = from(after) ?? from(past.afterHooks(written.path));
    if (result || after) return result;
    throw notFound(`${written.path} has changed since ${record.id}, and what that wrote to it`);
  }

  /** Whether the file now at this path can be deleted or overwritten without losing a later edit. */
  function hasNoLaterEdits(file: AuditedFile): boolean {
    const current = read(file.path);
    if (!current || asWritten(file, current) || withHash(current, file.before)) return true;
    return file.after !== null && sameBytes(current, past.afterHooks(file.path));
  }

  function reverse(file: AuditedFile): FileChange | { readonly conflict: string } {
    const { path } = file;
    if (!continued.has(file) && !hasNoLaterEdits(file)) return { conflict: path };
    const current = read(path);
    const now = { path, before: current, beforeKind: kindOf(path) };
    if (file.before === null) return { ...now, after: undefined };
    const successor = successors.get(file);
    if (!successor) {
      const newer = past.newerThan(path, file.before);
      if (newer) merged.add(path);
      const { bytes, mode, entry, checkedOut } = newer ?? oldContent(file);
      if (file.before_kind) return { ...now, after: bytes, afterKind: file.before_kind };
      return { ...now, after: checkedOut?.() ?? bytes, mode, entry };
    }
    const isMove = successor !== file;
    // Someone may have moved it back by hand.
    if (isMove && current && !continued.has(file) && !present.has(successor.path))
      return { path, before: current, after: current };
    const after = takeBack(file, successor);
    if (!after) return { conflict: successor.path };
    return { ...now, after, afterKind: kindOf(successor.path), origin: isMove ? successor.path : undefined };
  }

  const outcomes = files.map(reverse);
  const conflicts = outcomes.flatMap((outcome) => ('conflict' in outcome ? outcome.conflict : []));
  if (conflicts.length > 0) {
    const hint =
      'Those edits are in or beside the lines to be taken back, or in a file to be deleted. Undo them first, or change the files back with a plan.';
    throw new TransactionFailure('E010', `Changed since ${record.id}: ${listPaths(conflicts)}.`, hint);
  }
  const changes = outcomes.flatMap((outcome) => ('conflict' in outcome ? [] : outcome));
  return { changes: changes.filter(changesSomething), merged };
}

/**
 * The changes that take the transaction's entries out of the changelogs where they are still unreleased.
 * @param changelogs Those to look in besides the files that the record names.
 * @param reversed The rest of the undo, which has a changelog too if the plan moved or edited it.
 */
export function withdrawEntries(
  record: AuditRecord,
  changelogs: readonly string[],
  reversed: ChangeSet,
  tree: Tree,
  past: Past,
): ChangeSet {
  const present = new Set(tree.paths);
  const written = record.files.filter(({ bookkeeping, path }) => bookkeeping || /\.md$/i.test(path));
  return unique([...written.map(({ path }) => path), ...changelogs]).flatMap((path): ChangeSet => {
    const current = present.has(path) && !tree.kindOf?.(path) ? tree.read(path) : undefined;
    const after = current && withoutUnreleased(current, record.id);
    if (!current || !after) return [];
    const change = reversed.find(({ origin }) => origin === path) ?? reversed.find((each) => each.path === path);
    if (change)
      return [{ ...change, after: change.after && (withoutUnreleased(change.after, record.id) ?? change.after) }];
    const file = written.find((each) => each.path === path);
    if (!file || !withHash(current, file.after)) return [{ path, before: current, after }];
    // Nobody has touched it since, so the headings that came with the entry go too.
    if (file.before === null) return [{ path, before: current, after: undefined }];
    const old = past.contentOf(path, file.before);
    return [{ path, before: current, after: old?.checkedOut?.() ?? old?.bytes ?? after }];
  });
}

/** Maps each file that existed before the transaction to the file that has its content afterwards. */
function successorsIn(files: readonly AuditedFile[]): Map<AuditedFile, AuditedFile> {
  const byOrigin = new Map(files.filter(({ after }) => after !== null).map((file) => [file.origin, file]));
  return new Map(
    files.flatMap((file) => {
      const stayed = file.after !== null && file.origin === undefined;
      const successor = stayed ? file : byOrigin.get(file.path);
      return file.before !== null && successor ? [[file, successor]] : [];
    }),
  );
}

/** Applies the change from `base` to `wanted` to `current`, even if their line ends differ from those of `current`. */
function threeWay(
  base: Uint8Array,
  current: Uint8Array,
  wanted: Uint8Array,
): { bytes: Uint8Array; isMerged: boolean } | undefined {
  const pairs = [[base, wanted] as const, [withLineEndsOf(current, base), withLineEndsOf(current, wanted)] as const];
  const unedited = pairs.find(([from]) => sameBytes(from, current));
  if (unedited) return { bytes: unedited[1], isMerged: false };
  for (const [from, to] of pairs) {
    const bytes = mergeFile(from, current, to);
    if (bytes) return { bytes, isMerged: true };
  }
  return undefined;
}

/** The undo would change such a file on the disk, but git would keep the transaction's version of it. */
function refuseHidden(files: readonly AuditedFile[], past: Past): void {
  const hidden = files.map(({ path }) => path).filter(past.isHiddenFromGit);
  if (hidden.length === 0) return;
  const detail = `Git has been told to pass over ${listPaths(hidden)}, so the undo cannot be committed whole.`;
  const hint =
    'Clear that with `git update-index --no-assume-unchanged` or `--no-skip-worktree`, or widen the sparse checkout.';
  throw new TransactionFailure('E010', detail, hint);
}

function notFound(what: string): TransactionFailure {
  const hint =
    'In a shallow clone, fetch more history. After a squash, undo it in the clone that made it. Or change it back with a plan.';
  return new TransactionFailure('E004', `${what} is neither in the backups nor in git's history.`, hint);
}

export function reverseOperations({ id, operations, modules }: AuditRecord): DescribedOperation[] {
  return operations.toReversed().map(({ target, description, change, risk, modules: changed, ...rest }) => ({
    op: 'undo',
    target,
    description: `undid "${description}" of ${id}`,
    change: OPPOSITES[change] ?? 'changed',
    risk,
    private: rest.private,
    modules: changed ?? modules.map(({ path }) => path),
  }));
}
