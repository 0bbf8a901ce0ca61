import type { Rule } from '../../src/lint/index.js';
import { TRIP_MODULE } from '../examples.js';
import { defineBrokenRule, partMeant } from './broken.js';
import { planSkill } from './examples.js';

export const missingFile: Rule = defineBrokenRule({
  id: 'REF-001',
  name: 'missing-file',
  severity: 'error',
  summary: 'A path leads to no file or folder.',
  explanation:
    'An agent that cannot load a file improvises in its place. It is an error if a program reads the path, or if ' +
    'an entry or a step tells the agent to use a file that is plainly the module’s own. [How a finding gets its ' +
    'severity](../references.md) has the other cases.',
  examples: {
    shared: { ...TRIP_MODULE, 'src/plan/references/visas.md': '# Visas\n' },
    failing: planSkill('Load `references/visa.md`.'),
    passing: planSkill('Load `references/visas.md`.'),
  },
  isOwn: (path, holder, module) => holder === 'text' && path.notation === 'path' && !partMeant(path, module),
});
