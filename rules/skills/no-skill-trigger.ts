import { SAYS_WHEN_TO_USE } from '../../src/facts/index.js';
import { defineComponentRule, type Rule } from '../../src/lint/index.js';
import { entryOf, stringAt } from '../../src/syntax/index.js';
import { lines, skillFile, TRIP_MODULE } from '../examples.js';
import { soundSkills } from './skill-files.js';

export const noSkillTrigger: Rule = defineComponentRule({
  id: 'SKL-005',
  name: 'no-skill-trigger',
  kind: 'compliance',
  severity: 'note',
  summary: "A skill's description does not say when to use it.",
  explanation:
    'A model chooses a skill by its description alone. Add a sentence that starts with "Use when" or "Use if". A ' +
    'deprecated skill, which should not be chosen, needs none.',
  examples: {
    shared: TRIP_MODULE,
    failing: {
      'src/plan/SKILL.md': lines('---', 'name: plan', 'description: Plans a trip day by day.', '---', 'Ask where to.'),
    },
    passing: { 'src/plan/SKILL.md': skillFile('plan', 'Ask where to.') },
  },

  subjects: (scope) => soundSkills(scope).filter(({ document }) => stringAt(document.data, 'description')?.trim()),
  *check({ document: { path, data } }) {
    if (
      SAYS_WHEN_TO_USE.test(stringAt(data, 'description') ?? '') ||
      stringAt(data, 'metadata', 'lifecycle') === 'shim'
    )
      return;
    yield {
      file: path,
      span: entryOf(data, 'description')?.keySpan,
      message: 'The description does not say when to use the skill.',
      hint: 'Add "Use when ...".',
    };
  },
});
