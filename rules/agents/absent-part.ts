import { type AgentProfile, isMisspelt } from '../../src/formats/index.js';
import type { ModuleScope, Problem } from '../../src/lint/index.js';
import { entryOf, nodeAt } from '../../src/syntax/index.js';
import { basisIfSelfInstalled } from '../install/subjects.js';

/** A classic agent is compiled from its fields, so a missing field is an error where BMAD's installer compiles it. */
export function basisFor({ form }: AgentProfile, scope: ModuleScope): string | undefined {
  return form.compiledFrom ? (basisIfSelfInstalled(scope) ?? 'compiled') : undefined;
}

/** The parts of a classic agent that stand at the top level of its file, where the compiler does not look. */
export function unindentedParts({ form, definition: { data } }: AgentProfile): string[] {
  const { compiledFrom, keys = {} } = form;
  if (compiledFrom === undefined) return [];
  return Object.values<string>(keys).filter((key) => entryOf(data, key) && !entryOf(nodeAt(data, compiledFrom), key));
}

/**
 * Reports a missing key of the definition, unless AGT-009 already reports it as misspelled. Lost indentation takes
 * several keys at once, and is reported for the first of them.
 */
export function* absentPart(profile: AgentProfile, key: string, scope: ModuleScope): Iterable<Problem> {
  const { agent, form, definition } = profile;
  const parent = nodeAt(definition.data, form.compiledFrom ?? '');
  const place = { file: agent.file, basis: basisFor(profile, scope) };
  const unindented = unindentedParts(profile);
  if (unindented.length > 0) {
    if (key !== unindented[0] || !parent) return;
    const absent = Object.values(form.keys ?? {}).filter((part) => !entryOf(parent, part));
    yield {
      ...place,
      message: `The agent's definition has no ${absent.join(' and no ')} section.`,
      hint: `The top level is not read. Indent ${unindented.join(' and ')} under ${form.compiledFrom}.`,
      subject: 'indentation',
      cause: `${form.compiledFrom}.${key}`,
    };
  } else if (!form.compiledFrom || (parent?.type === 'map' && !isMisspelt(parent, key))) {
    yield { ...place, message: `The agent's definition has no ${key} section.` };
  }
}
