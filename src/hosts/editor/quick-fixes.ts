import { isDeepStrictEqual } from 'node:util';
import { type Finding, isFixable, type Rule, suppressionsCovering } from '../../lint/index.js';
import { editsOfFix } from '../../refactor/index.js';
import { Document, lineAround, type Span, spanAt, spliceText, type TextEdit, toPlain } from '../../syntax/index.js';
import { closest, extensionOf } from '../../util/index.js';

export interface QuickFix {
  readonly title: string;
  readonly edits: readonly TextEdit[];
  /** `--fix` would make it too. */
  readonly isCertain: boolean;
}

/** Lints the file as it would be after some edits. */
export type Trial = (edits: readonly TextEdit[]) => readonly Finding[];

export function quickFixesFor(rules: readonly Rule[], document: Document, finding: Finding, trial: Trial): QuickFix[] {
  const { fix } = finding;
  const rule = rules.find(({ id }) => id === finding.rule);
  return [
    ...(fix?.edits[0]
      ? [{ title: fix.description, edits: editsOfFix(finding, document), isCertain: isFixable(finding) }]
      : guessFor(document, finding, trial)),
    // No comment silences a rule about the change itself.
    ...(rule && !rule.checkChange ? suppressionsFor(document, finding, rule) : []),
  ];
}

/**
 * Turns a suggestion into a fix. It replaces the most similar part of the finding's text, and is offered only
 * if that removes the finding.
 */
function guessFor(document: Document, finding: Finding, trial: Trial): QuickFix[] {
  const guess = finding.suggestion;
  if (guess === undefined) return [];
  const { start, end } = spanOf(document, finding);
  const text = document.text[start - 1] === '#' ? guess.replace(/^#/, '') : guess;
  const whole = document.slice({ start, end });
  const parts = new Map([...whole.matchAll(/[^\s"'`,:=()[\]]+/g)].map((match) => [match[0], match.index]));
  parts.set(whole, 0).delete(text);
  const part = closest(text, parts.keys(), whole.length + text.length);
  if (part === undefined) return [];
  const from = start + (parts.get(part) ?? 0);
  const edits = [{ start: from, end: from + part.length, text }];
  const isThere = ({ severity, line, column }: Finding): boolean =>
    (severity !== 'note' || finding.severity === 'note') && line === finding.line && column === finding.column;
  return trial(edits).some(isThere) ? [] : [{ title: `Change to ${guess}`, edits, isCertain: false }];
}

function spanOf(document: Document, { line, column, endLine, endColumn }: Finding): Span {
  const lines = document.lines();
  return { start: lines.offsetOf({ line, column }), end: lines.offsetOf({ line: endLine, column: endColumn }) };
}

function suppressionsFor(document: Document, finding: Finding, rule: Rule): QuickFix[] {
  const { text } = document;
  const line = lineAround(text, spanOf(document, finding).start);
  const top = text.startsWith('<?xml') || text.startsWith('#!') ? lineAround(text, 0).end + 1 : document.bodyStart;
  // A comment would end a Markdown table.
  const isInTable = document.language === 'markdown' && /^\s*\|/.test(document.slice(line));
  const choices = [
    ...(isInTable ? [] : [{ where: 'on this line', directive: 'next-line', at: line.start }]),
    { where: 'in this file', directive: 'file', at: Math.min(top, text.length) },
  ];
  return choices.flatMap(({ where, directive, at }): QuickFix[] => {
    const comment = commentAt(document, at, `bmad-lint-disable-${directive} ${rule.id}`);
    if (comment === undefined) return [];
    const indent = /^[ \t]*/.exec(text.slice(at, lineAround(text, at).end))?.[0];
    const edits = [{ start: at, end: at, text: `${at > 0 && text[at - 1] !== '\n' ? '\n' : indent}${comment}\n` }];
    const after = new Document(document.path, spliceText(text, edits), document.bytes);
    const works = suppressionsCovering(after, rule, finding.line + (at <= line.start ? 1 : 0)).length > 0;
    // Within a string of several lines, or above frontmatter, a comment would change the data.
    const isHarmless = isDeepStrictEqual(toPlain(after.data), toPlain(document.data));
    return works && isHarmless ? [{ title: `Suppress ${rule.id} ${where}`, edits, isCertain: false }] : [];
  });
}

/** Undefined in a language that has no comments. */
function commentAt(document: Document, offset: number, words: string): string | undefined {
  const fence = spanAt(document.outline().fences, offset);
  const inFence = fence && offset > fence.start ? fence.language : undefined;
  const language = offset < document.bodyStart ? 'yaml' : (inFence ?? extensionOf(document.path).slice(1));
  if (/^(?:md|mdc|markdown|xml|html)$/.test(language)) return `<!-- ${words} -->`;
  if (/^(?:ya?ml|toml|bash|sh|shell|python|py|)$/.test(language)) return `# ${words}`;
  return /^[cm]?js$/.test(language) ? `// ${words}` : undefined;
}
