// Text that looks like a broken reference and breaks no run, each beside its nearest twin that does.
import { describe, expect, test } from 'vitest';
import { parseConfig } from '../../src/index.js';
import { graded, lintFiles } from '../support/findings.js';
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

const skill = (body, more = {}) => ({ ...TRIP_MODULE, ...planSkill(body), ...more });
const gradesOf = (rule, files, config?) => graded(lintFiles(files, config)).filter((line) => line.startsWith(rule));
const classic = (instructions) => ({
  ...TRIP_MODULE,
  'src/workflows/plan/workflow.yaml': 'name: plan\ndescription: Plans a trip\n',
  'src/workflows/plan/instructions.md': instructions,
});
const v4Agent = (id, name) =>
  lines(
    '# Agent',
    '',
    '```yaml',
    'activation-instructions:',
    '  - Greet',
    'agent:',
    `  name: ${name}`,
    `  id: ${id}`,
    '```',
  );
const v4 = (more) => ({
  'pack/config.yaml': 'name: trip\nversion: 1.0.0\nslashPrefix: trip\n',
  'pack/agents/guide.md': v4Agent('guide', 'Marta'),
  'pack/tasks/plan.md': '# Plan\n',
  ...more,
});
const v4Flow = (agent) => ({
  'pack/workflows/tour.yaml': `workflow:\n  name: Tour\n  description: Tours\n  sequence:\n    - agent: ${agent}\n`,
});

describe('paths', () => {
  test('name="path" is a field only in a tag', () => {
    expect(alarmsIn(skill('open_log(file="./runs.md")'))).toEqual([]);
    expect(alarmsIn(skill('<item note="a > b"\n  file="./runs.md">'))).toEqual(['warning REF-001']);
  });

  test('a nested key is not taken for one that loads a file', () => {
    const settings = (text) => skill('Load `./names.yaml`.', { 'src/plan/names.yaml': text });
    expect(alarmsIn(settings('papers:\n  validation: visa-check.md\n'))).toEqual([]);
    expect(alarmsIn(settings('validation: visa-check.md\n'))).toEqual(['error REF-001']);
    expect(alarmsIn(settings('papers:\n  validation: ./visa-check.md\n'))).toEqual(['error REF-001']);
  });

  test("a copy's destination need not exist, and its source must", () => {
    const copy = (key) => skill('Load `./copy.yaml`.', { 'src/plan/copy.yaml': `${key}: ./assets/form.md\n` });
    expect(findingsIn(copy('destination'))).toEqual([]);
    expect(findingsIn(copy('source'))).toHaveLength(1);
  });

  test("configs/ is the user's, even where the skill has one too", () => {
    const own = (folder) => skill(`Fares go in \`${folder}/fares.yaml\`.`, { [`src/plan/${folder}/towns.yaml`]: '' });
    expect(findingsIn(own('configs'))).toEqual([]);
    expect(findingsIn(own('tables'))).toHaveLength(1);
  });

  test("a link that climbs into docs/ is for the repository's readers", () => {
    expect(alarmsIn(skill('Fares rose ([survey](../docs/survey.md)).'))).toEqual([]);
    expect(alarmsIn(skill('Fares rose ([survey](../notes/survey.md)).'))).toEqual(['warning REF-001']);
  });

  test("a skill names its plugin's agents from the plugin's folder", () => {
    const pack = (path) => ({ 'skills/plan/SKILL.md': skillFile('plan', `Follow \`${path}\`.`), [path]: '# Scout\n' });
    const plugin = { '.claude-plugin/plugin.json': '{ "name": "trip" }' };
    const { 'agents/scout.md': _, ...withoutAgent } = pack('agents/scout.md');
    const nested = (files) => Object.fromEntries(Object.entries(files).map(([path, text]) => [`trip/${path}`, text]));
    expect(findingsIn(nested({ ...pack('agents/scout.md'), ...plugin }))).toEqual([]);
    expect(findingsIn(nested({ ...withoutAgent, ...plugin }))).toHaveLength(1);
  });

  test.each([
    ['tools/pyproject.toml', (name) => `[project.scripts]\n${name} = "fares:main"\n`],
    ['package.json', (name) => JSON.stringify({ bin: { [name]: 'fares.js' } })],
  ])('a program that %s declares is no missing skill', (file, declaring) => {
    const calling = (name) => skill('Invoke `trip-fares` now.', { [file]: declaring(name) });
    expect(findingsIn(calling('trip-fares'))).toEqual([]);
    expect(findingsIn(calling('trip-maps'))).toMatchObject([{ rule: 'REF-002' }]);
  });

  test('a workflow among a builder’s examples is not run', () => {
    const under = (folder) => ({
      ...classic('Ask.'),
      [`src/${folder}/tour/workflow.md`]: '---\nname: tour\ndescription: Tours\n---\nFollow `./steps/step-01-ask.md`.',
    });
    expect(alarmsIn(under('reference/workflows'))).toEqual([]);
    expect(alarmsIn(under('workflows'))).toEqual(['error WFL-103']);
  });

  test('a specification is a record', () => {
    const agent = (name) => ({ ...classic('Ask.'), [`src/tasks/${name}`]: 'Load `_bmad/trip/data/fares.csv`.' });
    expect(alarmsIn(agent('guide.spec.md'))).toEqual([]);
    expect(alarmsIn(agent('guide.md'))).toEqual(['error REF-001']);
  });

  test("a file's title may be its name in capitals", () => {
    const titled = (title) =>
      skill('Load `./log.md` and `./map.md`.', { 'src/plan/log.md': `# ${title}\n`, 'src/plan/map.md': '' });
    expect(findingsIn(titled('LOG.MD'))).toEqual([]);
    expect(findingsIn(titled('MAP.MD'))).toMatchObject([{ rule: 'REF-003' }]);
  });

  test('a dead anchor in a README misleads no run', () => {
    const link = 'Then see [the fares](#fares).';
    expect(alarmsIn(skill('Ask.', { 'src/plan/README.md': link }))).toEqual([]);
    expect(alarmsIn(skill(link))).toEqual(['warning WFL-104']);
  });

  test('a v4 workflow may call an agent in a subfolder, or by its persona', () => {
    const nested = { 'pack/agents/rail/porter.md': v4Agent('porter', 'Ivo') };
    expect(findingsIn(v4(v4Flow('marta')))).toEqual([]);
    expect(findingsIn(v4({ ...v4Flow('porter'), ...nested }))).toEqual([]);
    expect(findingsIn(v4(v4Flow('porter')))).toMatchObject([{ rule: 'WFL-204' }]);
  });

  test('a v4 team is bundled by a program, which knows no persona', () => {
    const team = { 'pack/agent-teams/all.yaml': 'bundle:\n  name: All\nagents:\n  - marta\n' };
    expect(alarmsIn(v4(team))).toEqual(['error MOD-106']);
  });
});

describe('what a model copes with is a note, unless the preset is strict', () => {
  const step = (text) => ({
    ...TWO_STEPS,
    [FIRST_STEP]: `${stepFile('Ask', 'nextStepFile: ./step-02-book.md')}\n${text}`,
  });
  const { 'src/module.yaml': _, ...unlisted } = classic('Load `{project-root}/src/workflows/plan/workflow.yaml`.');
  const formerName = (verb) =>
    classic(
      `${'Load `_bmad/trip/workflows/plan/workflow.yaml`.\n'.repeat(2)}${verb} \`bmad/trip/workflows/plan/workflow.yaml\`.`,
    );

  test.each([
    ['REF-004', skill('Load `{forms}/visa.md`.'), skill('Load {visaTemplate}.')],
    ['REF-004', skill('Load `{forms}/visa.md`.'), skill('Load `{forms_path}/visa.md`.')],
    ['REF-005', skill('The server keeps keys in /home/ferry/keys.'), skill('Read /home/ferry/keys.')],
    ['REF-006', unlisted, { ...TRIP_MODULE, ...unlisted }],
    ['REF-006', formerName('Part of'), formerName('Load')],
    ['REF-007', step('Load `./steps/step-02-book.md`.'), step('See [the next](./steps/step-02-book.md).')],
  ])('%s', (rule, harmless, harmful) => {
    expect(gradesOf(rule, harmless)).toEqual([`${rule} note`]);
    expect(gradesOf(rule, harmless, parseConfig('preset: strict'))).toEqual([`${rule} warning`]);
    expect(gradesOf(rule, harmful)).toEqual([`${rule} warning`]);
  });
});

test('no program reads a v4 workflow', () => {
  const flow = (text) => v4({ 'pack/workflows/tour.yaml': text });
  expect(gradesOf('WFL-2', flow('workflow:\n  name: "Tour\n'))).toEqual(['WFL-201 note']);
  expect(gradesOf('WFL-2', flow('workflow:\n  id: tour\n name: Tour\n'))).toEqual(['WFL-201 warning']);
  expect(gradesOf('WFL-2', flow('workflow:\n  id: tour\n'))).toEqual(['WFL-202 note', 'WFL-203 note']);
});
