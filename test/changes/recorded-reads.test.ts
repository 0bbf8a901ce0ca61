// A result is reused for as long as what it read is unchanged. So each read must be recorded, and no wider than it is.
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { RULES } from '../../rules/index.js';
import { DEFAULT_CONFIG, diskTree, memoryTree } from '../../src/index.js';
import { lintProject } from '../../src/lint/index.js';
import { componentsOf, Project } from '../../src/project/index.js';
import { withChanges } from '../../src/tree/index.js';
import { folderOf } from '../../src/util/index.js';
import { exampleFiles } from '../support/plans.js';
import { REPOSITORY } from '../support/project.js';
import { HOTEL_MODULE, SECOND } from '../support/trip.js';

const FILES = { 'trip/notes.md': 'Pack.', 'trip/days/monday.md': 'Leave.', 'hotel/rooms.md': 'Two.' };

function stateOf(changes, similar) {
  const files = Object.entries({ ...FILES, ...changes }).filter(([, text]) => text !== undefined);
  const tree = {
    ...memoryTree(Object.fromEntries(files)),
    kindOf: (path) => (changes[path] === 'link' ? 'link' : undefined),
    isNotExecutable: (path) => changes[path] !== 'program',
  };
  return new Project(tree, DEFAULT_CONFIG, { similar });
}

const ELSEWHERE = { 'hotel/keys.md': '' };

test.each([
  ['files.isFile', ({ files }) => files.isFile('trip/plan.md'), { 'trip/plan.md': '' }, { 'trip/map.md': '' }],
  [
    'files.isFolder',
    ({ files }) => files.isFolder('trip/days'),
    { 'trip/days/monday.md': undefined },
    { 'trip/days/x': '' },
  ],
  ['files.exists', ({ files }) => files.exists('car'), { 'car/fuel/cost.md': '' }, { 'cart.md': '' }],
  [
    'files.inAnyCase',
    ({ files }) => files.inAnyCase('trip/Plan.md') ?? '',
    { 'trip/PLAN.md': '' },
    { 'trip/map.md': '' },
  ],
  ['files.named', ({ files }) => files.named('plan.md'), { 'car/fuel/plan.md': '' }, { 'trip/map.md': '' }],
  ['files.children', ({ files }) => files.children('trip'), { 'trip/bags/red.md': '' }, { 'trip/days/friday.md': '' }],
  ['files.typosOf', ({ files }) => files.typosOf('trip', 'plan.md'), { 'trip/plans.md': '' }, { 'trip/map.md': '' }],
  ['files.below', ({ files }) => files.below('trip'), { 'trip/days/friday.md': '' }, ELSEWHERE],
  ['files.paths', ({ files }) => files.paths, ELSEWHERE, { 'trip/notes.md': 'Go.' }],
  ['documents.get', ({ documents }) => documents.get('trip/notes.md').text, { 'trip/notes.md': 'Go.' }, ELSEWHERE],
  [
    'documents.unreadable',
    ({ documents }) => documents.unreadable('trip/notes.md') ?? '',
    { 'trip/notes.md': '\0.' },
    ELSEWHERE,
  ],
  [
    'documents.isNotExecutable',
    ({ documents }) => documents.isNotExecutable('trip/notes.md'),
    { 'trip/notes.md': 'program' },
    ELSEWHERE,
  ],
  ['tree.read', ({ tree }) => tree.read('trip/notes.md').length, { 'trip/notes.md': 'Go.' }, ELSEWHERE],
  ['tree.paths', ({ tree }) => tree.paths, ELSEWHERE, { 'trip/notes.md': 'Go.' }],
  ['tree.kindOf', ({ tree }) => tree.kindOf('trip/notes.md') ?? '', { 'trip/notes.md': 'link' }, ELSEWHERE],
])('work that used %s is redone when its answer changes, and only then', (_read, read, change, otherChange) => {
  const first = stateOf({});
  const answer = first.resultOf('answer', () => read(first));
  const changed = stateOf(change, first);
  expect(read(changed)).not.toEqual(answer);
  expect(changed.resultOf('answer', () => read(changed))).toEqual(read(changed));
  expect(stateOf(otherChange, first).resultOf('answer', () => 'redone')).toEqual(answer);
});

test('only the pieces of a result that read a changed file are worked out again', () => {
  const worked = [];
  const lengthsIn = (project) =>
    project
      .resultOf('lengths', () =>
        project.piecesOf('lengths', ['a.md', 'b.md'], (file) => {
          worked.push(file);
          return project.files.isFile(file) ? project.documents.get(file).text.length : 0;
        }),
      )
      .map(({ value }) => value);
  const first = stateOf({ 'b.md': 'b' });
  expect(lengthsIn(first)).toEqual([0, 1]);
  const second = stateOf({ 'b.md': 'bb' }, first);
  expect(lengthsIn(second)).toEqual([0, 2]);
  // The whole still depends on what a reused piece looked for.
  expect(lengthsIn(stateOf({ 'a.md': 'aaa', 'b.md': 'bb' }, second))).toEqual([3, 2]);
  expect(worked).toEqual(['a.md', 'b.md', 'b.md', 'a.md']);
});

/** The components whose references or rules are worked out again once a file is written. A module's rest is its root. */
function redoneAfter(before, path, text) {
  const tree = withChanges(before.tree, [{ path, after: Buffer.from(text) }]);
  const after = new Project(tree, DEFAULT_CONFIG, { similar: before });
  lintProject(RULES, after, DEFAULT_CONFIG);
  const keys = Project.resultsOf(after).redone.filter((key) => /^(?:component rules|references)/.test(key));
  return [...new Set(keys.map((key) => key.split('\0').at(-1)))];
}

function linted(tree) {
  const project = new Project(tree, DEFAULT_CONFIG);
  lintProject(RULES, project, DEFAULT_CONFIG);
  return project;
}

test('an edit that leaves its summaries equal lints no other component', () => {
  const files = { ...exampleFiles('classic'), ...HOTEL_MODULE };
  const redone = redoneAfter(linted(memoryTree(files)), SECOND, `${files[SECOND]}\nThank the user.\n`);
  expect(redone).toEqual([folderOf(folderOf(SECOND))]);
});

// This fails when a rule about one skill or workflow lists all of a module's files. `component.files` lists its own.
test.each(['bmod', 'classic', 'classic-installed', 'registry', 'skills', 'skills-installed'])(
  'in the %s format, a new file lints no other skill or workflow',
  (format) => {
    const before = linted(diskTree(join(REPOSITORY, 'fixtures', format, 'clean')));
    const folders = before.modules.flatMap(componentsOf).flatMap(({ folder }) => folder ?? []);
    expect(folders).not.toEqual([]);
    for (const folder of folders) {
      const redone = redoneAfter(before, `${folder}/thoughts.md`, '# Thoughts\n');
      expect(redone.filter((other) => folders.includes(other))).toEqual([folder]);
    }
    expect(redoneAfter(before, 'elsewhere/server.js', '').filter((other) => folders.includes(other))).toEqual([]);
  },
);
