import fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyPlans } from '../src/engine/apply.js';
import { lint } from '../src/index.js';
import { DEFAULT_CONFIG as config } from '../src/lint/config.js';
import { Project } from '../src/project/project.js';
import { parsePlan } from '../src/refactor/parse-plan.js';
import { diskTree } from '../src/tree/disk.js';
import { memoryTree } from '../src/tree/memory.js';
import { UserError } from '../src/util/errors.js';
import { BMAD_FORMATS, withCrlf } from './support/adding.js';
import { exampleFiles, filesOf, planned } from './support/plans.js';
import { tempFolder } from './support/project.js';

const word = fc.constantFrom('scout', 'ferry', 'café', 'guide', 'plan-trip', 'step-02-way', '../out', 'a b');
const text = fc.constantFrom('Plain words.', 'Say: "no" # or \'yes\'', 'Load `./missing.md`.', '', '- [a\n\nb');

/** An example module that has grown by some agents and workflows. */
const modules = fc
  .record({
    format: fc.constantFrom(...BMAD_FORMATS),
    steps: fc.array(fc.subarray(['ask', 'draft', 'check', 'send']), { maxLength: 2 }),
    hasClerk: fc.boolean(),
    isCrlf: fc.boolean(),
  })
  .map(({ format, steps, hasClerk, isCrlf }) => {
    const module = format.startsWith('v4') ? 'bmad-core' : 'trip';
    const workflows = steps.map((each, index) => ({ op: 'add', target: `workflow:extra-${index}`, steps: each }));
    const clerk = { op: 'add', target: 'agent:clerk', menu: steps.length > 0 ? ['extra-0'] : undefined };
    const { files } = planned(exampleFiles(format), [...workflows, ...(hasClerk ? [clerk] : [])], { module });
    return isCrlf ? withCrlf(files) : files;
  });

function operationsOn(files) {
  const { modules } = new Project(memoryTree(files), config);
  const workflows = modules.flatMap((module) => module.workflows);
  const components = [
    ...modules.flatMap((module) => module.agents),
    ...workflows,
    ...workflows.flatMap(({ steps }) => steps),
  ];
  const target = fc.oneof(
    fc.constantFrom(...components.map(({ file }) => file)),
    fc.constantFrom(...Object.keys(files)),
  );
  const workflow = fc.constantFrom(...workflows.map(({ name }) => name));
  const op = (name, fields) => fc.record({ op: fc.constant(name), target, ...fields });
  return fc.oneof(
    op('rename', { to: word }),
    op('remove', { references: fc.constantFrom('refuse', 'remove', 'keep') }),
    op('move', { to: fc.constantFrom(...modules.map(({ root }) => `${root}/workflows/more`), 'docs') }),
    op('duplicate', { to: word, mode: fc.constantFrom('clone', 'template', 'derive') }),
    op('reorder', {
      target: workflow.map((name) => `workflow:${name}`),
      order: fc.shuffledSubarray([1, 2, 3], { minLength: 3 }),
    }),
    op('add', { target: fc.tuple(workflow, word).map((parts) => `step:${parts.join('/')}`), content: text }),
    op('set', { path: fc.constantFrom('description', 'name', 'persona.role', 'nextStepFile'), value: text }),
    op('unset', { path: fc.constantFrom('description', 'nextStepFile') }),
    op('replace', { find: fc.constantFrom('step-02', 'trip', '---'), with: word, count: fc.constant('all') }),
    op('section', { heading: fc.constantFrom('Goal', 'Next'), action: fc.constant('append'), content: text }),
    op('write', { content: text }),
  );
}

test('an applied plan adds no error, and a refused one changes nothing', async () => {
  const cases = modules.chain((files) =>
    fc.tuple(fc.constant(files), fc.array(operationsOn(files), { minLength: 1, maxLength: 2 })),
  );
  const seen = { applied: 0, refused: 0, invalid: 0, unchanged: 0 };
  const property = fc.asyncProperty(cases, async ([files, operations]) => {
    const { root } = tempFolder(files);
    const load = () => new Project(diskTree(root), config);
    const options = { root, config, load, yes: true, mode: 'yolo', clock: () => new Date() };
    const { status } = await applyPlans([parsePlan(JSON.stringify({ operations }))], options).catch((error) => {
      if (error instanceof UserError) return { status: 'invalid' };
      throw error;
    });
    seen[status] += 1;
    // The modules start with no error, so this needs none of the comparison that the validation relies on.
    if (status === 'applied')
      expect(lint(diskTree(root)).findings.filter(({ severity }) => severity === 'error')).toEqual([]);
    else expect(filesOf(diskTree(root))).toEqual(files);
  });
  await fc.assert(property, {
    seed: Number(process.env.SEED ?? 4),
    numRuns: Number(process.env.RUNS ?? 150),
    endOnFailure: true,
  });
  expect(Math.min(seen.applied, seen.refused, seen.invalid)).toBeGreaterThan(5);
});
