import type { Loop } from '../../src/graph/loops.js';
import type { Problem } from '../../src/lint/rule.js';
import { stemOf } from '../../src/util/paths.js';
import { loopPath } from '../../src/util/words.js';

export function loopProblem({ path, closing }: Loop, lead: string): Problem {
  // Steps get renamed and renumbered, and it stays the same loop.
  const subject = `${closing.field ?? 'prose'} loop`;
  return { file: closing.file, span: closing, message: `${lead}: ${loopPath(path.map(stemOf))}.`, subject };
}
