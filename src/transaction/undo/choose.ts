import { type AuditRecord, auditPath, isAuditPath, readAuditRecord } from '../../checkpoints/index.js';
import { Documents } from '../../syntax/index.js';
import { diskTree, type Tree, withChanges } from '../../tree/index.js';
import { compareText, didYouMean, groupBy, stemOf } from '../../util/index.js';
import { TransactionFailure } from '../failure.js';
import { readContent } from '../files.js';
import { privateRecordFile, readManifests } from '../manifest.js';
import type { WorkTree } from '../work-tree.js';

/** The working tree, with the records that are kept in the backups laid over its audit folder. */
export function auditRecords({ root, stateFolder }: WorkTree, auditFolder: string): Tree {
  const tree = diskTree(root, { include: [auditFolder] });
  const whole = readManifests(stateFolder).flatMap(({ id, files }) => {
    const path = auditPath(auditFolder, id);
    const after = readContent(privateRecordFile(stateFolder, id))?.bytes;
    // A transaction that wrote a record to the project belongs to the branches that have it.
    const isHere = tree.paths.includes(path) || !files.some((file) => stemOf(file.path) === id);
    return after && isHere ? [{ path, after }] : [];
  });
  return withChanges(tree, whole);
}

/** The named transaction, or else the latest that has not been undone, so that each `undo` goes one further back. */
export function chooseRecord(tree: Tree, auditFolder: string, id: string | undefined): AuditRecord {
  const documents = new Documents(tree);
  const paths = tree.paths.filter((path) => isAuditPath(path, auditFolder));
  if (id !== undefined) {
    const path = auditPath(auditFolder, id);
    if (paths.includes(path)) return unlessUndone(recordAt(documents, path), documents, paths);
    const hint = didYouMean(id, paths.map(stemOf)) ?? 'The ids are the names of the files in that folder.';
    throw new TransactionFailure('E007', `There is no audit record for ${id} in ${auditFolder}.`, hint);
  }
  const undone = new Set<string>();
  for (const record of newestFirst(documents, paths)) {
    if (undone.has(record.id)) continue;
    if (record.undoes === undefined) return record;
    undone.add(record.undoes);
  }
  throw new TransactionFailure(
    'E007',
    `There is no transaction to undo in ${auditFolder}.`,
    undone.size > 0
      ? 'Each one has been undone already. To have its changes again, name the id of its undo.'
      : 'Only what a plan did on this branch can be undone.',
  );
}

/** Refuses a second undo, which would take the first undo's changes for later edits and might merge them wrongly. */
function unlessUndone(record: AuditRecord, documents: Documents, paths: readonly string[]): AuditRecord {
  const standingUndoOf = (id: string, seen: readonly string[]): AuditRecord | undefined =>
    paths
      .flatMap((path) => documents.get(path) ?? [])
      .filter(({ text }) => text.includes(id))
      .flatMap((document) => readAuditRecord(document).record ?? [])
      .find((other) => other.undoes === id && !seen.includes(other.id) && !standingUndoOf(other.id, [...seen, id]));
  const undo = standingUndoOf(record.id, []);
  if (!undo) return record;
  const hint = `To have its changes again, run \`bmad-lint undo ${undo.id}\`.`;
  throw new TransactionFailure('E010', `${record.id} has been undone already.`, hint);
}

/** Ids sort by the minute, so only the records that are reached are read, and an old damaged one is no obstacle. */
function* newestFirst(documents: Documents, paths: readonly string[]): Generator<AuditRecord> {
  const byMinute = groupBy(paths.toReversed(), (path) => path.slice(0, path.lastIndexOf('-')));
  for (const sameMinute of byMinute.values()) {
    yield* sameMinute
      .map((path) => recordAt(documents, path))
      .sort((a, b) => compareText(b.finished_at, a.finished_at));
  }
}

function recordAt(documents: Documents, path: string): AuditRecord {
  const document = documents.get(path);
  const { record, problem } = document ? readAuditRecord(document) : {};
  if (record) return record;
  const cause = problem?.message ?? `It cannot be read: ${documents.unreadable(path)?.cause}.`;
  throw new TransactionFailure(
    'E010',
    `The audit record ${path} cannot be used. ${cause}`,
    'Restore it with git, or name another transaction.',
  );
}

/** Undefined if the record is gone or damaged. */
export function recordNamed(tree: Tree, auditFolder: string, id: string): AuditRecord | undefined {
  const path = auditPath(auditFolder, id);
  const document = tree.paths.includes(path) ? new Documents(tree).get(path) : undefined;
  return document && readAuditRecord(document).record;
}
