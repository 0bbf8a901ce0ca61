import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { lines, skillFile } from '../../rules/examples.js';
import { HELP, INSTALLABLE, manifestWith, planSaying, pluginList } from '../../rules/install/examples.js';
import { RENDERED_SKILL, workflowSaying } from '../../rules/render/examples.js';
import { HELP_HEADER } from '../../src/formats/index.js';
import { changed, lintFiles } from '../support/findings.js';
import { tempFolder, tempRepository } from '../support/project.js';

const BOM = '\uFEFF';
const LIST = '.claude-plugin/marketplace.json';
const MANIFEST = 'src/module.yaml';
const CATALOGUE = 'src/module-help.csv';
const PLAN = 'src/plan/SKILL.md';
const BOOK = { 'src/book/SKILL.md': skillFile('book', 'Ask for the dates.') };
const OFFERS_BOOK = { ...BOOK, [CATALOGUE]: HELP + lines('Trip,book,Book,BH,Books a hotel,,,anytime,,,false,,') };
const OWN_INSTALLER = { 'package.json': '{ "bin": "install.js" }' };
const plugins = (...all) => ({ [LIST]: JSON.stringify({ plugins: all }) });
const setting = (...rows) => manifestWith('pace:', ...rows.map((row) => `  ${row}`));
const loading = (path, file) => ({ ...planSaying(`Read fully and follow \`${path}\`.`), [file]: '# Visas\n' });
const movedTo = (folder) => ({
  [MANIFEST]: null,
  [CATALOGUE]: null,
  [`${folder}module.yaml`]: INSTALLABLE[MANIFEST],
  [`${folder}module-help.csv`]: HELP,
});

/** Every error and warning, and the notes about installing. */
function verdict(files) {
  const { findings } = lintFiles(files, { rules: {} });
  return findings
    .filter(({ rule, severity }) => severity !== 'note' || /^INS|MOD-108|SKL-008/.test(rule))
    .map(({ rule, severity }) => `${rule} ${severity}`);
}

const judge =
  (base) =>
  (_, changes, ...expected) =>
    expect(verdict(changed(base, changes))).toEqual(expected);

test.each([
  ['a BOM in the plugin list', { [LIST]: [/^/, BOM] }, 'INS-001 error'],
  ['a trailing comma in it', { [LIST]: ['"]', '",]'] }, 'INS-001 error'],
  ['skills as text', plugins({ name: 'trip', skills: './src' }), 'INS-001 error'],
  ['no skills', plugins({ name: 'trip', source: './' }), 'INS-001 warning'],
  ['paths from source', plugins({ name: 'trip', source: './src', skills: ['./plan'] }), 'INS-001 error'],
  ['a skill listed twice', pluginList('./src/plan', 'src/plan/'), 'INS-001 error'],
  [
    'two plugins with one code',
    { ...BOOK, ...plugins({ name: 'a', skills: ['src/plan'] }, { name: 'b', skills: ['src/book'] }) },
    'INS-001 warning',
  ],
  [
    'a plain plugin beside it',
    {
      'extra/skills/pack/SKILL.md': skillFile('pack', 'Ask.'),
      ...plugins({ name: 'a', skills: ['src/plan'] }, { name: 'b', source: './extra', skills: ['./skills/pack'] }),
    },
  ],
  ['an unlisted skill', BOOK, 'INS-002 warning'],
  [
    'an unlisted skill apart from the others',
    { 'src/drafts/book/SKILL.md': BOOK['src/book/SKILL.md'] },
    'INS-002 note',
  ],
  ['an unlisted skill that the help offers', OFFERS_BOOK, 'INS-002 error'],
  ['the same beside its own installer', { ...OFFERS_BOOK, ...OWN_INSTALLER }, 'INS-002 note'],
  [
    'an unlisted shim',
    { 'src/book/SKILL.md': BOOK['src/book/SKILL.md'].replace('\n---', '\nmetadata: { lifecycle: shim }\n---') },
  ],
  [
    'a listed group of skills',
    { 'src/more/book/SKILL.md': BOOK['src/book/SKILL.md'], ...pluginList('./src/plan', './src/more') },
  ],
  [
    'a grouped skill and no plugin list',
    { [LIST]: null, 'src/more/book/SKILL.md': BOOK['src/book/SKILL.md'] },
    'INS-002 note',
  ],
  ['the manifest in its only skill', movedTo('src/plan/assets/')],
  [
    'the manifest in a setup skill',
    {
      ...movedTo('src/trip-setup/assets/'),
      'src/trip-setup/SKILL.md': skillFile('trip-setup', 'Ask.'),
      ...pluginList('./src/plan', './src/trip-setup'),
    },
  ],
  ['no help beside the manifest', { [CATALOGUE]: null }, 'INS-003 warning'],
  [
    "no help, and the plugin's name for a code",
    { [CATALOGUE]: null, [MANIFEST]: ['code: trip', 'code: trip-planner'] },
  ],
  ['module.yml', { [MANIFEST]: null, 'src/module.yml': INSTALLABLE[MANIFEST] }, 'INS-003 error'],
  ['no code', { [MANIFEST]: ['code: trip\n', ''] }, 'MOD-108 note'],
  ['no code and no plugin list', { [LIST]: null, [MANIFEST]: ['code: trip\n', ''] }, 'MOD-108 warning'],
  ['a code with a space', { [MANIFEST]: ['trip', 'my trip'] }, 'INS-004 warning'],
  [
    'the same with a setting',
    { [MANIFEST]: setting('result: slow')[MANIFEST].replace('trip', 'my trip') },
    'INS-004 error',
  ],
  ['the code core', { [MANIFEST]: ['trip', 'core'] }, 'INS-004 error'],
  ["the code of one of BMAD's modules", { ...OFFERS_BOOK, [MANIFEST]: ['trip', 'tea'] }],
  ['choices as a map', setting('prompt: How fast?', 'single-select: { slow: Slow }'), 'INS-005 error'],
  ['several choices', setting('prompt: How?', 'multi-select: [rail, road]', 'result: ways')],
  ['a result that drops the answer', setting('prompt: How fast?', 'result: slow'), 'INS-005 warning'],
  ['a slip in a default', setting('prompt: Where?', 'default: "in {output_foldr}"'), 'INS-005 warning'],
  ['a pattern as a default', setting('prompt: Which name?', 'default: "trip-{date}.md"')],
  [
    'a default from a sibling',
    manifestWith('a:', '  result: x', 'b:', '  prompt: Where?', '  default: "{a}/b"'),
    'INS-005 warning',
  ],
  ['a folder below a setting', manifestWith('directories: ["{output_folder}/trips"]'), 'INS-005 note'],
  [
    "an agent's short code",
    {
      ...manifestWith('agents: [{ code: book }]'),
      'src/trip-book/SKILL.md': skillFile('trip-book', 'Ask.'),
      ...pluginList('./src/plan', './src/trip-book'),
    },
  ],
  ['an agent that leads nowhere', manifestWith('agents: [{ code: porter }]'), 'MOD-105 warning'],
  ['an agent as a name', manifestWith('agents: [plan]'), 'INS-006 warning'],
  ['an empty row in the help', { [CATALOGUE]: HELP + lines(',,,,,,,,,,,,') }, 'INS-007 warning'],
  ['a help row that starts like the header', { [CATALOGUE]: [/^Trip,/m, 'module,'] }, 'INS-007 warning'],
  ['a BOM in the help', { [CATALOGUE]: [/^/, BOM] }, 'INS-007 warning'],
  [
    'one more column in the help',
    { [CATALOGUE]: lines(`${HELP_HEADER},tags`, 'Trip,plan,Plan,PT,Plans,,,anytime,,,false,,,rail') },
  ],
  ['a BOM in a skill', { [PLAN]: [/^/, BOM] }, 'INS-008 error'],
  ['a BOM in its customization', { 'src/plan/customize.toml': `${BOM}[workflow]\n` }, 'INS-008 error'],
  ['a BOM in the manifest', { [MANIFEST]: [/^/, BOM] }],
  ['a file of its own', loading('./visas.md', 'src/plan/visas.md')],
  ['a file in a sidecar', loading('./guide-sidecar/visas.md', 'src/plan/guide-sidecar/visas.md'), 'INS-009 error'],
  ['a shared file', loading('../shared/visas.md', 'src/shared/visas.md'), 'INS-009 error'],
  [
    'the same with no plugin list',
    { [LIST]: null, ...loading('../shared/visas.md', 'src/shared/visas.md') },
    'INS-009 note',
  ],
  [
    'a listed folder of data',
    {
      ...loading('{project-root}/_bmad/trip/shared/visas.md', 'src/shared/visas.md'),
      ...pluginList('./src/plan', './src/shared'),
    },
  ],
  ...['src/data/shared', 'src/plan/shared'].map((folder) => [
    `a listed folder of data at ${folder}`,
    {
      ...BOOK,
      ...loading('{project-root}/_bmad/trip/shared/visas.md', `${folder}/visas.md`),
      ...pluginList('./src/plan', './src/book', `./${folder}`),
    },
  ]),
  [
    "a sibling's file",
    { ...BOOK, ...loading('../book/visas.md', 'src/book/visas.md'), ...pluginList('./src/plan', './src/book') },
  ],
  ["its own file by the tool's folder", loading('.claude/skills/plan/visas.md', 'src/plan/visas.md')],
  [
    "an unlisted skill's file by the tool's folder",
    { ...BOOK, ...loading('.claude/skills/book/visas.md', 'src/book/visas.md') },
    'INS-002 warning',
    'INS-009 error',
  ],
  ["a hidden file's name alone", loading('.visas.md', 'src/plan/.visas.md')],
  ['a path to a hidden file', loading('./.visas.md', 'src/plan/.visas.md'), 'INS-009 error'],
  [
    'a path that its own installer may provide',
    { ...OWN_INSTALLER, ...loading('{project-root}/_bmad/trip/shared/visas.md', 'src/shared/visas.md') },
    'INS-009 note',
  ],
  ['a user-only skill in the help', { [PLAN]: ['\n---', '\ndisable-model-invocation: true\n---'] }],
  ['the generated configuration', planSaying('Load `{project-root}/_bmad/trip/config.yaml`.')],
])('the installer and %s', judge(INSTALLABLE));

describe('the renderer', () => {
  const saying = (text, more) => ({ ...workflowSaying(text), ...more });
  const customizing = (value) =>
    saying('Go {workflow.pace}.', { 'src/plan/customize.toml': `[workflow]\npace = ${value}\n` });
  const QUESTION = setting('prompt: How fast?', 'default: slow');

  test.each([
    ['no workflow.md', {}, 'RND-001 error'],
    ['a setting', saying('Go {{.pace}}, or {{config.modules.trip.pace}}.', QUESTION)],
    ['an unknown setting in a fence', saying('```\n{{.budget}}\n```'), 'RND-001 error'],
    [
      'one that a dependency may have',
      saying('Spend {{.budget}}.', manifestWith('dependencies: [bmm]')),
      'RND-001 warning',
    ],
    ["a setting of BMAD's", saying('Save in {{.planning_artifacts}}.')],
    ['a setting of another module', saying('Use {{config.modules.hotel.stars}}.')],
    ['a setting with no default', saying('Go {{.pace}}.', setting('prompt: How fast?')), 'RND-001 warning'],
    ['a setting that is not text', saying('Go {{.pace}}.', setting('prompt: Fast?', 'default: true')), 'RND-001 error'],
    [
      'a name that two agents have',
      saying('Be {{.team}}.', manifestWith('agents: [{ code: plan }, { code: plan-2 }]')),
      'MOD-105 warning',
      'RND-001 error',
    ],
    ['a list of text', customizing('["slow"]')],
    ['a number', customizing('2'), 'RND-001 error'],
    ['a table with no instruction', customizing('[{ id = "a" }]'), 'RND-001 error'],
    ['no customize.toml', saying('Go {workflow.pace}.'), 'RND-001 error'],
    [
      'a snapshot with ./',
      saying('See `[[bmad-snapshot:./visas.md]]`.', { 'src/plan/visas.md': '# Visas\n' }),
      'RND-001 error',
    ],
    ['a token that nothing renders', planSaying('Greet {{.user_name}}.'), 'RND-002 warning'],
    ['a Go template', planSaying('Run `docker ps --format "{{.Names}}"`.')],
    ['another renderer', planSaying('Run `render.py`, and greet {{.user_name}}.')],
  ])('and %s', judge(RENDERED_SKILL));
});

describe('a plain plugin', () => {
  const FILE = 'skills/plan/SKILL.md';
  const list = { name: 'travel', owner: { name: 'Desk' }, plugins: [{ name: 'trip', source: './' }] };
  const PLUGIN = {
    [FILE]: skillFile('plan', 'Ask where to.'),
    '.claude-plugin/marketplace.json': JSON.stringify(list),
  };
  const userOnly = (text) => text.replace('\n---', '\ndisable-model-invocation: true\n---');
  const calling = (text) => ({ [FILE]: text, 'skills/book/SKILL.md': userOnly(skillFile('book', 'Pay.')) });

  test.each([
    ['no list of skills', {}],
    ['no name', { [FILE]: ['name: plan\n', ''] }],
    ['another name', { [FILE]: ['name: plan', 'name: planner'] }],
    ['a tag in its description', { [FILE]: ['a trip', 'a <city> trip'] }],
    ['a comparison in it', { [FILE]: ['a trip', 'a trip of <3 days or >9'] }],
    ['a comment after it', { [FILE]: ['travel.', 'travel. # Keep it short'] }],
    [
      'a user-only skill that is left to the user',
      calling(skillFile('plan', 'Ask the user to invoke the `book` skill.')),
    ],
    [
      'a user-only skill that calls another',
      calling(userOnly(skillFile('plan', 'Invoke the `book` skill.'))),
      'SKL-008 note',
    ],
  ])('with %s', judge(PLUGIN));

  test("is found in a tool's folder when that is all there is", () => {
    expect(lintFiles({ [`.claude/${FILE}`]: PLUGIN[FILE] }).modules.map(({ path }) => path)).toEqual([
      '.claude/skills',
    ]);
  });
});

test('a classic module gets one note, and passes', () => {
  const project = tempFolder();
  project.copyFixture('classic/clean');
  const run = project.run(['--max-warnings', '0']);
  expect(run).toMatchObject({ status: 0 });
  expect(project.run(['modules', '--installed']).stdout).toContain('installs nothing');
});

test('a script that loses or gains its executable bit is seen by the hook and through the cache', () => {
  const SCRIPT = 'src/plan/scripts/fares.sh';
  const project = tempRepository({ ...INSTALLABLE, ...planSaying('Run `scripts/fares.sh`.'), [SCRIPT]: '#!/bin/sh\n' });
  const isReported = (...flags) =>
    project
      .run([...flags, '--format', 'json'])
      .json()
      .findings.some(({ rule }) => rule === 'SKL-010');
  expect(isReported()).toBe(true);
  chmodSync(join(project.root, SCRIPT), 0o755);
  expect(isReported()).toBe(false);
  project.git('commit', '-qam', 'Make it executable');
  project.git('update-index', '--chmod=-x', SCRIPT);
  expect(isReported('--staged')).toBe(true);
});

test('modules --installed shows what is installed and what is left out', () => {
  const project = tempFolder({
    ...INSTALLABLE,
    ...BOOK,
    'src/plan/config.yaml': 'a: 1\n',
    'src/plan/data/config.yaml': 'a: 1\n',
  });
  const [{ source, installs, leftOut }] = project.run(['modules', '--installed', '--format', 'json']).json().modules;
  expect({ source, installs }).toEqual({
    source: '.',
    installs: [
      {
        code: 'trip',
        skills: ['plan'],
        files: [
          { path: '_bmad/trip/config.yaml' },
          { path: '_bmad/trip/module-help.csv', source: CATALOGUE },
          { path: '{skills}/plan/SKILL.md', source: PLAN },
          { path: '{skills}/plan/data/config.yaml', source: 'src/plan/data/config.yaml' },
        ],
      },
    ],
  });
  expect(leftOut.map(({ file }) => file)).toEqual(['src/book/SKILL.md', 'src/plan/config.yaml']);
  expect(project.run(['modules', '--installed']).stdout).toMatch(
    /\{skills\}\/plan\/ +2 files\n {2}Left out, because it is in no folder/,
  );
});

test('modules --installed names a skill that is copied and not registered', () => {
  const project = tempFolder({ ...INSTALLABLE, [PLAN]: BOM + INSTALLABLE[PLAN] });
  expect(project.run(['modules', '--installed']).stdout).toContain(`No tool gets ${PLAN} as a skill`);
});

test('a skill inside a skill is one of its own only if the plugin list names it', () => {
  const nested = { ...INSTALLABLE, ...OFFERS_BOOK, 'src/plan/book/SKILL.md': BOOK['src/book/SKILL.md'] };
  const errors = (...skills) =>
    lintFiles(changed(nested, { 'src/book/SKILL.md': null, ...plugins({ name: 'trip', skills }) }), { rules: {} })
      .findings.filter(({ severity }) => severity === 'error')
      .map(({ rule }) => rule);
  expect(errors('./src/plan', './src/plan/book')).not.toContain('MOD-106');
  expect(errors('./src/plan')).toContain('MOD-106');
});

test('a listed skill inside a skill is judged by its own call of the renderer', () => {
  const inner = {
    'src/plan/book/SKILL.md': RENDERED_SKILL[PLAN].replace('name: plan', 'name: book'),
    'src/plan/book/workflow.md': 'Greet {{.user_name}}.\n',
    ...plugins({ name: 'trip', skills: ['./src/plan', './src/plan/book'] }),
  };
  const { findings } = lintFiles({ ...INSTALLABLE, ...inner }, { rules: {} });
  expect(findings.map(({ rule }) => rule)).not.toContain('RND-002');
});
