import type { Rule } from '../../src/lint/index.js';
import type { Files } from '../../src/tree/index.js';
import { lines, TRIP_MODULE } from '../examples.js';
import { defineBrokenRule } from './broken.js';

const workflow = (instructions: string): Files => ({
  'src/workflows/plan/workflow.yaml': lines(
    'name: plan',
    'description: Plans a trip from idea to booking',
    "installed_path: '{project-root}/_bmad/trip/workflows/plan'",
    `instructions: '{installed_path}/${instructions}'`,
  ),
});

export const missingWorkflowPart: Rule = defineBrokenRule({
  id: 'WFL-204',
  name: 'missing-workflow-part',
  severity: 'error',
  summary: 'A YAML workflow names steps, instructions, a template or a checklist that does not exist.',
  explanation:
    'The workflow engine loads these before it starts. In v4, an unknown `agent` or `uses` is a note, because those fields also hold free text.',
  examples: {
    shared: { ...TRIP_MODULE, 'src/workflows/plan/instructions.md': '# Plan a trip\n' },
    failing: workflow('instructions.xml'),
    passing: workflow('instructions.md'),
  },
  isOwn: (_, holder) => holder === 'workflow-part',
});
