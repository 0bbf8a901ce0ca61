import { lint, memoryTree } from '../../src/index.js';

export { lines, skillFile, TRIP_MODULE } from '../../rules/examples.js';
export { FIRST_STEP, LAST_STEP, PLAN_FILE, planSkill, stepFile, TWO_STEPS } from '../../rules/references/examples.js';

const OF_THE_GRAPH = /^(?:REF|CYC|AGT-008|WFL-(?:005|103|104|204)|MOD-10[56])/;

export const findingsIn = (files) => lint(memoryTree(files)).findings.filter(({ rule }) => OF_THE_GRAPH.test(rule));

/** The errors and warnings about references and cycles, each as `severity rule`. */
export const alarmsIn = (files) =>
  findingsIn(files)
    .filter(({ severity }) => severity !== 'note')
    .map(({ severity, rule }) => `${severity} ${rule}`);
