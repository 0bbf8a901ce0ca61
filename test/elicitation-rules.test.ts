import { expect, test } from 'vitest';
import { CODEX, ROUTE_SECTION, stateWith, templateWith, V4_CORE } from '../rules/elicitation/examples.js';
import { lines, skillFile, TRIP_MODULE } from '../rules/examples.js';
import { isMenuHandlerLine } from '../src/checkpoints/step-menu.js';
import { lint, memoryTree } from '../src/index.js';

const found = (files) =>
  lint(memoryTree(files))
    .findings.filter(({ rule, severity }) => rule.startsWith('ELI') || severity !== 'note')
    .map(({ rule, severity }) => `${rule} ${severity}`);

const template = (...rows) => ({ ...V4_CORE, ...templateWith(...rows) });
const skill = (...body) => ({ ...TRIP_MODULE, 'src/plan/SKILL.md': skillFile('plan', ...body) });
const methods = (...rows) => ({
  ...TRIP_MODULE,
  'src/elicitation/SKILL.md': skillFile('elicitation', 'Offer five methods.'),
  'src/elicitation/assets/methods.csv': lines('num,method_name', '1,a', '2,b', '3,c', '4,d', ...rows),
});
const bypass = (fields) => stateWith({ elicitation_completed: { analyst: false }, ...fields });
const MENU = '[A] Advanced Elicitation [C] Continue';

test.each([
  ['sections that are a map', template('sections:', '  route: {}'), ['ELI-001 warning']],
  ['a nested section that is text', template(...ROUTE_SECTION, '    sections: [outward]'), ['ELI-001 note']],
  ['a template that is not YAML', template('sections: a: b'), ['ELI-001 note']],
  ['a template whose indentation is broken', template(...ROUTE_SECTION, '   title: Route'), ['ELI-001 warning']],
  ['a template with no sections', template('template:', '  id: gate'), []],
  [
    'a quoted flag under configured elicitation',
    template('workflow: { elicitation: true }', 'sections: [{ id: a, elicit: "true" }]'),
    ['ELI-002 warning'],
  ],
  ['a section with only a title', template('sections: [{ title: Route }]'), ['ELI-003 note']],
  [
    'one id under two parents',
    template('sections: [{ name: a, sections: [{ id: x }] }, { id: b, sections: [{ id: x }] }]'),
    [],
  ],
  ['an unknown mode', template('workflow: { mode: interactiv }'), ['ELI-005 note']],
  ['an undefined menu', template(...ROUTE_SECTION, '    custom_elicitation: route-menu'), ['ELI-007 warning']],
  ['state that is not JSON', { '.codex/state/workflow.json': '{ "current_phase": ' }, ['ELI-009 error']],
  ['state that is not text', { '.codex/state/workflow.json': new Uint8Array([0, 1]) }, ['SYN-003 error']],
  ['a list of completed phases for a map', stateWith({ elicitation_completed: ['analyst'] }), ['ELI-009 error']],
  ['state in its earlier place', { '.codex/state/runtime/workflow.json': '{}' }, ['ELI-012 warning']],
  ['a phase before the current one', bypass({ completed_phases: [] }), ['ELI-010 error']],
  ['a bypass in yolo mode', bypass({ operation_mode: 'yolo' }), ['ELI-010 note']],
  ['a logged bypass', bypass({ violation_log: [{ phase: 'analyst' }] }), ['ELI-010 note']],
  ['a bypass logged for another phase', bypass({ violation_log: [{ phase: 'pm' }] }), ['ELI-010 error']],
  ['the phase in progress', bypass({ current_phase: 'analyst', completed_phases: [] }), []],
  ['an entry that names its agent', stateWith({ elicitation_history: [{ agent: 'analyst', timestamp: 't' }] }), []],
  ['an entry with no phase', stateWith({ elicitation_history: [{ timestamp: 't' }] }), ['ELI-011 warning']],
  [
    'discovery with no entry',
    stateWith({
      elicitation_required: undefined,
      elicitation_completed: { discovery: true, analyst: true, pm: false },
    }),
    ['ELI-011 note'],
  ],
  ["a phase's alias", stateWith({ current_phase: 'prp', elicitation_required: { prp_creator: true } }), []],
  ['modes that agree', stateWith({ workflow_mode: 'batch', operation_mode: 'batch' }), []],
  ['five methods in a CSV file', methods('5,e'), []],
  ['a repeated method', methods('5,A'), ['ELI-017 warning']],
  ['a quote left open', methods('5,"e'), ['ELI-017 warning']],
  ['a ragged row', methods('5,e,f'), ['ELI-017 warning']],
  ['an option with no handler', skill(MENU, '', '- IF C: Book it.'), ['ELI-018 warning']],
  ['a handler in other words', skill(MENU, '', '- IF C: Book it.', '- When they pick A, dig deeper.'), []],
  ['a variable in a handler', skill('- IF C: Read fully and follow: {nextStepFile}'), ['ELI-018 warning']],
  ['a variable off the menu', skill('Load {routeFile}.', '', '- IF C: Book it.'), ['REF-004 warning']],
])('%s', (_, files, findings) => {
  expect(found(files)).toEqual(findings);
});

test.each([
  ['Load the template.', 1],
  ['Load .codex/templates/route.md.', 1],
  ['Load Trips/templates/route.md.', 0],
])('a listed template that is missing, in an agent that says: %s', (sentence, count) => {
  const yaml = ['agent:', '  id: pm', `  step: first: ${sentence}`, 'dependencies:', '  templates:', '    - route.md'];
  const files = { ...CODEX, '.codex/agents/pm.md': lines('# pm', '', '```yaml', ...yaml, '```') };
  expect(found(files).filter((finding) => finding === 'ELI-016 warning')).toHaveLength(count);
});

test.each([
  ['CODEX', CODEX],
  ['a module at the root', { 'module.yaml': lines('code: trip'), 'plan/SKILL.md': skillFile('plan', 'Plan it.') }],
  ["BMAD's skills in a tool's folder", { '.claude/skills/bmad-plan/SKILL.md': skillFile('bmad-plan', 'Plan it.') }],
  ["another tool's .codex", { ...TRIP_MODULE, '.codex/agents/reviewer.md': 'Review it.', '.codex/config.toml': '=' }],
])('a state beside %s adds its own findings and changes no others', (_, files) => {
  const all = (tree) => lint(memoryTree(tree)).findings.map(({ rule, file }) => `${rule} ${file}`);
  const expected = [...all(files), 'ELI-010 .codex/state/workflow.json'];
  expect(all({ ...files, ...bypass() }).sort()).toEqual(expected.sort());
});

test.each([
  ['- IF A: Dig deeper', true],
  ["#### If 'P' (Party Mode):", true],
  ['- **If C:** Go on', true],
  ["- When 'A' selected: Dig deeper", true],
  ['- IF Any other: help', false],
  ['If A traveller asks, help', false],
])('%s is a handler: %s', (line, isHandler) => {
  expect(isMenuHandlerLine(line)).toBe(isHandler);
});
