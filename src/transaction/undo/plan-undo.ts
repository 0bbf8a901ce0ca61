import { type Checkpoint, droppedCheckpoints } from '../../elicitation/dropped.js';
import { Project } from '../../layouts/project.js';
import { type Comparison, compareStates } from '../../lint/compare.js';
import type { Config } from '../../lint/config.js';
import { lintProject } from '../../lint/lint.js';
import { type AuditRecord, auditPath } from '../../records/audit.js';
import { type ChangeSet, withChanges } from '../../tree/changes.js';
import { diskTree } from '../../tree/disk.js';
import { diskTreeWith } from '../../tree/requested.js';
import { joinPath } from '../../util/paths.js';
import type { WorkTree } from '../work-tree.js';
import { chooseRecord } from './choose.js';
import { pastOf } from './past.js';
import { reverseChanges } from './reverse.js';

export interface PlannedUndo {
  readonly record: AuditRecord;
  readonly changes: ChangeSet;
  readonly before: Project;
  readonly after: Project;
  readonly findings: Comparison;
  /** The `elicit: true` sections that it would take away. */
  readonly checkpoints: readonly Checkpoint[];
}

/** Works out an undo and checks it in memory. It writes nothing. */
export function planUndo(workTree: WorkTree, config: Config, id: string | undefined): PlannedUndo {
  const auditFolder = joinPath('', config.plans.auditFolder);
  const record = chooseRecord(diskTree(workTree.root, { include: [auditFolder] }), auditFolder, id);
  const requested = record.modules.map(({ path }) => path).filter((path) => path !== '');
  const tree = diskTreeWith(workTree.root, [...requested, ...config.modules]);
  const changes = reverseChanges(record, tree, pastOf(workTree, record, auditPath(auditFolder, record.id)));
  const before = new Project(tree, config, { requested });
  const after = new Project(withChanges(tree, changes), config, { requested, similar: before });
  const renames = new Map(changes.flatMap(({ origin, path }) => (origin === undefined ? [] : [[origin, path]])));
  const changed = changes.map(({ path }) => path);
  return {
    record,
    changes,
    before,
    after,
    findings: compareStates(lintProject(before, config).findings, lintProject(after, config).findings, renames),
    checkpoints: droppedCheckpoints({ base: before, project: after, changed, renames }),
  };
}
