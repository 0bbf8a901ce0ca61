import { describe, expect, test } from 'vitest';
import { alarmsIn, findingsIn, lines, skillFile, TRIP_MODULE } from './support.js';

const skills = (folder, ...names) =>
  Object.fromEntries(names.map((name) => [`${folder}/${name}/SKILL.md`, skillFile(name, 'Ask.')]));
const PLAN = 'src/trip-plan/SKILL.md';
const plan = (...body) => ({
  ...TRIP_MODULE,
  ...skills('src', 'trip-book', 'trip-pack-bags'),
  '.claude-plugin/plugin.json': '{ "name": "travel" }',
  [PLAN]: skillFile('trip-plan', ...body),
});
const menu = (name) => ({ 'src/trip-plan/customize.toml': lines('[[agent.menu]]', 'code = "A"', `skill = "${name}"`) });
const ERROR = ['error REF-002'];
const WARNING = ['warning REF-002'];

describe('a skill in prose', () => {
  test.each([
    'Tell the user to type `/trip-sail`.',
    'Fares come from the `trip-sail` skill.',
    '| Stay | `trip-book` |\n| Boat | `trip-sail` |',
    '- `trip-book`\n- `trip-sail`',
  ])('is a note in %j', (body) => {
    expect(findingsIn(plan(body))).toMatchObject([{ rule: 'REF-002', severity: 'note' }]);
  });

  test.each([
    ['Invoke the `trip-sail` skill.', ERROR],
    ['Now invoke the trip-sail skill.', ERROR],
    ['<critical>This is part of skill:trip-sail</critical>', ERROR],
    ['Use travel:trip-sail next.', ERROR],
    ['Die Preise kennt `trip-boko`.', WARNING],
    ['1. trip-pack-bag: before leaving.', WARNING],
    ['Offer `bmad-party-mdoe`.', WARNING],
    ['Invoke the `bmad-code-reveiw` skill.', ERROR],
    ['Invoke the `gds-sail` skill.', WARNING],
  ])('counts in %j', (body, expected) => {
    expect(alarmsIn(plan(body))).toEqual(expected);
  });

  test.each([
    ['a closing tag follows', '<critical>This is part of skill:trip-pack-bags</critical>'],
    ['it only has the prefix', 'Set the `trip-length` field, and say trip-wide.'],
    ['it is in another column', '| `trip-book` | `trip-length` |'],
    ['it is part of a path or a pattern', 'Keep trip-books/a, x.trip-books, trip-books.txt and trip-books-*.'],
    ['it is the host’s command', 'Tell the user to type `/clear-all`.'],
    ['it is another plugin’s', 'Use sailing:trip-sail, or skill:sailing:rig.'],
    ['it is an example', 'Name a skill, e.g. skill:trip-sail.'],
    ['it is in a fence', '```\nInvoke the `trip-sail` skill.\n```'],
    ['it is a placeholder', 'Invoke the `trip-name` skill.'],
    ['it may be absent', 'Invoke the `trip-sail` skill if the sailing pack is installed.'],
    ['another module owns it', 'Invoke the `sea-charts` skill.'],
  ])('is no alarm where %s', (_, body) => {
    expect(alarmsIn(plan(body))).toEqual([]);
  });

  test('is no alarm where a command has the name', () => {
    const files = plan('Tell the user to type `/trip-sail`.');
    expect(alarmsIn({ ...files, 'commands/trip-sail.md': 'Sail.\n' })).toEqual([]);
  });

  test('counts in a guide that the skill loads, and not in a README', () => {
    const text = 'See `skill:trip-sail`.\n';
    expect(alarmsIn({ ...plan('Read `resources/boats.md`.'), 'src/trip-plan/resources/boats.md': text })).toEqual(
      ERROR,
    );
    expect(alarmsIn({ ...plan('Ask.'), 'src/trip-plan/README.md': text })).toEqual([]);
  });

  test('is only a note among loose skills, which are used beside any others', () => {
    const files = {
      ...skills('skills', 'book'),
      'skills/plan/SKILL.md': skillFile('plan', 'Invoke the `sail` skill.'),
    };
    expect(findingsIn(files)).toMatchObject([{ basis: 'outside', severity: 'note' }]);
  });

  test('gets a hint, and no fix, from a near miss', () => {
    const [finding] = findingsIn(plan('Offer `bmad-party-mdoe`.'));
    expect(finding.hint).toContain('Did you mean bmad-party-mode?');
    expect(finding.fix).toBeUndefined();
  });
});

describe('BMAD’s own names', () => {
  test.each(['bmad-help', 'bmad-dev-story', 'bmad-testarch-trace'])('%s gets no finding', (name) => {
    expect(findingsIn({ ...plan(`Invoke the \`${name}\` skill.`), ...menu(name) })).toEqual([]);
  });

  test('a slip for one in a menu is an error', () => {
    expect(alarmsIn({ ...plan('Ask.'), ...menu('bmad-dev-stroy') })).toEqual(ERROR);
  });

  test('one is missing where the project is that module', () => {
    const core = { ...skills('skills', 'bmad-brainstorming', 'bmad-party-mode') };
    const calling = (name) => ({
      'skills/bmad-tour/SKILL.md': skillFile('bmad-tour', `Invoke the \`${name}\` skill.`),
    });
    expect(alarmsIn({ ...core, ...calling('bmad-help') })).toEqual(ERROR);
    expect(alarmsIn({ ...core, ...calling('bmad-dev-story') })).toEqual([]);
  });

  test('a team may list an official agent', () => {
    const team = (name) => alarmsIn({ ...plan('Ask.'), 'src/teams/all.yaml': `agents: [${name}]\n` });
    expect(team('analyst')).toEqual([]);
    expect(team('analsyt')).toEqual(['warning MOD-106']);
  });
});

test('a menu’s skill in *.agent.yaml must exist', () => {
  const host = (name) => ({ 'src/trip-plan/host.agent.yaml': lines('agent:', '  menu:', `    - skill: ${name}`) });
  expect(alarmsIn({ ...plan('Load `host.agent.yaml`.'), ...host('trip-book') })).toEqual([]);
  expect(alarmsIn({ ...plan('Load `host.agent.yaml`.'), ...host('trip-sail') })).toEqual(ERROR);
});

describe('a setting', () => {
  const withSettings = (body, more = {}) =>
    findingsIn({
      ...plan(body),
      'src/module.yaml': lines(
        'code: trip',
        'ticket_copy_folder:',
        '  default: a',
        'places:',
        '  default: { maps: b }',
      ),
      ...more,
    })
      .filter(({ rule }) => rule === 'REF-004')
      .map(({ severity }) => severity);

  test.each([
    'Ask {user_naem}: where to?',
    'Greet {{user_naem}}.',
    '```\nDear {user_naem}\n```',
    'Resolve `communication_langauge` from the configuration.',
    'Write it to `{ticket_copys_folder}/a.md`.',
    'Keep it in {ticket_copy_dir}.',
    'Speak {communication_lang}.',
    'Save it under {planning_artifcats}.',
    '- `home` = `{skill_root}`',
    '- `sea_charts` = `./maps`\n\nRead `{sea_chrats}/sea.md`.',
  ])('is undefined in %j', (body) => {
    expect(withSettings(body)).toEqual(['warning']);
  });

  test.each([
    ['an official module', 'Read `{planning_artifacts}/prd.md`.'],
    ['a nested map', 'Read `{maps}/sea.md`.'],
    ['a table', '| `{charts}` | Where they are |\n\nRead `{charts}/sea.md`.'],
    ['a list of inputs', '- **charts** — where they are\n\nRead `{charts}/sea.md`.'],
    ['a shell line', '```sh\nCHARTS=$(pwd)\n```\n\nRead `{CHARTS}/sea.md`.'],
    ['its own name', 'Read `{workflow-dir}/SKILL.md`.'],
    ['the prose, though it is near another', 'Store it as {user_game}.'],
    ['being a plural', 'List the {output_folders}.'],
  ])('is defined by %s', (_, body) => {
    expect(withSettings(body)).toEqual([]);
  });

  test('is defined by a setup skill, and by no other', () => {
    const keptBy = (name) => ({ ...skills('src', name), [`src/${name}/customize.toml`]: '[paths]\ncharts = "a"\n' });
    expect(withSettings('Read `{charts}/sea.md`.', keptBy('trip-setup'))).toEqual([]);
    expect(withSettings('Read `{charts}/sea.md`.', keptBy('trip-sail'))).toEqual(['note']);
  });

  test('is a note in other punctuation, or in a document for people', () => {
    expect(withSettings('Read `{project_root}/notes.md`.')).toEqual(['note']);
    expect(withSettings('Ask.', { 'src/trip-plan/DESIGN.md': 'Load {nextStepFile}.\n' })).toEqual(['note']);
  });

  test.each(['_bmad', '{bmad_folder}'])(
    'is a warning in other punctuation, at the start of a path into %s',
    (folder) => {
      expect(withSettings(`Read \`{project_root}/${folder}/trip/config.yaml\`.`)).toEqual(['warning']);
    },
  );

  test('is reported at each slip', () => {
    expect(withSettings('Greet {user_naem}, and thank {user_naem}.')).toEqual(['warning', 'warning']);
  });

  test('is not a key of customize.toml that is only spoken of', () => {
    const custom = { 'src/trip-plan/customize.toml': '[workflow]\npace = "slow"\n' };
    expect(withSettings('Use {workflow.speed}.', custom)).toEqual(['warning']);
    expect(withSettings('Use {workflow.day_N_speed}.', custom)).toEqual([]);
    expect(withSettings('There is no `{workflow.speed}` key.', custom)).toEqual([]);
  });
});
