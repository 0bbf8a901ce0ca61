import { loadGrayMatter } from '../util/index.js';
import type { Span } from './text.js';
import { yamlText } from './write-yaml.js';

/** The span covers the text between the two `---` lines. */
export interface FrontmatterBlock extends Span {
  readonly closed: boolean;
  readonly bodyStart: number;
}

const OPENING = /^---[ \t]*\n/;
const STARTS_WITH_KEY = /^\s*(?:#.*\n\s*)*[\w-]+:/;

/** Finds the block by hand, since gray-matter gives no offsets and accepts a block that is never closed. */
export function locateFrontmatter(text: string): FrontmatterBlock | undefined {
  const start = OPENING.exec(text)?.[0].length;
  if (start === undefined) return undefined;
  const closing = /(?<=\n)---[ \t]*(?:\n|$)/g;
  closing.lastIndex = start;
  const match = closing.exec(text);
  if (match) return { start, end: match.index, closed: true, bodyStart: closing.lastIndex };
  // With no key after it, the opening line is only a horizontal rule.
  if (!STARTS_WITH_KEY.test(text.slice(start, start + 2000))) return undefined;
  const blankLine = text.indexOf('\n\n', start);
  const end = blankLine < 0 ? text.length : blankLine + 1;
  return { start, end, closed: false, bodyStart: end };
}

/** A new Markdown file. The body is taken as text, whatever it opens with. */
export function withFrontmatter(data: object, body: string): string {
  // gray-matter would run the code in a block that opens with `---js`.
  const refuse = (): never => {
    throw new Error('Frontmatter is not read here.');
  };
  const engines = { yaml: { parse: refuse, stringify: yamlText }, javascript: refuse, json: refuse };
  return loadGrayMatter().stringify({ content: `\n${body}` }, data, { engines });
}
