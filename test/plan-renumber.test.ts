import { describe, expect, it } from 'vitest';
import { planned } from './support/plans.js';

const AT = 'src/bake-bread/steps';
const capital = (word) => word[0].toUpperCase() + word.slice(1);
const stem = (words, index) => `step-0${index + 1}-${words[index]}`;
const upTo = (count) => Array.from({ length: count }, (_, index) => index + 1).join(', ');

/** A step as a careful author would write it at this place. */
function stepText(words, index, body = `## Work\n\nTalk about how to ${words[index]}.`) {
  const [word, next] = [words[index], words[index + 1] && capital(words[index + 1])];
  const counter = (number) => `Step ${number} of ${words.length}`;
  return `---
name: '${stem(words, index)}'
description: '${capital(word)}'
${next ? `nextStepFile: './${stem(words, index + 1)}.md'\n` : ''}outputFile: '{output_folder}/loaf.md'
---

# Step ${index + 1}: ${capital(word)}

**Progress: ${counter(index + 1)}**${next ? ` - Next: ${next}` : ''}

${body}

## Menu

[R] Revise
[C] Continue - Save and move to ${next ? `${next} (${counter(index + 2)})` : 'the end of the workflow'}

- IF C: Save \`stepsCompleted: [${upTo(index + 1)}]\` to \`{outputFile}\`
- ${next ? 'Load `{nextStepFile}`' : 'End the workflow'}
`;
}

const rows = (words, row, from = 1) =>
  words
    .map((_, index) => row(index))
    .slice(from)
    .join('\n');

/** The ways in which a resume step finds its place. */
const RESUMES = {
  numbers: (words) =>
    `# Resume\n\n${rows(words, (at) => `- If \`lastStep = ${at}\`, load \`./${stem(words, at)}.md\``)}
- If \`lastStep = ${words.length}\`, all is done

Say "Step {next} of ${words.length}". With \`lastStep = ${words.length}\`, offer a review.
`,
  names: (words) =>
    `# Resume\n\n${rows(words, (at) => `${at + 1}. ${capital(words[at])} (${stem(words, at)}) is done or not`, 0)}

${rows(words, (at) => `- After \`'${stem(words, at - 1)}'\`, load \`./${stem(words, at)}.md\``)}
- After \`'${stem(words, words.length - 1)}'\`, stop
`,
  variables: (words) =>
    `---\n${rows(words, (at) => `step0${at + 1}: './${stem(words, at)}.md'`)}\n---\n\n# Resume

${rows(words, (at) => `- Step ${at + 1}: ${capital(words[at])}`, 0)}

| Next step | File     |
| --------- | -------- |
${rows(words, (at) => `| ${at + 1}         | {step0${at + 1}} |`)}
`,
};

function workflow(words, resume = RESUMES.numbers, bodies = {}) {
  return {
    'src/module.yaml': 'code: bake\nname: Bakery\n',
    'src/bake-bread/SKILL.md': `---\nname: bake-bread\ndescription: Bakes a loaf.\n---\n\nRead and follow \`./steps/${stem(words, 0)}.md\`.\n`,
    [`${AT}/step-0${words.indexOf('weigh') + 1}b-resume.md`]: resume(words),
    ...Object.fromEntries(words.map((word, at) => [`${AT}/${stem(words, at)}.md`, stepText(words, at, bodies[word])])),
  };
}

const WORDS = ['weigh', 'knead', 'shape', 'bake'];
const step = (name) => `step:bake-bread/${name}`;
const REST = { op: 'add', target: step('rest'), content: '## Work\n\nTalk about how to rest.' };

describe.each(Object.entries(RESUMES))('a workflow that resumes by %s', (_, resume) => {
  const files = workflow(WORDS, resume);

  it.each([0, 1, 2, 3, 4])('with a step added at %i is as if written so', (at) => {
    const place = at === 0 ? { before: 'weigh' } : { after: WORDS[at - 1] };
    const result = planned(files, { ...REST, ...place }).files;
    const wanted = workflow(WORDS.toSpliced(at, 0, 'rest'), resume);
    // A step that was the last has no hand-off to change, and gets a plain one.
    const oldLast = `${AT}/step-04-bake.md`;
    if (at === 4) expect(result[oldLast]).toContain("nextStepFile: './step-05-rest.md'\n---");
    expect(result).toEqual(at === 4 ? { ...wanted, [oldLast]: result[oldLast] } : wanted);
  });

  it.each([1, 2, 3])('with step %i removed is as if written so', (at) => {
    const result = planned(files, { op: 'remove', target: step(stem(WORDS, at)) });
    expect(result.files).toEqual(workflow(WORDS.toSpliced(at, 1), resume));
  });

  it('with two steps swapped is as if written so', () => {
    const result = planned(files, { op: 'reorder', target: 'bake-bread', order: [1, 3, 2, 4] });
    expect(result.files).toEqual(workflow(['weigh', 'shape', 'knead', 'bake'], resume));
  });
});

describe('a number in a sentence', () => {
  const after = (body) => {
    const { files, steps } = planned(workflow(WORDS, undefined, { bake: body }), { ...REST, after: 'weigh' });
    const text = files[`${AT}/step-05-bake.md`];
    return { text, listed: steps[0].unsure.map((place) => place.text) };
  };

  it.each([
    ['Use the dough from step 3.', 'Use the dough from step 4.'],
    ['### 3. Oven\n\nAs in Step 3 (Shape).', 'As in Step 4 (Shape).'],
    ['Do not skip step-03.', 'Do not skip step-04.'],
    ['Set `totalSteps: 4` and `currentStep: 4`.', 'Set `totalSteps: 5` and `currentStep: 5`.'],
    ['_Step 4 of the Bread Workflow_', '_Step 5 of the Bread Workflow_'],
    [
      "Save `stepsCompleted: ['step-01-weigh', 'step-02-knead']`.",
      "Save `stepsCompleted: ['step-01-weigh', 'step-02-rest', 'step-03-knead']`.",
    ],
  ])('follows where it can mean only a step: %j', (body, wanted) => {
    expect(after(body)).toEqual({ text: expect.stringContaining(wanted), listed: [] });
  });

  it.each([
    '### 3. Oven\n\nShow the text from step 3.',
    'Sum up steps 1-3.',
    'All 4 steps are done.',
    'See step 3 of the cake workflow.',
    'A short run saves `stepsCompleted: [1, 3]`.',
  ])('is listed and left where it may not: %j', (body) => {
    expect(after(body)).toEqual({ text: expect.stringContaining(body), listed: [body.split('\n').at(-1)] });
  });

  it('is listed in another file that names the workflow', () => {
    const files = { ...workflow(WORDS), 'README.md': 'In bake-bread, step 3 takes longest.\n' };
    expect(planned(files, { ...REST, after: 'weigh' }).steps[0].unsure).toMatchObject([{ file: 'README.md' }]);
  });
});

it('lists a route that stands in no list, since the new step needs one too', () => {
  const resume = () => '# Resume\n\nWith `lastStep = 2`, load `./step-03-shape.md`.\n';
  const { files, steps } = planned(workflow(WORDS, resume), { ...REST, after: 'knead' });
  expect(files[`${AT}/step-01b-resume.md`]).toContain('With `lastStep = 3`, load `./step-04-shape.md`.');
  expect(steps[0].unsure).toMatchObject([{ file: `${AT}/step-01b-resume.md`, line: 3 }]);
});

it('lists where a step that is no longer the last says that it is', () => {
  const files = workflow(WORDS, undefined, { bake: '## Work\n\nThis is the final step.' });
  const { steps } = planned(files, { op: 'add', target: 'step:bake-bread/cool' });
  expect(steps[0].unsure.map(({ text }) => text)).toContain('This is the final step.');
});

it('adds a row to only one part of a list that comes in parts', () => {
  const resume = () =>
    '## Cold\n\n- ./step-01-weigh.md\n- ./step-02-knead.md\n\n## Warm\n\n- ./step-03-shape.md\n- ./step-04-bake.md\n';
  const { files } = planned(workflow(WORDS, resume), { ...REST, after: 'knead' });
  expect(files[`${AT}/step-01b-resume.md`].match(/step-0[\w-]+|Warm/g).join(' ')).toBe(
    'step-01-weigh step-02-knead step-03-rest Warm step-04-shape step-05-bake',
  );
});

it("leaves the numbers of a workflow's other folder of steps", () => {
  const other = {
    'src/bake-bread/steps-v/step-03-taste.md': '# Step 3: Taste\n\nStep 3 of 4, `stepsCompleted: [1, 2, 3]`\n',
  };
  expect(planned({ ...workflow(WORDS), ...other }, { ...REST, after: 'weigh' }).files).toMatchObject(other);
});

it('goes in after the branch that leads to the next step', () => {
  const files = workflow(WORDS);
  const knead = `${AT}/step-02-knead.md`;
  files[knead] = files[knead].replace('step-03-shape', 'step-02b-fold');
  files[`${AT}/step-02b-fold.md`] = '# Step 2b: Fold\n\nThen load `./step-03-shape.md`.\n';
  const result = planned(files, { ...REST, before: 'shape' }).files;
  expect(result[knead]).toContain('./step-02b-fold.md');
  expect(result[`${AT}/step-02b-fold.md`]).toContain('./step-03-rest.md');
  expect(result[`${AT}/step-03-rest.md`]).toContain("nextStepFile: './step-04-shape.md'");
});

describe('a new step', () => {
  const added = (fields, files = workflow(WORDS)) =>
    planned(files, { op: 'add', target: step('rest'), after: 'knead', ...fields }).files[`${AT}/step-03-rest.md`];

  it("has its author's numbers as they were written", () => {
    expect(added({ content: 'Prepare for step 4.' })).toContain('\n\nPrepare for step 4.\n\n## Menu');
  });

  it('has a goal when it has no content', () => {
    expect(added({ description: 'Let it rise.' })).toContain('## Goal\n\nLet it rise.\n\n## Menu');
  });

  it('takes nothing that only one sibling has', () => {
    const files = workflow(WORDS);
    const knead = `${AT}/step-02-knead.md`;
    files[knead] = files[knead]
      .replace('outputFile:', 'flour: rye\noutputFile:')
      .replace('[R] Revise', '[R] Revise - Knead more\n[F] Fold');
    expect(added(REST, files)).toBe(stepText(WORDS.toSpliced(2, 0, 'rest'), 2));
  });

  it('gets no second frontmatter, title or menu', () => {
    const text = added({ content: '---\nhours: 2\n---\n# Long Rest\n\n[C] Go on, and load `{nextStepFile}`' });
    expect(text).toMatch(
      /^---\n(?:\w+: .*\n){4}hours: 2\n---\n\n# Step 3: Long Rest\n\n\*\*Progress.*\n\n\[C\] Go on.*\n$/,
    );
  });
});

describe('split', () => {
  const [first, second] = ['## Work\n\nTalk about how to knead.', '## 2. Rest\n\nWait an hour.'];
  const files = workflow(WORDS, undefined, { knead: `${first}\n\n${second}` });
  const split = (fields) => planned(files, { op: 'split', target: 'step-02-knead', ...fields });

  it('makes two steps that each save and hand over', () => {
    expect(split({ heading: '2. Rest' }).files).toEqual(
      workflow(WORDS.toSpliced(2, 0, 'rest'), undefined, { rest: second }),
    );
  });

  it('finds a heading without its number', () => {
    expect(split({ heading: 'Rest' }).files).toEqual(split({ heading: '2. Rest' }).files);
  });

  it('keeps the moved part under the headings that it stood under', () => {
    const knead = '## Rules\n\n### All\n\nAsk.\n\n## Work\n\n### 1. Fold\n\nFold.\n\n### 2. Rest\n\nWait an hour.';
    const result = planned(workflow(WORDS, undefined, { knead }), {
      op: 'split',
      target: 'step-02-knead',
      heading: '2. Rest',
    });
    expect(result.files[`${AT}/step-03-rest.md`].match(/^#.*/gm)).toEqual([
      '# Step 3: Rest',
      '## Work',
      '### 2. Rest',
      '## Menu',
    ]);
  });

  it('takes a name and a title', () => {
    const result = split({ heading: '2. Rest', to: 'prove', title: 'First Proof' }).files;
    expect(result[`${AT}/step-03-prove.md`]).toContain('# Step 3: First Proof');
    expect(result[`${AT}/step-02-knead.md`]).toContain('Next: First Proof');
  });

  it.each([
    [{ heading: 'Step 2: Knead' }, 'Nothing of step-02-knead comes before'],
    [{ heading: 'Oven' }, 'has no section Oven'],
    [{ heading: '2. Rest', to: 'shape' }, 'is taken by'],
    [{ heading: 'Work', target: 'bake-bread' }, 'is not a step'],
  ])('refuses %j', (fields, message) => {
    expect(() => split(fields)).toThrow(message);
  });
});

describe('a step', () => {
  const files = workflow(WORDS);

  it.each([
    ['fold', 'step-02-fold.md'],
    ['step-02-fold', 'step-02-fold.md'],
    ['fold.md', 'fold.md'],
  ])('that is renamed to %s is %s', (to, name) => {
    const { renames } = planned(files, { op: 'rename', target: 'step-02-knead', to });
    expect([...renames.values()]).toEqual([`${AT}/${name}`]);
  });

  it.each(['2', '02'])('answers to its number, as %s', (after) => {
    const add = { op: 'add', target: 'step:bake-bread/rest' };
    expect(planned(files, { ...add, after }).files).toEqual(planned(files, { ...add, after: 'knead' }).files);
  });
});
