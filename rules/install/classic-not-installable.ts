import { installSourceOf } from '../../src/formats/skills/index.js';
import { defineModuleRule, type Rule } from '../../src/lint/index.js';

import { classicAgent } from '../example-components.js';
import { TRIP_MODULE } from '../examples.js';
import { fileFor } from '../subjects.js';
import { planSaying } from './examples.js';

export const classicNotInstallable: Rule = defineModuleRule({
  id: 'INS-012',
  name: 'classic-not-installable',
  kind: 'validation',
  severity: 'note',
  summary: 'Current BMAD cannot install a classic agent or workflow.',
  explanation:
    'BMAD 6.12 installs only skills. Given a module of `*.agent.yaml` files and workflow folders, it says "Found 0 ' +
    'modules" and reports success. Such a module still works with the older release that it was written for, so this ' +
    'is a note. `bmad-lint migrate --to skills` converts it.',
  examples: {
    shared: TRIP_MODULE,
    failing: {
      'src/agents/guide.agent.yaml': classicAgent('{ trigger: plan, description: Plan a trip, action: Ask where to }'),
    },
    passing: planSaying('Ask where to.'),
  },

  subjects: ({ project, module }) =>
    module.manifest && installSourceOf(project, module)?.isOfficial === false ? [module] : [],
  *check({ name, root, skills, agents, workflows }, scope) {
    const count = [...agents, ...workflows].filter(({ skill }) => !skill).length;
    if (count === 0) return;
    const part = skills.length > 0 ? `${count} of the agents and workflows of ${name}` : `${name} at all`;
    yield {
      file: fileFor(scope, root),
      message: `BMAD 6.12 takes only skills, so it cannot install ${part}.`,
      hint: 'Convert it with bmad-lint migrate --to skills, or tell users which release of BMAD to install.',
      subject: 'classic',
    };
  },
});
