// The contestants of a race.
import { resolve } from 'node:path';
import { stageNewEdit } from './projects.js';

export const CLI = resolve(import.meta.dirname, '../dist/cli.cjs');

export const bmadLint = (cwd, ...flags) => ({
  name: ['bmad-lint', ...flags].join(' '),
  cwd,
  args: [CLI, ...flags],
  prints: / in [\d,]+ files?/,
  reset: flags.includes('--staged') ? () => stageNewEdit(cwd) : undefined,
});

export const bmadScript = (release, name, prints) => ({ name, cwd: release, args: [`tools/${name}`], prints });
