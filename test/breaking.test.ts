import { expect, test } from 'vitest';
import { lines, skillFile } from '../rules/examples.js';
import { breakingSection } from '../src/hosts/action/summary/breaking.js';
import { lintChange } from '../src/hosts/lint-change.js';
import { tempFolder, tempRepository } from './support/project.js';

const manifest = (version) => ({ 'src/module.yaml': lines('code: trip', 'name: Trip', `version: ${version}`) });
const defaults = (key) => ({ 'src/trip-plan/customize.toml': lines('[workflow]', `${key} = "warm"`) });

function released(version = '1.4.0') {
  const repository = tempRepository({
    ...manifest(version),
    ...defaults('tone'),
    'src/trip-plan/SKILL.md': skillFile('trip-plan', 'Ask where the traveller wants to go.'),
  });
  repository.git('tag', `v${version}`);
  return repository;
}

test('a breaking change fails until the version admits it', () => {
  const repository = released();
  expect(repository.run(['breaking'])).toMatchObject({ status: 0, stdout: 'No breaking changes since v1.4.0.\n' });
  repository.write({ ...defaults('voice'), ...manifest('1.5.0') });
  const { status, json } = repository.run(['breaking', '--format', 'json']);
  const change = { kind: 'override-key', name: 'workflow.tone', breaking: true, successor: 'workflow.voice' };
  expect(json()).toMatchObject({ version: 1, modules: [{ name: 'trip', bump: 'major', changes: [change] }] });
  expect(status).toBe(1);
  repository.write(manifest('2.0.0'));
  expect(repository.run(['breaking'])).toMatchObject({ status: 0, stdout: expect.stringContaining('workflow.voice') });
});

test('an untracked file is new, and a module with no version has that of its repository', () => {
  const version = (text) => ({ 'package.json': JSON.stringify({ name: 'kit', version: text }) });
  const skills = {
    'skills/plan/SKILL.md': skillFile('plan', 'Plan.'),
    'skills/pack/SKILL.md': skillFile('pack', 'Go.'),
  };
  const repository = tempRepository({ ...version('1.0.0'), ...skills });
  repository.git('tag', 'v1.0.0');
  repository.git('rm', '-rq', 'skills/pack');
  repository.write({ ...version('2.0.0'), 'skills/plan/customize.toml': '[workflow]\ntone = ""\n' });
  expect(repository.run(['breaking', '--format', 'json']).json().modules).toMatchObject([
    { to: '2.0.0', admitted: true, changes: [{ name: 'pack' }, { name: 'workflow.tone', change: 'added' }] },
  ]);
});

test('the base is the highest version of this branch, unless one is named', () => {
  const repository = released('0.9.0');
  repository.git('checkout', '-qb', 'next');
  repository.commit();
  repository.git('tag', 'v3.0.0');
  repository.git('checkout', '-q', 'work');
  repository.write({ ...defaults('voice'), ...manifest('0.10.0') });
  repository.commit();
  for (const tag of ['v0.10.0', 'nightly', 'docs-v9.0.0']) repository.git('tag', tag);
  const run = (...args) => repository.run(['breaking', '--format', 'json', ...args]).json();
  expect(run()).toMatchObject({ base: 'v0.10.0', modules: [{ bump: 'none' }] });
  expect(run('--base', 'v0.9.0')).toMatchObject({ modules: [{ bump: 'major', admitted: true }] });
});

test('an audit record shows the successor of a skill that was renamed twice and rewritten', () => {
  const repository = released();
  for (const names of [
    ['trip-plan', 'trip-draft'],
    ['trip-draft', 'trip-make'],
  ])
    expect(repository.run(['rename', ...names, '--yes']).status).toBe(0);
  repository.write({ 'src/trip-make/SKILL.md': '---\nname: trip-make\ndescription: Other.\n---\n\nCount the bags.\n' });
  const [{ changes }] = repository.run(['breaking', '--format', 'json']).json().modules;
  expect(changes).toMatchObject([{ name: 'trip-plan', change: 'renamed', successor: 'trip-make' }]);
});

test('a migration renames every command', () => {
  const repository = tempRepository();
  repository.copyFixture('classic/clean');
  repository.commit();
  repository.git('tag', 'v1.0.0');
  expect(repository.run(['migrate', '--to', 'skills', '--yes']).status).toBe(0);
  const { modules } = repository.run(['breaking', '--format', 'json']).json();
  const lost = modules.flatMap(({ changes }) => changes).filter(({ kind }) => ['agent', 'workflow'].includes(kind));
  expect(lost.length).toBeGreaterThan(1);
  for (const { name, ...change } of lost)
    expect(change).toMatchObject({ breaking: true, successor: expect.stringContaining(name) });
});

test('release notes keep a name as text', () => {
  const repository = released();
  repository.write(defaults('"<b>@all"'));
  const { stdout } = repository.run(['breaking', '--format', 'markdown']);
  expect(stdout).toMatch(/^## trip\n\n### Breaking changes\n\n- .* is now `workflow\.<b>@all`\./);
});

test("the Action's summary lists a change's breaking part", async () => {
  const repository = released();
  const section = async () => {
    const change = await lintChange(repository.root, { kind: 'since', commit: 'v1.4.0' });
    return breakingSection({ change }, { room: 65_000 });
  };
  repository.write({ 'src/trip-pack/SKILL.md': skillFile('trip-pack', 'Pack.') });
  expect(await section()).toBe('');
  repository.write(defaults('voice'));
  expect(await section()).toContain('| trip | The key workflow.tone of trip-plan is now workflow.voice.');
});

test('what cannot be compared is refused, with the cause', () => {
  const repository = released();
  const refusal = (text) => ({ status: 2, stdout: '', stderr: expect.stringContaining(text) });
  expect(repository.run(['breaking', '--base', 'v9'])).toMatchObject(refusal('v9 is not a commit'));
  repository.write({ 'src/trip-plan/customize.toml': '[workflow' });
  expect(repository.run(['breaking'])).toMatchObject(refusal('src/trip-plan/customize.toml'));
  repository.git('tag', '-d', 'v1.4.0');
  expect(repository.run(['breaking'])).toMatchObject(refusal('--base'));
  expect(tempFolder(manifest('1.0.0')).run(['breaking', '--base', 'v1'])).toMatchObject(refusal('git repository'));
});
