import { describe, expect, test } from 'vitest';
import { lines, skillFile } from '../rules/examples.js';
import { DEFAULT_CONFIG, memoryTree } from '../src/index.js';
import { Project } from '../src/project/index.js';
import { admitsBreaking, compareSurfaces, stepFor } from '../src/surface/index.js';
import { changed, fixtureFiles } from './support/findings.js';

const PLAN = 'Ask where the traveller wants to go.\nWrite in a {workflow.tone} voice.\nGive each price in {currency}.';
const listing = (...skills) =>
  JSON.stringify({ plugins: [{ name: 'trip', skills: skills.map((name) => `./src/${name}`) }] });
const LIST = '.claude-plugin/marketplace.json';
const MANIFEST = 'src/module.yaml';
const DEFAULTS = 'src/trip-plan/customize.toml';
const MENU = 'src/trip-guide/customize.toml';
const TRIP = {
  [LIST]: listing('trip-plan', 'trip-guide', 'trip-make'),
  [MANIFEST]: lines(
    'code: trip',
    'currency:',
    '  prompt: Which currency?',
    '  default: EUR',
    '  single-select: [{ value: EUR }, { value: CHF }]',
  ),
  'src/module-help.csv': lines('module,skill,display-name,menu-code', 'Trip,trip-plan,Plan a trip,PT'),
  'src/trip-plan/SKILL.md': skillFile('trip-plan', PLAN),
  'src/trip-plan/assets/day.md': 'A day has a morning.',
  [DEFAULTS]: lines('[workflow]', 'tone = "warm"', 'facts = []', 'days = 3'),
  'src/trip-guide/SKILL.md': skillFile('trip-guide', 'Greet the traveller, and show the menu.'),
  [MENU]: lines('[agent]', '[[agent.menu]]', 'code = "PL"', 'description = "Plan"', 'skill = "trip-plan"'),
};
const RENAMED = {
  'src/trip-plan': null,
  'src/trip-make/SKILL.md': skillFile('trip-make', PLAN),
  'src/trip-make/customize.toml': TRIP[DEFAULTS],
};
const forwarder = (more = '') =>
  `---\nname: trip-plan\ndescription: "Deprecated: this is now trip-make."\n${more}---\n\nInvoke it.\n`;

function compare(before, after) {
  const [base, project] = [before, after].map((files) => new Project(memoryTree(files), DEFAULT_CONFIG));
  const differing = Object.keys({ ...before, ...after }).filter((path) => before[path] !== after[path]);
  const modules = compareSurfaces({ base, project, changed: differing });
  const said = ({ breaking, kind, name, change, successor }) =>
    `${breaking ? '!' : ''}${kind} ${name} ${change}${successor ? ` > ${successor}` : ''}`;
  return modules.flatMap(({ bump, changes }) => [bump, ...changes.map(said)]).join(', ');
}

describe('a module of skills', () => {
  test.each([
    ['nothing', {}, 'none'],
    ['a moved template', { 'src/trip-plan/assets': null, 'src/trip-plan/day.md': 'A day has a morning.' }, 'patch'],
    ['a changelog', { 'src/CHANGELOG.md': '# Changes\n' }, 'none'],
    ['CRLF and a byte order mark', { [MANIFEST]: `\uFEFF${TRIP[MANIFEST].replaceAll('\n', '\r\n')}` }, 'patch'],
    ['a new skill', { 'src/trip-make/SKILL.md': skillFile('trip-make', 'Pack.') }, 'minor, skill trip-make added'],
    ['a new skill that is not installed', { 'src/trip-pack/SKILL.md': skillFile('trip-pack', 'Pack.') }, 'patch'],
    ['a removed skill', { 'src/trip-plan': null }, 'major, !skill trip-plan removed'],
    ['an unlisted skill', { [LIST]: listing('trip-guide') }, 'major, !skill trip-plan removed'],
    ['a renamed skill', RENAMED, 'major, !skill trip-plan renamed > trip-make'],
    [
      'one skill for another',
      { 'src/trip-plan': null, 'src/trip-make/SKILL.md': skillFile('trip-make', 'Count the bags at the door.') },
      'major, !skill trip-plan removed, skill trip-make added',
    ],
    [
      'a rewritten skill that takes a menu code',
      {
        ...RENAMED,
        'src/trip-make/SKILL.md': skillFile('trip-make', 'Count the bags at the door.'),
        [MENU]: ['trip-plan', 'trip-make'],
      },
      'major, !skill trip-plan renamed > trip-make',
    ],
    [
      'a forwarder that reads no override',
      { ...RENAMED, 'src/trip-plan/SKILL.md': forwarder() },
      'major, !skill trip-plan deprecated > trip-make, skill trip-make added',
    ],
    [
      'a forwarder that reads its override',
      { ...RENAMED, 'src/trip-plan/SKILL.md': forwarder(), [DEFAULTS]: `${TRIP[DEFAULTS]}\n` },
      'minor, skill trip-plan deprecated > trip-make, skill trip-make added',
    ],
    [
      'a shim, which an update leaves out',
      {
        ...RENAMED,
        'src/trip-plan/SKILL.md': forwarder('metadata: { lifecycle: shim }\n'),
        [DEFAULTS]: `${TRIP[DEFAULTS]}\n`,
      },
      'major, !skill trip-plan deprecated > trip-make, skill trip-make added',
    ],
    [
      'a renamed key',
      { [DEFAULTS]: ['tone', 'voice'], 'src/trip-plan/SKILL.md': ['workflow.tone', 'workflow.voice'] },
      'major, !override-key workflow.tone renamed > workflow.voice',
    ],
    [
      'one key for another',
      { [DEFAULTS]: ['days = 3', 'pets = false'] },
      'major, !override-key workflow.days removed, override-key workflow.pets added',
    ],
    [
      'a key that is still asked for',
      { [DEFAULTS]: ['tone = "warm"', ''] },
      'patch, override-key workflow.tone changed',
    ],
    ['a new type', { [DEFAULTS]: ['"warm"', '["warm"]'] }, 'major, !override-key workflow.tone changed'],
    ['a filled list', { [DEFAULTS]: ['[]', '["Be brief."]'] }, 'patch, override-key workflow.facts changed'],
    ['a renamed menu code', { [MENU]: ['"PL"', '"GO"'] }, 'major, !menu-code PL renamed > GO'],
    ['a renamed help code', { 'src/module-help.csv': [',PT', ',TP'] }, 'major, !menu-code PT renamed > TP'],
    ['a renamed setting', { [MANIFEST]: ['currency:', 'money:'] }, 'major, !setting currency renamed > money'],
    ['a lost choice', { [MANIFEST]: ['CHF', 'USD'] }, 'major, !setting currency changed'],
    ['a new default', { [MANIFEST]: ['default: EUR', 'default: CHF'] }, 'patch, setting currency changed'],
    ['a new code', { [MANIFEST]: ['code: trip', 'code: tour'] }, 'major, !module trip renamed > tour'],
  ])('with %s', (_, changes, expected) => {
    expect(compare(TRIP, changed(TRIP, changes))).toBe(expected);
  });

  test('loses a setting that core takes over', () => {
    const core = (...rows) => ({ 'core/module.yaml': lines('code: core', ...rows) });
    const after = { ...TRIP, ...core('currency:', '  prompt: Which currency?') };
    expect(compare({ ...TRIP, ...core() }, after)).toContain('!setting currency renamed > core.currency');
  });

  test('keeps its surface in another folder', () => {
    const moved = Object.entries(TRIP).map((entry) => entry.map((text) => text.replaceAll('src/', 'skills/')));
    expect(compare(TRIP, Object.fromEntries(moved))).toBe('patch');
  });

  test('is compared with its form in BMAD 7, whose record names a successor', () => {
    const member = '[skill]\nbmod = "bmod-trip"\n';
    const later = {
      'skills/bmod-trip/bmod.toml': lines(
        '[bmod]',
        'code = "trip"',
        'skills = ["trip-guide", "trip-route"]',
        'config_questions = [{ key = "currency", prompt = "Currency?", default = "EUR" }]',
      ),
      'skills/bmod-trip/retired.toml': 'renamed = [{ from = "trip-plan", to = "trip-route" }]\n',
      'skills/trip-route/SKILL.md': skillFile('trip-route', 'Draw the route.'),
      'skills/trip-route/customize.toml': TRIP[DEFAULTS].replace('days = 3', ''),
      'skills/trip-route/bmod.toml': member,
      'skills/trip-guide/SKILL.md': TRIP['src/trip-guide/SKILL.md'],
      'skills/trip-guide/customize.toml': TRIP[MENU],
      'skills/trip-guide/bmod.toml': member,
    };
    expect(compare(TRIP, later)).toBe(
      'major, !skill trip-plan renamed > trip-route, !override-key workflow.days removed',
    );
  });
});

describe('a plugin', () => {
  const manifest = (name) => ({ [`${name}/.claude-plugin/plugin.json`]: JSON.stringify({ name }) });
  const plugin = { ...manifest('kit'), 'kit/commands/pack.md': 'Pack the bags for the trip.' };

  test('may make a skill of a command', () => {
    expect(compare(plugin, { ...manifest('kit'), 'kit/skills/pack/SKILL.md': skillFile('pack', 'Go.') })).toBe('patch');
  });

  test('has its skills whatever it is called', () => {
    const files = (name) => ({
      ...manifest(`plugins/${name}`),
      [`plugins/${name}/skills/${name}/SKILL.md`]: skillFile(name, 'Go.'),
    });
    const plugins = ['kit', 'docs'].map((name) => ({ name, source: `./plugins/${name}` }));
    const both = { ...files('kit'), ...files('docs'), [LIST]: JSON.stringify({ plugins }) };
    expect(compare(both, changed(both, { 'plugins/docs/skills': null }))).toContain('!skill docs removed');
  });

  test('does not ship a sample, or the skills of its developers', () => {
    const shipped = { 'skills/pack/SKILL.md': skillFile('pack', 'Go.') };
    for (const folder of ['docs/templates', '.claude/skills'])
      expect(compare({ [`${folder}/tidy/SKILL.md`]: skillFile('tidy', 'Tidy up.') }, shipped)).not.toContain('!');
  });

  test('breaks its users with a new name', () => {
    const renamed = changed(plugin, { 'kit/.claude-plugin/plugin.json': ['kit', 'box'] });
    expect(compare(plugin, renamed)).toMatch(/^major, !command pack renamed > box:pack$/);
  });
});

test.each(['classic', 'skills', 'v4', 'registry', 'bmod'])('the %s example loses nothing to itself', (name) => {
  const files = fixtureFiles(`${name}/clean`);
  expect(compare(files, files)).toMatch(/^none(?:, none)*$/);
  expect(compare(files, {})).toMatch(/^major, .*!(?:skill|agent) \S+ removed/);
});

test.each([
  ['1.2.3', '2.0.0', true],
  ['1.2.3', '1.3.0', false],
  ['1.2.3', 'v2.0.0-beta.1', true],
  ['0.4.1', '0.5.0', true],
  ['0.4.1', '0.4.2', false],
  ['2.0.0-beta.1', '2.0.0-beta.2', true],
  ['2.1.1-beta.1', '2.1.1', false],
  ['2.0.0', '1.0.0', false],
  ['1.0.0', undefined, false],
])('a breaking change from %s to %s is admitted: %s', (from, to, expected) => {
  expect(admitsBreaking(from, to)).toBe(expected);
});

test('below 1.0.0 a breaking change takes a minor step', () => {
  expect([stepFor('major', '0.3.1'), stepFor('major', '1.0.0')]).toEqual(['minor', 'major']);
});
