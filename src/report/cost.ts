import type { Cost, FileCost } from '../project/index.js';
import { alignColumns, type Display, fits, plural, printable, summedUp, withCommas } from '../util/index.js';

export interface CostReport {
  readonly listing: { readonly characters: number; readonly tokens: number };
  /** The heaviest first. */
  readonly components: readonly Cost[];
}

const BAR_WIDTH = 20;
const MAX_FILES = 10;
const MAX_COMPONENTS = 20;

/** @param allFiles Lists every file. Otherwise only the heaviest are listed, unless there is just one component. */
export function prettyCost({ listing, components }: CostReport, allFiles: boolean, display: Display): string {
  const { colors } = display;
  const byPath = new Map(components.flatMap((component) => component.files).map((file) => [file.path, file]));
  const files = [...byPath.values()].sort((a, b) => b.tokens - a.tokens);
  const shown = allFiles || components.length === 1 ? files : files.slice(0, MAX_FILES);
  const more = files.length - shown.length;
  const blocks = [
    summedUp(
      table(
        ['Run', '', 'Entry', 'Module', 'Name'],
        components.map(({ run, entry, name, module }) => [
          run,
          bar(run, components[0]?.run, display),
          entry,
          module,
          name,
        ]),
        display,
      ),
      MAX_COMPONENTS + 1,
      display,
    ).join('\n'),
    table(['Tokens', '', 'Loaded', 'File'], shown.map(fileRow(files[0], display)), display).join('\n') +
      (more > 0 ? `\nand ${plural(more, 'lighter file')}, which --files lists` : ''),
    [
      listing.characters > 0 &&
        `The listing of skills is always loaded: ${withCommas(listing.characters)} characters, or ${withCommas(listing.tokens)} tokens.`,
      colors.dim('Tokens are estimates. Entry is loaded on starting, and run is the most along any one path.'),
    ]
      .filter(Boolean)
      .join('\n'),
  ];
  return components.length === 0 ? 'There is no skill, workflow or agent to count.' : blocks.join('\n\n');
}

type Row = readonly (string | number)[];

function fileRow(heaviest: FileCost | undefined, display: Display): (file: FileCost) => Row {
  return ({ tokens, entry, path }) => [
    tokens,
    bar(tokens, heaviest?.tokens, display),
    entry ? 'on entry' : 'later',
    path,
  ];
}

/** One text for each row. The bars, in the second column, give way to the names. */
function table(headings: readonly string[], rows: readonly Row[], { colors, width }: Display): string[] {
  const cellOf = (cell: string | number): string =>
    typeof cell === 'number' ? withCommas(cell).padStart(7) : printable(cell);
  const top = headings.map((heading, index) => (typeof rows[0]?.[index] === 'number' ? heading.padStart(7) : heading));
  const cells = [top, ...rows.map((row) => row.map(cellOf))];
  const whole = alignColumns(cells);
  const [first = '', ...rest] = whole.every((line) => fits(line, width))
    ? whole
    : alignColumns(
        cells.map((row) => row.toSpliced(1, 1)),
        width,
      );
  return [colors.bold(first), ...rest];
}

function bar(size: number, largest: number | undefined, { width }: Display): string {
  return '█'.repeat(Math.ceil((Math.min(BAR_WIDTH, width / 8) * size) / Math.max(largest ?? size, 1)));
}
