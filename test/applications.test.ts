import { describe, expect, test } from 'vitest';
import { lines, skillFile } from '../rules/examples.js';
import { GARDEN_SKILLS, installed, installedV4, sha256 } from './support/application.js';
import { changed, lintFiles } from './support/findings.js';
import { tempRepository } from './support/project.js';

const SOW = '.claude/skills/garden-sow/SKILL.md';
const HOST = '.claude/skills/garden-host/SKILL.md';
const FAULTY_SOW = skillFile(
  'garden-sow',
  'Load `./assets/Seeds.md`.',
  '',
  'Read fully and follow `./steps/step-01-dig.md`.',
);
const FAULTY = installed({ ...GARDEN_SKILLS, 'garden-sow/SKILL.md': FAULTY_SOW });
const TWO_TOOLS = installed(GARDEN_SKILLS, { tools: ['.agents', '.claude'] });

const alarms = ({ findings }) => findings.filter(({ severity }) => severity !== 'note');
const filesOf = (findings) => [...new Set(findings.map(({ file }) => file))];
const alarmed = (files, config) => filesOf(alarms(lintFiles(files, config)));
const ofRule = (rule, files) => lintFiles(files).findings.filter((finding) => finding.rule === rule);

describe("upstream's faults", () => {
  test('are notes, marked in JSON and summed up in one line, until they are asked for', () => {
    const project = tempRepository(FAULTY);
    const { findings, summary } = project.run(['--format', 'json']).json();
    expect(findings.length).toBeGreaterThan(1);
    expect(findings.every(({ upstream, severity, fix }) => upstream && severity === 'note' && !fix)).toBe(true);
    expect(summary).toMatchObject({ errors: 0, warnings: 0, upstream: findings.length });
    const { status, stdout } = project.run();
    expect([status, stdout.match(/--upstream/g).length, stdout.includes(SOW)]).toEqual([0, 1, false]);
    expect(project.run(['--format', 'sarif']).json().runs[0].results).toEqual([]);
    expect(project.run(['--upstream']).status).toBe(1);
    project.write({ '.bmad-lint.yaml': 'upstream: true\n' });
    expect(project.run().status).toBe(1);
  });

  test('stay upstream’s whichever line ends git has given the file', () => {
    expect(alarmed({ ...FAULTY, [SOW]: FAULTY_SOW.replaceAll('\n', '\r\n') })).toEqual([]);
    const fromWindows = installed({ ...GARDEN_SKILLS, 'garden-sow/SKILL.md': FAULTY_SOW.replaceAll('\n', '\r\n') });
    expect(alarmed({ ...fromWindows, [SOW]: FAULTY_SOW })).toEqual([]);
  });

  test('are known by the header of the settings where no hashes are committed', () => {
    const unrecorded = changed(FAULTY, { '_bmad/_config/files-manifest.csv': null });
    expect(alarmed(unrecorded)).toEqual([]);
    expect(alarmed(changed(unrecorded, { '_bmad/garden/config.yaml': 'user_name: Sam\n' }))).toEqual([SOW]);
  });

  test('are known by an official name where the whole record is gone', () => {
    const without = (name) => {
      const files = installed({ [`${name}/SKILL.md`]: FAULTY_SOW.replace('garden-sow', name) });
      return Object.fromEntries(Object.entries(files).filter(([path]) => !path.includes('_config/')));
    };
    expect(alarmed(without('bmad-help'))).toEqual([]);
    expect(alarmed(without('garden-sow'))).toEqual([SOW]);
  });

  test('include those of the index that the installer writes for Cursor', () => {
    const withRule = (name) =>
      alarmed({ ...installed(), [`.cursor/rules/bmad/${name}`]: 'Load `{project-root}/_bmad/garden/gone.md`.\n' });
    expect(withRule('index.mdc')).toEqual([]);
    expect(withRule('house.mdc')).toEqual(['.cursor/rules/bmad/house.mdc']);
  });

  test('become the owner’s with an edit, which gets one note however many tools have it', () => {
    expect(alarmed({ ...FAULTY, [SOW]: `${FAULTY_SOW}\nBe kind.\n` })).toEqual([SOW]);
    const edit = ['Ask what', 'Ask when'];
    const both = changed(TWO_TOOLS, { [SOW]: edit, [SOW.replace('.claude', '.agents')]: edit });
    expect(ofRule('APP-001', both)).toHaveLength(1);
    expect(filesOf(ofRule('APP-001', changed(TWO_TOOLS, { [SOW]: edit })))).toEqual([SOW]);
    expect(ofRule('APP-001', changed(TWO_TOOLS, { '_bmad/garden/config.yaml': ['Sam', 'Jo'] }))).toEqual([]);
  });

  test('stay upstream’s, with one note, when a formatter has rewritten much of the install', () => {
    const seeds = Array.from({ length: 40 }, (_, at) => `garden-sow/assets/seed-${at}.md`);
    const faulty = { ...GARDEN_SKILLS, 'garden-sow/SKILL.md': FAULTY_SOW };
    const files = installed({ ...faulty, ...Object.fromEntries(seeds.map((path) => [path, '* Peas\n'])) });
    const rewritten = (count) => ({
      ...files,
      [SOW]: `${FAULTY_SOW}\n`,
      ...Object.fromEntries(seeds.slice(0, count).map((path) => [`.claude/skills/${path}`, '- Peas\n'])),
    });
    expect(alarmed(rewritten(20))).toEqual([]);
    expect(ofRule('APP-001', rewritten(20)).map(({ file }) => file)).toEqual(['_bmad/_config/files-manifest.csv']);
    expect(alarmed(rewritten(11))).toEqual([SOW]);
    expect(ofRule('APP-001', rewritten(11))).toHaveLength(12);
  });

  test('are left alone by --fix, and so are the hashes', () => {
    const own = '.claude/skills/rake/SKILL.md';
    const project = tempRepository({
      ...FAULTY,
      [own]: skillFile('rake', 'Rake.').replace('description: ', '$&Rakes: '),
    });
    project.run(['--fix', '--upstream']);
    expect(project.git('status', '--porcelain')).toBe(` M ${own}\n`);
  });

  test('in v4 are known by their shortened hashes', () => {
    const files = installedV4({ 'rake.md': '# Rake\n\nLoad `.bmad-core/tasks/gone.md` and follow it.\n' });
    expect(alarmed(files)).toEqual([]);
    expect(alarmed(files, { upstream: true })).toEqual(['.bmad-core/tasks/rake.md']);
  });

  test('include those of a skill that another installer has locked', () => {
    const files = { ...installed(), '.claude/skills/rake/SKILL.md': skillFile('rake', 'Load `assets/gone.md`.') };
    expect(alarmed(files)).toEqual(['.claude/skills/rake/SKILL.md']);
    expect(alarmed({ ...files, 'skills-lock.json': '{"skills": {"rake": {}}}' })).toEqual([]);
  });

  test('include those of a locked skill where no BMAD is installed, under the name of its folder', () => {
    const files = { '.agents/skills/yard-rake/SKILL.md': skillFile('yard-rake', 'Load `references/tines.md`.') };
    expect(alarmed(files)).toEqual(Object.keys(files));
    expect(alarmed({ ...files, 'skills-lock.json': '{"skills": {"yard:rake": {}}}' })).toEqual([]);
  });

  test('include those of a launcher for something installed, and not those of one that was left behind', () => {
    const launcher = 'Load `{project-root}/_bmad/garden/tasks/gone.md` and follow it.\n';
    const files = {
      ...installed(),
      '_bmad/_config/task-manifest.csv': 'name\nmulch\n',
      '.claude/commands/bmad-garden-mulch.md': launcher,
      '.claude/commands/bmad-garden-burn.md': launcher,
    };
    expect(alarmed(files)).toEqual(['.claude/commands/bmad-garden-burn.md']);
  });
});

describe('a commit', () => {
  test('that breaks upstream’s files is stopped, and one that installs, edits or restores them is not', () => {
    const project = tempRepository({ 'app.js': '' });
    const passes = (files) => {
      project.write(files);
      project.git('add', '-A');
      const { status } = project.run(['--staged']);
      project.commit();
      return status === 0;
    };
    expect(passes(FAULTY)).toBe(true);
    expect(passes({ [SOW]: `${FAULTY_SOW}\nBe kind.\n` })).toBe(true);
    expect(passes({ [SOW]: GARDEN_SKILLS['garden-sow/SKILL.md'] })).toBe(true);
    expect(passes({ [SOW]: FAULTY_SOW })).toBe(true);
    project.git('rm', '-rq', '.claude/skills/garden-sow');
    const { findings } = project.run(['--staged', '--format', 'json']).json();
    expect(findings).toContainEqual(expect.objectContaining({ file: HOST, severity: 'error', upstream: true }));
  });

  test('of the application’s own code is told nothing, whatever is wrong elsewhere', () => {
    const project = tempRepository({
      ...FAULTY,
      '.gitignore': '*.user.toml\n',
      '_bmad/custom/garden-sow.user.toml': '[',
    });
    project.write({ 'src/app.js': '' });
    project.git('add', '-A');
    expect(project.run(['--staged'])).toMatchObject({ status: 0, stdout: 'The change touches no module.\n' });
  });
});

test('a team’s own skill with another name than its folder is only a note, since no installer reads it', () => {
  const found = ofRule('SKL-002', { ...installed(), '.claude/skills/rake/SKILL.md': skillFile('rakes', 'Rake.') });
  expect(found.map(({ severity }) => severity)).toEqual(['note']);
});

test('data beside the overrides is not judged as BMAD’s', () => {
  expect(alarmed({ ...installed(), '_bmad/custom/ci.yml': 'run: echo "a: b"\n' })).toEqual([]);
});

describe('a file that the record lacks', () => {
  const OLD = '_bmad/garden/workflows/rake/workflow.md';
  const RAKE = { [OLD]: skillFile('rake', 'Read fully and follow `./steps/step-01-dig.md`.') };
  const updatedOn = (day) => ({
    ...installed(),
    '_bmad/_config/manifest.yaml': lines(
      'installation:',
      '  installDate: 2026-03-01T10:00:00.000Z',
      `  lastUpdated: 2026-03-${day}T10:00:09.000Z`,
      'modules: [garden]',
    ),
  });
  const rules = (files) => alarms(lintFiles(files)).map(({ rule, severity }) => `${rule} ${severity}`);

  test('is a leftover after an update, with one note, and the owner’s before it', () => {
    const updated = { ...updatedOn('20'), ...RAKE, [OLD.replace('rake', 'mow')]: RAKE[OLD] };
    expect(rules(updated)).toEqual([]);
    expect(ofRule('APP-003', updated).map(({ severity }) => severity)).toEqual(['note']);
    expect(rules({ ...updatedOn('01'), ...RAKE })).toContainEqual(expect.stringMatching(/error/));
  });

  test('is the owner’s in the commit that adds it', () => {
    const project = tempRepository(updatedOn('20'));
    project.write(RAKE);
    project.git('add', '-A');
    expect(project.run(['--staged']).status).toBe(1);
  });

  test('does not make the tool’s copy of it an edit', () => {
    const older = skillFile('garden-sow', 'Ask where to sow.');
    expect(ofRule('APP-001', { ...updatedOn('20'), [SOW]: older })).toHaveLength(1);
    const files = changed(
      { ...updatedOn('20'), [SOW]: older, '_bmad/garden/old/garden-sow/SKILL.md': older },
      { '_bmad/_config/skill-manifest.csv': ['garden/garden-sow', 'garden/old/garden-sow'] },
    );
    expect(ofRule('APP-001', files)).toEqual([]);
  });
});

test('an early alpha’s record has the install folder in front of each path', () => {
  const task = '_bmad/garden/tasks/rake.md';
  const text = 'Load `{project-root}/_bmad/garden/tasks/gone.md` and follow it.\n';
  const record = '_bmad/_config/files-manifest.csv';
  const files = { ...installed(), [task]: text };
  expect(alarmed(files)).toEqual([task]);
  expect(alarmed({ ...files, [record]: `${files[record]}garden,${task},${sha256(text)}\n` })).toEqual([]);
});

test('where only overrides and the tool’s skills are committed, BMAD’s skills are known by name', () => {
  const faulty = (name) => ({ [`.claude/skills/${name}/SKILL.md`]: FAULTY_SOW.replace('garden-sow', name) });
  const own = { ...faulty('rake'), 'design/SKILL.md': skillFile('design', 'Ask.'), '_bmad/custom/config.toml': '' };
  expect(alarmed({ ...own, ...faulty('bmad-help'), ...faulty('bmad-review') })).toEqual(Object.keys(faulty('rake')));
  expect(alarmed({ ...own, ...faulty('bmad-review') })).toHaveLength(2);
});

describe('a copy', () => {
  test('that differs is blamed, with the references that only it breaks', () => {
    const found = ofRule('APP-002', { ...TWO_TOOLS, [SOW]: FAULTY_SOW });
    expect(found.map(({ rule, severity, file, line }) => [rule, severity, file, line])).toEqual([
      ['APP-002', 'note', SOW, 6],
      ['APP-002', 'error', SOW, 8],
    ]);
  });

  test('that is as installed is not blamed for an edit to its twin', () => {
    const first = SOW.replace('.claude', '.agents');
    expect(filesOf(ofRule('APP-002', changed(TWO_TOOLS, { [first]: ['Ask what', 'Ask when'] })))).toEqual([first]);
  });

  test('that lacks a file, or has one more, is found', () => {
    const seeds = 'skills/garden-sow/assets/seeds.md';
    expect(ofRule('APP-002', changed(TWO_TOOLS, { [`.claude/${seeds}`]: null }))).toHaveLength(1);
    expect(ofRule('APP-002', changed(TWO_TOOLS, { [`.agents/${seeds}`]: null }))).toHaveLength(1);
  });

  test('in v4 may have a header, and is a leftover once its task is gone', () => {
    const files = installedV4({ 'rake.md': '# Rake\n', 'mow.md': '# Mow\n' });
    const command = '.claude/commands/BMad/tasks/rake.md';
    expect(alarmed(files)).toEqual([]);
    const litter = { '.claude/commands/BMad/.DS_Store': 'a', '.bmad-core/.DS_Store': 'a' };
    expect(ofRule('APP-003', { ...files, ...litter })).toEqual([]);
    expect(filesOf(ofRule('APP-002', changed(files, { [command]: ['# Rake', '# Hoe'] })))).toEqual([command]);
    expect(filesOf(ofRule('APP-003', changed(files, { '.bmad-core/tasks/rake.md': null })))).toEqual([command]);
  });
});

test.each([
  ['CLAUDE.md', 'Read and follow `_bmad/garden/workflows/sow/workflow.md`.', ['error']],
  ['web/AGENTS.md', 'The steps are in `_bmad/garden/sow.md`.', ['warning']],
  ['.cursor/rules/team.mdc', 'Read `.claude/skills/garden-sew/SKILL.md`.', ['warning']],
  ['.github/copilot-instructions.md', 'Read `.bmad-core/tasks/sow.md`.', ['warning']],
  ['CLAUDE.md', 'Read `_bmad/garden/config.yaml`, `src/gone.md` and `_bmad/custom/config.user.toml`.', []],
  ['CLAUDE.md', 'Branch names may be in `_bmad/custom/branches.yaml`.', ['note']],
  ['CLAUDE.md', 'Read `_bmad/custom/{skill}.toml` and `.agents/skills/garden-sow/SKILL.md`.', []],
])('paths into BMAD from %s: %s', (file, text, expected) => {
  expect(ofRule('APP-004', { ...installed(), [file]: lines(text) }).map(({ severity }) => severity)).toEqual(expected);
});

describe('two installs in one repository', () => {
  const both = { ...installed(GARDEN_SKILLS, { root: 'a/' }), ...installed(GARDEN_SKILLS, { root: 'b/' }) };
  const applied = (operation) => {
    const project = tempRepository({
      ...both,
      'b/AGENTS.md': 'Invoke the `garden-sow` skill.\n',
      '.gitignore': 'plan.yaml\n',
    });
    project.write({ 'plan.yaml': `version: 1\noperations:\n  - { ${operation} }\n` });
    expect(project.run(['apply-plan', 'plan.yaml', '--yes'])).toMatchObject({ status: 0 });
    return project.git('diff', '--name-only', 'HEAD^', 'HEAD').split('\n');
  };

  test('do not lend each other skills', () => {
    const files = changed(both, {
      'b/.claude/skills/garden-sow': null,
      'b/_bmad/custom/garden-sow.toml': '[workflow]\ntone = "warm"\n',
    });
    const found = alarmed(files, { upstream: true });
    expect(found).toEqual(expect.arrayContaining([`b/${HOST}`, 'b/_bmad/custom/garden-sow.toml']));
    expect(found.filter((file) => file.startsWith('a/'))).toEqual([]);
  });

  test.each([
    `op: replace, target: a/${SOW}, find: Ask what, with: Ask when`,
    'op: rename, target: a/.claude/skills/garden-sow, to: garden-plant',
  ])('are edited apart: %s', (operation) => {
    const files = applied(operation);
    expect(files).toContain('a/_bmad/_config/files-manifest.csv');
    expect(files.filter((file) => file.startsWith('b/'))).toEqual([]);
  });
});
