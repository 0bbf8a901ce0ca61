// How a changelog is laid out, in Keep a Changelog's form or an author's own.
import { type Heading, lineAround, type Span, scanOutline, type TextEdit } from '../../syntax/index.js';

export interface Release {
  /** Where modules with versions of their own share the changelog, it names them: `trip 1.1.0, shop 2.0.0`. */
  readonly version: string;
  readonly date: string;
}

const NEW_CHANGELOG = '# Changelog\n\nAll notable changes to this module are recorded here.\n';
const UNRELEASED = /^\[?unreleased\b/i;
const NAMES_A_VERSION = /\d\.\d|\d{4}-\d\d-\d\d/;
const ITEM = /^[-*+] .*(?:\n[ \t]+\S.*)*\n?/gm;
const LINK_DEFINITION = /^\[[^\]]+\]: /;

export function orNewChangelog(existing: Uint8Array | undefined): Uint8Array {
  return existing?.length ? existing : Buffer.from(NEW_CHANGELOG);
}

export interface Outline {
  readonly headings: readonly Heading[];
  readonly unreleased: Heading | undefined;
  /** The newest release. */
  readonly latest: Heading | undefined;
  /** Where the last section ends. */
  readonly end: number;
}

export function extentOf({ start, level }: Heading, { headings, end }: Outline): Span {
  return { start, end: headings.find((next) => next.start > start && next.level <= level)?.start ?? end };
}

export function itemsOf(text: string, section: Heading | undefined, outline: Outline): Span[] {
  const { start, end } = section ? extentOf(section, outline) : { start: 0, end: 0 };
  return [...text.slice(start, end).matchAll(ITEM)].map(({ 0: item, index }) => ({
    start: start + index,
    end: start + index + item.length,
  }));
}

export function outlineOf(text: string): Outline {
  const { headings } = scanOutline(text, 0);
  const unreleased = headings.find((heading) => UNRELEASED.test(heading.text));
  const latest = headings.find(
    (heading) =>
      NAMES_A_VERSION.test(heading.text) &&
      heading.level <= (unreleased?.level ?? 3) &&
      heading.start > (unreleased?.start ?? -1),
  );
  return { headings, unreleased, latest, end: closingLinksAt(text) };
}

/** Where the link definitions that end the file begin, or else its end. */
function closingLinksAt(text: string): number {
  let first = text.length;
  for (let end = text.length; end > 0; ) {
    const { start } = lineAround(text, end);
    if (LINK_DEFINITION.test(text.slice(start, end))) first = start;
    else if (start < end) break;
    end = start - 1;
  }
  return first;
}

export function numberIn({ text }: { text: string }): string {
  return /(?<!\d)\d+\.\d[\w.+-]*/.exec(text)?.[0] ?? text;
}

/** A release heading in the style of `model`, the latest one. Any link or title of that release is not copied. */
export function titleLike(model: string, release: Release | undefined): string {
  const [, lead, close = '', rest = ''] = /^(\D*?)\d+\.\d[\w.+-]*(\]?)(?:\(\S*\))?(.*)/.exec(model) ?? [];
  if (lead === undefined || (release && namesModules(release.version)))
    return release ? `[${release.version}] - ${release.date}` : '[Unreleased]';
  if (!release) return close ? '[Unreleased]' : 'Unreleased';
  const [, gap = '', iso, month = ''] = /^(\W+?)(?:(\d{4}-\d\d-\d\d)|([A-Z][a-z]+) \d\d?, \d{4})/.exec(rest) ?? [];
  const spelled = {
    timeZone: 'UTC',
    year: 'numeric',
    month: month.length > 3 ? 'long' : 'short',
    day: 'numeric',
  } as const;
  const date = iso ? release.date : new Date(release.date).toLocaleDateString('en-US', spelled);
  return lead + release.version.replace(/^v/, '') + close + (gap && gap + date + (gap.includes('(') ? ')' : ''));
}

/** Sets the block off from its neighbours by blank lines. */
export function blockAt(text: string, at: number, block: string): TextEdit {
  const lineEndsBefore = at === 0 ? 2 : (/\n*$/.exec(text.slice(Math.max(0, at - 2), at))?.[0].length ?? 0);
  return { start: at, end: at, text: `${'\n'.repeat(2 - lineEndsBefore)}${block}${at < text.length ? '\n\n' : '\n'}` };
}

export const namesModules = (version: string): boolean => version.includes(' ');
