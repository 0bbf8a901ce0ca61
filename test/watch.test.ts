import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { exampleFiles } from './support/plans.js';
import { tempRepository } from './support/project.js';
import { CTRL_C, hasTerminal, inTerminal } from './support/terminal.js';
import { breakage, FIRST, SECOND } from './support/trip.js';

const CLEAN = 'No errors or warnings';

test.skipIf(!hasTerminal)(
  'reports each save, and outlives deletions, a branch switch and a bad configuration',
  async () => {
    const project = tempRepository(exampleFiles('classic'));
    project.git('checkout', '-qb', 'broken');
    project.write({ [SECOND]: project.read(SECOND) + breakage('on-branch') });
    project.commit();
    project.git('checkout', '-q', 'work');
    const terminal = inTerminal(project, ['--watch']);
    await terminal.waitFor(CLEAN);
    await terminal.waitFor('Watching for changes');

    project.write({ [FIRST]: project.read(FIRST) + breakage('saved') });
    await terminal.waitFor('./saved.md');
    rmSync(project.path('src'), { recursive: true });
    await terminal.waitFor('No BMAD module found');
    project.git('checkout', '-qf', 'broken');
    await terminal.waitFor('./on-branch.md');
    project.git('checkout', '-q', 'work');
    await terminal.waitFor(CLEAN);
    project.write({ '.bmad-lint.yaml': 'preset: none\n' });
    await terminal.waitFor('Still watching');
    rmSync(project.path('.bmad-lint.yaml'));
    project.write({ 'src/workflows/new/workflow.md': `---\nname: new\n---\n${breakage('in-new-folder')}` });
    await terminal.waitFor('./in-new-folder.md');

    terminal.press(CTRL_C);
    expect((await terminal.ended).output).not.toMatch(/\n +at /);
  },
);
