import { messageOf } from '../errors.js';
import type { ParsedData } from './data.js';
import { parseYaml } from './yaml.js';

export function parseJson(text: string): ParsedData {
  try {
    JSON.parse(text);
  } catch (error) {
    // The wording after the cause differs between Node versions, and may quote many lines of the file.
    const message = messageOf(error).replace(/(?: in JSON)? at position [\s\S]*|, (?:\.\.\.)?"[\s\S]*/, '');
    const start = Number(/at position (\d+)/.exec(messageOf(error))?.[1] ?? 0);
    return { root: undefined, error: { message, start, end: start + 1 } };
  }
  // JSON is YAML, and the YAML reader keeps positions. YAML does not allow tabs as indentation.
  return parseYaml(text.replaceAll('\t', ' '));
}
