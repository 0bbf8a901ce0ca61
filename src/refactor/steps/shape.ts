// Extracts what the steps of a workflow have in common from one of them, as the starting point of a new step.

import { handOff, prose, type Step, stepAt } from '../../formats/index.js';
import { hasNextKey, type Project } from '../../project/index.js';
import {
  type Document,
  entriesAt,
  isInside,
  lineAround,
  type Span,
  spliceText,
  type TextEdit,
} from '../../syntax/index.js';
import { pathsBetween } from './chain.js';
import { beforeTitle, matchesIn, OWN_NUMBER_LINE, titlesOf } from './labels.js';
import { announcedIn } from './next-title.js';

const MENU_OPTION = /\[C\]/;
export const STATE_UPDATE = /steps_?completed|completed_?steps|(?:last|current)_?step/i;
export const OWN_KEYS = ['name', 'description', 'title'];

/** A step, the one that it leads to, and the other steps of its folder. */
export interface Model {
  readonly project: Project;
  readonly step: Step;
  readonly document: Document;
  readonly next: string | undefined;
  readonly others: readonly Document[];
}

/** The model's frontmatter, less the keys that only it needs. */
export function sharedFrontmatter({ project, step, document, next, others }: Model): string {
  const links = [step.file, ...(next ? [next] : [])].flatMap((to) => pathsBetween(project, step.file, to));
  const cuts = entriesAt(document.data).flatMap(({ key, keySpan, value }): TextEdit[] => {
    const span = { start: keySpan.start, end: lineAround(document.text, Math.max(keySpan.end, value.end - 1)).end };
    const sharing = others.filter(({ text }) => text.includes(`\n${document.slice(span)}\n`));
    const stays =
      OWN_KEYS.includes(key) ||
      links.some((link) => isInside(link, span)) ||
      sharing.length * 2 >= Math.max(1, others.length);
    return stays ? [] : [{ start: span.start, end: span.end + 1, text: '' }];
  });
  const text = spliceText(document.text.slice(0, document.bodyStart), cuts);
  // Remove a comment once all the keys below it are gone.
  const tidy = text.replace(/^(?:#.*\n)+(?=\n|---)/gm, '').replace(/\n{2,}(?=\n|---)/g, '\n');
  return /^---\s*---\s*$/.test(tidy) ? '' : tidy;
}

/** The model's heading with another title, and its line of progress. */
export function opening({ document }: Model, title: string): string[] {
  const [heading, below] = document.outline().headings;
  const progress = matchesIn(document, OWN_NUMBER_LINE, { start: 0, end: below?.start ?? document.text.length });
  const line = progress.find(({ span, match }) => span.start >= (heading?.end ?? 0) && /of \d/.test(match[0]));
  return [`# ${beforeTitle(heading?.text ?? '')}${prose(title)}`, line?.match[0] ?? ''];
}

/** Where the model's body hands over to the next step, by path or through a key of its frontmatter. */
export function handOffsOf({ project, step, document, next }: Omit<Model, 'others'>): Span[] {
  const references = next ? pathsBetween(project, step.file, next) : [];
  const keys = references.flatMap(({ start, field }) => (start < document.bodyStart && field ? [field] : []));
  const uses = matchesIn(document, /\{([\w-]+)\}/g).filter(({ match }) => keys.includes(match[1] as string));
  return [...references, ...uses.map(({ span }) => span)]
    .filter(({ start }) => start >= document.bodyStart)
    .sort((a, b) => a.start - b.start);
}

/** A plain order to go on to the model's next step, through its key if it has one. */
export function plainHandOff({ project, step, next }: Model): string {
  const references = next ? pathsBetween(project, step.file, next) : [];
  const keyed = references.find(hasNextKey);
  return references[0] ? `## Next\n\n${handOff(keyed ? `{${keyed.field}}` : references[0].text)}` : '';
}

interface Line extends Span {
  readonly text: string;
  readonly handsOver: boolean;
}

/** The model's ending: its menu, its update of the saved state and its hand-off, without text specific to that step. */
export function ending(model: Model, { withMenu = true } = {}): string {
  const { document } = model;
  const { headings, fences } = document.outline();
  const handOffs = handOffsOf(model);
  const body = { start: headings[0]?.end ?? document.bodyStart, end: document.text.length };
  const lines = matchesIn(document, /^.*$/gm, body).map(({ span, match: [text] }): Line => {
    return { ...span, text, handsOver: handOffs.some((each) => isInside(each, span)) };
  });
  const { option, state, handOver } = keyLines(lines, withMenu);
  const marks = [option, state, handOver].flatMap((line) => line ?? []).sort((a, b) => a.start - b.start);
  const [first, last] = [marks[0], marks.at(-1)];
  if (!first || !last) return plainHandOff(model);

  const isShared = sharedBy(model);
  const heading = headings.slice(1).findLast(({ start }) => start <= first.start);
  const start = first === state && heading ? heading.end : document.text.lastIndexOf('\n\n', first.start);
  // A small section that all the steps have below the hand-off, such as the rules of the menu, belongs to it.
  const end = headings.find((each, index) => {
    const section = { start: each.start, end: headings[index + 1]?.start ?? body.end };
    return each.start > last.start && !(each.level > 3 && document.slice(section).split('\n').every(isShared));
  });
  const kept = heading ? [document.slice(heading), ''] : [];
  let followsKept = true;
  for (const line of lines.filter((each) => each.start >= start && each.start < (end?.start ?? Infinity))) {
    const { text } = line;
    const fence = fences.find((each) => line.start <= each.end && each.start <= line.end);
    const isFrame = text.trim() === '' || /^#+ /.test(text) || marks.includes(line);
    const wanted = fence
      ? [text].filter(() => STATE_UPDATE.test(document.slice(fence)))
      : isFrame
        ? [text]
        : [text, withoutPurpose(text)].filter(isShared);
    // Drop "If yes" when its question was dropped, and "from step 6" because that section is not copied.
    const dangles: boolean =
      !isFrame && ((/^\W*if (?:yes|no)\b/i.test(text) && !followsKept) || /\bfrom step \d/i.test(text));
    followsKept = wanted.length > 0 && !dangles && !text.match(OWN_NUMBER_LINE);
    if (followsKept) kept.push(wanted[0] as string);
  }
  return [tidied(kept), !handOver && plainHandOff(model)].filter(Boolean).join('\n\n');
}

/** Finds the hand-off after the first menu, or else the last hand-off, and the menu and state lines before it. */
function keyLines(lines: readonly Line[], withMenu: boolean): Partial<Record<'option' | 'state' | 'handOver', Line>> {
  const menu = lines.find(({ text }) => MENU_OPTION.test(text));
  const handOffs = lines.filter(({ handsOver }) => handsOver);
  const handOver = handOffs.find(({ start }) => start >= (menu?.start ?? Infinity)) ?? handOffs.at(-1);
  const above = lines.filter(({ start }) => start <= (handOver?.start ?? Infinity));
  const option = withMenu ? above.findLast(({ text }) => MENU_OPTION.test(text)) : undefined;
  // The rules at the top of a step speak of the state too, but do not belong to its end.
  const state = above.slice(Math.floor(above.length / 3)).findLast(({ text }) => STATE_UPDATE.test(text));
  return { option, state, handOver };
}

/** Tells whether at least half of the other steps have a line too. */
function sharedBy({ document, others }: Model): (line: string) => boolean {
  const known = others.map((other) => {
    const general = generaliser(other);
    return new Set(other.text.split('\n').flatMap((line) => [general(line), general(withoutPurpose(line))]));
  });
  const general = generaliser(document);
  return (line) => known.filter((set) => set.has(general(line))).length * 2 >= Math.max(1, known.length);
}

/** An option or a call without its step-specific purpose, such as "[P] Party Mode" or "Execute {partyMode}". */
function withoutPurpose(line: string): string {
  return /^\W*\[[A-Z]{1,2}\].*?(?= [-–—] )|^.*(?:skill:[\w-]+|\}|\.(?:md|xml))`?(?= with )/.exec(line)?.[0] ?? line;
}

/** Returns a function that strips a line of the numbers, names and titles that differ from step to step. */
function generaliser(document: Document): (line: string) => string {
  const titles = [...Object.values(announcedIn(document)), titlesOf(document, stepAt(document.path))[1]];
  return (line) =>
    titles
      .reduce<string>((text, title) => (title ? text.replaceAll(title, '') : text), line)
      .replace(/step-\d[\w-]*|\d+(?:, ?\d+)*/g, '')
      .trim();
}

/** Without empty sections, section numbers, or half of a pair of quotes, and with its first heading at level 2. */
function tidied(lines: readonly string[]): string {
  const levelOf = (line: string | undefined): number => /^(#+) /.exec(line ?? '')?.[1]?.length ?? 0;
  const kept: string[] = [];
  for (const line of lines.toReversed()) {
    const below = kept.find((each) => each.trim() !== '');
    const textBelow = kept.find((each) => each.trim() !== '' && each !== '---');
    const isEmptySection =
      levelOf(line) > 0 && (textBelow === undefined || (levelOf(textBelow) > 0 && levelOf(textBelow) <= levelOf(line)));
    const isSpareRule = line === '---' && (below === undefined || below === '---');
    if (!isEmptySection && !isSpareRule) kept.unshift(line);
  }
  const excess = levelOf(kept.find((line) => levelOf(line) > 0)) - 2;
  const text = kept
    .map((line) => line.replace(/^#+ (?:\d+[a-z]?[.)] )?/, () => `${'#'.repeat(Math.max(2, levelOf(line) - excess))} `))
    .join('\n')
    .replace(/\n{3,}/g, '\n\n')
    .trim();
  return text.split('"').length % 2 === 0 ? text.replace(/^([^"\n]*)"$/m, '$1') : text;
}
