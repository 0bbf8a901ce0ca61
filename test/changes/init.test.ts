import { execFileSync, execSync } from 'node:child_process';
import { cpSync, existsSync, lstatSync, mkdirSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { dirname } from 'node:path';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { VERSION } from '../../src/util/index.js';
import { append, installTools, switchHuskyOn, tryCommit, USES_HUSKY } from '../support/hooks.js';
import { CLI, cleanEnv, tempFolder, tempRepository } from '../support/project.js';

const HOOK = '.husky/pre-commit';
const WORKFLOW = '.github/workflows/bmad-lint.yaml';
const LAUNCHER = '.bmad-lint/run.sh';
const RUN = `sh ${LAUNCHER} --staged`;
const TASK = { '*.{md,yaml,yml,toml,csv,xml}': RUN };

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

/** Commits what init wrote, and then a deletion that breaks a module. */
function commits(repo) {
  const sound = tryCommit(repo.root, '--allow-empty');
  repo.git('rm', '-q', 'src/trip-plan/steps/step-02-route.md');
  const broken = tryCommit(repo.root);
  return { sound: sound.committed, broken: broken.committed, output: broken.output };
}
const CHECKED = { sound: true, broken: false, output: expect.stringContaining('step-02-route.md') };
const UNCHECKED = { sound: true, broken: true, output: expect.stringContaining('nothing was checked') };

function withModule(repo) {
  repo.copyFixture('skills/clean');
  repo.commit();
}

function withHusky(repo) {
  withModule(repo);
  switchHuskyOn(repo.root);
}

/** As in a colleague's clone, where init has not run. */
const forgetCopy = (repo) => repo.git('config', '--unset', 'bmad-lint.cli');

describe('the hook', () => {
  test('needs no package.json, and adds none', () => {
    const repo = initialised({}, withModule);
    expect(commits(repo)).toEqual(CHECKED);
    expect(['package.json', '.husky'].filter((file) => existsSync(repo.path(file)))).toEqual([]);
  });

  test("runs the project's own copy, from a checkout with CRLF too", () => {
    const repo = initialised(USES_HUSKY, withHusky);
    forgetCopy(repo);
    installTools(repo.root);
    rmSync(repo.path(LAUNCHER));
    repo.git('-c', 'core.autocrlf=true', 'checkout', '--', LAUNCHER);
    expect(commits(repo)).toEqual(CHECKED);
  });

  test.each([
    ['with', USES_HUSKY, withHusky],
    ['without', {}, withModule],
  ])('stops nothing where bmad-lint is not installed, %s husky', (_, files, prepare) => {
    const repo = initialised(files, prepare);
    forgetCopy(repo);
    expect(commits(repo)).toEqual(UNCHECKED);
  });

  test("does not switch on the project's other commands, which may not be installed", () => {
    expect(commits(initialised({ ...USES_HUSKY, [HOOK]: 'no-such-formatter\n' }, withModule))).toEqual(CHECKED);
  });

  test("keeps and runs the lines that the user added to init's own hook", () => {
    const repo = initialised({}, withModule);
    append(repo, '.git/hooks/pre-commit', 'echo Kettle is on\n');
    const edited = repo.read('.git/hooks/pre-commit');
    expect(repo.run(['init', '--agent']).status).toBe(0);
    expect(repo.read('.git/hooks/pre-commit')).toBe(edited);
    expect(tryCommit(repo.root).output).toContain('Kettle is on');
    expect(commits(repo)).toEqual(CHECKED);
  });

  test.each([
    ['with', USES_HUSKY, withHusky],
    ['without', {}, withModule],
  ])('stops a merge without conflicts for its own faults only, %s husky', (_, files, prepare) => {
    const repo = initialised({ ...files, 'src/trip-plan/tips.md': 'Go early.\n' }, prepare);
    const commitOn = (branch, change) => {
      repo.git('checkout', '-q', ...branch);
      change();
      repo.git('commit', '-qam', 'Change', '--no-verify');
    };
    const load = (step, file) => () => append(repo, `src/trip-plan/steps/${step}.md`, `\nLoad \`../${file}\`.\n`);
    commitOn(['work'], () => {});
    commitOn(['-b', 'faulty', 'work'], load('step-01-wishes', 'gone.md'));
    commitOn(['-b', 'tidy', 'work'], () => repo.git('rm', '-q', 'src/trip-plan/tips.md'));
    commitOn(['work'], load('step-02-route', 'tips.md'));
    repo.git('merge', '--no-edit', 'faulty');
    expect(() => repo.git('merge', '--no-edit', 'tidy')).toThrow(/tips\.md/);
  });

  test.each([
    ['npm test', `npm test\n${RUN}\n`],
    ['# bmad-lint later\nnpm test\nexit 0\n', `# bmad-lint later\nnpm test\n${RUN}\nexit 0\n`],
    ['exec 1>&2\nexec npm test\n', `exec 1>&2\n${RUN}\nexec npm test\n`],
    ['npx bmad-lint --staged --quiet\n', 'npx bmad-lint --staged --quiet\n'],
  ])('joins %j', (before, after) => {
    const repo = initialised({ ...USES_HUSKY, [HOOK]: before }, ({ root }) => switchHuskyOn(root));
    expect(repo.read(HOOK)).toBe(after);
    expect(existsSync(repo.path('.git/hooks/pre-commit'))).toBe(false);
  });

  test("does not displace another tool's", () => {
    const repo = initialised({}, ({ write }) => write({ '.git/hooks/pre-commit': '#!/bin/sh\nlefthook run\n' }));
    expect(repo.read('.git/hooks/pre-commit')).toBe('#!/bin/sh\nlefthook run\n');
    expect([existsSync(repo.path('.husky')), existsSync(repo.path(LAUNCHER))]).toEqual([false, true]);
    expect(repo.said).toContain(RUN);
  });

  test('says so when git ignores a file that other clones need', () => {
    const { said } = initialised({ ...USES_HUSKY, '.gitignore': '*.sh\n' });
    expect(said).toContain(`\`git add --force ${LAUNCHER}\``);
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
  const stepsIn = (repo) => parse(repo.read(WORKFLOW)).jobs['bmad-lint'].steps.slice(2);
  const dependingOn = (source) => ({ 'package.json': JSON.stringify({ devDependencies: { 'bmad-lint': source } }) });

  test.each([
    ['package-lock.json', 'github:octo/bmad-lint', 'npm ci'],
    ['pnpm-lock.yaml', 'file:tools/bmad-lint.tgz', 'corepack pnpm install --frozen-lockfile --ignore-scripts'],
    ['yarn.lock', './tools/bmad-lint.tgz', 'YARN_NODE_LINKER=node-modules corepack yarn install'],
  ])('installs from %s and runs the Action of the installed package', (lockFile, source, install) => {
    const repo = initialised({ [lockFile]: '{}', ...dependingOn(source), 'tools/bmad-lint.tgz': '' });
    expect(stepsIn(repo)).toEqual([{ run: install }, { uses: './node_modules/bmad-lint' }]);
  });

  test.each([
    ['pnpm@8', "lockfileVersion: '6.0'\n", {}, 'npm/11.0.0'],
    ['pnpm@11', "lockfileVersion: '9.0'\n", {}, 'pnpm/11.2.0 npm/?'],
    ['pnpm', "lockfileVersion: '9.0'\n", { packageManager: 'pnpm@9.15.0' }, 'pnpm/9.15.0 npm/?'],
  ])('asks corepack for %s', (pnpm, lock, fields, agent) => {
    const manifest = JSON.stringify({ ...fields, devDependencies: { 'bmad-lint': '1' } });
    const repo = tempRepository({ 'pnpm-lock.yaml': lock, 'package.json': manifest });
    repo.run(['init'], { env: { npm_config_user_agent: agent } });
    expect(stepsIn(repo)[0].run).toBe(`corepack ${pnpm} install --frozen-lockfile --ignore-scripts`);
  });

  test.each([
    ['no package.json', {}],
    ['a dependency on a path of this machine', dependingOn('file:../bmad-lint-0.1.0.tgz')],
  ])('brings a copy of the Action that runs, in a project with %s', (_, files) => {
    const repo = initialised({ ...files, '.gitattributes': '* text eol=lf\n' }, withModule);
    rmSync(repo.path('.bmad-lint'), { recursive: true });
    repo.git('checkout', '--', '.');
    const steps = stepsIn(repo);
    const { uses } = steps.pop();
    for (const { run } of steps) execSync(run, { cwd: repo.root });
    expect(repo.read(`${uses}/action.yml`)).toContain('dist/cli.cjs');
    expect(execSync(`node ${uses}/dist/cli.cjs`, { cwd: repo.root, env: cleanEnv }).toString()).toMatch(
      /no problems|0 errors/i,
    );
  });

  test('names the release that the package came from, and then needs no copy', () => {
    const release = tempFolder({ 'package.json': '{ "repository": "github:octo/bmad-lint" }' });
    cpSync(dirname(CLI), release.path('dist'), { recursive: true });
    const repo = tempRepository();
    execFileSync(process.execPath, [release.path('dist/cli.cjs'), 'init'], { cwd: repo.root, env: cleanEnv });
    expect(stepsIn(repo)).toEqual([{ uses: `octo/bmad-lint@v${VERSION}` }]);
    expect(repo.git('status', '--porcelain')).toBe('?? .github/\n');
  });

  test('is named like its neighbours, and has no empty value', () => {
    const repo = initialised({ ...USES_HUSKY, '.github/workflows/ci.yml': 'name: CI\n' });
    expect(parse(repo.read('.github/workflows/bmad-lint.yml')).on).toEqual({ pull_request: {}, merge_group: {} });
  });

  test('is not added beside one that runs bmad-lint', () => {
    const repo = initialised({ '.github/workflows/ci.yml': 'jobs: { a: { steps: [run: npx bmad-lint] } }\n' });
    expect(repo.git('ls-files')).toBe('.github/workflows/ci.yml\n');
  });
});

describe('behind a link', () => {
  const OWN = {
    'shared/claude/settings.json': '{ "model": "ours" }\n',
    'shared/claude/skills/bmad-lint/SKILL.md': 'Ours.\n',
    'shared/husky/pre-commit': 'npm test\n',
    'shared/github/workflows/bmad-lint.yaml': 'name: Ours\n',
  };
  const linkTo = (owner, repo) => {
    for (const name of ['claude', 'husky', 'github']) symlinkSync(owner.path(`shared/${name}`), repo.path(`.${name}`));
  };

  test('in the project, files are added to and the links stay', () => {
    const repo = tempRepository({ ...OWN, '.gitignore': 'shared/claude\n' });
    linkTo(repo, repo);
    expect(repo.run(['init', '--agent'])).toMatchObject({ status: 0 });
    expect(Object.keys(OWN).map(repo.read)).toEqual([
      expect.stringMatching(/"model": "ours".*run-agent-hook/s),
      'Ours.\n',
      `npm test\n${RUN}\n`,
      'name: Ours\n',
    ]);
    expect(lstatSync(repo.path('.husky')).isSymbolicLink()).toBe(true);
  });

  test('that leaves the project or leads nowhere, nothing is written', () => {
    const [outside, repo] = [tempFolder(OWN), tempRepository(USES_HUSKY)];
    linkTo(outside, repo);
    mkdirSync(repo.path('.git/hooks'), { recursive: true });
    symlinkSync(outside.path('later'), repo.path('.git/hooks/pre-merge-commit'));
    const { status, stdout } = repo.run(['init', '--agent']);
    expect([status, stdout]).toEqual([0, expect.stringContaining('.claude/settings.json was left alone')]);
    expect(Object.keys(OWN).map(outside.read)).toEqual(Object.values(OWN));
    expect(readdirSync(outside.root)).toEqual(['shared']);
  });
});

test('a dry run, a broken package.json and a folder outside git get nothing written', () => {
  const dry = tempRepository();
  expect(dry.run(['init', '--dry-run']).stdout).toContain(`Would write ${WORKFLOW}`);
  expect(dry.read('.git/config')).not.toContain('bmad-lint');
  const broken = tempRepository({ 'package.json': '{' });
  expect(broken.run(['init'])).toMatchObject({ status: 2, stderr: expect.stringContaining('package.json') });
  for (const repo of [dry, broken]) expect(repo.git('status', '--porcelain')).toBe('');
  expect(tempFolder().run(['init'])).toMatchObject({ status: 2, stderr: expect.stringContaining('git init') });
});
