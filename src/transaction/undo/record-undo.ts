import type { Violation } from '../../checkpoints/index.js';
import type { Config } from '../../lint/index.js';
import { plural } from '../../util/index.js';
import { inert } from '../records/commit-message.js';
import { type Facts, type RecordedChanges, recordChanges, touchedModules } from '../records/record-changes.js';
import { validationOf } from '../records/validation.js';
import { newTransactionId } from '../run.js';
import { type LockedWorkTree, lockViolations, userOf } from '../work-tree.js';
import type { PlannedUndo } from './plan-undo.js';
import { reverseOperations } from './reverse.js';

/** A team that writes such subjects may have a hook that accepts no others. */
const CONVENTIONAL = /^\w+(?:\([^)]*\))?!?: /;

/** Adds an undo's audit record, and updates the changelogs. New errors and lost checkpoints are logged as violations. */
export function recordUndo(
  workTree: LockedWorkTree,
  config: Config,
  undo: PlannedUndo,
  started: Date,
  finished: Date,
): RecordedChanges {
  const { record, changes, before, after, findings, checkpoints, isPrivate } = undo;
  const timestamp = finished.toISOString();
  const validation = validationOf(findings);
  function violations(isShown: (file: string) => boolean): Violation[] {
    const logged = (
      violation_type: Violation['violation_type'],
      details: string,
      sections: Violation['sections'] = [],
    ): Violation => ({ timestamp, source: 'flag', violation_type, details, sections });
    const lost = checkpoints.filter(({ file }) => isShown(file)).map(({ file, id }) => ({ file, id }));
    const errors = plural(validation.introduced.errors, 'new error');
    return [
      ...lockViolations(workTree, timestamp),
      ...(validation.status === 'forced' ? [logged('validation_skip', `--force-save let through ${errors}`)] : []),
      ...(lost.length > 0 ? [logged('elicitation_bypass', '--yolo let the undo remove checkpoints', lost)] : []),
    ];
  }
  const operations =
    undo.redoes?.operations.map(({ confirmation: _, modules = record.modules.map(({ path }) => path), ...rest }) => ({
      ...rest,
      modules,
    })) ?? reverseOperations(record);
  const shared = operations.filter((operation) => !operation.private);
  const facts: Facts = {
    id: newTransactionId(started),
    summary: `Undo "${record.summary}"`,
    user: userOf(workTree),
    started_at: started.toISOString(),
    finished_at: timestamp,
    mode: checkpoints.length > 0 ? 'yolo' : 'interactive',
    undoes: record.id,
    plans: [],
    elicitation_history: [],
    violation_log: violations(() => true),
    validation,
  };
  return recordChanges({
    tree: before.tree,
    changes,
    modules: touchedModules(before, after, new Set(shared.flatMap(({ modules }) => modules))),
    operations: shared,
    settings: config.plans,
    subject: shared.length > 0 && CONVENTIONAL.test(record.summary) ? `revert: ${inert(record.summary)}` : undefined,
    withdrawals: undo.withdrawals,
    facts: {
      ...facts,
      summary: shared.length > 0 ? facts.summary : `Undo ${record.id}`,
      violation_log: violations((file) => !isPrivate(file)),
    },
    whole: { isPrivate, operations, facts, modules: record.modules.map(({ name, path }) => ({ name, path })) },
  });
}
