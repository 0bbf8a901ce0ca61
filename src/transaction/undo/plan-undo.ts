import { type AuditRecord, auditPath, type DroppedSection, droppedCheckpoints } from '../../checkpoints/index.js';
import { commitEntries, ignoreRulesFor, newestVersionTag } from '../../git/index.js';
import { type Config, compareStates, type Finding } from '../../lint/index.js';
import { Project } from '../../project/index.js';
import { newErrors, type Verdict, validateChange } from '../../refactor/index.js';
import {
  type ChangeSet,
  diskTreeWith,
  isPersonalOverride,
  personalOverrides,
  withChanges,
  withUnlisted,
} from '../../tree/index.js';
import { baseName, folderOf, isWithin, joinPath } from '../../util/index.js';
import { committedTrees } from '../committed-trees.js';
import { TransactionFailure } from '../failure.js';
import { guardChanges } from '../guard/guard.js';
import { type Surroundings, surroundingsOf } from '../guard/surroundings.js';
import { leftByEarlierRuns } from '../preflight.js';
import type { WorkTree } from '../work-tree.js';
import { auditRecords, chooseRecord, recordNamed } from './choose.js';
import { pastOf } from './past.js';
import { type Reversal, reverseChanges, withdrawEntries } from './reverse.js';

export interface PlannedUndo extends Reversal {
  readonly record: AuditRecord;
  /** The changelogs without the transaction's unreleased entries. */
  readonly withdrawals: ChangeSet;
  /** If the transaction was itself an undo: the one that it reversed, whose changes now come back. */
  readonly redoes: AuditRecord | undefined;
  readonly before: Project;
  readonly after: Project;
  readonly findings: Verdict;
  /** The `elicit: true` sections that it would take away. */
  readonly checkpoints: readonly DroppedSection[];
  readonly mode: 'commit' | 'stage';
  readonly surroundings: Surroundings;
  /** Whether a changed file stays out of git. */
  isPrivate(path: string): boolean;
  /** Files that were added later to a folder that the transaction made, and that stay there. */
  readonly leftBehind: readonly string[];
}

export interface UndoOptions {
  /** False stops at staging. */
  readonly commit: boolean;
  readonly allowDirty?: boolean | undefined;
}

/** Works out an undo and checks it in memory. It writes nothing. */
export async function planUndo(
  workTree: WorkTree,
  config: Config,
  id: string | undefined,
  options: UndoOptions,
): Promise<PlannedUndo> {
  const { root, git } = workTree;
  const auditFolder = joinPath('', config.plans.auditFolder);
  const records = auditRecords(workTree, auditFolder);
  const record = chooseRecord(records, auditFolder, id);
  if (git) refuseTaggedRelease(root, record, auditPath(auditFolder, record.id));
  const requested = record.modules.map(({ path }) => path).filter((path) => path !== '');
  // Include the transaction's files even if git ignores them or does not list them.
  const changelogs = record.modules.map(({ path }) => joinPath(path, config.plans.changelog));
  const own = [...record.files.map(({ path }) => path), ...changelogs];
  const listed = withUnlisted(root, diskTreeWith(root, [...requested, ...config.modules]), own);
  const tree = personalOverrides(root, [listed])(listed);
  const past = await pastOf(workTree, record, auditPath(auditFolder, record.id));
  const { changes: reversed, merged } = reverseChanges(record, tree, past);
  const before = new Project(tree, config, { requested });
  const changes = [...reversed, ...laterOverrides(before, reversed)];
  const renames = renamesIn(changes);
  const changed = changes.map(({ path }) => path);
  // If an earlier run only staged its changes, committing them is up to the user, so the undo is only staged too.
  const isOnStaged = git && !options.allowDirty && leftByEarlierRuns(workTree, [...changed, ...changelogs]).size > 0;
  const mode = options.commit && !isOnStaged ? 'commit' : 'stage';
  const keptOut = new Set(record.files.filter((file) => file.private).map(({ path }) => path));
  const surroundings = { ...surroundingsOf(before, renames), keptOut };
  const { shared } = guardChanges(root, { changes, mode, surroundings, allowDirty: options.allowDirty });
  const ignoredLogs = git
    ? ignoreRulesFor(
        root,
        changelogs.filter((path) => before.files.isFile(path)),
      )
    : undefined;

  const after = new Project(withChanges(tree, changes), config, { requested, similar: before });
  const findings = validateChange(before, after, config, { renames });

  /** Uncommitted work or a sparse checkout can hide an error that the commit would have. */
  function errorsOfCommit(): readonly Finding[] {
    const trees = git && committedTrees(root, tree, { changes, shared }, mode === 'commit' ? 'HEAD' : 'index');
    if (!trees || trees.uncommitted.length + trees.notCheckedOut.length === 0) return [];
    const earlier = new Project(trees.before, config, { requested, similar: before });
    const later = new Project(trees.after, config, { requested, similar: after });
    return newErrors(validateChange(earlier, later, config, { renames }), findings.introduced);
  }

  /**
   * Leaves out the findings that the project had before a migration. A migration converts files together with their
   * faults, so undoing it is expected to bring those back. An error that any other plan mended counts as new again.
   */
  function notRestored(introduced: readonly Finding[]): readonly Finding[] {
    const isMigration = record.operations.some(({ op }) => op === 'migrate');
    const earlier = isMigration && introduced.some(({ severity }) => severity === 'error') && past.treeBefore();
    if (!earlier) return introduced;
    const restored = validateChange(before, new Project(earlier, config, { requested, similar: after }), config, {
      renames,
    });
    return compareStates(restored.introduced, introduced).introduced;
  }

  const emptied = past.newFolders.filter((folder) => changed.some((path) => isWithin(path, folder)));
  return {
    record,
    changes,
    merged,
    withdrawals: withdrawEntries(record, changelogs, changes, tree, past),
    redoes: record.undoes === undefined ? undefined : recordNamed(records, auditFolder, record.undoes),
    mode,
    surroundings,
    isPrivate: (path) => git !== undefined && (changed.includes(path) ? !shared.has(path) : !!ignoredLogs?.has(path)),
    before,
    after,
    findings: { ...findings, introduced: notRestored([...findings.introduced, ...errorsOfCommit()]) },
    checkpoints: droppedCheckpoints({ base: before, project: after, changed, renames }),
    leftBehind: after.tree.paths.filter((path) => emptied.some((folder) => isWithin(path, folder))),
  };
}

/** People may have installed it, and its number must not come to mean something else. */
function refuseTaggedRelease(root: string, { id, operations }: AuditRecord, recordFile: string): void {
  const tag = operations.some(({ op }) => op === 'release') && newestVersionTag(root);
  if (!tag || !commitEntries(root, `refs/tags/${tag.name}`).has(recordFile)) return;
  const hint = 'To undo an edit in it, name that edit by its id. If nobody has the release, delete the tag first.';
  throw new TransactionFailure('E010', `${id} is a release, and the tag ${tag.name} holds it.`, hint);
}

function renamesIn(changes: ChangeSet): Map<string, string> {
  return new Map(changes.flatMap(({ origin, path }) => (origin === undefined ? [] : [[origin, path]])));
}

/** A personal override that was written after its skill was renamed goes back to the old name with it. */
function laterOverrides({ modules, files, tree }: Project, changes: ChangeSet): ChangeSet {
  const renames = renamesIn(changes);
  const oldNames = new Map(
    modules.flatMap(({ skills }) =>
      skills.map(({ name, file }) => [name, baseName(folderOf(renames.get(file) ?? file))]),
    ),
  );
  const isChanged = (file: string): boolean => changes.some(({ path }) => path === file);
  return files.paths.filter(isPersonalOverride).flatMap((path) => {
    const to = joinPath(
      folderOf(path),
      baseName(path).replace(/^.*(?=\.user\.)/, (name) => oldNames.get(name) ?? name),
    );
    if (files.exists(to) || isChanged(path) || isChanged(to)) return [];
    const bytes = tree.read(path);
    return [
      { path, before: bytes, after: undefined },
      { path: to, before: undefined, after: bytes, origin: path },
    ];
  });
}
