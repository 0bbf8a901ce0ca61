// Reads what the words around a path or a name say about it.
import type { Document, Span } from '../syntax/index.js';
import type { Excuse } from './evidence.js';
import { placeAt } from './fields.js';
import {
  FOR_EXAMPLE,
  HYPOTHETICAL,
  MADE_FROM,
  MAY_BE_ABSENT,
  NOT_THIS,
  ORDER,
  OWNER_BEFORE,
  TESTS_EXISTENCE,
  WRITE,
} from './vocabulary.js';

/**
 * `order` means that the agent is told to load or follow it, and `mention` that it is only named. The other values are
 * excuses for its absence.
 */
export type Reading = 'order' | 'mention' | Extract<Excuse, 'specimen' | 'output' | 'optional' | 'other-owner'>;

const CONTEXT_LENGTH = 240;

export interface Wording {
  readonly before: string;
  readonly after: string;
}

/** The rest of the line on each side of a span, up to a limited length. */
export function wordingAround(text: string, { start, end }: Span): Wording {
  const before = text.slice(Math.max(0, start - CONTEXT_LENGTH), start);
  const after = text.slice(end, end + CONTEXT_LENGTH);
  const lineEnd = after.indexOf('\n');
  return { before: before.slice(before.lastIndexOf('\n') + 1), after: lineEnd < 0 ? after : after.slice(0, lineEnd) };
}

export function readingOf({ before, after }: Wording): Reading {
  const written = lastSentence(before);
  const sentence = withoutPaths(written);
  const rest = after.split(/[.;] /, 1)[0] ?? '';
  if (FOR_EXAMPLE.test(sentence) || NOT_THIS.test(sentence)) return 'specimen';
  if (TESTS_EXISTENCE.test(after) || MAY_BE_ABSENT.test(sentence) || MAY_BE_ABSENT.test(rest.slice(0, 60)))
    return 'optional';
  const order = lastIndexOf(ORDER, sentence);
  const write = lastIndexOf(WRITE, sentence);
  if (write > order && sentence.length - write < 50 && !MADE_FROM.test(sentence)) return 'output';
  if (OWNER_BEFORE.test(written)) return 'other-owner';
  if (order >= 0) return 'order';
  return HYPOTHETICAL.test(sentence) || HYPOTHETICAL.test(rest.slice(0, 60)) ? 'specimen' : 'mention';
}

/** Whether a span stands in a comment, or is introduced as an example. */
export function isExampleAt(document: Document, span: Span): boolean {
  const { before } = wordingAround(document.text, span);
  return placeAt(document, span.start) === 'comment' || FOR_EXAMPLE.test(withoutPaths(lastSentence(before)));
}

export function lastSentence(text: string): string {
  return text.replace(/^.*(?<!\be\.g|\bi\.e|\d)[.!?] (?=\W{0,3}[A-Z])/, '');
}

/** Blanks out paths and identifiers, so that a word in `create-story/` or `{output_folder}` is not taken for a verb. */
export function withoutPaths(text: string): string {
  return text.replace(/[\w{}.]*[/_][\w{}./-]*|\w+(?:-\w+)+(?<!re-read)/g, '_');
}

function lastIndexOf(pattern: RegExp, text: string): number {
  let index = -1;
  // `matchAll` would copy the pattern for each sentence.
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) index = match.index;
  return index;
}

export function isInCodeSpan(lineBefore: string): boolean {
  return lineBefore.split('`').length % 2 === 0;
}
