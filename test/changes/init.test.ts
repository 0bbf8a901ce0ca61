import { existsSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { installTools, switchHuskyOn, tryCommit, USES_HUSKY } from '../support/hooks.js';
import { tempFolder, tempRepository } from '../support/project.js';

const HOOK = '.husky/pre-commit';
const WORKFLOW = '.github/workflows/bmad-lint.yml';
const TASK = { '*.{md,yaml,yml,toml,csv,xml}': 'bmad-lint --staged' };

/** Every test also checks that a second run writes nothing. */
function initialised(files, prepare = (_repo) => {}) {
  const repo = tempRepository(files);
  prepare(repo);
  const { status, stdout } = repo.run(['init']);
  expect(status).toBe(0);
  repo.git('add', '-A');
  expect(repo.run(['init']).stdout).toContain('nothing to write');
  expect(repo.git('diff', '--name-only')).toBe('');
  return { ...repo, said: stdout };
}

describe('the hook', () => {
  test('works at once in a project with no husky, which is told how to share it', () => {
    const repo = initialised({ '.gitignore': 'node_modules\n' });
    expect(repo.said).toContain('npm install --save-dev husky');
    expect(existsSync(repo.path('package.json'))).toBe(false);
    installTools(repo.root);
    expect(tryCommit(repo.root)).toEqual({ committed: true, output: expect.stringContaining('touches no module') });
  });

  test.each([
    ['npm test', 'npm test\nbmad-lint --staged\n'],
    ['# bmad-lint later\nnpm test\nexit 0\n', '# bmad-lint later\nnpm test\nbmad-lint --staged\nexit 0\n'],
    ['exec 1>&2\nexec npm test\n', 'exec 1>&2\nbmad-lint --staged\nexec npm test\n'],
    ['. _/husky.sh\n', '. _/husky.sh\nnpx --no -- bmad-lint --staged\n'],
    ['npx bmad-lint --staged --quiet\n', 'npx bmad-lint --staged --quiet\n'],
  ])('joins %j', (before, after) => {
    const repo = initialised({ ...USES_HUSKY, [HOOK]: before }, ({ root }) => switchHuskyOn(root));
    expect(repo.read(HOOK)).toBe(after);
    expect(existsSync(repo.path('.git/hooks/pre-commit'))).toBe(false);
  });

  test("does not displace another tool's", () => {
    const repo = initialised({}, ({ write }) => write({ '.git/hooks/pre-commit': '#!/bin/sh\nlefthook run\n' }));
    expect(repo.read('.git/hooks/pre-commit')).toBe('#!/bin/sh\nlefthook run\n');
    expect(existsSync(repo.path('.husky'))).toBe(false);
    expect(repo.said).toContain('npx --no -- bmad-lint --staged');
  });
});

describe('lint-staged', () => {
  test('gets a task in package.json, whose tabs and line endings stay', () => {
    const text = (data) => `${JSON.stringify(data, null, '\t')}\n`.replaceAll('\n', '\r\n');
    const data = { scripts: { test: 'x' }, devDependencies: { husky: '9' }, 'lint-staged': { '*.js': ['a', 'b'] } };
    expect(initialised({ 'package.json': text(data) }).read('package.json')).toBe(
      text({ ...data, scripts: { test: 'x', prepare: 'husky' }, 'lint-staged': { ...data['lint-staged'], ...TASK } }),
    );
  });

  test.each([
    ['.lintstagedrc', '{"*.js": "a"}'],
    ['.lintstagedrc', "'*.js': a # why\n"],
    ['.lintstagedrc.json', '{\n  "*.js": "a"\n}\n'],
    ['.lintstagedrc.yml', '"*.js": "a"'],
  ])('gets a task in %s holding %j', (file, text) => {
    expect(parse(initialised({ [file]: text }).read(file))).toEqual({ '*.js': 'a', ...TASK });
  });

  test('keeps a JavaScript configuration as it is', () => {
    const repo = initialised({ 'lint-staged.config.js': 'export default {};\n' });
    expect(repo.read('lint-staged.config.js')).toBe('export default {};\n');
    expect(repo.said).toContain('lint-staged.config.js was left alone');
  });
});

describe('the workflow', () => {
  test.each([
    ['package-lock.json', 'npm ci'],
    ['pnpm-lock.yaml', 'corepack pnpm install --frozen-lockfile'],
  ])('installs from %s and runs the Action of the installed package', (lockFile, install) => {
    const { steps } = parse(initialised({ [lockFile]: '{}' }).read(WORKFLOW)).jobs['bmad-lint'];
    expect(steps.slice(-2)).toEqual([{ run: install }, { uses: './node_modules/bmad-lint' }]);
  });

  test('is not added beside one that runs bmad-lint', () => {
    const repo = initialised({ '.github/workflows/ci.yml': 'jobs: { a: { steps: [run: npx bmad-lint] } }\n' });
    expect(existsSync(repo.path(WORKFLOW))).toBe(false);
  });
});

test('a dry run, a broken package.json and a folder outside git get nothing written', () => {
  const dry = tempRepository();
  expect(dry.run(['init', '--dry-run']).stdout).toContain(`Would write ${HOOK}`);
  const broken = tempRepository({ 'package.json': '{' });
  expect(broken.run(['init'])).toMatchObject({ status: 2, stderr: expect.stringContaining('package.json') });
  for (const repo of [dry, broken]) expect(repo.git('status', '--porcelain')).toBe('');
  expect(tempFolder().run(['init'])).toMatchObject({ status: 2, stderr: expect.stringContaining('git init') });
});
