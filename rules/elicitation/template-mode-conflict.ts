import { templateSections } from '../../src/facts/index.js';
import { defineComponentRule, type Rule } from '../../src/lint/index.js';
import { nodeAt, stringAt } from '../../src/syntax/index.js';
import { guess } from '../../src/util/index.js';
import { ROUTE_SECTION, templateWith, V4_CORE } from './examples.js';
import { parsedTemplatesIn } from './shared.js';

const MODES = ['interactive', 'non-interactive', 'batch', 'yolo'];

export const templateModeConflict: Rule = defineComponentRule({
  id: 'ELI-005',
  name: 'template-mode-conflict',
  kind: 'validation',
  severity: 'note',
  strict: 'warning',
  summary: "A template's `workflow.mode` is unknown, or never stops although sections have `elicit: true`.",
  explanation:
    'The modes are `interactive`, `non-interactive`, `batch` and `yolo`. Under `non-interactive` and `yolo` the agent is told both to stop and not to.',
  examples: {
    shared: V4_CORE,
    failing: templateWith('workflow:', '  mode: yolo', ...ROUTE_SECTION),
    passing: templateWith('workflow:', '  mode: interactive', ...ROUTE_SECTION),
  },

  subjects: parsedTemplatesIn,
  *check(document) {
    const span = nodeAt(document.data, 'workflow', 'mode');
    if (!span) return;
    const file = document.path;
    const mode = stringAt(span) ?? document.slice(span);
    if (!MODES.includes(mode)) {
      yield {
        file,
        span,
        message: `"${mode}" is not a workflow mode.`,
        hint: guess(mode, MODES) ?? `Use one of ${MODES.join(', ')}.`,
      };
    } else if (
      ['non-interactive', 'yolo'].includes(mode) &&
      templateSections(document).some(({ elicits }) => elicits)
    ) {
      yield {
        file,
        span,
        message: `The mode ${mode} skips the sections that have elicit: true.`,
        hint: 'Use interactive, or remove the flags.',
      };
    }
  },
});
