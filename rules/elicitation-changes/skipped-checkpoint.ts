import { lostInSteps } from '../../src/checkpoints/index.js';
import { defineChangeRule, isInstallersWork, type Rule } from '../../src/lint/index.js';
import { REGISTRY_MODULE, STEP, workflowWithSteps } from '../example-components.js';
import { lines } from '../examples.js';
import { unanswered } from './answers.js';

const booking = (instruction: string): ReturnType<typeof workflowWithSteps> =>
  workflowWithSteps({ 'step-01-book': lines(STEP, 'Show the price.', instruction, 'Book the trip.') });

export const skippedCheckpoint: Rule = defineChangeRule({
  id: 'ELI-021',
  name: 'skipped-checkpoint',
  kind: 'validation',
  severity: 'warning',
  summary: "A change removes a step's last checkpoint, or opens a path around one that every run had to pass.",
  explanation:
    'A checkpoint is a menu, an `<ask>` or an instruction to wait for a person. Without it the agent decides alone, ' +
    'which is hard to see in a diff of prose. Putting a condition on a checkpoint counts as a path around it. ' +
    'Rewording one, moving it with its step and deleting a whole workflow are not reported. Nor is a wait at the very ' +
    'end of a run, which holds nothing back. The rule runs with ' +
    '`--staged`, with `--changed` and in the Action. No comment suppresses it, but an answer at the gate of ' +
    '`bmad-lint apply-plan` does. A loss that comes with an update of an installed module is a note.',
  examples: {
    shared: REGISTRY_MODULE,
    base: booking("Halt and wait for the user's approval."),
    failing: booking('Choose the cheapest fare.'),
    passing: booking('Go on only once the traveller has approved it.'),
  },
  check: (change, config) =>
    unanswered(lostInSteps(change), change, config).map(({ change: how, file, oldFile, span, id, description }) => ({
      file,
      span,
      message: `The change ${description}.`,
      hint: 'If a person should still decide here, restore the checkpoint.',
      basis: !config.upstream && isInstallersWork(change, file, oldFile) ? 'upgrade' : undefined,
      subject: `${id} ${how}`,
    })),
});
