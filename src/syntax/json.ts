import { loadJsoncParser } from '../util/index.js';
import { type ParsedData, pastLimit, type SyntaxProblem, TOO_DEEP } from './data.js';
import { buildJsonTree } from './json-tree.js';

export function parseJson(text: string): ParsedData {
  try {
    JSON.parse(text);
  } catch {
    return { root: undefined, error: firstError(text) };
  }
  const root = buildJsonTree(text);
  if (!root) return pastLimit(TOO_DEEP, 0);
  // As in YAML, a file that holds only `null` is empty.
  return { root: root.type === 'scalar' && root.value === null ? undefined : root };
}

function firstError(text: string): SyntaxProblem {
  const { parse, printParseErrorCode } = loadJsoncParser();
  const errors: Parameters<typeof parse>[1] = [];
  try {
    parse(text, errors, { disallowComments: true });
  } catch {
    // The parser recurses, so thousands of open brackets overflow the stack.
  }
  const [first] = errors;
  const code = first
    ? printParseErrorCode(first.error).replace('InvalidCommentToken', 'CommentsAreNotAllowed')
    : 'Malformed';
  const start = Math.min(first?.offset ?? 0, text.trimEnd().length);
  return { message: code.replace(/\B[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`), start, end: start + 1 };
}
