import { NUMBERED_STEP, type Step, stepAt, type Workflow } from '../../formats/index.js';
import { componentTargets, type Project, type Target } from '../../project/index.js';
import { folderOf, joinPath, stemOf, UserError } from '../../util/index.js';
import type { StepFields } from '../create/fields.js';
import { findTargets, modulesCalled, theComponent } from '../find-targets.js';
import { checkName, refuseTakenPath } from '../names.js';
import type { PlanContext } from '../operation.js';
import type { Followed } from '../restructure/rewrite.js';
import { exitOf, foldersOf, type Link, linkStyle, linksIntoFirst, mainLine, numberedIn, stepAfter } from './chain.js';
import { followOrder, renumberFiles } from './rearrange.js';
import { withNumber } from './rename.js';
import { Reordering } from './reordering.js';

/** Where a step goes: after another, or else at the start of the folder's steps. */
export interface Slot {
  readonly workflow: Workflow;
  readonly folder: string;
  readonly after: Step | undefined;
}

export type Inserted = Followed & { readonly file: string };

/** A step's name without its number, which its place decides. */
export function wordsOf(name: string): string {
  const stem = name.replace(/\.md$/, '');
  const words = NUMBERED_STEP.exec(stem)?.[4]?.slice(1) ?? stem;
  checkName(words);
  return words;
}

/** Where a new step's first text comes from. */
export interface Source {
  readonly words: string;
  readonly title: string;
  /** The step that the text is copied from. Its name, numbers and hand-off are rewritten for the new step. */
  readonly model: Step | undefined;
  /** Writes the file. If there is no model, only the number of its next step may be changed afterwards. */
  write(file: string, next: string | undefined, nextKey: string | undefined): void;
}

/** Has a step written, links it in, and renumbers the workflow. */
export function insertStep(context: PlanContext, { workflow, folder, after }: Slot, source: Source): Inserted {
  const { draft } = context;
  const { project } = draft;
  const { words, title, model } = source;
  const peers = mainLine(workflow, folder);
  const file = fileFor(folder, peers, after, words);
  const namesake = peers.find(({ name }) => NUMBERED_STEP.exec(name)?.[4] === `-${words}`);
  if (namesake) throw new UserError(`The name ${words} is taken by ${namesake.file}.`, 'Choose another name.');
  refuseTakenPath(project, file);
  const style = linkStyle(project, peers.length > 0 ? peers : workflow.steps);
  const next = after ? stepAfter(project, workflow, after) : peers[0]?.file;
  const links: Link[] = [
    ...(after ? [{ file: after.file, from: next, to: file }] : linksIntoFirst(project, workflow, next, file)),
    ...(model ? [{ file, from: stepAfter(project, workflow, model), to: next }] : []),
  ];
  const step = stepAt(file);
  const { number = Number.POSITIVE_INFINITY } = step;
  const steps = numberedIn(workflow, folder);
  const later = steps.some((each) => each.number === number) ? steps.filter((each) => each.number >= number) : [];
  const numbers = new Map(later.map((each) => [each.number, each.number + 1]));
  const order = new Reordering(folder, steps, { numbers, added: { step, model, title } });

  source.write(file, style && next, style?.nextKey);
  const unsure = followOrder(context, workflow, order, { links: links.filter(({ from, to }) => from !== to), style });
  const followed = renumberFiles(context, workflow, order);
  return { ...followed, file, unsure: [...unsure, ...followed.unsure] };
}

function fileFor(folder: string, peers: readonly Step[], after: Step | undefined, words: string): string {
  if (after && after.number === undefined) return joinPath(folder, `${words}.md`);
  const model = after ?? peers[0];
  const [, prefix = 'step-', digits = '01'] = NUMBERED_STEP.exec(model?.name ?? '') ?? [];
  const number = after ? (after.number ?? 0) + 1 : (model?.number ?? 1);
  return withNumber(joinPath(folder, `${prefix}${digits}-${words}.md`), number);
}

/** The workflow of this name. Where several entries share a name and a folder, their steps are the same. */
export function ownerOfSteps(
  project: Project,
  name: string,
  module: string | undefined,
): Extract<Target, { kind: 'workflow' }> {
  const called = modulesCalled(project, module)
    .flatMap((each) => componentTargets(each, 'workflow'))
    .filter((target) => target.kind === 'workflow')
    .filter(({ workflow }) => workflow.name === name);
  const [first] = called.toSorted((a, b) => b.workflow.steps.length - a.workflow.steps.length);
  const isOneFolder =
    first?.workflow.folder !== undefined && called.every(({ workflow }) => workflow.folder === first.workflow.folder);
  return first && isOneFolder ? first : theComponent(project, 'workflow', name, module);
}

export function slotFor(
  context: PlanContext,
  workflow: Workflow,
  number: number | undefined,
  fields: StepFields,
): Slot {
  const { project } = context.draft;
  if (workflow.folder === undefined || (workflow.steps.length === 0 && !workflow.file.endsWith('.md'))) {
    throw new UserError(
      `${workflow.name} keeps its steps inside ${workflow.file}, not in files.`,
      'Add one with `set`, `section` or `replace`.',
    );
  }
  if (fields.after !== undefined && fields.before !== undefined)
    throw new UserError('A step takes `after` or `before`, not both.');
  const written = fields.after ?? fields.before;
  const anchor = written === undefined ? undefined : stepCalled(project, workflow, written);
  if (anchor && fields.after !== undefined) return { workflow, folder: folderOf(anchor.file), after: anchor };
  const folders = anchor ? [folderOf(anchor.file)] : foldersOf(workflow);
  const [folder = joinPath(workflow.folder, 'steps'), other] = folders;
  if (other !== undefined)
    throw new UserError(`${workflow.name} has steps in ${folders.join(' and ')}.`, 'Say where with `after`.');
  const limit = anchor?.number ?? number ?? Number.POSITIVE_INFINITY;
  const previous = mainLine(workflow, folder).findLast((step) => step.number < limit);
  const following = mainLine(workflow, folder).find((step) => step.number >= limit);
  return { workflow, folder, after: previous && exitOf(project, workflow, previous, following?.file) };
}

export function stepCalled(project: Project, workflow: Workflow, written: string): Step {
  const name = written.replace(/^step:/, '');
  const fitting = workflow.steps.filter(
    ({ file, number, branch }) =>
      (number !== undefined && name.replace(/^0+(?=\d)/, '') === `${number}${branch}`) ||
      stemOf(file) === name ||
      NUMBERED_STEP.exec(stemOf(file))?.[4] === `-${name}` ||
      `/${file}`.endsWith(`/${name}`),
  );
  if (fitting.length === 1) return fitting[0] as Step;
  const whole = name.startsWith(`${workflow.name}/`) ? name : `${workflow.name}/${name}`;
  const [target] = findTargets(project, `step:${whole}`, project.moduleOf(workflow.file)?.root);
  if (target?.kind !== 'step') throw new UserError(`${written} is not a step of ${workflow.name}.`);
  return target.step;
}
