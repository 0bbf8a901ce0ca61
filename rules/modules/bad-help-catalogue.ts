import { HELP_HEADER } from '../../src/formats/index.js';
import { defineComponentRule, type Rule } from '../../src/lint/index.js';
import { cellOf } from '../../src/syntax/index.js';
import { baseName, closest } from '../../src/util/index.js';
import { lines, skillFile, TRIP_MODULE } from '../examples.js';
import { basisIfSelfInstalled } from '../install/subjects.js';
import { sourceDocuments } from '../subjects.js';

const HEADERS = [
  HELP_HEADER,
  HELP_HEADER.replace('preceded-by,followed-by', 'after,before'),
  'module,phase,name,code,sequence,workflow-file,command,required,agent,options,description,output-location,outputs',
];
const TARGET_COLUMNS = ['skill', 'action', 'args', 'display-name', 'workflow-file', 'command', 'name'];

export const badHelpCatalogue: Rule = defineComponentRule({
  id: 'MOD-109',
  name: 'bad-help-catalogue',
  kind: 'validation',
  severity: 'warning',
  summary: '`module-help.csv` has a header that BMAD does not know, or uses a menu code twice.',
  explanation:
    'The installer reads the columns by position, so another header puts values in the wrong place. A repeated ' +
    'code leaves the user unable to choose one of its rows. More columns at the end are fine. The header of a ' +
    'catalogue that a skill keeps for its own use is only a note, as is that of a module that installs itself.',
  examples: {
    shared: { ...TRIP_MODULE, 'src/plan/SKILL.md': skillFile('plan', 'Ask where to.') },
    failing: {
      'src/module-help.csv': lines(
        HELP_HEADER,
        'Trip,plan,Plan,PT,Plan a trip,new,,,,,false,,',
        'Trip,plan,Replan,PT,Change a trip,edit,,,,,false,,',
      ),
    },
    passing: {
      'src/module-help.csv': lines(
        HELP_HEADER,
        'Trip,plan,Plan,PT,Plan a trip,new,,,,,false,,',
        'Trip,plan,Replan,RT,Change a trip,edit,,,,,false,,',
      ),
    },
  },

  subjects: (scope) =>
    sourceDocuments(scope).filter(
      ({ path }) => baseName(path) === 'module-help.csv' && scope.module.roleOf(path) === 'prompt',
    ),
  *check(document, scope) {
    const file = document.path;
    const table = document.csv();
    if (!table.header || table.error) return;
    const written = table.header.cells
      .map(({ value }) => value.trim())
      .join()
      .replace(/,$/, '');
    // Extra columns after the known ones are harmless.
    if (!HEADERS.some((header) => `${written},`.startsWith(`${header},`))) {
      const hint = `Use ${closest(written, HEADERS, written.length + HELP_HEADER.length)}`;
      const isOwnFormat = scope.component.folder !== undefined && !scope.component.holds(scope.module.manifest ?? '');
      const basis = isOwnFormat ? 'own-format' : basisIfSelfInstalled(scope);
      yield { file, span: table.header, message: "This is not a header that BMAD's installer knows.", hint, basis };
    }
    const targets = new Map<string, string>();
    for (const row of table.rows) {
      const code = cellOf(table, row, 'menu-code', 'code');
      if (!code?.value.trim() || document.text[row.start] === '#') continue;
      const target = TARGET_COLUMNS.map((column) => cellOf(table, row, column)?.value).join();
      const first = targets.get(code.value) ?? target;
      targets.set(code.value, first);
      // One command may be listed in several phases.
      if (first !== target)
        yield {
          file,
          span: code,
          message: `The menu code ${code.value} is already used by another row.`,
          hint: 'Give each row its own.',
          basis: 'shared-code',
        };
    }
  },
});
