// What the package assumes of the programs around it: Node, git, npm and GitHub's runner.
import { spawnSync } from 'node:child_process';
import { chmodSync, cpSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { afterEach, expect, test, vi } from 'vitest';
import { parse } from 'yaml';
import { refuseOldGit } from '../src/git/run.js';
import { readInputs } from '../src/hosts/action/inputs.js';
import { cleanEnv, REPOSITORY, tempFolder, tempRepository } from './support/project.js';

const read = (file) => readFileSync(join(REPOSITORY, file), 'utf8');
const manifest = JSON.parse(read('package.json'));
const action = parse(read('action.yml'));
const step = action.runs.steps.find(({ id }) => id === 'lint');

afterEach(() => vi.unstubAllEnvs());

/** What the program reads when it has only the environment that action.yml gives its step, as on GitHub. */
function inputsWith(given) {
  for (const [variable, value] of Object.entries(step.env)) {
    const [, name] = /^\$\{\{ inputs\.(\S+) \}\}$/.exec(value) ?? [];
    vi.stubEnv(variable, name ? (given[name] ?? action.inputs[name].default) : value);
  }
  try {
    return readInputs();
  } catch (error) {
    return error.message;
  }
}

test.each(Object.keys(action.inputs))("the Action's input %s reaches the program", (name) => {
  if (name === 'working-directory') expect(step[name]).toContain(`inputs.${name}`);
  else expect(JSON.stringify(inputsWith({ [name]: 'quince' }))).toContain('quince');
});

test('the package has the script that npm runs when it prepares it, and that leaves the package alone', () => {
  const unpacked = tempFolder();
  for (const file of ['package.json', ...manifest.files.filter((each) => !each.includes('*'))])
    cpSync(join(REPOSITORY, file), unpacked.path(file), { recursive: true });
  const run = spawnSync('sh', ['-c', manifest.scripts.prepare], { cwd: unpacked.root, env: cleanEnv });
  expect([run.status, String(run.stderr)]).toEqual([0, '']);
  expect(unpacked.read('dist/cli.cjs')).toBe(read('dist/cli.cjs'));
});

function lintWith(preload) {
  const project = tempFolder({ 'preload.cjs': preload });
  project.copyFixture('skills/clean');
  return () => project.run([], { env: { NODE_OPTIONS: '--require ./preload.cjs' } });
}

test('Node 20.0, which has no zlib.crc32, lints with a cold and a warm cache', () => {
  const lint = lintWith("delete require('node:zlib').crc32;");
  expect([lint().status, lint().status]).toEqual([0, 0]);
});

test('Node 20.0, which has no util.styleText, can show a prompt', () => {
  const script = `delete require('node:util').styleText; require('./dist/parts/clack-prompts.cjs').log.step('Quince');`;
  const { stdout, stderr } = spawnSync(process.execPath, ['-e', script], { cwd: REPOSITORY, encoding: 'utf8' });
  expect([stdout, stderr]).toEqual([expect.stringContaining('Quince'), '']);
});

test('a Node that package.json does not admit gets one sentence', () => {
  const least = Number(/\d+/.exec(manifest.engines.node)[0]);
  const lint = lintWith(`Object.defineProperty(process.versions, 'node', { value: '${least - 1}.9.0' });`);
  expect(lint()).toMatchObject({
    status: 2,
    stderr: `bmad-lint: Node ${least} or later is needed, and this is Node ${least - 1}.9.0.\n`,
  });
});

test('an old git gets one sentence', () => {
  const tools = tempFolder({ git: '#!/bin/sh\necho git version 2.30.2\n' });
  chmodSync(tools.path('git'), 0o755);
  expect(tempRepository().run(['--staged'], { env: { PATH: tools.root + delimiter + cleanEnv.PATH } })).toMatchObject({
    status: 2,
    stderr: 'bmad-lint: Git 2.31 or later is needed, and this is git 2.30.2.\n',
  });
  for (const version of ['2.31.0', '2.39.5 (Apple Git-154)', '2.100.0.windows.1', '3.0.0'])
    expect(() => refuseOldGit(`git version ${version}\n`)).not.toThrow();
});
