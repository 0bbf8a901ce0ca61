import { expect, test } from 'vitest';
import { exampleFiles } from './support/plans.js';
import { tempFolder, tempRepository } from './support/project.js';
import { CTRL_C, hasTerminal, inTerminal } from './support/terminal.js';

const STEPS = 'src/workflows/plan-trip/steps';

function startEdit(project) {
  const editor = tempFolder({ 'edit.sh': 'echo "Ask about pets." >> "$1"\n' }).path('edit.sh');
  const terminal = inTerminal(project, ['edit'], { env: { EDITOR: `sh ${editor}` } });
  const pick = async (...pairs) => {
    for (const [question, answer] of pairs) await terminal.answer(question, answer);
  };
  return { ...terminal, pick };
}

test.skipIf(!hasTerminal)('choose, edit a section, rename, see the diff, interrupt, resume and apply', async () => {
  const project = tempRepository(exampleFiles('classic'));
  const first = startEdit(project);
  await first.pick(
    ['Which part of trip?', 'plan-trip'],
    ['What to do with workflow:plan-trip?', 'Open a step'],
    ['Which step?', 'wishes'],
    ['What to do with step:', 'Edit a section'],
    ['Which section?', 'Goal'],
  );
  await first.waitFor('+Ask about pets.');
  await first.pick(
    ['The plan has 1 step.', '1'],
    ['Which part of trip?', 'agent:guide'],
    ['What to do with agent:guide?', 'Rename'],
    ['The new name', 'scout'],
  );
  await first.waitFor('scout.agent.yaml');
  await first.waitFor('The plan has 2 steps.');
  first.press(CTRL_C);
  expect(await first.ended).toEqual({ status: 3, output: expect.stringContaining('The draft is kept') });
  expect(project.git('status', '--porcelain')).toBe('');

  const second = startEdit(project);
  await second.pick(['There is a draft with 2 steps.', 'Resume']);
  await second.waitFor('+Ask about pets.');
  await second.pick(
    ['The plan has 2 steps.', 'Apply'],
    ['Summary for the commit', 'Ask about pets'],
    ['Type CONFIRM', 'CONFIRM'],
  );
  expect(await second.ended).toEqual({ status: 0, output: expect.not.stringContaining('The draft is kept') });
  expect(project.git('log', '-1', '--format=%s')).toBe('Ask about pets\n');
  expect(project.read(`${STEPS}/step-01-wishes.md`)).toContain('Ask about pets.');
  expect(project.git('ls-files', 'src/agents')).toContain('scout.agent.yaml');
});

test.skipIf(!hasTerminal)('a saved plan applies later', async () => {
  const project = tempRepository(exampleFiles('classic'));
  const terminal = startEdit(project);
  await terminal.pick(
    ['Which part of trip?', 'Add a skill, agent or workflow'],
    ['What do you want to add?', 'step'],
    ['In which workflow?', '1'],
    ['After which step?', 'route'],
    ['The name of the new step', 'visas'],
    ['What it does', 'List the visas.'],
    ['The plan has 1 step.', 'Save'],
    ['Summary for the commit', ''],
    ['Save the plan as', ''],
  );
  expect((await terminal.ended).status).toBe(0);
  expect(project.run(['apply-plan', 'plan.yaml']).status).toBe(0);
  expect(project.read(`${STEPS}/step-03-visas.md`)).toContain('List the visas.');
});

test('with no terminal it points to apply-plan', () => {
  const result = tempRepository(exampleFiles('classic')).run(['edit']);
  expect(result).toMatchObject({ status: 2, stderr: expect.stringContaining('apply-plan') });
});

test.skipIf(!hasTerminal)('change a persona and a menu', async () => {
  const project = tempRepository(exampleFiles('classic'));
  const terminal = startEdit(project);
  const onGuide = (action) => [
    ['Which part of trip?', 'agent:guide'],
    ['What to do with agent:guide?', action],
  ];
  await terminal.pick(
    ...onGuide('Change the persona'),
    ['Which part of it?', 'Role'],
    ['The new role', 'Planner of slow journeys'],
    ['The plan has 1 step.', '1'],
    ...onGuide('Add a menu item'),
    ['What does it run?', 'pack-bags'],
    ['The plan has 2 steps.', 'Apply'],
    ['Summary for the commit', ''],
  );
  expect((await terminal.ended).status).toBe(0);
  expect(project.read('src/agents/guide.agent.yaml')).toMatch(
    /role: Planner of slow journeys[\s\S]*pack-bags\/workflow/,
  );
});
