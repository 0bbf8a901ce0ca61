import { alignColumns, type Display, plural, printable, shortened, summedUp, wrapped } from '../../util/index.js';
import { type ComparedFile, fileTitle } from './compared.js';
import { semanticLines } from './semantic.js';
import { sideBySideLines } from './side-by-side.js';

export type DiffView = 'unified' | 'side-by-side' | 'semantic' | 'summary';

const MAX_FILES = 10;

/** Safe for a terminal, and without a final line end. */
export function diffText(files: readonly ComparedFile[], view: DiffView, display: Display): string {
  const { colors, width } = display;
  if (view === 'summary') return summary(files, display);
  const paints: Readonly<Record<string, (text: string) => string>> = {
    '+': colors.green,
    '-': colors.red,
    '~': colors.yellow,
    '@': colors.cyan,
  };
  const painted = (line: string): string => (paints[line.charAt(0)] ?? String)(printable(line));
  // What changed may be at the end of a line, so only the lines around it are cut.
  const fit = (line: string): string[] =>
    line.startsWith(' ') ? [shortened(printable(line), width)] : wrapped(painted(line), width, 2);
  const title = (file: ComparedFile): string => colors.bold(printable(`${file.status} ${fileTitle(file)}`));
  const blocks = files.map((file) => {
    if (view === 'semantic') return [title(file), ...semanticLines(file).map((line) => `  ${painted(line)}`)];
    if (view === 'side-by-side') {
      return [
        title(file),
        ...file
          .hunks()
          .flatMap((hunk, index) => [
            ...(index > 0 ? ['   …'] : []),
            ...sideBySideLines(hunk, Number.isFinite(width) ? width : 160, colors),
          ]),
      ];
    }
    return [...unifiedHeader(file).map((line) => colors.bold(printable(line))), ...unifiedHunks(file).flatMap(fit)];
  });
  return blocks.map((lines) => lines.join('\n')).join(view === 'side-by-side' ? '\n\n' : '\n');
}

function unifiedHeader({ status, path, oldPath, hunks }: ComparedFile): string[] {
  const names = [
    `--- ${status === 'added' ? '/dev/null' : `a/${oldPath}`}`,
    `+++ ${status === 'deleted' ? '/dev/null' : `b/${path}`}`,
  ];
  if (status !== 'renamed') return names;
  return [
    `diff --git a/${oldPath} b/${path}`,
    `rename from ${oldPath}`,
    `rename to ${path}`,
    ...(hunks().length > 0 ? names : []),
  ];
}

function unifiedHunks(file: ComparedFile): string[] {
  const range = (start: number, count: number): string => `${count === 0 ? start - 1 : start},${count}`;
  return file
    .hunks()
    .flatMap((hunk) => [
      `@@ -${range(hunk.oldStart, hunk.oldLines)} +${range(hunk.newStart, hunk.newLines)} @@`,
      ...hunk.lines,
    ]);
}

function summary(files: readonly ComparedFile[], display: Display): string {
  const count = (among: readonly ComparedFile[], mark: string): number =>
    among.flatMap((file) => file.hunks().flatMap(({ lines }) => lines)).filter((line) => line.startsWith(mark)).length;
  // A list that is summed up should keep the edits, and not the files that only move.
  const isEdited = (file: ComparedFile): boolean => !display.isBrief || file.hunks().length > 0;
  const rows = [...files.filter(isEdited), ...files.filter((file) => !isEdited(file))].map((file) => [
    file.status,
    `+${count([file], '+')}`,
    `-${count([file], '-')}`,
    printable(display.isBrief ? file.path : fileTitle(file)),
  ]);
  const totals = `${plural(files.length, 'file')}, ${plural(count(files, '+'), 'line')} added, ${count(files, '-')} removed`;
  const lines = summedUp(alignColumns(rows), MAX_FILES, display);
  return [...lines.flatMap((line) => wrapped(line, display.width, 4)), totals].join('\n');
}
