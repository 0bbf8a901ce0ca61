import { WAITS } from '../../src/facts/index.js';
import { defineComponentRule, type Rule } from '../../src/lint/index.js';
import { unique } from '../../src/util/index.js';
import { REGISTRY_MODULE, STEP, workflowWithSteps } from '../example-components.js';
import { lines } from '../examples.js';
import { markdownPrompts } from '../subjects.js';

// [X] is a ticked box.
const OPTION = /\[([A-WYZ])\][* ]+\w/g;

export const menuWithoutWait: Rule = defineComponentRule({
  id: 'STY-007',
  name: 'menu-without-wait',
  kind: 'compliance',
  severity: 'note',
  summary: 'A file shows a menu and never tells the agent to wait.',
  explanation:
    'Unless told to stop, a model tends to choose an option itself and carry on. A menu here is two or more ' +
    'lettered options, such as `[A]` and `[C]`.',
  examples: {
    shared: REGISTRY_MODULE,
    failing: workflowWithSteps({ 'step-01-ask': lines(STEP, 'Offer: [R] Revise [C] Continue') }),
    passing: workflowWithSteps({
      'step-01-ask': lines(STEP, 'Offer: [R] Revise [C] Continue', '', 'Wait for the answer.'),
    }),
  },

  subjects: (scope) =>
    markdownPrompts(scope).flatMap((document) => {
      const options = [...document.text.matchAll(OPTION)];
      return options[0] && unique(options.map(([, letter]) => letter)).length > 1
        ? [{ document, start: options[0].index }]
        : [];
    }),
  *check({ document, start }) {
    if (WAITS.test(document.text)) return;
    yield {
      file: document.path,
      span: { start, end: start + 3 },
      message: 'Nothing tells the agent to wait for a choice from this menu.',
      hint: 'Add "Halt and wait for the user\'s choice."',
    };
  },
});
