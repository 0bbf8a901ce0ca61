import type { Workflow } from '../../formats/index.js';
import { labelOf, type Project, type Target, targetOf } from '../../project/index.js';
import { didYouMean, folderOf, UserError } from '../../util/index.js';
import { defineTargetOperation } from '../each-target.js';
import {
  exitOf,
  foldersOf,
  type Link,
  linkStyle,
  linksIntoFirst,
  mainLine,
  type NumberedStep,
  numberedIn,
  pathsFrom,
} from '../steps/chain.js';
import { followOrder, renumberFiles } from '../steps/rearrange.js';
import { Reordering } from '../steps/reordering.js';

type Order = readonly (string | number)[];

export const reorder = defineTargetOperation({
  op: 'reorder',
  description: "Renumbers and relinks a workflow's steps. The order has each step once, by name or number.",
  examples: [{ target: 'workflow:plan-trip', order: ['route', 'wishes', 'itinerary'] }],
  fields: { order: { type: 'array', minItems: 1, items: { type: ['string', 'integer'] } } },
  required: ['order'],
  risk: 'medium',
  change: 'changed',
  topic: 'structure',
  apply({ order }, target, context) {
    const { draft } = context;
    const { project } = draft;
    const workflow = workflowOf(target);
    const folder = target.kind === 'folder' ? target.path : folderMeant(project, workflow, order);
    const old = mainLine(workflow, folder);
    const wanted = inOrder(old, order, workflow);
    const outcome = { description: 'reordered its steps' };
    if (wanted.every((step, index) => step === old[index])) return outcome;
    const links = [
      ...linksIntoFirst(project, workflow, old[0]?.file, (wanted[0] as NumberedStep).file),
      ...linksAlong(project, workflow, old, wanted),
    ];
    const numbers = new Map(wanted.map((step, index) => [step.number, (old[index] as NumberedStep).number]));
    const reordering = new Reordering(folder, numberedIn(workflow, folder), { numbers });
    const unsure = followOrder(context, workflow, reordering, { links, style: linkStyle(project, old) });
    const followed = renumberFiles(context, workflow, reordering);
    return {
      ...outcome,
      reworded: followed.reworded,
      impact: followed.impact.filter(({ file }) => !file.startsWith(`${workflow.folder}/`)),
      unsure: [...unsure, ...followed.unsure],
    };
  },
});

function workflowOf(target: Target): Workflow {
  const workflow = target.module?.workflows.find(
    (each) => each.file === target.file || (target.kind === 'folder' && foldersOf(each).includes(target.path)),
  );
  if (workflow?.steps.some(({ number }) => number !== undefined)) return workflow;
  throw new UserError(
    `${labelOf(target)} has no numbered step files to reorder.`,
    'The target is a workflow, a skill or a folder of steps.',
  );
}

/** Where steps lie in several folders, the one that has most of those named, and then the one that the entry starts in. */
function folderMeant(project: Project, workflow: Workflow, order: Order): string {
  const started = pathsFrom(project, workflow.file).map((reference) => folderOf(targetOf(reference) ?? ''));
  const fit = (folder: string): number => {
    const steps = mainLine(workflow, folder);
    const named = order.filter((written) => steps.some((step) => isCalled(step, written))).length;
    return named * 4 + (steps.length === order.length ? 2 : 0) + (started.includes(folder) ? 1 : 0);
  };
  return foldersOf(workflow).reduce((best, folder) => (fit(folder) > fit(best) ? folder : best));
}

function isCalled({ name, number, file }: NumberedStep, written: string | number): boolean {
  if (/^\d+$/.test(String(written))) return Number(written) === number;
  const stem = String(written).normalize('NFC').replace(/\.md$/, '');
  return `/${file}`.endsWith(`/${stem}.md`) || name.replace(/^\D*\d+-/, '') === stem || name.startsWith(`${stem}-`);
}

function inOrder(steps: readonly NumberedStep[], order: Order, workflow: Workflow): NumberedStep[] {
  const names = steps.map(({ name }) => name);
  const hint = `List each of these once, by name or number: ${names.join(', ')}. A branch moves with its step.`;
  const twin = steps.find((step, index) => step.number === steps[index - 1]?.number);
  if (twin) throw new UserError(`Two steps of ${workflow.name} have the number ${twin.number}.`, 'Rename one first.');
  const wanted = order.map((written) => {
    const [step, other] = steps.filter((each) => isCalled(each, written));
    if (step && !other) return step;
    throw new UserError(`${written} is not one step of ${workflow.name}.`, didYouMean(String(written), names) ?? hint);
  });
  const repeated = wanted.find((step, index) => wanted.indexOf(step) !== index);
  if (repeated) throw new UserError(`\`order\` has ${repeated.name} twice.`, hint);
  const missing = steps.filter((step) => !wanted.includes(step)).map(({ name }) => name);
  if (missing.length > 0) throw new UserError(`\`order\` leaves out ${missing.join(', ')}.`, hint);
  return wanted;
}

function linksAlong(
  project: Project,
  workflow: Workflow,
  old: readonly NumberedStep[],
  wanted: readonly NumberedStep[],
): Link[] {
  return wanted.flatMap((step, index): Link[] => {
    const [from, to] = [old[old.indexOf(step) + 1]?.file, wanted[index + 1]?.file];
    return from === to ? [] : [{ file: exitOf(project, workflow, step, from).file, from, to }];
  });
}
