import { describe, expect, it } from 'vitest';
import { DEFAULT_CONFIG } from '../src/lint/config.js';
import { newErrors, validateChange } from '../src/refactor/validate.js';
import { addedFindings } from './support/adding.js';
import { exampleFiles, planned } from './support/plans.js';
import { dressedAndPlain, FORMATS_WITH_STEPS, fileEnding, filesWith, namesIn } from './support/restructuring.js';

const skill = (name, body = 'Do it.') =>
  `---\nname: ${name}\ndescription: Helps with tea. Use when asked.\n---\n\n${body}\n`;
const listed = ({ steps }) => steps.flatMap(({ unsure }) => unsure.map(({ file, line }) => `${file}:${line}`));

describe('remove with a successor', () => {
  const files = {
    'src/module.yaml': 'code: tea\nname: Tea\n',
    'src/tea-boil/SKILL.md': skill('tea-boil'),
    'src/tea-boil/heat.md': '# Heat\n',
    'src/tea-boil/kettle.md': '# Kettle\n',
    'src/tea-brew/SKILL.md': skill('tea-brew'),
    'src/tea-brew/heat.md': '# Heat\n',
    'src/tea-serve/SKILL.md': skill('tea-serve', 'Invoke the `tea-boil` skill.\n\nRead `../tea-boil/heat.md`.'),
  };
  const operation = { op: 'remove', target: 'skill:tea-boil', replace_with: 'tea-brew' };

  it('turns names and paths to it', () => {
    const result = planned(files, operation);
    expect(result.files['src/tea-serve/SKILL.md']).toBe(
      skill('tea-serve', 'Invoke the `tea-brew` skill.\n\nRead `../tea-brew/heat.md`.'),
    );
    expect(filesWith(result.files, 'tea-boil')).toEqual([]);
    expect(addedFindings(result)).toEqual([]);
  });

  it('refuses a path to a part that the successor lacks', () => {
    const needy = { ...files, 'src/tea-serve/SKILL.md': skill('tea-serve', 'Read `../tea-boil/kettle.md`.') };
    expect(() => planned(needy, operation)).toThrow('is referred to at src/tea-serve/SKILL.md:6');
  });

  it('deletes the row of a table that has the successor, and lists a sentence about both', () => {
    const table = (...names) =>
      `| Skill | Job |\n|---|---|\n${names.map((name) => `| \`${name}\` | Tea |\n`).join('')}`;
    const both = '\nUse `tea-brew` after `tea-boil`.\n';
    const result = planned({ ...files, 'README.md': table('tea-boil', 'tea-brew') + both }, operation);
    expect(result.files['README.md']).toBe(table('tea-brew') + both);
    expect(listed(result)).toEqual(['README.md:6']);
  });

  it('never makes the successor call itself', () => {
    const calling = { ...files, 'src/tea-brew/SKILL.md': skill('tea-brew', 'Invoke the `tea-boil` skill first.') };
    expect(() => planned(calling, operation)).toThrow('is referred to at src/tea-brew/SKILL.md:6');
  });

  it('turns a menu item to it, and drops the old help row', () => {
    const result = planned(exampleFiles('classic'), { op: 'remove', target: 'pack-bags', replace_with: 'plan-trip' });
    expect(result.files['src/agents/porter.agent.yaml']).toContain(
      'exec: "{project-root}/_bmad/trip/workflows/plan-trip/workflow.md"',
    );
    expect(result.files['src/module-help.csv']).not.toContain('Pack Bags');
    expect(addedFindings(result)).toEqual([]);
  });

  it.each([
    ['tea-boil', 'is removed too'],
    ['skill:tea-*', 'is not one successor'],
    ['module', 'cannot stand in'],
  ])('refuses %s as the successor', (replace_with, message) => {
    expect(() => planned(files, { ...operation, replace_with })).toThrow(message);
  });
});

it('a file may go although a link to another has its name as the label', () => {
  const files = {
    'skills/boil/SKILL.md': skill('boil', 'Read [pots.md](../pour/pots.md).'),
    'skills/boil/pots.md': '# Pots\n',
    'skills/pour/SKILL.md': skill('pour'),
    'skills/pour/pots.md': '# Pots\n',
  };
  const { draft } = planned(files, { op: 'remove', target: 'skills/boil/pots.md' });
  expect(newErrors(validateChange(draft.base, draft.project, DEFAULT_CONFIG))).toEqual([]);
});

describe('merge', () => {
  it.each(FORMATS_WITH_STEPS)('joins two steps and renumbers the rest in the %s format', (format) => {
    const operation = { op: 'merge', target: `step:${namesIn(format).workflow}/step-01-wishes` };
    const result = planned(exampleFiles(format), operation);
    const joined = fileEnding(result.files, 'step-01-wishes.md');
    expect(joined).toMatch(/Ask where[\s\S]*\n## Choose a Route\n[\s\S]*three routes/);
    expect(fileEnding(result.files, 'step-02-itinerary.md')).toContain('# Step 2: Write the Itinerary');
    expect(filesWith(result.files, 'step-02-route')).toEqual([]);
    expect(addedFindings(result)).toEqual([]);
    const [actual, expected] = dressedAndPlain(exampleFiles(format), operation);
    expect(Object.values(actual).filter((text) => /(?<!\r)\n|.\uFEFF/s.test(text))).toEqual([]);
    expect(Object.keys(actual)).toEqual(Object.keys(expected));
  });

  const files = exampleFiles('classic');

  it('carries the last step’s variables, and ends the workflow there', () => {
    const result = planned(files, { op: 'merge', target: 'step:plan-trip/step-03-itinerary', with: 'step-02-route' });
    const joined = fileEnding(result.files, 'step-02-route.md');
    expect(joined).toContain('templateFile: ');
    expect(joined).not.toContain('nextStepFile');
    expect(addedFindings(result)).toEqual([]);
  });

  it('keeps a menu between the two, and lists the sentence that it reworded', () => {
    const first = 'src/workflows/plan-trip/steps/step-01-wishes.md';
    const menu = files[first].replace('Load and follow', '[C] Continue\n\nWait. IF C: load and follow');
    const result = planned({ ...files, [first]: menu }, { op: 'merge', target: first });
    expect(result.files[first]).toContain('[C] Continue\n\nWait. IF C: go on to "Choose a Route" below.');
    expect(listed(result)).toEqual([`${first}:17`]);
  });

  it('says so if the run is marked as past the step before its new section', () => {
    const first = 'src/workflows/plan-trip/steps/step-01-wishes.md';
    const saving = files[first].replace('## Next', 'Set `stepsCompleted: [1]`.\n\n## Next');
    const notesFor = (text) => planned({ ...files, [first]: text }, { op: 'merge', target: first }).steps[0].notes;
    expect([notesFor(saving), notesFor(files[first])]).toEqual([[expect.stringContaining('resumed run')], []]);
  });

  it.each([
    [{ target: 'step:plan-trip/step-01-wishes', with: 'step-03-itinerary' }, 'follow each other'],
    [{ target: 'step:plan-trip/step-03-itinerary' }, 'No step comes after'],
    [{ target: 'agent:guide' }, 'is not a step'],
  ])('refuses %o', (fields, message) => {
    expect(() => planned(files, { op: 'merge', ...fields })).toThrow(message);
  });
});

describe('a new step offers each choice that it waits for', () => {
  const first = 'src/workflows/plan-trip/steps/step-01-wishes.md';
  const step = (title, next) =>
    `# ${title}\n\n## Ask\n\nAsk where.\n\n## Sum up\n\nSay:\n\n"**[C] Continue** - On\n**[R] Revise** - Ask again"\n\n## Success\n\nThey agree.\n\n## Next\n\nAfter the user selects [C], load \`./${next}.md\`.\n`;
  const files = {
    ...exampleFiles('classic'),
    [first]: step('Step 1: Wishes', 'step-02-route'),
    [first.replace('01-wishes', '02-route')]: step('Step 2: Route', 'step-03-itinerary'),
  };

  it.each([
    [{ op: 'split', target: first, heading: 'Sum up', to: 'sum' }],
    [{ op: 'split', target: first, heading: 'Success', to: 'sum' }],
    [{ op: 'add', target: 'step:plan-trip/sum', after: 'step-01-wishes', content: 'Add it up.' }],
  ])('%o', (operation) => {
    const result = planned(files, operation);
    for (const text of [result.files[first], fileEnding(result.files, 'step-02-sum.md')])
      expect(text).toMatch(/\[C\] Continue[\s\S]*selects \[C\]/);
  });
});
