import { labelOf } from '../../project/index.js';
import { oneLine, stemOf, UserError } from '../../util/index.js';
import { defineTargetOperation } from '../each-target.js';
import { NOT_BLANK, NOT_EMPTY } from '../fields.js';
import { kebab } from '../names.js';
import { splitStep } from '../steps/new-step.js';
import { findHeading } from './section.js';

export const split = defineTargetOperation({
  op: 'split',
  description: 'Moves a heading of a step, and all below it, into a new step right after.',
  examples: [{ target: 'step:plan-trip/step-02-route', heading: 'Fares', to: 'fares' }],
  fields: { heading: NOT_EMPTY, to: NOT_BLANK, title: NOT_BLANK, description: NOT_BLANK },
  required: ['heading'],
  risk: 'medium',
  change: 'changed',
  topic: 'content',
  apply(operation, target, context) {
    if (target.kind !== 'step')
      throw new UserError(`${labelOf(target)} is not a step, so it cannot be split.`, 'Write step:WORKFLOW/NAME.');
    const { heading } = findHeading(labelOf(target), operation.heading, [context.draft.document(target.file)]);
    const title = oneLine(operation.title ?? heading.text.replace(/^(?:step )?\d+[a-z]?[.):] |:$/gi, ''));
    const name = operation.to ?? nameFrom(title);
    const { description } = operation;
    const { file, unsure, reworded } = splitStep(context, target.workflow, target.step, heading, {
      name,
      title,
      description,
    });
    return {
      description: `split at "${heading.text}" into ${stemOf(file)}`,
      unsure,
      reworded,
      notes: [`What stood above the heading, such as the step's rules, stays in ${target.name} alone.`],
    };
  },
});

function nameFrom(title: string): string {
  const name = kebab(title);
  if (name === '') throw new UserError(`No file name can be made from "${title}".`, 'Give one with `to`.');
  return name;
}
