import { stateValidator } from '../../rules/schemas/validators.js';
import {
  type Document,
  entriesAt,
  lineAround,
  nodeAt,
  pastingHint,
  type SyntaxProblem,
  schemaProblems,
  spliceBytes,
  type TextEdit,
  toPlain,
} from '../syntax/index.js';
import { type Hint, memoizeWeak } from '../util/index.js';
import type { State } from './state.js';

export interface StateFile {
  /** Absent when there are problems. */
  readonly state?: State;
  readonly problems: readonly (SyntaxProblem & { readonly hint?: Hint | undefined })[];
}

/** Reads a JSON document as workflow state. */
export const readState: (document: Document) => StateFile = memoizeWeak((document: Document) => {
  const { root, error } = document.parsed();
  if (error) {
    const message = `The state is not valid JSON: ${error.message}.`;
    return { problems: [{ ...error, message, hint: pastingHint(document.text, error) }] };
  }
  if (root?.type !== 'map') return { problems: [{ start: 0, end: 1, message: 'The state is not a JSON object.' }] };
  const version = nodeAt(root, 'bmad_lint', 'version');
  if (version && Number(toPlain(version)) > 1) {
    const message = `The state has version ${toPlain(version)}, and this bmad-lint reads version 1.`;
    return { problems: [{ start: version.start, end: version.end, message, hint: 'Upgrade bmad-lint.' }] };
  }
  const problems = schemaProblems(stateValidator(), root);
  return problems.length > 0 ? { problems } : { state: JSON.parse(document.text), problems };
});

/** The file with `state` in it. Fields that did not change keep their bytes, whatever JSON would make of them. */
export function writeState(document: Document, state: State): Uint8Array {
  const { text, data, bytes } = document;
  const before = readState(document).state ?? {};
  const entries = entriesAt(data);
  const firstKey = entries[0]?.keySpan.start ?? 0;
  const indent = /^[ \t]+/.exec(document.slice(lineAround(text, firstKey)))?.[0] ?? '  ';
  const end = text.slice(0, text.lastIndexOf('}')).trimEnd().length;
  const edits: TextEdit[] = [];
  const added: string[] = [];
  for (const [key, value] of Object.entries(state)) {
    if (JSON.stringify(value) === JSON.stringify(before[key])) continue;
    const json = JSON.stringify(value, undefined, indent).replaceAll('\n', `\n${indent}`);
    const old = entries.findLast((entry) => entry.key === key)?.value;
    if (old) edits.push({ start: old.start, end: old.end, text: json });
    else added.push(`\n${indent}${JSON.stringify(key)}: ${json}`);
  }
  if (added.length > 0) edits.push({ start: end, end, text: (entries.length > 0 ? ',' : '') + added.join(',') });
  return spliceBytes(bytes, edits);
}
