import { defineComponentRule, type Rule } from '../../src/lint/index.js';
import { LAST_STEP, stepFile, TWO_STEPS } from '../references/examples.js';
import { loopProblem, loopsClosedIn } from './describe.js';

export const endlessLoop: Rule = defineComponentRule({
  id: 'CYC-001',
  name: 'endless-loop',
  kind: 'validation',
  severity: 'error',
  summary: 'The unconditional hand-offs of some steps form a loop.',
  explanation:
    'The workflow never gets past these steps. A hand-off is unconditional when it is a `next*` key, or a step’s only hand-off in prose. A loop through prose is a warning if some choice leads out of it. Mark a loop that is meant with `circular_reference`, as CYC-002 shows.',
  examples: {
    shared: TWO_STEPS,
    failing: { [LAST_STEP]: stepFile('Book', 'nextStepFile: ./step-01-ask.md') },
    passing: { [LAST_STEP]: stepFile('Book') },
  },
  subjects: (scope) => loopsClosedIn(scope).filter(({ nature }) => nature !== 'conditional'),
  *check(loop) {
    const hint = 'Point one hand-off onward, or add a circular_reference annotation if the loop is meant.';
    if (loop.nature === 'endless') yield { ...loopProblem(loop, 'These steps hand off in a circle'), hint };
    else {
      yield { ...loopProblem(loop, 'These steps loop unless a side exit is taken'), hint, basis: 'side-exit' };
    }
  },
});
