import { expect, test } from 'vitest';
import { versionOf } from '../src/refactor/index.js';
import { withChangelogEntry } from '../src/transaction/records/changelog.js';
import { exampleFiles, planned } from './support/plans.js';
import { tempRepository } from './support/project.js';
import { STUDIO } from './support/studio.js';

const LIST = '.claude-plugin/marketplace.json';
const versionsIn = (project) =>
  [LIST, 'package.json', 'src/module.yaml'].map((file) => /\d+\.\d+\.\d+/.exec(project.read(file))[0]);

const RENAME = { op: 'rename', target: 'skill:pot-trim-foot', to: 'pot-turn-foot' };
const ROLE = { op: 'set', target: 'agent:pot-agent-glazer', path: 'role', value: 'Glazer' };
const LOG = '# Log\n\n## [1.2.0] - 2025-04-01\n\n### Added\n\n- First\n';

function apply(project, operation, bump) {
  const { stdout } = project.run(['apply-plan', '-', '--yes', '--format', 'json'], {
    input: JSON.stringify({ bump, operations: [operation] }),
  });
  const outcome = JSON.parse(stdout);
  expect(outcome, stdout).toMatchObject({ status: 'applied' });
  return outcome;
}

const undo = (project, ...id) => {
  const answer = project.run(['undo', ...id, '--format', 'json']).json();
  expect(answer).toMatchObject({ status: 'applied' });
  return answer.id;
};

test.each([
  ['no changelog', {}],
  ['a changelog', { 'CHANGELOG.md': LOG }],
  ['a changelog from Windows', { 'CHANGELOG.md': `\ufeff${LOG.replaceAll('\n', '\r\n')}` }],
])('with %s, an edit is unreleased, its undo leaves no trace, and a redo lists it again', (_, files) => {
  const project = tempRepository({ ...STUDIO, ...files });
  const start = project.git('rev-parse', 'HEAD').trim();
  const changelog = () => project.read(files['CHANGELOG.md'] ? 'CHANGELOG.md' : 'src/CHANGELOG.md');
  const entry = /## \[Unreleased\]\s+### Changed\s+- `skill:pot-trim-foot`: renamed to pot-turn-foot/;
  expect(apply(project, RENAME).versions).toEqual([]);
  expect(versionsIn(project)).toEqual(['1.2.0', '1.2.0', '1.2.0']);
  expect(changelog()).toMatch(entry);
  const id = undo(project);
  expect(project.git('diff', '--stat', start, 'HEAD', '--', ':!.bmad-lint')).toBe('');
  undo(project, id);
  expect(changelog()).toMatch(entry);
  expect(project.git('status', '--short')).toBe('');
});

test('an undo takes only its own lines from among later ones', () => {
  const project = tempRepository({ ...STUDIO, 'CHANGELOG.md': LOG });
  const { id } = apply(project, { ...RENAME, change: 'Deprecated' });
  const later = apply(project, ROLE).id;
  undo(project, id);
  const [, unreleased] = project.read('CHANGELOG.md').split(/^## /m);
  expect(unreleased).toMatch(new RegExp(`^\\[Unreleased\\]\\n\\n### Changed\\n\\n- .*\\(${later}\\)\\n\\n$`));
});

test('an undo takes its entry from a changelog that the plan itself edited', () => {
  const project = tempRepository({ ...STUDIO, 'src/CHANGELOG.md': LOG });
  apply(project, { op: 'replace', target: 'src/CHANGELOG.md', find: 'First', with: 'The first' });
  undo(project);
  expect(project.read('src/CHANGELOG.md')).toBe(LOG);
});

test.each([
  ['starts a module', { op: 'new', target: 'module:kiln', folder: 'kiln' }],
  ['moves a module with its changelog', { op: 'move', target: 'module', to: 'lib' }],
])('the undo of a plan that %s leaves no entry behind', (_, operation) => {
  const project = tempRepository({ ...exampleFiles('classic'), 'src/CHANGELOG.md': LOG });
  apply(project, operation);
  undo(project);
  expect(project.git('diff', '--stat', 'HEAD~2', '--', ':!.bmad-lint')).toBe('');
});

test('plans.bump is the default, and a plan overrides it', () => {
  const project = tempRepository({ ...STUDIO, '.bmad-lint.yaml': 'plans: { bump: minor }\n' });
  expect(apply(project, ROLE, 'none').versions).toEqual([]);
  expect(apply(project, RENAME).versions).toMatchObject([{ from: '1.2.0', to: '1.3.0' }]);
  expect(project.read('src/CHANGELOG.md').match(/^(?:## .\S+|- )/gm)).toEqual(['## [1.3.0]', '- ', '- ']);
});

test('a forwarder comes with what users must do to get it', () => {
  const project = tempRepository(STUDIO);
  const { operations } = apply(project, { ...RENAME, forward: true });
  expect(operations[0].notes).toContainEqual(expect.stringContaining('--shims'));
  expect(project.read('src/CHANGELOG.md')).toContain('--shims');
});

test("a bump goes to every copy, joins the repository's changelog, records what it left, and can be undone", () => {
  const old = '## v1.2.0 - Apr 1, 2025\n\n* First\n';
  const project = tempRepository({ ...STUDIO, 'Changelog.md': `# Log\n\n${old}`, 'removals.txt': 'pot-trim-foot\n' });
  const { audit } = apply(project, RENAME, 'major');
  expect(versionsIn(project)).toEqual(['2.0.0', '2.0.0', '2.0.0']);
  expect(project.git('ls-files').match(/.*changelog.*/gi)).toEqual(['Changelog.md']);
  expect(project.read('Changelog.md')).toMatch(
    /^# Log\n\n## v2\.0\.0 - \w{3} \d+, \d{4}\n\n\* `skill:pot-trim-foot`: renamed/,
  );
  const [, frontmatter, body] = project.read(audit).split(/^---$/m);
  expect(frontmatter).toContain('removals.txt:1');
  expect(body).not.toContain('SKILL.md');

  expect(project.run(['undo']).status).toBe(0);
  expect(project.read(LIST)).toBe(STUDIO[LIST].replace('1.2.0', '2.0.0'));
  expect(project.read('Changelog.md')).toMatch(/## Unreleased\n\n\* .*undid.*\n\n## v2\.0\.0/);
});

test('a copy that disagrees is reported and left, and the copies follow a version that a plan sets', () => {
  const project = tempRepository({ ...STUDIO, 'package.json': STUDIO['package.json'].replace('1.2.0', '0.9.0') });
  const { operations } = apply(project, ROLE, 'patch');
  expect(operations[0].notes).toEqual([expect.stringContaining('package.json gives the version as 0.9.0')]);
  expect(versionsIn(project)).toEqual(['1.2.1', '0.9.0', '1.2.1']);
  apply(project, { op: 'set', target: 'module', path: 'module_version', value: '5.0.0' });
  expect(versionsIn(project)).toEqual(['5.0.0', '0.9.0', '5.0.0']);
  expect(project.run(['undo']).status).toBe(0);
  expect(versionsIn(project)).toEqual(['1.2.1', '0.9.0', '1.2.1']);
});

test('a bump is shown before and after, and a flag chooses its size', () => {
  const project = tempRepository(STUDIO);
  const rename = (...flags) => project.run(['rename', 'pot-trim-foot', 'pot-turn-foot', '--yes', ...flags]).stdout;
  expect(rename('--dry-run', '--bump', 'major')).toContain('would go from 1.2.0 to 2.0.0');
  expect(JSON.parse(rename('--dry-run', '--bump', 'none', '--format', 'json')).versions).toEqual([]);
  expect(rename('--bump', 'patch')).toContain('went from 1.2.0 to 1.2.1');
  expect(versionsIn(project)).toEqual(['1.2.1', '1.2.1', '1.2.1']);
});

test('a version alone is set where the module keeps it, and a bump alone says so', () => {
  const project = tempRepository(STUDIO);
  const { stdout } = project.run(['apply-plan', '-'], { input: '{ "bump": "minor", "operations": [] }' });
  expect(stdout).toContain('bmad-lint release');
  apply(project, { op: 'set', target: 'module', path: 'version', value: '1.5.0' });
  expect(versionsIn(project)).toEqual(['1.5.0', '1.5.0', '1.5.0']);
  expect(project.read('src/module.yaml')).toBe(STUDIO['src/module.yaml'].replace('1.2.0', '1.5.0'));
});

test('two modules of one plugin share one bump and one entry', () => {
  const project = tempRepository({
    ...STUDIO,
    [LIST]: STUDIO[LIST].replace('"skills": [', '"skills": ["./more/pot-sell",'),
    'CHANGELOG.md': '# Log\n',
    'more/module.yaml': 'code: more\nname: More\n',
    'more/pot-sell/SKILL.md':
      '---\nname: pot-sell\ndescription: Sells. Use when asked.\n---\n\nAfter pot-trim-foot, sell.\n',
  });
  apply(project, RENAME, 'major');
  expect(versionsIn(project)).toEqual(['2.0.0', '2.0.0', '2.0.0']);
  expect(project.read('CHANGELOG.md').match(/^(?:## |- )/gm)).toEqual(['## ', '- ']);
});

test.each([
  ['bmad-trip', '3.0.0'],
  ['shop', undefined],
])('the package %s gives a module the version %s', (name, version) => {
  const files = {
    'package.json': JSON.stringify({ name, version: '3.0.0' }),
    ...exampleFiles('classic'),
    'src/module.yaml': 'code: trip\nname: Trip\n',
  };
  const { project } = planned(files, []).draft;
  expect(versionOf(project, project.modules[0])?.text).toBe(version);
});

test.each([
  ['## 1.0.0 (2025-01-01)\n\n### Features\n\n* A\n', '## 1.1.0 (2026-03-04)\n\n### Features\n\n* LINE'],
  ['## [1.0.0](https://example.invalid) (2025-01-01)\n\n- A\n', '## [1.1.0] (2026-03-04)\n\n### Added\n\n- LINE'],
  ['## Version 1.0.0: Kilns\n\n- A\n', '## Version 1.1.0\n\n- LINE'],
  ['## v1.0.0 - January 5, 2025\n\n- A\n', '## v1.1.0 - March 4, 2026\n\n- LINE'],
  ['## v1.4.0\n\n- A\n', '## Unreleased\n\n- LINE'],
])('an entry above %j is written in its style', (old, entry) => {
  const operations = [{ target: 'x', description: 'added', change: 'added' }];
  const written = withChangelogEntry(Buffer.from(old), {
    id: 'ID',
    release: { version: '1.1.0', date: '2026-03-04' },
    operations,
  });
  expect(Buffer.from(written).toString()).toBe(`${entry.replace('LINE', '`x`: added (ID)')}\n\n${old}`);
});
