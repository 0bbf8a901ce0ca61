import { formatOf } from '../../src/formats/index.js';
import { defineModuleRule, type Rule } from '../../src/lint/index.js';
import { baseName, stemOf } from '../../src/util/index.js';
import { CAPABILITIES, PERSONA, REGISTRY_MODULE, SOUND_AGENT } from '../example-components.js';
import { lines } from '../examples.js';
import { basisIfSelfInstalled } from '../install/subjects.js';

export const unknownAgentForm: Rule = defineModuleRule({
  id: 'AGT-001',
  name: 'unknown-agent-form',
  kind: 'validation',
  severity: 'warning',
  registry: 'error',
  strict: 'error',
  summary: "A file in `agents/` is not in a form that the module's format loads.",
  explanation:
    'The installer passes over such a file, so the agent never appears. A registry or v4 agent is a `.md` file, ' +
    'and a classic one is `NAME.agent.yaml`, or Markdown with an `<agent>` element once compiled.' +
    ' It is a note in a module that installs itself, with a `bin` in `package.json` and no plugin list.',
  examples: {
    shared: REGISTRY_MODULE,
    failing: { '_bmad/trip/agents/guide.txt': lines('# Guide', '', PERSONA, CAPABILITIES) },
    passing: SOUND_AGENT,
  },

  subjects: ({ project, module }) => formatOf(module).agentsFolder?.findUnloadable(module, project.documents) ?? [],
  *check(file, scope) {
    const { module } = scope;
    const wanted = `${stemOf(file)}${formatOf(module).agentsFolder?.extension}`;
    const message = `${baseName(file)} is not loaded as an agent in the ${module.layout} format.`;
    yield { file, message, hint: `Write it as ${wanted}.`, basis: basisIfSelfInstalled(scope) };
  },
});
