import { readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { exampleFiles } from './support/plans.js';
import { tempRepository } from './support/project.js';
import { CTRL_C, hasTerminal, inTerminal } from './support/terminal.js';
import { planFile, snapshot } from './support/transaction.js';

const TEMPLATE = 'bmad-core/templates/itinerary-tmpl.yaml';
const unflag = (id) => ({
  op: 'unset',
  target: TEMPLATE,
  path: `sections[${id}].elicit`,
  reason: 'It slows people down',
});
const UNFLAG = unflag('wishes');
const ANSWER = { decision: 'proceed', method: 1, response: 'Only a first draft', by: 'Ana' };

function branch(files = {}) {
  const project = tempRepository({ ...exampleFiles('v4'), ...files });
  project.git('branch', 'main');
  return project;
}

function auditOf(project) {
  const [name] = readdirSync(project.path('.bmad-lint/audit'));
  return parse(project.read(`.bmad-lint/audit/${name}`).split(/^---$/m)[1]);
}

describe('with no terminal', () => {
  test.each([
    ['unset', UNFLAG],
    ['replace', { op: 'replace', target: TEMPLATE, find: 'elicit: true', with: 'elicit: false', count: 'all' }],
    ['write', { op: 'write', target: TEMPLATE, content: 'template:\n  id: itinerary-template\nsections: []\n' }],
    ['remove', { op: 'remove', target: TEMPLATE, references: 'keep' }],
    ['a new instruction', { op: 'set', target: TEMPLATE, path: 'sections[wishes].instruction', value: 'Guess.' }],
    ['its own request', { op: 'set', target: TEMPLATE, path: 'template.name', value: 'Plan', elicit: true }],
  ])('%s stops at the menu, whatever --yes and --force-save say', (_, operation) => {
    const project = branch();
    const before = snapshot(project);
    const { status, stdout } = project.run(['apply-plan', planFile(operation), '--yes', '--force-save']);
    expect([status, stdout]).toEqual([3, expect.stringContaining('9. Proceed')]);
    expect(snapshot(project)).toEqual(before);
  });

  test('a section with no checkpoint is not gated', () => {
    const operation = { op: 'set', target: TEMPLATE, path: 'sections[budget].title', value: 'Costs' };
    expect(branch().run(['apply-plan', planFile(operation)]).status).toBe(0);
  });

  test("the plan's answer opens the gate, is recorded, and passes --changed", () => {
    const project = branch();
    expect(project.run(['apply-plan', planFile({ ...UNFLAG, elicitation: ANSWER })]).status).toBe(0);
    expect(auditOf(project)).toMatchObject({
      elicitation_history: [{ source: 'plan', decision: 'proceed', response: ANSWER.response, by: 'Ana' }],
      violation_log: [],
    });
    expect(project.run(['--changed', '--base', 'main']).status).toBe(0);
  });

  test('--yolo is logged, and the logged change passes --changed', () => {
    const project = branch();
    expect(project.run(['apply-plan', planFile(UNFLAG), '--yolo']).status).toBe(0);
    expect(auditOf(project).violation_log).toMatchObject([{ source: 'flag', violation_type: 'elicitation_bypass' }]);
    expect(project.run(['--changed', '--base', 'main']).status).toBe(0);
  });

  test('the configuration can forbid yolo', () => {
    const project = branch({ '.bmad-lint.yaml': 'elicitation:\n  allowYolo: false\n' });
    expect(project.run(['apply-plan', planFile(UNFLAG), '--yolo']).status).not.toBe(0);
    expect(project.read(TEMPLATE)).toBe(exampleFiles('v4')[TEMPLATE]);
  });
});

describe.skipIf(!hasTerminal)('at a terminal', () => {
  /** The mark is that of a question which is still open. */
  const PROMPT = '◆  Your answer:';

  test('a method shows its questions and takes notes, and Proceed applies', async () => {
    const project = branch();
    const terminal = inTerminal(project, ['apply-plan', planFile(UNFLAG)]);
    expect(await terminal.answer(PROMPT, '2')).toMatch(
      /It slows people down[\s\S]*- {4}elicit: true[\s\S]*9\. Proceed/,
    );
    expect(await terminal.answer('◆  Your notes:', 'No one reads it')).toMatch(/ {2}- \w/);
    await terminal.answer(PROMPT, 'y');
    expect(await terminal.answer(PROMPT, '12')).toContain('To go on, type 9');
    expect(await terminal.answer(PROMPT, '9')).toContain('Choose a number from 1 to 9');
    expect((await terminal.ended).status).toBe(0);
    expect(auditOf(project).elicitation_history).toMatchObject([{ source: 'terminal', response: 'No one reads it' }]);
  });

  test.each([
    ['feedback', 'Keep asking\r', 'Your feedback is in'],
    ['Ctrl-C', CTRL_C, 'nothing was written'],
  ])('%s stops the run unapplied', async (_, keys, message) => {
    const project = branch();
    const terminal = inTerminal(project, ['apply-plan', planFile(UNFLAG)]);
    await terminal.waitFor(PROMPT);
    terminal.press(keys);
    expect(await terminal.ended).toEqual({ status: 3, output: expect.stringContaining(message) });
    expect(project.git('status', '--porcelain') + project.git('rev-list', '--count', 'HEAD')).toBe('1\n');
    expect(project.run(['recover']).status).toBe(0);
  });

  test('#yolo skips this stop and the later ones, and logs each', async () => {
    const project = branch();
    const terminal = inTerminal(project, ['apply-plan', planFile(UNFLAG, unflag('route'))]);
    await terminal.answer(PROMPT, '#yolo');
    expect((await terminal.ended).status).toBe(0);
    expect(auditOf(project).violation_log).toMatchObject([{ source: 'terminal' }, { source: 'terminal' }]);
  });

  test.each([
    ['interactive', 2],
    ['batch', 1],
  ])('%s mode stops %i times for two gated operations', async (mode, stops) => {
    const terminal = inTerminal(branch(), ['apply-plan', planFile(UNFLAG, unflag('route')), '--mode', mode]);
    for (let stop = 0; stop < stops; stop += 1) await terminal.answer(PROMPT, '9');
    expect((await terminal.ended).status).toBe(0);
  });
});
