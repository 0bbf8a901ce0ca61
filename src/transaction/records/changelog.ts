import { type AuditedOperation, CHANGE_TYPES, type ChangeType } from '../../checkpoints/index.js';
import { cleanText, type Heading, lineAround, type Span, spliceBytes, type TextEdit } from '../../syntax/index.js';
import { groupBy, markdownCode, markdownText, unique } from '../../util/index.js';
import {
  blockAt,
  extentOf,
  itemsOf,
  type Outline,
  orNewChangelog,
  outlineOf,
  type Release,
  titleLike,
} from './changelog-outline.js';
import { headingOf, listsLater, withRelease } from './release-notes.js';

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

const OTHER_TITLES: Partial<Record<ChangeType, string>> = {
  added: 'added|(?:new )?features',
  fixed: 'fixed|(?:bug )?fixes',
  changed: 'changed|changes|improvements',
};

/** Adds an entry. A new release takes in all that was unreleased. Throws unless the changelog is UTF-8. */
export function withChangelogEntry(existing: Uint8Array | undefined, entry: ChangelogEntry): Uint8Array {
  const old = orNewChangelog(existing);
  // Past releases must not be edited, so the entry of a version that the changelog has passed stays unreleased.
  const release = entry.release && !listsLater(old, entry.release.version) ? entry.release : undefined;
  const bytes = release ? withRelease(old, release) : old;
  return spliceBytes(bytes, insertions(cleanText(bytes), { ...entry, release }));
}

/** Takes a transaction's items from under `[Unreleased]`, with any heading that they leave empty. */
export function withoutUnreleased(bytes: Uint8Array, id: string): Uint8Array | undefined {
  if (!Buffer.from(bytes).includes(`(${id})`)) return undefined;
  const text = cleanText(bytes);
  const outline = outlineOf(text);
  const items = itemsOf(text, outline.unreleased, outline).filter(({ start, end }) =>
    text.slice(start, end).includes(`(${id})`),
  );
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

function insertions(text: string, entry: ChangelogEntry): TextEdit[] {
  const outline = outlineOf(text);
  const { headings, unreleased, latest, end } = outline;
  const groups = groupsOf(entry, styleOf(text, headings, latest));
  const own = entry.release ? headingOf(outline, entry.release.version) : unreleased;
  if (own) return joinSection(text, outline, own, groups);
  const level = latest?.level ?? 2;
  const title = titleLike(latest?.text ?? '', undefined);
  const block = [`${'#'.repeat(level)} ${title}`, ...groups.map((group) => groupText(group, level + 1))].join('\n\n');
  return [blockAt(text, latest?.start ?? end, block)];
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
