import { expect, test } from 'vitest';
import { committed, startEditor } from '../support/editor.js';
import { FIRST, LAST, SECOND, STEPS } from '../support/trip.js';

const PACK = 'src/workflows/pack-bags';
const GUIDE = 'src/trip-guide/customize.toml';
const SKILL = 'src/trip-plan/SKILL.md';
const OVERRIDE = '_bmad/custom/trip-guide.toml';

function askerOf(editor) {
  return {
    async definition(file, marked) {
      const location = await editor.ask('definition', file, marked);
      return location && editor.shown(location);
    },
    references: async (file, marked, includeDeclaration = false) =>
      (await editor.ask('references', file, marked, { context: { includeDeclaration } })).map(editor.shown),
    hover: async (file, marked) => (await editor.ask('hover', file, marked))?.contents.value,
    /** Completes at the `|` of some text, which is added to the file as it is on the disk. */
    async completions(file, marked, start) {
      editor.set(file, start + marked.replace('|', ''));
      const lines = (start + marked.slice(0, marked.indexOf('|'))).split('\n');
      const position = { line: lines.length - 1, character: lines.at(-1).length };
      const { items } = await editor.request('textDocument/completion', {
        textDocument: { uri: editor.uriOf(file) },
        position,
      });
      return items.map(({ label }) => label);
    },
  };
}

test('finds, lists and describes paths, settings and anchors', async () => {
  const notes = `${PACK}/notes.md`;
  const repository = committed('classic/clean', {
    [notes]: `# Notes\n\nSee [the goal](../plan-trip/steps/step-02-route.md#goal). Save in {trip_folder} for {user_name}.\n`,
  });
  const editor = await startEditor(repository);
  const { definition, references, hover } = askerOf(editor);

  expect(await definition(FIRST, 'step-02|-route')).toBe(`${SECOND}:1`);
  expect(await definition(`${PACK}/workflow.yaml`, '}/check|list.md')).toBe(`${PACK}/checklist.md:1`);
  expect(await definition(`${PACK}/workflow.yaml`, '{installed|_path}')).toBe(`${PACK}/workflow.yaml:7 installed_path`);
  expect(await definition(FIRST, '{next|StepFile}')).toBe(`${FIRST}:4 nextStepFile`);
  expect(await definition(`${PACK}/workflow.yaml`, ':trip|_folder')).toBe('src/module.yaml:5 trip_folder');
  expect(await definition(notes, '#go|al')).toBe(`${SECOND}:9 ## Goal`);
  expect(await definition(FIRST, 'trav|eller')).toBeNull();

  const toSecond = [`${notes}:3 ../plan-trip/steps/step-02-route.md`, `${FIRST}:4 ./step-02-route.md`];
  expect(await references(FIRST, 'step-02|-route')).toEqual(toSecond);
  expect(await references(SECOND, 'Off|er')).toEqual(toSecond);
  expect(await references(SECOND, '## Go|al', true)).toEqual([`${SECOND}:9 ## Goal`, `${notes}:3 goal`]);
  expect(await references('src/module.yaml', 'trip|_folder')).toEqual(
    expect.arrayContaining([`${notes}:3 trip_folder`, `${PACK}/workflow.yaml:5 trip_folder`]),
  );

  expect(await hover(FIRST, 'step-02|-route')).toContain(`The step step-02-route, in ${SECOND}`);
  expect(await hover(`${PACK}/workflow.yaml`, ':trip|_folder')).toContain('Where should itineraries be saved?');
  expect(await hover(notes, '{user|_name}')).toContain('provided by BMAD');
  expect(await hover(notes, '#go|al')).toContain('\\## Goal');
  editor.replace(SECOND, 'description: ', 'description: a ![b](c.png) <b> ');
  expect(await hover(FIRST, 'step-02|-route')).toContain('a !\\[b\\](c.png) &lt;b&gt;');

  const { map, chosen, root } = await editor.request('bmad-lint/map', { textDocument: { uri: editor.uriOf(SECOND) } });
  const { steps } = map.nodes.find(({ id }) => id === chosen);
  expect(steps.nodes.map(({ label }) => label).join()).toMatch(/step-01.*step-02.*step-03/);
  expect(steps.nodes.map(({ place }) => `${root}/${place.file}`)).toContain(editor.uriOf(SECOND));
  const ofModule = await editor.request('bmad-lint/map', { textDocument: { uri: editor.uriOf('src/module.yaml') } });
  expect([ofModule.map.title, ofModule.chosen]).toEqual(['trip', undefined]);
});

test('completes paths, settings and anchors', async () => {
  const repository = committed('classic/clean');
  const editor = await startEditor(repository);
  const complete = (marked, file = LAST) => askerOf(editor).completions(file, marked, repository.read(file));

  expect(await complete('Load `./st|')).toEqual(['step-01-wishes.md', 'step-02-route.md']);
  expect(await complete('Load `../|`')).toEqual(['steps/', 'templates/', 'workflow.md']);
  expect(await complete('See [it](|')).toEqual(['step-01-wishes.md', 'step-02-route.md']);
  expect(await complete('{project-root}/|')).toEqual(['_bmad/']);
  expect(await complete('{project-root}/_bmad/|')).toEqual(['trip/']);
  expect(await complete('{project-root}/_bmad/trip/agents/|')).toEqual(['guide.md', 'porter.md']);
  expect(await complete('{installed_path}/|', `${PACK}/instructions.md`)).toEqual(['checklist.md', 'workflow.yaml']);
  expect(await complete('Ask for this and/|')).toEqual([]);
  expect(await complete('See [it](./step-02-route.md#|)')).toEqual(['step-2-choose-a-route', 'goal', 'next']);
  expect(await complete('Greet {us|')).toEqual(expect.arrayContaining(['user_name', 'trip_folder', 'project-root']));
  const settings = await complete('x: "{config_source}:|', `${PACK}/workflow.yaml`);
  expect(settings).toContain('trip_folder');
  expect(settings).not.toContain('installed_path');

  editor.set(LAST, 'Load `./step-0`.');
  const { items } = await editor.ask('completion', LAST, 'step-0|');
  expect(editor.shown({ uri: editor.uriOf(LAST), range: items[0].textEdit.range })).toBe(`${LAST}:1 step-0`);
});

test('knows the names of skills, and the keys of customize.toml', async () => {
  const repository = committed('skills/clean');
  const editor = await startEditor(repository);
  const { definition, references, hover, completions } = askerOf(editor);
  const complete = (file, marked) => completions(file, marked, repository.read(file));

  expect(await definition(GUIDE, 'trip|-plan')).toBe(`${SKILL}:1`);
  expect(await hover(GUIDE, 'trip|-plan')).toContain('Plans a trip day by day.');
  const users = (await references(SKILL, 'name: trip|-plan')).map((place) => place.split(':')[0]);
  expect(new Set(users)).toEqual(
    new Set(['.claude-plugin/marketplace.json', 'src/module-help.csv', GUIDE, 'src/trip-pack/SKILL.md']),
  );

  const skills = ['trip-guide', 'trip-pack', 'trip-plan'];
  expect(await complete(SKILL, 'Invoke the `tr|')).toEqual(skills);
  expect(await complete(SKILL, 'Invoke `that`|')).toEqual([]);
  expect(await complete('src/module-help.csv', 'Trip Planner,|')).toEqual(skills);
  expect(await complete(SKILL, '{skill-root}/|')).toEqual(['assets/', 'steps/']);
  expect(await complete('src/trip-guide/SKILL.md', 'You are {agent.|')).toEqual(
    expect.arrayContaining(['name', 'role']),
  );
  expect(await complete(GUIDE, '\n[[agent.menu]]\nskill = "|')).toEqual(skills);
});

test('completes the dependencies and paths of v4', async () => {
  const repository = committed('v4/clean');
  const editor = await startEditor(repository);
  const agent = 'bmad-core/agents/porter.md';
  editor.replace(agent, '- pack-bags.md', '- pa');
  const { items } = await editor.ask('completion', agent, '- pa|\n');
  expect(items.map(({ label }) => label)).toEqual(['create-doc.md', 'pack-bags.md']);
  expect(await askerOf(editor).completions(agent, '{root}/checklists/|', '')).toEqual(['packing-checklist.md']);
});

test('completes and finds the keys of an override', async () => {
  const editor = await startEditor(committed('skills-installed/clean'));
  const { definition, completions } = askerOf(editor);
  expect(await definition(OVERRIDE, 'na|me')).toBe('.claude/skills/trip-guide/customize.toml:2 name');

  const keys = await completions(OVERRIDE, 'ti|', '[agent]\nname = "Compass"\n');
  expect(keys).toEqual(expect.arrayContaining(['title', 'principles']));
  expect(keys).not.toContain('name');
  expect(await completions(OVERRIDE, '[|', '')).toEqual(['agent']);
  expect(await completions(OVERRIDE, '[[|', '')).toEqual(['agent.menu']);
  expect(await completions(OVERRIDE, '|', '[[agent.menu]]\ncode = "X"\n')).toEqual(['description', 'skill']);
  expect(await completions('_bmad/custom/config.toml', '|', '[modules.trip]\n')).toEqual(['trip_folder']);
});

test("a hover on an override's key gives the default, its author's comment and how the two are merged", async () => {
  const defaults = '.claude/skills/trip-guide/customize.toml';
  const editor = await startEditor(committed('skills-installed/clean'));
  const { hover } = askerOf(editor);
  editor.replace(defaults, 'principles =', '\n# What Atlas\n# holds dear.\n\nprinciples =');
  editor.set(OVERRIDE, 'agent.icon = "x"\n[agent]\nprinciples = []\n[[agent.menu]]\ncode = "X"\n');
  expect(await hover(OVERRIDE, 'prin|ciples')).toMatch(/Leave room.*What Atlas holds dear.*items are added/s);
  expect(await hover(OVERRIDE, 'agent.ic|on')).toMatch(/🧭.*replaces/s);
  expect(await hover(OVERRIDE, 'agent.me|nu')).toContain('the same code');
  expect(await hover(OVERRIDE, 'co|de')).toMatch(/^code, defined in \S+$/);
});

test('offers the fix, the guess and the suppressions, and each ends the finding', async () => {
  const repository = committed('classic/clean');
  const editor = await startEditor(repository);
  const sound = { [FIRST]: repository.read(FIRST), [LAST]: repository.read(LAST) };
  async function titlesFor(file, old, typo, marked = `|${typo}`) {
    const type = () => {
      editor.set(file, sound[file] ?? repository.read(file));
      editor.replace(file, old, typo);
    };
    sound[file] ??= repository.read(file);
    type();
    const actions = await editor.ask('codeAction', file, marked);
    for (const { edit, diagnostics } of actions) {
      type();
      expect((await editor.problems()).join()).toContain(`${diagnostics[0].code} ${file}`);
      editor.apply(edit);
      expect((await editor.problems()).join()).not.toContain(`${diagnostics[0].code} ${file}`);
    }
    repository.write({ [file]: sound[file] });
    editor.close(file);
    return actions.map(({ title, isPreferred }) => title.replace(/[A-Z]+-\d+ /, '') + (isPreferred ? '!' : ''));
  }
  const suppressions = ['Suppress on this line', 'Suppress in this file'];

  expect(await titlesFor(FIRST, 'route.md', 'route.yaml')).toEqual(['Change to ./step-02-route.md!', ...suppressions]);
  expect(await titlesFor(FIRST, 'route.md', 'ruote.md')).toEqual([
    expect.stringContaining('./step-02-route.md'),
    ...suppressions,
  ]);
  expect(await titlesFor(LAST, '## Goal', 'Greet {user_nmae}.', 'user_|nmae')).toEqual([
    'Change to {user_name}',
    ...suppressions,
  ]);
  expect(await titlesFor(LAST, '## Goal', '## Goal\n\n[a](#gaol)', '#ga|ol')).toEqual([
    'Change to #goal',
    ...suppressions,
  ]);
  // A comment would end the table, or become a part of the string.
  const inTable = await titlesFor(LAST, '## Goal', '| a |\n|---|\n| Greet {user_nmae} |', 'user_|nmae');
  expect(inTable).not.toContain(suppressions[0]);
  const inString = await titlesFor(
    `${PACK}/workflow.yaml`,
    'template: false',
    'a: |\n  Greet {user_nmae}.',
    'user_|nmae',
  );
  expect(inString).toEqual(['Change to {user_name}', suppressions[1]]);

  // After a move on the disk, HEAD tells where the file went.
  editor.move(SECOND, `${STEPS}/the-way.md`);
  editor.notify('workspace/didRenameFiles', { files: [] });
  const [first] = await editor.ask('codeAction', FIRST, 'step-02|-route');
  expect(first).toMatchObject({ title: 'Change to ./the-way.md', isPreferred: true });
});
