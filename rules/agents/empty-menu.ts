import { defineComponentRule, type Rule } from '../../src/lint/index.js';
import { PERSONA, REGISTRY_MODULE, registryAgent, SOUND_AGENT } from '../example-components.js';
import { agentProfiles } from '../subjects.js';
import { basisFor } from './absent-part.js';

export const emptyMenu: Rule = defineComponentRule({
  id: 'AGT-102',
  name: 'empty-menu',
  kind: 'compliance',
  severity: 'note',
  registry: 'warning',
  strict: 'warning',
  summary: "An agent's menu or Capabilities section lists nothing.",
  explanation:
    'Give each capability a bullet, a number or a table row, so that it can be offered as a choice. A classic ' +
    'agent must have at least one menu item, so there it is an error.',
  examples: {
    shared: REGISTRY_MODULE,
    failing: registryAgent('# Guide\n', PERSONA, '## Capabilities\n\nAll sorts of things.\n'),
    passing: SOUND_AGENT,
  },

  subjects: (scope) => agentProfiles(scope).filter(({ menu }) => menu),
  *check(profile, scope) {
    if (!profile.menu?.isEmpty) return;
    const { file, span } = profile.menu;
    yield {
      file,
      span,
      message: 'No capability is listed here.',
      hint: 'List at least one.',
      basis: basisFor(profile, scope),
    };
  },
});
