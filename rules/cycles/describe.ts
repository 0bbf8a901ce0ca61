import type { Loop } from '../../src/graph/loops.js';
import type { Problem } from '../../src/lint/rule.js';
import { stemOf } from '../../src/util/paths.js';

const MAX_SHOWN = 12;

/** `a → b → a`. The middle of a very long loop is left out. */
export function loopPath(names: readonly string[]): string {
  const shown =
    names.length > MAX_SHOWN ? [...names.slice(0, 6), `(${names.length - 9} more)`, ...names.slice(-3)] : names;
  return [...shown, names[0]].join(' → ');
}

export function loopProblem({ path, closing }: Loop, lead: string): Problem {
  // Steps get renamed and renumbered, and it stays the same loop.
  const subject = `${closing.field ?? 'prose'} loop`;
  return { file: closing.file, span: closing, message: `${lead}: ${loopPath(path.map(stemOf))}.`, subject };
}
