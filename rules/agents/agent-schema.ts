import type { ValidateFunction } from 'ajv';
import type { Agent } from '../../src/layouts/model.js';
import { defineRule, type Rule } from '../../src/lint/rule.js';
import { type DataNode, nodeAt } from '../../src/syntax/data.js';
import { type SchemaProblem, schemaProblems } from '../../src/syntax/schema-errors.js';
import { isUnquotedPlaceholder } from '../../src/syntax/yaml-causes.js';
import { classicAgent } from '../example-components.js';
import { TRIP_MODULE } from '../examples.js';
import validateClassic from '../schemas/compiled/classic-agent.cjs';
import validateSkill from '../schemas/compiled/skill-agent.cjs';
import validateV4 from '../schemas/compiled/v4-agent.cjs';
import { agentProfiles, unlessStrict } from '../subjects.js';
import { classicAgentProblems } from './classic-agent.js';

const SCHEMAS: Partial<Record<Agent['form'], ValidateFunction>> = {
  yaml: validateClassic,
  v4: validateV4,
  skill: validateSkill,
};

export const agentSchema: Rule = defineRule({
  id: 'AGT-009',
  name: 'agent-schema',
  kind: 'validation',
  severity: 'error',
  summary: "An agent's definition does not fit its format's schema.",
  explanation:
    "For `*.agent.yaml` these are the checks of BMAD's `validate-agent-schema.js`: known keys, types, a target " +
    'for each menu item, and the form of a trigger and its description. For v4 it is the shape of `commands` and ' +
    '`dependencies`, and for a skill that of `[[agent.menu]]`. A missing identity, persona or menu has its own ' +
    "rule. Releases disagree on `hasSidecar`, so its absence is a warning where most of the module's agents have " +
    'it, and otherwise a note.',
  examples: {
    shared: TRIP_MODULE,
    failing: {
      'src/agents/guide.agent.yaml': classicAgent('{ trigger: plan, description: Plan a trip, acton: Ask where to }'),
    },
    passing: {
      'src/agents/guide.agent.yaml': classicAgent('{ trigger: plan, description: Plan a trip, action: Ask where to }'),
    },
  },

  subjects: agentProfiles,
  *check(profile, scope) {
    const { agent, definition } = profile;
    const validate = SCHEMAS[agent.form];
    if (!validate) return;
    const { source, data } = definition;
    const problems = schemaProblems(validate, data).filter((problem) => !isReportedElsewhere(problem, data));
    // A misspelled key is also a missing one, and the unknown key says more.
    const withUnknownKey = new Set(problems.filter(isUnknownKey).map(({ path }) => path));
    for (const problem of problems) {
      const { path, keyword, message, hint } = problem;
      if (withUnknownKey.has(path) && (keyword === 'required' || keyword === 'not')) continue;
      // The first alphas of BMAD 6 wrote triggers as `*name`, which still runs.
      const isEarlyTrigger = path.endsWith('.trigger') && /^.\*/.test(source.slice(problem));
      const severity = isEarlyTrigger ? unlessStrict(scope, 'warning') : undefined;
      yield { file: source.path, span: problem, message, hint, severity, subject: message.replace(/\[\d+\]/g, '') };
    }
    if (agent.form === 'yaml') yield* classicAgentProblems(profile, scope);
  },
});

function isUnknownKey({ keyword }: SchemaProblem): boolean {
  return keyword === 'additionalProperties';
}

/** SYN-006 has the unquoted placeholders. */
function isReportedElsewhere({ keyword, path }: SchemaProblem, data: DataNode | undefined): boolean {
  return keyword === 'type' && isUnquotedPlaceholder(nodeAt(data, ...path.split(/[.[\]]+/).filter(Boolean)));
}
