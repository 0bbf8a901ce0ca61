import { enabledRules, type Rule, selectorsOf, suppressionsIn } from '../../src/lint/index.js';
import { guess, memoizeWeak } from '../../src/util/index.js';
import { skillFile, TRIP_MODULE } from '../examples.js';
import { sourceDocuments } from '../subjects.js';

export const unusedSuppression: Rule = {
  id: 'SUP-001',
  name: 'unused-suppression',
  kind: 'validation',
  severity: 'warning',
  summary: 'A suppression comment silences nothing.',
  explanation:
    'A comment that outlives its finding would hide the next real one on that line. Remove it, or correct the rule id.',
  examples: {
    shared: TRIP_MODULE,
    failing: {
      'src/plan/SKILL.md': skillFile('plan', '<!-- bmad-lint-disable-next-line REF-001 -->', 'Ask where to.'),
    },
    passing: { 'src/plan/SKILL.md': skillFile('plan', 'Ask where to.') },
  },
  *checkSuppressions(scope, rules) {
    for (const document of sourceDocuments(scope)) {
      const file = document.path;
      for (const span of suppressionsIn(document).filter(({ inFence }) => !inFence)) {
        const { selector } = span;
        const known = selectorsIn(rules);
        if (selector !== undefined && !known.has(selector)) {
          yield { file, span, message: `${selector} is not a rule.`, hint: guess(selector, known) };
        } else if (selector === undefined || selectorsIn(enabledRules(rules, scope)).has(selector)) {
          const message = `There is no ${selector === undefined ? '' : `${selector} `}finding here to suppress.`;
          yield { file, span, message, hint: 'Remove the comment.' };
        }
      }
    }
  },
};

const selectorsIn = memoizeWeak((rules: readonly Rule[]) => new Set(rules.flatMap(selectorsOf)));
