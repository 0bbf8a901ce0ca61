import { SAYS_EXIT } from '../../src/facts/index.js';
import { defineComponentRule, type Rule } from '../../src/lint/index.js';
import { flowTags, jumpName, jumpTarget } from '../../src/syntax/index.js';
import { REGISTRY_MODULE, WORKFLOW_YAML } from '../example-components.js';
import { lines } from '../examples.js';
import { sourceDocuments } from '../subjects.js';

export const brokenStepJump: Rule = defineComponentRule({
  id: 'WFL-105',
  name: 'broken-step-jump',
  kind: 'validation',
  severity: 'warning',
  summary: 'Two `<step>` tags share a number, or a `<goto>` has no target.',
  explanation:
    'The agent cannot tell which step a jump means, or finds none, and improvises. Renumber the steps, or point ' +
    'the jump at a step or an `<anchor>` in the same file. Tags inside code fences are examples and do not count. ' +
    'A jump whose text is "Exit" needs no target. In a module with no manifest it is a note.',
  examples: {
    shared: { ...REGISTRY_MODULE, '_bmad/trip/workflows/plan/workflow.yaml': WORKFLOW_YAML },
    failing: {
      '_bmad/trip/workflows/plan/instructions.md': lines(
        '<step n="1">Ask where to.</step>',
        '<step n="2">If unsure, <goto step="3"/></step>',
      ),
    },
    passing: {
      '_bmad/trip/workflows/plan/instructions.md': lines(
        '<step n="1">Ask where to.</step>',
        '<step n="2">If unsure, <goto step="1"/></step>',
      ),
    },
  },

  subjects: (scope) =>
    sourceDocuments(scope).filter(
      ({ path, language, text }) =>
        (language === 'markdown' || language === 'xml') &&
        scope.module.roleOf(path) === 'prompt' &&
        text.includes('<step '),
    ),
  *check(document, { module }) {
    const { path: file, text } = document;
    const tags = flowTags(document);
    const targets = new Set(
      tags.flatMap((tag) => [jumpName(tag), tag.name === 'step' ? tag.attributes.get('anchor')?.value : undefined]),
    );
    // Only BMAD's workflow engine gives these tags a fixed meaning.
    const basis = module.manifest === undefined ? 'read-by-model' : undefined;
    const numbers = new Set<string>();
    for (const tag of tags) {
      const number = tag.attributes.get('n');
      if (tag.name === 'goto') {
        const target = jumpTarget(tag, text);
        if (target === undefined || targets.has(target) || SAYS_EXIT.test(text.slice(tag.end, tag.end + 40))) continue;
        yield { file, span: tag, message: `There is no step or anchor ${target} to go to.`, basis };
      } else if (tag.name === 'step' && number) {
        // A second list of steps starts again at 1.
        if (number.value === '1' && numbers.size > 1) numbers.clear();
        // Steps under different conditions are alternatives.
        const key = `${number.value} ${tag.attributes.get('if')?.value}`;
        if (numbers.has(key))
          yield {
            file,
            span: number,
            message: `There is already a step ${number.value}.`,
            hint: 'Renumber the steps.',
            basis,
          };
        numbers.add(key);
      } else if (/flow|protocol/.test(tag.name)) {
        // Each of these numbers its steps afresh.
        numbers.clear();
      }
    }
  },
});
