import { chmodSync, existsSync } from 'node:fs';
import { expect, test, vi } from 'vitest';
import { LOCK_VARIABLE } from '../../src/transaction/lock.js';
import { rewriteFiles } from '../../src/transaction/rewrite.js';
import { updateFile } from '../../src/transaction/update-file.js';
import { withLock } from '../../src/transaction/work-tree.js';
import { tempFolder } from '../support/project.js';
import { busyRepository, changesTo, FILES, isolateGit, snapshot, transact } from '../support/transaction.js';

isolateGit();

const rewrite = (project, wanted) => rewriteFiles(project.root, {}, () => ({ changes: changesTo(project, wanted) }));

test('rewrites uncommitted files during a merge, and leaves the index and HEAD alone', async () => {
  const project = busyRepository();
  project.write({ '.git/MERGE_HEAD': project.git('rev-parse', 'HEAD') });
  const { index, history } = snapshot(project);
  await rewrite(project, { 'mine.md': 'fixed\n', 'untracked.md': 'fixed\n' });
  expect([project.read('mine.md'), project.read('untracked.md')]).toEqual(['fixed\n', 'fixed\n']);
  expect(snapshot(project)).toMatchObject({ index, history });
});

test('outside git, leaves no trace when there is nothing to write, and writes all or none', async () => {
  const project = tempFolder(FILES);
  await rewrite(project, {});
  expect(existsSync(project.path('.backup'))).toBe(false);
  chmodSync(project.path('other.md'), 0o444);
  await expect(rewrite(project, { 'a.md': 'A\n', 'other.md': 'O\n' })).rejects.toThrow('E008');
  expect(project.read('a.md')).toBe('a\n');
  await rewrite(project, { 'a.md': 'A\n' });
  expect(project.read('a.md')).toBe('A\n');
});

test('a hook of a transaction may rewrite files, but not commit', async () => {
  const project = busyRepository();
  await withLock(project.root, {}, async ({ lock }) => {
    await expect(rewrite(project, { 'a.md': 'A\n' })).rejects.toThrow('E001: The lock is held');
    vi.stubEnv(LOCK_VARIABLE, lock.token);
    await rewrite(project, { 'a.md': 'A\n' });
    await expect(transact(project, { 'c.md': 'c\n' })).rejects.toThrow('started by a hook');
    lock.assertHeld();
  });
  expect(project.read('a.md')).toBe('A\n');
});

test('updates of one file queue, and one that writes nothing leaves no folder', async () => {
  const project = tempFolder();
  await updateFile(project.root, 'state/count', () => undefined);
  expect(snapshot(project).files).toEqual({});
  const addOne = (bytes) => Buffer.from(`${bytes ?? ''}1`);
  await Promise.all(Array.from({ length: 10 }, () => updateFile(project.root, 'state/count', addOne)));
  expect(Object.keys(snapshot(project).files)).toEqual(['state', 'state/count']);
  expect(project.read('state/count')).toBe('1'.repeat(10));
});

test('an update does not overwrite what someone saved meanwhile', async () => {
  const project = tempFolder(FILES);
  const update = () => project.write({ 'a.md': 'theirs\n' }) ?? Buffer.from('ours\n');
  await expect(updateFile(project.root, 'a.md', update)).rejects.toThrow('E010: a.md was changed by someone else');
  expect(project.read('a.md')).toBe('theirs\n');
});
