import { agentProfile } from '../../src/formats/index.js';
import { defineComponentRule, type Problem, type Rule, type Scope } from '../../src/lint/index.js';
import { stringAt } from '../../src/syntax/index.js';
import { type BrokenReference, brokenWhere, isInAgentList, reportBroken } from './broken.js';
import { GUIDE_AGENT, registryManifest } from './examples.js';
import { unlisted } from './unlisted.js';

export const wrongAgentList: Rule = defineComponentRule({
  id: 'MOD-105',
  name: 'wrong-agent-list',
  kind: 'validation',
  severity: 'error',
  tags: ['references'],
  summary: '`agents` in `module.yaml` does not match the module’s agents.',
  explanation:
    'Each entry must lead to an agent. In the registry format it does so by its name or `path`, and an agent that ' +
    'the list leaves out gets a warning. In other formats the entry’s `code` must be a skill’s name, the end of ' +
    'such a name, or the `code` in a skill’s `customize.toml`. BMAD’s installer accepts any code, so one that leads ' +
    'nowhere is only a warning.',
  examples: {
    shared: { 'trip/agents/guide.md': GUIDE_AGENT },
    failing: { 'trip/module.yaml': registryManifest('trip', 'agents: [guide, porter]') },
    passing: { 'trip/module.yaml': registryManifest('trip', 'agents: [guide]') },
  },
  subjects: (scope) => [scope],
  check: (scope) => [
    ...brokenWhere((entry, holder, module) => holder === 'list' && isInAgentList(entry, module))(scope).flatMap(
      (reference) =>
        reference.field === 'code' ? rosterProblems(reference, scope) : [...reportBroken(reference, scope)],
    ),
    ...unlisted(scope, 'agents'),
  ],
});

/** BMAD's module builder writes an agent's short code here, and the installer never checks it. */
function rosterProblems(reference: BrokenReference, scope: Scope): Problem[] {
  const { project, module } = scope;
  const codes = module.agents.map((agent) =>
    stringAt(agentProfile(agent, project.documents)?.definition.data, 'agent', 'code'),
  );
  if (codes.includes(reference.text) || module.skills.some(({ name }) => name.endsWith(`-${reference.text}`)))
    return [];
  return [...reportBroken(reference, scope)].map((problem) => ({
    ...problem,

    basis: 'roster',
  }));
}
