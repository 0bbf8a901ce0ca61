import { distance } from 'fastest-levenshtein';

export function plural(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? '' : 's'}`;
}

/** `a, b and c`. Names past `most` are only counted. */
export function listOf(names: readonly string[], most = 20): string {
  const parts = names.length > most ? [...names.slice(0, most), `${names.length - most} more`] : names;
  return parts.length < 2 ? parts.join('') : `${parts.slice(0, -1).join(', ')} and ${parts.at(-1)}`;
}

/** Formats a number as `12,345`. `toLocaleString` is avoided because loading its data slows start-up. */
export function withCommas(count: number): string {
  return String(count).replace(/\B(?=(?:\d{3})+$)/g, ',');
}

/** Collapses a user's text to one line, so that it cannot break out of a heading, an attribute or a table cell. */
export function oneLine(text: string): string {
  return text.replace(/[\s\p{Cc}]+/gu, ' ').trim();
}

/** The candidate of which `word` is most likely a misspelling, if any is close enough. */
export function closest(
  word: string,
  candidates: Iterable<string>,
  maxEdits: number = Math.max(2, Math.floor(word.length / 3)),
): string | undefined {
  let best: string | undefined;
  let bestEdits = maxEdits + 1;
  for (const candidate of candidates) {
    if (Math.abs(candidate.length - word.length) >= bestEdits) continue;
    const edits = distance(word.toLowerCase(), candidate.toLowerCase());
    if (edits < bestEdits) [best, bestEdits] = [candidate, edits];
  }
  return best;
}

/** A hint that names what was probably meant, as it would be written. The editor offers it as a fix. */
export interface Guess {
  readonly meant: string;
  /** A sentence to show after the question. */
  readonly remark?: string | undefined;
}

export type Hint = string | Guess;

export function suggest(meant: string | undefined): Guess | undefined {
  return meant ? { meant } : undefined;
}

/** Like `closest`, but sure enough to be put to the user. */
export function guess(word: string, candidates: Iterable<string>): Guess | undefined {
  const match = closest(word, candidates);
  if (match === undefined) return undefined;
  // Two edits can turn a short word into an unrelated one, so accept them only when they swap letters.
  const isFar = word.length <= 4 && distance(word.toLowerCase(), match.toLowerCase()) > 1;
  return isFar && sortedLetters(word) !== sortedLetters(match) ? undefined : { meant: match };
}

export function hintText(hint: Hint | undefined): string | undefined {
  return typeof hint === 'object' ? `Did you mean ${hint.meant}?${hint.remark ? ` ${hint.remark}` : ''}` : hint;
}

export function didYouMean(word: string, candidates: Iterable<string>): string | undefined {
  return hintText(guess(word, candidates));
}

/** Whether two names differ by one letter or by two swapped letters. A different number is never a typo. */
export function isTypo(word: string, other: string): boolean {
  if (word.length < 4 || Math.abs(word.length - other.length) > 1 || word === other) return false;
  const edits = distance(word.toLowerCase(), other.toLowerCase());
  const isNear = edits < 2 || (edits === 2 && sortedLetters(word) === sortedLetters(other));
  return isNear && word.replace(/\D/g, '') === other.replace(/\D/g, '');
}

function sortedLetters(word: string): string {
  return [...word.toLowerCase()].sort().join('');
}

const MAX_SHOWN = 12;

/** `a → b → a`. The middle of a very long loop is left out. */
export function loopPath(names: readonly string[]): string {
  const shown =
    names.length > MAX_SHOWN ? [...names.slice(0, 6), `(${names.length - 9} more)`, ...names.slice(-3)] : names;
  return [...shown, names[0]].join(' → ');
}

export function titleOf(name: string): string {
  return name
    .split(/[-_]+/)
    .map((word) => word.replace(/^./u, (letter) => letter.toUpperCase()))
    .join(' ')
    .trim();
}

/** Whether two names differ only in the order of two letters. */
export function isSwap(word: string, other: string): boolean {
  return distance(word.toLowerCase(), other.toLowerCase()) === 2 && sortedLetters(word) === sortedLetters(other);
}
