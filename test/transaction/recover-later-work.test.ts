import { existsSync, rmSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { apply, BOIL, BREWERY, crash, HOP, MASH, RENAME, recover, undo } from '../support/brewery.js';
import { tempRepository } from '../support/project.js';
import { addHook, busyRepository, isolateGit, snapshot } from '../support/transaction.js';

isolateGit();

const status = (project) => project.git('status', '--porcelain');
const subjects = (project) => project.git('log', '--format=%s').replace(/^(?:edit-module.*|Edit the trip)/m, 'PLAN');

async function crashed(moment, project = tempRepository(BREWERY), options = {}) {
  expect(await crash(project, moment, () => apply(project, RENAME, options))).toBe(true);
  return project;
}

async function expectRefusal(project, direction, message, exitCode = 2) {
  const before = snapshot(project);
  expect(await recover(project, direction)).toMatchObject({
    exitCode,
    error: { message: expect.stringContaining(message) },
  });
  expect(snapshot(project)).toEqual(before);
}

function commitOnly(project, files) {
  project.write(files);
  project.git('add', ...Object.keys(files));
  project.git('commit', '-qm', 'Mine', ...Object.keys(files));
}

describe('a commit that the user makes after a crash', () => {
  test('is never dropped, even with the tree and the message that the run would have used', async () => {
    const project = await crashed('beforeCommit');
    const { id } = await recover(project, 'inspect');
    project.commit(JSON.parse(project.read(`.git/bmad-lint/backups/${id}/manifest.json`)).message);
    const head = project.git('rev-parse', 'HEAD');
    await expectRefusal(project, 'rollback', 'a commit that it did not make');
    expect(await recover(project, 'complete')).toMatchObject({ status: 'completed', commit: null });
    expect([project.git('rev-parse', 'HEAD'), status(project)]).toEqual([head, '']);
    expect((await undo(project)).status).toBe('applied');
    expect(project.read(BOIL)).toBe(BREWERY[BOIL]);
  });

  test("is not dropped when it only rewords the run's own", async () => {
    const project = await crashed('afterCommit');
    project.git('commit', '--amend', '-qm', 'Mine');
    await expectRefusal(project, 'rollback', 'has been amended');
    await recover(project, 'complete');
    expect([subjects(project), status(project)]).toEqual(['Mine\nStart\n', '']);
  });

  test("does not revert the run's own commit", async () => {
    const project = await crashed('afterCommit', busyRepository(BREWERY));
    project.git('commit', '-qm', 'Mine');
    expect(project.git('show', '--name-only', '--format=')).toBe('mine.md\nstaged.md\n');
  });

  test('with half of the files is completed, or has its reversal staged', async () => {
    const [completed, reversed] = [await crashed('secondWrite'), await crashed('secondWrite')];
    for (const project of [completed, reversed]) project.commit('Mine');
    await recover(completed, 'complete');
    expect([subjects(completed), status(completed), completed.read(HOP)]).toEqual([
      'PLAN\nMine\nStart\n',
      expect.stringMatching(/^D {2}\S+\.tmp\n$/),
      expect.stringContaining('Light the fire'),
    ]);
    expect((await recover(reversed, 'rollback')).warnings).toEqual([expect.stringContaining('reversal is staged')]);
    expect([subjects(reversed), reversed.git('diff'), reversed.git('diff', '--cached', 'HEAD~')]).toEqual([
      'Mine\nStart\n',
      '',
      '',
    ]);
  });

  test('to one of its files is not overwritten from the backup, even if the file is moved away', async () => {
    const project = await crashed('firstWrite');
    const mine = `${BREWERY[MASH]}\nMine.\n`;
    commitOnly(project, { [MASH]: mine });
    rmSync(project.path(MASH));
    await expectRefusal(project, 'complete', `Changed by commits since the run stopped: ${MASH}.`);
    project.git('restore', MASH);
    expect((await recover(project, 'rollback')).warnings).toEqual([`Left as later commits have them: ${MASH}.`]);
    expect([project.read(MASH), status(project)]).toEqual([mine, '']);
  });
});

describe('--complete on a HEAD that has moved', () => {
  const skill = (step) => ({
    'src/ale-brew/SKILL.md': `${BREWERY['src/ale-brew/SKILL.md']}\nLoad \`./steps/${step}.md\`.\n`,
  });

  test.each(['firstWrite', 'beforeCommit'])('refuses what is now an error, after a crash at %s', async (moment) => {
    const project = await crashed(moment);
    commitOnly(project, skill('step-02-boil'));
    await expectRefusal(project, 'complete', 'E005: After the commits made since, it would introduce 1 error', 1);
    await recover(project, 'rollback');
    expect([subjects(project), status(project)]).toEqual(['Mine\nStart\n', '']);
  });

  test('is not stopped by an error that the new commit has by itself', async () => {
    const project = await crashed('beforeCommit');
    commitOnly(project, skill('step-07-none'));
    await recover(project, 'complete');
    expect([subjects(project), status(project)]).toEqual(['PLAN\nMine\nStart\n', '']);
  });
});

test('an edit after the crash is seen where git has been told to look at no file', async () => {
  const project = tempRepository(BREWERY);
  project.git('config', 'core.ignoreStat', 'true');
  await crashed('beforeCommit', project);
  project.write({ [HOP]: 'Mine.\n' });
  await expectRefusal(project, 'rollback', `Edited since the run stopped: ${HOP}.`);
});

describe('the index', () => {
  test.each(['secondWrite', 'written', 'beforeCommit'])(
    'loses what `git add` staged of a run that stopped at %s',
    async (moment) => {
      const project = busyRepository(BREWERY);
      const before = snapshot(project);
      await crashed(moment, project);
      project.git('add', '--', ':!*mine.md', ':!other.md', ':!untracked.md');
      await recover(project, 'rollback');
      expect(snapshot(project)).toEqual(before);
    },
  );

  test('keeps an edit that only it has', async () => {
    const project = await crashed('beforeCommit');
    const written = project.read(MASH);
    project.write({ [MASH]: 'Mine.\n' });
    project.git('add', MASH);
    project.write({ [MASH]: written });
    await expectRefusal(project, 'complete', `Staged since the run stopped: ${MASH}.`);
    expect((await recover(project, 'rollback')).warnings).toEqual([`Left in the index as you staged them: ${MASH}.`]);
    expect([project.git('show', `:${MASH}`), status(project)]).toEqual(['Mine.\n', `MM ${MASH}\n`]);
  });
});

test('without a reflog a run commits, but after a crash its commit cannot be proved its own', async () => {
  const create = () => {
    const project = tempRepository(BREWERY);
    project.git('config', 'core.logAllRefUpdates', 'false');
    rmSync(project.path('.git/logs'), { recursive: true });
    return project;
  };
  const project = create();
  expect((await apply(project, RENAME)).commit).toBe(project.git('rev-parse', 'HEAD').trim());
  await expectRefusal(await crashed('afterCommit', create()), 'rollback', 'a commit that it did not make');
});

describe('a post-commit hook', () => {
  const stamping = (script) => {
    const project = tempRepository(BREWERY);
    addHook(project, 'post-commit', `[ -e stamp ] && exit 0\necho 1 > stamp\n${script}`);
    return project;
  };

  test.each([
    ['commits', 'git add stamp; git commit -qm Stamp', 'Stamp\nPLAN\nStart\n'],
    [
      "commits from the user's index",
      'unset GIT_INDEX_FILE; git add stamp; git commit -qm Stamp',
      'Stamp\nPLAN\nStart\n',
    ],
    [
      "changes one of the plan's files",
      `echo More >> ${MASH}; git add .; git commit -qm Stamp`,
      'Stamp\nPLAN\nStart\n',
    ],
    ['amends', 'git add stamp; git commit -q --amend --no-edit', 'PLAN\nStart\n'],
  ])('that %s leaves a clean index', async (_, script, history) => {
    const project = stamping(script);
    const { commit, warnings } = await apply(project, RENAME);
    expect([subjects(project), status(project), warnings]).toEqual([history, '', [expect.stringContaining('stamp')]]);
    expect(project.git('rev-list', 'HEAD')).toContain(commit);
    expect(project.git('ls-tree', '--name-only', 'HEAD', HOP, 'stamp')).toBe(`${HOP}\nstamp\n`);
  });

  test('keeps its commit through a recovery', async () => {
    const project = await crashed('afterCommit', stamping('git add stamp; git commit -qm Stamp'));
    await expectRefusal(project, 'rollback', 'Other commits have been made on top');
    await recover(project, 'complete');
    expect([subjects(project), status(project)]).toEqual(['Stamp\nPLAN\nStart\n', '']);
  });
});

test.each([
  ['SQUASH_MSG', ['merge', '--squash', 'side']],
  ['MERGE_MSG', ['cherry-pick', '-n', 'side']],
])('a pending %s is kept for the commit that it belongs to', async (file, command) => {
  const project = tempRepository(BREWERY);
  project.git('checkout', '-qb', 'side');
  commitOnly(project, { 'notes.md': 'More\n' });
  project.git('checkout', '-q', 'work');
  project.git(...command);
  expect((await apply(project, RENAME)).error.message).toMatch(/^E010: A .* is waiting to be committed/);
  expect((await apply(project, RENAME, { commit: false })).status).toBe('applied');
  expect(existsSync(project.path(`.git/${file}`))).toBe(true);
});
