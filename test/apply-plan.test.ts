import { chmodSync, existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { exampleFiles } from './support/plans.js';
import { REPOSITORY, tempFolder, tempRepository } from './support/project.js';
import { hasTerminal, inTerminal } from './support/terminal.js';
import { addHook, planFile, RENAME_STEP, snapshot } from './support/transaction.js';
import { FIRST } from './support/trip.js';

const EXAMPLES = join(REPOSITORY, 'fixtures/plans');
const classic = () => tempRepository(exampleFiles('classic'));
const apply = (project, operations, ...flags) =>
  project.run(['apply-plan', planFile(...[operations].flat()), '--format', 'json', ...flags]);

test.each(readdirSync(EXAMPLES))('the example %s applies as one clean commit, and is undone', (name) => {
  const project = classic();
  const plan = join(EXAMPLES, name);
  expect(project.run(['apply-plan', plan])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('Applied edit-'),
  });
  expect(project.git('status', '--porcelain')).toBe('');
  expect(project.git('log', '--format=%s')).toMatch(/^(?!edit-module).+\nStart\n$/);
  expect(project.run(['--format', 'json']).json().summary.errors).toBe(0);
  expect(project.run(['undo']).status).toBe(0);
  expect(project.git('diff', '--name-only', 'HEAD~2', '--', ':!.bmad-lint')).toBe('');
});

test('several plans make one transaction, with a changelog entry and an audit record', () => {
  const project = tempRepository(exampleFiles('registry'));
  const plans = [planFile(RENAME_STEP), planFile({ op: 'add', target: 'agent:clerk', reason: 'Someone must book' })];
  const { id, audit, commit, status } = project.run(['apply-plan', ...plans, '--yes', '--format', 'json']).json();
  expect(status).toBe('applied');
  expect(project.git('log', '-1', '--format=%H %(trailers:key=Session)').trim()).toBe(`${commit} Session: ${id}`);
  expect(project.read('_bmad/trip/module.yaml')).toContain('version: 1.0.0');
  expect(project.read('_bmad/trip/CHANGELOG.md')).toMatch(
    /## \[Unreleased\][\s\S]*### Added[\s\S]*clerk[\s\S]*### Changed/,
  );
  expect(project.read(audit)).toContain('--yes');
});

test.each([
  ['unified', "+nextStepFile: './step-02-way.md'"],
  ['side-by-side', "nextStepFile: './step-02-way.md'"],
  ['semantic', 'nextStepFile'],
  ['summary', 'step-02-way.md'],
])('a dry run shows the %s diff and the answer needed, and writes nothing', (view, shown) => {
  const project = classic();
  const before = snapshot(project);
  const { status, stdout } = project.run(['apply-plan', planFile(RENAME_STEP), '--dry-run', '--diff', view]);
  expect(status).toBe(0);
  expect(stdout).toContain(shown);
  expect(stdout).toContain('confirm: CONFIRM');
  expect(snapshot(project)).toEqual(before);
});

describe('nothing is written for', () => {
  const breaking = { op: 'replace', target: FIRST, find: 'step-02-route', with: 'step-02-gone' };
  const removal = { op: 'remove', target: 'workflow:pack-bags', confirm: 'CONFIRM' };

  test.each([
    ['a missing confirmation', RENAME_STEP, 3, '"confirm":"CONFIRM"'],
    [
      'too weak a confirmation',
      [{ op: 'remove', target: 'agent:porter', confirm: 'CONFIRM' }, removal],
      3,
      '"confirm":"DELETE pack-bags"',
    ],
    ['a new error', breaking, 1, 'WFL-103'],
    ['an unknown field', { ...RENAME_STEP, too: 'x' }, 2, 'too'],
    ['an unknown target', { ...RENAME_STEP, target: 'agent:gide' }, 2, 'Did you mean agent:guide?'],
    ['a name that is taken', { op: 'rename', target: 'agent:guide', to: 'porter' }, 2, 'is taken'],
    ['a path out of the project', { op: 'write', target: '../x.md', content: '' }, 2, 'outside the project'],
    [
      'other content than expected',
      { ...breaking, expect: '0'.repeat(64) },
      2,
      'not the content that the plan expects',
    ],
    ['a plan that changes nothing', { ...breaking, with: breaking.find }, 0, '"unchanged"'],
  ])('%s', (_, operation, exit, message) => {
    const project = classic();
    const before = snapshot(project);
    const { status, json } = apply(project, operation);
    expect(JSON.stringify(json())).toContain(message);
    expect(status).toBe(exit);
    expect(snapshot(project)).toEqual(before);
  });

  test.each([
    ['a read-only file', (project) => chmodSync(project.path(FIRST), 0o444), 'read-only'],
    ['uncommitted work', (project) => project.write({ [FIRST]: `${project.read(FIRST)}Mine.\n` }), '--allow-dirty'],
    ['a rejecting hook', (project) => addHook(project, 'pre-commit', 'echo Not today; exit 1'), 'Not today'],
  ])('%s', (_, setUp, message) => {
    const project = classic();
    setUp(project);
    const before = snapshot(project);
    const { status, stderr } = apply(project, RENAME_STEP, '--yes');
    expect([status, stderr]).toEqual([2, expect.stringContaining(message)]);
    expect(snapshot(project)).toEqual(before);
  });

  test('--force-save lets the error through, and logs it', () => {
    const project = classic();
    const { status, json } = apply(project, breaking, '--force-save');
    expect(status).toBe(0);
    expect(project.read(json().audit)).toContain('validation_skip');
  });
});

test('outside git the files are written, with a warning', () => {
  const project = tempFolder(exampleFiles('classic'));
  const { status, stderr } = apply(project, RENAME_STEP, '--yes');
  expect([status, stderr]).toEqual([0, expect.stringContaining('Warning')]);
  expect(project.read(FIRST)).toContain('step-02-way.md');
  expect(existsSync(project.path('.backup'))).toBe(true);
});

test.skipIf(!hasTerminal).each([
  ['CONFIRM', 0],
  ['yes', 3],
])('at a terminal, the answer %s exits %i', async (answer, exit) => {
  const project = classic();
  const terminal = inTerminal(project, ['apply-plan', planFile(RENAME_STEP)]);
  expect(await terminal.answer('Type CONFIRM to go on', answer)).toContain('step-01-wishes.md');
  expect((await terminal.ended).status).toBe(exit);
  expect(project.read(FIRST).includes('step-02-way')).toBe(exit === 0);
});

test('the mentions left to check are listed where they are: before the move in a dry run, and after it once applied', () => {
  const project = classic();
  project.write({ [FIRST]: `${project.read(FIRST)}\nSay that plan-trip is a fine thing to do.\n` });
  project.commit();
  const rename = { op: 'rename', target: 'workflow:plan-trip', to: 'plan-tour', mentions: 'list' };
  const listed = (...flags) => apply(project, rename, '--yes', ...flags).json().operations[0].unsure;
  expect(listed('--dry-run').map(({ file }) => file)).toContain(FIRST);
  expect(listed().map(({ file }) => file)).toContain(FIRST.replace('plan-trip', 'plan-tour'));
});
