import { describe, expect, test } from 'vitest';
import { exampleFiles } from './support/plans.js';
import { tempRepository } from './support/project.js';
import { withBomAndCrlf } from './support/text.js';
import { FIRST, LAST, SECOND, STEPS } from './support/trip.js';

const GUIDE = 'src/agents/guide.agent.yaml';
const ENTRY = 'src/workflows/plan-trip/workflow.md';

function spoilt(format, file, from, to, dress = (text) => text) {
  const clean = exampleFiles(format);
  expect(clean[file]).toContain(from);
  const project = tempRepository({ ...clean, [file]: dress(clean[file].replace(from, to)) });
  return { project, mended: dress(clean[file]) };
}

test.each([
  ['letter case', 'classic', FIRST, 'step-02-route.md', 'Step-02-Route.md'],
  ['a wrong extension', 'classic', GUIDE, 'plan-trip/workflow.md', 'plan-trip/workflow.yaml'],
  ['a moved file', 'classic', LAST, '../templates/itinerary', '../itinerary'],
  ['a lost slash', 'classic', GUIDE, '}/_bmad/trip/', '}/_bmadtrip/'],
  ["a skill's name", 'skills', 'src/trip-plan/SKILL.md', 'name: trip-plan', 'name: plan'],
])('mends %s, keeps BOM and CRLF, and commits nothing', (_, format, file, from, to) => {
  const { project, mended } = spoilt(format, file, from, to, withBomAndCrlf);
  // BMAD's installer skips a skill that has a BOM, so that one error remains.
  const status = format === 'skills' ? 1 : 0;
  expect(project.run(['--fix'])).toMatchObject({ status, stderr: expect.stringContaining('Fixed 1 finding') });
  expect(project.read(file)).toBe(mended);
  expect(project.git('status', '--porcelain')).toBe(` M ${file}\n`);
  expect(project.run(['--fix']).stderr).toBe('');
});

test('quotes a YAML value, and then mends what that uncovers', () => {
  const file = 'src/trip-plan/SKILL.md';
  const { project } = spoilt('skills', file, 'name: trip-plan', 'name: plan\nnote: Ask: where to');
  expect(project.run(['--fix']).status).toBe(0);
  expect(project.read(file)).toMatch(/name: trip-plan\nnote: (["'])Ask: where to\1\n/);
});

test('leaves a note alone, unless its rule is raised', () => {
  const { project } = spoilt('classic', FIRST, 'description: Gather Wishes for the trip', 'description: Ask: where to');
  project.run(['--fix']);
  expect(project.git('status', '--porcelain')).toBe('');
  project.run(['--fix', '--preset', 'strict']);
  expect(project.read(FIRST)).toMatch(/description: (["'])Ask: where to\1/);
});

test("follows a renumbered heading's anchor", () => {
  const clean = exampleFiles('classic');
  const project = tempRepository({
    ...clean,
    [ENTRY]: `${clean[ENTRY]}\nSee [the rules](#2-rules).\n\n## 3. Rules\n\nBe kind.\n`,
  });
  project.run(['--fix']);
  expect(project.read(ENTRY)).toContain('(#3-rules)');
});

test('a likely typo stays a hint', () => {
  const { project } = spoilt('classic', FIRST, 'step-02-route', 'step-02-rout');
  expect(project.run(['--fix'])).toMatchObject({ status: 1, stdout: expect.stringContaining('Did you mean') });
  expect(project.git('status', '--porcelain')).toBe('');
});

test('--dry-run shows the diff, and the JSON and SARIF reports carry the fix', () => {
  const { project } = spoilt('classic', FIRST, 'step-02-route.md', 'Step-02-Route.md');
  expect(project.run(['--fix', '--dry-run']).stdout).toContain("+nextStepFile: './step-02-route.md'");
  expect(project.git('status', '--porcelain')).toBe('');
  expect(project.run(['--format', 'json']).json().findings.at(-1).fix.edits).toMatchObject([
    { text: './step-02-route.md' },
  ]);
  const result = project.run(['--format', 'sarif']).json().runs[0].results.at(-1);
  expect(result.fixes[0].artifactChanges[0].replacements[0].insertedContent.text).toBe('./step-02-route.md');
});

describe('a rename that git saw', () => {
  test.each(['--staged', '--changed'])('is followed with %s, and older faults are left', (mode) => {
    const { project } = spoilt('classic', GUIDE, '}/_bmad/trip/', '}/_bmadtrip/');
    project.git('branch', 'main');
    project.git('mv', SECOND, `${STEPS}/step-02-way.md`);
    project.run([mode, '--fix']);
    expect(project.read(FIRST)).toContain('./step-02-way.md');
    expect(project.git('diff', '--name-only')).toBe(`${FIRST}\n`);
  });

  test('is not followed by a plain run, which has no history to go by', () => {
    const project = tempRepository(exampleFiles('classic'));
    project.git('mv', SECOND, `${STEPS}/step-02-way.md`);
    expect(project.run(['--fix']).status).toBe(1);
    expect(project.git('diff', '--name-only')).toBe('');
  });
});

test('--staged --fix says what needs staging, and prints only what is still broken', () => {
  const project = tempRepository(exampleFiles('classic'));
  project.write({
    [GUIDE]: project.read(GUIDE).replace('}/_bmad/trip/', '}/_bmadtrip/'),
    [FIRST]: `${project.read(FIRST)}\nThen load \`./step-09-nowhere.md\`.\n`,
  });
  project.git('add', '-A');
  // The second run has nothing to mend, and the index is as broken as before.
  for (const told of ['Fixed 1 finding in 1 file.', '']) {
    const { status, stdout, stderr } = project.run(['--staged', '--fix']);
    expect(status).toBe(1);
    expect(stderr).toContain(told);
    expect(stderr).toMatch(new RegExp(`need staging.*\n  ${GUIDE}\n$`));
    expect(stdout).toContain('step-09-nowhere.md');
    expect(stdout).not.toMatch(/_bmadtrip|--fix/);
  }
  project.git('add', '-A');
  expect(project.run(['--staged', '--fix']).stderr).toBe('');
});
