import { hasHandler, hasHandlerLines, isOnHandlerLine, menuOptions } from '../../src/checkpoints/index.js';
import { defineComponentRule, type Rule } from '../../src/lint/index.js';
import type { Files } from '../../src/tree/index.js';
import { skillFile, TRIP_MODULE } from '../examples.js';
import { undefinedVariables } from '../references/undefined-variable.js';
import { sourceDocuments } from '../subjects.js';

const skillWith = (handler: string): Files => ({
  'src/plan/SKILL.md': skillFile(
    'plan',
    'Draft the route, then offer: [P] Party Mode [C] Continue',
    '',
    handler,
    '- IF C: Book it.',
  ),
});

export const brokenStepMenu: Rule = defineComponentRule({
  id: 'ELI-018',
  name: 'broken-step-menu',
  kind: 'validation',
  severity: 'warning',
  tags: ['references'],
  summary: "A step's menu offers A, P or C with no handler, or a handler uses a variable that is not defined.",
  explanation:
    "The person picks the option and the agent has nothing to follow. A step sees its own frontmatter and its workflow's: a variable that only the previous step defines is not there after a resume.",
  examples: {
    shared: TRIP_MODULE,
    failing: skillWith('- IF P: Read fully and follow: {partyModeWorkflow}'),
    passing: skillWith('- IF P: Discuss the route with the other agents.'),
  },
  subjects: (scope) =>
    sourceDocuments(scope).filter(
      // A file with no handlers at all leaves its menu to the agent's judgement or to another file.
      ({ language, path, text }) =>
        language === 'markdown' && scope.module.roleOf(path) === 'prompt' && hasHandlerLines(text),
    ),
  *check(document, scope) {
    for (const [letter, span] of menuOptions(document.text)) {
      if (hasHandler(document.text, letter)) continue;
      const message = `The menu offers [${letter}], and nothing says what it does.`;
      // An agent needs no line to tell it what "Continue" does.
      const basis = letter === 'C' ? 'continue' : undefined;
      yield { file: document.path, span, message, hint: `Add a line that starts "IF ${letter}:".`, basis };
    }
    for (const problem of undefinedVariables(scope)(document)) {
      if (isOnHandlerLine(document, problem.span))
        yield { ...problem, hint: problem.hint ?? "Define it in the step's frontmatter." };
    }
  },
});
