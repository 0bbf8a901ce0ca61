// What makes an agent stop for a person, in any format.

import { type Document, type Span, scanTags, spanAt } from '../syntax/index.js';
import { memoizeWeak, partitionPoint } from '../util/index.js';
import { elicitSections } from './elicit-sections.js';
import {
  ABOUT_MENUS,
  ASKING,
  ASKS_NOBODY,
  BOILERPLATE_HEADING,
  HALTS_FOR_PERSON,
  IN_CASE,
  LATER_CONDITION,
  NEGATED,
  REVIEW_HEADING,
} from './vocabulary.js';

/** The span covers its line. */
export interface Checkpoint extends Span {
  readonly kind: 'menu' | 'ask' | 'halt' | 'elicit';
  /** Some runs that come this way do not stop, as with "If the file is missing, halt and ask". */
  readonly conditional: boolean;
}

const FORMS: readonly (readonly [Checkpoint['kind'], RegExp])[] = [
  // BMAD's workflow engine shows each `template-output` and waits, unless the tag returns a value or writes to a file
  // other than the output.
  [
    'ask',
    /(?<!`|\w )<(?:ask|template-output(?!>\w+ = |\s+file="(?![^"]{0,20}output))|elicit-required)(?![\w-])|\bAskUserQuestion\b/g,
  ],
  ['elicit', /^[ \t-]*elicit:[ \t]*true\b/g],
  // [X] is a ticked box. After a word or in a heading, [N] and "[A]:" stand for a number, as in "Section [N]: Name".
  [
    'menu',
    /(?<![\w\]])(?!(?<=[\p{L}#] )(?<![Oo]ption |[Cc]hoice )\[(?:N\]|[A-Z]\]\**:))\[[A-WYZ]\](?:[*_`: -]{1,6}\p{Lu}|[a-z]{2})/gu,
  ],
  ['halt', HALTS_FOR_PERSON],
];

const REACH = 200;
/** A condition holds for the rest of its paragraph. */
const CONDITION_REACH = 2000;

/** In the order of the text, and at most one on a line. */
export const checkpointsIn: (document: Document) => readonly Checkpoint[] = memoizeWeak((document: Document) => {
  const sections = elicitSections(document);
  if (sections.length > 0) {
    return sections
      .map(({ flag, conditional }): Checkpoint => ({ ...flag, kind: 'elicit', conditional }))
      .sort((a, b) => a.start - b.start);
  }
  const { comments, headings } = document.outline();
  const branches = conditionalBlocks(document.text);
  const checkpoints: Checkpoint[] = [];
  for (const { 0: line, index: start } of document.text.matchAll(/[^\n]+/g)) {
    const found = start < document.bodyStart ? undefined : checkpointOn(line);
    if (!found || spanAt(comments, start + found.offset)) continue;
    const heading = headings[partitionPoint(headings, (each) => each.start <= start) - 1]?.text ?? '';
    if ([REVIEW_HEADING, BOILERPLATE_HEADING].some((pattern) => pattern.test(heading.slice(0, REACH)))) continue;
    const conditional = found.conditional || spanAt(branches, start + found.offset) !== undefined;
    checkpoints.push({ kind: found.kind, conditional, start, end: start + line.length });
  }
  return checkpoints;
});

/** The checkpoints that start in a part of a file. */
export function checkpointsWithin(document: Document, { start, end }: Span): Checkpoint[] {
  const all = checkpointsIn(document);
  const indexAt = (offset: number): number => partitionPoint(all, (checkpoint) => checkpoint.end <= offset);
  return all.slice(
    indexAt(start),
    partitionPoint(all, (checkpoint) => checkpoint.start < end),
  );
}

/**
 * Whether a line may involve a person. Such a line is too vague to count as a checkpoint, but it is accepted as the
 * rewording of one that was removed.
 */
export function mayAskPerson(line: string): boolean {
  const match = ASKING.exec(line);
  const isAside = ASKS_NOBODY.test(line) || NEGATED.test(wordsBefore(line, match?.index ?? 0));
  return match !== null && !isAside;
}

/** The checkpoint on a line, if any. Words that are negated or quoted do not count. */
function checkpointOn(line: string): (Pick<Checkpoint, 'kind' | 'conditional'> & { offset: number }) | undefined {
  for (const [kind, pattern] of FORMS) {
    const offset = line.search(pattern);
    if (offset < 0) continue;
    const before = wordsBefore(line, offset);
    const after = line.slice(offset, offset + REACH);
    if (kind !== 'ask' && (NEGATED.test(before) || ABOUT_MENUS.test(before + after.slice(0, 60)))) continue;
    if (kind === 'halt' && /["“`]$/.test(before) && /^[\w ]{0,40}["”`]/.test(after)) continue;
    const isInBranch = IN_CASE.test(line.slice(Math.max(0, offset - CONDITION_REACH), offset));
    // A condition after a menu option says what the option does. The menu itself is always shown.
    return { kind, offset, conditional: isInBranch || (kind !== 'menu' && LATER_CONDITION.test(after)) };
  }
  return undefined;
}

function wordsBefore(line: string, offset: number): string {
  return line.slice(Math.max(0, offset - REACH), offset);
}

/** The outermost `<check if="...">` blocks. */
function conditionalBlocks(text: string): Span[] {
  const opened = scanTags(text, 'check').filter(({ attributes, selfClosing }) => attributes.has('if') && !selfClosing);
  if (opened.length === 0) return [];
  const starts = new Set(opened.map(({ start }) => start));
  const blocks: Span[] = [];
  let open: number[] = [];
  for (const { 0: tag, index } of text.matchAll(/<\/?(?:check|step)\b(?!-)/g)) {
    if (tag === '<check') open.push(index);
    // Many blocks are never closed, so a step's start or end closes them all.
    else if (tag !== '</check') open = [];
    else {
      const start = open.pop();
      if (start === undefined || !starts.has(start)) continue;
      while ((blocks.at(-1)?.start ?? -1) > start) blocks.pop();
      blocks.push({ start, end: index });
    }
  }
  return blocks;
}
