import { defineComponentRule, type Rule } from '../../src/lint/index.js';
import { REGISTRY_MODULE, WORKFLOW_YAML } from '../example-components.js';
import { lines } from '../examples.js';
import { requireField, yamlEntries } from './entries.js';

export const noWorkflowDescription: Rule = defineComponentRule({
  id: 'WFL-203',
  name: 'no-workflow-description',
  kind: 'validation',
  severity: 'error',
  summary: "A workflow's YAML entry has no `description`.",
  explanation:
    "BMAD's installer does not register a workflow without one. In v4 and CODEX it may be under `workflow:`, and " +
    'its absence is only a note. In a skill, `SKILL.md` gives the description.',
  examples: {
    shared: REGISTRY_MODULE,
    failing: { '_bmad/trip/workflows/plan/workflow.yaml': lines('name: plan') },
    passing: { '_bmad/trip/workflows/plan/workflow.yaml': WORKFLOW_YAML },
  },
  subjects: yamlEntries,
  check: (entry, scope) => requireField(entry, 'description', scope),
});
