import { defineComponentRule, type Rule } from '../../src/lint/index.js';
import { nodeAt, stringAt } from '../../src/syntax/index.js';
import { agentProfiles } from '../subjects.js';
import { V4_PACK, v4Agent } from './v4-examples.js';

export const misnamedV4Agent: Rule = defineComponentRule({
  id: 'AGT-010',
  name: 'misnamed-v4-agent',
  kind: 'validation',
  severity: 'note',
  strict: 'warning',
  summary: 'A v4 agent’s `id` differs from the name of its file.',
  explanation:
    'Teams, the installer’s commands and the sections of a bundle all go by the file’s name. The orchestrator ' +
    'offers the agent under its `id`, and then finds no agent of that name to load.',
  examples: {
    shared: V4_PACK,
    failing: v4Agent('trip-guide', 'help: List the commands'),
    passing: v4Agent('guide', 'help: List the commands'),
  },
  subjects: (scope) => agentProfiles(scope).filter(({ agent }) => agent.form === 'v4'),
  *check({ agent: { name, file }, definition: { data } }) {
    const id = stringAt(data, 'agent', 'id');
    if (!id || id === name) return;
    const message = `The id ${id} differs from the file's name, ${name}, by which the agent is loaded.`;
    yield { file, span: nodeAt(data, 'agent', 'id'), message, hint: 'Change the id, or rename the file.' };
  },
});
