import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { hostname } from 'node:os';
import { describe, expect, test } from 'vitest';
import { takeLock } from '../../src/transaction/lock.js';
import { runTransaction } from '../../src/transaction/run.js';
import { withLock } from '../../src/transaction/work-tree.js';
import { exampleFiles } from '../support/plans.js';
import { tempFolder, tempRepository } from '../support/project.js';
import { changesTo, FILES, isolateGit, planFile, replacing, start, TRIP } from '../support/transaction.js';

isolateGit();

const PORTER = `${TRIP}/agents/porter.md`;

describe('ten plans for one file, started at once', () => {
  async function race(...flags) {
    const project = tempRepository(exampleFiles('registry'));
    const words = Array.from({ length: 10 }, (_, number) => `word${number}`);
    const plans = words.map((word) => planFile(replacing('travellers', `travellers ${word}`)));
    const runs = await Promise.all(
      plans.map((plan) => start(project, ['apply-plan', plan, '--bump', 'patch', ...flags])),
    );
    const applied = words.filter((_, number) => runs[number].status === 0);
    expect(
      project
        .git('show', `HEAD:${PORTER}`)
        .match(/word\d/g)
        .sort(),
    ).toEqual(applied);
    expect(project.git('rev-list', '--count', 'HEAD')).toBe(`${applied.length + 1}\n`);
    expect(project.read(`${TRIP}/module.yaml`)).toContain(`version: 1.0.${applied.length}\n`);
    expect(project.read(`${TRIP}/CHANGELOG.md`).match(/^- /gm)).toHaveLength(applied.length);
    expect(readdirSync(project.path('.bmad-lint/audit'))).toHaveLength(applied.length);
    expect([project.git('status', '--porcelain'), readdirSync(project.path('.git/bmad-lint'))]).toEqual([
      '',
      ['backups'],
    ]);
    return runs.filter(({ status }) => status !== 0);
  }

  test('queue with --wait', async () => {
    expect(await race('--wait')).toEqual([]);
  });

  test('are otherwise applied or refused', async () => {
    for (const refused of await race()) {
      expect(refused).toMatchObject({
        status: 2,
        stderr: expect.stringMatching(/E001: The lock is held by .*--wait/s),
      });
    }
  });
});

describe('the lock', () => {
  const inHours = (hours) => new Date(Date.now() + hours * 3_600_000).toISOString();
  const LIVE = {
    version: 1,
    holder: 'someone',
    pid: process.pid,
    host: hostname(),
    since: inHours(0),
    expires: inHours(1),
  };
  const deadProcess = () => spawnSync('git', ['--version']).pid;
  const heldBy = (holder) => tempFolder({ 'lock/theirs': JSON.stringify({ ...LIVE, ...holder }) }).path('lock');

  test.each([
    ['is dead', () => heldBy({ pid: deadProcess() })],
    ['has expired', () => heldBy({ expires: inHours(-1) })],
    ['took it before the last restart', () => heldBy({ since: '2001-01-01T00:00:00.000Z' })],
    ['left an empty file', () => tempFolder({ 'lock/theirs': '' }).path('lock')],
  ])('is taken over from a holder that %s', async (_, create) => {
    const folder = create();
    const { token, forcedFrom } = await takeLock(folder, {});
    expect([readdirSync(folder), forcedFrom]).toEqual([[token], undefined]);
  });

  test.each([
    ['is alive', () => ({}), `someone (process ${process.pid} on ${hostname()}, until ${LIVE.expires})`],
    ['is on another host', () => ({ host: 'elsewhere', pid: deadProcess() }), 'on elsewhere'],
    ['has a later format', () => ({ version: 2, expires: undefined }), 'a newer version of bmad-lint'],
  ])('is left with a holder that %s, unless it is forced', async (_, holder, description) => {
    const folder = heldBy(holder());
    await expect(takeLock(folder, { wait: 0.05 })).rejects.toThrow(description);
    expect((await takeLock(folder, { force: true })).forcedFrom).toContain(description);
  });

  test('once forced is logged, and the run that lost it writes nothing', async () => {
    const project = tempRepository({ ...FILES, ...exampleFiles('registry') });
    await withLock(project.root, {}, async (workTree) => {
      const plan = planFile(replacing('light', 'swift'));
      expect(project.run(['apply-plan', plan, '--format', 'json']).json().error.code).toBe('E001');
      const { audit } = project.run(['apply-plan', plan, '--force-lock', '--format', 'json']).json();
      expect(project.read(audit)).toMatch(new RegExp(`lock_override.*process ${process.pid}`, 's'));
      const request = { id: 'late', mode: 'write', changes: changesTo(project, { 'a.md': 'A\n' }) };
      await expect(runTransaction(workTree, request)).rejects.toThrow('E002');
    });
    expect(project.git('status', '--porcelain')).toBe('');
  });
});
