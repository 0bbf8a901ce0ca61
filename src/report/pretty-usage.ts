// What `refs` shows to a person.
import { REASONS } from '../facts/index.js';
import type { ReferenceKind } from '../project/index.js';
import { alignColumns, andMore, type Display, groupBy, plural, printable, summedUp } from '../util/index.js';
import type { Row, UsageReport } from './usage.js';

const KINDS: Readonly<Record<ReferenceKind, string>> = {
  next: 'next step',
  conditional: 'conditional step',
  call: 'call',
  use: 'use',
  mention: 'mention',
};

const MAX_TARGETS = 15;
const MAX_PLACES = 8;

export interface UsageDisplay extends Display {
  /** Says why each place counts as a reference. */
  readonly withReasons?: boolean | undefined;
}

const placeOf = ({ file, line, column }: Row): string => `${printable(file)}:${line}:${column}`;

/** Each row is aligned alone, since one long path would push all the others off the screen. */
function placeLines(rows: readonly Row[], lastOf: (row: Row) => string, display: Display): string[] {
  const lines = rows.flatMap((row) =>
    alignColumns([[`    ${placeOf(row)}`, display.colors.dim(lastOf(row))]], display.width),
  );
  return summedUp(lines, MAX_PLACES, display);
}

/** The dead paths and names that gave no error or warning, under the reasons for that. */
export function prettyUnjudged(rows: readonly Row[], display: Display): string {
  const whyExcused = ({ excuses }: Row): string =>
    excuses.map((name) => REASONS[name]).join('; ') || 'nothing shows that it is meant to lead anywhere';
  const sections = [...groupBy(rows, whyExcused)].map(([why, group]) =>
    [display.colors.bold(`Because ${why}:`), ...placeLines(group, ({ text }) => printable(text), display)].join('\n'),
  );
  return [...sections, `Dead paths and names that are taken for harmless: ${rows.length}.`].join('\n\n');
}

export function prettyUsage({ target, path, inbound, possible, outbound }: UsageReport, display: UsageDisplay): string {
  const { colors } = display;
  const mentions = [
    colors.bold(`May be meant by ${plural(possible.length, 'mention')}:`),
    ...placeLines(possible, ({ text }) => printable(text), display),
  ];
  return [
    colors.underline(printable(target === path ? path : `${target} (${path})`)),
    [colors.bold(`Referred to by: ${plural(inbound.length, 'reference')}`), ...byTarget(inbound, display)].join('\n'),
    ...(possible.length > 0 ? [mentions.join('\n')] : []),
    [colors.bold(`Refers to: ${plural(outbound.length, 'reference')}`), ...byTarget(outbound, display)].join('\n'),
  ].join('\n\n');
}

/** The broken targets come first, so that a list which is summed up still has them. */
function byTarget(rows: readonly Row[], display: UsageDisplay): string[] {
  const titleOf = ({ status, text, target }: Row): string =>
    status === 'missing'
      ? display.colors.red(`${printable(text)} (broken)`)
      : printable(target ?? `${text} (its module is not in the project)`);
  const lastOf = (row: Row): string => `${KINDS[row.kind]}${display.withReasons ? ` (${whyItCounts(row)})` : ''}`;
  const brokenFirst = rows.toSorted((a, b) => Number(b.status === 'missing') - Number(a.status === 'missing'));
  const groups = [...groupBy(brokenFirst, titleOf)];
  const unlisted = display.isBrief ? groups.splice(MAX_TARGETS).length : 0;
  return [
    ...groups.flatMap(([title, group]) => [`  ${title}`, ...placeLines(group, lastOf, display)]),
    ...(unlisted > 0 ? [`  ${display.colors.dim(andMore(plural(unlisted, 'more target')))}`] : []),
  ];
}

function whyItCounts({ evidence, status }: Row): string {
  return [...(status === 'found' ? ['it resolves'] : []), ...evidence.map((name) => REASONS[name])].join('; ');
}
