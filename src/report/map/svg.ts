// Draws a scene as SVG. The page and the picture for a README are the same drawing.
import { GENERATOR_MARK, printable } from '../../util/index.js';
import { type Box, LETTER, LINE, type Link, lettersIn, PADDING, SIGNS } from './boxes.js';
import type { Arrow, Point, Scene } from './layout.js';
import { coloursOf, PALETTES, SHAPES } from './theme.js';

export const MARGIN = 14;
const HEAD = 6;

export function escaped(text: string): string {
  return printable(text).replace(/[&<>"']|[\uFFFE\uFFFF]/g, (sign) => (sign > '>' ? ' ' : `&#${sign.charCodeAt(0)};`));
}

/** Each box has its index in `data-box`, and each note has that of its box and its own in `data-note`. */
export function drawingOf({ boxes, arrows, isSideways }: Scene): string {
  return [...arrows.map((arrow) => arrowOf(arrow, isSideways)), ...boxes.map(boxOf)].join('\n');
}

/** A picture that stands alone, with its title and a legend of what it holds. It follows the reader's theme. */
export function pictureFile(scene: Scene, title: string): string {
  const entries = legendOf(scene);
  const width = Math.max(scene.width, 360, lettersIn(title) * LETTER);
  const top = MARGIN + 2 * LINE;
  let [x, y] = [0, top + scene.height + MARGIN];
  const legend = entries.map(({ sample, words }) => {
    const room = SAMPLE + (words.length + 3) * LETTER;
    if (x + room > width) [x, y] = [0, y + LINE + 4];
    x += room;
    const text = `<text class="quiet" x="${SAMPLE + 4}" y="12">${words}</text>`;
    return `<g transform="translate(${round(MARGIN + x - room)} ${round(y)})">${sample}${text}</g>`;
  });
  const [across, down] = [Math.ceil(width + 2 * MARGIN), Math.ceil(y + LINE + MARGIN)];
  return `<svg xmlns="http://www.w3.org/2000/svg" ${GENERATOR_MARK} class="map" width="${across}" height="${down}" viewBox="0 0 ${across} ${down}">
<title>${escaped(title)}</title>
<style>${SHAPES}
${coloursOf(PALETTES.light, '.map')}
@media (prefers-color-scheme: dark) {
${coloursOf(PALETTES.dark, '.map')}
}</style>
<rect class="backdrop" width="${across}" height="${down}" rx="6"/>
<text x="${MARGIN}" y="${MARGIN + 12}" font-weight="bold">${escaped(title)}</text>
<g transform="translate(${MARGIN} ${top})">
${drawingOf(scene)}
</g>
${legend.join('\n')}
</svg>`;
}

export const SAMPLE = 24;

/** Only what the scene holds is explained. */
export function legendOf({ boxes, arrows, isSideways }: Scene): { sample: string; words: string }[] {
  const held = new Set<string>([
    ...boxes.flatMap((box) => [box.look, box.mark ?? '', ...box.aside]),
    ...boxes.flatMap(({ notes }) => notes.map(({ isFault, mark }) => (isFault ? SIGNS.broken : (mark ?? '')))),
    ...arrows.flatMap(({ edge }) => classesOf(edge)),
  ]);
  const patch = (name: string): string =>
    `<g class="box ${name}"><rect x="2" y="2" width="20" height="12" rx="3"/></g>`;
  const line = (name: string): string => `<g class="arrow ${name}"><path class="shaft" d="M1 8H23"/></g>`;
  const sign = (text: string): string => `<text x="12" y="12" text-anchor="middle">${text}</text>`;
  const entries = [
    ['start', patch('start'), isSideways ? 'agent' : 'start'],
    ['plain', patch('plain'), isSideways ? 'skill or workflow' : 'step'],
    ['aside', patch('aside'), isSideways ? 'in another module' : 'other file'],
    ['missing', patch('missing'), 'does not exist'],
    [SIGNS.checkpoint, sign(SIGNS.checkpoint), 'stops for a person'],
    [SIGNS.loop, sign(SIGNS.loop), 'loops'],
    [SIGNS.broken, sign(SIGNS.broken), 'broken reference'],
    ['k', sign('1k'), isSideways ? 'tokens in a run' : 'tokens'],
    ['dashed', line('dashed'), isSideways ? 'reads a file of it' : 'on a condition'],
    ['loop', line('loop'), 'goes back'],
    ['added', patch('plain added'), `${SIGNS.added} added`],
    ['edited', patch('plain edited'), `${SIGNS.edited} edited`],
    ['removed', patch('plain removed'), `${SIGNS.removed} removed`],
  ] as const;
  return entries.filter(([key]) => held.has(key)).map(([, sample, words]) => ({ sample, words }));
}

function boxOf(box: Box & Point, index: number): string {
  const { x, y, width, height, look, aside, lines, notes, description } = box;
  let row = 0;
  const baseline = (): number => PADDING.y + 12 + LINE * row++;
  const textOf = (line: string, style: string = ''): string =>
    `<text${style} x="${PADDING.x}" y="${baseline()}">${escaped(line)}</text>`;
  const name = lines.map((line) => textOf(line)).join('');
  const below = notes.map((note, at) => {
    const text = note.lines.map((line) => textOf(line, ' class="quiet"')).join('');
    return `<g class="note${statesOf(note)}" data-box="${index}" data-note="${at}">${text}</g>`;
  });
  return [
    `<g transform="translate(${round(x)} ${round(y)})">`,
    `<g class="box ${look}${statesOf(box)}" data-box="${index}"><title>${escaped(description)}</title>`,
    `<rect width="${width}" height="${height}" rx="${look === 'start' ? 13 : 4}"/>${name}`,
    `<text class="quiet" x="${width - PADDING.x}" y="${PADDING.y + 12}" text-anchor="end">${aside}</text></g>`,
    ...below,
    '</g>',
  ].join('');
}

function statesOf({ mark, isFault }: Link): string {
  return `${mark ? ` ${mark}` : ''}${isFault ? ' fault' : ''}`;
}

function classesOf({ kind, loop, broken, mark }: Arrow['edge']): string[] {
  const isDashed = kind === 'conditional' || kind === 'use';
  return [isDashed && 'dashed', loop && 'loop', broken && 'broken', mark].flatMap((name) => name || []);
}

function arrowOf({ edge, points }: Arrow, isSideways: boolean): string {
  const at = ({ x, y }: Point): string => `${round(x)} ${round(y)}`;
  const along = isSideways ? 'x' : 'y';
  const [start, tip] = [points[0] as Point, points.at(-1) as Point];
  const neck = { ...tip, [along]: tip[along] - Math.sign(tip[along] - start[along]) * HEAD };
  // The last bend ends at the neck, so that the head points straight at its box.
  const shaft = points.map((point) => (Math.abs(point[along] - tip[along]) < HEAD ? neck : point));
  const moves = shaft.map((point, index) => {
    if (index === 0 || index % 2 === 1) return `${index === 0 ? 'M' : 'L'}${at(point)}`;
    const last = shaft[index - 1] as Point;
    const middle = { [along]: (last[along] + point[along]) / 2 };
    return `C${at({ ...last, ...middle })} ${at({ ...point, ...middle })} ${at(point)}`;
  });
  const across = isSideways ? 'y' : 'x';
  const barbs = [-3, 3].map((by) => at({ ...neck, [across]: neck[across] + by }));
  const head = `<path d="M${at(tip)}L${barbs.join('L')}z"/>`;
  return `<g class="${['arrow', ...classesOf(edge)].join(' ')}"><path class="shaft" d="${moves.join('')}"/>${head}</g>`;
}

function round(value: number): number {
  return Math.round(value * 10) / 10;
}
