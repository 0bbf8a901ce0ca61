// A program written against the release keeps working. Each test fails on a removal, and passes on an addition.
import { spawnSync } from 'node:child_process';
import { mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { REPOSITORY, tempFolder } from '../support/project.js';
import { hasTerminal, inTerminal } from '../support/terminal.js';
import { ANSWERS, GATED } from './answers.js';
import { repositoryAt, storedData, storedText } from './stored.js';
import { SURFACE } from './surface.js';

const missingFrom = (today, released) => released.filter((line) => !today.includes(line));

test.each(Object.entries(storedData('surface.yaml')))('the released %s are all there', (part, released) => {
  expect(missingFrom(SURFACE[part](), released)).toEqual([]);
});

test.each(Object.entries(storedData('answers.yaml')))('%s keeps its exit codes and JSON fields', (group, released) => {
  const today = ANSWERS[group]();
  const missing = Object.entries(released).flatMap(([outcome, lines]) =>
    missingFrom(today[outcome], lines).map((line) => `${outcome}: ${line}`),
  );
  expect(missing).toEqual([]);
});

test.skipIf(!hasTerminal)('a plan that a person stops keeps its exit code and JSON fields', async () => {
  const plan = tempFolder({ 'plan.json': JSON.stringify({ version: 1, operations: [GATED] }) }).path('plan.json');
  const terminal = inTerminal(repositoryAt('start'), ['apply-plan', plan, '--format', 'json']);
  await terminal.waitFor('9. ');
  // A line that is typed before the prompt opens loses its Enter.
  await terminal.answer('◆', 'Not yet');
  const { status, output } = await terminal.ended;
  expect(status).toBe(3);
  expect(JSON.parse(/\{\s+"version".*\}/s.exec(output)[0])).toMatchObject({
    version: 1,
    status: 'stopped',
    cause: expect.any(String),
    feedback: 'Not yet',
    operations: [{ op: 'set' }],
    files: expect.any(Array),
    findings: expect.any(Object),
    needs: expect.any(Object),
  });
});

test('an edge of a graph keeps its optional label', () => {
  const project = tempFolder();
  project.copyFixture('codemachine/clean');
  const { edges } = project.run(['graph', 'templates/workflows/trip.workflow.js', '--format', 'json']).json();
  expect(edges).toContainEqual(expect.objectContaining({ loop: true, label: expect.any(String) }));
});

test('a TypeScript program that uses all of the released library compiles and runs', () => {
  const compilerOptions = { strict: true, target: 'es2023', module: 'nodenext', types: [], skipLibCheck: true };
  const user = tempFolder({
    'program.mts': storedText('program.mts.txt'),
    'tsconfig.json': JSON.stringify({ compilerOptions, files: ['program.mts'] }),
    'project/pack/SKILL.md': '---\nname: bags\ndescription: Packs. Use when leaving.\n---\n\n# Pack\n',
  });
  mkdirSync(user.path('node_modules'));
  symlinkSync(REPOSITORY, user.path('node_modules/bmad-lint'), 'junction');
  const node = (...args) => spawnSync(process.execPath, args, { cwd: user.root, encoding: 'utf8' });

  expect(node(join(REPOSITORY, 'node_modules/typescript/bin/tsc'))).toMatchObject({ stdout: '', status: 0 });
  const { stdout, stderr } = node('program.mjs');
  expect(stderr).toBe('');
  const found = { file: 'pack/SKILL.md', line: 2, severity: 'warning', mend: 'pack', layout: 'skills' };
  expect(JSON.parse(stdout)).toEqual({ disk: found, memory: found, own: found, preset: 'recommended', refused: true });
});
