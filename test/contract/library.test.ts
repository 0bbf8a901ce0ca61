// The library gives what the command gives.
import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { exampleFiles } from '../support/plans.js';
import { cleanEnv, REPOSITORY, tempFolder, tempRepository } from '../support/project.js';
import { isolateGit, snapshot } from '../support/transaction.js';
import { requireFromPackage } from './surface.js';

isolateGit();

const { applyPlan, inspect, lintFolder, memoryTree, parseConfig, reviewPlan, UserError } =
  requireFromPackage('bmad-lint');
const FILES = exampleFiles('classic');
const STEP = 'src/workflows/plan-trip/steps/step-02-route.md';
const RENAME = { op: 'rename', target: 'step:plan-trip/step-02-route', to: 'way' };
const planOf = (...operations) => JSON.stringify({ operations });
const sourceOf = (file) => readFileSync(join(REPOSITORY, file), 'utf8');

/** Its last commit adds a dead path, which its configuration makes a warning. */
function trip() {
  const project = tempRepository({
    ...FILES,
    'src/module.yaml': `${FILES['src/module.yaml']}version: 1.0.0\n`,
    '.bmad-lint.yaml': 'preset: strict\nrules: { REF: warning, WFL: warning }\n',
  });
  project.write({ [STEP]: `${FILES[STEP]}\nLoad [the fares](./fares.md).\n` });
  project.commit();
  return project;
}

/** Without what differs between any two runs, and the name of a plan that has no file. */
const comparable = (answer) =>
  JSON.parse(
    JSON.stringify(answer)
      .replace(/edit-\d{4}-\d\d-\d\d-\d{4}-\w{4}|\b[0-9a-f]{40}\b|\d{4}-\d\d-\d\d/g, 'X')
      .replaceAll('"stdin:', '"plan:'),
  );

test('from the tarball, a strict TypeScript program and a CommonJS one get the results of the command', () => {
  const compilerOptions = { strict: true, target: 'es2023', module: 'nodenext', types: [] };
  const user = tempFolder({
    'package.json': '{}',
    'program.cjs': sourceOf('test/contract/library/program.cjs'),
    'typed.mts': sourceOf('test/contract/library/program.mts.txt'),
    'tsconfig.json': JSON.stringify({ compilerOptions, files: ['typed.mts'] }),
  });
  const npm = (cwd, ...args) =>
    execFileSync('npm', [...args, '--ignore-scripts', '--silent'], { cwd, encoding: 'utf8' });
  const tarball = npm(REPOSITORY, 'pack', '--pack-destination', user.root).trim().split('\n').at(-1);
  npm(user.root, 'install', '--offline', '--no-audit', `./${tarball}`);
  const node = (...args) => spawnSync(process.execPath, args, { cwd: user.root, encoding: 'utf8', env: cleanEnv });
  expect(node(join(REPOSITORY, 'node_modules/typescript/bin/tsc'))).toMatchObject({ stdout: '', status: 0 });

  const project = trip();
  const input = planOf(RENAME);
  const json = (...args) => project.run([...args, '--format', 'json'], { input }).json();
  const { outbound } = json('refs', STEP).targets[0];
  const { modules } = json('modules');
  const command = comparable({
    report: json(),
    change: json('--base', 'HEAD~', '--all'),
    review: json('apply-plan', '-', '--dry-run'),
    asked: json('apply-plan', '-'),
    applied: json('apply-plan', '-', '--yes', '--bump', 'minor'),
  });
  expect(command).toMatchObject({
    report: { summary: { errors: 0 } },
    review: { status: 'dry-run' },
    asked: { status: 'needs-answers' },
    applied: { status: 'applied', versions: [{ to: '1.1.0' }] },
  });
  expect(command.change.findings).toContainEqual(expect.objectContaining({ severity: 'warning', existing: false }));

  const treeOf = (each) => each.git('ls-tree', '-r', 'HEAD').replace(/.*(?:CHANGELOG|\.bmad-lint\/).*\n/g, '');
  for (const program of ['typed.mjs', 'program.cjs']) {
    const copy = trip();
    const { stdout, stderr } = node(program, copy.root, input);
    expect(stderr).toBe('');
    const { inspection, ...answers } = comparable(JSON.parse(stdout));
    expect(answers).toEqual(command);
    expect(inspection.modules).toEqual(modules);
    expect(inspection.references.filter(({ file }) => file === STEP)).toEqual(outbound);
    expect(treeOf(copy)).toBe(treeOf(project));
  }
});

test("the manual's example runs", () => {
  const project = tempRepository(FILES);
  const example = /```js\n(.*?)```/s.exec(sourceOf('docs/library.md'))[1];
  const code = example.replace("'bmad-lint'", JSON.stringify(`file://${requireFromPackage.resolve('bmad-lint')}`));
  const options = { cwd: project.root, encoding: 'utf8', env: cleanEnv };
  expect(execFileSync(process.execPath, ['--input-type=module', '-e', code], options)).toMatch(
    /^0 [1-9] CONFIRM applied/,
  );
});

test('inspect lists each component once, as a plan would name it, and obeys a configuration', () => {
  const { components } = inspect(memoryTree(FILES));
  expect(components).toContainEqual({
    kind: 'step',
    name: 'step-02-route',
    target: RENAME.target,
    module: 'trip',
    path: STEP,
    file: STEP,
  });
  const files = inspect(memoryTree(exampleFiles('skills'))).components.map(({ file }) => file);
  expect(files).toEqual([...new Set(files)]);
  expect(inspect(memoryTree(FILES), parseConfig('ignore: ["src/**"]')).references).toEqual([]);
});

test('lintFolder finds the project from a folder inside it, and takes paths and a configuration from there', async () => {
  const project = trip();
  project.write({ 'src/own.yaml': 'rules: { WFL: error }\n' });
  const { summary } = await lintFolder(project.path('src'), { paths: ['agents'], config: 'own.yaml' });
  expect(summary).toEqual(project.run(['--config', 'src/own.yaml', '--format', 'json']).json().summary);
  expect(summary.errors).toBe(1);
  project.git('rm', '-q', STEP);
  const staged = await lintFolder(project.root, { staged: true });
  expect(staged).toEqual(project.run(['--staged', '--format', 'json']).json());
});

test.each([
  ['missing', {}, 'is not a folder'],
  ['.', {}, 'No BMAD module'],
  ['.', { paths: ['gone'] }, 'gone does not exist'],
  ['.', { fix: true }, 'no option fix'],
  ['.', { staged: true, base: 'main' }, 'cannot be used with'],
])('lintFolder(%j, %j) is refused', async (folder, options, message) => {
  const error = await lintFolder(tempFolder().path(folder), options).catch((thrown) => thrown);
  expect(error).toBeInstanceOf(UserError);
  expect(error.message).toContain(message);
});

test('an argument of the wrong kind is named', async () => {
  expect(() => inspect('.')).toThrow('must be a tree');
  expect(() => inspect(memoryTree({}), { rules: {} })).toThrow('configuration is not complete');
  await expect(lintFolder()).rejects.toBeInstanceOf(UserError);
  expect((await reviewPlan('.', { operations: [RENAME] })).error.message).toBe('The plan must be a text.');
});

describe('applyPlan', () => {
  const GATED = { ...RENAME, elicit: true };

  test.each([
    ['no confirmation', RENAME, {}, { status: 'needs-answers', needs: { confirmations: [{ confirm: 'CONFIRM' }] } }],
    [
      'a gate',
      GATED,
      { yes: true },
      { status: 'needs-answers', needs: { elicitations: [{ targets: [RENAME.target] }] } },
    ],
    [
      'new errors',
      { op: 'remove', target: 'workflow:plan-trip', references: 'keep' },
      { yes: true },
      { status: 'refused' },
    ],
    ['a mistake', { op: 'renam', target: 'x' }, {}, { status: 'failed', errors: [{ line: 1 }] }],
    ['a misspelt option', RENAME, { yes: true, noCommit: true }, { status: 'failed' }],
    ['an answer that is not true', RENAME, { yes: 'false' }, { status: 'failed' }],
  ])('answers %s, and writes nothing', async (_, operation, options, expected) => {
    const project = tempRepository(FILES);
    const before = snapshot(project);
    expect(await applyPlan(project.root, planOf(operation), options)).toMatchObject({ version: 1, ...expected });
    expect((await reviewPlan(project.root, planOf(operation), options)).status).toMatch(/dry-run|failed/);
    expect(snapshot(project)).toEqual(before);
  });

  test('called twice at once takes the lock in turn', async () => {
    const project = tempRepository(FILES);
    const write = (name) =>
      applyPlan(project.root, planOf({ op: 'write', target: name, content: 'Text\n' }), { wait: true });
    expect(await Promise.all(['a.md', 'b.md'].map(write))).toMatchObject([
      { status: 'applied' },
      { status: 'applied' },
    ]);
    expect([project.git('rev-list', '--count', 'HEAD'), project.git('status', '--porcelain')]).toEqual(['3\n', '']);
  });
});
