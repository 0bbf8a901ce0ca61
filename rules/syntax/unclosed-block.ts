import { agentFence } from '../../src/formats/index.js';
import { defineComponentRule, type Rule } from '../../src/lint/index.js';
import { skillFile, TRIP_MODULE } from '../examples.js';
import { basisIfReadByModel, sourceDocuments } from '../subjects.js';

export const unclosedBlock: Rule = defineComponentRule({
  id: 'SYN-007',
  name: 'unclosed-block',
  kind: 'validation',
  severity: 'warning',
  summary: 'Frontmatter or a code fence is opened and never closed.',
  explanation:
    'All that follows is read as part of the block. Add the closing `---` or fence. To show one fence inside ' +
    'another, make the outer one longer. It is an error where the block defines a skill, a workflow or an agent, ' +
    'which then cannot be loaded. A v4 agent still runs, so its open block gets a warning, or a note if its module has no manifest to build a bundle from. Any other open fence is a note: it ' +
    'spoils the rendered page, and not what an agent reads.',
  examples: {
    shared: TRIP_MODULE,
    failing: { 'src/plan/SKILL.md': skillFile('plan', 'Show this:', '', '```text', 'Where to?') },
    passing: { 'src/plan/SKILL.md': skillFile('plan', 'Show this:', '', '```text', 'Where to?', '```') },
  },

  subjects: (scope) => sourceDocuments(scope).filter(({ language }) => language === 'markdown'),
  *check(document, scope) {
    const { module } = scope;
    const file = document.path;
    const isMainFile = (component: { file: string }): boolean => component.file === file;
    if (document.frontmatter?.closed === false) {
      const basis = [...module.agents, ...module.workflows].some(isMainFile) ? 'definition' : undefined;
      yield { file, message: 'The frontmatter is never closed.', hint: 'End it with a line of ---.', basis };
    }
    const fence = document.outline().fences.find(({ closed }) => !closed);
    if (!fence) return;
    yield {
      file,
      span: fence,
      message: 'This code fence is never closed.',
      hint: 'Close it. If an earlier fence holds another, make the outer one longer.',
      basis: fence === agentFence(module, document) ? (basisIfReadByModel(scope) ?? 'definition') : 'example',
    };
  },
});
