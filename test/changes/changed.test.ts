import { renameSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { lintChange } from '../../src/hosts/lint-change.js';
import { append } from '../support/hooks.js';
import { tempFolder, tempRepository } from '../support/project.js';
import {
  breakage,
  FERRY_MODULE,
  FIRST,
  HOTEL_MODULE,
  LAST,
  OLD_FAULT,
  SECOND,
  STEPS,
  TEMPLATE,
} from '../support/trip.js';

/** On the branch `topic`, which has just left `trunk`. */
function project(trunk = 'main') {
  const repo = tempRepository();
  repo.copyFixture('classic/clean');
  repo.write({ ...HOTEL_MODULE, ...FERRY_MODULE });
  append(repo, FIRST, OLD_FAULT);
  repo.commit();
  repo.git('branch', '-m', trunk);
  repo.git('switch', '-qc', 'topic');
  return repo;
}

function cloneOf(repo, ...args) {
  const clone = tempFolder();
  repo.git('clone', '-q', ...args, `file://${repo.root}`, clone.root);
  return clone;
}

const report = (repo, ...args) => repo.run([...args, '--format', 'json']).json();
const errorsIn = ({ findings }) => findings.filter(({ severity }) => severity === 'error').map(({ file }) => file);
const namesIn = ({ modules }) => modules.map(({ name }) => name);
const changedIn = async (repo) => (await lintChange(repo.root, { kind: 'changed' })).result;

describe('what is reported', () => {
  test("is the branch's commits and the working tree, whatever the default branch did since", () => {
    const repo = project();
    repo.git('switch', '-q', 'main');
    repo.write({ [FIRST]: repo.read(FIRST).replace(OLD_FAULT, '') });
    repo.commit();
    repo.git('switch', '-q', 'topic');
    append(repo, SECOND, breakage('committed'));
    repo.commit();
    append(repo, LAST, breakage('unstaged'));
    expect(errorsIn(report(repo, '--changed'))).toEqual([SECOND, LAST]);
    expect(errorsIn(repo.run(['--base', 'HEAD', '--format', 'json'], { cwd: STEPS }).json())).toEqual([LAST]);
  });

  test('takes in older findings with --all, marked as such', () => {
    const repo = project();
    append(repo, LAST, '\nSay goodbye.\n');
    expect(repo.run(['--changed']).status).toBe(0);
    expect(repo.run(['--changed', '--all']).status).toBe(1);
    const all = report(repo, '--changed', '--all');
    expect(all.findings).toContainEqual(expect.objectContaining({ file: FIRST, severity: 'error', existing: true }));
    expect(all.summary.existing).toBe(all.findings.length);
    expect(namesIn(all)).toEqual(['hotel', 'trip']);
  });

  test('has the second copy of an old fault', async () => {
    const repo = project();
    append(repo, FIRST, OLD_FAULT);
    expect(errorsIn(await changedIn(repo))).toEqual([FIRST]);
  });

  test.each([
    ['module', 'src', 'modules-trip'],
    ['workflow', 'ferry/workflows/book', 'ferry/workflows/reserve'],
  ])('leaves out the old faults of a %s that moved behind the back of git', async (_name, from, to) => {
    const repo = project();
    append(repo, 'ferry/workflows/book/workflow.md', OLD_FAULT);
    repo.commit();
    repo.git('branch', '-f', 'main');
    renameSync(repo.path(from), repo.path(to));
    const result = await changedIn(repo);
    expect(errorsIn(result)).toEqual([]);
    expect(errorsIn({ findings: result.existing })).toHaveLength(1);
  });
});

describe('the modules linted', () => {
  test('are the changed one, and with --all those that refer to it though the change does not reach them', async () => {
    const repo = project();
    repo.write({ 'src/notes.md': '# Notes\n' });
    expect(namesIn(await changedIn(repo))).toEqual(['trip']);
    expect(namesIn(report(repo, '--changed', '--all'))).toEqual(['hotel', 'trip']);
  });

  test('include one whose link a new heading breaks', async () => {
    const repo = project();
    repo.write({ 'GUIDE.md': '# Fares\n', 'ferry/README.md': '# Ferry\n\nSee [fares](../GUIDE.md#fares).\n' });
    repo.commit();
    repo.git('branch', '-f', 'main');
    repo.write({ 'GUIDE.md': '# Prices\n' });
    expect((await changedIn(repo)).findings.map(({ file }) => file)).toEqual(['ferry/README.md']);
  });

  test('are none for a change elsewhere, or in a repository with no module', () => {
    const repo = project();
    repo.write({ 'tool.js': '' });
    expect(report(repo, '--changed').modules).toEqual([]);
    const empty = tempRepository({ 'a.md': 'a' });
    empty.git('rm', 'a.md');
    expect(empty.run(['--staged'])).toMatchObject({ status: 0, stdout: 'The change touches no module.\n' });
  });

  test('are all when the configuration changes, even from a broken one', () => {
    const repo = project();
    repo.write({ '.bmad-lint.yaml': 'preset: [' });
    repo.commit();
    repo.write({ '.bmad-lint.yaml': 'preset: recommended\n' });
    repo.git('add', '-A');
    const result = report(repo, '--staged');
    expect([namesIn(result), errorsIn(result)]).toEqual([['ferry', 'hotel', 'trip'], []]);
  });

  test('are limited by a folder, and not by the files that a hook appends', () => {
    const repo = project();
    repo.git('rm', TEMPLATE);
    expect(namesIn(report(repo, '--staged', repo.path('README.md'), repo.path(TEMPLATE)))).toEqual(['hotel', 'trip']);
    expect(namesIn(report(repo, '--staged', 'hotel'))).toEqual(['hotel']);
  });
});

describe('the base', () => {
  function withBrokenTopic(trunk) {
    const repo = project(trunk);
    append(repo, LAST, breakage('new'));
    repo.commit();
    repo.git('switch', '-q', trunk);
    return repo;
  }

  test("is the remote's default branch, whatever its name", () => {
    const clone = cloneOf(withBrokenTopic('stable'));
    clone.git('switch', '-q', 'topic');
    expect(errorsIn(report(clone, '--changed'))).toEqual([LAST]);
  });

  test('is asked for when nothing shows it, and blames no branch in a clone too shallow to show where it began', () => {
    const repo = project();
    repo.git('rm', '-q', LAST);
    repo.commit();
    repo.git('switch', '-q', 'main');
    repo.commit('Move on');
    const clone = cloneOf(repo, '--depth=1', '--branch=topic');
    expect(clone.run(['--changed'])).toMatchObject({ status: 2, stderr: expect.stringContaining('--base') });
    clone.git('fetch', '-q', '--depth=1', 'origin', 'main:main');
    expect(clone.run(['--changed'])).toMatchObject({
      status: 2,
      stdout: '',
      stderr: expect.stringMatching(/--unshallow/),
    });
    clone.git('checkout', 'main', '--', '.');
    expect(clone.run(['--changed'])).toMatchObject({ status: 0, stderr: expect.stringContaining('too shallow') });
    clone.git('reset', '-q', '--hard');
    clone.git('fetch', '-q', '--unshallow', 'origin', 'topic', 'main:main');
    expect(errorsIn(report(clone, '--changed'))).toContain(SECOND);
  });

  test.each(['nowhere', '--output=x'])('%s is refused', (base) => {
    expect(project().run([`--base=${base}`])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('not a commit'),
    });
  });
});

test('an unresolved conflict, a folder outside git and two modes at once are refused', () => {
  const repo = tempRepository({ 'a.md': 'a' });
  repo.git('branch', 'other');
  for (const branch of ['other', 'work']) {
    repo.git('switch', '-q', branch);
    repo.write({ 'a.md': branch });
    repo.commit();
  }
  expect(() => repo.git('merge', 'other')).toThrow();
  expect(repo.run(['--staged'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('a.md has an unresolved'),
  });
  expect(repo.run(['--staged', '--changed']).status).toBe(2);
  expect(tempFolder().run(['--staged'])).toMatchObject({ status: 2, stderr: expect.stringContaining('not in a git') });
});
