import {
  countOf,
  type Finding,
  isFixable,
  type LintResult,
  type ModuleResult,
  type Severity,
  scoreToShow,
} from '../lint/index.js';
import type { Documents } from '../syntax/index.js';
import {
  alignColumns,
  andMore,
  type Display,
  groupBy,
  loopPath,
  plural,
  printable,
  shortened,
  stemOf,
  summedUp,
  unique,
  widthOf,
  wrapped,
} from '../util/index.js';
import { byCause } from './causes.js';
import { mostImportantFirst } from './importance.js';
import { severitiesInWords, upstreamInWords } from './wording.js';

const EXCERPT_WIDTH = 110;
const EXCERPT_MARGIN = '    │ '.length;
/** The columns that are kept before the carets, when the start of the line is cut. */
const LEAD_WIDTH = 20;
const MAX_FINDINGS = 20;
const MAX_ROWS = 8;

export interface PrettyOptions extends Display {
  /** The linted files, for the source line under each finding. */
  readonly documents: Documents;
  /** The severities to list. The others are only counted. */
  readonly listed: readonly Severity[];
}

export function prettyReport(result: LintResult, options: PrettyOptions): string {
  if (result.existing && result.summary.files + result.modules.length + result.findings.length === 0)
    return 'The change touches no module.\n';
  const listed = result.findings.filter((finding) => options.listed.includes(finding.severity));
  const upstream = upstreamInWords(result);
  const blocks = [
    prettyFindings(listed, options),
    loopList(result, options),
    // A hook that has nothing to report says so in one line.
    result.existing && listed.length === 0 ? '' : moduleTable(result, options),
    [totals(result, options), ...(upstream ? [options.colors.dim(upstream)] : [])].join('\n'),
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}

/** The findings alone, grouped by file, each cause once. */
export function prettyFindings(findings: readonly Finding[], options: Omit<PrettyOptions, 'listed'>): string {
  const causes = byCause(findings);
  const important = mostImportantFirst(causes.map(({ finding }) => finding));
  const unlisted = new Set(options.isBrief && causes.length > MAX_FINDINGS + 1 ? important.slice(MAX_FINDINGS) : []);
  const listed = causes.filter(({ finding }) => !unlisted.has(finding));
  const blocks = [...groupBy(listed, ({ finding }) => finding.file)].map(([file, inFile]) => {
    const described = inFile.flatMap(({ finding, others }) => [
      ...describe(finding, options),
      ...otherPlaces(finding, others, options),
    ]);
    return [options.colors.underline(printable(file)), ...described].join('\n');
  });
  const rest = causes.flatMap(({ finding, others }) => (unlisted.has(finding) ? [finding, ...others] : []));
  return [...blocks, ...(rest.length > 0 ? [andMore(severitiesInWords(rest, 'more '))] : [])].join('\n\n');
}

function describe(finding: Finding, { documents, colors, width }: Omit<PrettyOptions, 'listed'>): string[] {
  const { line, column, severity, message, rule, hint } = finding;
  const paint = { error: colors.red, warning: colors.yellow, note: colors.cyan }[severity];
  const rows = [`  ${line}:${column}  ${paint(severity)}  ${printable(message)}  ${colors.dim(rule)}`];
  const source = documents.get(finding.file)?.lines().textOf(line) ?? '';
  if (source.trim() !== '') {
    const { text, marker } = excerpt(printable(source), finding, Math.min(EXCERPT_WIDTH, width - EXCERPT_MARGIN));
    rows.push(`    ${colors.dim('│')} ${text}`, `    ${colors.dim('│')} ${paint(marker)}`);
  }
  return hint ? [...rows, ...wrapped(`    ${colors.green(printable(hint))}`, width, 4)] : rows;
}

function otherPlaces({ cause }: Finding, others: readonly Finding[], display: Display): string[] {
  if (others.length === 0) return [];
  const { dim } = display.colors;
  const rows = [...groupBy(others, ({ file }) => file)].map(
    ([file, inFile]) => `      ${dim(printable(`${file}:${unique(inFile.map(({ line }) => line)).join(', ')}`))}`,
  );
  const title = printable(`${cause} is also needed in ${plural(others.length, 'other place')}:`);
  return [`    ${dim(title)}`, ...summedUp(rows, MAX_ROWS, display)];
}

/** Prompts have very long lines, so only the part around the carets is shown. */
function excerpt(
  source: string,
  { line, column, endLine, endColumn }: Finding,
  room: number,
): { text: string; marker: string } {
  const before = source.slice(0, column - 1).trimStart();
  const marked = source.slice(column - 1, endLine === line ? endColumn - 1 : undefined);
  const spare = room - 1 - widthOf(marked.slice(0, room));
  const leadWidth = Math.min(room / 2, Math.max(LEAD_WIDTH, spare));
  const lead = widthOf(before.slice(-2 * room)) <= spare ? before : shortened(before, Math.floor(leadWidth), 'end');
  const rest = shortened(source.slice(column - 1).trimEnd(), room - widthOf(lead));
  const carets = Math.min(widthOf(marked.slice(0, room)), widthOf(rest));
  return { text: lead + rest, marker: ' '.repeat(widthOf(lead)) + '^'.repeat(Math.max(1, carets)) };
}

/** Lists the intentional loops, except when a change is checked, where they would be repeated on every commit. */
function loopList({ modules, existing }: LintResult, options: PrettyOptions): string {
  if (existing || !options.listed.includes('warning')) return '';
  const rows = modules.flatMap(({ intentionalLoops }) =>
    intentionalLoops.map(({ steps, reason, maxIterations }) => {
      const bound = maxIterations === undefined ? '' : `, at most ${plural(maxIterations, 'time')}`;
      return options.colors.dim(printable(`Intentional loop: ${loopPath(steps.map(stemOf))} (${reason}${bound})`));
    }),
  );
  return summedUp(rows, MAX_ROWS, options).join('\n');
}

function moduleTable(result: LintResult, display: Display): string {
  const cellsOf = (module: ModuleResult): string[] => {
    const { name, path, layout, installed, findings } = module;
    const score = scoreToShow(module, result.existing);
    const counts = [plural(countOf(findings, 'error'), 'error'), plural(countOf(findings, 'warning'), 'warning')];
    const kind = installed ? `${layout}, installed` : layout;
    return [printable(name), printable(path), kind, ...counts, score === undefined ? '' : `score ${score}`];
  };
  const rows = result.modules.map(cellsOf);
  const whole = alignColumns(rows);
  // The folder and the format are the least needed, and `modules` shows them.
  const narrow = () =>
    alignColumns(
      rows.map(([name = '', , , ...counts]) => [name, ...counts]),
      display.width,
    );
  const lines = whole.every((line) => widthOf(line) <= display.width) ? whole : narrow();
  return summedUp(lines, MAX_FINDINGS, display).join('\n');
}

function totals({ summary, findings, existing }: LintResult, { colors, listed }: PrettyOptions): string {
  const { errors, warnings, notes, files } = summary;
  const listsExisting = existing?.slice(0, 1).some((finding) => findings.includes(finding));
  const age = existing && !listsExisting ? 'new ' : '';
  const counts =
    errors + warnings === 0
      ? `No ${age}errors or warnings`
      : `${plural(errors, `${age}error`)} and ${plural(warnings, `${age}warning`)}`;
  const paint = (errors > 0 && colors.red) || (warnings > 0 && colors.yellow) || colors.green;
  const fixable = findings.filter(isFixable).length;
  // Fixes that follow a rename need the same flags, because only a run that compares two states knows of the rename.
  const aboutFixes = fixable > 0 ? ` ${existing ? 'The same command with --fix' : '--fix'} mends ${fixable}.` : '';
  const howToList = listed.includes('note') ? '' : ' (list with --notes)';
  const aboutNotes = notes > 0 ? colors.dim(` ${plural(notes, 'note')}${howToList}.`) : '';
  const older = `${plural(existing?.length ?? 0, 'finding')} from before the change`;
  const aboutExisting = existing?.length
    ? colors.dim(listsExisting ? ` That includes ${older}.` : ` ${older} (list with --all).`)
    : '';
  return `${paint(`${counts} in ${plural(files, 'file')}.`)}${aboutFixes}${aboutNotes}${aboutExisting}`;
}
