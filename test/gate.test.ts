import { execFile } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { promisify } from 'node:util';
import { describe, expect, test } from 'vitest';
import { lines } from '../rules/examples.js';
import { CLI, cleanEnv, tempFolder } from './support/project.js';

const STATE = '.codex/state/workflow.json';
const TEMPLATES = {
  'brief.yaml': lines(
    'sections:',
    '  - { id: goal, title: Goal, elicit: true }',
    '  - id: party',
    '    sections:',
    '      - { id: adults, title: Adults, elicit: true }',
    '      - { id: children, condition: Children come too, elicit: true }',
  ),
  'route.yaml': lines('sections:', '  - { id: legs, elicit: true }'),
};

function project(files = {}) {
  const folder = tempFolder({ ...TEMPLATES, ...files });
  const gate = (...args) => folder.run(['gate', ...args]);
  return {
    ...folder,
    gate,
    json: (...args) => gate(...args, '--format', 'json').json(),
    state: () => JSON.parse(folder.read(STATE)),
  };
}

function started(files = {}, ...flags) {
  const folder = project(files);
  expect(folder.gate('init', 'brief=brief.yaml', 'route=route.yaml', 'booking', ...flags).status).toBe(0);
  return folder;
}

const stateFindings = (folder) =>
  folder
    .run(['--format', 'json'])
    .json()
    .findings.filter(({ rule, severity }) => rule.startsWith('ELI') || severity !== 'note')
    .map(({ rule, severity }) => `${rule} ${severity}`);

test('a three-phase workflow is blocked at each phase until its sections are approved', () => {
  const folder = started();
  const { gate, json, state } = folder;
  expect(gate('advance', 'route').status).toBe(3);
  const menu = json('menu');
  expect(menu).toMatchObject({ version: 1, gate: 'closed', sections: ['goal'], open: ['goal', 'party/adults'] });
  expect(menu.options.map(({ number }) => number)).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 9]);

  expect(gate('record', '2', '--response', 'Rain').stdout).toContain(menu.options[1].questions[0]);
  expect(json('record', 'Make', 'it', 'shorter').open).toEqual(['goal', 'party/adults']);
  expect(json('record', '9', '--by', 'Test').open).toEqual(['party/adults']);
  expect(gate('advance', 'route').status).toBe(3);
  gate('record', 'proceed');
  expect(json('advance', 'booking')).toMatchObject({ advanced: false, blockedBy: 'route', phase: 'brief' });
  expect(gate('advance', 'route').status).toBe(0);

  for (const next of [['booking'], []]) {
    expect(gate('advance', ...next).status).toBe(3);
    gate('record', '9');
    expect(gate('advance', ...next).status).toBe(0);
  }
  expect(state()).toMatchObject({
    status: 'completed',
    completed_phases: ['brief', 'route', 'booking'],
    elicitation_completed: { brief: true, route: true, booking: true },
    bmad_lint: { version: 1 },
  });
  expect(state().violation_log.map(({ phase }) => phase)).toEqual(['brief', 'brief', 'route', 'route', 'booking']);
  expect(state().elicitation_history.slice(0, 3)).toMatchObject([
    { section: 'goal', method_selected: menu.options[1].label, user_response: 'Rain', completed: false },
    { method_selected: 'feedback', user_response: 'Make it shorter', completed: false },
    { method_selected: 'proceed', completed: true, by: 'Test' },
  ]);
  expect(stateFindings(folder)).toEqual([]);
}, 60_000);

test('records made at the same time are all kept', async () => {
  const folder = started();
  const notes = ['a', 'b', 'c', 'd', 'e', 'f'];
  const options = { cwd: folder.root, env: cleanEnv };
  await Promise.all(notes.map((note) => promisify(execFile)(process.execPath, [CLI, 'gate', 'record', note], options)));
  expect(
    folder
      .state()
      .elicitation_history.map((entry) => entry.user_response)
      .sort(),
  ).toEqual(notes);
  expect(readdirSync(folder.path('.codex/state'))).toEqual(['workflow.json']);
}, 60_000);

test('batch mode stops once for a phase, and going back needs no approval', () => {
  const { gate, json } = started({}, '--mode', 'batch');
  expect(json('record', '9')).toMatchObject({ gate: 'open', recorded: { sections: ['goal', 'party/adults'] } });
  gate('advance');
  expect(gate('status', '--check').status).toBe(3);
  expect(json('advance', 'brief')).toMatchObject({ advanced: true, phase: 'brief', violations: 0 });
  gate('advance');
  expect(json('advance', 'route')).toMatchObject({ advanced: true, gate: 'closed', violations: 0 });
});

test('a flag set by hand does not open a gate that has a template', () => {
  const { gate, state, write } = started();
  write({ [STATE]: JSON.stringify({ ...state(), elicitation_completed: { brief: true } }) });
  expect(gate('advance').status).toBe(3);
  expect(gate('advance', '--template', 'route.yaml').stderr).toContain('already uses brief.yaml');
});

test('a refused attempt does not excuse a later bypass by hand', () => {
  const folder = started();
  folder.gate('advance');
  folder.write({ [STATE]: JSON.stringify({ ...folder.state(), current_phase: 'route' }) });
  expect(stateFindings(folder)).toEqual(['ELI-010 error']);
});

describe('yolo', () => {
  test('passes and is logged', () => {
    const folder = started();
    expect(folder.json('advance', '--yolo')).toMatchObject({ advanced: true, bypassed: ['brief'], gate: 'closed' });
    folder.gate('record', '#yolo');
    expect(folder.gate('advance').status).toBe(0);
    expect(folder.state()).toMatchObject({
      mode_changes: [{ from_mode: 'interactive', to_mode: 'yolo' }],
      violation_log: ['brief', 'route'].map((phase) => ({ phase, mode: 'yolo', violation_type: 'elicitation_bypass' })),
    });
    expect(stateFindings(folder)).toEqual(['ELI-010 note', 'ELI-010 note']);
  });

  test('at the last phase finishes the workflow for good', () => {
    const { gate, json } = project();
    gate('init', 'booking');
    gate('advance', '--yolo');
    expect(gate('status', '--check').status).toBe(0);
    expect(json('advance')).toMatchObject({ advanced: true, finished: true, phase: 'booking', violations: 1 });
  });

  test('is refused in every form when the configuration forbids it', () => {
    const { gate, state, write } = started({ '.bmad-lint.yaml': 'elicitation: { allowYolo: false }' });
    const refusal = expect.stringContaining('forbids yolo');
    expect(gate('record', '#yolo')).toMatchObject({ status: 2, stderr: refusal });
    expect(gate('init', '--mode', 'yolo', '--state', 'other.json')).toMatchObject({ status: 2, stderr: refusal });
    expect(gate('advance', '--yolo')).toMatchObject({ status: 3, stderr: refusal });
    write({ [STATE]: JSON.stringify({ ...state(), operation_mode: 'yolo' }) });
    expect(gate('advance')).toMatchObject({ status: 3, stderr: refusal });
  });
});

test("another tool's state keeps its own fields, byte for byte", () => {
  const kept = '\uFEFF{\r\n\t"run": 12345678901234567890, "note": "caf\\u00e9",\r\n\t"current_phase": ';
  const { gate, read } = project({ [STATE]: `${kept}"prp-creator"\r\n}\r\n` });
  expect(gate('advance', 'dev', '--template', 'route.yaml').status).toBe(3);
  gate('record', '9');
  expect(gate('advance', 'dev').status).toBe(0);
  expect(read(STATE).startsWith(`${kept}"dev",\r\n\t"`)).toBe(true);
  expect(read(STATE)).not.toMatch(/[^\r]\n/);
  expect(JSON.parse(read(STATE).slice(1)).elicitation_history).toMatchObject([{ section: 'legs' }]);
});

test.each([
  ['cut short', '{ "current_phase": "pm", ', 'not valid JSON'],
  ['empty', '', 'not valid JSON'],
  ['wrongly typed', '{ "current_phase": "pm", "elicitation_history": {} }', 'workflow.json:1:'],
  ['from a later version', '{ "current_phase": "pm", "bmad_lint": { "version": 2 } }', 'Upgrade bmad-lint'],
])('a state that is %s is reported and never overwritten', (_, text, message) => {
  const { gate, read } = project({ [STATE]: text });
  expect(gate('record', '9')).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  expect(gate('init').status).toBe(2);
  expect(read(STATE)).toBe(text);
});

test.each([
  [['status'], 'gate init'],
  [['advance'], 'gate init'],
  [['init', 'a=gone.yaml'], 'Cannot read gone.yaml'],
  [['init', 'a=broken.yaml'], 'broken.yaml:1:'],
  [['init', 'a', 'A'], 'given twice'],
  [['init', '--state', '../state.json'], 'outside the project'],
])('gate %j fails with a way out, and creates nothing', (args, message) => {
  const { gate, path } = project({ 'broken.yaml': 'sections: a: b' });
  expect(gate(...args)).toMatchObject({ status: 2, stderr: expect.stringContaining(message) });
  expect(existsSync(path('.codex'))).toBe(false);
});

test('a slip in an answer, a section or a phase changes nothing', () => {
  const { gate, read } = started();
  const before = read(STATE);
  expect(gate('record', '12').stderr).toContain('from 1 to 9');
  expect(gate('record', '9', '--section', 'gaol').stderr).toContain('Did you mean goal?');
  expect(gate('advance', 'rout').stderr).toContain('Did you mean route?');
  expect(read(STATE)).toBe(before);
});
