import { isUsed } from '../../src/facts/index.js';
import { destinationIn } from '../../src/formats/skills/index.js';
import { defineComponentRule, type Rule } from '../../src/lint/index.js';
import { lines, skillFile } from '../examples.js';
import { skillCalls } from '../skills/skill-files.js';
import { INSTALLABLE, planSaying, pluginList } from './examples.js';
import { basisForInstall, customSource } from './subjects.js';

export const uninstalledSkillCalled: Rule = defineComponentRule({
  id: 'INS-010',
  name: 'uninstalled-skill-called',
  kind: 'validation',
  severity: 'error',
  summary: "A skill calls another that BMAD's installer leaves out.",
  explanation:
    'The skill is there in the source, but no plugin lists it, or `metadata.lifecycle: shim` marks it as an old ' +
    'name, which a fresh install does not get. List it, or call the skill that replaced it.',
  examples: {
    shared: { ...INSTALLABLE, ...pluginList('./src/plan', './src/book'), ...planSaying('Invoke the `book` skill.') },
    failing: {
      'src/book/SKILL.md': lines(
        '---',
        'name: book',
        'description: Deprecated.',
        'metadata: { lifecycle: shim }',
        '---',
        'Ask for the dates.',
      ),
    },
    passing: { 'src/book/SKILL.md': skillFile('book', 'Ask for the dates.') },
  },

  subjects: (scope) =>
    scope.component.skills.length > 0 ? customSource(scope).filter(({ marketplace }) => marketplace) : [],
  *check(source, scope) {
    const { project, module } = scope;
    for (const { reference, target } of skillCalls(scope)) {
      const { file, text } = reference;
      const { reason } = destinationIn(project, source, target);
      if (!reason || project.moduleOf(target) !== module || destinationIn(project, source, file).reason) continue;
      const basis = isUsed(reference) ? basisForInstall(scope) : 'mention';
      yield { file, span: reference, message: `${text} is not installed: ${reason}.`, basis, subject: text };
    }
  },
});
