// What a release does to a changelog.
import { describeChange, type SurfaceChange } from '../../surface/index.js';
import { cleanText, type Heading, lineAround, spliceBytes, type TextEdit } from '../../syntax/index.js';
import { markdownCode, markdownText, unique } from '../../util/index.js';
import {
  blockAt,
  extentOf,
  itemsOf,
  namesModules,
  numberIn,
  type Outline,
  orNewChangelog,
  outlineOf,
  type Release,
  titleLike,
} from './changelog-outline.js';

const UNRELEASED_LINK = /^\[unreleased\]: (\S+\/compare\/)(\S*?)(\d+\.\d[\w.+-]*?)\.\.\.HEAD$/im;
const BREAKING = '**Breaking:**';
const CALLABLE = ['skill', 'agent', 'workflow'];
/** The target of an entry with which a plan took a name away. */
const PLANNED_ENTRY = /^. `(\w+):([^`]+)`: (?:renamed|removed|merged).*\(edit-[\w-]+\)$/m;

export function headingOf({ headings }: Outline, version: string): Heading | undefined {
  return headings.find((heading) =>
    namesModules(version) ? heading.text.includes(`[${version}]`) : numberIn(heading) === numberIn({ text: version }),
  );
}

export function hasRelease(bytes: Uint8Array | undefined, version: string): boolean {
  return headingOf(outlineOf(cleanText(orNewChangelog(bytes))), version) !== undefined;
}

export function listsLater(bytes: Uint8Array | undefined, version: string): boolean {
  const { latest } = outlineOf(cleanText(orNewChangelog(bytes)));
  const [newest, own] = [latest?.text ?? '', version].map((text) => /\d+(?:\.\d+)+/.exec(text)?.[0] ?? '');
  return !namesModules(version) && `${newest}`.localeCompare(`${own}`, 'en', { numeric: true }) > 0;
}

/** Whether more than headings stands under `[Unreleased]`. */
export function hasUnreleased(bytes: Uint8Array | undefined): boolean {
  const text = cleanText(orNewChangelog(bytes));
  const outline = outlineOf(text);
  const { start, end } = outline.unreleased ? extentOf(outline.unreleased, outline) : { start: 0, end: 0 };
  return /\S/.test(text.slice(start, end).replace(/^#.*|<!--.*?-->/gm, ''));
}

/** Gives the release a heading, if it has none, over all that was unreleased. */
export function withRelease(existing: Uint8Array | undefined, release: Release): Uint8Array {
  const bytes = orNewChangelog(existing);
  const text = cleanText(bytes);
  const outline = outlineOf(text);
  const { unreleased, latest, end } = outline;
  if (headingOf(outline, release.version)) return bytes;
  const heading = `${'#'.repeat((unreleased ?? latest)?.level ?? 2)} ${titleLike(latest?.text ?? '', release)}`;
  const links = linkEdits(text, release);
  if (!unreleased || !hasUnreleased(bytes))
    return spliceBytes(bytes, [blockAt(text, latest?.start ?? end, heading), ...links]);
  const line = lineAround(text, unreleased.start);
  // A link that is defined for the old heading needs it to stay.
  const kept = /^\[unreleased\]: /im.test(text) ? `${text.slice(line.start, line.end)}\n\n` : '';
  return spliceBytes(bytes, [{ ...line, text: kept + heading }, ...links]);
}

/** Keep a Changelog ends with a link for each heading, which compares its tag with the one before. */
function linkEdits(text: string, { version }: Release): TextEdit[] {
  const found = namesModules(version) ? null : UNRELEASED_LINK.exec(text);
  if (!found) return [];
  const [line, address, prefix, last] = found;
  const [start, end] = [found.index + line.indexOf(' ') + 1, found.index + line.length];
  const number = numberIn({ text: version });
  const own = `[${number}]: ${address}${prefix}${last}...${prefix}${number}`;
  return [{ start, end, text: `${address}${prefix}${number}...HEAD\n${own}` }];
}

/**
 * Tells of each breaking change under the release's heading. A plan's entry
 * gets only the upgrade step, and what was changed by hand gets an entry of its own.
 */
export function withBreakingChanges(bytes: Uint8Array, version: string, changes: readonly SurfaceChange[]): Uint8Array {
  const text = cleanText(bytes);
  const outline = outlineOf(text);
  const section = headingOf(outline, version);
  const items = itemsOf(text, section, outline).map(({ start, end }) => ({
    start,
    text: text.slice(start, end).trimEnd(),
  }));
  const edits: TextEdit[] = [];
  const lines: string[] = [];
  for (const change of changes) {
    const { effect = '', upgrade = '' } = change;
    const [description, step] = [describeChange(change, markdownCode), markdownText(upgrade)];
    if (items.some((item) => item.text.includes(description))) continue;
    const planned = items.findLast((item) => isEntryFor(item.text, change));
    if (planned?.text.includes(BREAKING)) continue;
    const at = planned && planned.start + planned.text.length;
    if (at === undefined)
      lines.push(
        [text[items[0]?.start ?? -1] ?? '-', description, markdownText(effect), step].filter(Boolean).join(' '),
      );
    else edits.push({ start: at, end: at, text: `\n  ${BREAKING} ${step}` });
  }
  const noted = spliceBytes(bytes, edits);
  return lines.length === 0 ? noted : spliceBytes(noted, [breakingGroup(cleanText(noted), version, unique(lines))]);
}

/** Whether a plan wrote this entry about the skill, agent or module that is lost. */
function isEntryFor(entry: string, { kind, name, owner }: SurfaceChange): boolean {
  const [, targetKind = '', target] = PLANNED_ENTRY.exec(entry) ?? [];
  const isAlike = targetKind === kind || [targetKind, kind].every((each) => CALLABLE.includes(each));
  return owner === undefined && target === name && isAlike;
}

/** It comes first among the section's groups. */
function breakingGroup(text: string, version: string, lines: readonly string[]): TextEdit {
  const outline = outlineOf(text);
  const section = headingOf(outline, version) as Heading;
  const group = `${'#'.repeat(section.level + 1)} Breaking changes\n\n${lines.join('\n')}`;
  const { end } = extentOf(section, outline);
  const inside = outline.headings.filter(({ start }) => start > section.start && start < end);
  const own = inside.find((heading) => /^\W*breaking/i.test(heading.text));
  if (!own) return blockAt(text, inside[0]?.start ?? end, group);
  const at = text.slice(0, extentOf(own, outline).end).trimEnd().length;
  return { start: at, end: at, text: `\n${lines.join('\n')}` };
}
