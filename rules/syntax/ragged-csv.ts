import { isMethodsFile } from '../../src/checkpoints/index.js';
import { isUsed } from '../../src/facts/index.js';
import { defineComponentRule, type Problem, type Rule } from '../../src/lint/index.js';
import { graphOf, targetOf } from '../../src/project/index.js';
import type { CsvRow, Document } from '../../src/syntax/index.js';
import { groupBy, plural } from '../../src/util/index.js';
import { lines, TRIP_MODULE } from '../examples.js';
import { sourceDocuments } from '../subjects.js';

const MAX_LISTED_ROWS = 5;

export const raggedCsv: Rule = defineComponentRule({
  id: 'SYN-005',
  name: 'ragged-csv',
  kind: 'validation',
  severity: 'warning',
  summary: 'A CSV row has more or fewer cells than the header, or the file is not separated by commas.',
  explanation:
    'BMAD reads cells by position, so a missing comma or an unquoted one moves every later value into the wrong ' +
    'column. Quote each cell that holds a comma, and keep a comma for each empty one. A trailing comma is only a ' +
    'note. In a table that only a model reads, two more faults are notes: unquoted commas in the last cell, and ' +
    'final columns that most rows leave out. So is any fault in a table that its skill or workflow does not load. A file of elicitation methods is checked by ELI-017.',
  examples: {
    shared: TRIP_MODULE,
    failing: { 'src/data/cities.csv': lines('city,sights,days', 'Rome,Forum, Pantheon,3') },
    passing: { 'src/data/cities.csv': lines('city,sights,days', 'Rome,"Forum, Pantheon",3') },
  },

  subjects: (scope) =>
    sourceDocuments(scope).filter(({ language, path }) => language === 'csv' && !isMethodsFile(path)),
  *check(document, { project, component }) {
    const isLoaded = (): boolean =>
      component.folder !== undefined &&
      graphOf(project)
        .inComponent(component)
        .some((one) => targetOf(one) === document.path && isUsed(one));
    for (const problem of csvProblems(document)) {
      const isForModel = isLookup(document.path) && problem.basis !== 'shifts-nothing';
      yield isForModel ? { ...problem, basis: isLoaded() ? 'read-by-model' : 'not-loaded' } : problem;
    }
  },
});

/** No program of BMAD's reads such a table. */
const isLookup = (file: string): boolean => !/-(?:help|manifest)\.csv$/.test(file) && !isMethodsFile(file);

export function* csvProblems(document: Document): Iterable<Problem> {
  const file = document.path;
  const { separator, header, rows, error } = document.csv();
  if (!header) return;
  if (separator !== ',') {
    const message = `The cells are separated by ${separator === ';' ? 'semicolons' : 'tabs'}, and BMAD reads only commas.`;
    yield { file, span: header, message, hint: 'Save the file as comma-separated values.' };
  } else if (error) {
    const hint = 'End a quoted cell with a quote, and double each quote inside it.';
    yield { file, span: error, message: `Invalid CSV: ${error.message}.`, hint };
  } else {
    const [first, ...others] = [header, ...rows].filter(({ start }) => document.text[start] !== '#');
    if (first) yield* raggedRows(file, first, others);
  }
}

function* raggedRows(file: string, header: CsvRow, rows: readonly CsvRow[]): Iterable<Problem> {
  const width = header.cells.length;
  const isHarmless = (row: CsvRow): boolean =>
    hasOnlyTrailingComma(row, header) || (isLookup(file) && splitsOnlyLastCell(row, width));

  const ragged = rows.filter(({ cells }) => cells.length !== width);
  for (const [count, alike] of groupBy(ragged, ({ cells }) => cells.length)) {
    const advice = count > width ? 'Quote each cell that holds a comma.' : 'Keep a comma for each empty cell.';
    // When most of a table disagrees with its header in the same way, that is one fault.
    if (alike.length > MAX_LISTED_ROWS && 2 * alike.length > rows.length) {
      yield {
        file,
        span: alike[0],
        message: `${alike.length} of the ${rows.length} rows have ${plural(count, 'cell')}, and the header has ${width}.`,
        hint: `${advice} If the rows are right, correct the header.`,
        basis: alike.every(isHarmless) || (isLookup(file) && count < width) ? 'shifts-nothing' : undefined,
        subject: 'most rows',
      };
      continue;
    }
    for (const row of alike) {
      yield {
        file,
        span: row,
        message: `The row has ${plural(count, 'cell')}, and the header has ${width}.`,
        hint: hasOnlyTrailingComma(row, header) ? 'Remove the comma at the end.' : advice,
        basis: isHarmless(row) ? 'shifts-nothing' : undefined,
        subject: row.cells
          .slice(0, 3)
          .map(({ value }) => value)
          .join(),
      };
    }
  }
}

/** Whether the extra cells come from unquoted commas in the last column, which shift no other value. */
function splitsOnlyLastCell({ cells }: CsvRow, width: number): boolean {
  return cells.length > width && cells.every(({ value }, index) => value.startsWith(' ') === index >= width);
}

/** An unquoted comma in a sentence also adds a cell, but then some cell starts with a space. */
function hasOnlyTrailingComma({ cells }: CsvRow, header: CsvRow): boolean {
  const isOneOver = cells.length === header.cells.length + 1 && header.cells.at(-1)?.value !== '';
  return isOneOver && cells.at(-1)?.value === '' && !cells.some(({ value }) => value.startsWith(' '));
}
