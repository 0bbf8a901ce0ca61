import { expect, test } from 'vitest';
import { committed } from '../support/editor.js';
import { append } from '../support/hooks.js';

test('under pre-commit.com, a run by hand checks all files or the given range, and a commit only what is staged', () => {
  const repo = committed('skills/clean');
  append(repo, 'src/trip-plan/SKILL.md', '\nRead fully and follow `./steps/step-09-gone.md`.\n');
  repo.commit();
  const status = (env) => repo.run(['--staged'], { env: { PRE_COMMIT: '1', ...env } }).status;
  expect(status({})).toBe(1);
  expect([status({ PRE_COMMIT_FROM_REF: 'HEAD~1' }), status({ PRE_COMMIT_FROM_REF: 'HEAD' })]).toEqual([1, 0]);
  expect(status({ GIT_INDEX_FILE: '.git/index' })).toBe(0);
  append(repo, 'src/trip-plan/SKILL.md', '\nKeep it short.\n');
  repo.git('add', '--all');
  expect(status({})).toBe(0);
});
