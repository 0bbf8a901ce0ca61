import { type AgentProfile, isMisspelt } from '../../src/layouts/agent-profile.js';
import type { Severity } from '../../src/lint/finding.js';
import type { Problem } from '../../src/lint/rule.js';
import { nodeAt } from '../../src/syntax/data.js';

/** A classic agent is compiled from its fields, so there a gap breaks the install. */
export function gradeFor({ agent }: AgentProfile): Severity | undefined {
  return agent.form === 'yaml' ? 'error' : undefined;
}

/** Reports a missing key of the definition, unless AGT-009 reports the slip that lost it. */
export function* absentPart(profile: AgentProfile, key: string): Iterable<Problem> {
  const { agent, definition } = profile;
  const parent = agent.form === 'yaml' ? nodeAt(definition.data, 'agent') : definition.data;
  if (agent.form === 'yaml' && (parent?.type !== 'map' || isMisspelt(parent, key))) return;
  yield { file: agent.file, message: `The agent's definition has no ${key} section.`, severity: gradeFor(profile) };
}
