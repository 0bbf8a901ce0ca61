import { formatOf } from '../../src/formats/index.js';
import { defineComponentRule, type Rule } from '../../src/lint/index.js';
import { CAPABILITIES, REGISTRY_MODULE, registryAgent, SOUND_AGENT } from '../example-components.js';
import { agentProfiles } from '../subjects.js';
import { absentPart, basisFor } from './absent-part.js';

export const noPersona: Rule = defineComponentRule({
  id: 'AGT-005',
  name: 'no-persona',
  kind: 'compliance',
  severity: 'warning',
  registry: 'error',
  strict: 'error',
  summary: 'An agent has no persona, or lacks a part of it.',
  explanation:
    'Without one, the agent answers as the bare model would. A plain Markdown agent needs an H2 or H3 named ' +
    'Persona or Role. A classic agent needs `role`, `identity`, `communication_style` and `principles`, and it is' +
    ' an error to lack one. A v4 agent needs `persona.role`, a compiled one `<persona>`, and a skill either those' +
    ' fields or such a section. For a skill or a v4 agent, having none is a note, since it may give the persona in any words.',
  examples: {
    shared: REGISTRY_MODULE,
    failing: registryAgent('# Guide\n', CAPABILITIES),
    passing: SOUND_AGENT,
  },

  subjects: agentProfiles,
  *check(profile, scope) {
    const { agent, form, persona } = profile;
    if (persona?.missing.length) {
      const message = `The persona has no ${persona.missing.join(' and no ')}.`;
      yield { file: persona.file, span: persona.span, message, basis: basisFor(profile, scope) };
    } else if (!persona && !form.keys) {
      yield {
        file: agent.file,
        message: 'The agent has no persona.',
        hint: 'Add a "## Persona" or "## Role" section.',
        basis: agent.skill ? 'read-by-model' : undefined,
      };
    } else if (!persona) {
      const prose = formatOf(scope.module).isReadByModel ? 'read-by-model' : undefined;
      for (const problem of absentPart(profile, 'persona', scope)) yield { ...problem, basis: problem.basis ?? prose };
    }
  },
});
