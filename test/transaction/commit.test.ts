import { chmodSync, existsSync, readdirSync, readlinkSync, statSync, symlinkSync } from 'node:fs';
import { describe, expect, test, vi } from 'vitest';
import { tempFolder, tempRepository } from '../support/project.js';
import {
  addHook,
  busyRepository,
  changesTo,
  FILES,
  isolateGit,
  MOVE,
  snapshot,
  transact,
} from '../support/transaction.js';

isolateGit();

const MOVED = 'M\ta.md\nA\tnew/deep/b.md\nD\told/deep/b.md\n';
const OWN_WORK = 'MM mine.md\nA  staged.md\n M other.md\n?? untracked.md\n'.split('\n').sort();

const lastCommit = (project) => project.git('show', '--name-status', '--no-renames', '--format=');
const status = (project) => project.git('status', '--porcelain').split('\n').sort();

async function expectRefusal(project, wanted, message, options = {}) {
  const before = snapshot(project);
  await expect(transact(project, wanted, options)).rejects.toThrow(message);
  expect(snapshot(project)).toEqual(before);
}

describe('modes', () => {
  test('commits exactly its own paths and leaves other work as it was', async () => {
    const project = busyRepository();
    const result = await transact(project, MOVE);
    expect(result).toMatchObject({ commit: project.git('rev-parse', 'HEAD').trim(), staged: false, warnings: [] });
    expect(lastCommit(project)).toBe(MOVED);
    expect(project.git('diff-files', '--name-only')).toBe('mine.md\nother.md\n');
    expect(status(project)).toEqual(OWN_WORK);
    expect(project.git('show', ':mine.md')).toBe('staged\n');
    expect(existsSync(project.path('old'))).toBe(false);
  });

  test('stops at staging', async () => {
    const project = tempRepository(FILES);
    expect(await transact(project, MOVE, { mode: 'stage' })).toMatchObject({ commit: undefined, staged: true });
    expect(project.git('diff', '--cached', '--name-status', '--no-renames')).toBe(MOVED);
    expect(project.git('rev-list', '--count', 'HEAD')).toBe('1\n');
  });

  test('only writes, over uncommitted changes too', async () => {
    const project = busyRepository();
    const { index, history } = snapshot(project);
    await transact(project, { 'mine.md': 'fixed\n' }, { mode: 'write' });
    expect(project.read('mine.md')).toBe('fixed\n');
    expect(snapshot(project)).toMatchObject({ index, history });
  });

  test('a change set that changes nothing leaves no trace', async () => {
    const project = tempRepository(FILES);
    expect(await transact(project, { 'a.md': 'a\n' })).toMatchObject({ commit: undefined, staged: false });
    expect(readdirSync(project.path('.git/bmad-lint'))).toEqual([]);
  });

  test('outside git it writes, warns, and keeps the last three backups', async () => {
    const project = tempFolder(FILES);
    const results = [];
    // Lines are only added, so no backup holds the only copy of one.
    for (const line of ['1', '2', '3', '4'])
      results.push(await transact(project, { 'a.md': `${project.read('a.md')}${line}\n` }));
    expect(project.read('a.md')).toBe(`${FILES['a.md']}1\n2\n3\n4\n`);
    expect(results[0].warnings).toEqual([expect.stringContaining('not a git repository')]);
    expect(readdirSync(project.path('.backup/bmad-lint/backups')).sort()).toEqual(
      results
        .slice(1)
        .map(({ id }) => id)
        .sort(),
    );
  });
});

describe('pre-flight', () => {
  test.each(['mine.md', 'other.md', 'staged.md', 'untracked.md'])(
    'refuses uncommitted %s unless allowed',
    async (path) => {
      const project = busyRepository();
      await expectRefusal(project, { [path]: 'x\n' }, `E010: There are uncommitted changes in ${path}.`);
      await transact(project, { [path]: 'x\n' }, { allowDirty: true });
      expect(project.git('show', `HEAD:${path}`)).toBe('x\n');
      expect(status(project)).toEqual(OWN_WORK.filter((row) => !row.endsWith(path)));
    },
  );

  test('makes no empty commit when the change brings a file back to HEAD', async () => {
    const project = busyRepository();
    expect((await transact(project, { 'mine.md': 'mine\n' }, { allowDirty: true })).commit).toBeUndefined();
    expect(project.git('status', '--porcelain', 'mine.md')).toBe('');
  });

  test.each(['merge', 'rebase', 'cherry-pick'])('refuses during a %s', async (operation) => {
    const project = tempRepository(FILES);
    project.git('checkout', '-qb', 'side');
    project.write({ 'mine.md': 'side\n' });
    project.commit();
    project.git('checkout', '-q', 'work');
    project.write({ 'mine.md': 'work\n' });
    project.commit();
    expect(() => project.git(operation, 'side')).toThrow();
    await expectRefusal(project, MOVE, `E010: A ${operation} is in progress.`);
  });

  test.each([
    [['-b', 'main'], 'straight onto main'],
    [['--detach'], 'HEAD is detached'],
  ])('warns after git checkout %s', async (args, warning) => {
    const project = tempRepository(FILES);
    project.git('checkout', '-q', ...args);
    expect((await transact(project, MOVE)).warnings).toEqual([expect.stringContaining(warning)]);
    expect(lastCommit(project)).toBe(MOVED);
  });

  test('refuses a read-only file', async () => {
    const project = tempRepository(FILES);
    chmodSync(project.path('a.md'), 0o444);
    await expectRefusal(project, MOVE, 'E008: a.md is read-only.');
  });

  test('refuses a file that is not as it was read, and a name that is taken', async () => {
    const project = tempRepository(FILES);
    const changes = changesTo(project, { 'a.md': 'A\n', 'c.md': 'c\n' });
    project.write({ 'c.md': 'theirs\n' });
    await expectRefusal(project, changes, 'E010: c.md already exists.');
    project.write({ 'a.md': 'theirs\n' });
    await expectRefusal(project, changes, 'E010: a.md was changed by someone else');
  });

  test.each(['../out.md', 'old/../../out.md', '.git/note', 'old/.GIT/note', 'outside/out.md', 'inner/note', 'nowhere'])(
    'refuses to write %s',
    async (path) => {
      const outer = tempFolder();
      const project = tempRepository(FILES);
      symlinkSync(outer.root, project.path('outside'));
      symlinkSync('.git', project.path('inner'));
      symlinkSync(outer.path('absent'), project.path('nowhere'));
      await expectRefusal(project, [{ path, before: undefined, after: Buffer.from('x') }], 'E007');
      expect(readdirSync(outer.root)).toEqual([]);
    },
  );
});

describe('files', () => {
  test('keeps modes through an edit and a move', async () => {
    const project = tempRepository(FILES);
    chmodSync(project.path('a.md'), 0o664);
    chmodSync(project.path('old/deep/b.md'), 0o750);
    project.commit();
    await transact(project, MOVE);
    expect(['a.md', 'new/deep/b.md'].map((path) => statSync(project.path(path)).mode & 0o777)).toEqual([0o664, 0o750]);
    expect(project.git('ls-tree', 'HEAD', 'new/deep/b.md')).toMatch(/^100755/);
  });

  test('writes through a link, and moves a link as a link', async () => {
    const project = tempRepository(FILES);
    symlinkSync('a.md', project.path('link.md'));
    symlinkSync('old', project.path('alias'));
    project.commit();
    await transact(project, { 'link.md': 'A\n', 'a.md': 'A\n', 'alias/deep/b.md': 'B\n' });
    expect(lastCommit(project)).toBe('M\ta.md\nM\told/deep/b.md\n');
    await transact(project, { 'link.md': null, 'sub/link.md': { from: 'link.md' } });
    expect(readlinkSync(project.path('sub/link.md'))).toBe('../a.md');
    await expectRefusal(project, { 'sub/link.md': '1', 'a.md': '2' }, 'reached by two paths');
  });

  test('renames by case, and turns a file into a folder and back', async () => {
    const project = tempRepository(FILES);
    await transact(project, { 'a.md': null, 'A.md': { from: 'a.md' }, 'mine.md': null, 'mine.md/in.md': 'in\n' });
    await transact(project, { 'old/deep/b.md': null, old: 'file\n' });
    expect(project.git('ls-tree', '-r', '--name-only', 'HEAD')).toBe('A.md\nmine.md/in.md\nold\nother.md\n');
    expect(status(project)).toEqual(['']);
  });

  test('finds a file whose name the disk spells decomposed', async () => {
    const project = tempRepository({ 'cafe\u0301/the\u0301.md': 'old\n' });
    await transact(project, [{ path: 'café/thé.md', before: Buffer.from('old\n'), after: Buffer.from('new\n') }]);
    expect(project.read('cafe\u0301/the\u0301.md')).toBe('new\n');
    expect(project.git('ls-files').trim().split('\n')).toHaveLength(1);
  });

  test('takes names that look like options or pathspecs literally', async () => {
    const project = busyRepository();
    const names = ['--all', '*.md', ':(exclude)a.md', ':!x', 'sp ace "q".md', 'line\nbreak.md', '[a-z]*', 'é🙂.md'];
    await transact(project, Object.fromEntries(names.map((name) => [name, 'x\n'])));
    expect(project.git('show', '--name-only', '-z', '--format=').split('\0').slice(0, -1).sort()).toEqual(names.sort());
    await transact(project, Object.fromEntries(names.map((name) => [name, null])));
    expect(status(project)).toEqual(OWN_WORK);
  });

  test('commits more paths than a command line holds', async () => {
    const project = tempRepository(FILES);
    const names = Array.from({ length: 2000 }, (_, n) => `${'long-name-'.repeat(20)}/${n}.md`);
    await transact(project, Object.fromEntries(names.map((name) => [name, 'x\n'])));
    expect(project.git('show', '--shortstat', '--format=')).toContain('2000 files changed');
  });

  test('writes ignored files without committing them, but keeps a tracked one tracked', async () => {
    const project = tempRepository({ ...FILES, '.gitignore': 'local/\n', 'local/x.md': 'x\n', 'local/kept.md': 'k\n' });
    project.git('add', '-f', 'local/kept.md');
    project.commit();
    const wanted = { 'local/x.md': 'X\n', 'local/kept.md': null, 'local/moved.md': { from: 'local/kept.md' } };
    expect((await transact(project, wanted)).warnings).toEqual([
      expect.stringMatching(/ignores them: local\/x.md\.$/),
      expect.stringMatching(/only copy .*: local\/x.md\.$/),
    ]);
    expect(project.read('local/x.md')).toBe('X\n');
    expect(lastCommit(project)).toBe('D\tlocal/kept.md\nA\tlocal/moved.md\n');
  });

  test('does not commit local changes that git was told to pass over', async () => {
    const project = tempRepository(FILES);
    project.git('update-index', '--skip-worktree', 'mine.md');
    await transact(project, { 'a.md': 'A\n', 'mine.md': 'private\n' });
    expect(lastCommit(project)).toBe('M\ta.md\n');
    expect(project.git('ls-files', '-v', 'mine.md')).toBe('S mine.md\n');
  });
});

describe('repositories', () => {
  test('makes the first commit, or none', async () => {
    const project = tempRepository();
    project.write({ 'staged.md': 's\n' });
    project.git('add', '-A');
    addHook(project, 'pre-commit', 'exit 1');
    await expectRefusal(project, { 'a.md': 'a\n' }, 'E009');
    addHook(project, 'pre-commit', 'exit 0');
    await transact(project, { 'a.md': 'a\n' });
    expect([lastCommit(project), status(project)]).toEqual(['A\ta.md\n', ['', 'A  staged.md']]);
  });

  test('works in a linked worktree and leaves the main one alone', async () => {
    const main = busyRepository();
    const linked = tempFolder();
    main.git('worktree', 'add', '-q', '-b', 'side', linked.root);
    await transact(linked, MOVE);
    expect([lastCommit(linked), status(linked), status(main)]).toEqual([MOVED, [''], OWN_WORK]);
  });

  test('works in a sparse checkout', async () => {
    const project = tempRepository({ ...FILES, 'far/c.md': 'c\n' });
    project.git('sparse-checkout', 'set', 'old', 'new');
    await transact(project, MOVE);
    expect([lastCommit(project), status(project)]).toEqual([MOVED, ['']]);
  });

  test("uses the identity and settings in the user's environment", async () => {
    const project = tempRepository(FILES);
    const warn = vi.spyOn(process, 'emitWarning');
    vi.stubEnv('GIT_AUTHOR_NAME', 'From Environment');
    vi.stubEnv('EDITOR', 'false');
    vi.stubEnv('GIT_CONFIG_PARAMETERS', "'committer.name=From Parameters' 'core.hooksPath=.git/hooks'");
    addHook(project, 'pre-commit', 'git status --shor');
    await transact(project, MOVE, { message: '# Kept as text\n\n--amend $(x)\n' });
    expect(project.git('log', '-1', '--format=%an|%cn|%B')).toBe(
      'From Environment|From Parameters|# Kept as text\n\n--amend $(x)\n\n',
    );
    expect(warn).not.toHaveBeenCalled();
  });

  test('signs when the user does, and rolls back when signing fails', async () => {
    const project = tempRepository(FILES);
    project.git('config', 'commit.gpgSign', 'true');
    project.git('config', 'gpg.program', project.path('.git/hooks/signer'));
    addHook(project, 'signer', 'cat >/dev/null; exit 1');
    await expectRefusal(project, MOVE, /E009.*failed to sign/s);
    addHook(project, 'signer', 'cat >/dev/null; printf "\\n[GNUPG:] SIG_CREATED \\n" >&2; echo SIGNATURE');
    await transact(project, MOVE);
    expect(project.git('cat-file', 'commit', 'HEAD')).toContain('gpgsig SIGNATURE');
  });

  test("rolls back when another git holds the index, and leaves that one's lock", async () => {
    const project = tempRepository(FILES);
    project.write({ '.git/index.lock': '' });
    await expectRefusal(project, MOVE, /E009.*index\.lock/s);
    expect(existsSync(project.path('.git/index.lock'))).toBe(true);
  });
});

describe('hooks', () => {
  test.each([
    ['pre-commit', 'echo "Not on my watch"; exit 1', 'Not on my watch'],
    ['pre-commit', 'exit 1', 'a hook rejected it'],
    ['commit-msg', 'echo "Bad subject" >&2; exit 1', 'Bad subject'],
    ['pre-commit', 'git add -A', 'A hook added your uncommitted work'],
  ])('rolls back after %s: %s', async (name, script, message) => {
    const project = busyRepository();
    chmodSync(project.path('old/deep'), 0o700);
    addHook(project, name, script);
    await expectRefusal(project, MOVE, new RegExp(`E009.*${message}`, 's'));
  });

  test('keeps what a hook rewrites and generates, with a clean index', async () => {
    const project = busyRepository();
    addHook(project, 'pre-commit', 'echo tidy >> a.md; echo made > made.md; git add a.md made.md');
    addHook(project, 'commit-msg', 'echo Reworded > "$1"');
    expect((await transact(project, MOVE)).warnings).toEqual(['A hook added made.md to the commit.']);
    expect(project.git('show', 'HEAD:a.md')).toBe('A\ntidy\n');
    expect(status(project)).toEqual(OWN_WORK);
  });

  test('sets aside what was written while a rejecting hook ran', async () => {
    const project = busyRepository();
    addHook(project, 'pre-commit', 'echo tidy >> a.md; exit 1');
    const before = snapshot(project);
    const { hint } = await transact(project, MOVE, { id: 'one' }).catch((error) => error);
    expect(snapshot(project)).toEqual(before);
    expect(hint).toContain(project.path('.git/bmad-lint/rescued/one'));
    expect(project.read('.git/bmad-lint/rescued/one/a.md')).toBe('A\ntidy\n');
  });

  test("leaves someone else's commit in place when it lands first", async () => {
    const project = tempRepository(FILES);
    addHook(project, 'pre-commit', 'unset GIT_INDEX_FILE; echo x > mine.md; git commit -qnm Theirs mine.md');
    await expect(transact(project, MOVE)).rejects.toThrow('E009');
    expect([project.git('log', '--format=%s'), status(project)]).toEqual(['Theirs\nStart\n', ['']]);
  });
});
