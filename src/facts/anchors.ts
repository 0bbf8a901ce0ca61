import Slugger from 'github-slugger';
import type { Document, Span } from '../syntax/index.js';
import { memoizeWeak } from '../util/index.js';
import { isAddressed } from './fields.js';
import { isInCodeSpan, wordingAround } from './wording.js';

/** The part of a link after `#`. */
export interface AnchorCandidate extends Span {
  readonly text: string;
  /** Where the link's path starts. Absent in a link within the file. */
  readonly pathStart: number | undefined;
  readonly isQuoted: boolean;
  /** Whether the link is an entry in its own file's table of contents, or a heading's permalink. */
  readonly isInContents: boolean;
}

const LINK_WITH_ANCHOR = /\]\(([^\s()#]{0,400})#([^\s()]{1,200})\)/g;
const OPENS_ENTRY = /(?:^\s*(?:[-*+]|\d+[.)])|\|)[ *]*\[[^\]]*\]\(#$/;
const EXPLICIT_ANCHOR = /\b(?:id|name)=["']([^"'\n]{1,200})["']|\{#([\w-]{1,200})\}/g;

/** The anchors of a Markdown file, spelled as GitHub makes them. Each span covers the heading or the attribute. */
export const anchorPlacesOf: (document: Document) => readonly (Span & { readonly anchor: string })[] = memoizeWeak(
  (document: Document) => {
    const slugger = new Slugger();
    const slugOf = (heading: string): string => slugger.slug(heading.replace(/\]\([^)]{0,400}\)/g, ''));
    return [
      ...document.outline().headings.map(({ start, end, text }) => ({ start, end, anchor: slugOf(text) })),
      ...[...document.text.matchAll(EXPLICIT_ANCHOR)].map(({ 0: whole, 1: attribute, 2: braced, index }) => ({
        start: index,
        end: index + whole.length,
        anchor: attribute ?? braced ?? '',
      })),
    ];
  },
);

export const anchorsOf: (document: Document) => readonly string[] = memoizeWeak((document: Document) =>
  anchorPlacesOf(document).map(({ anchor }) => anchor),
);

export function anchorCandidatesIn(document: Document): AnchorCandidate[] {
  if (document.language !== 'markdown') return [];
  return [...document.text.matchAll(LINK_WITH_ANCHOR)].flatMap(({ 0: whole, 1: path, 2: text = '', index }) => {
    if (/[{[<$]|^L\d+|^top$/.test(text)) return [];
    const end = index + whole.length - 1;
    const span = { start: end - text.length, end };
    const { before, after } = wordingAround(document.text, span);
    const isQuoted = !isAddressed(document, span) || isInCodeSpan(before);
    const isInContents = before.startsWith('#') || (OPENS_ENTRY.test(before) && /^\)[\s*|]*$/.test(after));
    return [{ ...span, text, pathStart: path ? index + 2 : undefined, isQuoted, isInContents }];
  });
}
