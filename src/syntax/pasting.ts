import type { SyntaxProblem } from './data.js';
import { lineAround } from './text.js';

/** Text that is pasted from a chat or a web page brings these along, in YAML, TOML and JSON alike. */
export function pastingHint(text: string, error: Pick<SyntaxProblem, 'start'>): string | undefined {
  const line = lineAround(text, error.start);
  const source = text.slice(line.start, line.end);
  if (/^\s*```/.test(text) || source.startsWith('```'))
    return 'A Markdown code fence is not data. Remove the ``` lines.';
  const hasFalseSpace = /^[ \t-]*(?:\u00a0|[\w."'][\w."'-]* ?[:=]?\u00a0)/.test(source);
  return hasFalseSpace ? 'This line has a no-break space (U+00A0). Replace it with a plain space.' : undefined;
}
