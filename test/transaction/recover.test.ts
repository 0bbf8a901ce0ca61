import { existsSync, readdirSync, renameSync, rmSync, symlinkSync, utimesSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { recover } from '../../src/transaction/recover.js';
import { withLockForRecovery } from '../../src/transaction/work-tree.js';
import { sha256 } from '../../src/util/hash.js';
import { exampleFiles } from '../support/plans.js';
import { tempFolder } from '../support/project.js';
import {
  addHook,
  busyRepository,
  copyOf,
  isolateGit,
  planFile,
  RENAME_STEP,
  snapshot,
  start,
  TRIP,
} from '../support/transaction.js';

isolateGit();

const STEPS = `${TRIP}/workflows/plan-trip/steps`;
const FIRST_STEP = `${STEPS}/step-01-wishes.md`;
const OWN_WORK = ['MM mine.md', ' M other.md', 'A  staged.md', '?? untracked.md'];
const CHANGED = [
  'A\t.bmad-lint/audit/ID.md',
  `A\t${TRIP}/CHANGELOG.md`,
  `M\t${FIRST_STEP}`,
  `D\t${STEPS}/step-02-route.md`,
  `A\t${STEPS}/step-02-way.md`,
  `M\t${TRIP}/workflows/plan-trip/workflow.md`,
];
const HALF_WRITTEN = { pattern: '^rename .*step-02-way.md$' };
const COMMITTED = { after: '^git commit', pattern: '^git ' };

const withoutId = (text) => text.replace(/edit-[\d-]{15}-\w{4}/g, 'ID');
const rows = (text) => withoutId(text).split('\n').slice(0, -1);
const recoverHere = (project, direction) => withLockForRecovery(project.root, {}, (tree) => recover(tree, direction));

/** A busy repository in which a real `apply-plan` was killed: by itself before some call, or with git by a hook. */
async function killed({ hook, setUp, flags = [], ...at }, project = busyRepository(exampleFiles('registry'))) {
  if (hook) addHook(project, ...hook);
  setUp?.(project);
  const before = snapshot(project);
  const signalAt = at.pattern && { signal: 'SIGKILL', ...at };
  const { signal, stderr } = await start(project, ['apply-plan', planFile(RENAME_STEP), '--yes', ...flags], signalAt);
  expect(signal, stderr).toBe('SIGKILL');
  if (hook) rmSync(project.path(`.git/hooks/${hook[0]}`));
  return { project, before };
}

function expectAfter(project, { isStaged = false } = {}) {
  const changed = project.git(
    'diff',
    '--name-status',
    '--no-renames',
    ...(isStaged ? ['--cached'] : ['HEAD~', 'HEAD']),
  );
  expect(rows(changed)).toEqual(isStaged ? [...CHANGED, 'M\tmine.md', 'A\tstaged.md'] : CHANGED);
  expect(project.git('rev-list', '--count', 'HEAD')).toBe(isStaged ? '1\n' : '2\n');
  const status = rows(project.git('status', '--porcelain'));
  expect(isStaged ? status.filter((row) => !/^[AMDR] {2}[._]/.test(row)) : status).toEqual(OWN_WORK);
  expect([project.git('show', ':mine.md'), project.read('mine.md')]).toEqual(['staged\n', 'unstaged\n']);
  expect(project.read(FIRST_STEP)).toContain('step-02-way.md');
}

const gitLocks = (project) =>
  readdirSync(project.path('.git'), { recursive: true }).filter((path) => path.endsWith('.lock'));

/** Git runs a clean filter while it holds the index's lock. */
function killInFilter(project) {
  project.write({ '.git/info/attributes': 'step-02-way.md filter=once\n' });
  project.git('config', 'filter.once.clean', 'mkdir .git/once 2>/dev/null && kill -9 0; cat');
}

describe('SIGKILL', () => {
  // The third column is where `--complete` ends. Until the backup is whole there is nothing to complete.
  test.each([
    ['while taking the lock', { pattern: '^rename .*/lock$' }, 'before'],
    ['in the pre-flight', { pattern: '^git status' }, 'before'],
    ['during the backup', { pattern: '^rename .*manifest.json$' }, 'before'],
    ['between two writes', HALF_WRITTEN, 'after'],
    ['while the commit is prepared', { setUp: killInFilter }, 'after'],
    ['in the pre-commit hook', { hook: ['pre-commit', 'kill -9 0'] }, 'after'],
    ['while git moves the branch', { hook: ['reference-transaction', 'kill -9 0'], locks: 2 }, 'after'],
    ['after the commit', COMMITTED, 'after'],
    ['after the index is updated', { pattern: '^git update-index -q --refresh' }, 'after'],
    ['while git stages, with --no-commit', { setUp: killInFilter, flags: ['--no-commit'], locks: 1 }, 'after'],
  ])('%s', async (_, how, completed) => {
    const { project, before } = await killed(how);
    const twin = copyOf(project);
    const [rollback, completion] = await Promise.all([recoverHere(project, 'rollback'), recoverHere(twin, 'complete')]);
    expect(snapshot(project)).toEqual(before);
    if (completed === 'before') expect([completion, snapshot(twin)]).toEqual([undefined, before]);
    else expectAfter(twin, { isStaged: 'flags' in how });
    expect(rollback?.clearedLocks ?? []).toHaveLength(how.locks ?? 0);
    for (const each of [project, twin]) {
      expect(gitLocks(each)).toEqual([]);
      expect(await recoverHere(each, 'rollback')).toBeUndefined();
    }
  });

  test('while the lock is released leaves a finished transaction', async () => {
    const { project } = await killed({ after: '^git commit', pattern: '^rm .*/lock/' });
    expect(project.run(['recover', '--rollback'])).toMatchObject({
      status: 0,
      stdout: 'No transaction is unfinished.\n',
    });
    expectAfter(project);
  });

  test('of the run alone: recovery waits for the commit that outlives it', async () => {
    const project = busyRepository(exampleFiles('registry'));
    addHook(project, 'pre-commit', 'touch .git/started; until [ -e .git/go ]; do sleep 0.05; done');
    const before = snapshot(project);
    const run = start(project, ['apply-plan', planFile(RENAME_STEP), '--yes']);
    await expect.poll(() => existsSync(project.path('.git/started')), { timeout: 60_000 }).toBe(true);
    run.child.kill('SIGKILL');
    await run;
    const recovery = recoverHere(project, 'rollback');
    setTimeout(() => project.write({ '.git/go': '' }), 200);
    expect((await recovery).commit).toBeDefined();
    expect(snapshot(project)).toEqual(before);
  });

  test('outside git', async () => {
    const { project, before } = await killed(HALF_WRITTEN, tempFolder(exampleFiles('registry')));
    expect(project.run(['recover', '--rollback']).status).toBe(0);
    expect([snapshot(project), existsSync(project.path('.backup'))]).toEqual([before, false]);
  });
});

test.each([
  ['between two writes', HALF_WRITTEN],
  ['in a hook, where it reaches git too', undefined],
  ['after the commit', COMMITTED],
])('Ctrl-C %s needs no recovery', async (_, at) => {
  const project = busyRepository(exampleFiles('registry'));
  if (!at) addHook(project, 'pre-commit', 'kill -INT 0');
  const before = snapshot(project);
  const run = await start(project, ['apply-plan', planFile(RENAME_STEP), '--yes'], at && { ...at, signal: 'SIGINT' });
  expect(run).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('Interrupted by SIGINT.\nNothing was changed.'),
  });
  expect([snapshot(project), gitLocks(project), await recoverHere(project, 'complete')]).toEqual([
    before,
    [],
    undefined,
  ]);
});

describe('recover', () => {
  async function expectRefusal(project, direction, message) {
    const found = snapshot(project);
    await expect(recoverHere(project, direction)).rejects.toThrow(message);
    expect(snapshot(project)).toEqual(found);
  }

  const backupOf = (project) => `.git/bmad-lint/backups/${readdirSync(project.path('.git/bmad-lint/backups'))[0]}`;

  test('says what it found, and nothing else may write until it has run', async () => {
    const { project } = await killed(HALF_WRITTEN);
    const found = snapshot(project);
    const { status, stdout } = project.run(['recover']);
    expect([status, rows(stdout)[0]]).toEqual([0, 'The transaction ID stopped while writing. It made no commit.']);
    expect(project.run(['recover', '--format', 'json']).json()).toMatchObject({
      status: 'unfinished',
      commit: null,
      files: expect.arrayContaining([
        { path: `${STEPS}/step-02-route.md`, state: 'after' },
        { path: `${STEPS}/step-02-way.md`, state: 'before' },
      ]),
    });
    const refused = project.run(['apply-plan', planFile(RENAME_STEP), '--yes']);
    expect(refused).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/E010.*did not finish.*bmad-lint recover/s),
    });
    expect(snapshot(project)).toEqual(found);
    const answer = project.run(['recover', '--complete', '--format', 'json']).json();
    expect(answer).toMatchObject({ version: 1, status: 'completed', commit: project.git('rev-parse', 'HEAD').trim() });
    expectAfter(project);
  });

  test('stops at what has gone wrong with the files or the backup since', async () => {
    const { project: original, before } = await killed(HALF_WRITTEN);
    const manifest = `${backupOf(original)}/manifest.json`;
    const stored = original.read(manifest);
    const expectBothRefused = async (files, message) => {
      const project = copyOf(original);
      project.write(files);
      for (const direction of ['rollback', 'complete']) await expectRefusal(project, direction, message);
      return project;
    };

    const edited = await expectBothRefused(
      { [FIRST_STEP]: 'mine\n' },
      `E010: Edited since the run stopped: ${FIRST_STEP}.`,
    );
    rmSync(edited.path(FIRST_STEP));
    await recoverHere(edited, 'rollback');
    expect(snapshot(edited)).toEqual(before);

    await expectBothRefused({ [manifest]: stored.slice(0, 50) }, /E004: .*manifest.json is damaged/);
    await expectBothRefused({ [manifest]: stored.replace('"files"', '"other"') }, /E004: .*is damaged/);
    await expectBothRefused({ [manifest]: '{ "version": 2 }' }, /E010: .*newer bmad-lint/);
    await expectBothRefused({ [manifest]: stored.replace(FIRST_STEP, '../out.md') }, /E007: .*not a path inside/);

    const rotten = copyOf(original);
    rotten.write({ [`${backupOf(rotten)}/${sha256(exampleFiles('registry')[FIRST_STEP])}`]: 'rot' });
    await expectRefusal(rotten, 'rollback', `E004: The backup of ${FIRST_STEP} is missing or damaged.`);
    await recoverHere(rotten, 'complete');
    expectAfter(rotten);

    const [linked, outside] = [copyOf(original), tempFolder()];
    renameSync(linked.path(STEPS), outside.path('steps'));
    symlinkSync(outside.path('steps'), linked.path(STEPS));
    await expectRefusal(linked, 'rollback', 'is a link that leaves the project');
  });

  test('takes back no commit that someone has built on', async () => {
    const { project: original } = await killed(COMMITTED);

    for (const [flag, message] of [
      ['--message=Mine', 'Other commits have been made on top'],
      ['--amend', 'has been amended'],
    ]) {
      const project = copyOf(original);
      project.git('commit', '--no-edit', flag, 'other.md');
      const { history } = snapshot(project);
      await expectRefusal(project, 'rollback', message);
      await recoverHere(project, 'complete');
      expect(snapshot(project).history).toBe(history);
      expect(rows(project.git('status', '--porcelain'))).toEqual(OWN_WORK.filter((row) => !row.endsWith('other.md')));
    }

    original.git('branch', 'side');
    original.git('symbolic-ref', 'HEAD', 'refs/heads/side');
    await expectRefusal(original, 'rollback', 'was being committed on work');
  });

  test("leaves the user's own commit and a lock that is older than the run", async () => {
    const { project } = await killed({ hook: ['pre-commit', 'kill -9 0'] });
    const message = `Save my work before I recover ${backupOf(project)}`;
    project.git('commit', '-m', message, 'other.md');
    project.write({ '.git/HEAD.lock': '' });
    utimesSync(project.path('.git/HEAD.lock'), 1, 1);
    await recoverHere(project, 'rollback');
    expect(rows(project.git('log', '--format=%s'))).toEqual([withoutId(message), 'Start']);
    expect([gitLocks(project), existsSync(project.path(`${STEPS}/step-02-route.md`))]).toEqual([['HEAD.lock'], true]);
  });
});
