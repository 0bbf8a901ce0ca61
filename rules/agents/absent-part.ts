import { type AgentProfile, isMisspelt } from '../../src/formats/index.js';
import type { Problem } from '../../src/lint/index.js';
import { nodeAt } from '../../src/syntax/index.js';

/** A classic agent is compiled from its fields, so a missing field is an error that breaks the install. */
export function basisFor({ form }: AgentProfile): string | undefined {
  return form.compiledFrom ? 'compiled' : undefined;
}

/** Reports a missing key of the definition, unless AGT-009 already reports it as misspelled. */
export function* absentPart(profile: AgentProfile, key: string): Iterable<Problem> {
  const { agent, form, definition } = profile;
  const parent = nodeAt(definition.data, form.compiledFrom ?? '');
  if (form.compiledFrom && (parent?.type !== 'map' || isMisspelt(parent, key))) return;
  const isOutside = form.compiledFrom && nodeAt(definition.data, key);
  yield {
    file: agent.file,
    message: `The agent's definition has no ${key} section.`,
    hint: isOutside
      ? `It stands at the top level, where it is not read. Indent it under ${form.compiledFrom}.`
      : undefined,
    basis: basisFor(profile),
  };
}
