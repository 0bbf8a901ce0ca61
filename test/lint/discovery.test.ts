import { expect, test } from 'vitest';
import { changed, fixtureFiles, fixtureFolder, graded, lintFiles } from '../support/findings.js';
import { tempFolder, tempRepository } from '../support/project.js';

const inventory = (folder, ...paths) => folder.run(['modules', '--format', 'json', ...paths]).json().modules;
const sites = (modules) => modules.map(({ path, layout, installed }) => `${path} ${layout}${installed ? '+' : ''}`);
const components = (modules) =>
  modules.flatMap(({ agents, workflows }) => [
    ...agents.map(({ name, type }) => `${name} ${type}`),
    ...workflows.map(({ name, format, steps }) => `${name} ${format} ${steps.length}`),
  ]);
const below = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([path, text]) => [`${folder}/${path}`, text]));

const SKILLS = ['trip-guide module', 'trip-pack standalone 0', 'trip-plan standalone 3'];
const CLASSIC = ['guide module', 'porter module', 'pack-bags legacy 0', 'plan-trip standalone 3'];
const V4 = ['guide module', 'porter module', 'plan-trip legacy 0'];

// A + marks an installed module.
test.each([
  ['skills', ['src skills'], SKILLS],
  ['skills-installed', ['_bmad/core skills+', '_bmad/trip skills+'], SKILLS],
  ['classic', ['src classic'], CLASSIC],
  ['classic-installed', ['_bmad/core classic+', '_bmad/trip classic+'], CLASSIC],
  ['v4', ['bmad-core v4'], V4],
  ['v4-installed', ['.bmad-core v4+'], V4],
  [
    'registry',
    ['_bmad/trip registry'],
    ['guide module', 'porter module', 'pack-bags legacy 2', 'plan-trip standalone 3'],
  ],
])('the %s format is found with no configuration', (format, expectedSites, expectedComponents) => {
  const modules = inventory(fixtureFolder(`${format}/clean`));
  expect(sites(modules)).toEqual(expectedSites);
  expect(components(modules)).toEqual(expectedComponents);
});

test('a backup of a module is skipped unless it is asked for, and a module about backups is not', () => {
  const pack = (root, code) => ({
    [`${root}/module.yaml`]: `code: ${code}\nname: Trip\n`,
    [`${root}/agents/a.agent.yaml`]: '',
  });
  const folder = tempFolder({
    ...pack('trip', 'trip'),
    ...pack('trip-backup', 'trip'),
    ...pack('old-backups/trip-backup', 'trip-backup'),
    ...pack('photo-backup', 'photo-backup'),
  });
  const roots = (...paths) => inventory(folder, ...paths).map(({ path }) => path);
  expect(roots()).toEqual(['photo-backup', 'trip']);
  expect(roots('trip-backup')).toContain('trip-backup');
});

test('agents are simple, expert or module, and workflows standalone, legacy or mixed', () => {
  const files = fixtureFiles('classic/clean');
  const alone = files['src/agents/porter.agent.yaml']
    .replace('    module: trip\n', '')
    .replace(/workflow: .*/, 'action: Pack');
  const folder = tempFolder({
    ...files,
    'src/agents/poet.agent.yaml': alone,
    'src/agents/scribe/scribe.agent.yaml': alone,
    'src/agents/scribe/scribe-sidecar/memories.md': '# Memories\n',
    'src/workflows/2-book/book/workflow.md': '# Book\n',
    'src/workflows/2-book/book/workflow.yaml': 'name: book\ndescription: Books the tickets\n',
    'src/workflows/2-book/book/steps-c/step-01-ask.md': '# Ask\n',
    'src/workflows/2-book/book/steps-v/v-01-check.md': '# Check\n',
    'src/workflows/plan-trip/data/examples/sample/workflow.md': '# Only an example\n',
  });
  expect(components(inventory(folder))).toEqual([
    'guide module',
    'poet simple',
    'porter module',
    'scribe expert',
    'book mixed 2',
    'pack-bags legacy 0',
    'plan-trip standalone 3',
  ]);
});

test('formats mix in a repository and in a module, and a path picks its module', () => {
  const folder = tempFolder({
    ...below('new', fixtureFiles('classic/clean')),
    ...below('old', fixtureFiles('v4/broken')),
    'new/src/skills/trip-tips/SKILL.md':
      '---\nname: trip-tips\ndescription: Tips. Use when asked.\n---\n\nGive tips.\n',
  });
  expect(sites(inventory(folder))).toEqual(['new/src classic', 'old/bmad-core v4']);
  expect(inventory(folder, 'new')[0].skills).toEqual([
    { name: 'trip-tips', file: 'new/src/skills/trip-tips/SKILL.md' },
  ]);
  expect(folder.run(['new/src/module.yaml']).status).toBe(0);
  expect(folder.run(['old/bmad-core/tasks']).status).toBe(1);
});

test.each(['_bmad-modules/trip', 'packages/trip', '.'])('a registry module is found at %s', (place) => {
  const folder = tempFolder();
  folder.copyFixture('registry/clean/_bmad/trip', place);
  const report = folder.run(['--format', 'json']).json();
  expect(sites(report.modules)).toEqual([`${place} registry`]);
  expect(report.findings).toEqual([]);
});

test('skills with no module.yaml are a module', () => {
  const files = changed(fixtureFiles('skills/clean'), { 'src/module.yaml': null, 'src/module-help.csv': null });
  expect(components(inventory(tempFolder(files)))).toEqual(SKILLS);
});

test("an install's copies count once, and the user's own skills are linted too", () => {
  const files = fixtureFiles('skills-installed/clean');
  files['.claude/skills/trip-pack/SKILL.md'] = files['.claude/skills/trip-pack/SKILL.md'].replace(
    'name: trip-pack',
    'name: x',
  );
  const copies = Object.entries(files).map(([path, text]) => [path.replace('.claude/', '.agents/'), text]);
  const result = lintFiles({
    ...files,
    ...Object.fromEntries(copies),
    '.claude/skills/mine/SKILL.md': 'No frontmatter.',
  });
  expect(graded(result)).toEqual(['APP-001 note', 'SKL-002 note', 'SKL-001 note']);
});

test('dependencies, test fixtures and what git ignores are passed over unless they are named', () => {
  const repository = tempRepository({
    ...fixtureFiles('skills/clean'),
    ...below('test/fixtures', fixtureFiles('v4/broken')),
    ...below('node_modules/trip', fixtureFiles('classic/broken')),
    ...fixtureFiles('registry/broken'),
    '.gitignore': '_bmad/\nnode_modules/\n',
  });
  expect(sites(inventory(repository))).toEqual(['src skills']);
  expect(sites(inventory(repository, '_bmad'))).toEqual(['_bmad/trip registry']);
  expect(sites(inventory(repository, 'test/fixtures'))).toEqual(['test/fixtures/bmad-core v4']);
  expect(sites(inventory(repository, 'node_modules/trip'))).toEqual(['node_modules/trip/src classic']);
});

test('an ignored install brings its skills along when it is named', () => {
  const repository = tempRepository({ ...fixtureFiles('skills-installed/clean'), '.gitignore': '_bmad\n.claude\n' });
  expect(components(inventory(repository, '_bmad'))).toEqual(SKILLS);
});
