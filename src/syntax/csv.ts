import Papa from 'papaparse';
import type { SyntaxProblem } from './data.js';
import type { Span } from './text.js';

/** The span covers the cell's text without its quotes. */
export interface CsvCell extends Span {
  readonly value: string;
  readonly quoted: boolean;
}

/** The span covers the row without its line end. */
export interface CsvRow extends Span {
  readonly cells: readonly CsvCell[];
}

export interface CsvTable {
  readonly separator: string;
  readonly header: CsvRow | undefined;
  /** Rows with no text in any cell are left out. */
  readonly rows: readonly CsvRow[];
  readonly error: SyntaxProblem | undefined;
}

export function parseCsv(text: string): CsvTable {
  const separator = separatorOf(text);
  const rows: CsvRow[] = [];
  let error: SyntaxProblem | undefined;
  let start = 0;
  Papa.parse<string[]>(text, {
    delimiter: separator,
    newline: '\n',
    step({ data, errors, meta }): void {
      const end = text[meta.cursor - 1] === '\n' ? meta.cursor - 1 : meta.cursor;
      if (errors[0]) error ??= { message: errors[0].message, start, end: start + 1 };
      if (data.some((value) => value.trim() !== '')) rows.push({ start, end, cells: locateCells(text, start, data) });
      start = meta.cursor;
    },
  });
  return { separator, header: rows[0], rows: rows.slice(1), error };
}

/** The cell under the first of these column names that the header has. */
export function cellOf(table: CsvTable, row: CsvRow, ...columns: string[]): CsvCell | undefined {
  const index = table.header?.cells.findIndex((cell) => columns.includes(cell.value.trim())) ?? -1;
  return row.cells[index];
}

/** Spreadsheets in many locales save with semicolons or tabs. */
function separatorOf(text: string): string {
  const header = /\S.*/.exec(text)?.[0] ?? '';
  return [',', ';', '\t'].find((separator) => header.includes(separator)) ?? ',';
}

function locateCells(text: string, rowStart: number, values: readonly string[]): CsvCell[] {
  let cursor = rowStart;
  return values.map((value) => {
    const quoted = text[cursor] === '"';
    const start = quoted ? cursor + 1 : cursor;
    const end = start + (quoted ? value.replaceAll('"', '""') : value).length;
    cursor = quoted ? end + 1 : end;
    while (quoted && text[cursor] === ' ') cursor += 1;
    cursor += 1;
    return { value, quoted, start, end };
  });
}
