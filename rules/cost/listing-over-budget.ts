import { defineModuleRule, type Rule, WHOLE_PROJECT } from '../../src/lint/index.js';
import {
  componentAt,
  componentSummary,
  listingOf,
  moduleSummary,
  onceEach,
  type Project,
} from '../../src/project/index.js';
import { memoizeWeak, total, unique, withCommas } from '../../src/util/index.js';
import { skillFile, TRIP_MODULE } from '../examples.js';

/** What Claude Code and Codex both document for a context window of unknown size. */
const HOST_BUDGET = 8000;

// Each component has its own summary, so that after an edit to one skill no other skill is read again.
const sizesOf = componentSummary('listed', (project, { skills }) =>
  listingOf(project, skills).map(({ name, file, text }) => ({ name, file, size: text.length })),
);
const sizesIn = moduleSummary('listing', (project, module) =>
  unique(module.skills.map(({ file }) => componentAt(module, file))).flatMap((component) =>
    sizesOf(project, component),
  ),
);

const wholeListing = memoizeWeak((project: Project) => {
  const skills = onceEach(project.modules.flatMap((module) => sizesIn(project, module)));
  return {
    size: total(skills, ({ size }) => size),
    count: skills.length,
    longest: skills.sort((a, b) => b.size - a.size)[0],
  };
});

const BUDGET = { '.bmad-lint.yaml': 'budgets: { listing: 100 }\n' };

export const listingOverBudget: Rule = defineModuleRule({
  id: 'CST-001',
  name: 'listing-over-budget',
  kind: 'validation',
  severity: 'warning',
  summary: "The names and descriptions of the project's skills are longer than their budget.",
  explanation:
    'A host keeps this listing in context at all times, and cuts descriptions when it is too long. The agent then ' +
    'fails to pick skills that it has. Set `budgets.listing`, in characters, to get a warning. With none set, a ' +
    'listing over 8,000 characters gets a note: Claude Code and Codex fall back on that budget. The finding is ' +
    'shown once, on the longest description.',
  examples: {
    shared: { ...TRIP_MODULE, ...BUDGET, 'src/plan-trip/SKILL.md': skillFile('plan-trip', 'Ask where to.') },
    failing: { 'src/plan-route/SKILL.md': skillFile('plan-route', 'Ask which way.') },
    passing: {},
  },

  subjects: ({ project, module }) => {
    if (module.skills.length === 0) return [];
    const { longest, ...listing } = wholeListing(project);
    return longest && project.moduleOf(longest.file) === module ? [{ ...listing, longest }] : [];
  },
  *check({ size, count, longest }, { config }) {
    const budget = config.budgets?.listing;
    if (size <= (budget ?? HOST_BUDGET)) return;
    const limit =
      budget === undefined
        ? `a host may cut them at ${withCommas(HOST_BUDGET)}`
        : `the budget is ${withCommas(budget)}`;
    yield {
      file: longest.file,
      message: `The names and descriptions of ${count} skills take ${withCommas(size)} characters, and ${limit}.`,
      hint: `This one is the longest, at ${withCommas(longest.size)}. A skill with \`disable-model-invocation: true\` takes none.`,
      basis: budget === undefined ? 'no-budget' : undefined,
      subject: WHOLE_PROJECT,
    };
  },
});
