import { defineComponentRule, type Rule } from '../../src/lint/index.js';
import { costOf, runnablesOf } from '../../src/project/index.js';
import { baseName, withCommas } from '../../src/util/index.js';
import { skillFile, TRIP_MODULE } from '../examples.js';

const WHEN = { entry: 'on starting', run: 'in its longest run' } as const;

export const componentOverBudget: Rule = defineComponentRule({
  id: 'CST-002',
  name: 'component-over-budget',
  kind: 'validation',
  severity: 'warning',
  summary: 'A skill, a workflow or an agent loads more tokens than its budget.',
  explanation:
    "What a skill, agent or workflow loads leaves less of the agent's context for the work. `budgets.entry` limits the tokens " +
    'loaded on starting it, and `budgets.run` those along any one path through it. The figures are estimates, and ' +
    'nothing is counted until a budget is set.',
  examples: {
    shared: { ...TRIP_MODULE, '.bmad-lint.yaml': 'budgets: { entry: 40 }\n' },
    failing: {
      'src/plan-trip/SKILL.md': skillFile(
        'plan-trip',
        'It is very important that you take the time to ask the traveller, in a friendly way, where it is that',
        'they would like to go, because you cannot plan a trip without that.',
      ),
    },
    passing: { 'src/plan-trip/SKILL.md': skillFile('plan-trip', 'Ask where to.') },
  },

  subjects: ({ module, component, config: { budgets } }) =>
    (budgets?.entry ?? budgets?.run) === undefined ? [] : runnablesOf(module, component),
  *check(runnable, { project, config }) {
    const cost = costOf(project, runnable);
    for (const key of ['entry', 'run'] as const) {
      const budget = config.budgets?.[key];
      const heaviest = cost.files.find(({ entry }) => entry || key === 'run');
      if (budget === undefined || cost[key] <= budget || !heaviest) continue;
      yield {
        file: runnable.file,
        message: `${cost.name} loads about ${withCommas(cost[key])} tokens ${WHEN[key]}, and the budget is ${withCommas(budget)}.`,
        hint: `The heaviest file is ${baseName(heaviest.path)}. \`bmad-lint cost ${cost.name}\` lists them all.`,
        subject: key,
      };
    }
  },
});
