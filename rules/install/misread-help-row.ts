import { HELP_HEADER, OFFICIAL_SETTINGS } from '../../src/formats/index.js';
import { settingsIn, unitsOf } from '../../src/formats/skills/index.js';
import { defineModuleRule, type Rule } from '../../src/lint/index.js';
import { cellOf, hasByteOrderMark } from '../../src/syntax/index.js';
import { closest, suggest } from '../../src/util/index.js';
import { lines } from '../examples.js';
import { documentsOf } from '../subjects.js';
import { INSTALLABLE } from './examples.js';
import { customManifests, customSource } from './subjects.js';

export const misreadHelpRow: Rule = defineModuleRule({
  id: 'INS-007',
  name: 'misread-help-row',
  kind: 'validation',
  severity: 'warning',
  summary: "BMAD's installer drops or misreads a row of `module-help.csv`.",
  explanation:
    'The installer splits the file into lines before it reads cells, so a cell cannot hold a line break. It ' +
    'recognises the header only by its start, `module,`, so it treats the header as a row if it is quoted or ' +
    "follows a byte order mark. It reads cells by position, so the classic format's columns put the phase where the " +
    'skill belongs. An `output-location` that misspells a setting makes the help look in the wrong place. A row ' +
    'with too few cells is SYN-005.',
  examples: {
    shared: INSTALLABLE,
    failing: {
      'src/module-help.csv': lines(HELP_HEADER, 'Trip,plan,Plan,PT,"Plans a trip,', 'day by day",,,anytime,,,false,,'),
    },
    passing: {},
  },

  subjects: (scope) =>
    customSource(scope).flatMap(() =>
      documentsOf(scope, [
        ...new Set(unitsOf(scope.project, scope.module).flatMap(({ catalogue }) => catalogue ?? [])),
      ]),
    ),
  *check(document, scope) {
    const file = document.path;
    const table = document.csv();
    const { header, rows, error, separator } = table;
    if (!header || error || separator !== ',') return;
    const [first, second] = header.cells;
    if (first?.value === 'module' && (first.quoted || (hasByteOrderMark(document) && header.start === 0))) {
      const [cause, hint] = first.quoted
        ? ['in quotes', 'Remove the quotes.']
        : ['after a byte order mark', 'Save the file as UTF-8 without one.'];
      yield {
        file,
        span: header,
        message: `The header is ${cause}, so the installer adds it to the help as a row.`,
        hint,
      };
    }
    if (second?.value === 'phase')
      yield {
        file,
        span: header,
        message: "These are the classic format's columns, and the installer reads each phase as a skill.",
        hint: `Use ${HELP_HEADER}`,
      };
    // The parsed table leaves out empty rows, but the installer keeps them.
    for (const { 0: commas, index: start } of document.text.matchAll(/^,{11,}$/gm))
      yield {
        file,
        span: { start, end: start + commas.length },
        message: 'This row is empty, so the help gets an entry with no name.',
        hint: 'Delete it.',
      };
    const settings = [
      ...customManifests(scope).flatMap(({ data }) => settingsIn(data).map(({ key }) => key)),
      ...OFFICIAL_SETTINGS,
    ];
    for (const row of rows.filter(({ start }) => document.text[start] !== '#')) {
      if (document.text.startsWith('module,', row.start))
        yield {
          file,
          span: row,
          message: 'This row starts with "module,", so the installer takes it for a header and drops it.',
          hint: "Write the module's name in the first cell.",
          subject: row.cells[1]?.value,
        };
      const broken = row.cells.find(({ value }) => value.includes('\n'));
      if (broken)
        yield {
          file,
          span: broken,
          message: 'This cell holds a line break, so the installer cuts or drops its row.',
          subject: row.cells[1]?.value,
        };
      const location = cellOf(table, row, 'output-location');
      for (const name of location?.value.match(/(?<=^|[|{])\w+_\w+(?=$|[|}/])/g) ?? []) {
        const meant = settings.includes(name) ? undefined : closest(name, settings, 2);
        if (meant) yield { file, span: location, message: `There is no setting ${name}.`, hint: suggest(meant) };
      }
    }
  },
});
