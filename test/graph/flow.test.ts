import fc from 'fast-check';
import { expect, test } from 'vitest';
import { lint, memoryTree } from '../../src/index.js';
import { cyclicGroups, shortestPath } from '../../src/util/cycles.js';
import { tempFolder } from '../support/project.js';
import { alarmsIn, FIRST_STEP, findingsIn, LAST_STEP, stepFile, TWO_STEPS } from './support.js';

const endingWith = (body) => ({ ...TWO_STEPS, [LAST_STEP]: `${stepFile('Book')}\n${body}\n` });
const rulesIn = (files) => findingsIn(files).map(({ rule }) => rule);

test.each([
  ['Read fully and follow `./step-01-ask.md`.', ['CYC-001']],
  ["After the user selects 'C', load `./step-01-ask.md`.", ['CYC-001']],
  ['If the flight is sold out, load `./step-01-ask.md`.', ['CYC-002']],
  ['If it fails:\n\n- Tell the user.\n- Load `./step-01-ask.md`.', ['CYC-002']],
  ['- **Sold out** — tell the user why. Then load `./step-01-ask.md`.', ['CYC-002']],
  ['The dates were settled in `./step-01-ask.md`.', []],
  ['Do not load `./step-01-ask.md` again.', []],
])('a hand-off back in prose: %s', (body, rules) => expect(rulesIn(endingWith(body))).toEqual(rules));

test('a side exit softens a loop through prose, but not one of next keys', () => {
  const exit = 'doneStepFile: ./step-03-pay.md';
  const withLast = (text) =>
    alarmsIn({ ...TWO_STEPS, [LAST_STEP]: text, 'src/plan/steps/step-03-pay.md': stepFile('Pay') });
  expect(withLast(stepFile('Book', 'nextStepFile: ./step-01-ask.md', exit))).toEqual(['error CYC-001']);
  expect(withLast(`${stepFile('Book', exit)}\nLoad ./step-01-ask.md.\n`)).toEqual([]);
  expect(withLast(stepFile('Book', 'nextStepFile: ./step-02-book.md', exit))).toEqual([]);
});

test('self and parent pointers are no loop', () => {
  const last = stepFile('Book', 'thisStepFile: ./step-02-book.md', 'workflowFile: ../SKILL.md');
  expect(rulesIn({ ...TWO_STEPS, [LAST_STEP]: last })).toEqual([]);
});

test('every endless loop is printed as a path, even while another reference is broken', () => {
  const files = {
    ...TWO_STEPS,
    [LAST_STEP]: stepFile('Book', 'nextStepFile: ./step-01-ask.md', 'formTemplate: ./gone.md'),
    'src/plan/steps/step-03-pay.md': stepFile('Pay', 'nextStepFile: ./step-03-pay.md'),
  };
  expect(findingsIn(files).flatMap(({ rule, message }) => (rule === 'CYC-001' ? message : []))).toEqual([
    'These steps hand off in a circle: step-01-ask → step-02-book → step-01-ask.',
    'These steps hand off in a circle: step-03-pay → step-03-pay.',
  ]);
});

test('an annotated loop is no finding, and is listed as intentional', () => {
  const annotation = 'circular_reference: { allowed: true, reason: Sold out, max_iterations: 3 }';
  const project = tempFolder({
    ...TWO_STEPS,
    [LAST_STEP]: stepFile('Book', 'nextStepFile: ./step-01-ask.md', annotation),
  });
  expect(project.run().stdout).toContain(
    'Intentional loop: step-01-ask → step-02-book → step-01-ask (Sold out, at most 3 times)',
  );
  const report = project.run(['--format', 'json']).json();
  expect(report.summary).toMatchObject({ errors: 0, warnings: 0 });
  expect(report.modules[0].intentionalLoops).toEqual([
    { file: LAST_STEP, steps: [FIRST_STEP, LAST_STEP], reason: 'Sold out', maxIterations: 3 },
  ]);
});

test('a mistyped hand-off is one finding, and its step is not also unreachable', () => {
  expect(alarmsIn({ ...TWO_STEPS, [FIRST_STEP]: stepFile('Ask', 'nextStepFile: ./step-02-bok.md') })).toEqual([
    'error WFL-103',
  ]);
});

test('a step is unreachable when its number leads to its twin', () => {
  const files = { ...endingWith('This is step-02.'), 'src/plan/steps/step-02-reserve.md': stepFile('Reserve') };
  expect(findingsIn(files)).toMatchObject([{ rule: 'REF-008', file: 'src/plan/steps/step-02-reserve.md' }]);
});

test('a ring of 3,000 steps is one loop', () => {
  const name = (index) => `step-${String(index % 3000).padStart(4, '0')}-go.md`;
  const ring = Array.from({ length: 3000 }, (_, index) => [
    `src/plan/ring-steps/${name(index)}`,
    stepFile('Go', `nextStepFile: ./${name(index + 1)}`),
  ]);
  const { findings } = lint(memoryTree({ ...TWO_STEPS, ...Object.fromEntries(ring) }));
  expect(findings.filter(({ rule }) => rule === 'CYC-001')).toMatchObject([
    { message: expect.stringContaining('(2991 more)') },
  ]);
});

test('two nodes share a cyclic group exactly when each can reach the other', () => {
  const nodes = [0, 1, 2, 3, 4, 5];
  const node = fc.constantFrom(...nodes);
  const property = fc.property(fc.array(fc.tuple(node, node), { maxLength: 12 }), (edges) => {
    const successors = (from) => edges.filter(([tail]) => tail === from).map(([, head]) => head);
    const reaches = (from, to) => successors(from).some((next) => shortestPath(next, to, successors).length > 0);
    const groups = cyclicGroups(nodes, successors);
    for (const a of nodes) {
      for (const b of nodes) {
        expect(groups.some((group) => group.includes(a) && group.includes(b))).toBe(reaches(a, b) && reaches(b, a));
      }
    }
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});
