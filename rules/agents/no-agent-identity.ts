import { defineComponentRule, type Rule } from '../../src/lint/index.js';
import { CAPABILITIES, PERSONA, REGISTRY_MODULE, registryAgent, SOUND_AGENT } from '../example-components.js';
import { agentProfiles } from '../subjects.js';
import { absentPart, basisFor } from './absent-part.js';

export const noAgentIdentity: Rule = defineComponentRule({
  id: 'AGT-003',
  name: 'no-agent-identity',
  kind: 'validation',
  severity: 'warning',
  registry: 'error',
  strict: 'error',
  summary: 'An agent does not say who it is.',
  explanation:
    'A plain Markdown agent has exactly one H1. A classic agent has `id`, `name` and `title` under `metadata`, ' +
    'and it is an error to lack one. A v4 agent has them under `agent`, and a compiled one has `name` and `title`' +
    " on its `<agent>` element. A skill's name is checked by SKL-001.",
  examples: {
    shared: REGISTRY_MODULE,
    failing: registryAgent(PERSONA, CAPABILITIES),
    passing: SOUND_AGENT,
  },

  subjects: (scope) => agentProfiles(scope).filter(({ agent }) => !agent.skill),
  *check(profile, scope) {
    const { agent, form, definition, identity } = profile;
    const { file } = agent;
    if (!form.keys) {
      const [first, second] = definition.main.outline().headings.filter(({ level }) => level === 1);
      if (!first) yield { file, message: 'The agent has no H1 heading.', hint: 'Start with "# " and its name.' };
      if (second)
        yield { file, span: second, message: 'The agent has more than one H1 heading.', hint: 'Make this an H2.' };
    } else if (!identity) {
      yield* absentPart(profile, form.keys.identity, scope);
    } else if (identity.missing.length > 0) {
      const message = `The agent has no ${identity.missing.join(' and no ')}.`;
      yield { file, span: identity.span, message, basis: basisFor(profile, scope) };
    }
  },
});
