import { labelOf, targetAt } from '../../project/index.js';
import { baseName, folderOf, joinPath, relativePath, UserError } from '../../util/index.js';
import type { Draft } from '../draft.js';
import { defineTextOperation } from '../each-target.js';
import { changeData } from '../editing/checked.js';
import { dataOf } from '../editing/data.js';
import { NOT_EMPTY } from '../fields.js';
import { findTargets, parseSelector } from '../find-targets.js';

export const allowCycle = defineTextOperation({
  op: 'allow-cycle',
  description: "Marks a step's loop back to an earlier step as intended.",
  examples: [
    {
      target: 'step:plan-trip/step-03-itinerary',
      to: 'step-02-route',
      reason: 'They may change route',
      max_iterations: 3,
    },
  ],
  fields: { to: NOT_EMPTY, reason: NOT_EMPTY, max_iterations: { type: 'integer', minimum: 1 } },
  required: ['to', 'reason'],
  risk: 'low',
  change: 'changed',
  topic: 'structure',
  apply({ to, reason, max_iterations }, target, { draft }) {
    const { file } = target;
    if (file === undefined || draft.document(file).language !== 'markdown') {
      throw new UserError(
        `${labelOf(target)} has no frontmatter to hold the annotation.`,
        'Name the step that loops back.',
      );
    }
    const destination = destinationOf(to, file, draft);
    const annotation = {
      allowed: true,
      reason,
      target: relativePath(folderOf(file), destination),
      ...(max_iterations === undefined ? {} : { max_iterations }),
    };
    changeData(draft, dataOf(draft.document(file)), ['circular_reference'], annotation);
    return { description: `allowed the loop back to ${baseName(destination)}` };
  },
});

/** `to` is a step of the same workflow, a path from the file or the project's root, or a target. */
function destinationOf(to: string, file: string, draft: Draft): string {
  const nearby = [to, `${to}.md`].map((name) => joinPath(folderOf(file), name));
  const path = [...nearby, joinPath('', to)].find((each) => draft.isFile(each));
  if (path !== undefined) return path;
  const project = draft.outline;
  const from = targetAt(project, file);
  const written =
    parseSelector(to).kind === undefined && from.kind === 'step' ? `step:${from.workflow.name}/${to}` : to;
  const [found, other] = findTargets(project, written, from.module?.root);
  if (found?.file === undefined || other)
    throw new UserError(`${to} is not one step.`, 'Name the step that the loop returns to.');
  return found.file;
}
