import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { changed, fixtureFiles, graded, lintFiles, withFix } from '../support/findings.js';

const SKILLS = fixtureFiles('skills/clean');
const CLASSIC = fixtureFiles('classic/clean');
const SETTINGS = 'src/trip-plan/settings.yaml';
const GUIDE = 'src/agents/guide.agent.yaml';

/** The file of the only finding, once that finding's fix has left the module clean. */
function fixed(files) {
  const { findings } = lintFiles(files);
  expect(findings).toHaveLength(1);
  const [{ file, fix }] = findings;
  const text = withFix(files[file], fix);
  expect(lintFiles({ ...files, [file]: text }).findings).toEqual([]);
  return text;
}

describe('a fix keeps the text that was meant', () => {
  test.each([
    ['a: Plan: by rail', { a: 'Plan: by rail' }],
    ['a: Say "go": then \\ wait', { a: 'Say "go": then \\ wait' }],
    ['a: {user_name}/notes', { a: '{user_name}/notes' }],
    ['a: {user_name}', { a: '{user_name}' }],
    ['a: {{city}}', { a: '{{city}}' }],
    ["a: 'Don\\'t run'", { a: "Don't run" }],
    ['a: `code` first', { a: '`code` first' }],
    ['a: **Bold** first', { a: '**Bold** first' }],
    ['a: One: two\nb: @three', { a: 'One: two', b: '@three' }],
    ['a:\n  - STEP 1.5: Check: then ask', { a: [{ 'STEP 1.5': 'Check: then ask' }] }],
    ['a:\n  - "*help" - Show: the commands', { a: ['"*help" - Show: the commands'] }],
  ])('in %j', (text, meant) => {
    expect(parse(fixed({ ...SKILLS, [SETTINGS]: `${text}\n` }))).toEqual(meant);
  });

  test("in an agent's list of sentences", () => {
    const text = fixed(changed(CLASSIC, { [GUIDE]: [/- Leave room.*/, '- Go slowly: leave room.'] }));
    expect(parse(text).agent.persona.principles).toEqual(['Go slowly: leave room.']);
  });

  test.each(['name: packing', "name: 'packing' # old"])('in the skill name %j', (line) => {
    const text = fixed(changed(SKILLS, { 'src/trip-pack/SKILL.md': ['name: trip-pack', line] }));
    expect(text).toContain(`\n${line.replace('packing', 'trip-pack')}\n`);
  });
});

test.each(['a: One: two # or a comment', "a: 'It's late'", 'a: "Say "go" now"', 'a:\n\tb: 1'])(
  '%j could be meant in several ways, so it has a hint and no fix',
  (text) => {
    const [finding] = lintFiles({ ...SKILLS, [SETTINGS]: `${text}\n` }).findings;
    expect(finding).toMatchObject({ rule: 'SYN-001', hint: expect.any(String) });
    expect(finding.fix).toBeUndefined();
  },
);

test('an unquoted placeholder is an error only in a required field', () => {
  const found = (change) => graded(lintFiles(changed(SKILLS, { 'src/module.yaml': change })));
  expect(found(['name: Trip Planner', 'name: {project_name}'])).toEqual(['SYN-006 error']);
  expect(found([/$/, 'header: {project_name}\n'])).toEqual(['SYN-006 note']);
});

test('ragged rows are listed one by one, unless most of the table is wrong alike', () => {
  const messages = (rows) =>
    lintFiles({ ...SKILLS, 'src/data/cities.csv': `a,b,c\n${rows}` }).findings.map(({ message }) => message);
  expect(messages('1,2\n'.repeat(6) + '1,2,3\n'.repeat(6))).toHaveLength(6);
  expect(messages(`${'1,2\n'.repeat(6)}1,2,3,4\n`)).toEqual([
    '6 of the 7 rows have 2 cells, and the header has 3.',
    'The row has 4 cells, and the header has 3.',
  ]);
});

describe('AGT-009', () => {
  test.each([
    ["the builder's sidecar keys", ['    hasSidecar', '    sidecar-folder: guide-sidecar\n    hasSidecar'], ['note']],
    ["the first alphas' *help", [/$/, '    - trigger: "*help"\n      description: Help\n'], ['note', 'note']],
    ['any other item with no target', [/$/, '    - trigger: rest\n      description: Rest\n'], ['error']],
  ])('grades %s', (_, change, severities) => {
    const files = changed(CLASSIC, { [GUIDE]: change });
    expect(graded(lintFiles(files))).toEqual(severities.map((severity) => `AGT-009 ${severity}`));
    expect(graded(lintFiles(files, { preset: 'strict' }))).toEqual(severities.map(() => 'AGT-009 error'));
  });

  test('suggests a key for a slip, but not for another short word', () => {
    const hintFor = (key) => lintFiles(changed(CLASSIC, { [GUIDE]: [/$/, `      ${key}: x\n`] })).findings[0].hint;
    expect(hintFor('tmlp')).toBe('Did you mean tmpl?');
    expect(hintFor('type')).toMatch(/^The known keys are/);
  });
});

test('the workflow.yaml of a skill needs no name of its own', () => {
  expect(graded(lintFiles({ ...SKILLS, 'src/trip-pack/workflow.yaml': 'pace: slow\n' }))).toEqual([]);
});
