import { existsSync, readdirSync, rmSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { TransactionFailure } from '../../src/transaction/failure.js';
import { recover } from '../../src/transaction/recover.js';
import { openWorkTree, withLockForRecovery } from '../../src/transaction/work-tree.js';
import { tempFolder } from '../support/project.js';
import {
  busyRepository,
  changesTo,
  copyOf,
  FILES,
  intercepting,
  isolateGit,
  MOVE,
  snapshot,
  systemError,
  transact,
} from '../support/transaction.js';

isolateGit();

/** Git dies without a word, as from Ctrl-C or a lack of memory, which is easily taken for the answer "none". */
function fail(call, proceed, args) {
  if (!call.startsWith('git ')) throw systemError('EIO');
  return proceed(['sh', ['-c', 'kill -9 $$'], args[2]]);
}

// The lock of a run that could not release it names this very process, which is still alive.
const recoverHere = (project, direction) =>
  withLockForRecovery(project.root, { force: true }, (workTree) => recover(workTree, direction));

/** The calls of an undisturbed transaction, and the states before and after it. */
async function rehearse(original, mode) {
  const project = copyOf(original);
  // A process asks for git's version once, which would shift the numbers of the calls.
  openWorkTree(project.root);
  const changes = changesTo(project, MOVE);
  const calls = [];
  const run = (where) => transact(where, changes, { mode, lock: { force: true } });
  const before = snapshot(project);
  const record = (call, proceed) => calls.push(call) && proceed();
  expect(await intercepting(project, record, () => run(project))).toBeUndefined();
  return { calls, run, before, after: snapshot(project) };
}

/** Fails the calls whose numbers are chosen. */
function failing(project, isChosen, work) {
  let number = 0;
  return intercepting(
    project,
    (call, proceed, args) => (isChosen(number++) ? fail(call, proceed, args) : proceed()),
    work,
  );
}

describe('each call fails in turn', () => {
  test.each([
    ['commit', busyRepository, /^/],
    // Up to the index, staging makes the same calls as a commit.
    ['stage', busyRepository, /^git .*update-index|manifest\.json$/],
    ['write', () => tempFolder(FILES), /^/],
  ])('in the mode %s', async (mode, create, ofInterest) => {
    const original = create();
    const { calls, run, before, after } = await rehearse(original, mode);
    let project = copyOf(original);
    const outcomes = new Set();
    for (const [number, call] of calls.entries()) {
      if (!ofInterest.test(call)) continue;
      let lastCall = -1;
      const error = await failing(
        project,
        (other) => {
          lastCall = other;
          return other === number;
        },
        () => run(project),
      );
      expect(lastCall, call).toBeGreaterThanOrEqual(number);
      expect(snapshot(project), `${number}: ${call}`).toEqual(error ? before : after);
      if (error) expect(error, call).toBeInstanceOf(TransactionFailure);
      if (/^git (?!.*--refresh)/.test(call)) expect(error?.code, call).toBe('E009');
      outcomes.add(error?.code);
      const state = project.path(`${mode === 'write' ? '.backup' : '.git'}/bmad-lint`);
      if (error) expect(existsSync(`${state}/backups`) ? readdirSync(`${state}/backups`) : [], call).toEqual([]);
      // Only the first run has these folders to make, and each run must make the same calls.
      if (error) rmSync(state, { recursive: true, force: true });
      else project = copyOf(original);
    }
    expect([...outcomes]).toEqual(
      expect.arrayContaining(mode === 'write' ? ['E001', 'E003', 'E007'] : ['E003', 'E009']),
    );
  });
});

describe('every call fails from some point on, the rollback too', () => {
  const CHANGES_SOMETHING = /^(?:rename|rm|rmdir|mkdir|writeFile)\b/;

  test.each(['rollback', 'complete'])('recover --%s ends on one side', async (direction) => {
    const original = tempFolder(FILES);
    const { calls, run, before, after } = await rehearse(original, 'write');
    const done = calls.findLastIndex((call) => /^rename .*manifest\.json$/.test(call));
    let recovered = 0;
    for (const [number, call] of calls.entries()) {
      if (!CHANGES_SOMETHING.test(call)) continue;
      const project = copyOf(original);
      const error = await failing(
        project,
        (other) => other >= number,
        () => run(project),
      );
      expect(error === undefined, call).toBe(number > done);
      const found = await recoverHere(project, direction);
      if (found) recovered++;
      const isAfter = found ? direction === 'complete' : number > done;
      expect(snapshot(project), `${number}: ${call}`).toEqual(isAfter ? after : before);
    }
    expect(recovered).toBeGreaterThan(5);
  });

  test.each(['rollback', 'complete'])('recover --%s can be cut short and run again', async (direction) => {
    const stopped = tempFolder(FILES);
    const { calls, run, before, after } = await rehearse(stopped, 'write');
    const halfway = calls.findIndex((call) => /^rename .* new\/deep\/b\.md$/.test(call));
    const error = await failing(
      stopped,
      (number) => number >= halfway,
      () => run(stopped),
    );
    expect(error.hint).toContain('bmad-lint recover --rollback');
    const steps = [];
    const trial = copyOf(stopped);
    await intercepting(
      trial,
      (call, proceed) => steps.push(call) && proceed(),
      () => recoverHere(trial, direction),
    );
    for (const from of [...steps.keys()].filter((number) => CHANGES_SOMETHING.test(steps[number]))) {
      const project = copyOf(stopped);
      await failing(
        project,
        (number) => number >= from,
        () => recoverHere(project, direction),
      );
      await recoverHere(project, direction);
      expect(snapshot(project), `from ${from}`).toEqual(direction === 'complete' ? after : before);
    }
  });
});

describe('the disk', () => {
  async function expectFailure(handle, message) {
    const project = busyRepository();
    const before = snapshot(project);
    const changes = changesTo(project, MOVE);
    const error = await intercepting(project, handle, () => transact(project, changes));
    expect(`${error.message} ${error.hint}`).toMatch(message);
    expect(snapshot(project)).toEqual(before);
  }

  test('is full before the backup is made', () =>
    expectFailure((call, proceed) => {
      if (call === 'writeFile') throw systemError('ENOSPC');
      return proceed();
    }, /^E003: .*the disk is full\. Nothing was changed\. Free some space/));

  test('fills up halfway, and the rollback makes its own room', () => {
    let isFull = false;
    return expectFailure((call, proceed) => {
      if (/^open new\/deep\//.test(call)) isFull = true;
      if (/^rm .*backups\/.*[0-9a-f]{64}$/.test(call)) isFull = false;
      if (isFull && call === 'writeFile') throw systemError('ENOSPC');
      return proceed();
    }, /^E007: Cannot write new\/deep\/b\.md: the disk is full\. Nothing was changed\./);
  });

  test('denies a write in one folder', () =>
    expectFailure((call, proceed) => {
      if (/^open new\/deep\//.test(call)) throw systemError('EACCES');
      return proceed();
    }, /^E008: Cannot write new\/deep\/b\.md: permission is denied\./));

  test.each([
    ['a backup', /^readFile .*backups\/.*[0-9a-f]{64}$/, /^E003: .*read back/],
    ['a new file', /^readFile new\/deep\/.*tmp$/, /^E007: .*read back/],
  ])('gives back other bytes for %s', (_, pattern, message) =>
    expectFailure((call, proceed) => (pattern.test(call) ? Buffer.from('rot') : proceed()), message),
  );
});

describe('someone else saves a file in mid-run', () => {
  test.each(['a.md', 'old/deep/b.md', 'new/deep/b.md'])('%s keeps their text, whenever that is', async (path) => {
    const original = tempFolder(FILES);
    const { calls, run, before } = await rehearse(original, 'write');
    // No system call compares and replaces in one, so from the last look at a file to its switch there is a gap.
    const switched = calls.findIndex((call) => /^(?:rename|rm) /.test(call) && call.endsWith(` ${path}`));
    const lastLook = calls.findLastIndex((call, number) => number < switched && call === `lstat ${path}`);
    const moments = [...calls.keys()].filter(
      (n) => n <= lastLook && (calls[n].endsWith(path) || /^rename /.test(calls[n])),
    );
    expect(moments.length).toBeGreaterThan(2);
    for (const moment of moments) {
      const project = copyOf(original);
      let number = 0;
      const save = (_, proceed) => {
        if (number++ === moment) project.write({ [path]: 'theirs\n' });
        return proceed();
      };
      const error = await intercepting(project, save, () => run(project));
      expect(error?.message, calls[moment]).toContain(`E010: ${path}`);
      expect(snapshot(project).files).toMatchObject({ ...before.files, [path]: expect.stringContaining('theirs') });
    }
  });

  test('a rollback leaves a file that was saved after it was written, and says so', async () => {
    const project = tempFolder(FILES);
    const changes = changesTo(project, MOVE);
    const handle = (call, proceed) => {
      if (!/^open new\/deep\//.test(call)) return proceed();
      project.write({ 'a.md': 'theirs\n' });
      throw systemError('EIO');
    };
    const { hint } = await intercepting(project, handle, () => transact(project, changes));
    expect(hint).toContain('All was put back but a.md');
    expect([project.read('a.md'), project.read('old/deep/b.md')]).toEqual(['theirs\n', 'b\n']);
  });
});
