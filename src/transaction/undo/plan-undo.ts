import { type AuditRecord, auditPath, type DroppedSection, droppedCheckpoints } from '../../checkpoints/index.js';
import { type Config, compareStates, type Finding } from '../../lint/index.js';
import { Project } from '../../project/index.js';
import { newErrors, type Verdict, validateChange } from '../../refactor/index.js';
import { diskTree, diskTreeWith, withChanges, withUnlisted } from '../../tree/index.js';
import { isWithin, joinPath } from '../../util/index.js';
import { committedTrees } from '../committed-trees.js';
import { leftByEarlierRuns } from '../preflight.js';
import type { WorkTree } from '../work-tree.js';
import { chooseRecord } from './choose.js';
import { pastOf } from './past.js';
import { type Reversal, reverseChanges } from './reverse.js';

export interface PlannedUndo extends Reversal {
  readonly record: AuditRecord;
  readonly before: Project;
  readonly after: Project;
  readonly findings: Verdict;
  /** The `elicit: true` sections that it would take away. */
  readonly checkpoints: readonly DroppedSection[];
  readonly mode: 'commit' | 'stage';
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
  const record = chooseRecord(diskTree(root, { include: [auditFolder] }), auditFolder, id);
  const requested = record.modules.map(({ path }) => path).filter((path) => path !== '');
  // Include the transaction's files even if git ignores them or does not list them.
  const changelogs = record.modules.map(({ path }) => joinPath(path, config.plans.changelog));
  const own = [...record.files.map(({ path }) => path), ...changelogs];
  const tree = withUnlisted(root, diskTreeWith(root, [...requested, ...config.modules]), own);
  const past = await pastOf(workTree, record, auditPath(auditFolder, record.id));
  const { changes, merged } = reverseChanges(record, tree, past);
  const renames = new Map(changes.flatMap(({ origin, path }) => (origin === undefined ? [] : [[origin, path]])));
  const changed = changes.map(({ path }) => path);
  // If an earlier run only staged its changes, committing them is up to the user, so the undo is only staged too.
  const isOnStaged = git && !options.allowDirty && leftByEarlierRuns(workTree, [...changed, ...changelogs]).size > 0;
  const mode = options.commit && !isOnStaged ? 'commit' : 'stage';

  const before = new Project(tree, config, { requested });
  const after = new Project(withChanges(tree, changes), config, { requested, similar: before });
  const findings = validateChange(before, after, config, { renames });

  /** Uncommitted work or a sparse checkout can hide an error that the commit would have. */
  function errorsOfCommit(): readonly Finding[] {
    const trees = git && committedTrees(root, tree, changes, mode === 'commit' ? 'HEAD' : 'index');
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
    mode,
    before,
    after,
    findings: { ...findings, introduced: notRestored([...findings.introduced, ...errorsOfCommit()]) },
    checkpoints: droppedCheckpoints({ base: before, project: after, changed, renames }),
    leftBehind: after.tree.paths.filter((path) => emptied.some((folder) => isWithin(path, folder))),
  };
}
