import { readFileSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { exampleFiles } from '../support/plans.js';
import { tempFolder, tempRepository } from '../support/project.js';
import { addHook, planFile, RENAME_STEP } from '../support/transaction.js';

const TELL_OF_TIMERS = `
  const write = process.stdout.write.bind(process.stdout);
  process.stdout.write = (text) => write(text + JSON.stringify(process.getActiveResourcesInfo()));
`;

test('no timer keeps the command alive once it has reported', () => {
  const project = tempRepository(exampleFiles('classic'));
  const env = { NODE_OPTIONS: `--require ${tempFolder({ 'tell.cjs': TELL_OF_TIMERS }).path('tell.cjs')}` };
  const { stdout } = project.run(['apply-plan', planFile(RENAME_STEP), '--yes'], { env });
  expect(stdout).toMatch(/Applied edit-[\s\S]*\[.*\]$/);
  expect(stdout).not.toContain('"Timeout"');
});

test('a process that a hook leaves running is not waited for', () => {
  const project = tempRepository(exampleFiles('classic'));
  const pidFile = tempFolder().path('pid');
  addHook(project, 'post-commit', `sleep 600 &\necho $! > ${pidFile}`);
  expect(project.run(['apply-plan', planFile(RENAME_STEP), '--yes']).status).toBe(0);
  const pid = Number(readFileSync(pidFile, 'utf8'));
  onTestFinished(() => void process.kill(pid));
  expect(process.kill(pid, 0)).toBe(true);
});
