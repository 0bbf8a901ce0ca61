import { defineComponentRule, type Rule } from '../../src/lint/index.js';
import { REGISTRY_MODULE, WORKFLOW_YAML } from '../example-components.js';
import { lines } from '../examples.js';
import { requireField, yamlEntries } from './entries.js';

export const noWorkflowName: Rule = defineComponentRule({
  id: 'WFL-202',
  name: 'no-workflow-name',
  kind: 'validation',
  severity: 'error',
  summary: "A workflow's YAML entry has no `name`.",
  explanation:
    "BMAD's installer does not register a workflow without one. In v4 and CODEX it may be under `workflow:`, and " +
    'its absence is only a note. In a skill, `SKILL.md` gives the name.',
  examples: {
    shared: REGISTRY_MODULE,
    failing: { '_bmad/trip/workflows/plan/workflow.yaml': lines('description: Turns a wish into an itinerary') },
    passing: { '_bmad/trip/workflows/plan/workflow.yaml': WORKFLOW_YAML },
  },
  subjects: yamlEntries,
  check: (entry, scope) => requireField(entry, 'name', scope),
});
