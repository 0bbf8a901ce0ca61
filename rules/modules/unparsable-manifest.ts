import { hasInstallScript, MODULE_FILE } from '../../src/formats/index.js';
import { defineComponentRule, type Rule } from '../../src/lint/index.js';
import { baseName } from '../../src/util/index.js';
import { lines } from '../examples.js';
import { blocksOwnedBy, parseProblems } from '../syntax/data-blocks.js';

export const unparsableManifest: Rule = defineComponentRule({
  id: 'MOD-101',
  name: 'unparsable-manifest',
  kind: 'validation',
  severity: 'error',
  summary: "A module's manifest does not parse.",
  explanation:
    'The module cannot be installed. Until the manifest parses, the rules that need its content are silent. The ' +
    'hints and fixes are those of SYN-001.',
  examples: {
    failing: { 'src/module.yaml': lines('code: trip', 'name: Trip: a planner') },
    passing: { 'src/module.yaml': lines('code: trip', 'name: "Trip: a planner"') },
  },
  subjects: blocksOwnedBy('module'),
  check: (block, { project, module }) =>
    [...parseProblems(block)].map((problem) => ({
      ...problem,
      basis: hasInstallScript(project, module) && baseName(problem.file) !== MODULE_FILE ? 'own-installer' : undefined,
    })),
});
