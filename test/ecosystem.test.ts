import { spawnSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { draw, precisionOf } from '../scripts/ecosystem/data.js';
import { cleanEnv, REPOSITORY, tempFolder, tempRepository } from './support/project.js';

const skill = (name) =>
  `---\nname: ${name}\ndescription: Bakes. Use when hungry.\n---\n\nRead [the recipe](recipe.md).\n`;
const table = (...rows) => rows.map((row) => `${row.join('\t')}\n`).join('');

/** A public repository in which two skills lost their recipes, and a folder that lists it. */
function setUp() {
  const source = tempRepository({
    'skills/bread/SKILL.md': skill('bread'),
    'skills/bread/recipe.md': '# Bread\n',
    'skills/cake/SKILL.md': skill('cake'),
    'skills/cake/recipe.md': '# Cake\n',
  });
  source.write({ 'README.md': '# Bakery\n' });
  source.commit('Harmless');
  source.git('rm', '-q', 'skills/bread/recipe.md', 'skills/cake/recipe.md');
  source.commit('Breaking');
  const commit = source.git('rev-parse', 'HEAD').trim();
  const home = tempFolder({
    'repositories.tsv': table(
      ['repository', 'commit', 'kind', 'batch', 'replay'],
      ['example/bakery', commit, 'pack', 'first', 5],
    ),
    'findings.tsv': table(
      ['repository', 'file', 'line', 'rule', 'verdict', 'basis', 'severity'],
      ['example/bakery', 'skills/bread/SKILL.md', 6, 'REF-001', 'real', '-', '-'],
      ['example/bakery', 'README.md', 1, 'REF-001', 'real', 'old', 'error'],
    ),
    'commits.tsv': table(['repository', 'commit', 'verdict'], ['example/bakery', commit, 'deserved']),
  });
  home.git('clone', '-q', '--bare', source.root, 'mirrors/example+bakery/repo');
  // Git is told that the public address means the local repository.
  home.write({ gitconfig: `[url "${source.root}"]\ninsteadOf = https://github.com/example/bakery.git\n` });
  const run = (...args) =>
    spawnSync(
      process.execPath,
      [join(REPOSITORY, 'scripts/ecosystem/index.js'), '--lists', '.', '--cache', 'cache', ...args],
      { cwd: home.root, env: { ...cleanEnv, GIT_CONFIG_GLOBAL: home.path('gitconfig') }, encoding: 'utf8' },
    );
  return { source, home, run };
}

test('it clones a repository, counts its labels, and lists what has none or is no longer reported', () => {
  const { home, run } = setUp();
  const { stdout } = run('precision', '--update');
  expect(stdout).toMatch(/REF-001 \S+ +1 of 1 real \(100%\)/);
  expect(stdout).toContain('not reported at all\n  example/bakery REF-001 README.md:1');
  expect(run('sample').stdout).toMatch(/^\S+bakery@\w+\n.* skills\/cake\/SKILL.md:6 .*\n$/);
  expect(home.read('findings.tsv')).toMatch(/README.md\t1\tREF-001\treal\t-\t-\n.*real\t[a-z-]+\t(error|warning)\n$/);
});

test('it replays commits from a mirror that lacks a file', () => {
  const { source, home, run } = setUp();
  const blob = source.git('rev-parse', 'HEAD:README.md').trim();
  rmSync(home.path(`mirrors/example+bakery/repo/objects/${blob.slice(0, 2)}/${blob.slice(2)}`));
  const { stdout } = run('replay', '--mirrors', 'mirrors');
  expect(stdout).toContain('2 commits, 1 stopped: 1 deserved (100%), 0 needless, 0 unlabelled');
  expect(stdout).toMatch(/CPU time: median [1-9]\d* ms, 90th percentile [1-9]\d* ms/);
  expect(run('replay', '--last', '1', '--mirrors', 'mirrors').stdout).toContain('1 commits, 1 stopped');
});

test('it shows what a build adds against another', () => {
  const { home, run } = setUp();
  home.write({ 'silent/cli.cjs': 'console.log(\'{"findings":[]}\')' });
  expect(run('compare', 'silent', '--mirrors', 'mirrors').stdout).toContain(
    'Added: 1 real, 1 unlabelled\nRemoved: none',
  );
});

test('it names a missing mirror and an unknown batch', () => {
  const { run } = setUp();
  expect(run('--mirrors', 'nowhere')).toMatchObject({ status: 2, stderr: expect.stringContaining('example/bakery') });
  expect(run('--only', 'second')).toMatchObject({ status: 2, stderr: expect.stringContaining('named second') });
});

test('one repository gives at most ten labels, whatever their order, and the mean weighs repositories alike', () => {
  const many = Array.from({ length: 50 }, (_, line) => ({ repository: 'a/a', line, verdict: 'real' }));
  expect(draw(many.toReversed())).toEqual(draw(many));
  const labels = [...many, { repository: 'b/b', line: 1, verdict: 'pedantic' }];
  expect(precisionOf(labels)).toEqual({ real: 10, all: 11, repositories: 2, mean: 0.5 });
});
