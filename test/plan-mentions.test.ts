import { describe, expect, it } from 'vitest';
import { reviewPlans } from '../src/engine/review.js';
import { DEFAULT_CONFIG } from '../src/lint/config.js';
import { Project } from '../src/project/project.js';
import { parsePlan } from '../src/refactor/parse-plan.js';
import { memoryTree } from '../src/tree/memory.js';
import { addedFindings } from './support/adding.js';
import { exampleFiles, planned } from './support/plans.js';
import { STUDIO } from './support/studio.js';

const RENAME = { op: 'rename', target: 'skill:pot-trim-foot', to: 'pot-turn-foot' };
const NOTES = 'src/workflows/make/pot-throw-bowl/notes.md';
const renamed = (more, operation) => planned({ ...STUDIO, ...more }, { ...RENAME, ...operation });

describe('a distinctive name', () => {
  it.each([
    [NOTES, '| Leather hard | pot-trim-foot |'],
    [NOTES, 'Then run pot-trim-foot. Or type /pot-trim-foot, as pot-trim-foot/SKILL.md says.'],
    ['src/workflows/make/pot-throw-bowl/route.py', 'NEXT = "pot-trim-foot"'],
    [NOTES, 'Read `_bmad/custom/pot-trim-foot.toml` and `pot-trim-foot.user.toml`.'],
    ['README.md', 'Ask for skill:pot-trim-foot.'],
    ['README.md', 'It was ported from a book. Run pot-trim-foot, and pass the upstream notes to pot-trim-foot.'],
    ['meta/index.json', '[{ "id": "pot-trim-foot", "path": "src/workflows/make/pot-trim-foot" }]'],
    ['README.md', '├── pot-trim-foot/  # trims'],
    ['docs/use.md', '# Using pot-trim-foot\n\nSee [above](#using-pot-trim-foot).'],
  ])('is rewritten in %s: %s', (file, text) => {
    const result = renamed({ [file]: text });
    expect([result.files[file], result.steps[0].unsure]).toEqual([text.replaceAll('trim-foot', 'turn-foot'), []]);
    const back = planned(result.files, { ...RENAME, target: 'skill:pot-turn-foot', to: 'pot-trim-foot' });
    expect(back.files).toEqual({ ...STUDIO, [file]: text });
  });

  it.each([
    [NOTES, 'Write pot-trim-foot.log.'],
    [NOTES, 'Save it in {output_folder}/pot-trim-foot/.'],
    [NOTES, 'Keep the pot-trim-foot-report.'],
    [NOTES, 'Or use kiln-tools:pot-trim-foot.'],
    ['README.md', 'Type *pot-trim-foot at the prompt.'],
    ['README.md', 'See https://example.invalid/?q=pot-trim-foot'],
    ['README.md', 'We renamed pot-shave to pot-trim-foot.'],
    ['docs/archive/old.md', 'Run pot-trim-foot.'],
    ['.project-archive/old.md', 'Run pot-trim-foot.'],
    ['docs/archive/old.md', 'See [it](../../src/workflows/make/pot-trim-foot/SKILL.md).'],
    ['.project-archive/old.md', 'We read src/workflows/make/pot-trim-foot/SKILL.md.'],
    ['README.md', "Adapted from the guild's `pot-trim-foot`."],
    ['README.md', '**Upstream counterpart:** `pot-trim-foot`'],
    ['README.md', 'It follows upstream `pot-trim-foot`.'],
    ['removals.txt', 'pot-trim-foot'],
    ['tools/build.js', "build('pot-trim-foot');"],
  ])('is listed and left in %s: %s', (file, text) => {
    const { files, steps } = renamed({ [file]: text });
    expect([files[file], steps[0].unsure]).toMatchObject([text, [{ file, line: 1 }]]);
  });

  it.each([
    ['src/archive/old.md', '../workflows/make'],
    ['src/workflows/make/pot-throw-bowl/archive/old.md', '../..'],
  ])('stays in a path of %s, and is no error there', (file, folder) => {
    const before = { ...STUDIO, [file]: `Read fully and follow \`${folder}/pot-trim-foot/SKILL.md\`.` };
    const plan = parsePlan(JSON.stringify({ operations: [RENAME] }));
    const project = new Project(memoryTree(before), DEFAULT_CONFIG);
    const { after, steps, introduced } = reviewPlans(project, DEFAULT_CONFIG, [plan]);
    expect([after.documents.get(file).text, steps[0].unsure]).toMatchObject([before[file], [{ file }]]);
    expect(introduced.filter(({ severity }) => severity === 'error')).toEqual([]);
  });

  it.each(['Written in the spirit of `pot-trim-foot`.', 'Adapted from pot-trim-foot.'])(
    'stays in the credit %j, and is no error there',
    (credit) => {
      const plan = parsePlan(JSON.stringify({ operations: [RENAME] }));
      const project = new Project(memoryTree({ ...STUDIO, [NOTES]: credit }), DEFAULT_CONFIG);
      const { after, steps, introduced } = reviewPlans(project, DEFAULT_CONFIG, [plan]);
      expect([after.documents.get(NOTES).text, steps[0].unsure, introduced]).toMatchObject([
        credit,
        [{ file: NOTES }],
        [],
      ]);
    },
  );

  it('is followed in an archived file that a run loads', () => {
    const [skill, old] = ['SKILL.md', 'archive/old.md'].map((name) => `src/workflows/make/pot-throw-bowl/${name}`);
    const { files } = renamed({
      [skill]: `${STUDIO[skill]}\nRead fully and follow \`./archive/old.md\`.\n`,
      [old]: 'Read fully and follow `../../pot-trim-foot/SKILL.md`.',
    });
    expect(files[old]).toContain('pot-turn-foot');
  });

  it('is followed in an archive when the file that moves is there too', () => {
    const files = { ...STUDIO, 'docs/archive/a.md': 'See [it](./old-plan.md).', 'docs/archive/old-plan.md': '# Plan' };
    const result = planned(files, { op: 'rename', target: 'docs/archive/old-plan.md', to: 'first-plan' });
    expect(result.files['docs/archive/a.md']).toBe('See [it](./first-plan.md).');
  });

  it.each(['CHANGELOG.md', 'src/notes/changelog.md'])('is neither in %s, and is no error there', (file) => {
    const before = { ...STUDIO, [file]: '- Added pot-trim-foot' };
    const plan = parsePlan(JSON.stringify({ operations: [RENAME] }));
    const { after, steps, introduced } = reviewPlans(new Project(memoryTree(before), DEFAULT_CONFIG), DEFAULT_CONFIG, [
      plan,
    ]);
    expect([after.documents.get(file).text, steps[0].unsure, introduced]).toEqual([before[file], [], []]);
  });

  it.each([
    ['with `mentions: list`', {}, { mentions: 'list' }],
    ['where the repository has it too', { 'package.json': '{ "name": "pot-trim-foot" }' }, {}],
  ])('is only listed %s', (_, more, operation) => {
    const { files, steps } = renamed({ ...more, 'README.md': 'Run pot-trim-foot.' }, operation);
    expect(files['README.md']).toBe('Run pot-trim-foot.');
    expect(steps[0].unsure.map(({ file }) => file)).toContain('README.md');
    expect(files['src/module-help.csv']).toContain('pot-turn-foot');
  });

  it('is only listed where an output file has it too, or in the documents of an application', () => {
    const operation = { op: 'rename', target: 'workflow:plan-trip', to: 'plan-journey' };
    const text = 'Update plan-trip.yaml, and read plan-trip again.';
    const source = planned({ ...exampleFiles('classic'), 'src/workflows/pack-bags/notes.md': text }, operation);
    expect(source.files['src/workflows/pack-bags/notes.md']).toBe(text);
    const installed = planned({ ...exampleFiles('classic-installed'), 'docs/a.md': 'Ran plan-trip.' }, operation);
    expect(installed.files['docs/a.md']).toBe('Ran plan-trip.');
  });

  it('may still be mended by a later operation of the plan', () => {
    const mend = (text) => ({ op: 'replace', target: 'README.md', find: 'Run pot-trim-foot', with: text });
    for (const text of ['Run pot-turn-foot', 'Use pot-turn-foot'])
      expect(planned({ ...STUDIO, 'README.md': 'Run pot-trim-foot.' }, [RENAME, mend(text)]).files['README.md']).toBe(
        `${text}.`,
      );
  });
});

describe("an agent's name", () => {
  const FILE = 'src/workflows/pack-bags/notes.md';
  const classic = planned(exampleFiles('classic'), { op: 'rename', target: 'agent:guide', to: 'tour-guide' }).files;
  const notesAfter = (text, more) =>
    planned({ ...classic, ...more, [FILE]: text }, { op: 'rename', target: 'agent:tour-guide', to: 'city-guide' })
      .files[FILE];

  it('is rewritten although a file is called after it', () => {
    const text = 'Ask tour-guide, who knows `{knowledge}/tour-guide.md`.';
    expect(notesAfter(text, { 'src/knowledge/tour-guide.md': '# Sights' })).toBe(text.replace('tour', 'city'));
  });

  it('is listed in a sound link to such a file', () => {
    const files = {
      ...classic,
      'src/knowledge/tour-guide.md': '# Sights',
      'src/knowledge/README.md': '[Sights](tour-guide.md)',
    };
    const { steps } = planned(files, { op: 'rename', target: 'agent:tour-guide', to: 'city-guide' });
    expect(steps[0].unsure).toMatchObject([{ file: 'src/knowledge/README.md', line: 1 }]);
  });

  it('takes along a folder that a run makes for it, and no folder that the project has', () => {
    const text = 'For each of porter, tour-guide: make `{memory}/$agent/`. Read `{memory}/tour-guide/notes/`.';
    expect(notesAfter(text)).toBe(text.replaceAll('tour', 'city'));
    expect(notesAfter(text, { 'src/memory/tour-guide/a.md': '# A' })).toBe(text.replace('tour', 'city'));
    expect(notesAfter('See `other/agents/tour-guide/`.')).toBe('See `other/agents/tour-guide/`.');
  });
});

it("a name of one word follows in a classic module.yaml and a menu's skill, and not in prose", () => {
  const classic = exampleFiles('classic');
  const agent = 'src/agents/guide.agent.yaml';
  const files = {
    ...classic,
    'src/module.yaml': `${classic['src/module.yaml']}agents:\n  - porter\n`,
    'src/brew/SKILL.md': '---\nname: brew\ndescription: Makes tea. Use when asked.\n---\n\nLet it brew.\n',
    [agent]: `${classic[agent]}    - trigger: tea\n      skill: brew\n      description: Tea\n`,
  };
  const result = planned(files, [
    { op: 'rename', target: 'agent:porter', to: 'bearer' },
    { op: 'rename', target: 'skill:brew', to: 'steep' },
  ]);
  expect(result.files['src/module.yaml']).toContain('agents:\n  - bearer\n');
  expect(result.files[agent]).toContain('skill: steep');
  expect(result.files['src/steep/SKILL.md']).toContain('Let it brew.');
});

describe('`forward`', () => {
  const SHIM = 'src/workflows/make/pot-trim-foot/SKILL.md';

  it('leaves a listed shim that follows a second rename, and the overrides are renamed', () => {
    const result = renamed({ '_bmad/custom/pot-trim-foot.toml': '[workflow]\n' }, { forward: true });
    expect(addedFindings(result)).toEqual([]);
    expect(result.files[SHIM]).toMatch(/lifecycle: shim[\s\S]*Invoke the `pot-turn-foot` skill/);
    expect(result.files['.claude-plugin/marketplace.json']).toContain('"./src/workflows/make/pot-trim-foot"');
    expect(result.renames.get('_bmad/custom/pot-trim-foot.toml')).toBe('_bmad/custom/pot-turn-foot.toml');
    const again = planned(result.files, { op: 'rename', target: 'skill:pot-turn-foot', to: 'pot-cut-foot' });
    expect(again.files[SHIM]).toBe(result.files[SHIM].replaceAll('turn-foot', 'cut-foot'));
  });

  it('is refused for what is no skill', () => {
    const operation = { op: 'rename', target: 'agent:guide', to: 'scout', forward: true };
    expect(() => planned(exampleFiles('classic'), operation)).toThrow('is not a skill');
  });
});
