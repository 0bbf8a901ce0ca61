import { expect, test } from 'vitest';
import { HELP_HEADER } from '../src/formats/index.js';
import { planned } from './support/plans.js';

const skill = (name, body = 'Do it.') =>
  `---\nname: ${name}\ndescription: Makes pots. Use when asked.\n---\n\n${body}\n`;
const help = (...names) =>
  [HELP_HEADER, ...names.map((name) => `Kiln,${name},${name},,Helps,,,anytime,,,false,,`), ''].join('\n');
const list = (...skills) =>
  JSON.stringify(
    { name: 'pots', owner: { name: 'Pottery' }, plugins: [{ name: 'kiln', source: './', skills }] },
    null,
    2,
  );

const LIST = '.claude-plugin/marketplace.json';
const [COPY, COPIED_HELP] = ['module.yaml', 'module-help.csv'].map((name) => `skills/kiln-setup/assets/${name}`);
const MANIFEST = 'code: kiln\nname: Kiln\nglaze:\n  prompt: Which glaze?\n  default: ash\n';

/** The installer reads the setup skill's pair of files, and not those at the root. */
const WITH_SETUP = {
  [LIST]: list('./skills/kiln-setup', './skills/kiln-fire'),
  'module.yaml': MANIFEST,
  'module-help.csv': help('kiln-fire'),
  [COPY]: MANIFEST,
  [COPIED_HELP]: help('kiln-fire', 'kiln-setup'),
  'skills/kiln-setup/SKILL.md': skill('kiln-setup', 'Then invoke kiln:kiln-fire.'),
  'skills/kiln-fire/SKILL.md': skill('kiln-fire'),
};

const EDITS = [
  { op: 'set', target: 'module', path: 'heat', value: { prompt: 'How hot?', default: 'red' } },
  { op: 'set', target: 'module.yaml', path: 'glaze.default', value: 'salt' },
  { op: 'replace', target: 'module', find: 'Which glaze?', with: 'What glaze?' },
  { op: 'unset', target: 'module', path: 'glaze' },
  { op: 'add', target: 'setting:heat', default: 'red' },
  { op: 'rename', target: 'setting:glaze', to: 'finish' },
  { op: 'remove', target: 'setting:glaze' },
  { op: 'add', target: 'agent:kiln-potter' },
  { op: 'rename', target: 'module', to: 'oven' },
];

test.each(EDITS)('%j reaches each copy of module.yaml, and keeps what only one has', (operation) => {
  const same = planned(WITH_SETUP, operation).files;
  expect(same[COPY]).not.toBe(MANIFEST);
  expect(same[COPY]).toBe(same['module.yaml']);
  const own = '# For the setup skill.\nmodule_greeting: Hello\n';
  const { files } = planned({ ...WITH_SETUP, [COPY]: own + MANIFEST }, operation);
  expect([files['module.yaml'], files[COPY]]).toEqual([same[COPY], own + same[COPY]]);
});

test('a plan may edit each copy itself', () => {
  const edit = (target) => ({ op: 'replace', target, find: 'ash', with: 'salt' });
  const { files } = planned(WITH_SETUP, [edit('module.yaml'), edit(COPY)]);
  expect([files['module.yaml'], files[COPY]]).toEqual(Array(2).fill(MANIFEST.replace('ash', 'salt')));
});

test('help rows and plugin entries follow a skill in each copy', () => {
  const { files } = planned(WITH_SETUP, [
    { op: 'add', target: 'skill:kiln-dry' },
    { op: 'duplicate', target: 'skill:kiln-dry', to: 'kiln-cool' },
    { op: 'rename', target: 'skill:kiln-fire', to: 'kiln-bake' },
    { op: 'remove', target: 'skill:kiln-dry' },
  ]);
  for (const file of ['module-help.csv', COPIED_HELP, LIST])
    expect(files[file].match(/(?<=^Kiln,|\/)kiln-(?!setup)\w+/gm)).toEqual(['kiln-bake', 'kiln-cool']);
});

test("a module's plugin follows its code, with the prefix of its skills", () => {
  const { files } = planned(WITH_SETUP, { op: 'rename', target: 'module', to: 'oven' });
  expect(JSON.parse(files[LIST])).toMatchObject({ name: 'pots', plugins: [{ name: 'oven' }] });
  expect(files['skills/kiln-setup/SKILL.md']).toContain('invoke oven:kiln-fire');
});

test('an edit of a manifest that the installer does not read is refused, unless it names the file', () => {
  const astray = { ...WITH_SETUP, [COPY]: MANIFEST.replace('kiln', 'oven') };
  const reason = `The setting heat would not be installed, because BMAD's installer takes the questions from ${COPY}.`;
  expect(() => planned(astray, EDITS[0])).toThrow(reason);
  expect(() => planned(astray, EDITS[4])).toThrow(reason);
  expect(() => planned(astray, EDITS[3])).toThrow(/The setting glaze would still be installed/);
  expect(planned(astray, { ...EDITS[0], target: 'module.yaml' }).changed).toEqual(['module.yaml']);
});

test('a setup skill that holds the manifest keeps the end of its name', () => {
  expect(() => planned(WITH_SETUP, { op: 'rename', target: 'kiln-setup', to: 'kiln-begin' })).toThrow(
    /The module would not be installed as kiln.* in a setup skill's assets/,
  );
});

const NESTED = {
  [LIST]: list('./src/wet/throw', './src/hot/fire'),
  'src/module.yaml': MANIFEST,
  'src/module-help.csv': help('throw', 'fire'),
  'src/wet/throw/SKILL.md': skill('throw'),
  'src/hot/fire/SKILL.md': skill('fire'),
};

test.each([
  { op: 'remove', target: 'skill:throw' },
  { op: 'move', target: 'skill:throw', to: 'src/hot' },
])('%j is refused if the installer would then miss the manifest', (operation) => {
  expect(() => planned(NESTED, operation)).toThrow(/would not .* because BMAD's installer/);
});

test('a skill that would not be installed is refused, unless a later operation lists it', () => {
  const byFolder = { ...NESTED, [LIST]: list('./src/wet', './src/hot') };
  const addition = { op: 'add', target: 'skill:trim', folder: 'dry' };
  expect(() => planned(byFolder, addition)).toThrow(
    'The skill trim would not be installed, because it is in no folder that the plugin list names.',
  );
  const listing = { op: 'set', target: LIST, path: 'plugins[0].skills[]', value: './src/dry' };
  expect(planned(byFolder, [addition, listing]).steps).toHaveLength(2);
});
