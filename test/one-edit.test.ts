import { describe, expect, test } from 'vitest';
import { exampleFiles, planned } from './support/plans.js';
import { tempFolder, tempRepository } from './support/project.js';

const classic = () => tempRepository(exampleFiles('classic'));

test('each command makes one commit, which undo takes back', () => {
  const project = classic();
  const run = (args, options) => expect(project.run(args, options)).toMatchObject({ status: 0, stderr: '' });
  run(['rename', 'plan-trip', 'plan-journey', '--yes']);
  run(['move', 'plan-journey', 'long', '--confirm', 'CONFIRM'], { cwd: 'src/workflows' });
  run(['add', 'step:plan-journey/visas', '--after', 'route', '--content', 'List the visas.', '--with', 'title=Papers']);
  expect(project.read('src/workflows/long/plan-journey/steps/step-03-visas.md')).toContain(
    '# Step 3: Papers\n\nList the visas.',
  );
  run(['remove', 'step-03-visas', '--yes']);
  expect(project.git('log', '--format=%s').trim().split('\n')).toHaveLength(5);
  run(['undo']);
  expect(project.git('ls-files', '*visas*')).toContain('step-03-visas.md');
  expect(project.git('status', '--porcelain')).toBe('');
});

test('merge, a successor and a pattern are given on the command line', () => {
  const project = classic();
  const run = (...args) => expect(project.run([...args, '--yes'])).toMatchObject({ status: 0, stderr: '' });
  run('merge', 'step-03-itinerary', 'step-02-route');
  run('remove', 'pack-bags', '--replace-with', 'src/workflows/plan-trip');
  run('rename', 'workflow:plan-*', 'map-*');
  expect(project.git('ls-files', '*/steps/*')).toMatch(/^\S*map-trip\S*01-wishes.md\n\S*02-route.md\n$/);
  expect(project.read('src/agents/porter.agent.yaml')).toContain('workflows/map-trip/workflow.md');
});

test('a step goes by the name that it was added under, and is split on the command line', () => {
  const project = classic();
  const run = (...args) => expect(project.run([...args, '--yes'])).toMatchObject({ status: 0, stderr: '' });
  run('add', 'step:plan-trip/visas', '--content', 'List the visas.\n\n## Épreuves\n\nList the proofs.');
  run('split', 'step:plan-trip/visas', 'Épreuves', '--to', 'proofs');
  expect(project.read('src/workflows/plan-trip/steps/step-05-proofs.md')).toContain('List the proofs.');
});

test('the audit record tells a confirmation by --confirm from one in a plan', () => {
  const project = classic();
  const recordOf = (args, input) =>
    project.read(project.run([...args, '--format', 'json'], { input }).json().audit).replace(/\s+/g, ' ');
  expect(recordOf(['rename', 'guide', 'scout', '--confirm', 'CONFIRM'])).toContain('answer: CONFIRM source: flag');
  const plan = 'operations: [{ op: rename, target: scout, to: guide, confirm: CONFIRM }]';
  expect(recordOf(['apply-plan', '-'], plan)).toContain('answer: CONFIRM source: plan');
});

test('a removal that leaves a reference says how to mend it, and only counts the notes that it resolves', () => {
  const skill = (name, text) => `---\nname: ${name}\ndescription: Brews tea. Use when asked for tea.\n---\n\n${text}\n`;
  const project = tempRepository({
    'src/module.yaml': 'code: tea\nname: Tea\n',
    'src/tea-brew/SKILL.md': skill('tea-brew', 'Load `{project-root}/_bmad/far/a.md`.\n\nRead and follow `./gone.md`.'),
    'src/tea-pour/SKILL.md': skill('tea-pour', 'Invoke the `tea-brew` skill.'),
  });
  const { status, stdout } = project.run(['remove', 'tea-brew', '--references', 'remove', '--dry-run']);
  expect(status).toBe(1);
  expect(stdout).toContain('still referred to in 1 place. A plan can mend a sentence with `replace`');
  expect(stdout).toMatch(/Resolves 1 error, \d+ notes?:\n.*gone\.md.*\n\n/);
});

test.each([
  [['rename', 'guide', 'scout'], 3, 'The risk is medium. Pass --yes, or --confirm "CONFIRM".'],
  [['remove', 'plan-trip', '--yes'], 2, 'or give --references remove'],
  [
    ['add', 'agent:clerk', '--with', 'titel=Clerk'],
    2,
    'bmad-lint: The operation has the unknown key titel.\nDid you mean title?',
  ],
  [['add', 'agent:clerk', '--with', 'Clerk'], 2, 'is not a key and a value'],
  [['move', 'guide', '../elsewhere'], 2, 'is outside the project'],
])('%j speaks of flags, and writes nothing', (args, status, words) => {
  const project = classic();
  const result = project.run(args);
  expect(result.status).toBe(status);
  expect(result.stdout + result.stderr).toContain(words);
  expect(project.git('status', '--porcelain')).toBe('');
});

test('a folder with the name of a command is linted as a path, and the bare word is the command', () => {
  const project = tempRepository();
  project.copyFixture('classic/clean', 'add');
  project.commit();
  expect(project.run(['./add', '--format', 'json']).json().modules).toMatchObject([{ path: 'add/src' }]);
  expect(project.run(['add', 'agent:clerk', '--format', 'json']).json().status).toBe('applied');
});

test('the mistakes in a plan are a list in JSON, each with its place', () => {
  const project = classic();
  const errorsIn = (input) => project.run(['apply-plan', '-', '--format', 'json'], { input }).json().errors;
  expect(
    errorsIn('operations:\n  - op: rename\n    target: guide\n  - op: remove\n    target: guide\n    reasn: Old\n'),
  ).toMatchObject([
    { place: 'stdin:2:5', file: 'stdin', line: 2, column: 5, message: expect.stringContaining('lacks the key to') },
    { line: 6, hint: 'Did you mean reason?' },
  ]);
  expect(errorsIn('operations:\n  - op: remove\n    target: gide\n')).toMatchObject([
    { line: 2, message: 'There is no gide.', hint: 'Did you mean guide?' },
  ]);
});

describe('a bare name', () => {
  const files = exampleFiles('classic');

  test.each([
    ['guide', 'agent:guide'],
    ['plan-trip', 'workflow:plan-trip'],
    ['step-02-route', 'step:plan-trip/step-02-route'],
    ['plan-trip/step-02-route', 'step:plan-trip/step-02-route'],
    ['trip', 'module:trip'],
  ])('%s is the target %s', (target, label) => {
    expect(planned(files, { op: 'set', target, path: 'vintage', value: 'x' }).steps[0].label).toBe(label);
  });

  test('gives way to a file of that name, and makes one for `write`', () => {
    const replace = { op: 'replace', target: 'guide', find: 'old', with: 'new' };
    expect(planned({ ...files, guide: 'old' }, replace).changed).toEqual(['guide']);
    expect(planned(files, { op: 'write', target: 'guide', content: 'new' }).changed).toEqual(['guide']);
  });

  test('is refused when two things have it', () => {
    const operations = [
      { op: 'add', target: 'workflow:guide' },
      { op: 'remove', target: 'guide' },
    ];
    expect(() => planned(files, operations)).toThrow(
      expect.objectContaining({ hint: 'Write agent:guide or workflow:guide.' }),
    );
  });

  test.each([
    ['step-03-route', 'plan-trip/step-02-route'],
    ['itinerary', 'plan-trip/step-03-itinerary'],
    ['step:plan-trp/step-02-rout', 'step:plan-trip/step-02-route'],
    ['agent:plan-trip', 'workflow:plan-trip'],
  ])('%s is unknown, and near %s', (target, nearest) => {
    expect(() => planned(files, { op: 'remove', target })).toThrow(
      expect.objectContaining({ hint: `Did you mean ${nearest}?` }),
    );
  });
});

test('a mistyped command is blamed, and not its options', () => {
  const project = tempFolder({ 'src/a.md': 'A.\n' });
  expect(project.run(['renme', 'a', 'b', '--yes']).stderr).toMatch(/renme is neither a path.*Did you mean rename/s);
  expect(project.run(['src', '--yes']).stderr).toContain("unknown option '--yes'");
  expect(project.run(['undo', '--nope']).stderr).toContain("unknown option '--nope'");
});
