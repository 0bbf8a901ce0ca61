import { existsSync, readdirSync, rmSync, symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { inert } from '../../src/transaction/records/commit-message.js';
import { apply, BOIL, BREWERY, crash, fix, MASH, RENAME, recover, replaceIn, undo } from '../support/brewery.js';
import { caseBlind } from '../support/case-blind.cjs';
import { startEditor } from '../support/editor.js';
import { exampleFiles } from '../support/plans.js';
import { tempFolder, tempRepository } from '../support/project.js';
import { addHook, isolateGit, snapshot } from '../support/transaction.js';

isolateGit();

const [BREW, MAKE] = ['src/ale-brew', 'src/ale-make'];
const RENAME_SKILL = { op: 'rename', target: 'skill:ale-brew', to: 'ale-make' };
const DUPLICATE = { op: 'duplicate', target: 'skill:ale-brew', to: 'ale-make' };
const REMOVE = { op: 'remove', target: 'skill:ale-brew' };
const COOL = {
  'src/ale-cool/SKILL.md': '---\nname: ale-cool\ndescription: Cools ale. Use when it is warm.\n---\n\nWait.\n',
};

function brewery(shared = {}, own = {}) {
  const project = tempRepository({ ...BREWERY, ...shared });
  project.write(own);
  return project;
}

async function applied(project, operation, options = {}) {
  const answer = await apply(project, operation, options);
  expect(answer.error ?? answer.status).toBe('applied');
  return answer;
}

const undone = async (project, options = {}) =>
  expect(await undo(project, options)).toMatchObject({ status: 'applied' });
const allOfGit = (project) => project.git('cat-file', '--batch-all-objects', '--batch');
const addable = (project) => project.git('ls-files', '--others', '--exclude-standard');

test('a new file in an untracked skill does not bring that skill into git', async () => {
  const project = brewery({}, COOL);
  const { error } = await apply(project, { op: 'write', target: 'src/ale-cool/notes.md', content: 'New.\n' });
  expect(error.message).toContain('uncommitted changes in src/ale-cool/SKILL.md');
  expect(allOfGit(project)).not.toContain('ale-cool');
});

describe('an ignored file', () => {
  test.each([
    ["the skill's own rule", { [`${BREW}/.gitignore`]: '.env\ncache/\n' }],
    ["the project's rule", { '.gitignore': '.env\ncache/\n' }],
    ['a rule that names its old path', { '.gitignore': `/${BREW}/.env\n/${BREW}/cache/\n` }],
  ])('follows its skill, there and back, and stays ignored under %s', async (_, rules) => {
    const project = brewery(rules, { [`${BREW}/.env`]: 'secret\n', [`${BREW}/cache/deep/a`]: 'secret\n' });
    await applied(project, RENAME_SKILL);
    expect([project.read(`${MAKE}/.env`), project.read(`${MAKE}/cache/deep/a`)]).toEqual(['secret\n', 'secret\n']);
    expect([existsSync(project.path(BREW)), addable(project)]).toEqual([false, '']);
    await undone(project);
    expect([project.read(`${BREW}/.env`), existsSync(project.path(MAKE)), addable(project)]).toEqual([
      'secret\n',
      false,
      '',
    ]);
  });

  test('is put back by a rollback, and taken along by a recovery', async () => {
    const project = brewery({ [`${BREW}/.gitignore`]: '.env\n' }, { [`${BREW}/.env`]: 'secret\n' });
    const before = snapshot(project);
    addHook(project, 'pre-commit', 'rm "$0"; exit 1');
    expect([(await apply(project, RENAME_SKILL)).exitCode, snapshot(project)]).toEqual([2, before]);
    expect(await crash(project, 'firstWrite', () => apply(project, RENAME_SKILL))).toBe(true);
    await recover(project, 'complete');
    expect([project.read(`${MAKE}/.env`), addable(project)]).toEqual(['secret\n', '']);
  });

  test.each([
    ['its skill is removed', REMOVE],
    ['a plan rewrites the rules', { op: 'write', target: `${BREW}/.gitignore`, content: '*.log\n' }],
  ])('stays, and stays ignored, when %s', async (_, operation) => {
    const project = brewery({ ...COOL, [`${BREW}/.gitignore`]: '*.key\n' }, { [`${BREW}/my [own].key`]: 'secret\n' });
    expect((await applied(project, operation)).warnings.join()).toContain('info/exclude');
    expect([project.read(`${BREW}/my [own].key`), addable(project)]).toEqual(['secret\n', '']);
  });

  test('stops a move to where a `!` would let it in', async () => {
    const project = brewery({ '.gitignore': `.env\n!${MAKE}/.env\n` }, { [`${BREW}/.env`]: 'secret\n' });
    const before = snapshot(project);
    expect((await apply(project, RENAME_SKILL)).error.message).toContain(`no longer ignore ${MAKE}/.env`);
    expect(snapshot(project)).toEqual(before);
  });

  test.each([
    ['a copy', { op: 'duplicate', target: `${BREW}/secret.md`, to: 'other.md' }],
    ['a new name', { op: 'rename', target: `${BREW}/secret.md`, to: 'other.md' }],
    ['the copy of a link to it', DUPLICATE],
  ])('does not reach git through %s, even with --allow-dirty', async (_, operation) => {
    const project = brewery(
      { '.gitignore': 'secret.md\n' },
      { [`${BREW}/secret.md`]: 'Hidden words\n', 'secret.md': 'Hidden words\n' },
    );
    symlinkSync('../../secret.md', project.path(`${BREW}/link.md`));
    project.commit();
    await applied(project, operation, { allowDirty: true });
    project.commit();
    expect(allOfGit(project)).not.toContain('Hidden words');
  });

  test.each(['*.local.yaml', 'local/'])(
    'that is new is not committed beside an example that %s matches',
    async (rule) => {
      const project = brewery({ '.gitignore': rule }, { [`${BREW}/local/example.local.yaml`]: 'a: 1\n' });
      project.git('add', '-f', BREW);
      project.commit();
      await applied(project, { op: 'write', target: `${BREW}/local/secret.local.yaml`, content: 'a: 2\n' });
      expect(allOfGit(project)).not.toContain('secret');
    },
  );

  test('stops a rename in the editor that would expose it', async () => {
    const project = brewery({ '.gitignore': `/${BREW}/.env\n` }, { [`${BREW}/.env`]: 'secret\n' });
    const editor = await startEditor(project);
    const renaming = editor.ask('rename', `${BREW}/SKILL.md`, 'name: ale|-brew', { newName: 'ale-make' });
    await expect(renaming).rejects.toThrow(`no longer ignore: ${MAKE}/.env`);
  });
});

describe('uncommitted work', () => {
  test.each([
    ['copy', DUPLICATE],
    ['new place', RENAME_SKILL],
  ])("that is untracked stays so in a skill's %s, and the undo takes it back", async (_, operation) => {
    const project = brewery({}, { [`${BREW}/secret.txt`]: 'secret of ale-brew\n', 'secret.ini': 'ale-brew\n' });
    const before = addable(project);
    await applied(project, operation);
    expect(addable(project)).toContain(`${MAKE}/secret.txt`);
    await undone(project);
    expect(addable(project)).toBe(before);
    expect(allOfGit(project)).not.toContain('secret');
  });

  test.each([
    ['a copy', DUPLICATE],
    ['a step that is modelled on it', { op: 'add', target: 'step:ale-brew/weigh', before: 'step-01-mash' }],
    ['a new skill that takes its name from it', { op: 'add', target: 'skill:pour' }],
  ])('that is unstaged or untracked does not get into %s without --allow-dirty', async (_, operation) => {
    const skills = ['a', 'b', 'c', 'd', 'e', 'f', 'g', 'h'].map((end) => [
      `src/secret-${end}/SKILL.md`,
      `---\nname: secret-${end}\ndescription: Use it.\n---\n`,
    ]);
    const project = brewery({}, { [MASH]: `---\nsecret: yes\n---\n${BREWERY[MASH]}`, ...Object.fromEntries(skills) });
    expect((await apply(project, operation)).error).toMatchObject({
      code: 'E010',
      hint: expect.stringContaining('--allow-dirty'),
    });
    expect(allOfGit(project)).not.toContain('secret');
    await applied(project, operation, { allowDirty: true });
  });
});

describe('a personal override', () => {
  const [OLD, NEW] = ['trip-guide', 'trip-host'].map((name) => `_bmad/custom/${name}.user.toml`);
  const TEXT = '[agent]\nrole = "Keeps secret-one"\n';
  const RENAME_GUIDE = { op: 'rename', target: 'skill:trip-guide', to: 'trip-host' };
  function application(rule = '*.user.toml') {
    const project = tempRepository({ ...exampleFiles('skills-installed'), '.gitignore': rule });
    project.write({ [OLD]: TEXT });
    return project;
  }

  test.each(['*.user.toml', `/${OLD}`])('follows its skill and stays ignored under %s', async (rule) => {
    const project = application(rule);
    await applied(project, RENAME_GUIDE);
    expect([project.read(NEW), existsSync(project.path(OLD)), addable(project)]).toEqual([TEXT, false, '']);
    await undone(project);
    expect([project.read(OLD), existsSync(project.path(NEW)), addable(project)]).toEqual([TEXT, false, '']);
    expect(project.git('log', '-p', '--', ':!.gitignore')).not.toMatch(/secret-one|trip-\w+\.user\.toml'?\n/);
  });

  test('goes back with an undo, if it was written after the rename', async () => {
    const project = application();
    rmSync(project.path(OLD));
    await applied(project, RENAME_GUIDE);
    project.write({ [NEW]: TEXT });
    await undone(project);
    expect(project.read(OLD)).toBe(TEXT);
  });

  test('follows a rename in the editor', async () => {
    const project = application();
    const editor = await startEditor(project);
    editor.apply(
      await editor.ask('rename', '.claude/skills/trip-guide/SKILL.md', 'name: trip|-guide', { newName: 'trip-host' }),
    );
    expect(project.read(NEW)).toBe(TEXT);
  });

  test('outlives its skill', async () => {
    const project = application();
    await applied(project, { op: 'remove', target: 'skill:trip-guide', references: 'remove' }, { forceSave: true });
    expect(project.read(OLD)).toBe(TEXT);
  });

  test.each([[[]], [[{ op: 'write', target: 'notes.md', content: 'Shared\n' }]]])(
    'can be edited and restored, with no word of it in git, beside %j',
    async (others) => {
      const project = application();
      const { commit, audit } = await applied(project, [replaceIn(OLD, 'secret-one', 'secret-two'), ...others]);
      expect([project.read(OLD).includes('secret-two'), commit !== null]).toEqual([true, others.length > 0]);
      expect(project.read(audit)).toContain('operations');
      await undone(project);
      expect([project.read(OLD), addable(project)]).toEqual([TEXT, '']);
      expect(allOfGit(project)).not.toMatch(/secret-|trip-guide\.user/);
    },
  );
});

describe('a backup', () => {
  test('with the only copy of something outlives later runs, and is named', async () => {
    const project = tempFolder({ ...BREWERY, ...COOL, '.bmad-lint.yaml': 'version: 1\n' });
    const { id, warnings } = await applied(project, { op: 'remove', target: 'skill:ale-cool' });
    expect(warnings.join()).toMatch(new RegExp(`backups/${id} is kept.*src/ale-cool/SKILL.md`));
    for (const round of [1, 2, 3, 4]) {
      await applied(project, { op: 'write', target: `note-${round}.md`, content: 'Note\n' });
      project.write({ [MASH]: BREWERY[MASH].replace('./step', './Step') });
      await fix(project);
    }
    expect(readdirSync(project.path('.backup/bmad-lint/backups'))).toHaveLength(7);
    expect((await undo(project, { id })).status).toBe('applied');
    expect(project.read('src/ale-cool/SKILL.md')).toBe(COOL['src/ale-cool/SKILL.md']);
  });

  test('is kept for what --allow-dirty overwrote, and not for what git has', async () => {
    const project = brewery({}, { [BOIL]: `${BREWERY[BOIL]}Mine.\n` });
    const overwriting = (target) => applied(project, { op: 'write', target, content: '# New\n' }, { allowDirty: true });
    expect((await overwriting(BOIL)).warnings.join()).toContain('only copy');
    expect((await overwriting('notes.md')).warnings).toEqual([]);
  });
});

test('where letter case is ignored, a rename of case alone is undone, recovered and rolled back whole', async () => {
  const capitals = Object.entries({ ...BREWERY, '.gitignore': '.env\n', [`${BREW}/.env`]: 'secret\n' });
  const project = tempRepository(
    Object.fromEntries(capitals.map(([path, text]) => [path.replace(BREW, 'src/Ale-Brew'), text])),
  );
  const rename = { op: 'rename', target: 'skill:Ale-Brew', to: 'ale-brew' };
  const skill = () => Object.entries(snapshot(project).files).filter(([path]) => /^src\/ale-brew/i.test(path));
  const before = skill();
  const blind = (work) => caseBlind(project.root, work);
  await blind(() => applied(project, rename));
  expect(skill().map(([path]) => path)).toEqual(before.map(([path]) => path.replace('Ale-Brew', 'ale-brew')));
  // The capitals were an error, which the undo brings back.
  await blind(() => undone(project, { forceSave: true }));
  expect([skill(), project.git('status', '--porcelain')]).toEqual([before, '']);
  expect(await blind(() => crash(project, 'written', () => apply(project, rename)))).toBe(true);
  expect((await blind(() => recover(project, 'rollback'))).status).toBe('rolled-back');
  expect(skill()).toEqual(before);
});

describe("a commit's message", () => {
  test.each([
    ['[skip ci]', /\[skip ci\]/],
    ['x[no ci]', /\[no ci\]/],
    ['fixes #7', /#7/],
    ['closes GH-7 and gh-8, resolves TEA-9', /-\d/],
    ['closes https://example.invalid/a/b/issues/7', /https:\/\//],
    ['ask @someone', /@/],
    ['***NO_CI***', /\*\*\*/],
    ['BREAKING CHANGE: all, Release-As: 9.0.0, +semver: major', /BREAKING[ -]CHANGE|-As:|\+semver/],
  ])('gets no order from the text %s', (text, order) => {
    expect(text).toMatch(order);
    expect(inert(text)).not.toMatch(order);
    expect(inert('step:a/step-02-b: set menu[2].code')).toBe('step:a/step-02-b: set menu[2].code');
  });

  test("keeps the orders in the user's summary, and its undo does not repeat them", async () => {
    const project = brewery();
    await applied(project, [RENAME, replaceIn(MASH, 'Crush', '[skip ci] Crush')], { summary: 'fix: hops, closes #7' });
    expect(project.git('log', '-1', '--format=%B')).toMatch(/^fix: hops, closes #7\n(?!.*\[skip ci\])/s);
    await undone(project);
    expect(project.git('log', '-1', '--format=%B')).toMatch(/^revert: fix: hops(?!.*(?:#7|\[skip ci\]))/s);
  });
});
