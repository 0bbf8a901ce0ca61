import { existsSync, rmSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { apply, BOIL, BREWERY, HOP, MASH, RENAME, replaceIn, STEPS, undo } from '../support/brewery.js';
import { tempFolder, tempRepository } from '../support/project.js';
import { addHook, isolateGit, snapshot } from '../support/transaction.js';

isolateGit();

const STIR = replaceIn(MASH, 'gently', 'hard');
const crlf = (text) => text.replaceAll('\n', '\r\n');
const status = (project) => project.git('status', '--porcelain');
const change = (project, path, from, to) => project.write({ [path]: project.read(path).replace(from, to) });
const dropBackups = (project) => rmSync(project.path('.git/bmad-lint'), { recursive: true });

function cloneOf(project, ...settings) {
  const clone = tempFolder();
  const all = ['user.name=Other', 'user.email=other@example.invalid', ...settings];
  clone.git('clone', '-q', ...all.map((setting) => `--config=${setting}`), `file://${project.root}`, '.');
  return clone;
}

async function applied(operation, project = tempRepository(BREWERY), options = {}) {
  const answer = await apply(project, operation, options);
  expect(answer.status, answer.error?.message).toBe('applied');
  return Object.assign(project, { id: answer.id });
}

async function undone(project, options = {}) {
  const answer = await undo(project, options);
  expect(answer.status, answer.error?.message).toBe('applied');
  return answer;
}

async function expectRefusal(project, message, options = {}) {
  const before = snapshot(project);
  expect(await undo(project, options)).toMatchObject({
    exitCode: 2,
    error: { message: expect.stringContaining(message) },
  });
  expect(snapshot(project)).toEqual(before);
}

describe('an edit to a file that the plan changed, and to one that it moved', () => {
  function edit(project, secondStep) {
    change(project, MASH, 'the malt', 'the pale malt');
    change(project, secondStep, 'the fire', 'a big fire');
  }

  function onColleaguesCommit(project, ...command) {
    project.git('checkout', '-qb', 'theirs', 'HEAD~');
    edit(project, BOIL);
    project.commit('Theirs');
    project.git(...command);
  }

  const HISTORIES = {
    'a later commit': (project) => {
      edit(project, HOP);
      project.commit();
    },
    'a rebase': (project) => onColleaguesCommit(project, 'rebase', 'theirs', 'work'),
    'a cherry-pick': (project) => onColleaguesCommit(project, 'cherry-pick', 'work'),
    'a merge': (project) => onColleaguesCommit(project, 'merge', '--no-edit', 'work'),
    'an amend': (project) => {
      edit(project, HOP);
      project.git('commit', '-qa', '--amend', '--no-edit');
    },
    'a squash': (project) => {
      const message = project.git('log', '-1', '--format=%B');
      edit(project, HOP);
      project.git('reset', '--soft', 'HEAD~');
      project.commit(message);
    },
  };

  async function expectEditsKept(project) {
    const { files } = await undone(project);
    expect(files.filter(({ merged }) => merged).map(({ path }) => path)).toContain(MASH);
    expect(project.read(MASH)).toBe(BREWERY[MASH].replace('the malt', 'the pale malt'));
    expect(project.read(BOIL)).toBe(BREWERY[BOIL].replace('the fire', 'a big fire'));
    expect([existsSync(project.path(HOP)), status(project)]).toEqual([false, '']);
  }

  const renamed = () => applied(RENAME);

  test.each(Object.keys(HISTORIES))('is kept after %s, with the backup and in another clone', async (name) => {
    const project = await renamed();
    HISTORIES[name](project);
    const clone = cloneOf(project);
    await expectEditsKept(project);
    // No commit that was pushed tells the plan's change from the edit.
    if (name === 'an amend' || name === 'a squash') await expectRefusal(clone, `E004: ${MASH} has changed since`);
    else await expectEditsKept(clone);
  });

  test('is kept after an amend when only the reflog has the old commit', async () => {
    const project = await renamed();
    HISTORIES['an amend'](project);
    dropBackups(project);
    await expectEditsKept(project);
  });

  test('is taken along uncommitted only with --allow-dirty', async () => {
    const project = await renamed();
    edit(project, HOP);
    await expectRefusal(project, 'uncommitted changes');
    await undone(project, { allowDirty: true });
    expect(project.git('show', `HEAD:${BOIL}`)).toContain('a big fire');
  });
});

test('a deleted file comes back with the edit that the rebase passed over', async () => {
  const project = await applied({ op: 'remove', target: BOIL, references: 'remove' }, undefined, { forceSave: true });
  project.git('checkout', '-qb', 'theirs', 'HEAD~');
  change(project, BOIL, 'the fire', 'a big fire');
  project.commit('Theirs');
  expect(() => project.git('rebase', 'theirs', 'work')).toThrow();
  project.git('rm', '-q', BOIL);
  project.git('commit', '-q', '--no-edit');
  project.git('rebase', '--continue');
  await undone(project);
  expect(project.read(BOIL)).toContain('a big fire');
});

test('a file that was added to a renamed folder stays there, with a warning', async () => {
  const project = await applied({ op: 'rename', target: 'skill:ale-brew', to: 'ale-make' });
  project.write({ 'src/ale-make/ideas.txt': 'More hops.\n' });
  project.commit();
  expect((await undone(project)).warnings).toEqual([expect.stringMatching(/made: src\/ale-make\/ideas.txt\.$/)]);
  expect([project.read('src/ale-make/ideas.txt'), project.read(BOIL)]).toEqual(['More hops.\n', BREWERY[BOIL]]);
});

describe('undo refuses', () => {
  test('an error that only uncommitted work hides', async () => {
    const project = await applied(RENAME);
    const skill = 'src/ale-brew/SKILL.md';
    project.write({ [skill]: `${BREWERY[skill]}\nLoad \`./steps/step-02-hop.md\`.\n` });
    project.commit();
    project.write({ [skill]: BREWERY[skill] });
    expect(await undo(project)).toMatchObject({ exitCode: 1, introduced: [{ file: skill, severity: 'error' }] });
  });

  test('an amend of the very line', async () => {
    const project = await applied(STIR);
    change(project, MASH, 'hard', 'very hard');
    project.git('commit', '-qa', '--amend', '--no-edit');
    await expectRefusal(project, `E010: Changed since ${project.id}: ${MASH}.`);
  });

  test('to delete a new file that has been written in, or to overwrite one at an old name', async () => {
    const extra = `${STEPS}/step-09-extra.md`;
    const added = await applied({ op: 'write', target: extra, content: '# Extra\n\nOne.\n' });
    change(added, extra, 'One.', 'One.\n\nTwo.');
    added.git('commit', '-qa', '--amend', '--no-edit');
    await expectRefusal(added, extra);
    const renamed = await applied(RENAME);
    renamed.write({ [BOIL]: '# Mine\n' });
    renamed.commit();
    await expectRefusal(renamed, BOIL);
  });

  test.each(['--assume-unchanged', '--skip-worktree'])('a file with %s, which it could not commit', async (flag) => {
    const project = await applied(RENAME);
    project.git('update-index', flag, MASH);
    change(project, MASH, 'the malt', 'my malt');
    await expectRefusal(project, `pass over ${MASH}`, { allowDirty: true });
  });

  test('a transaction that is undone already, until that undo is undone', async () => {
    const project = await applied(STIR);
    const { id } = await undone(project);
    await expectRefusal(project, 'has been undone already', { id: project.id });
    await undone(project, { id });
    await undone(project, { id: project.id });
    expect(project.read(MASH)).toBe(BREWERY[MASH]);
  });
});

test('a change that was kept out of git is taken back on the disk alone, around private edits', async () => {
  const project = tempRepository(BREWERY);
  project.git('update-index', '--assume-unchanged', MASH);
  await applied(STIR, project);
  change(project, MASH, 'the malt', 'my malt');
  await undone(project);
  expect(project.read(MASH)).toBe(BREWERY[MASH].replace('the malt', 'my malt'));
  expect(project.git('show', `HEAD:${MASH}`)).toBe(BREWERY[MASH]);
});

test.each([
  ['CRLF', 'LF', 'true', 'false'],
  ['LF', 'CRLF', 'false', 'true'],
])('plans made in a %s checkout are undone in a %s clone', async (_, lineEnd, here, there) => {
  const project = cloneOf(tempRepository(BREWERY), `core.autocrlf=${here}`);
  await applied(RENAME, project);
  await applied({ op: 'remove', target: HOP, references: 'remove' }, project, { forceSave: true });
  const clone = cloneOf(project, `core.autocrlf=${there}`);
  await undone(clone);
  change(clone, MASH, 'the malt', 'the pale malt');
  clone.commit();
  await undone(clone);
  const expected = [BREWERY[MASH].replace('the malt', 'the pale malt'), BREWERY[BOIL]];
  expect([MASH, BOIL].map(clone.read)).toEqual(lineEnd === 'CRLF' ? expected.map(crlf) : expected);
  expect([MASH, BOIL].map((path) => clone.git('show', `HEAD:${path}`))).toEqual(expected);
});

test('what a hook rewrote is undone after the backup is gone, but not what was amended', async () => {
  const project = tempRepository(BREWERY);
  addHook(project, 'pre-commit', `sed s/hard/HARD/ ${MASH} > .git/text; cat .git/text > ${MASH}; git add ${MASH}`);
  await applied(STIR, project);
  change(project, MASH, 'Let it rest', 'Let it sleep');
  project.git('commit', '-qa', '--amend', '--no-edit');
  dropBackups(project);
  await undone(project);
  expect(project.read(MASH)).toBe(BREWERY[MASH].replace('rest', 'sleep'));
});

describe('after --no-commit', () => {
  const staged = { commit: false };

  test('more such plans follow, and each is undone in the index, beyond the usual three backups', async () => {
    const project = tempRepository(BREWERY);
    await applied(RENAME, project, staged);
    for (const word of ['a', 'b', 'c', 'd']) await applied(replaceIn(MASH, 'Stir', `Stir ${word}`), project, staged);
    for (let undos = 0; undos < 5; undos++) expect((await undone(project)).commit).toBeNull();
    expect([MASH, BOIL].map((path) => project.git('show', `:${path}`))).toEqual([BREWERY[MASH], BREWERY[BOIL]]);
    expect([project.git('diff'), project.git('rev-list', '--count', 'HEAD')]).toEqual(['', '1\n']);
  });

  test("a plan neither commits a part of it, nor takes the user's edit along", async () => {
    const project = await applied(RENAME, undefined, staged);
    expect((await apply(project, STIR)).error.hint).toContain('use --no-commit again');
    change(project, MASH, 'the malt', 'my malt');
    project.git('add', MASH);
    expect((await apply(project, STIR, staged)).error.message).toBe(`E010: There are uncommitted changes in ${MASH}.`);
  });
});

describe('under an ignore rule', () => {
  function ignoring(rules) {
    const project = tempRepository(BREWERY);
    project.write({ '.gitignore': rules });
    project.commit();
    return project;
  }

  test.each(['src/', 'src/**', '*.md'])('%s, the new files of a tracked module are committed with it', async (rule) => {
    const project = ignoring(rule);
    await applied({ op: 'write', target: 'src/ale-brew/references/new.md', content: 'New.\n' }, project);
    expect(project.git('status', '--porcelain', '--ignored')).toBe('');
    await undone(project);
    await applied(RENAME, project);
    expect(project.git('status', '--porcelain', '--ignored')).toBe('');
  });

  test('a changelog and records that are ignored themselves stay out, and block nothing', async () => {
    const project = ignoring('CHANGELOG.md\n.bmad-lint/\n');
    await applied(RENAME, project);
    await undone(project);
    await applied(STIR, project);
    expect(project.read('src/CHANGELOG.md').match(/^- /gm)).toHaveLength(1);
    expect(project.git('status', '--porcelain', '--ignored')).toBe('!! .bmad-lint/\n!! src/CHANGELOG.md\n');
  });
});
