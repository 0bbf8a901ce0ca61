import { chmodSync, readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { installTools, switchHuskyOn, USES_HUSKY } from '../support/hooks.js';
import { exampleFiles } from '../support/plans.js';
import { tempFolder, tempRepository } from '../support/project.js';
import { busyRepository, planFile, RENAME_STEP, replacing, snapshot, TRIP } from '../support/transaction.js';

const MODULE = exampleFiles('registry');
const PORTER = `${TRIP}/agents/porter.md`;
const BOOKKEEPING = /^\.bmad-lint|CHANGELOG\.md$/;

function apply(project, ...operations) {
  const run = project.run(['apply-plan', planFile(...operations), '--yes', '--bump', 'patch', '--format', 'json']);
  expect(run.status, run.stdout + run.stderr).toBe(0);
  return run.json();
}

function undo(project, ...args) {
  const run = project.run(['undo', '--format', 'json', ...args]);
  expect(run.status, run.stdout + run.stderr).toBe(0);
  return run.json();
}

function expectRefusal(project, args, message, status = 2) {
  const before = snapshot(project);
  expect(project.run(['undo', ...args])).toMatchObject({ status, stderr: expect.stringContaining(message) });
  expect(snapshot(project)).toEqual(before);
}

/** The files without what only ever goes forward: changelogs, audit records and the version. */
const contentOf = (project) =>
  Object.entries(snapshot(project).files)
    .filter(([path]) => !BOOKKEEPING.test(path))
    .map(([path, content]) => [path, content.replace(/^version: .*/m, '')]);

describe('undo', () => {
  test('reverses one transaction after another, each as a new commit with its own records', () => {
    const project = busyRepository({ ...MODULE, [PORTER]: `\ufeff${MODULE[PORTER].replaceAll('\n', '\r\n')}` });
    const [content, status] = [contentOf(project), project.git('status', '--porcelain')];
    const first = apply(project, RENAME_STEP);
    const second = apply(project, replacing('light', 'swift'));
    const applied = snapshot(project);
    expect(undo(project, '--dry-run')).toMatchObject({ status: 'dry-run', undoes: second.id });
    expect(snapshot(project)).toEqual(applied);
    expect(undo(project).undoes).toBe(second.id);
    const { id, undoes, audit } = undo(project);
    expect([undoes, contentOf(project), project.git('status', '--porcelain')]).toEqual([first.id, content, status]);
    expect(project.git('show', `HEAD:${audit}`)).toContain(`undoes: ${first.id}`);
    expect(project.git('log', '-1', '--format=%B')).toMatch(new RegExp(`^edit-module: Undo .*Session: ${id}`, 's'));
    expect(project.read(`${TRIP}/CHANGELOG.md`).match(/\d\.\d\.\d/g)).toEqual(['1.0.2', '1.0.1']);
    expectRefusal(project, [], 'There is no transaction to undo');
    expectRefusal(project, [], 'Each one has been undone already');
  });

  test('refuses a changed line, an unknown id and a record that it cannot read', () => {
    const project = tempRepository(MODULE);
    const { id, audit } = apply(project, replacing('light', 'swift'));
    const record = project.read(audit);
    expectRefusal(project, [`${id}x`], `Did you mean ${id}`);
    project.write({ [audit]: record.replace('version: 1', 'version: 2') });
    expectRefusal(project, [], 'needs a newer bmad-lint');
    project.write({ [audit]: record, [PORTER]: project.read(PORTER).replace('swift', 'swifter') });
    expectRefusal(project, ['--allow-dirty'], `E010: Changed since ${id}: ${PORTER}.`);
    project.commit();
    expectRefusal(project, [id], `E010: Changed since ${id}: ${PORTER}.`);
  });

  test('refuses to take away what a later change needs, unless it is forced', () => {
    const project = tempRepository(MODULE);
    apply(project, {
      op: 'write',
      target: `${TRIP}/workflows/plan-trip/steps/step-04-end.md`,
      content: '# End\n\nDone.\n',
    });
    const last = `${TRIP}/workflows/plan-trip/steps/step-03-itinerary.md`;
    project.write({ [last]: `${project.read(last)}\nThen load and follow \`./step-04-end.md\`.\n` });
    project.commit();
    expectRefusal(project, [], 'E005', 1);
    expect(project.read(undo(project, '--force-save').audit)).toContain('validation_skip');
  });

  test("takes the old content from git's history when the backup is damaged, and fails cleanly with neither", () => {
    const project = tempRepository(MODULE);
    const { id } = apply(project, replacing('light', 'swift'));
    const backup = `.git/bmad-lint/backups/${id}`;
    for (const name of readdirSync(project.path(backup)).filter((file) => !file.includes('.'))) {
      project.write({ [`${backup}/${name}`]: 'rot' });
    }
    const shallow = tempFolder();
    shallow.git('clone', '-q', '--depth=1', `file://${project.root}`, '.');
    expectRefusal(shallow, [], `E004: What ${PORTER} held before ${id} is neither`);
    expect(undo(project, '--no-commit').commit).toBeNull();
    expect(project.git('show', `:${PORTER}`)).toBe(MODULE[PORTER]);
  });

  test.each([
    ['outside git', () => tempFolder(MODULE)],
    ['in an install that git ignores', () => tempRepository({ ...MODULE, '.gitignore': '_bmad\n' })],
  ])('brings back a deleted file with its mode %s', (_, create) => {
    const project = create();
    chmodSync(project.path(PORTER), 0o750);
    const content = contentOf(project);
    apply(project, { op: 'remove', target: 'agent:porter', references: 'remove' });
    expect(contentOf(project)).not.toEqual(content);
    undo(project);
    expect(contentOf(project)).toEqual(content);
  });
});

describe("with husky, lint-staged and bmad-lint's own hook", () => {
  function hooked(task) {
    const project = busyRepository({
      ...MODULE,
      '.gitignore': USES_HUSKY['.gitignore'],
      '.lintstagedrc.json': JSON.stringify({ 'porter.md': 'sh task.sh' }),
      '.husky/pre-commit': 'lint-staged\nbmad-lint --staged\n',
      'task.sh': task,
    });
    installTools(project.root);
    switchHuskyOn(project.root);
    return project;
  }

  test('what a task rewrites is committed, and can be undone', () => {
    const project = hooked('sed s/swift/SWIFT/ "$1" > .git/formatted; cat .git/formatted > "$1"');
    const [content, status] = [contentOf(project), project.git('status', '--porcelain')];
    apply(project, replacing('light', 'swift'));
    expect(project.git('show', `HEAD:${PORTER}`)).toContain('SWIFT');
    expect(project.git('status', '--porcelain')).toBe(status);
    undo(project);
    expect([contentOf(project), project.git('status', '--porcelain')]).toEqual([content, status]);
    expect([project.git('show', ':mine.md'), project.git('stash', 'list')]).toEqual(['staged\n', '']);
  });

  test('a task that fails leaves everything as it was', () => {
    const project = hooked('echo spoilt >> "$1"; echo "Not formatted"; exit 1');
    const before = snapshot(project);
    const run = project.run(['apply-plan', planFile(RENAME_STEP, replacing('light', 'swift')), '--yes']);
    expect(run).toMatchObject({
      status: 2,
      stderr: expect.stringMatching(/E009.*Not formatted.*Nothing was changed/s),
    });
    expect([snapshot(project), project.git('stash', 'list')]).toEqual([before, '']);
  });
});
