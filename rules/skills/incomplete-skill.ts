import { defineComponentRule, type Rule } from '../../src/lint/index.js';
import { baseName } from '../../src/util/index.js';
import { lines, skillFile, TRIP_MODULE } from '../examples.js';
import { requireText } from '../fields.js';
import { basisForName, basisForSkill, soundSkills } from './skill-files.js';

export const incompleteSkill: Rule = defineComponentRule({
  id: 'SKL-001',
  name: 'incomplete-skill',
  kind: 'validation',
  severity: 'error',
  summary: '`SKILL.md` lacks a `name` or a `description`, or is spelled in another letter case.',
  explanation:
    'The installer skips such a skill. The file must be called exactly `SKILL.md`, and start with frontmatter in ' +
    'which both fields are text. Where there is no `module.yaml`, a missing field is a warning: Claude Code works ' +
    'without it, though the Agent Skills specification and other tools require it. In a plain pack of skills, a ' +
    'missing name is only a note, and so is a skill that is all prose.',
  examples: {
    shared: TRIP_MODULE,
    failing: { 'src/plan/SKILL.md': lines('---', 'name: plan', '---', 'Ask where to.') },
    passing: { 'src/plan/SKILL.md': skillFile('plan', 'Ask where to.') },
  },

  subjects: soundSkills,
  *check({ skill: { file }, document }, scope) {
    const basis = basisForSkill(scope);
    if (baseName(file) !== 'SKILL.md') {
      yield { file, message: `${baseName(file)} is not found by the installer.`, hint: 'Rename it to SKILL.md.' };
    }
    if (document.frontmatter) {
      for (const key of ['name', 'description'])
        for (const problem of requireText(document, key, 'skill'))
          yield { ...problem, basis: key === 'name' ? basisForName(scope) : basis };
    } else {
      yield {
        file,
        message: 'The skill has no frontmatter.',
        hint: 'Start the file with a name and a description between two lines of ---.',
        // Fields that were written and are not read are a slip. A skill that never had any does not rely on them.
        basis: /^description:/m.test(document.text) ? basis : basisForName(scope),
      };
    }
  },
});
