import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { onTestFinished } from 'vitest';

export const REPOSITORY = resolve(import.meta.dirname, '../..');
export const CLI = join(REPOSITORY, 'dist/cli.cjs');

const HOME = join(REPOSITORY, 'node_modules/.cache/test-home');
mkdirSync(HOME, { recursive: true });
writeFileSync(join(HOME, '.gitconfig'), '');

/** The tests may themselves run inside a hook or on GitHub, and must not inherit either, nor the user's git settings. */
export const cleanEnv = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) => !/^(GIT_|GITHUB_|HUSKY|CI$|FORCE_COLOR|NO_COLOR|COLUMNS)/.test(name),
    ),
  ),
  HOME,
  GIT_CONFIG_GLOBAL: join(HOME, '.gitconfig'),
  GIT_CONFIG_NOSYSTEM: '1',
  XDG_CACHE_HOME: join(HOME, '.cache'),
};

/** A folder that lasts for one test. */
export function tempFolder(files = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'bmad-lint-')));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  const folder = {
    root,
    path: (file) => join(root, file),
    read: (file) => readFileSync(join(root, file), 'utf8'),
    write(contents) {
      for (const [file, content] of Object.entries(contents)) {
        mkdirSync(dirname(join(root, file)), { recursive: true });
        writeFileSync(join(root, file), content);
      }
    },
    copyFixture: (name, to = '') => cpSync(join(REPOSITORY, 'fixtures', name), join(root, to), { recursive: true }),
    git: (...args) => execFileSync('git', args, { cwd: root, env: cleanEnv, encoding: 'utf8', stdio: 'pipe' }),
    commit(message = 'Change') {
      folder.git('add', '-A');
      folder.git('commit', '-qm', message, '--allow-empty');
    },
    /** Runs the built CLI. */
    run(args = [], { cwd = '', env = {}, input = '' } = {}) {
      const options = { cwd: join(root, cwd), env: { ...cleanEnv, ...env }, input, encoding: 'utf8' };
      const { status, stdout, stderr } = spawnSync(process.execPath, [CLI, ...args], options);
      return { status, stdout, stderr, json: () => JSON.parse(stdout) };
    },
  };
  folder.write(files);
  return folder;
}

/** A git repository on the branch `work`, with the files, if any, in its first commit. */
export function tempRepository(files = {}) {
  const folder = tempFolder(files);
  folder.git('init', '-q', '-b', 'work');
  folder.git('config', 'user.name', 'Test');
  folder.git('config', 'user.email', 'test@example.invalid');
  if (Object.keys(files).length > 0) folder.commit('Start');
  return folder;
}
