// Fits text for people into the width of a terminal. In a pipe the width is infinite, and each line stays whole.
import { loadStringWidth, loadWrap } from './on-demand.js';
import { type Colors, NO_COLORS } from './terminal.js';
import { withCommas } from './words.js';

export interface Display {
  readonly colors: Colors;
  readonly width: number;
  /** Long lists are summed up. */
  readonly isBrief?: boolean;
}

export const PLAIN_DISPLAY: Display = { colors: NO_COLORS, width: Number.POSITIVE_INFINITY };

/** Text that gets fewer columns than this reads better on a line of its own. */
const LEAST_ROOM = 28;

/** The columns that a text takes. Colours take none, and Chinese characters two each. */
export function widthOf(text: string): number {
  return /^[ -~]*$/.test(text) ? text.length : loadStringWidth()(text);
}

export function fits(line: string, width: number): boolean {
  return line.length * 2 <= width || widthOf(line) <= width;
}

/** Wraps each line that is too long. What follows an indented line or a list's item is indented a little further. */
export function fitted(text: string, width: number): string {
  if (text.length * 2 <= width) return text;
  return text
    .split('\n')
    .flatMap((line) => wrapped(line, width))
    .join('\n');
}

/** @param hanging The indent of the lines after the first. */
export function wrapped(line: string, width: number, hanging?: number): string[] {
  if (fits(line, width)) return [line];
  const indent = line.length - line.trimStart().length;
  const margin = Math.min(hanging ?? (indent === 0 && !line.startsWith('- ') ? 0 : indent + 2), width - LEAST_ROOM / 2);
  const room = width - Math.max(margin, indent);
  // A path stays whole, so that it can be clicked or copied.
  const hard = !line.split(' ').some((word) => /[/\\]/.test(word) && !fits(word, room));
  return (
    loadWrap()(line.trimStart(), Math.max(room, LEAST_ROOM / 2), { hard })
      .split('\n')
      // GitHub's runner obeys a line that starts with `::`.
      .map((part, index) => ' '.repeat(Math.max(0, index === 0 ? indent : margin)) + part.replace(/^::/, '∶∶'))
  );
}

/** As much of the text as fits, with `…` for the rest. */
export function shortened(text: string, width: number, keep: 'start' | 'end' = 'start'): string {
  if (fits(text, width)) return text;
  const characters = keep === 'start' ? [...text.slice(0, 2 * width)] : [...text.slice(-2 * width)];
  while (characters.length > 0 && widthOf(characters.join('')) >= width)
    characters[keep === 'start' ? 'pop' : 'shift']();
  return keep === 'start' ? `${characters.join('')}…` : `…${characters.join('')}`;
}

/**
 * Pads each column to its widest cell, and gives one text for each row. A last cell that does not fit wraps in its
 * column, or moves to the next line.
 */
export function alignColumns(rows: readonly (readonly string[])[], width = Number.POSITIVE_INFINITY): string[] {
  const widths: number[] = [];
  for (const row of rows) {
    for (const [index, cell] of row.entries()) widths[index] = Math.max(widths[index] ?? 0, widthOf(cell));
  }
  return rows.map((row) => {
    const cells = row.slice(0, -1).map((cell, index) => `${cell}${' '.repeat((widths[index] ?? 0) - widthOf(cell))}  `);
    const [lead, last] = [cells.join(''), row.at(-1) ?? ''];
    if (fits(`${lead}${last}`.trimEnd(), width)) return `${lead}${last}`.trimEnd();
    const column = widthOf(lead);
    const inColumn = width - column < LEAST_ROOM ? [] : wrapped(last, width - column, 0);
    if (inColumn.length > 0 && inColumn.every((part) => fits(part, width - column)))
      return inColumn.map((part, index) => (index === 0 ? lead : ' '.repeat(column)) + part).join('\n');
    const indent = ' '.repeat(Math.max(4, lead.length - lead.trimStart().length + 2));
    const first = fits(lead.trimEnd(), width) ? lead.trimEnd() : row.slice(0, -1).join('  ');
    return [...wrapped(first, width), ...(last ? wrapped(indent + last, width, indent.length) : [])].join('\n');
  });
}

/** The first lines of a long list, and a line that counts the rest. */
export function summedUp(lines: readonly string[], most: number, { isBrief, colors }: Display): string[] {
  if (!isBrief || lines.length <= most + 1) return [...lines];
  const indent = /^ */.exec(lines[most] ?? '')?.[0];
  return [...lines.slice(0, most), `${indent}${colors.dim(andMore(lines.length - most))}`];
}

export function andMore(count: number | string): string {
  return `and ${typeof count === 'number' ? `${withCommas(count)} more` : count}, which --verbose lists`;
}
