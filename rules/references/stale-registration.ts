import { HELP_HEADER } from '../../src/formats/index.js';
import { defineComponentRule, type Rule } from '../../src/lint/index.js';
import type { Files } from '../../src/tree/index.js';
import { baseName } from '../../src/util/index.js';
import { lines, TRIP_MODULE } from '../examples.js';
import { entrylessFolders } from '../workflows/entries.js';
import { brokenWhere, isInAgentList, reportBroken } from './broken.js';
import { planSkill } from './examples.js';
import { unlisted } from './unlisted.js';

const TEAM_FILE = /\/(?:agent-)?teams\/[^/]+\.ya?ml$/;

const help = (skill: string): Files => ({
  'src/module-help.csv': lines(HELP_HEADER, `Trip,${skill},Plan a trip,PT,Plans a trip,,,anytime,,,false,,`),
});

export const staleRegistration: Rule = defineComponentRule({
  id: 'MOD-106',
  name: 'stale-registration',
  kind: 'validation',
  severity: 'error',
  tags: ['references'],
  summary: 'A list of the module’s skills, agents or workflows names one that does not exist.',
  explanation:
    'The rule checks `module-help.csv`, team files, a plugin’s `marketplace.json` and `plugin.json`, and `workflows` in a ' +
    'registry-format `module.yaml`. In that format, a workflow that the list leaves out gets a warning. ' +
    'An installed team file gets a note, since only the bundler reads teams, and it reads them from the source.',
  examples: {
    shared: { ...TRIP_MODULE, ...planSkill('Ask where to.') },
    failing: help('plan-trip'),
    passing: help('plan'),
  },
  subjects: (scope) => [scope],
  check: (scope) => [
    ...brokenWhere((entry, holder, module) => holder === 'list' && !isInAgentList(entry, module))(scope)
      // A folder that only lacks its entry is WFL-001.
      .filter(({ text }) => !entrylessFolders(scope).some((folder) => baseName(folder) === text))
      .flatMap((reference) => [...reportBroken(reference, scope)])
      .map((problem) =>
        scope.module.installed && TEAM_FILE.test(problem.file) ? { ...problem, basis: 'installed-team' } : problem,
      ),
    ...unlisted(scope, 'workflows'),
  ],
});
