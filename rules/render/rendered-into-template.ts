import { templateOf } from '../../src/formats/bmod/index.js';
import { renderCallIn, renderTokensIn } from '../../src/formats/skills/index.js';
import { defineComponentRule, type Rule } from '../../src/lint/index.js';
import { baseName } from '../../src/util/index.js';
import { renderedSkills, templatesIn } from '../bmod/subjects.js';
import { lines } from '../examples.js';
import { RENDERED_SKILL, workflowSaying } from './examples.js';

const template = (folder: string) => ({ 'src/plan/trip-template.md': lines('# Trip', '', `Saved in ${folder}.`) });

export const renderedIntoTemplate: Rule = defineComponentRule({
  id: 'RND-003',
  name: 'rendered-into-template',
  kind: 'validation',
  severity: 'note',
  summary: 'BMAD’s renderer fills a setting into the template of a document.',
  explanation:
    'The renderer gives a folder as its absolute path, so each document that is made from the template has a path ' +
    'of one user’s machine. Write `{name}`, which the agent fills in. Like BMAD’s own validator, this reads the ' +
    'files of a rendered skill that have “template” in their name.',
  examples: {
    shared: { ...RENDERED_SKILL, ...workflowSaying('Fill in [[bmad-snapshot:trip-template.md]].') },
    failing: template('{{.output_folder}}'),
    passing: template('{output_folder}'),
  },

  subjects: (scope) =>
    scope.component.skills.filter(
      (skill) => renderCallIn(scope.project, scope.module, skill) || renderedSkills(scope).includes(skill),
    ),
  *check(skill, scope) {
    for (const document of templatesIn(scope, skill).filter(({ path }) => /template/i.test(baseName(path)))) {
      const span = renderedSkills(scope).includes(skill)
        ? templateOf(document).names.find(({ path: [name] }) => name === 'config' || name === 'initiative_folder')
        : renderTokensIn(document).find(({ kind }) => kind === 'setting' || kind === 'config');
      if (!span) continue;
      const message = `Each document made from this template gets this user's value of ${document.slice(span)}.`;
      yield { file: document.path, span, message, subject: 'rendered' };
    }
  },
});
