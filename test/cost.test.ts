import { estimateTokenCount } from 'tokenx';
import { describe, expect, test } from 'vitest';
import { DEFAULT_CONFIG, memoryTree, parseConfig } from '../src/index.js';
import { compareStates } from '../src/lint/compare.js';
import { changedCosts, costOf, Project, runnablesOf } from '../src/project/index.js';
import { changed, fixtureFiles, lintFiles } from './support/findings.js';
import { tempFolder } from './support/project.js';
import { withBomAndCrlf } from './support/text.js';

const words = (count) => `${'word '.repeat(count)}\n\n`;
const skill = (body, name = 'book', more = '') =>
  `---\nname: ${name}\ndescription: Books a trip. Use when asked to.\n${more}---\n\n${body}\n`;
const go = (name) => `If it is needed, read fully and follow \`./${name}.md\`.\n\n`;
const load = (name) => `Load \`references/${name}.md\`.\n\n`;
const inBook = (files) => Object.fromEntries(Object.entries(files).map(([path, text]) => [`trip/book/${path}`, text]));
const projectOf = (files) => new Project(memoryTree(files), DEFAULT_CONFIG);

function costIn(files, name = 'book') {
  const project = projectOf(files);
  const runnables = project.modules.flatMap((module) => runnablesOf(module));
  return costOf(
    project,
    runnables.find((runnable) => runnable.name === name),
  );
}

const namesIn = (files) => files.map(({ path }) => path.replace(/.*\/|\.\w+$/g, '')).sort();
const counted = (files) => namesIn(costIn(inBook(files)).files).join(' ');

const BRANCHES = {
  'SKILL.md': skill(go('step-1')),
  'step-1.md': go('step-2a') + go('step-2b') + load('fares'),
  'step-2a.md': words(50) + go('step-3'),
  'step-2b.md': words(200) + go('step-3'),
  'step-3.md': load('fares'),
  'references/fares.md': words(100),
};

describe('a run', () => {
  test('goes on to the workflow that a renderer prints, which the skill does not name', () => {
    const { files } = costIn(fixtureFiles('bmod/clean'), 'garden-plan-beds');
    expect(namesIn(files.filter(({ entry }) => entry))).toEqual(['SKILL', 'customize', 'workflow']);
    expect(namesIn(files)).toEqual(expect.arrayContaining(['step-01-measure', 'step-03-write', 'plan-template']));
  });

  test('takes the heavier branch, and counts a file once', () => {
    const { entry, run } = costIn(inBook(BRANCHES));
    const { 'step-2a.md': _, ...onPath } = BRANCHES;
    expect(entry).toBe(estimateTokenCount(BRANCHES['SKILL.md']));
    expect(run).toBe(Object.values(onPath).reduce((sum, text) => sum + estimateTokenCount(text), 0));
  });

  test('costs the same with a BOM and CRLF', () => {
    const saved = Object.entries(BRANCHES).map(([path, text]) => [path, withBomAndCrlf(text)]);
    expect(costIn(inBook(Object.fromEntries(saved)))).toEqual(costIn(inBook(BRANCHES)));
  });

  test.each([
    ['takes both branches of a loop', { 'step-3.md': go('step-1') }, 'SKILL fares step-1 step-2a step-2b step-3'],
    [
      'weighs what a branch loads',
      { 'step-2a.md': load('visas') + go('step-3'), 'references/visas.md': words(400) },
      'SKILL fares step-1 step-2a step-3 visas',
    ],
    [
      'gives a branch no weight for a file that is loaded anyway',
      { 'step-2a.md': load('fares') + go('step-3'), 'references/fares.md': words(400) },
      'SKILL fares step-1 step-2b step-3',
    ],
  ])('%s', (_, changes, expected) => expect(counted({ ...BRANCHES, ...changes })).toBe(expected));

  test('goes through steps that name no next one in order', () => {
    const files = {
      'SKILL.md': skill('Do the steps in order.'),
      'steps/step-1.md': words(5),
      'steps/step-2.md': words(5),
    };
    expect(counted(files)).toBe('SKILL step-1 step-2');
  });

  const FILES = { 'references/air.md': words(90), 'references/sea.md': words(10), 'scripts/fare.py': words(9) };
  test.each([
    ['all that is named in prose', 'See `references/air.md` and `references/sea.md`.', 'SKILL air sea'],
    [
      'one row of a table',
      '| By | File |\n|---|---|\n| Sea | `references/sea.md` |\n| Air | `references/air.md` |',
      'SKILL air',
    ],
    ['one arrow of a line', 'Load it: ship → `references/sea.md`, plane → `references/air.md`.', 'SKILL air'],
    ['no script', 'Run `scripts/fare.py`.', 'SKILL'],
    ['nothing that a subagent reads', 'Have a subagent read `references/air.md`.', 'SKILL'],
  ])('loads %s', (_, body, expected) => expect(counted({ ...FILES, 'SKILL.md': skill(body) })).toBe(expected));

  test('loads an index, and not all that it lists', () => {
    const index = 'id,file\nair,references/air.md\nsea,references/sea.md\n';
    expect(counted({ ...FILES, 'SKILL.md': skill('Load `./index.csv`.'), 'index.csv': index })).toBe('SKILL index');
  });
});

describe('an entry', () => {
  test("has the workflow that it hands over to, and the values of the skill's settings", () => {
    const settings = '[workflow]\nseat = "window"\n';
    const opening = {
      'SKILL.md': skill('Follow `./workflow.md`.'),
      'workflow.md': go('step-1'),
      'customize.toml': settings,
    };
    const { entry } = costIn(
      inBook({ ...opening, 'customize.toml': `# ${words(50)}${settings}`, 'step-1.md': words(9) }),
    );
    expect(entry).toBe(Object.values(opening).reduce((sum, text) => sum + estimateTokenCount(text), 0));
  });

  test('of a classic workflow has its instructions', () => {
    const { files } = costIn(fixtureFiles('classic/clean'), 'pack-bags');
    expect(namesIn(files.filter(({ entry }) => entry))).toEqual(['instructions', 'workflow']);
  });
});

test('a change lists the components that it makes heavier, adds or removes', () => {
  const others = Object.fromEntries(['pack', 'rest'].map((name) => [`trip/${name}/SKILL.md`, skill('Do it.', name)]));
  const before = { ...inBook(BRANCHES), ...others };
  const changes = {
    'trip/book/step-3.md': words(300),
    'trip/pack/SKILL.md': null,
    'trip/go/SKILL.md': skill(words(30), 'go'),
  };
  const [base, project] = [before, changed(before, changes)].map(projectOf);
  const costs = changedCosts({ base, project, changed: Object.keys(changes), renames: new Map() });
  expect(costs.map(({ before, after }) => [before?.name, after?.name])).toEqual([
    ['book', 'book'],
    [undefined, 'go'],
    ['pack', undefined],
  ]);
});

describe('budgets', () => {
  const found = (files, config = '') =>
    lintFiles(files, parseConfig(config))
      .findings.filter(({ rule }) => rule.startsWith('CST'))
      .map(({ rule, severity }) => `${rule} ${severity}`);
  const many = (more) =>
    Object.fromEntries(
      Array.from({ length: 10 }, (_, n) => [
        `trip/s${n}/SKILL.md`,
        skill('Go.', `s${n}`, more).replace('Books', 'x'.repeat(900)),
      ]),
    );

  test("a listing over a host's budget gets one note, unless a budget is set", () => {
    expect(found(many())).toEqual(['CST-001 note']);
    expect(found(many(), 'budgets: { listing: 9000 }')).toEqual(['CST-001 warning']);
    expect(found(many(), 'budgets: { listing: 15000 }')).toEqual([]);
    expect(found(many('disable-model-invocation: true\n'))).toEqual([]);
  });

  test('a listing that was over its budget is no new finding when another description becomes the longest', () => {
    const config = parseConfig('budgets: { listing: 9000 }');
    const longer = { 'trip/s7/SKILL.md': skill('Go.', 's7').replace('Books', 'x'.repeat(950)) };
    const [before, after] = [many(), { ...many(), ...longer }].map((files) =>
      lintFiles(files, config).findings.filter(({ rule }) => rule === 'CST-001'),
    );
    expect(after[0].file).not.toBe(before[0].file);
    expect(compareStates(before, after)).toEqual({ introduced: [], existing: after, resolved: [] });
  });

  test('a run may reach its budget and not pass it', () => {
    const { run } = costIn(inBook(BRANCHES));
    expect(found(inBook(BRANCHES), `budgets: { run: ${run} }`)).toEqual([]);
    expect(found(inBook(BRANCHES), `budgets: { run: ${run - 1} }`)).toEqual(['CST-002 warning']);
  });
});

test('the command gives JSON, a table with the heaviest file first, and a way out of a bad target', () => {
  const folder = tempFolder({
    ...inBook(BRANCHES),
    'trip/pack/SKILL.md': skill('Pack.', 'pack'),
    'notes.txt': 'Notes',
  });
  const { entry, run, module } = costIn(inBook(BRANCHES));
  const listed = 'book Books a trip. Use when asked to.';
  expect(folder.run(['cost', 'book', '--format', 'json']).json()).toEqual({
    version: 1,
    listing: { characters: listed.length, tokens: estimateTokenCount(listed) },
    components: [{ name: 'book', module, entry, run }],
  });
  expect(folder.run(['cost']).stdout).toMatch(
    /█{20} .* book\n.* pack\n\n.*File\n.*█{20} .*step-2b\.md\n[\s\S]*estimates/,
  );
  expect(folder.run(['cost', 'notes.txt'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('holds no skill'),
  });
});
