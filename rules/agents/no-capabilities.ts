import { defineComponentRule, type Rule } from '../../src/lint/index.js';
import { PERSONA, REGISTRY_MODULE, registryAgent, SOUND_AGENT } from '../example-components.js';
import { agentProfiles } from '../subjects.js';
import { absentPart } from './absent-part.js';

export const noCapabilities: Rule = defineComponentRule({
  id: 'AGT-006',
  name: 'no-capabilities',
  kind: 'compliance',
  severity: 'note',
  registry: 'warning',
  strict: 'warning',
  summary: 'An agent has no menu or list of capabilities.',
  explanation:
    'The user cannot see what to ask for. The menu is a Capabilities section in plain Markdown, `commands` in v4, ' +
    '`<menu>` in a compiled agent, and `[[agent.menu]]` or a Capabilities section in a skill. A classic agent has ' +
    'it under `menu`.',
  examples: {
    shared: REGISTRY_MODULE,
    failing: registryAgent('# Guide\n', PERSONA),
    passing: SOUND_AGENT,
  },

  subjects: agentProfiles,
  *check(profile, scope) {
    const { agent, form, menu } = profile;
    if (menu) return;
    if (form.keys) yield* absentPart(profile, form.keys.menu, scope);
    else
      yield { file: agent.file, message: 'The agent lists no capabilities.', hint: 'Add a "## Capabilities" section.' };
  },
});
