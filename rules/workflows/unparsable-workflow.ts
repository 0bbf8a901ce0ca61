import { defineComponentRule, type Rule } from '../../src/lint/index.js';
import { REGISTRY_MODULE } from '../example-components.js';
import { lines } from '../examples.js';
import { basisIfReadByModel } from '../subjects.js';
import { blocksOwnedBy, onlyValuesAreFaulty, parseProblems } from '../syntax/data-blocks.js';

export const unparsableWorkflow: Rule = defineComponentRule({
  id: 'WFL-201',
  name: 'unparsable-workflow',
  kind: 'validation',
  severity: 'error',
  summary: "A workflow's YAML entry does not parse.",
  explanation:
    'The workflow cannot be listed or run. Until it parses, the rules that need its content are silent. The hints' +
    ' and fixes are those of SYN-001. In v4 only the model reads the file, so it is a warning, or a note if a value only lacks quotes or the module has no manifest.',
  examples: {
    shared: REGISTRY_MODULE,
    failing: {
      '_bmad/trip/workflows/plan/workflow.yaml': lines('name: plan', 'description: Plans a trip: route and budget'),
    },
    passing: {
      '_bmad/trip/workflows/plan/workflow.yaml': lines('name: plan', 'description: "Plans a trip: route and budget"'),
    },
  },
  subjects: blocksOwnedBy('workflow'),
  *check(block, scope) {
    const basis = basisIfReadByModel(scope);
    for (const problem of parseProblems(block))
      yield { ...problem, basis: basis && onlyValuesAreFaulty(block) ? 'lacks-quotes' : basis };
  },
});
