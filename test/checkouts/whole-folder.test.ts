import { chmodSync, existsSync, lstatSync, readlinkSync, statSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { exampleFiles, planned } from '../support/plans.js';
import { tempRepository } from '../support/project.js';
import { addHook } from '../support/transaction.js';
import { BREW, MAKE, POUR, RENAME, RENAME_STEP, skill, TEA, teaRepository } from './tea.js';

const MOVE = { op: 'move', target: 'skill:tea-brew', to: 'src/hot' };

test('a large file and a read-only one move with their folder, and back', () => {
  const tea = teaRepository({ [`${BREW}/demo.mp4`]: Buffer.alloc(11_000_000), [`${BREW}/fixed.txt`]: 'Fixed\n' });
  chmodSync(tea.path(`${BREW}/fixed.txt`), 0o444);
  const [video, before] = [tea.committed(`${BREW}/demo.mp4`), tea.listing()];
  tea.apply(RENAME);
  expect(tea.committed(`${MAKE}/demo.mp4`)).toBe(video);
  expect(statSync(tea.path(`${MAKE}/fixed.txt`)).mode & 0o777).toBe(0o444);
  tea.undo();
  expect([tea.listing(), tea.status()]).toEqual([before, '']);
});

describe('links', () => {
  const LINKS = {
    [`${BREW}/README.md`]: 'SKILL.md',
    [`${BREW}/shared`]: '../../shared',
    [`${BREW}/outside`]: '../../../elsewhere',
    [`${BREW}/absolute`]: '/no/such/place',
    '.claude/skills/tea': `../../${BREW}/`,
    'docs/pour.md': `../${POUR}`,
  };
  const linked = () => teaRepository({ 'shared/cups.txt': 'Two\n' }, LINKS);
  const textsOf = (tea, folder) => Object.keys(LINKS).map((link) => readlinkSync(tea.path(link.replace(BREW, folder))));

  test('stay links in a move, and lead where they did', () => {
    const tea = linked();
    const before = tea.listing();
    expect(tea.apply(MOVE)).toContain('The link .claude/skills/tea keeps its name');
    expect(textsOf(tea, 'src/hot/tea-brew')).toEqual([
      'SKILL.md',
      '../../../shared',
      '../../../../elsewhere',
      '/no/such/place',
      '../../src/hot/tea-brew',
      '../src/hot/tea-brew/steps/step-02-pour.md',
    ]);
    expect([existsSync(tea.path(BREW)), tea.status()]).toEqual([false, '']);
    tea.undo();
    expect([tea.listing(), tea.status()]).toEqual([before, '']);
  });

  test('stay links when the file behind them is edited in a rename', () => {
    const tea = linked();
    tea.apply([RENAME_STEP, RENAME]);
    expect(readlinkSync(tea.path(`${MAKE}/README.md`))).toBe('SKILL.md');
    expect(tea.read(`${MAKE}/README.md`)).toContain('name: tea-make');
    expect(tea.read('docs/pour.md')).toContain('# Step 2');
  });

  test('are put back when a hook rejects the commit', () => {
    const tea = linked();
    addHook(tea, 'pre-commit', 'exit 1');
    expect(tea.plan(MOVE).status).toBe(2);
    expect([textsOf(tea, BREW), tea.status()]).toEqual([Object.values(LINKS), '']);
  });

  test('pass an edit on to the file behind them, once', () => {
    const tea = linked();
    tea.apply({ op: 'section', target: `${BREW}/*.md`, heading: 'Drink', action: 'append', content: 'Enjoy.' });
    tea.apply({ op: 'replace', target: 'docs/pour.md', find: 'leaves', with: 'tea' });
    expect(tea.read(`${BREW}/SKILL.md`).match(/Enjoy/g)).toHaveLength(1);
    expect([tea.git('show', `HEAD:${POUR}`), tea.status()]).toEqual([TEA[POUR].replace('leaves', 'tea'), '']);
  });

  test('that lead out of a duplicate become files, so the original is left alone', () => {
    const shared = skill('tea-sip');
    const links = { 'src/tea-sip/SKILL.md': '../../shared/sip.md', 'src/tea-sip/README.md': 'SKILL.md' };
    const tea = teaRepository({ 'shared/sip.md': shared }, links);
    tea.apply({ op: 'duplicate', target: 'skill:tea-sip', to: 'tea-gulp', mode: 'derive' });
    expect(lstatSync(tea.path('src/tea-gulp/SKILL.md')).isFile()).toBe(true);
    expect(readlinkSync(tea.path('src/tea-gulp/README.md'))).toBe('SKILL.md');
    expect([tea.read('shared/sip.md'), tea.status()]).toEqual([shared, '']);
    expect(tea.read('src/tea-gulp/SKILL.md')).toContain('name: tea-gulp');
  });

  test('that git ignores follow too, stay out of the commit, and come back with undo', () => {
    const tea = teaRepository({ '.gitignore': '.cursor\n' }, { '.cursor/skills/tea': `../../${BREW}` });
    tea.link('.cursor/skills/whole', tea.path(BREW));
    const targets = () => ['tea', 'whole'].map((name) => readlinkSync(tea.path(`.cursor/skills/${name}`)));
    tea.apply(RENAME);
    expect(targets()).toEqual([`../../src/${RENAME.to}`, tea.path(`src/${RENAME.to}`)]);
    expect(tea.git('log', '-p') + tea.status()).not.toContain('.cursor/skills');
    tea.undo();
    expect(targets()).toEqual([`../../${BREW}`, tea.path(BREW)]);
  });

  test('that cannot be mended are listed', () => {
    const tea = teaRepository({ '.gitignore': '.cursor\n' }, { '.cursor/skills/tea': `../../${BREW}` });
    tea.link('tools/tea', tea.path(BREW));
    tea.commit();
    const output = tea.apply(RENAME);
    expect(output).toContain('The link .cursor/skills/tea, which git ignores');
    expect(output).toMatch(/The link tools\/tea leads to .* no longer there/);
  });

  test('to what is removed are listed', () => {
    const tea = teaRepository({ 'src/tea-sip/SKILL.md': skill('tea-sip') }, { 'tools/sip': '../src/tea-sip' });
    expect(tea.apply({ op: 'remove', target: 'skill:tea-sip' })).toContain('The link tools/sip leads to');
  });
});

describe('a submodule', () => {
  const addSubmodule = (project, source, path) => {
    project.git('-c', 'protocol.file.allow=always', 'submodule', 'add', '-q', source.root, path);
    project.git('-c', 'protocol.file.allow=always', 'submodule', 'update', '-q', '--init', '--recursive');
    project.commit();
  };
  function withSubmodule() {
    const [tea, library] = [teaRepository(), tempRepository({ 'leaf.txt': 'Leaf\n' })];
    addSubmodule(library, tempRepository({ 'bud.txt': 'Bud\n' }), 'inner');
    addSubmodule(tea, library, `${BREW}/lib`);
    tea.write({ [`${BREW}/lib/inner/mine.txt`]: 'Not committed\n' });
    return tea;
  }
  function expectWorkingAt(tea, folder) {
    expect(tea.git('-C', `${folder}/lib/inner`, 'status', '--porcelain')).toBe('?? mine.txt\n');
    expect(tea.git('submodule', 'status')).toMatch(new RegExp(`^ \\w+ ${folder}/lib `));
    expect(tea.git('status', '--porcelain', '--ignore-submodules=dirty')).toBe('');
  }

  test('moves with its work and its own submodules, and back', () => {
    const tea = withSubmodule();
    const [entry, before] = [tea.committed(`${BREW}/lib`), tea.listing()];
    tea.apply(MOVE);
    expect([tea.committed('src/hot/tea-brew/lib'), existsSync(tea.path(BREW))]).toEqual([entry, false]);
    expectWorkingAt(tea, 'src/hot/tea-brew');
    tea.undo();
    expect(tea.listing()).toBe(before);
    expectWorkingAt(tea, BREW);
  });

  test('is put back when a hook rejects the commit', () => {
    const tea = withSubmodule();
    addHook(tea, 'pre-commit', 'exit 1');
    expect(tea.plan(MOVE).status).toBe(2);
    expectWorkingAt(tea, BREW);
    expect(existsSync(tea.path('src/hot'))).toBe(false);
  });

  test.each([
    ['--rollback', BREW],
    ['--complete', 'src/hot/tea-brew'],
  ])('is whole after a crash and recover %s', (direction, folder) => {
    const tea = withSubmodule();
    // The hook's parent is git, and git's is the run that this test started.
    addHook(tea, 'pre-commit', 'rm "$0"; kill -9 $(ps -o ppid= -p $PPID); exit 1');
    expect(tea.plan(MOVE).status).toBe(null);
    expect(tea.run(['recover', direction]).status).toBe(0);
    expectWorkingAt(tea, folder);
  });

  test('moves when it is not checked out', () => {
    const tea = withSubmodule();
    tea.git('submodule', 'deinit', '-f', '--all');
    const entry = tea.committed(`${BREW}/lib`);
    tea.apply(RENAME);
    expect([tea.committed(`${MAKE}/lib`), tea.status()]).toEqual([entry, '']);
  });

  test('is never deleted or copied', () => {
    const tea = withSubmodule();
    expect(tea.plan({ op: 'remove', target: 'skill:tea-brew' }).output).toContain(`git rm ${BREW}/lib`);
    expect(tea.apply({ op: 'duplicate', target: 'skill:tea-brew', to: 'tea-make' })).toContain('was not copied');
    expectWorkingAt(tea, BREW);
  });
});

describe('what is left behind is listed', () => {
  test('other repositories', () => {
    const tea = teaRepository();
    tea.git('init', '-q', `${BREW}/clone`);
    expect(tea.apply(RENAME)).toContain(`${BREW}/clone/ stays where it is`);
  });

  test('files of the folder that a sparse checkout leaves out', () => {
    const tea = teaRepository({ [`${BREW}/demo.mp4`]: 'Video' });
    tea.git('sparse-checkout', 'set', '--no-cone', '/*', '!*.mp4');
    expect(tea.plan(RENAME).output).toContain(`leaves out ${BREW}/demo.mp4`);
    expect(tea.git('ls-files', BREW)).toContain('SKILL.md');
  });

  test('files in other encodings, if they have the old name', () => {
    const files = {
      'src/module-help.csv': Buffer.from('module,skill\nCafé,tea-brew\n', 'latin1'),
      'run.ps1': Buffer.from('\uFEFFcd src/tea-brew\n', 'utf16le'),
      'big-endian.md': Buffer.from('Use tea-brew\n', 'utf16le').swap16(),
      'long.md': `${' '.repeat(11_000_000)}tea-brew`,
      'other.txt': Buffer.from('Café\n', 'latin1'),
      'picture.png': Buffer.from('PNG\0tea-brew'),
    };
    const { notes } = teaRepository(files).plan(RENAME, '--dry-run', '--format', 'json').json().operations[0];
    expect(notes.map((note) => note.split(' ')[0])).toEqual([
      'big-endian.md',
      'long.md',
      'run.ps1',
      'src/module-help.csv',
    ]);
  });

  test.each([
    [RENAME, ['.github/CODEOWNERS', 'Makefile', 'docs/guide.rst', `${MAKE}/run.bat`]],
    [MOVE, ['.github/CODEOWNERS', 'Makefile']],
    [RENAME_STEP, ['Makefile']],
    [{ op: 'remove', target: 'skill:tea-brew' }, ['.github/CODEOWNERS', 'Makefile', 'docs/guide.rst']],
  ])('text files of any kind: %j', (operation, listed) => {
    const files = {
      '.github/CODEOWNERS': `/${BREW}/ @tea\n`,
      Makefile: `all: ${POUR}\n`,
      'docs/guide.rst': 'Run tea-brew.\n',
      [`${BREW}/run.bat`]: 'echo tea-brew\n',
      'other.ini': 'green-tea-brew = 1\n',
      CHANGES: 'Added tea-brew\n',
    };
    expect(planned({ ...TEA, ...files }, operation).steps[0].unsure.map(({ file }) => file)).toEqual(listed);
  });

  test('but not an ordinary word in the code of a project that has only installed BMAD', () => {
    const files = { ...exampleFiles('classic-installed'), 'app.go': '// guide\n', Makefile: 'cat agents/guide.md\n' };
    const { unsure } = planned(files, { op: 'rename', target: 'agent:guide', to: 'scout' }).steps[0];
    expect(unsure.map(({ file }) => file).filter((file) => !file.includes('/'))).toEqual(['Makefile']);
  });
});

test.each(['--skip-worktree', '--assume-unchanged'])('local changes under %s are not committed by a move', (mark) => {
  const tea = teaRepository({ [`${BREW}/local.txt`]: 'Shared\n' });
  tea.git('update-index', mark, `${BREW}/local.txt`);
  tea.write({ [`${BREW}/local.txt`]: 'Private\n' });
  expect(tea.plan(RENAME)).toMatchObject({ status: 2, stderr: expect.stringContaining(`${BREW}/local.txt`) });
  expect(tea.read(`${BREW}/local.txt`)).toBe('Private\n');
});
