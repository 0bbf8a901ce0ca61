import { expect, test } from 'vitest';
import { RULES } from '../../rules/index.js';
import { changed, fixtureFiles, graded, lintFiles } from '../support/findings.js';

const CLEAN = fixtureFiles('registry/clean');
const GUIDE = 'agents/guide.md';
const PORTER = 'agents/porter.md';
const MANIFEST = 'module.yaml';
const PLAN = 'workflows/plan-trip/workflow.md';
const PACK = 'workflows/pack-bags/workflow.yaml';
const STEP = '# Step\n\n## Goal\n\nAsk the traveller.\n';
const FLOW = '# Book\n\nBooks the tickets.\n';
const LIST_BOOK = { [MANIFEST]: [/$/, '  - book\n'] };

const withStep = (name) => ({
  [`workflows/pack-bags/steps/${name}`]: STEP,
  [PACK]: [/$/, `  - steps/${name}\n`],
});

// One fault each, in a module that is otherwise clean. The severity is the same in both presets.
const FAULTS = [
  ['AGT-001 error', { 'agents/driver.txt': '# Driver\n', [MANIFEST]: ['  - porter\n', '  - porter\n  - driver\n'] }],
  ['AGT-002 error', { [GUIDE]: ['name: guide', 'name: guide: rail'] }],
  ['AGT-003 error', { [PORTER]: ['# Porter\n\n', ''] }],
  ['AGT-003 error', { [PORTER]: [/$/, '\n# Second\n\nMore.\n'] }],
  ['AGT-004 error', { [PORTER]: [/^/, 'A draft.\n\n'] }],
  ['AGT-005 error', { [PORTER]: ['## Persona', '## About'] }],
  ['AGT-006 warning', { [PORTER]: ['## Capabilities', '## Links'] }],
  ['AGT-007 warning', { [GUIDE]: ['Write]', 'Teleport]'] }],
  ['AGT-008 error', { [PORTER]: ['pack-bags/workflow', 'pack/workflow'] }],
  ['AGT-101 warning', { [PORTER]: [/Packing adviser.*/, 'x'.repeat(50)] }],
  ['AGT-102 warning', { [PORTER]: [/- \[Write.*/, 'Packs bags.'] }],
  ['AGT-103 note', { [PORTER]: [/$/, '\n## Tips\n\nRoll.\n\n## Tips\n\nFold.\n'] }],
  ['AGT-104 note', { [PORTER]: [/$/, '\n## Tips\n'] }],
  ['WFL-001 error', { 'workflows/book/notes.md': FLOW }],
  ['WFL-001 error', { 'workflows/book/notes.md': FLOW, ...LIST_BOOK }],
  ['WFL-002 error', { 'workflows/book/workflow.md': FLOW, 'workflows/book/steps/.gitkeep': '', ...LIST_BOOK }],
  ['WFL-003 warning', withStep('weigh.md')],
  ['WFL-004 note', withStep('step-04-weigh.md')],
  ['WFL-005 error', { 'workflows/pack-bags/steps/step-02-list.md': ['essentials.csv', 'extras.csv'] }],
  ['WFL-101 error', { [PLAN]: ['# Plan a Trip\n\n', ''] }],
  ['WFL-102 error', { [PLAN]: [/## Purpose\n\n.*\n\n/, ''] }],
  ['WFL-103 error', { [PLAN]: [/$/, '4. [Book](steps/step-04-book.md)\n'] }],
  ['WFL-104 warning', { [PLAN]: [/$/, '\nSee [the aim](#aim).\n'] }],
  ['WFL-105 warning', { [PLAN]: [/$/, '\n<step n="1">Ask.</step>\n<step n="1">Plan.</step>\n'] }],
  ['WFL-201 error', { [PACK]: ['name: pack-bags', 'name: pack: bags'] }],
  ['WFL-202 error', { [PACK]: ['name: pack-bags\n', ''] }],
  ['WFL-203 error', { [PACK]: [/description: .*\n/, ''] }],
  ['WFL-204 error', { [PACK]: [/$/, '  - steps/step-03-weigh.md\n'] }],
  ['WFL-205 warning', { [PACK]: ['- Write', '- Teleport'] }],
  ['MOD-001 error', { [MANIFEST]: null }],
  ['MOD-002 error', { agents: null, 'agents/.gitkeep': '', [MANIFEST]: [/agents:\n.*\n.*\n/, ''] }],
  ['MOD-003 error', { workflows: null, agents: null, 'workflows/.gitkeep': '', [MANIFEST]: [/agents:.*/s, ''] }],
  ['MOD-004 note', { 'README.md': null }],
  ['MOD-101 error', { [MANIFEST]: ['name: trip', 'name: trip: planner'] }],
  ['MOD-102 error', { [MANIFEST]: ['name: trip\n', ''] }],
  ['MOD-103 error', { [MANIFEST]: ['version: 1.0.0\n', ''] }],
  ['MOD-103 error', { [MANIFEST]: ['1.0.0', 'first'] }],
  ['MOD-104 error', { [MANIFEST]: [/description: .*\n/, ''] }],
  ['MOD-105 error', { [MANIFEST]: ['  - porter\n', '  - porter\n  - driver\n'] }],
  ['MOD-106 error', LIST_BOOK],
  ['MOD-107 warning', { [MANIFEST]: [/$/, 'dependencies:\n  - weather\n'] }],
  ['MOD-109 warning', { 'module-help.csv': 'title,text\nPlan,Plans a trip\n' }],
];

// These are about a schema, menu codes and `code`, none of which the format has.
const NOT_IN_THIS_FORMAT = ['AGT-009', 'AGT-010', 'AGT-011', 'AGT-105', 'MOD-108'];

function withFault(changes) {
  const inModule = Object.entries(changes).map(([path, change]) => [`_bmad/trip/${path}`, change]);
  return changed(CLEAN, Object.fromEntries(inModule));
}

test.each(FAULTS)('%s is the only finding for its fault (%#)', (expected, changes) => {
  expect(graded(lintFiles(withFault(changes)))).toEqual([expected]);
  expect(graded(lintFiles(withFault(changes), { preset: 'strict' }))).toEqual([expected]);
});

test('every AGT, WFL and MOD rule is covered', () => {
  const covered = new Set([...FAULTS.map(([expected]) => expected.split(' ')[0]), ...NOT_IN_THIS_FORMAT]);
  expect(covered).toEqual(new Set(RULES.map(({ id }) => id).filter((id) => /^(?:AGT|WFL|MOD)/.test(id))));
});

test('a persona of 51 characters is enough', () => {
  expect(graded(lintFiles(withFault({ [PORTER]: [/Packing adviser.*/, 'x'.repeat(51)] })))).toEqual([]);
});

test.each([
  ['MOD-105', '  - porter\n'],
  ['MOD-106', '  - pack-bags\n'],
])('%s also reports a component that module.yaml leaves out', (id, entry) => {
  const files = withFault({ [MANIFEST]: [entry, ''] });
  expect(graded(lintFiles(files))).toEqual([`${id} warning`]);
  expect(graded(lintFiles(files, { preset: 'strict' }))).toEqual([`${id} error`]);
});

test('the score is the share of applicable compliance checks that pass', () => {
  // With two rules on and two agents, there are four checks.
  const rules = Object.fromEntries(RULES.map(({ id }) => [id, 'off']));
  const config = { rules: { ...rules, 'AGT-005': 'error', 'AGT-104': 'note', 'AGT-008': 'error' } };
  const scoreWith = (changes) => lintFiles(withFault(changes), config).modules[0].score;
  expect(scoreWith({})).toBe(100);
  expect(scoreWith({ [PORTER]: [/$/, '\n## Tips\n\n## Tricks\n'] })).toBe(75);
  expect(scoreWith({ [PORTER]: [/$/, '\n## Tips\n'], [GUIDE]: ['## Persona', '## About'] })).toBe(50);
  expect(scoreWith({ [PORTER]: ['pack-bags/workflow', 'pack/workflow'] })).toBe(100);
});
