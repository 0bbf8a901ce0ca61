import { definitionFence } from '../formats/index.js';
import { type Document, spanAt } from '../syntax/index.js';
import { groupBy, memoizeWeak } from '../util/index.js';
import { type RuleInfo, type Suppression, selectorsOf } from './rule.js';

const DIRECTIVE = /(?:<!--|#|\/\/)[ \t]*bmad-lint-disable-(next-line|file)(?![\w-])(.*)/g;

export const suppressionsIn: (document: Document) => readonly Suppression[] = memoizeWeak((document: Document) => {
  const { text } = document;
  if (!text.includes('bmad-lint-disable')) return [];
  let covered = 0;
  return [...text.matchAll(DIRECTIVE)]
    .filter((match) => text[match.index - 1] !== '`')
    .flatMap((match): Suppression[] => {
      const list = (match[2] ?? '').split(/--/)[0] ?? '';
      const selectors: (string | undefined)[] = list.split(/[\s,]+/).filter(Boolean);
      const span = { start: match.index, end: match.index + match[0].trimEnd().length };
      if (match[1] !== 'file') covered = nextLineWithText(document, span.end, covered);
      const line = match[1] === 'file' ? undefined : covered;
      const fence = spanAt(document.outline().fences, span.start);
      // An example of the syntax must not silence the file around it.
      if (fence && line === undefined && fence !== definitionFence(document)) return [];
      const inFence = fence !== undefined;
      return (selectors.length > 0 ? selectors : [undefined]).map((selector) => ({ ...span, selector, line, inFence }));
    });
});

const byLineIn = memoizeWeak((document: Document) => groupBy(suppressionsIn(document), ({ line }) => line));

export function suppressionsCovering(document: Document, rule: RuleInfo, line: number): Suppression[] {
  const byLine = byLineIn(document);
  return [...(byLine.get(undefined) ?? []), ...(byLine.get(line) ?? [])].filter(
    ({ selector }) => selector === undefined || selectorsOf(rule).includes(selector),
  );
}

/**
 * The line that a `next-line` comment covers. It skips blank lines, which formatters add after a Markdown comment, and
 * further suppression comments.
 *
 * @param earliest The line that the previous comment covers, so that a run of comments is scanned only once.
 */
function nextLineWithText(document: Document, from: number, earliest: number): number {
  const lines = document.lines();
  const lastLine = lines.positionOf(document.text.length).line;
  let line = Math.max(earliest, lines.positionOf(from).line + 1);
  while (line < lastLine && /^\s*(?:$|(?:<!--|#|\/\/)\s*bmad-lint-disable-)/.test(lines.textOf(line))) line += 1;
  return line;
}
