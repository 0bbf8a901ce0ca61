import { expect, test } from 'vitest';
import { installedTrees } from '../src/formats/index.js';
import { addedFindings } from './support/adding.js';
import { exampleFiles, planned } from './support/plans.js';
import { tempRepository } from './support/project.js';
import { CTRL_C, hasTerminal, inTerminal } from './support/terminal.js';

const KILN = { op: 'new', target: 'module:kiln' };
const ADDITIONS = [
  { op: 'add', target: 'skill:kiln-fire', module: 'kiln' },
  { op: 'add', target: 'agent:kiln-potter', module: 'kiln', menu: ['kiln-fire'] },
  { op: 'add', target: 'step:kiln-fire/load' },
  { op: 'add', target: 'setting:kiln/top_heat', default: 1200 },
  { op: 'add', target: 'key:kiln-fire/ramp', default: 'slow' },
];

function installed({ draft: { project } }, code = 'kiln') {
  const module = project.modules.find(({ name }) => name === code);
  return installedTrees(project, module).map((tree) => [tree.code, ...tree.skills.toSorted()]);
}

test.each(['skills', 'bmod'])('in an empty repository, new and add give a %s module with no warning', (layout) => {
  const repository = tempRepository();
  repository.git('remote', 'add', 'origin', 'git@github.com:owner/pottery.git');
  expect(repository.run(['new', 'kiln', '--layout', layout, '--name', 'The Kiln', '--yes']).status).toBe(0);
  expect(repository.run(['add', 'setting:glaze', '--prompt', 'Which glaze?', '--default', 'ash']).status).toBe(0);
  expect(repository.run(['--max-warnings', '0']).status).toBe(0);
  expect(repository.git('status', '--porcelain')).toBe('');
  expect(repository.read('README.md')).toMatch(/^# The Kiln\n/);
  const manifest = repository.read(layout === 'bmod' ? 'skills/bmod-kiln/bmod.toml' : 'skills/module.yaml');
  expect(manifest).toContain('Which glaze?');
  expect(manifest.includes('"github:owner/pottery/skills"')).toBe(layout === 'bmod');
  for (const _ of ['the setting', 'the module']) expect(repository.run(['undo']).status).toBe(0);
  expect(repository.git('ls-files', '--', ':!.bmad-lint')).toBe('');
});

test.each(['skills', 'bmod'])('a %s module takes each kind of addition', (layout) => {
  const result = planned({}, [{ ...KILN, layout }, ...ADDITIONS]);
  expect(addedFindings(result)).toEqual([]);
  expect(result.draft.project.modules).toMatchObject([{ name: 'kiln', layout, agents: [{ name: 'kiln-potter' }] }]);
  expect(result.files[layout === 'bmod' ? 'skills/bmod-kiln/roster.toml' : 'skills/module.yaml']).toContain(
    'kiln-potter',
  );
});

test.each(['skills', 'classic', 'v4', 'skills-installed'])(
  'beside a %s module, it is installed by itself',
  (format) => {
    const before = exampleFiles(format);
    const result = planned(before, [KILN, ...ADDITIONS]);
    expect(addedFindings(result)).toEqual([]);
    expect(installed(result)).toEqual([['kiln', 'kiln-fire', 'kiln-potter', 'kiln-start']]);
    expect(result.changed.filter((path) => !path.startsWith('kiln/'))).toEqual([]);
  },
);

test('beside a module of BMAD 7, it shares its folder, its version and its source', () => {
  const result = planned(exampleFiles('bmod'), KILN);
  expect(addedFindings(result)).toEqual([]);
  expect(result.files['skills/bmod-kiln/bmod.toml']).toContain(
    'version = "1.2.0"\nupdate_source = "github:owner/garden/skills"',
  );
  expect(result.files['README.md']).toBe(exampleFiles('bmod')['README.md']);
});

test("a repository's README stays, and the user's words stay text", () => {
  const { files, ...result } = planned(
    { 'readme.md': 'Mine.\n' },
    { ...KILN, name: '# "Kiln": hot', description: 'a,\nb' },
  );
  expect(addedFindings(result)).toEqual([]);
  expect(files['readme.md']).toBe('Mine.\n');
  expect(files['skills/README.md']).toMatch(/^# \\# "Kiln": hot\n\na, b\n/);
});

test.each([
  [{ target: 'My Kiln' }, /cannot be a module's code/],
  [{ target: 'module:true' }, /cannot be a module's code/],
  [{ target: 'bmm' }, /BMAD uses the code bmm/],
  [{ target: 'docs' }, /BMAD uses the code docs/],
  [{ target: 'trip' }, /taken by the module in src/],
  [{ target: 'skill:kiln' }, /starts a module/],
  [{ folder: 'src' }, /holds the module trip/],
  [{ folder: '../kiln' }, /outside/],
  [{ skill: 'trip-plan' }, /taken by/],
])('%j is refused', (fields, message) => {
  expect(() => planned(exampleFiles('skills'), { ...KILN, ...fields })).toThrow(message);
});

test.each([
  ['module.yaml', 'skill:glaze'],
  ['src/module.yaml', 'workflow:glaze'],
  ['modules/kiln/module.yaml', 'agent:glaze'],
])('with only %s, add of %s makes a module that BMAD installs', (manifest, target) => {
  const result = planned({ [manifest]: 'code: kiln\nname: Kiln\ndescription: Fires pots\n' }, { op: 'add', target });
  expect(addedFindings(result)).toEqual([]);
  expect(installed(result)).toEqual([['kiln', 'glaze']]);
});

test.runIf(hasTerminal)('a terminal asks for what the flags leave open', async () => {
  const repository = tempRepository();
  const left = inTerminal(repository, ['new']);
  await left.answer("module's code", 'bmm');
  await left.waitFor('BMAD uses the code bmm');
  left.press(CTRL_C);
  expect((await left.ended).status).toBe(3);
  expect(repository.git('status', '--porcelain')).toBe('');
  const terminal = inTerminal(repository, ['new', 'kiln', '--name', 'The Kiln']);
  await terminal.answer('What is it for?', 'Fires pots.');
  await terminal.answer('first skill', 'kiln-fire');
  expect((await terminal.ended).status).toBe(0);
  expect(repository.read('skills/module.yaml')).toContain('name: The Kiln\ndescription: Fires pots.\n');
  expect(repository.read('skills/kiln-fire/SKILL.md')).toContain('name: kiln-fire');
});
