// A team's patterns may come from a stranger's pull request, so they run in an engine that takes linear time.
import type { RE2JS } from 're2js';
import type { Span } from '../../syntax/index.js';
import { loadRe2, memoize, messageOf } from '../../util/index.js';

/** Matching takes time in proportion to the size of the compiled pattern too. */
const MAX_INSTRUCTIONS = 5000;
/** Each search may read to the end of the text, so the number of searches needs a limit. */
const MAX_MATCHES = 100;

export const patternOf: (source: string) => RE2JS = memoize((source: string) => {
  const { RE2JS } = loadRe2();
  return RE2JS.compile(source, RE2JS.MULTILINE);
});

/** Why a pattern cannot be used, if it cannot. */
export function faultOfPattern(source: string): string | undefined {
  try {
    return patternOf(source).programSize() > MAX_INSTRUCTIONS ? 'it repeats too much' : undefined;
  } catch (error) {
    return messageOf(error).replace(/^error parsing regexp: /, '');
  }
}

/** The first match on each line. */
export function matchesIn(text: string, source: string): Span[] {
  // Most texts have no match, which is quicker to find out without positions.
  if (!patternOf(source).test(text)) return [];
  const matcher = patternOf(source).matcher(text);
  const spans: Span[] = [];
  for (let from = 0; spans.length < MAX_MATCHES && matcher.find(from); ) {
    const span = { start: matcher.start(), end: matcher.end() };
    spans.push(span);
    from = text.indexOf('\n', Math.max(span.start, span.end - 1)) + 1;
    if (from === 0 || from === text.length) break;
  }
  return spans;
}

/** The usual glob libraries compile to patterns that backtrack. A glob that names a folder matches all that is in it. */
export const globPattern: (glob: string) => string = memoize((glob: string) => {
  const trimmed = glob.replace(/^\.?\//, '').replace(/\/$/, '') || '**';
  return String.raw`\A${translate(trimmed)}(?:/.*)?\z`;
});

const WILDCARDS: Readonly<Record<string, string>> = { '**/': '(?:.*/)?', '**': '.*', '*': '[^/]*', '?': '[^/]' };

function translate(glob: string): string {
  return glob.replace(/\*\*\/?|[*?]|\{[^{}]*,[^{}]*\}|\[[^\]]+\]|[\\^$.|+(){}[\]]/g, (token) => {
    if (token.length > 1 && token.startsWith('{'))
      return `(?:${token.slice(1, -1).split(',').map(translate).join('|')})`;
    if (token.length > 1 && token.startsWith('[')) return token.replace(/^\[!/, '[^');
    return WILDCARDS[token] ?? `\\${token}`;
  });
}

export function matchesGlob(path: string, glob: string): boolean {
  return patternOf(globPattern(glob.normalize('NFC'))).test(path);
}
