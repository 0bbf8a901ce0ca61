// The three ways to get a new step: from the words in a plan, as a copy, and by splitting a step in two.

import { NAMES_NEXT_STEP } from '../../facts/index.js';
import {
  blocks,
  prose,
  type Step,
  stepAt,
  stepDescription,
  stepText,
  stepTitle,
  type Workflow,
} from '../../formats/index.js';
import type { Project } from '../../project/index.js';
import { type DataNode, Document, entriesAt, type Heading, stringAt, toPlain } from '../../syntax/index.js';
import { folderOf, oneLine, UserError } from '../../util/index.js';
import type { StepFields } from '../create/fields.js';
import type { Draft } from '../draft.js';
import { changeData, createFile } from '../editing/checked.js';
import { dataOf } from '../editing/data.js';
import type { PlanContext } from '../operation.js';
import { mainLine, pathsBetween, stepAfter } from './chain.js';
import { offersChoice, withChoicesOffered } from './choices.js';
import { type Inserted, insertStep, type Slot, slotFor, wordsOf } from './insert.js';
import { beforeTitle, OWN_NUMBER_LINE, titlesOf } from './labels.js';
import { pathFrom, repointed } from './relink.js';
import { ending, handOffsOf, type Model, opening, plainHandOff, STATE_UPDATE, sharedFrontmatter } from './shape.js';

/** A placeholder for the author's text, which already uses the new numbers and so must not be renumbered. */
const PLACE_OF_CONTENT = '<!-- content -->';

/** Makes a new step in the shape of its neighbours. */
export function createStep(context: PlanContext, workflow: Workflow, name: string, fields: StepFields): Inserted {
  const { draft } = context;
  const words = wordsOf(name);
  const slot = slotFor(context, workflow, stepAt(`${name}.md`).number, fields);
  const { data, ownTitle, content } = partsOf(fields.content ?? '');
  const title = stepTitle({ words, title: fields.title ?? ownTitle });
  const description = oneLine(stepDescription({ ...fields, words, title }));
  const model = modelFor(draft.project, slot);
  const inserted = insertStep(context, slot, {
    words,
    title,
    model: model?.step,
    write(file, next, nextKey) {
      if (model) {
        const [heading, progress] = opening(model, title);
        const head = [sharedFrontmatter(model), heading, !content.match(OWN_NUMBER_LINE) && progress];
        createFile(
          draft,
          file,
          blocks(
            ...head,
            PLACE_OF_CONTENT,
            withChoicesOffered(endingAfter(content, model), content, model.document.text),
          ),
        );
        makeOwn(draft, file, model.step, { description, title });
        return;
      }
      const sibling = slot.after ?? mainLine(workflow, slot.folder)[0];
      const isNamed = sibling ? stringAt(draft.readable(sibling.file)?.data, 'name') !== undefined : !workflow.skill;
      const step = { ...fields, ...stepAt(file), words, title, content, next: next && pathFrom(file, next) };
      createFile(draft, file, stepText(step, { isNamed, nextKey }));
    },
  });
  const { file } = inserted;
  if (model) {
    const goal = model.document.outline().headings.find(({ text, level }) => level === 2 && /\bgoal\b/i.test(text));
    const hasGoal = content === '' || (ownTitle === undefined && fields.description !== undefined);
    const body = blocks(hasGoal && `## ${goal?.text ?? 'Goal'}\n\n${prose(description)}`, content).trimEnd();
    const { text, bodyStart } = draft.document(file);
    const start = text.indexOf(`\n${PLACE_OF_CONTENT}`, bodyStart) + 1;
    draft.edit(file, [{ start, end: start + PLACE_OF_CONTENT.length, text: body }]);
  }
  for (const { key, value } of entriesAt(data)) changeData(draft, dataOf(draft.document(file)), [key], toPlain(value));
  return inserted;
}

/** `content` may be a whole step, with frontmatter and a title of its own. */
function partsOf(written: string): { data: DataNode | undefined; ownTitle: string | undefined; content: string } {
  const plain = written.replace(/\r\n?/g, '\n');
  const document = new Document('content.md', plain, Buffer.from(plain));
  const data = entriesAt(document.data).length > 0 ? document.data : undefined;
  const body = plain.slice(data ? document.bodyStart : 0);
  const [line = '', heading] = /^\s*# (.*)/.exec(body) ?? [];
  return {
    data,
    ownTitle: heading?.slice(beforeTitle(heading).length),
    content: body.slice(line.length).replace(/^\s*\n/, ''),
  };
}

/**
 * The step to copy the layout from: the nearest that has a next step. The first step is a last resort, since it also
 * sets the workflow up.
 */
function modelFor(project: Project, { workflow, folder, after }: Slot): Model | undefined {
  const steps = mainLine(workflow, folder);
  const distance = (step: Step): number =>
    step === steps[0] ? Number.MAX_SAFE_INTEGER : Math.abs((step.number ?? 0) - (after?.number ?? 0));
  const [step] = steps.slice(0, -1).sort((a, b) => distance(a) - distance(b));
  const isNumbered = after === undefined || after.number !== undefined;
  return step && isNumbered ? modelOf(project, workflow, step) : undefined;
}

function modelOf(project: Project, workflow: Workflow, step: Step): Model | undefined {
  const document = project.documents.get(step.file);
  const steps = mainLine(workflow, folderOf(step.file));
  // The first and last steps are unlike the rest, and count only where there are no others.
  const others = [steps.slice(1, -1), steps.slice(0, -1), steps]
    .map((some) => some.filter(({ file }) => file !== step.file))
    .find((some) => some.length > 0);
  const documents = (others ?? []).flatMap(({ file }) => project.documents.get(file) ?? []);
  return document && { project, step, document, next: stepAfter(project, workflow, step), others: documents };
}

/** The parts of the model's ending that the new text does not already have. */
function endingAfter(text: string, model: Model): string {
  if (NAMES_NEXT_STEP.test(text)) return '';
  if (!offersChoice(text)) return ending(model);
  return STATE_UPDATE.test(text) ? plainHandOff(model) : ending(model, { withMenu: false });
}

/** Replaces the model's name, title and description in the new step with its own. */
function makeOwn(draft: Draft, file: string, model: Step, words: { description?: string; title?: string }): void {
  const toItself = pathsBetween(draft.project, file, model.file);
  if (model.number === undefined) draft.edit(file, repointed(draft.document(file), toItself, model.file, file));
  const oldName = stringAt(draft.document(file).data, 'name');
  const { name } = stepAt(file);
  const values = {
    ...words,
    name: oldName === model.name || model.number === undefined ? name : words.title && wordsOf(name),
  };
  for (const [key, value] of Object.entries(values)) {
    const document = draft.document(file);
    if (value && stringAt(document.data, key) !== undefined) changeData(draft, dataOf(document), [key], value);
  }
}

/** Puts a copy of a step right after it. */
export function copyStep(context: PlanContext, workflow: Workflow, step: Step, name: string): Inserted {
  const { draft } = context;
  return insertStep(
    context,
    { workflow, folder: folderOf(step.file), after: step },
    {
      words: wordsOf(name),
      title: titlesOf(draft.readable(step.file), step)[1],
      model: step,
      write(file) {
        draft.copy(step.file, file);
        makeOwn(draft, file, step, {});
      },
    },
  );
}

/** Moves a heading and all after it into a new step. Each half ends as the step did. */
export function splitStep(
  context: PlanContext,
  workflow: Workflow,
  step: Step,
  heading: Heading,
  fields: { readonly name: string; readonly title: string; readonly description: string | undefined },
): Inserted {
  const { draft } = context;
  const { title, description = title } = fields;
  const document = draft.document(step.file);
  const model = modelOf(draft.project, workflow, step) as Model;
  const { text, bodyStart } = document;
  const top = document.outline().headings[0] as Heading;
  if (heading === top || text.slice(top.end, heading.start).trim() === '') {
    throw new UserError(`Nothing of ${step.name} comes before ${heading.text}.`, 'Split it at a later heading.');
  }
  // The moved part keeps its parent headings, so that the new step has the same outline as the other steps.
  const above = document.outline().headings.filter(({ start }) => start > top.start && start <= heading.start);
  const parents = above
    .filter((each, index) => each.level > 1 && above.slice(index + 1).every(({ level }) => level > each.level))
    .flatMap((each) => (each === heading ? [] : document.slice(each)));
  const staysInFirst = handOffsOf(model).length > 0 && handOffsOf(model).every(({ start }) => start < heading.start);
  return insertStep(
    context,
    { workflow, folder: folderOf(step.file), after: step },
    {
      words: wordsOf(fields.name),
      title,
      model: step,
      write(file) {
        const [first, second] = [text.slice(0, heading.start), text.slice(heading.start)];
        draft.copy(step.file, file);
        const head = blocks(text.slice(0, bodyStart), ...opening(model, title), ...parents);
        const tail = staysInFirst ? ending(model) : '';
        draft.write(file, blocks(head, withChoicesOffered(blocks(second, tail), head, text)));
        const close = staysInFirst ? '' : ending(model, { withMenu: !offersChoice(first) });
        draft.write(
          step.file,
          staysInFirst
            ? blocks(withChoicesOffered(first, '', text))
            : blocks(first, withChoicesOffered(close, first, text)),
        );
        makeOwn(draft, file, step, { description: oneLine(description), title });
      },
    },
  );
}
