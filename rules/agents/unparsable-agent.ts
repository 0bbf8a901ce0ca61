import { agentFormOf, hasInstallScript } from '../../src/formats/index.js';
import { defineComponentRule, type Rule } from '../../src/lint/index.js';
import { joinPath } from '../../src/util/index.js';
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
    'the model reads the block as it is and only a bundle fails to build. It is a note if there is no bundle, or if the agent is all prose.',
  examples: {
    shared: REGISTRY_MODULE,
    failing: registryAgent('---\ntitle: Guide: rail and road\n---\n', '# Guide\n', PERSONA, CAPABILITIES),
    passing: registryAgent('---\ntitle: "Guide: rail and road"\n---\n', '# Guide\n', PERSONA, CAPABILITIES),
  },

  subjects: wholeComponent,
  *check({ agents }, scope) {
    const { project, module } = scope;
    // A module with teams is built into bundles, even if it has no manifest.
    const inV4 =
      basisIfReadByModel(scope) &&
      (project.files.isFolder(joinPath(module.root, 'agent-teams')) ? 'bundled' : basisIfReadByModel(scope));
    const basis = inV4 ?? (hasInstallScript(project, module) ? 'own-installer' : undefined);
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
