import { defineComponentRule, type Rule } from '../../src/lint/index.js';
import { entryOf, nodeAt, stringAt } from '../../src/syntax/index.js';
import { skillFile, TRIP_MODULE } from '../examples.js';
import { differsFromFolder, KEBAB_CASE, soundSkills } from './skill-files.js';

const LIMITS = { name: 64, description: 1024, compatibility: 500 };

export const skillFieldLimits: Rule = defineComponentRule({
  id: 'SKL-003',
  name: 'skill-field-limits',
  kind: 'validation',
  severity: 'warning',
  summary: "A skill's name is not kebab-case or is over 64 characters, or its description is over 1,024.",
  explanation:
    'These are the limits of the Agent Skills format, and a tool may refuse a skill that breaks them. A name is ' +
    'lower-case letters and digits, with single hyphens between them. `compatibility` may have 500 characters. Only a name or a description that is too long is a warning, and only in a BMAD module, which is installed for any host.',
  examples: {
    shared: TRIP_MODULE,
    failing: { 'src/Plan_Trip/SKILL.md': skillFile('Plan_Trip', 'Ask where to.') },
    passing: { 'src/plan-trip/SKILL.md': skillFile('plan-trip', 'Ask where to.') },
  },

  subjects: soundSkills,
  *check({ skill, document: { data } }, scope) {
    const { file } = skill;
    const name = stringAt(data, 'name');
    if (name?.trim() && !differsFromFolder(skill, name) && !KEBAB_CASE.test(name)) {
      yield {
        file,
        span: nodeAt(data, 'name'),
        message: `The name ${name} is not kebab-case.`,
        hint: 'Use lower-case letters, digits and single hyphens.',
        basis: 'validator',
      };
    }
    for (const [key, limit] of Object.entries(LIMITS)) {
      const { length } = [...(stringAt(data, key)?.trim() ?? '')];
      if (length <= limit) continue;
      yield {
        file,
        span: entryOf(data, key)?.keySpan,
        message: `The ${key} is ${length} characters long, and the limit is ${limit}.`,
        basis: key === 'compatibility' || scope.module.manifest === undefined ? 'validator' : undefined,
        subject: key,
      };
    }
  },
});
