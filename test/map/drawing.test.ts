import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { DEFAULT_CONFIG } from '../../src/lint/config.js';
import { Project } from '../../src/project/index.js';
import { choicesIn, mapOf, sceneOf, withMarks } from '../../src/report/index.js';
import { memoryTree } from '../../src/tree/memory.js';
import { exampleFiles } from '../support/plans.js';
import { tempRepository } from '../support/project.js';
import { FIRST, LAST, SECOND } from '../support/trip.js';

const WIDE = { width: 1240, height: 700, isUnfolded: false };
const NARROW = { width: 600, height: 700, isUnfolded: false };

function mapFor(files) {
  const project = new Project(memoryTree(files), DEFAULT_CONFIG);
  return mapOf(project, project.modules);
}
const itemIn = (map, name) => map.nodes.find(({ label }) => label === name);
const stepName = (number) => `step-${String(number).padStart(2, '0')}-work`;
const skill = (name, body) => `---\nname: ${name}\ndescription: Does it. Use when asked.\n---\n\n${body}\n`;

/** A chain of steps, with a resume step that leads to each. `jumps` are further hand-offs, as pairs of numbers. */
function chain(length, jumps = []) {
  const numbers = Array.from({ length }, (_, index) => index + 1);
  const textOf = (number) =>
    [
      `# Step ${number}`,
      'Invoke the `ask-around` skill.',
      ...(number === 1 ? ['If a draft exists, load `./step-01b-continue.md`.'] : []),
      ...jumps.filter(([from]) => from === number).map(([, to]) => `If it fails, load \`./${stepName(to)}.md\`.`),
      ...(number < length ? [`Read fully and follow \`./${stepName(number + 1)}.md\`.`] : []),
    ].join('\n\n');
  return {
    'ask-around/SKILL.md': skill('ask-around', 'Ask.'),
    'bake/SKILL.md': skill('bake', `Read fully and follow \`./steps/${stepName(1)}.md\`.`),
    'bake/steps/step-01b-continue.md': numbers
      .slice(1)
      .map((number) => `- If step ${number - 1} is done, load \`./${stepName(number)}.md\`.\n`)
      .join(''),
    ...Object.fromEntries(numbers.map((number) => [`bake/steps/${stepName(number)}.md`, textOf(number)])),
  };
}

/** A bend stays within the rectangle of its two ends, so it is enough to keep those rectangles off the boxes. */
function expectClear({ boxes, arrows }) {
  const overlaps = (a, b) =>
    a.x + 0.5 < b.x + b.width && b.x + 0.5 < a.x + a.width && a.y + 0.5 < b.y + b.height && b.y + 0.5 < a.y + a.height;
  const stretches = arrows.flatMap(({ points }) =>
    points.slice(1).map((to, index) => {
      const from = points[index];
      const [width, height] = [Math.abs(to.x - from.x), Math.abs(to.y - from.y)];
      return { x: Math.min(from.x, to.x), y: Math.min(from.y, to.y), width, height };
    }),
  );
  const covered = boxes.filter((box) =>
    [...boxes, ...stretches].some((other) => other !== box && overlaps(box, other)),
  );
  expect(covered).toEqual([]);
}

describe('the steps of a skill', () => {
  test('stand in a straight line, with resume routes and common calls folded until asked for', () => {
    const map = mapFor(chain(12));
    const [folded, whole] = [false, true].map((isUnfolded) =>
      sceneOf(map, itemIn(map, 'bake'), { ...WIDE, isUnfolded }),
    );
    for (const { boxes } of [folded, whole]) {
      const line = boxes.filter(({ id }) => !id.includes('continue'));
      expect(line).toHaveLength(13);
      expect(new Set(line.map(({ x, width }) => x + width / 2)).size).toBe(1);
      expect(line.map(({ y }) => y)).toEqual(line.map(({ y }) => y).sort((a, b) => a - b));
    }
    const calls = ({ boxes }) => boxes.flatMap(({ notes }) => notes).filter(({ id }) => id === 'ask-around/SKILL.md');
    expect([folded.arrows.length, calls(folded).length, folded.folded]).toEqual([13, 0, 11 + 12]);
    expect([whole.arrows.length, calls(whole).length, whole.folded]).toEqual([13 + 11, 12, 0]);
  });

  test('never hide an arrow or each other, and fit a narrow window', () => {
    const step = fc.integer({ min: 1, max: 15 });
    const jumps = fc.array(fc.tuple(step, step), { maxLength: 10 });
    const holds = (pairs, viewing, isUnfolded) => {
      const map = mapFor(chain(15, pairs));
      const scene = sceneOf(map, itemIn(map, 'bake'), { ...viewing, isUnfolded });
      expectClear(scene);
      expect(scene.width * 0.8).toBeLessThanOrEqual(viewing.width);
    };
    fc.assert(fc.property(jumps, fc.constantFrom(WIDE, NARROW), fc.boolean(), holds), { seed: 27, numRuns: 12 });
  });

  test('show a broken resume route although the others are folded', () => {
    const files = chain(5);
    files['bake/steps/step-01b-continue.md'] += '\nIf it is cold, load `./step-09-gone.md`.\n';
    const map = mapFor(files);
    const { arrows } = sceneOf(map, itemIn(map, 'bake'), WIDE);
    expect(arrows.filter(({ edge }) => edge.from.includes('continue')).map(({ edge }) => edge.broken)).toEqual([true]);
  });
});

test.each(['classic', 'skills', 'v4', 'bmod', 'codemachine', 'skills-installed'])(
  'the overview of a %s module has every agent and skill, and each of them can be drawn',
  (format) => {
    const map = mapFor(exampleFiles(format));
    const overview = sceneOf(map, undefined, WIDE);
    const choices = choicesIn(map);
    expect(choices.length).toBeGreaterThan(0);
    expect(overview.boxes.map(({ id }) => id)).toEqual(expect.arrayContaining(choices.map(({ id }) => id)));
    for (const scene of [overview, ...choices.map((item) => sceneOf(map, item, NARROW))]) expectClear(scene);
  },
);

test('an overview that is too large to read whole is as wide as the window, and grows downwards', () => {
  const skills = (count) =>
    mapFor(
      Object.fromEntries(Array.from({ length: count }, (_, n) => [`job-${n}/SKILL.md`, skill(`job-${n}`, 'Go.')])),
    );
  const [few, many] = [40, 400].map((count) => sceneOf(skills(count), undefined, NARROW));
  expect(few.height).toBeLessThanOrEqual(NARROW.height);
  expect(many.boxes).toHaveLength(400);
  expect(many.width * 0.8).toBeLessThanOrEqual(NARROW.width);
  expect(many.width).toBeGreaterThan(NARROW.width / 2);
});

describe('a change', () => {
  const clean = exampleFiles('classic');

  test('marks what it adds, removes and breaks, and not what it only renames', () => {
    const before = { ...chain(3), 'old/SKILL.md': skill('old', 'Wait.') };
    before['bake/steps/step-01-work.md'] += '\n\nHALT and wait for the user.\n';
    const { 'ask-around/SKILL.md': helper, 'bake/steps/step-03-work.md': _, ...rest } = chain(3);
    const after = { ...rest, 'ask-around/skill.md': helper, 'fresh/SKILL.md': skill('fresh', 'Go.') };
    const renames = new Map([['ask-around/SKILL.md', 'ask-around/skill.md']]);
    const map = withMarks(mapFor(after), mapFor(before), { changed: ['bake/steps/step-01-work.md'], renames }, 'main');
    const marksOf = (nodes) =>
      Object.fromEntries(nodes.filter(({ mark }) => mark).map(({ label, mark }) => [label, mark]));
    expect(marksOf(choicesIn(map))).toEqual({ bake: 'edited', fresh: 'added', old: 'removed' });
    const { nodes, edges } = itemIn(map, 'bake').steps;
    expect(marksOf(nodes)).toEqual({ 'step-01-work': 'edited', 'step-03-work': 'removed', 'step-03-work.md': 'added' });
    expect(nodes.filter(({ lostCheckpoint }) => lostCheckpoint).map(({ label }) => label)).toEqual(['step-01-work']);
    expect(edges.filter(({ broken }) => broken).map(({ mark }) => mark)).toEqual(['added', 'added']);
  });

  test('is drawn by the command against a branch', () => {
    const project = tempRepository(clean);
    project.git('branch', 'start');
    project.git('rm', '-q', LAST);
    project.write({ [FIRST]: `${clean[FIRST]}\nBe brief.\n` });
    const { stdout } = project.run(['graph', SECOND, '--format', 'svg', '--base', 'start']);
    expect(stdout).toMatch(/^<svg xmlns=/);
    for (const label of ['~ step-01-wishes', '>step-02-route', '− step-03-itinerary', '+ ✕ step-03-itinerary.md'])
      expect(stdout).toContain(label);
    expect(project.run(['graph', '--base', 'start'])).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('html'),
    });
    expect(project.run(['graph', '--format', 'html', '--base', 'nope']).stderr).toContain('nope is not a commit');
  });
});
