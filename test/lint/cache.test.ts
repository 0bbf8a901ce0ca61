import { execFile } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, utimesSync, writeFileSync } from 'node:fs';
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
    stored: () => readdirSync(home.path('bmad-lint')).map((name) => home.path(`bmad-lint/${name}`)),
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

test.each([
  ['emptied', () => Buffer.alloc(0)],
  ['cut short', (bytes) => bytes.subarray(0, 1001)],
  ['overwritten in the middle', (bytes) => bytes.fill(0x5a, bytes.length >> 2, bytes.length >> 1)],
])('a cache that was %s changes no result, and is replaced', (_damage, damage) => {
  const { lint, stored } = cachedProject();
  const first = outcome(lint());
  const damaged = stored().map((file) => ({ file, bytes: damage(readFileSync(file)) }));
  for (const { file, bytes } of damaged) writeFileSync(file, bytes);
  expect(outcome(lint())).toEqual(first);
  for (const { file, bytes } of damaged) expect(readFileSync(file).equals(bytes)).toBe(false);
});

test("another release's cache is not used, and goes when it is old", () => {
  const { lint, home } = cachedProject();
  home.write({ 'bmad-lint/old.v8': 'code', 'bmad-lint/recent.v8': 'code' });
  utimesSync(home.path('bmad-lint/old.v8'), 0, 0);
  expect(lint().status).toBe(0);
  expect(['old', 'recent'].map((name) => existsSync(home.path(`bmad-lint/${name}.v8`)))).toEqual([false, true]);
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
