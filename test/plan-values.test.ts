import { expect, test } from 'vitest';
import { addedFindings, withCrlf } from './support/adding.js';
import { startEditor } from './support/editor.js';
import { exampleFiles, planned } from './support/plans.js';
import { tempRepository } from './support/project.js';

const skill = (name, ...body) =>
  `---\nname: ${name}\ndescription: Makes pots. Use when asked.\n---\n\n${body.join('\n')}\n`;
const LOAD = 'Load `{project-root}/_bmad/kiln/config.yaml`.';
const FIRE = 'src/fire/SKILL.md';
const DEFAULTS = 'src/fire/customize.toml';
const OVERRIDE = '_bmad/custom/fire.toml';

const KILN = {
  'src/module.yaml': [
    'code: kiln\nname: Kiln',
    'log_folder:\n  prompt: Where do logs go?\n  default: logs\n  result: "{project-root}/{value}"',
    'glaze:\n  prompt: Which glaze?\n  default: ash',
    'directories:\n  - "{log_folder}"\n',
  ].join('\n'),
  'src/module-help.csv': 'module,skill,description,output-location\nKiln,fire,Fires a glaze,log_folder\n',
  [FIRE]: skill(
    'fire',
    `${LOAD} Resolve \`log_folder\` and \`glaze\`.`,
    'Write to {log_folder}/a.md, and then glaze the pot with {glaze}.',
    'Heat at {workflow.ramp_rate}, as `ramp_rate` says, and not at {workflow.log_folder}.',
    'For each of {workflow.stages}, see workflow.md.',
  ),
  [DEFAULTS]:
    '[workflow]\n# ramp_rate is in degrees.\nramp_rate = "60"\nlog_folder = "{log_folder}"\nspare = ""\n\n[[workflow.stages]]\nid = "a"\n\n[[workflow.stages]]\nid = "b"\n',
  'src/fire/scripts/log.py': 'print(config["log_folder"])\n',
  'src/dry/SKILL.md': skill('dry', '- `log_folder` = `./drying`', 'Write to {log_folder} at {workflow.ramp_rate}.'),
  'src/dry/customize.toml': '[workflow]\nramp_rate = "1"\n',
  'other/module.yaml': 'code: wheel\nlog_folder:\n  prompt: Where?\n  default: x\n',
  'other/throw/SKILL.md': skill('throw', 'Use {log_folder}, and `--key modules.kiln.log_folder`.'),
  [OVERRIDE]: '[workflow]\nramp_rate = "80"\nspare = "x"\n',
};

const leftIn = ({ steps }) => steps.flatMap(({ unsure }) => unsure.map(({ file, line }) => `${file}:${line}`));

test.each([KILN, withCrlf(KILN)])('a setting is renamed where it is meant, and listed where it may be', (before) => {
  const result = planned(before, { op: 'rename', target: 'setting:kiln/log_folder', to: 'diary' });
  const renamed = (file) => before[file].replaceAll('log_folder', 'diary');
  expect(result.files).toEqual({
    ...before,
    'src/module.yaml': renamed('src/module.yaml'),
    'src/module-help.csv': renamed('src/module-help.csv'),
    [FIRE]: renamed(FIRE).replace('workflow.diary', 'workflow.log_folder'),
    [DEFAULTS]: before[DEFAULTS].replace('{log_folder}', '{diary}'),
    'other/throw/SKILL.md': before['other/throw/SKILL.md'].replace('kiln.log_folder', 'kiln.diary'),
  });
  expect(leftIn(result)).toEqual([
    'src/dry/SKILL.md:6',
    'src/dry/SKILL.md:7',
    `${DEFAULTS}:4`,
    'src/fire/scripts/log.py:1',
  ]);
  expect(result.steps[0].upgrade).toMatch(/asks for diary/);
});

test.each([
  [LOAD, true],
  ['Run `uv run {project-root}/_bmad/scripts/resolve_config.py`.', true],
  ['Run `uv run {project-root}/_bmad/scripts/resolve_config.py --key core`.', false],
])('after "%s", that another module reads the setting is %s', (load, isRead) => {
  const file = 'other/throw/SKILL.md';
  const before = { ...KILN, [file]: skill('throw', load, 'Use {glaze}.') };
  const result = planned(before, { op: 'rename', target: 'setting:glaze', to: 'finish' });
  expect([result.changed.includes(file), leftIn(result).includes(`${file}:7`)]).toEqual([isRead, !isRead]);
});

test('a setting whose name is an ordinary word keeps that word in sentences', () => {
  const { files, changed } = planned(KILN, { op: 'rename', target: 'setting:glaze', to: 'setting:finish' });
  expect(changed).toEqual([FIRE, 'src/module.yaml']);
  expect(files[FIRE]).toContain('and `finish`.\nWrite to {log_folder}/a.md, and then glaze the pot with {finish}.');
  expect(files['src/module.yaml']).toContain('finish:\n  prompt: Which glaze?');
});

test('a setting that is still read is removed only in favour of another', () => {
  const removal = { op: 'remove', target: 'setting:log_folder', module: 'kiln' };
  expect(() => planned(KILN, removal)).toThrow(/referred to at other\/throw\/SKILL.md:6, src\/fire\/SKILL.md:7/);
  const { files } = planned(KILN, { ...removal, replace_with: 'output_folder' });
  expect(files['src/module.yaml']).not.toMatch(/log_folder|output_folder/);
  expect(files[FIRE]).toContain('Write to {output_folder}/a.md');
  expect(files['other/throw/SKILL.md']).toContain('--key core.output_folder');
});

test('a key is renamed in its skill and its overrides, and in no other skill', () => {
  const { files, changed } = planned(KILN, [
    { op: 'rename', target: 'key:fire/ramp_rate', to: 'workflow.speed' },
    { op: 'rename', target: 'key:fire/workflow.stages', to: 'phases' },
    { op: 'remove', target: 'key:fire/spare' },
  ]);
  expect(changed).toEqual([OVERRIDE, FIRE, DEFAULTS]);
  for (const file of changed)
    expect(files[file]).toBe(
      KILN[file]
        .replaceAll('ramp_rate', 'speed')
        .replaceAll('stages', 'phases')
        .replace(/spare.*\n/, ''),
    );
});

test('a new key goes into its table, and a skill with no defaults is told to read them first', () => {
  const { files, ...result } = planned(exampleFiles('skills'), [
    { op: 'add', target: 'key:trip-guide/tone', default: ['warm'], description: 'How to speak.' },
    { op: 'add', target: 'skill:trip-rest', steps: ['nap'] },
    { op: 'add', target: 'key:trip-rest/hours', default: 2 },
  ]);
  expect(addedFindings(result)).toEqual([]);
  expect(files['src/trip-guide/customize.toml']).toMatch(
    /^\[agent\]\n(?:(?!\[).*\n)*# How to speak.\ntone = \["warm"\]\n/m,
  );
  expect(files['src/trip-rest/customize.toml']).toBe('[workflow]\nhours = 2\n');
  expect(files['src/trip-rest/SKILL.md']).toMatch(/customize\.toml.*## Steps/s);
});

test.each(['skills', 'classic', 'bmod'])('in the %s format, adding, renaming and removing cancel out', (format) => {
  const before = exampleFiles(format);
  const addition = { op: 'add', target: 'setting:boots', choices: ['light', 'heavy'], scope: 'user' };
  expect(addedFindings(planned(before, addition))).toEqual([]);
  const { files, steps } = planned(before, [
    addition,
    { op: 'rename', target: 'setting:boots', to: 'shoes' },
    { op: 'remove', target: 'setting:shoes' },
  ]);
  expect(steps).toHaveLength(3);
  expect(files).toEqual(before);
});

test("BMAD 7's templates follow a setting", () => {
  const result = planned(exampleFiles('bmod'), { op: 'rename', target: 'setting:climate', to: 'weather' });
  expect(addedFindings(result)).toEqual([]);
  expect(result.changed.length).toBeGreaterThan(1);
  expect(Object.values(result.files).join()).not.toMatch(/[."]climate\b/);
});

test.each([
  [{ op: 'rename', target: 'setting:log_folder', to: 'x' }, /ambiguous/],
  [{ op: 'rename', target: 'setting:glace', to: 'x' }, /There is no setting:glace/],
  [{ op: 'rename', target: 'setting:glaze', to: 'log_folder' }, /taken/],
  [{ op: 'rename', target: 'setting:glaze', to: 'user_name' }, /core asks/],
  [{ op: 'rename', target: 'setting:glaze', to: 'two words' }, /cannot be its name/],
  [{ op: 'add', target: 'setting:kiln/agents' }, /another meaning/],
  [{ op: 'add', target: 'setting:kiln/a', choices: ['b', 'c'], default: 'd' }, /not among the choices/],
  [{ op: 'add', target: 'key:fire/spare' }, /taken/],
  [{ op: 'add', target: 'key:spare' }, /does not name one skill/],
  [{ op: 'remove', target: 'key:fire/ramp_rate' }, /referred to at src\/fire\/SKILL.md:8/],
  [{ op: 'move', target: 'setting:glaze', to: 'src' }, /only of add, rename, remove and refs/],
])('%j is refused', (operation, message) => {
  expect(() => planned(KILN, operation)).toThrow(message);
});

test("an installed module's settings are the installer's", () => {
  expect(() => planned(exampleFiles('skills-installed'), { op: 'add', target: 'setting:trip/x' })).toThrow(
    /installer writes/,
  );
});

test('refs and the editor see the places that a rename changes', async () => {
  const repository = tempRepository(KILN);
  const [{ target, inbound }] = repository.run(['refs', 'key:fire/ramp_rate', '--format', 'json']).json().targets;
  expect(target).toBe('key:fire/ramp_rate');
  expect(inbound.map(({ file, line }) => `${file}:${line}`)).toEqual([
    `${OVERRIDE}:2`,
    `${FIRE}:8`,
    `${FIRE}:8`,
    `${DEFAULTS}:2`,
    `${DEFAULTS}:3`,
  ]);
  const editor = await startEditor(repository);
  for (const [file, marked, name, written] of [
    [FIRE, '{workflow.ramp|_rate}', 'ramp_rate', 'key:fire/ramp_rate'],
    [OVERRIDE, 'ramp|_rate', 'ramp_rate', 'key:fire/ramp_rate'],
    [FIRE, '{log|_folder}/a.md', 'log_folder', 'setting:kiln/log_folder'],
    ['src/module.yaml', 'gla|ze:', 'glaze', 'setting:glaze'],
  ]) {
    expect(await editor.ask('prepareRename', file, marked)).toMatchObject({ placeholder: name });
    const { documentChanges } = await editor.ask('rename', file, marked, { newName: 'fresh' });
    const edited = documentChanges.map(({ textDocument }) => editor.fileOf(textDocument.uri));
    expect(edited).toEqual(planned(KILN, { op: 'rename', target: written, to: 'fresh' }).changed);
  }
});
