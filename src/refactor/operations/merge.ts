import { blocks, prose, type Step, stepAt, type Workflow } from '../../formats/index.js';
import { isFlow, labelOf, type Project, type Target, targetOf } from '../../project/index.js';
import { type Document, entriesAt, nodeAt, spliceText, stringAt, type TextEdit, toPlain } from '../../syntax/index.js';
import { folderOf, UserError } from '../../util/index.js';
import type { Draft } from '../draft.js';
import { defineTargetOperation } from '../each-target.js';
import { changeData } from '../editing/checked.js';
import { dataOf } from '../editing/data.js';
import { NOT_BLANK } from '../fields.js';
import { type Place, type PlanContext, placeAt } from '../operation.js';
import { cutAll } from '../restructure/cuts.js';
import { occurrencesOf } from '../restructure/occurrences.js';
import { redirected } from '../restructure/successor.js';
import { isResume, mainLine, numberedIn, ownFiles, pathsBetween, pathsFrom, stepAfter } from '../steps/chain.js';
import { orderWithout } from '../steps/detach.js';
import { stepCalled } from '../steps/insert.js';
import { matchesIn, OWN_NUMBER_LINE, titlesOf } from '../steps/labels.js';
import { IN_PROGRESS_LINE } from '../steps/next-title.js';
import { followOrder, renumberFiles } from '../steps/rearrange.js';
import { withoutHandOffs } from '../steps/relink.js';
import { handOffsOf, OWN_KEYS, STATE_UPDATE } from '../steps/shape.js';

export const merge = defineTargetOperation({
  op: 'merge',
  description:
    'Joins a step and its neighbour, by default the next. The later one becomes a section at the end of the earlier one.',
  examples: [{ target: 'step:plan-trip/step-01-wishes', with: 'step-02-route' }],
  fields: { with: NOT_BLANK },
  risk: 'medium',
  change: 'changed',
  topic: 'structure',
  apply(operation, target, context) {
    if (target.kind !== 'step')
      throw new UserError(`${labelOf(target)} is not a step, so it cannot be merged.`, 'Write step:WORKFLOW/NAME.');
    const { draft } = context;
    const { project } = draft;
    const { workflow } = target;
    const [first, second] = pairOf(project, workflow, target.step, operation.with);
    const jumps = jumpsInto(project, workflow, first, second);
    const savesEarly = STATE_UPDATE.test(draft.document(first.file).text);
    const reworded = join(draft, workflow, first, second);
    const order = orderWithout(workflow, second, first);
    const unsure = followOrder(context, workflow, order, { links: [], style: undefined });
    redirectTheRest(context, { ...target, ...aboutStep(second) }, { ...target, ...aboutStep(first) });
    draft.delete(second.file);
    const renumbered = renumberFiles(context, workflow, order);
    return {
      description: first === target.step ? `took in ${second.name}` : `merged into ${first.name}`,
      unsure: [...reworded, ...jumps, ...unsure, ...renumbered.unsure],
      reworded: renumbered.reworded,
      notes: savesEarly
        ? [
            `${first.name} still saves its progress above the new section, which a resumed run would skip. Keep only the last save.`,
          ]
        : [],
    };
  },
});

const aboutStep = (step: Step) => ({ step, name: step.name, file: step.file, path: step.file });

function pairOf(project: Project, workflow: Workflow, step: Step, written: string | undefined): [Step, Step] {
  const folder = folderOf(step.file);
  const line: Step[] = mainLine(workflow, folder);
  const at = line.indexOf(step);
  const other = written === undefined ? line[at + 1] : stepCalled(project, workflow, written);
  if (!other) throw new UserError(`No step comes after ${step.name}.`, 'Name the step before it in `with`.');
  if (at < 0 || !line.includes(other) || Math.abs(line.indexOf(other) - at) !== 1)
    throw new UserError(
      `${step.name} and ${other.name} are not numbered steps that follow each other.`,
      'Use `reorder` first.',
    );
  const [first, second] = line.indexOf(other) < at ? [other, step] : [step, other];
  const branch = numberedIn(workflow, folder).find(
    (each) =>
      each.branch !== '' && (each.number === second.number || (each.number === first.number && !isResume(each))),
  );
  if (branch) throw new UserError(`The branch ${branch.name} would lose its place.`, 'Remove or rename it first.');
  return [first, second];
}

/** The other steps that jump to the second one, and will now repeat the first as well. */
function jumpsInto(project: Project, workflow: Workflow, first: Step, second: Step): Place[] {
  return ownFiles(project, workflow)
    .filter((file) => file !== first.file && file !== second.file && !isResume(stepAt(file)))
    .flatMap((file) =>
      pathsBetween(project, file, second.file)
        .filter(isFlow)
        .map(({ start }) => placeAt(project.documents.get(file) as Document, start)),
    );
}

/**
 * Writes both texts into the first file. A menu between them stays, so that no checkpoint is lost.
 * @returns The sentences that were reworded.
 */
function join(draft: Draft, workflow: Workflow, first: Step, second: Step): Place[] {
  const { project } = draft;
  const [upper, lower] = [draft.document(first.file), draft.document(second.file)];
  const title = prose(titlesOf(lower, second)[0]);
  const handOffs = handOffsOf({ project, step: first, document: upper, next: second.file });
  const onward = withoutHandOffs(upper, handOffs, { order: `go on to "${title}" below`, place: `"${title}" below` });
  const announced = matchesIn(lower, IN_PROGRESS_LINE)[0]?.match[0] ?? '';
  const progress = matchesIn(upper, IN_PROGRESS_LINE).map(({ span }) => ({ ...span, text: announced }));
  const { values, inlined } = mergedFrontmatter(project, upper, lower, stepAfter(project, workflow, second));
  draft.write(first.file, blocks(spliceText(upper.text, [...onward, ...progress]), asSection(lower, title, inlined)));
  for (const [key, value] of values) changeData(draft, dataOf(draft.document(first.file)), [key], value);
  return onward.filter(({ text }) => text !== '').map(({ start }) => placeAt(upper, start));
}

/** The keys to change in the first step, and the variables of the second that the first gives another value. */
function mergedFrontmatter(
  project: Project,
  upper: Document,
  lower: Document,
  next: string | undefined,
): { values: Map<string, unknown>; inlined: Map<string, string> } {
  const keysTo = ({ path, bodyStart }: Document, file: string | undefined): string[] =>
    pathsFrom(project, path).flatMap((each) => (each.start < bodyStart && targetOf(each) === file && each.field) || []);
  const values = new Map<string, unknown>(keysTo(upper, lower.path).map((key) => [key, undefined]));
  const inlined = new Map<string, string>();
  const isUsed = (key: string): boolean => lower.text.includes(`{${key}}`);
  for (const { key, value } of entriesAt(lower.data)) {
    const own = values.has(key) ? undefined : nodeAt(upper.data, key);
    const isAboutItself =
      OWN_KEYS.includes(key) || [lower, upper].some(({ path }) => keysTo(lower, path).includes(key));
    if (isAboutItself && (own || !isUsed(key))) continue;
    if (!own) values.set(key, toPlain(value));
    else if (JSON.stringify(toPlain(own)) === JSON.stringify(toPlain(value))) continue;
    else if (isUsed(key) && stringAt(value) !== undefined && !keysTo(lower, next).includes(key))
      inlined.set(key, stringAt(value) as string);
    else
      throw new UserError(
        `${upper.path} and ${lower.path} give ${key} different values.`,
        'Make them agree first, with `set` or `unset`.',
      );
  }
  return { values, inlined };
}

/** A step's text one level down, under its title, and without its line of progress. */
function asSection(document: Document, title: string, inlined: ReadonlyMap<string, string>): string {
  const { text, bodyStart } = document;
  const { headings } = document.outline();
  const top = headings[0]?.level === 1 ? headings[0] : undefined;
  const below = headings.filter((heading) => heading !== top);
  const opening = { start: top?.end ?? bodyStart, end: below[0]?.start ?? text.length };
  const edits: TextEdit[] = [
    { start: 0, end: bodyStart, text: '' },
    ...(top ? [{ start: top.start, end: top.end, text: '' }] : []),
    ...matchesIn(document, OWN_NUMBER_LINE, opening).map(({ span }) => ({ ...span, text: '' })),
    ...below
      .filter(({ level, start }) => level < 6 && text[start] === '#')
      .map(({ start }) => ({ start, end: start, text: '#' })),
  ];
  const body = spliceText(text, edits).replace(/\{([\w-]+)\}/g, (written, key) => inlined.get(key) ?? written);
  return `## ${title}\n\n${body.trimStart()}`;
}

/** The paths from outside the workflow. */
function redirectTheRest(context: PlanContext, old: StepTarget, successor: StepTarget): void {
  const uses = occurrencesOf(context, old);
  const listed = uses.filter(({ role }) => role === 'registration');
  cutAll(context.draft, [...listed, ...redirected(context.draft.project, uses, old, successor)]);
}

type StepTarget = Extract<Target, { kind: 'step' }>;
