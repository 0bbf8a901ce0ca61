import { describe, expect, test } from 'vitest';
import {
  alarmsIn,
  FIRST_STEP,
  findingsIn,
  lines,
  planSkill,
  skillFile,
  stepFile,
  TRIP_MODULE,
  TWO_STEPS,
} from './support.js';

const SKILL = {
  ...TRIP_MODULE,
  'src/plan/references/visas.md': '# Visas\n',
  'src/plan/références/à faire.md': '# À faire\n',
};
const inSkill = (...body) => alarmsIn({ ...SKILL, ...planSkill(...body) });

describe('a path in a skill', () => {
  test.each([
    'Load `references/visas.md`.',
    'Load `./references/visas.md`.',
    'Load {skill-root}/references/visas.md, then ask.',
    'See [the visas](references/visas.md#visas).',
    'Load `./références/à faire.md`.',
    `Load \`${'./références/à faire.md'.normalize('NFD')}\`.`,
    'Load `{project-root}/_bmad/trip/config.yaml`.',
    'Load `{project-root}/_bmad/trip/plan/references/visas.md`.',
  ])('resolves: %s', (line) => expect(inSkill(line)).toEqual([]));

  test.each([
    ['Load `references/visa.md`.', 'error REF-001'],
    ['Load {skill-root}/assets/form.md.', 'error REF-001'],
    ['See [the form](./form.md).', 'warning REF-001'],
    ['Load `{project-root}/_bmad/trip/plan/form.md`.', 'error REF-001'],
    ['Load `./références/à voir.md`.', 'error REF-001'],
    ['Load `references/Visas.md`.', 'error REF-003'],
    ['Load `{project-root}/src/plan/references/visas.md`.', 'warning REF-006'],
    ['Go back to [the fees](#fees).', 'warning WFL-104'],
    ['Load `{project-root}/_bmad/core/workflows/party-mode/workflow.md`.', 'warning REF-001'],
  ])('is broken: %s', (line, alarm) => expect(inSkill(line)).toEqual([alarm]));

  test.each([
    'Paths such as `references/guide.md` start at the skill.',
    'Write the result to `./out/plan.md`.',
    'Load `references/notes.md` if it exists.',
    'Load `{output_folder}/plan.md`.',
    'Load `{project-root}/docs/context.md`.',
    'Load `./steps/step-XX-name.md`.',
    'Say "Run `./scripts/foo.py --help`".',
    'Load `{project-root}/_bmad/custom/plan.toml`.',
    'Read `{project-root}/_bmad/trip/VERSION`.',
    'Load `{project-root}/_bmad/money/data/rates.csv`.',
    'Read package.json and README.md first.',
    'See [the guide](docs/guide.md).',
    'See [the site](https://example.com/a/b.md).',
    '<!-- Load `./gone.md` -->',
    '```md\nLoad `./gone.md`\n```',
    'Look for the words `invoke`, `load`, skill names and the like.',
  ])('is no reference: %s', (line) => expect(inSkill(line)).toEqual([]));

  test('is marked exactly, with what was meant', () => {
    const [finding] = findingsIn({ ...SKILL, ...planSkill('Load `references/visa.md`.') });
    expect(finding).toMatchObject({ line: 6, column: 7, endColumn: 25, hint: 'Did you mean references/visas.md?' });
    expect(finding.fix).toBeUndefined();
  });
});

test('a link in a template leads from the future document', () => {
  const template = { 'src/plan/templates/plan.md': '[a](../budget.md) [b](./day-1.md)\n' };
  expect(findingsIn({ ...SKILL, ...planSkill('Ask.'), ...template })).toEqual([]);
});

describe('variables', () => {
  const FOLDER = 'src/workflows/plan';
  const classic = (installedPath, instructions = 'Ask.') => ({
    ...TRIP_MODULE,
    [`${FOLDER}/workflow.yaml`]: lines(
      'name: plan',
      'description: Plans a trip',
      'config_source: "{project-root}/_bmad/trip/config.yaml"',
      `installed_path: "{project-root}/_bmad/trip/workflows/${installedPath}"`,
      'instructions: "{installed_path}/instructions.md"',
      'validation: "{installed_path}/checklist.md"',
    ),
    [`${FOLDER}/instructions.md`]: instructions,
    [`${FOLDER}/checklist.md`]: '# Checks\n',
  });

  test('a declared folder is followed from other files of the workflow', () => {
    expect(alarmsIn(classic('plan', 'Load {installed_path}/checklist.md'))).toEqual([]);
    expect(alarmsIn(classic('plan', 'Load {installed_path}/checks.md'))).toEqual(['error REF-001']);
  });

  test('a wrong installed_path is one finding, however often it is used', () => {
    expect(findingsIn(classic('old-plan', 'Load {installed_path}/checklist.md'))).toMatchObject([{ line: 4 }]);
  });

  test('a configuration key must exist, unless it only stands for one', () => {
    expect(alarmsIn(classic('plan', 'Greet {config_source}:user_name.'))).toEqual([]);
    expect(alarmsIn(classic('plan', 'Greet {config_source}:traveller.'))).toEqual(['warning REF-004']);
    expect(alarmsIn(classic('plan', 'Write it as {config_source}:variable_name.'))).toEqual([]);
  });

  test('a step’s file variable must be its own', () => {
    const withBody = (body) => alarmsIn({ ...TWO_STEPS, [FIRST_STEP]: `${TWO_STEPS[FIRST_STEP]}\n${body}\n` });
    expect(withBody('Load {nextStepFile}.')).toEqual([]);
    expect(withBody('Load {budgetFile}.')).toEqual(['warning REF-004']);
    expect(withBody('Your next step would be: Step {nextStep}, on {date}.')).toEqual([]);
  });

  test('an undeclared folder variable still shows a step in the wrong folder', () => {
    const files = {
      ...TWO_STEPS,
      [FIRST_STEP]: `${stepFile('Ask')}\nLoad \`{installed_path}/step/step-02-book.md\`.\n`,
    };
    expect(alarmsIn(files)).toContain('error WFL-103');
  });
});

describe('across modules', () => {
  const MONEY = { 'money/module.yaml': 'code: money\nname: Money\n', 'money/pay/SKILL.md': skillFile('pay', 'Pay.') };

  test('a path into a module that is present is checked, and one into an absent module is a note', () => {
    const files = { ...TRIP_MODULE, ...planSkill('Load `{project-root}/_bmad/money/data/rates.csv`.') };
    expect(findingsIn(files)).toMatchObject([{ rule: 'REF-009', severity: 'note' }]);
    expect(alarmsIn({ ...files, ...MONEY })).toEqual(['error REF-001']);
    expect(alarmsIn({ ...files, ...MONEY, 'money/data/rates.csv': 'a,b\n' })).toEqual([]);
  });

  test('skills share one namespace', () => {
    const calling = (name) => alarmsIn({ ...TRIP_MODULE, ...MONEY, ...planSkill(`Invoke the \`${name}\` skill.`) });
    expect(calling('pay')).toEqual([]);
    expect(calling('repay')).toEqual(['error REF-002']);
    expect(calling('bmad-other-module')).toEqual(['warning REF-002']);
  });
});

describe('v4', () => {
  const agent = (task) =>
    lines(
      '# guide',
      '',
      '```yaml',
      'agent: { name: Gia, id: guide, title: Guide }',
      `dependencies: { tasks: [${task}] }`,
      '```',
    );
  const core = { 'bmad-core/core-config.yaml': 'slashPrefix: Trip\n', 'common/tasks/ask.md': '# Ask\n' };

  test('a dependency may lie in common/ and leave out its extension', () => {
    expect(alarmsIn({ ...core, 'bmad-core/agents/guide.md': agent('ask') })).toEqual([]);
    expect(alarmsIn({ ...core, 'bmad-core/agents/guide.md': agent('book.md') })).toEqual(['error AGT-008']);
  });

  test('{root} is the module, and the user’s own folders are not', () => {
    const withTask = (text) =>
      alarmsIn({ ...core, 'bmad-core/agents/guide.md': agent('ask'), 'bmad-core/tasks/go.md': text });
    expect(withTask('Load {root}/tasks/ask.md and docs/prd.md, then run scripts/deploy.sh')).toEqual([]);
    expect(withTask('Load {root}/tasks/gone.md')).toEqual(['error REF-001']);
    expect(withTask('Load bmad-core/core-config.yaml')).toEqual(['warning REF-006']);
    expect(withTask('Copy it from GitHub: bmad-core/core-config.yaml')).toEqual([]);
  });
});
