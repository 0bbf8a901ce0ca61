import { type DroppedSection, droppedCheckpoints } from '../../src/checkpoints/index.js';
import { templateSections } from '../../src/facts/index.js';
import { defineChangeRule, isInstallersWork, type Problem, type Rule } from '../../src/lint/index.js';
import type { Project } from '../../src/project/index.js';
import { entryOf, lineAround } from '../../src/syntax/index.js';
import { lines, TRIP_MODULE } from '../examples.js';
import { unanswered } from './answers.js';
import { auditRecord, RECORD_FILE } from './examples.js';

const TEMPLATE = 'src/templates/itinerary-tmpl.yaml';

const template = (...flag: string[]): string =>
  lines(
    'sections:',
    '  - id: budget',
    '    title: Budget',
    '    instruction: Agree on what the trip may cost.',
    ...flag,
  );

export const droppedCheckpoint: Rule = defineChangeRule({
  id: 'ELI-019',
  name: 'dropped-checkpoint',
  kind: 'validation',
  severity: 'error',
  summary: 'A change removes or turns off an `elicit: true`, and adds no audit record that covers the section.',
  explanation:
    'The flag makes an agent stop for a person, and a diff that drops it is easy to overlook. Make the edit with `bmad-lint apply-plan`, which asks for a decision and commits the record of it. Moving a section, renaming its template or rewriting it in its place under another id drops nothing. A loss that comes with an update or a removal of BMAD is a note. The rule runs with `--staged`, with `--changed` and in the Action, and no comment suppresses it.',
  examples: {
    shared: TRIP_MODULE,
    base: { [TEMPLATE]: template('    elicit: true') },
    failing: { [TEMPLATE]: template() },
    passing: {
      [TEMPLATE]: template(),
      [RECORD_FILE]: auditRecord('Stop asking about the budget', { file: TEMPLATE, id: 'budget' }),
    },
  },
  check(change, config) {
    return unanswered(droppedCheckpoints(change), change, config).map((each) => ({
      ...problemFor(each, change.project),
      basis: !config.upstream && isInstallersWork(change, each.file, each.oldFile) ? 'upgrade' : undefined,
    }));
  },
});

function problemFor({ id, file }: DroppedSection, project: Project): Problem {
  const document = project.documents.get(file);
  const node = document && templateSections(document).find((section) => section.id === id)?.node;
  const what = node ? `turns off the checkpoint of section ${id}` : `removes section ${id}, which has elicit: true`;
  return {
    file,
    span: node && (entryOf(node, 'elicit')?.value ?? { ...lineAround(document.text, node.start), start: node.start }),
    message: `The change ${what}, and no new audit record covers that.`,
    hint: 'Restore it, or make the edit with `bmad-lint apply-plan`, which records the decision.',
    subject: id,
  };
}
