import { watch } from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Watcher } from '../src/hosts/watch/watcher.js';
import { tempFolder } from './support/project.js';

vi.mock('node:fs', async (original) => {
  const fs = await original();
  return { ...fs, watch: vi.fn(fs.watch) };
});

test('on Windows only the root is held open, and only the covered folders are reported', async () => {
  const folder = tempFolder({ 'src/steps/a.md': '', 'node_modules/b.md': '' });
  const watcher = new Watcher(folder.root, 'win32');
  onTestFinished(() => watcher.close());
  watcher.cover(['', 'src', 'src/steps']);
  expect(watch.mock.calls.map(([path]) => path)).toEqual([folder.root]);
  await watcher.next();
  const [[, , tell]] = watch.mock.calls;
  tell('change', 'node_modules/b.md');
  tell('change', 'src/steps');
  tell('change', 'src/steps/a.md');
  expect(await watcher.next()).toEqual(['src/steps/a.md']);
});
