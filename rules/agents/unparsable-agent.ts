import { agentFormOf, hasInstallScript } from '../../src/formats/index.js';
import { defineComponentRule, type Rule } from '../../src/lint/index.js';
import { CAPABILITIES, PERSONA, REGISTRY_MODULE, registryAgent } from '../example-components.js';
import { basisIfReadByModel, wholeComponent } from '../subjects.js';
import { blocksOwnedBy, parseProblems } from '../syntax/data-blocks.js';

export const unparsableAgent: Rule = defineComponentRule({
  id: 'AGT-002',
  name: 'unparsable-agent',
  kind: 'validation',
  severity: 'error',
  summary: "An agent's definition does not parse.",
  explanation:
    'The definition is the frontmatter of a Markdown agent, a whole `*.agent.yaml`, the first YAML block of a v4 ' +
    "agent, the XML of a compiled one, or a skill's frontmatter and `customize.toml`. Until it parses, the other " +
    'agent rules are silent. The hints and fixes are those of SYN-001. In v4 and CODEX it is a warning, since ' +
    'the model reads the block as it is and only a bundle fails to build. A v4 agent that is all prose gets a note.',
  examples: {
    shared: REGISTRY_MODULE,
    failing: registryAgent('---\ntitle: Guide: rail and road\n---\n', '# Guide\n', PERSONA, CAPABILITIES),
    passing: registryAgent('---\ntitle: "Guide: rail and road"\n---\n', '# Guide\n', PERSONA, CAPABILITIES),
  },

  subjects: wholeComponent,
  *check({ agents }, scope) {
    // It is never a note, since the agent's links go unchecked meanwhile.
    const basis =
      basisIfReadByModel(scope) ?? (hasInstallScript(scope.project, scope.module) ? 'own-installer' : undefined);
    for (const block of blocksOwnedBy('agent')(scope)) {
      for (const problem of parseProblems(block)) yield { ...problem, basis };
    }
    for (const agent of agents) {
      const { file } = agent;
      const form = agentFormOf(agent);
      const document = scope.project.documents.get(file);
      if (!document) continue;
      const tag = form.unclosedTagIn?.(document);
      if (tag) yield { file, span: tag, message: `<${tag.name}> is never closed.`, hint: `Add </${tag.name}>.` };
      if (form.fenceIn && !form.fenceIn(document)) {
        const hint = 'A v4 agent is defined by its first ```yaml block.';
        yield { file, message: 'The agent has no YAML block.', hint, basis: 'no-block' };
      }
    }
  },
});
