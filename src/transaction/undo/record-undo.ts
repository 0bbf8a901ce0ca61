import type { Violation } from '../../checkpoints/index.js';
import type { Config } from '../../lint/index.js';
import { plural } from '../../util/index.js';
import { type RecordedChanges, recordChanges, touchedModules } from '../records/record-changes.js';
import { validationOf } from '../records/validation.js';
import { newTransactionId } from '../run.js';
import { type LockedWorkTree, lockViolations, userOf } from '../work-tree.js';
import type { PlannedUndo } from './plan-undo.js';
import { reverseOperations } from './reverse.js';

/** Adds an undo's own changelog entry and audit record. New errors and lost checkpoints are logged as violations. */
export function recordUndo(
  workTree: LockedWorkTree,
  config: Config,
  undo: PlannedUndo,
  started: Date,
): RecordedChanges {
  const { record, changes, before, after, findings, checkpoints } = undo;
  const timestamp = new Date().toISOString();
  const validation = validationOf(findings);
  const violations = lockViolations(workTree, timestamp);
  const log = (
    violation_type: Violation['violation_type'],
    details: string,
    sections: Violation['sections'] = [],
  ): void => void violations.push({ timestamp, source: 'flag', violation_type, details, sections });
  if (validation.status === 'forced') {
    log('validation_skip', `--force-save let through ${plural(validation.introduced.errors, 'new error')}`);
  }
  if (checkpoints.length > 0) {
    log(
      'elicitation_bypass',
      '--yolo let the undo remove checkpoints',
      checkpoints.map(({ file, id }) => ({ file, id })),
    );
  }
  return recordChanges({
    tree: before.tree,
    changes,
    modules: touchedModules(before, after, new Set(record.modules.map(({ path }) => path))),
    operations: reverseOperations(record),
    settings: config.plans,
    // If the transaction did not bump a version, its undo does not either.
    bump: record.modules.some(({ bump }) => bump) ? undefined : 'none',
    facts: {
      id: newTransactionId(started),
      summary: `Undo "${record.summary}"`,
      user: userOf(workTree),
      started_at: started.toISOString(),
      finished_at: timestamp,
      mode: checkpoints.length > 0 ? 'yolo' : 'interactive',
      undoes: record.id,
      plans: [],
      elicitation_history: [],
      violation_log: violations,
      validation,
    },
  });
}
