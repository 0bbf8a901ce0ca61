// The colours of a drawing. They are written out, because few programs that show SVG know CSS variables.

const LIGHT = {
  page: '#ffffff',
  text: '#111827',
  quiet: '#4b5563',
  line: '#64748b',
  loop: '#2563eb',
  fault: '#c81e1e',
  added: '#15803d',
  edited: '#9333ea',
  start: '#dcfce7',
  plain: '#eef2ff',
  checkpoint: '#fef3c7',
  aside: '#f3f4f6',
  missing: '#fee2e2',
};

export type Palette = typeof LIGHT;

const DARK: Palette = {
  page: '#16181d',
  text: '#f3f4f6',
  quiet: '#b6bdc9',
  line: '#8391a7',
  loop: '#6cabff',
  fault: '#ff8a8a',
  added: '#4ade80',
  edited: '#d0a0ff',
  start: '#17402a',
  plain: '#262d4a',
  checkpoint: '#4a3a12',
  aside: '#272a31',
  missing: '#4c1d1d',
};

export const PALETTES = { light: LIGHT, dark: DARK };

export const SHAPES = `
.map { font: 12px ui-monospace, "Cascadia Mono", Menlo, Consolas, "DejaVu Sans Mono", monospace; }
.map text { white-space: pre; }
.arrow .shaft { fill: none; stroke-width: 1.4; }
.arrow.dashed .shaft, .box.missing rect, .box.aside rect { stroke-dasharray: 5 4; }
.arrow.removed .shaft, .box.removed rect { stroke-dasharray: 2 3; }
.arrow.added .shaft, .box.added rect, .box.edited rect { stroke-width: 2.4; }
.removed { opacity: 0.65; }
.removed text { text-decoration: line-through; }`;

/** @param within A selector of what the drawing lies in. */
export function coloursOf(palette: Palette, within: string): string {
  const { page, text, quiet, line, loop, fault, added, edited } = palette;
  const looks = ['start', 'plain', 'checkpoint', 'aside', 'missing'] as const;
  return [
    `.backdrop { fill: ${page}; }`,
    `text { fill: ${text}; }`,
    `text.quiet { fill: ${quiet}; }`,
    `.fault text.quiet { fill: ${fault}; }`,
    `.box rect { stroke: ${line}; }`,
    ...looks.map((look) => `.box.${look} rect { fill: ${palette[look]}; }`),
    ...Object.entries({ added, edited, missing: fault, fault }).map(
      ([name, to]) => `.box.${name} rect { stroke: ${to}; }`,
    ),
    ...Object.entries({ '': line, '.loop': loop, '.added': added, '.broken': fault }).map(
      ([name, to]) => `.arrow${name} { stroke: ${to}; fill: ${to}; }`,
    ),
  ]
    .map((rule) => `${within} ${rule}`)
    .join('\n');
}
