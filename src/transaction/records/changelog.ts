import { type AuditedOperation, CHANGE_TYPES, type ChangeType } from '../../checkpoints/index.js';
import {
  cleanText,
  type Heading,
  lineAround,
  type Span,
  scanOutline,
  spliceBytes,
  type TextEdit,
} from '../../syntax/index.js';
import { groupBy, markdownCode, markdownText, unique } from '../../util/index.js';

export interface Release {
  readonly version: string;
  readonly date: string;
}

export interface ChangelogEntry {
  readonly id: string;
  /** Without one, the entry joins `[Unreleased]`. */
  readonly release: Release | undefined;
  readonly operations: readonly AuditedOperation[];
}

interface Group {
  readonly title: string;
  readonly lines: string;
}

const NEW_CHANGELOG = '# Changelog\n\nAll notable changes to this module are recorded here.\n';
const UNRELEASED = /^\[?unreleased\b/i;
const NAMES_A_VERSION = /\d\.\d|\d{4}-\d\d-\d\d/;
const OTHER_TITLES: Partial<Record<ChangeType, string>> = {
  added: 'added|(?:new )?features',
  fixed: 'fixed|(?:bug )?fixes',
  changed: 'changed|changes|improvements',
};
const ITEM = /^[-*+] .*(?:\n[ \t]+\S.*)*\n?/gm;
const LINK_DEFINITION = /^\[[^\]]+\]: /;

/** Adds an entry. A new release takes in all that was unreleased. Throws unless the changelog is UTF-8. */
export function withChangelogEntry(existing: Uint8Array | undefined, entry: ChangelogEntry): Uint8Array {
  const old = existing?.length ? existing : Buffer.from(NEW_CHANGELOG);
  const release = entry.release && !listsLater(old, entry.release.version) ? entry.release : undefined;
  const bytes = release && !hasRelease(old, release.version) ? withRelease(old, release) : old;
  return spliceBytes(bytes, insertions(cleanText(bytes), { ...entry, release }));
}

/** Past releases must not be edited, so the entry of a version that the changelog has passed stays unreleased. */
function listsLater(bytes: Uint8Array, version: string): boolean {
  const { latest } = outlineOf(cleanText(bytes));
  const newest = latest ? numberIn(latest) : '';
  return /^\d+\.\d/.test(newest) && newest.localeCompare(numberIn({ text: version }), 'en', { numeric: true }) > 0;
}

/** What stands under `[Unreleased]`, without the headings. */
export function unreleasedText(bytes: Uint8Array): string {
  const text = cleanText(bytes);
  const outline = outlineOf(text);
  return outline.unreleased ? bodyOf(text, extentOf(outline.unreleased, outline)) : '';
}

const bodyOf = (text: string, { start, end }: Span): string => text.slice(start, end).replace(/^#.*/gm, '').trim();

/** Takes a transaction's items from under `[Unreleased]`, with any heading that they leave empty. */
export function withoutUnreleased(bytes: Uint8Array, id: string): Uint8Array | undefined {
  if (!Buffer.from(bytes).includes(`(${id})`)) return undefined;
  const text = cleanText(bytes);
  const outline = outlineOf(text);
  const items = itemsOf(text, outline).filter(({ start, end }) => text.slice(start, end).includes(`(${id})`));
  if (items.length === 0) return undefined;
  const { headings, unreleased } = outline;
  const cuts = [...groupBy(items, (item) => headings.findLast(({ start }) => start < item.start) as Heading)].flatMap(
    ([heading, own]) => {
      const group = extentOf(heading, outline);
      const visible = ({ start, end }: Span): number => text.slice(start, end).replace(/\s/g, '').length;
      const body = { start: lineAround(text, heading.start).end, end: group.end };
      const isEmptied = heading !== unreleased && visible(body) === own.reduce((sum, item) => sum + visible(item), 0);
      return isEmptied ? [group] : own;
    },
  );
  return spliceBytes(
    bytes,
    cuts.map(({ start, end }) => ({ start, end, text: '' })),
  );
}

export function hasRelease(bytes: Uint8Array, version: string): boolean {
  return outlineOf(cleanText(bytes)).headings.some((heading) => numberIn(heading) === numberIn({ text: version }));
}

/** Heads what is unreleased with a version. `[Unreleased]` stays above it if it is empty or has a link defined. */
function withRelease(bytes: Uint8Array, release: Release): Uint8Array {
  const text = cleanText(bytes);
  const { unreleased, latest } = outlineOf(text);
  if (!unreleased || unreleasedText(bytes) === '') return bytes;
  const heading = `${'#'.repeat(unreleased.level)} ${titleLike(latest?.text ?? '', release)}`;
  const line = lineAround(text, unreleased.start);
  const kept = /^\[unreleased\]: /im.test(text) ? `${text.slice(line.start, line.end)}\n\n` : '';
  return spliceBytes(bytes, [{ ...line, text: kept + heading }]);
}

interface Outline {
  readonly headings: readonly Heading[];
  readonly unreleased: Heading | undefined;
  /** The newest release. */
  readonly latest: Heading | undefined;
  /** Where the last section ends. */
  readonly end: number;
}

function extentOf({ start, level }: Heading, { headings, end }: Outline): Span {
  return { start, end: headings.find((next) => next.start > start && next.level <= level)?.start ?? end };
}

function itemsOf(text: string, outline: Outline): Span[] {
  const { start, end } = outline.unreleased ? extentOf(outline.unreleased, outline) : { start: 0, end: 0 };
  return [...text.slice(start, end).matchAll(ITEM)].map(({ 0: item, index }) => ({
    start: start + index,
    end: start + index + item.length,
  }));
}

function outlineOf(text: string): Outline {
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

function insertions(text: string, entry: ChangelogEntry): TextEdit[] {
  const outline = outlineOf(text);
  const { headings, unreleased, latest, end } = outline;
  const groups = groupsOf(entry, styleOf(text, headings, latest));
  const { release } = entry;
  const own = release
    ? headings.find((heading) => numberIn(heading) === numberIn({ text: release.version }))
    : unreleased;
  if (own) return joinSection(text, outline, own, groups);
  const level = (latest ?? unreleased)?.level ?? 2;
  const title = titleLike(latest?.text ?? '', release);
  const block = [`${'#'.repeat(level)} ${title}`, ...groups.map((group) => groupText(group, level + 1))].join('\n\n');
  return [blockAt(text, latest?.start ?? end, block)];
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

function numberIn({ text }: { text: string }): string {
  return /(?<!\d)\d+\.\d[\w.+-]*/.exec(text)?.[0] ?? text;
}

/** A release heading in the style of `model`, the latest one. Any link or title of that release is not copied. */
function titleLike(model: string, release: ChangelogEntry['release']): string {
  const [, lead, close = '', rest = ''] = /^(\D*?)\d+\.\d[\w.+-]*(\]?)(?:\(\S*\))?(.*)/.exec(model) ?? [];
  if (lead === undefined) return release ? `[${release.version}] - ${release.date}` : '[Unreleased]';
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

interface Style {
  readonly bullet: string;
  /** The heading for a type of change. It is empty if this changelog lists a release's changes without headings. */
  titleOf(type: ChangeType): string;
}

function styleOf(text: string, headings: readonly Heading[], latest: Heading | undefined): Style {
  const titles = headings.filter(({ level }) => level === (latest?.level ?? 2) + 1).map((heading) => heading.text);
  const isPlain = latest !== undefined && titles.length === 0 && !latest.text.startsWith('[');
  return {
    bullet: /^[-*+](?= )/m.exec(text.slice(latest?.start))?.[0] ?? '-',
    titleOf(type) {
      const own = titles.find((title) => new RegExp(`^\\W*(?:${OTHER_TITLES[type] ?? type})$`, 'i').test(title));
      return isPlain ? '' : (own ?? type.charAt(0).toUpperCase() + type.slice(1));
    },
  };
}

function groupsOf({ id, operations }: ChangelogEntry, { bullet, titleOf }: Style): Group[] {
  const lineOf = ({ target, description, reason, upgrade }: AuditedOperation): string =>
    `${bullet} ${markdownCode(target)}: ${markdownText([description, reason ?? [], upgrade ?? []].flat().reduce(asSentences))} (${id})`;
  const inOrder = CHANGE_TYPES.flatMap((type) => operations.filter(({ change }) => change === type));
  return [...groupBy(inOrder, ({ change }) => titleOf(change))].map(([title, group]) => ({
    title,
    lines: unique(group.map(lineOf)).join('\n'),
  }));
}

const asSentences = (text: string, next: string): string => `${text.replace(/\.$/, '')}. ${next}`;

function groupText({ title, lines }: Group, level: number): string {
  return title === '' ? lines : `${'#'.repeat(level)} ${title}\n\n${lines}`;
}

/** Adds each group's lines under the section's heading for that type, or at the section's end if it has none. */
function joinSection(text: string, outline: Outline, section: Heading, groups: readonly Group[]): TextEdit[] {
  const { start, end } = extentOf(section, outline);
  const inside = outline.headings.filter((heading) => heading.start > start && heading.start < end);
  const edits: TextEdit[] = [];
  const added: string[] = [];
  for (const group of groups) {
    const heading =
      group.title === ''
        ? section
        : inside.find((candidate) => candidate.text.toLowerCase() === group.title.toLowerCase());
    if (!heading) {
      added.push(groupText(group, section.level + 1));
      continue;
    }
    const lastVisible = text.slice(0, extentOf(heading, outline).end).trimEnd().length;
    const at = `${text}\n`.indexOf('\n', lastVisible);
    const isEmpty = !text.slice(heading.start, at).includes('\n');
    edits.push({ start: at, end: at, text: `${isEmpty ? '\n\n' : '\n'}${group.lines}` });
  }
  return added.length === 0 ? edits : [...edits, blockAt(text, end, added.join('\n\n'))];
}

/** Sets the block off from its neighbours by blank lines. */
function blockAt(text: string, at: number, block: string): TextEdit {
  const lineEndsBefore = at === 0 ? 2 : (/\n*$/.exec(text.slice(Math.max(0, at - 2), at))?.[0].length ?? 0);
  return { start: at, end: at, text: `${'\n'.repeat(2 - lineEndsBefore)}${block}${at < text.length ? '\n\n' : '\n'}` };
}
