// A setting of a module and a key of a skill's `customize.toml` are targets with no file of their own.
import type { Module } from '../../formats/index.js';
import type { Document, Span } from '../../syntax/index.js';
import type { Occurrence } from '../restructure/occurrences.js';
import { wordSpans } from '../restructure/search.js';

export interface Value {
  readonly kind: 'setting' | 'key';
  /** As a plan would name it: `setting:currency`, `key:plan-trip/pace`. */
  readonly label: string;
  /** The word that its occurrences have. */
  readonly name: string;
  /** What stands before that word in its full name: nothing for a setting, `plan-trip/workflow.` for a key. */
  readonly prefix: string;
  readonly module: Module;
  /** The file that declares it. */
  readonly file: string;
  /** The names of the others that are declared with it. */
  readonly siblings: readonly string[];
  /** Its declarations are among them, as registrations. */
  readonly occurrences: readonly Occurrence[];
}

/** A place where the value's name stands as a whole word. */
export interface Word extends Span {
  readonly document: Document;
  /** The text on either side of it. */
  readonly before: string;
  readonly after: string;
}

export type Reading = Pick<Occurrence, 'role'> & Partial<Pick<Occurrence, 'cut'>>;

const CONTEXT = 120;

/** @param read Says what a word means, or gives undefined for one that has nothing to do with the value. */
export function occurrencesIn(
  documents: readonly Document[],
  name: string,
  read: (word: Word) => Reading | undefined,
): Occurrence[] {
  return documents.flatMap((document) =>
    wordSpans(document.text, name).flatMap(({ start, end }) => {
      const before = document.text.slice(Math.max(0, start - CONTEXT), start);
      const reading = read({ document, start, end, before, after: document.text.slice(end, end + CONTEXT) });
      return reading ? { document, start, end, cut: undefined, ...reading } : [];
    }),
  );
}

export const isAt = (word: Word, document: Document, span: Span | undefined): boolean =>
  word.document.path === document.path && span !== undefined && span.start <= word.start && word.end <= span.end;

export const isInCodeSpan = ({ before, after }: Word): boolean => before.endsWith('`') && after.startsWith('`');

/** Whether the word is set off as a name would be: in quotes, or as a key. */
export const isSetOff = ({ before, after }: Word): boolean =>
  (/[`'"]$/.test(before) && /^[`'"]/.test(after)) || (/(?:^|\n)[ \t]*$/.test(before) && /^[ \t]*[:=]/.test(after));

export const isInPath = ({ before, after }: Word): boolean => /[\w}.]\/$/.test(before) || /^[/.]\w/.test(after);
