// Follows a line or a word of one version of a file to its place in another.
import type { Document, Span } from '../syntax/index.js';
import { groupBy, loadDiff, memoizeWeak, partitionPoint } from '../util/index.js';

/** How many characters of the line on each side must match for an old and a new word to be at the same place. */
const CONTEXT = 24;
/** A file with more edited lines than this is compared as one rewritten passage. */
const MAX_EDITED_LINES = 2000;
/** How many lines to each side an edited line's successor is looked for. */
const REACH = 40;
const WORD_CHARACTER = /[\p{L}\p{N}_/-]/u;

/** A line without the space around it, so that a change of indentation is no edit. */
interface Line {
  readonly start: number;
  readonly text: string;
}

/** Lines that were removed, and those that were added in their place. */
interface Passage {
  readonly removed: Line[];
  readonly added: Line[];
}

export interface Edits {
  /** Where a span is now, if its line is unedited. The line may have moved. */
  kept(span: Span): Span | undefined;
  /** Where a word is now, or the word that was written over it. Undefined if it was removed. */
  successor(span: Span): Span | undefined;
}

export function editsBetween(before: Document, after: Document): Edits {
  return before.text === after.text ? UNEDITED : editsFrom(before)(after);
}

const itself = ({ start, end }: Span): Span => ({ start, end });
const UNEDITED: Edits = { kept: itself, successor: itself };

const editsFrom = memoizeWeak((before: Document) =>
  memoizeWeak((after: Document): Edits => {
    const lines = linesOf(before);
    const { twins, passages, addedAnywhere } = pairLines(lines, linesOf(after));
    const lineAt = ({ start }: Span): Line | undefined =>
      lines[partitionPoint(lines, (line) => line.start <= start) - 1];
    const kept = (span: Span): Span | undefined => {
      const line = lineAt(span);
      const twin = line && twins.get(line);
      return twin && { start: span.start - line.start + twin.start, end: span.end - line.start + twin.start };
    };
    const edited = (span: Span): Span | undefined => {
      const line = lineAt(span);
      const passage = line && passages.get(line);
      if (!passage) return undefined;
      const word = { start: span.start - line.start, end: span.end - line.start };
      const { removed, added } = passage;
      const index = partitionPoint(removed, ({ start }) => start < line.start);
      const at = Math.min(index, added.length - 1);
      const near = [...added.slice(at, at + REACH), ...added.slice(Math.max(0, at - REACH), at).reverse()];
      const old = removed.slice(Math.max(0, index - REACH), index + REACH);
      const isRepeated = lines.some((other) => other !== line && other.text === line.text);
      return (
        inSameContext(line, word, near, old) ??
        inRewording(line, word, near, old) ??
        // Of several equal lines, the diff may take the wrong one for the edited one.
        (isRepeated ? inSameContext(line, word, addedAnywhere.slice(0, REACH), old) : undefined)
      );
    };
    return { kept, successor: (span) => kept(span) ?? edited(span) };
  }),
);

function linesOf({ text }: Document): Line[] {
  return Array.from(text.matchAll(/\S[^\n]*/g), ({ 0: line, index }) => ({ start: index, text: line.trimEnd() }));
}

function pairLines(before: readonly Line[], after: readonly Line[]) {
  const twins = new Map<Line, Line>();
  const all: Passage[] = [{ removed: [], added: [] }];
  const texts = (lines: readonly Line[]): string[] => lines.map(({ text }) => text);
  const parts = loadDiff().diffArrays(texts(before), texts(after), { maxEditLength: MAX_EDITED_LINES }) ?? [
    { count: before.length, added: false, removed: true },
    { count: after.length, added: true, removed: false },
  ];
  let [old, now] = [0, 0];
  for (const { count, added, removed } of parts) {
    const passage = all.at(-1) as Passage;
    for (let left = count; left > 0; left -= 1) {
      if (added) passage.added.push(after[now++] as Line);
      else if (removed) passage.removed.push(before[old++] as Line);
      else twins.set(before[old++] as Line, after[now++] as Line);
    }
    if (!added && !removed) all.push({ removed: [], added: [] });
  }
  const arrivals = groupBy(all.flatMap(({ added }) => added).reverse(), ({ text }) => text);
  for (const line of all.flatMap(({ removed }) => removed)) {
    const moved = arrivals.get(line.text)?.pop();
    if (moved) twins.set(line, moved);
  }
  const taken = new Set(twins.values());
  const rest = all.map(({ removed, added }) => ({
    removed: removed.filter((line) => !twins.has(line)),
    added: added.filter((line) => !taken.has(line)),
  }));
  const passages = new Map(rest.flatMap((passage) => passage.removed.map((line) => [line, passage] as const)));
  return { twins, passages, addedAnywhere: rest.flatMap(({ added }) => added) };
}

/** The word that has the same text around it in one of the new lines. */
function inSameContext(line: Line, word: Span, near: readonly Line[], old: readonly Line[]): Span | undefined {
  const bounded = ({ text }: Line): string => `\n${text}\n`;
  const whole = bounded(line);
  const lead = whole.slice(Math.max(0, word.start + 1 - CONTEXT), word.start + 1);
  const trail = whole.slice(word.end + 1, word.end + 1 + CONTEXT);
  const written = line.text.slice(word.start, word.end);
  const found = near.flatMap((other) => {
    const text = bounded(other);
    const at = text.indexOf(lead);
    const from = at + lead.length;
    const now = at < 0 ? '' : text.slice(from, Math.max(from, text.indexOf(trail, from + 1)));
    return /^\S+$/.test(now) ? { now, start: other.start + from - 1 } : [];
  });
  // The lines of a list look alike, so a word that another of them had is no replacement.
  const best =
    found.find(({ now }) => now === written) ??
    found.find(({ now }) => !old.some((other) => bounded(other).includes(lead + now + trail)));
  return best && { start: best.start, end: best.start + best.now.length };
}

/** The word itself, where the text around it was reworded and it stands there as often as before. */
function inRewording(line: Line, word: Span, near: readonly Line[], old: readonly Line[]): Span | undefined {
  const written = line.text.slice(word.start, word.end);
  const startsIn = ({ start, text }: Line): number[] => {
    const starts: number[] = [];
    for (let at = text.indexOf(written); at >= 0 && written !== ''; at = text.indexOf(written, at + written.length)) {
      if (!WORD_CHARACTER.test(text.charAt(at - 1) + text.charAt(at + written.length))) starts.push(start + at);
    }
    return starts;
  };
  const [then, now] = [old.flatMap(startsIn), near.flatMap(startsIn).sort((a, b) => a - b)];
  const start = then.length === now.length ? now[then.indexOf(line.start + word.start)] : undefined;
  return start === undefined ? undefined : { start, end: start + written.length };
}
