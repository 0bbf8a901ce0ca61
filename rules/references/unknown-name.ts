import type { Rule } from '../../src/lint/index.js';
import { skillFile, TRIP_MODULE } from '../examples.js';
import { defineBrokenRule, isComponentName } from './broken.js';
import { planSkill } from './examples.js';

export const unknownName: Rule = defineBrokenRule({
  id: 'REF-002',
  name: 'unknown-name',
  severity: 'error',
  summary: 'An agent, workflow or skill that is called by name does not exist.',
  explanation:
    'A menu item or an instruction that names a missing skill fails when the user picks it. It is a warning or a note when a module that is not in the project could own the name, and a note when the name is only mentioned.',
  examples: {
    shared: { ...TRIP_MODULE, 'src/book-hotel/SKILL.md': skillFile('book-hotel', 'Ask for the dates.') },
    failing: planSkill('Invoke the `book-hotels` skill.'),
    passing: planSkill('Invoke the `book-hotel` skill.'),
  },
  isOwn: (name, holder) => (holder === 'agent' ? isComponentName(name) : holder === 'text' && name.notation === 'name'),
});
