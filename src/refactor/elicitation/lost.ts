import { type LostCheckpoint, lostCheckpoints } from '../../checkpoints/index.js';
import { groupBy } from '../../util/index.js';
import type { Draft } from '../draft.js';
import type { PlannedStep } from '../planner.js';

/** Finds the checkpoints that the plan loses, and assigns each to the last step that edited its file. */
export function withLostCheckpoints(steps: readonly PlannedStep[], draft: Draft): PlannedStep[] {
  if (steps.length === 0) return [];
  const changed = draft.changes().map(({ path }) => path);
  const losses = lostCheckpoints({ project: draft.project, base: draft.base, changed, renames: draft.renames() });
  const byStep = groupBy(losses, ({ file, oldFile }: LostCheckpoint) => {
    const onFile = steps.filter(({ files }) => files.includes(file) || files.includes(oldFile));
    const edits = onFile.filter(({ topic }) => topic !== 'rename');
    return edits.at(-1) ?? onFile.at(-1) ?? steps.at(-1);
  });
  return steps.map((step) => (byStep.has(step) ? { ...step, checkpoints: byStep.get(step) } : step));
}
