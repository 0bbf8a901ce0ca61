import { execFile, execFileSync } from 'node:child_process';
import { cpSync, existsSync, readdirSync, readFileSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import nodeModule from 'node:module';
import { dirname } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { fixtureFolder } from '../support/findings.js';
import { CLI, cleanEnv, tempFolder } from '../support/project.js';

function cachedProject() {
  const [project, home] = [fixtureFolder('classic/clean'), tempFolder()];
  const env = { XDG_CACHE_HOME: home.root };
  return {
    project,
    home,
    env,
    lint: (...flags) => project.run(['--format', 'json', ...flags], { env }),
    stored: () => readdirSync(home.path('bmad-lint/results')).map((name) => home.path(`bmad-lint/results/${name}`)),
  };
}

const outcome = ({ status, stdout, stderr }) => ({ status, stdout, stderr });

test('a cold run, a warm run and --no-cache agree, and --no-cache stores nothing', () => {
  const { lint, home, stored } = cachedProject();
  const plain = outcome(lint('--no-cache'));
  expect(existsSync(home.path('bmad-lint'))).toBe(false);
  expect(outcome(lint())).toEqual(plain);
  expect(stored()).not.toEqual([]);
  expect(outcome(lint())).toEqual(plain);
});

const spanOf = (text, bytes) => [bytes.indexOf(text), bytes.indexOf(text) + text.length];

test.each([
  ['emptied', () => Buffer.alloc(0)],
  ['cut short', (bytes) => bytes.subarray(0, 1001)],
  ['overwritten in the middle', (bytes) => bytes.fill(0x5a, bytes.length >> 2, bytes.length >> 1)],
  ['changed so that it still parses', (bytes) => bytes.fill('"score":707', ...spanOf('"score":100', bytes))],
])('a cache that was %s changes no result, and is replaced', (_damage, damage) => {
  const { lint, stored } = cachedProject();
  const first = outcome(lint());
  const damaged = stored().map((file) => ({ file, bytes: damage(readFileSync(file)) }));
  for (const { file, bytes } of damaged) writeFileSync(file, bytes);
  expect(outcome(lint())).toEqual(first);
  for (const { file, bytes } of damaged) expect(readFileSync(file).equals(bytes)).toBe(false);
});

test('an edit that keeps the size and the time of a file is seen', () => {
  const { project, lint } = cachedProject();
  const file = 'src/workflows/plan-trip/workflow.md';
  const [before, { mtime }] = [lint().stdout, statSync(project.path(file))];
  project.write({ [file]: project.read(file).replace('step-01', 'step-07') });
  utimesSync(project.path(file), mtime, mtime);
  expect(lint().stdout).not.toBe(before);
  expect(outcome(lint())).toEqual(outcome(lint('--no-cache')));
});

test('another preset or configuration does not get the stored findings', () => {
  const { project, lint } = cachedProject();
  const before = lint().stdout;
  project.write({ '.bmad-lint.yaml': 'maxFileKilobytes: 1\n', 'src/data/long.md': 'A line.\n'.repeat(200) });
  for (const flags of [[], ['--preset', 'strict']])
    expect(outcome(lint(...flags))).toEqual(outcome(lint(...flags, '--no-cache')));
  expect(lint().stdout).not.toBe(before);
});

test("another build's results are not read", () => {
  const { project, env, lint, stored } = cachedProject();
  lint();
  const other = tempFolder();
  cpSync(dirname(CLI), other.root, { recursive: true });
  other.write({ 'lint.cjs': other.read('lint.cjs').replace(/"[\da-f]{64}"/, '"another build"') });
  execFileSync(process.execPath, [other.path('cli.cjs')], { cwd: project.root, env: { ...cleanEnv, ...env } });
  expect(stored()).toHaveLength(2);
});

test('the oldest files go when there are many', () => {
  const { lint, home, stored } = cachedProject();
  for (let count = 0; count < 120; count += 1) {
    home.write({ [`bmad-lint/results/old-${count}`]: '' });
    utimesSync(home.path(`bmad-lint/results/old-${count}`), count, count);
  }
  lint();
  expect(stored()).toHaveLength(50);
  expect(stored().filter((file) => !file.includes('old-'))).toHaveLength(1);
});

test('a cache folder that cannot be made only costs time', () => {
  const { lint, home } = cachedProject();
  home.write({ 'bmad-lint': 'A file is in the way.' });
  expect(outcome(lint())).toEqual(outcome(lint('--no-cache')));
});

test('runs that fill the cache at once agree, and leave it usable', async () => {
  const { project, env, lint } = cachedProject();
  const options = { cwd: project.root, env: { ...cleanEnv, ...env } };
  const start = () => promisify(execFile)(process.execPath, [CLI, '--format', 'json'], options);
  const runs = await Promise.all(Array.from({ length: 4 }, start));
  expect(new Set([...runs, lint()].map(({ stdout }) => stdout))).toEqual(new Set([lint('--no-cache').stdout]));
});

test.runIf('enableCompileCache' in nodeModule)('the first run of a kind leaves its compiled code for the next', () => {
  const { project, env, lint } = cachedProject();
  lint();
  const { stderr } = project.run(['--format', 'json'], { env: { ...env, NODE_DEBUG_NATIVE: 'COMPILE_CACHE' } });
  expect(stderr).toMatch(/lint\.cjs was accepted/);
});
