import { describe, expect, test } from 'vitest';
import { withBreakingChanges, withRelease } from '../src/transaction/records/release-notes.js';
import { apply, release, undo } from './support/brewery.js';
import { exampleFiles } from './support/plans.js';
import { tempFolder, tempRepository } from './support/project.js';
import { STUDIO } from './support/studio.js';
import { isolateGit, snapshot } from './support/transaction.js';

isolateGit();

const skill = (name, folder = 'src') => ({
  [`${folder}/${name}/SKILL.md`]: `---\nname: ${name}\ndescription: Does ${name}. Use when asked.\n---\n\n# ${name}\n\nDo ${name} well.\n`,
});
const manifest = (version, code = 'ale') =>
  `code: ${code}\nname: ${code}\ndescription: Brews\n${version ? `version: ${version}\n` : ''}`;
const LOG = '# Log\n\n## [1.2.0] - 2025-04-01\n\n### Added\n\n- First\n';
const RENAME = { op: 'rename', target: 'skill:ale-mash', to: 'ale-steep' };
const ADD = { op: 'add', target: 'skill:ale-cool' };
const REWORD = { op: 'replace', target: 'skill:ale-mash', find: 'well', with: 'slowly' };

function ale({ version = '1.2.0', tag = `v${version}`, ...files } = {}) {
  const project = tempRepository({
    'src/module.yaml': manifest(version),
    'CHANGELOG.md': LOG,
    ...skill('ale-mash'),
    ...skill('ale-boil'),
    ...files,
  });
  if (tag) project.git('tag', tag);
  return project;
}

function removeByHand(project, folder = 'src/ale-boil') {
  project.git('rm', '-rq', folder);
  project.commit();
}

const stepOf = ({ versions }) => versions.map(({ from, to }) => `${from} > ${to}`).join();

test('a release writes the version everywhere, dates the entries, and makes one commit with no tag', () => {
  const project = tempRepository({ ...STUDIO, 'CHANGELOG.md': LOG });
  project.git('tag', 'v1.2.0');
  expect(project.run(['rename', 'pot-trim-foot', 'pot-turn-foot', '--yes']).status).toBe(0);
  const before = snapshot(project);
  expect(project.run(['release', '--dry-run']).stdout).toMatch(/1 breaking change.*would go from 1\.2\.0 to 2\.0\.0/s);
  expect(snapshot(project)).toEqual(before);

  expect(project.run(['release']).status).toBe(0);
  for (const file of ['.claude-plugin/marketplace.json', 'package.json', 'src/module.yaml'])
    expect(project.read(file)).toContain('2.0.0');
  expect(project.read('CHANGELOG.md')).toMatch(
    /^# Log\n\n## \[2\.0\.0\] - \d{4}-\d\d-\d\d\n\n### Changed\n\n- `workflow:pot-trim-foot`: renamed.*\n {2}\*\*Breaking:\*\* Use pot-turn-foot.*\n\n## \[1\.2\.0\]/,
  );
  expect(project.git('log', '-1', '--format=%s')).toBe('chore(release): 2.0.0\n');
  expect([project.git('tag'), project.git('status', '--short')]).toEqual(['v1.2.0\n', '']);
  expect(project.run(['breaking']).status).toBe(0);
  expect(project.run(['release', '--format', 'json']).json().status).toBe('unchanged');
});

describe('the version', () => {
  test.each([
    ['1.2.0', REWORD, '1.2.1'],
    ['1.2.0', ADD, '1.3.0'],
    ['1.2.0', RENAME, '2.0.0'],
    ['1.2.0', { op: 'write', target: 'src/README.md', content: 'Ale\n' }, '1.2.1'],
    ['0.4.1', RENAME, '0.5.0'],
    ['2.0.0-beta.1', RENAME, '2.0.0'],
  ])('goes from %s, after %j, to %s', async (version, operation, to) => {
    const project = ale({ version, 'CHANGELOG.md': '# Log\n' });
    await apply(project, operation);
    expect(stepOf(await release(project))).toBe(`${version} > ${to}`);
  });

  test('is measured from the commit that set it, when no tag has it', async () => {
    const project = ale({ tag: '' });
    removeByHand(project);
    expect(stepOf(await release(project))).toBe('1.2.0 > 2.0.0');
    await apply(project, REWORD);
    expect(stepOf(await release(project))).toBe('2.0.0 > 2.0.1');
    expect(project.read('CHANGELOG.md').match(/ale-boil` is removed/g)).toHaveLength(1);
  });

  test('still rises for a breaking change that a small step has passed over', async () => {
    const project = ale();
    removeByHand(project);
    await apply(project, REWORD, { bump: 'patch' });
    expect(stepOf(await release(project))).toBe('1.2.1 > 2.0.0');
  });

  test('that was just raised by hand is kept, and gets its notes', async () => {
    const project = ale();
    project.write({ 'src/module.yaml': manifest('2.0.0') });
    removeByHand(project);
    expect(stepOf(await release(project))).toBe('2.0.0 > 2.0.0');
    expect(project.read('CHANGELOG.md')).toMatch(/## \[2\.0\.0\].*ale-boil/s);
  });

  test('comes from the tags where no file gives it', async () => {
    const project = ale({ version: '', tag: 'v1.2.0' });
    await apply(project, ADD);
    expect(stepOf(await release(project))).toBe('1.2.0 > 1.3.0');
    expect((await release(project)).status).toBe('unchanged');
  });

  test('can be told, and one that hides a breaking change needs a yes', async () => {
    const project = ale();
    expect(stepOf(await release(project, { version: 'minor' }))).toBe('1.2.0 > 1.3.0');
    removeByHand(project);
    expect(await release(project, { version: '1.5.0', yes: false })).toMatchObject({
      status: 'needs-answers',
      exitCode: 3,
    });
    expect(stepOf(await release(project, { version: 'v1.5.0' }))).toBe('1.3.0 > 1.5.0');
  });

  test.each([
    [{}, { version: '1.2.0' }, 'at 1.2.0 already'],
    [{}, { version: 'soon' }, 'not a version'],
    [{}, { module: 'ail' }, 'no module ail'],
    [{}, { base: 'v9' }, 'not a commit'],
    [{ version: '', tag: '' }, {}, 'no version yet'],
    [{ 'CHANGELOG.md': '## 3.0.0\n' }, { bump: 'patch' }, 'already lists'],
    [{ 'CHANGELOG.md': Buffer.from('# Caf\xe9\n', 'latin1') }, {}, 'not UTF-8'],
  ])('with %j is refused for %j', async (files, options, message) => {
    const { exitCode, error } = await release(ale(files), options);
    expect([exitCode, error.message]).toEqual([2, expect.stringContaining(message)]);
  });

  test('must be told in a shallow clone and outside git', async () => {
    const project = ale();
    removeByHand(project);
    const clone = tempFolder();
    clone.git('clone', '-q', '--depth=1', `file://${project.root}`, '.');
    const plain = tempFolder({ 'src/module.yaml': manifest('1.2.0'), ...skill('ale-mash') });
    for (const each of [clone, plain]) expect((await release(each)).error.message).toContain('Cannot tell');
    expect(stepOf(await release(plain, { bump: 'minor' }))).toBe('1.2.0 > 1.3.0');
  });

  test('of each module is its own, and a shared changelog names them', async () => {
    const project = ale({
      'pub/module.yaml': manifest('0.3.0', 'pub'),
      ...skill('pub-pour', 'pub'),
      ...skill('pub-wipe', 'pub'),
    });
    removeByHand(project, 'pub/pub-wipe');
    expect(stepOf(await release(project))).toBe('0.3.0 > 0.4.0,1.2.0 > null');
    await apply(project, REWORD);
    expect((await release(project, { module: 'ale' })).error.hint).toContain('--module');
    await release(project);
    expect(project.read('CHANGELOG.md').match(/(?<=^## \[).*(?=\])/gm)).toEqual(['ale 1.2.1', 'pub 0.4.0', '1.2.0']);
  });
});

test('plugins whose skills lie in folders of one name are released each by itself', async () => {
  const plugin = (name, version) => ({
    [`${name}/.claude-plugin/plugin.json`]: JSON.stringify({ name, version }),
    ...skill(`${name}-pour`, `${name}/skills`),
    ...skill(`${name}-wipe`, `${name}/skills`),
  });
  const project = tempRepository({ ...plugin('bar', '1.0.0'), ...plugin('pub', '1.0.0') });
  removeByHand(project, 'bar/skills/bar-wipe');
  expect(stepOf(await release(project))).toBe('1.0.0 > 2.0.0,1.0.0 > null');
  removeByHand(project, 'pub/skills/pub-wipe');
  const answer = await release(project);
  expect(stepOf(answer)).toBe('2.0.0 > null,1.0.0 > 2.0.0');
  expect(answer.breaking).toMatchObject([{ module: expect.stringContaining('pub'), name: 'pub-wipe' }]);
});

test('a module that moves, and a version that stands elsewhere in its file, hide no change', async () => {
  const project = ale({ tag: '' });
  removeByHand(project);
  project.write({ 'src/module.yaml': `${manifest('1.2.0')}# Needs yeast 1.2.0\n` });
  project.commit();
  project.git('mv', 'src', 'module');
  project.commit();
  expect(stepOf(await release(project))).toBe('1.2.0 > 2.0.0');
});

test('a migration, which takes the version to another file, is a major step', async () => {
  const files = exampleFiles('classic');
  const project = tempRepository({ ...files, 'src/module.yaml': `${files['src/module.yaml']}version: 1.2.0\n` });
  const migrate = { op: 'migrate', target: 'module', to: 'skills' };
  expect(stepOf(await apply(project, migrate, { bump: 'auto', dryRun: true }))).toBe('1.2.0 > 2.0.0');
  await apply(project, migrate);
  expect(stepOf(await release(project))).toBe('1.2.0 > 2.0.0');
});

test('a breaking change that was made by hand is added with its upgrade step', async () => {
  const defaults = (key) => ({ 'src/ale-mash/customize.toml': `[workflow]\n${key} = "slow and warm"\n` });
  const project = ale(defaults('pace'));
  await apply(project, ADD);
  project.write(defaults('speed'));
  removeByHand(project);
  await release(project);
  const [, notes] = project.read('CHANGELOG.md').split(/^## /m);
  expect(notes.match(/^### .*/gm)).toEqual(['### Breaking changes', '### Added']);
  expect(notes).toMatch(/^- The skill `ale-boil` is removed\..* Take ale-boil out/m);
  expect(notes).toMatch(/^- The key `workflow.pace` of `ale-mash` is now `workflow.speed`\..* Rename it in/m);
});

test('uncommitted work is no part of a release, and stops it if it breaks users', async () => {
  const project = ale();
  await apply(project, REWORD);
  project.write(skill('ale-secret'));
  project.git('rm', '-rq', 'src/ale-boil');
  expect((await release(project)).error).toMatchObject({ code: 'E010', message: expect.stringContaining('ale-boil') });
  expect(stepOf(await release(project, { commit: false, dryRun: true }))).toBe('1.2.0 > 2.0.0');
  expect(stepOf(await release(project, { allowDirty: true }))).toBe('1.2.0 > 1.2.1');
  expect(project.git('show', 'HEAD')).not.toMatch(/secret|boil/);
});

test('a release is undone whole, until it is tagged', async () => {
  const project = ale();
  await apply(project, RENAME);
  await release(project);
  expect((await undo(project)).status).toBe('applied');
  expect(project.git('diff', 'HEAD~2', '--', ':!.bmad-lint')).toBe('');
  expect(stepOf(await release(project))).toBe('1.2.0 > 2.0.0');
  project.git('tag', 'v2.0.0');
  expect((await undo(project)).error.message).toContain('the tag v2.0.0');
});

test.each([
  ['release-please', { '.release-please-manifest.json': '{}' }],
  ['release-please', { '.github/workflows/ci.yml': 'steps:\n  - uses: googleapis/release-please-action@v4\n' }],
  ['semantic-release', { '.releaserc.json': '{}' }],
  ['semantic-release', { 'package.json': '{ "devDependencies": { "semantic-release": "24" } }' }],
  ['Changesets', { '.changeset/config.json': '{}' }],
  [undefined, { '.github/workflows/ci.yml': 'name: No semantic-release here\n# - run: npx semantic-release\n' }],
])('the version belongs to %s with %j', async (owner, files) => {
  const project = ale(files);
  removeByHand(project);
  const { status, versions, exitCode } = await release(project);
  expect([status, exitCode, versions[0].owner, versions[0].bump]).toEqual([
    owner ? 'unchanged' : 'applied',
    0,
    owner,
    'major',
  ]);
  expect(project.read('src/module.yaml')).toContain(owner ? '1.2.0' : '2.0.0');
});

describe('a plan', () => {
  test('lists its breaking changes in a dry run', async () => {
    const project = ale();
    expect((await apply(project, RENAME, { dryRun: true })).breaking).toMatchObject([
      { module: 'ale', kind: 'skill', name: 'ale-mash', successor: 'ale-steep' },
    ]);
    expect((await apply(project, REWORD, { dryRun: true })).breaking).toEqual([]);
    expect(project.run(['remove', 'ale-boil', '--dry-run']).stdout).toMatch(
      /1 breaking change.*\n.*ale-boil is removed/,
    );
  });

  test('with bump auto takes the step that its users see, and asks before a major one', async () => {
    const project = ale({ 'src/ale-mash/notes.md': 'Notes\n' });
    const auto = (operation, yes = false) => apply(project, operation, { bump: 'auto', yes });
    project.write(skill('ale-secret'));
    const inside = { op: 'rename', target: 'src/ale-mash/notes.md', to: 'hints.md', confirm: 'CONFIRM' };
    expect(stepOf(await auto(inside))).toBe('1.2.0 > 1.2.1');
    project.git('clean', '-fdq');
    expect(stepOf(await auto(ADD))).toBe('1.2.1 > 1.3.0');
    expect(await auto({ ...RENAME, confirm: 'CONFIRM' })).toMatchObject({
      exitCode: 3,
      needs: { confirmations: [{ confirm: 'CONFIRM', cause: expect.stringContaining('1.3.0 to 2.0.0') }] },
    });
    expect(stepOf(await auto(RENAME, true))).toBe('1.3.0 > 2.0.0');
  });

  test('with bump auto counts the earlier edits that it releases', async () => {
    const project = ale({ version: '0.4.0', 'CHANGELOG.md': '# Log\n', '.bmad-lint.yaml': 'plans: { bump: auto }\n' });
    removeByHand(project);
    expect(stepOf(await apply(project, REWORD, { yes: false }))).toBe('0.4.0 > 0.5.0');
  });
});

describe('the changelog', () => {
  const RELEASE = { version: '1.3.0', date: '2026-03-04' };
  const GONE = { kind: 'skill', name: 'x', change: 'removed', breaking: true, upgrade: 'Drop it.' };
  const LINE = 'The skill `x` is removed. Drop it.';
  const link = (name, range) => `[${name}]: https://example.invalid/compare/${range}\n`;

  test.each([
    [
      `## [Unreleased]\n\n- A\n\n## [1.2.0] - 2025-01-01\n\n${link('Unreleased', 'v1.2.0...HEAD')}`,
      `## [Unreleased]\n\n## [1.3.0] - 2026-03-04\n\n- A\n\n### Breaking changes\n\n- ${LINE}\n\n## [1.2.0] - 2025-01-01\n\n${link('Unreleased', 'v1.3.0...HEAD')}${link('1.3.0', 'v1.2.0...v1.3.0')}`,
    ],
    [
      '## Unreleased\n\n### Breaking\n\n* A\n\n## v1.2.0\n',
      `## v1.3.0\n\n### Breaking\n\n* A\n* ${LINE}\n\n## v1.2.0\n`,
    ],
    [
      '# Log\n\n## Unreleased\n',
      `# Log\n\n## Unreleased\n\n## [1.3.0] - 2026-03-04\n\n### Breaking changes\n\n- ${LINE}\n`,
    ],
  ])('%j is released in its own style, with or without a BOM and CRLF', (before, after) => {
    const released = (text) =>
      Buffer.from(withBreakingChanges(withRelease(Buffer.from(text), RELEASE), '1.3.0', [GONE])).toString();
    const windows = (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`;
    expect([released(before), released(windows(before))]).toEqual([after, windows(after)]);
  });
});

test.each(['auto', 'patch'])('a plan with --bump %s tells of each breaking change that it releases', (bump) => {
  const project = ale();
  removeByHand(project);
  const { status, stdout } = project.run(['rename', 'ale-mash', 'ale-steep', '--yes', '--bump', bump]);
  expect([status, stdout]).toEqual([0, expect.stringContaining('2 breaking changes for users')]);
  const notes = project.git('show', 'HEAD:CHANGELOG.md');
  expect(notes).toContain('The skill `ale-boil` is removed.');
  expect(notes).toContain('**Breaking:** Use ale-steep.');
  expect(project.run(['undo']).status).toBe(0);
  expect(project.git('show', 'HEAD:src/module.yaml')).toContain('version:');
  expect(project.git('ls-files')).toContain('src/ale-mash/SKILL.md');
});
