import { type Step, stepAt, type Workflow } from '../../formats/index.js';
import { isFlow, type Project } from '../../project/index.js';
import { folderOf } from '../../util/index.js';
import type { Place, PlanContext } from '../operation.js';
import { entriesOf, type Link, mainLine, numberedIn, ownFiles, pathsBetween, stepAfter } from './chain.js';
import { followOrder } from './rearrange.js';
import { Reordering } from './reordering.js';

/** The steps after a removed one move up, unless a branch still has its number. */
export function orderWithout(workflow: Workflow, removed: Step, mergedInto?: Step): Reordering {
  const folder = folderOf(removed.file);
  const steps = numberedIn(workflow, folder);
  const { number = Number.POSITIVE_INFINITY } = removed;
  const leavesGap = steps.every((step) => step.file === removed.file || step.number !== number);
  const later = leavesGap ? steps.filter((step) => step.number > number) : [];
  return new Reordering(folder, steps, {
    removed,
    mergedInto,
    numbers: new Map(later.map((step) => [step.number, step.number - 1])),
  });
}

/**
 * Takes a step out of its workflow's lists and numbering, and links the step before it to the step after it. The file
 * is not deleted yet. A branch is not bypassed, so a link to it is treated like any other reference.
 */
export function bypassStep(context: PlanContext, workflow: Workflow, step: Step): Place[] {
  const order = orderWithout(workflow, step);
  if (step.branch !== '' && order.change.numbers.size === 0) return [];
  const links = step.branch === '' ? linksAround(context.draft.project, workflow, step) : [];
  return followOrder(context, workflow, order, { links, style: undefined });
}

function linksAround(project: Project, workflow: Workflow, step: Step): Link[] {
  const folder = folderOf(step.file);
  const next = stepAfter(project, workflow, step);
  const previous = mainLine(workflow, folder).findLast(({ number }) => number < (step.number ?? 0))?.file;
  const isFirst = mainLine(workflow, folder)[0]?.file === step.file;
  return ownFiles(project, workflow).flatMap((file): Link[] => {
    const references = file === step.file ? [] : pathsBetween(project, file, step.file);
    const announcesIt = file === previous && stepAfter(project, workflow, stepAt(file)) === step.file;
    if (references.length === 0 && !announcesIt) return [];
    const isLater = file === next || (folderOf(file) === folder && (stepAt(file).number ?? 0) > (step.number ?? 0));
    const pointsBack = previous !== undefined && references.every(({ field }) => field?.startsWith('prev'));
    if (isLater) return pointsBack ? [{ file, from: step.file, to: previous }] : [];
    const leadsIn =
      file === previous || references.some(isFlow) || (isFirst && entriesOf(project, workflow).includes(file));
    return leadsIn && (next !== undefined || file.endsWith('.md')) ? [{ file, from: step.file, to: next }] : [];
  });
}
