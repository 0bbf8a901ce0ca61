import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { Document, toPlain } from '../src/syntax/index.js';
import { addedFindings } from './support/adding.js';
import { BAKERY } from './support/bakery.js';
import { exampleFiles, planned } from './support/plans.js';
import { tempRepository } from './support/project.js';

const MIGRATE = { op: 'migrate', target: 'module', to: 'skills' };
const BAKER = 'src/agents/baker.agent.yaml';
const INSTRUCTIONS = 'src/workflows/plan-day/instructions.md';
const AT = '{project-root}/_bmad/bake';

function migrated(changes = {}, fields = {}) {
  const result = planned({ ...BAKERY, ...changes }, { ...MIGRATE, ...fields });
  return { ...result, notes: result.steps[0].notes.join('\n') };
}
const appended = (file, text) => ({ [file]: BAKERY[file] + text });
const agentIn = ({ files }, name) => {
  const text = files[`src/bake-agent-${name}/customize.toml`];
  return toPlain(new Document('customize.toml', text, Buffer.from(text)).data).agent;
};
const skillsIn = ({ files }) => Object.keys(files).flatMap((path) => /([^/]+)\/SKILL\.md$/.exec(path)?.[1] ?? []);

describe('a migration to skills', () => {
  const result = migrated();
  const { files } = result;

  it('leaves a sound module of skills, and nothing of the old layout', () => {
    expect(addedFindings(result)).toEqual([]);
    expect(result.draft.project.modules.map(({ name, layout }) => [name, layout])).toEqual([['bake', 'skills']]);
    expect(skillsIn(result)).toEqual(['bake-agent-baker', 'bake-agent-clerk', 'bake-plan-day', 'bake-price']);
    expect(Object.keys(files).filter((path) => /^src\/(?:agents|workflows|tasks|data)\//.test(path))).toEqual([]);
    expect(Object.values(files).join()).not.toMatch(/_bmad\/(?:core|bake\/(?!config\.yaml))/);
    expect(addedFindings(planned(exampleFiles('classic'), MIGRATE))).toEqual([]);
  });

  it('merges a workflow.yaml with its instructions', () => {
    const text = files['src/bake-plan-day/workflow.md'];
    expect(text).toContain('- `default_output_file` = `{bake_folder}/plan.md`');
    expect(text).toContain('Kept for all workflows');
    expect(text).toContain('<ask>Which loaves are on order?</ask>');
    expect(result.notes).toContain('src/workflows/plan-day/workflow.yaml:12-13: web_bundle is left out');
  });

  it('stops at each checkpoint, and explains the engine only where it was used', () => {
    expect(files['src/bake-plan-day/workflow.md'].match(/<\/template-output>\n {2}<ask>.*STOP/g)).toHaveLength(2);
    expect(files['src/bake-plan-day/SKILL.md']).toMatch(/## Checkpoints[^#]*bmad-advanced-elicitation/);
    expect(files['src/bake-price/SKILL.md']).not.toMatch(/Checkpoints|Running the Steps/);
  });

  it('adds no stop to a checkpoint that is only shown', () => {
    const shown = 'Use `<template-output>` like this:\n\n```xml\n<template-output>x</template-output>\n```\n';
    expect(migrated(appended(INSTRUCTIONS, shown)).files['src/bake-plan-day/workflow.md']).toContain(shown);
  });

  it('keeps the whole of a YAML agent', () => {
    expect(agentIn(result, 'baker')).toEqual({
      name: 'Zoë',
      title: 'Head Baker',
      icon: '🥖',
      role: 'Baker of "slow" bread',
      identity: 'Learned the trade in a mill town.\nKeeps notes in C:\\ovens.',
      communication_style: 'Short sentences.',
      principles: ['Weigh everything.', 'Never hurry a dough.'],
      activation_steps_prepend: ['Load {project-root}/_bmad/memory/bake-agent-baker/memories.md'],
      activation_steps_append: [],
      persistent_facts: [],
      menu: [
        { code: 'PD', description: 'Plan the day (plan-day)', skill: 'bake-plan-day' },
        {
          code: 'PL',
          description: 'Price the loaves (price)',
          prompt: 'Load `{skill-root}/data/flours.csv`, and use it as the data.\nInvoke the `bake-price` skill.',
        },
        { code: 'ST', description: 'Check the starter (starter)', prompt: expect.stringContaining('"starter"') },
        { code: 'PM', description: 'Ask everyone (party-mode)', skill: 'bmad-party-mode' },
      ],
      prompts: [
        { id: 'starter', content: 'Ask how the starter smells.\nLook up the answer in {skill-root}/data/flours.csv.' },
      ],
    });
    expect(files['src/bake-agent-baker/customize.toml']).toContain('# Up at four.');
  });

  it('keeps the whole of a compiled agent, and lists the standard steps that it replaces', () => {
    expect(agentIn(result, 'clerk')).toMatchObject({
      name: 'Imre',
      role: 'Clerk & cashier',
      principles: ['Give a receipt.'],
      activation_steps_prepend: ['Count the till before you speak'],
      persistent_facts: [expect.stringContaining('Never round a price up.')],
      menu: [{ code: 'price', description: 'Price the loaves', skill: 'bake-price' }],
    });
    expect(result.notes).toContain('src/agents/clerk.md:9: This standard step');
  });

  it("drops only those lines of a compiled agent that are word for word the compiler's", () => {
    const CLERK = 'src/agents/clerk.md';
    const start = `<step n="2">🚨 IMMEDIATE ACTION REQUIRED - BEFORE ANY OUTPUT:
      - Load and read ${AT}/config.yaml NOW
      - Load and read {project-root}/_bmad/mill/config.yaml NOW
      - Sweep the floor
  </step>
  <step n="3">Remember: user's name is {user_name}, and never a nickname</step>
  <step n="4">STOP and WAIT for the bell</step>
  <menu-handlers><handlers>
    <handler type="workflow">
      1. CRITICAL: Always LOAD {project-root}/_bmad/core/tasks/workflow.xml
      2. Wash your hands
    </handler>
  </handlers>
  Wipe the counter between items.
  </menu-handlers>`;
    const result = migrated({ [CLERK]: BAKERY[CLERK].replace(/<step n="2">.*/, start) });
    expect(agentIn(result, 'clerk')).toMatchObject({
      activation_steps_prepend: [
        '- Load and read {project-root}/_bmad/mill/config.yaml NOW\n- Sweep the floor',
        "Remember: user's name is {user_name}, and never a nickname",
      ],
      persistent_facts: [
        'STOP and WAIT for the bell',
        'For a menu item of the type workflow:\n2. Wash your hands',
        expect.stringMatching(/^Wipe the counter between items\.\s+<rules>/),
      ],
    });
    expect(result.notes).toContain("clerk.md:10-14: BMAD's standard lines in this step");
  });

  it("keeps an author's words wherever in an agent they stand", () => {
    const clerk = `---
name: clerk
# mark1
---
<agent id="clerk" name="Noor" title="Clerk">
<activation critical="mark2">
  <step n="1" if="mark3">Load persona from this current agent file (already in context)</step>
  <menu-handlers><handlers><handler type="exec" note="mark4">Run it</handler></handlers></menu-handlers>
</activation>
<persona tone="mark5">
  <role level="mark6">Clerk</role>
</persona>
<prompts><prompt id="count" when="mark7">Count</prompt></prompts>
<menu title="mark8">
  <item cmd="C" action="#count">Count</item>
</menu>
</agent>
`;
    const cook = `agent:
  metadata: { name: Cook, title: Cook }
  menu:
    - { multi: Stir, note: mark9, triggers: [{ stir: [{ input: S }, { action: Stir }], pace: mark10 }] }
`;
    const result = migrated({ 'src/agents/clerk.md': clerk, 'src/agents/cook.agent.yaml': cook });
    const kept = ['clerk', 'cook'].map((name) => result.files[`src/bake-agent-${name}/customize.toml`]).join();
    expect(kept.match(/mark\d+/g).sort()).toEqual((clerk + cook).match(/mark\d+/g).sort());
  });

  it('keeps a key that no schema knows as a fact', () => {
    const agent = agentIn(migrated(appended(BAKER, '  allergies:\n    - sesame\n')), 'baker');
    expect(agent.persistent_facts).toEqual(['allergies:\n- sesame']);
  });

  it('seeds a memory outside the skill, which an update would replace', () => {
    expect(files['src/bake-agent-baker/assets/memory/memories.md']).toBe('# Memories\n');
    expect(files['src/bake-agent-baker/SKILL.md']).toMatch(/_bmad\/memory\/bake-agent-baker\/` does not exist/);
  });

  it('gives a shared file to each skill that uses it, and calls other skills by name', () => {
    expect(Object.keys(files).filter((path) => /flours|scale-recipe/.test(path))).toEqual([
      'src/bake-agent-baker/data/flours.csv',
      'src/bake-plan-day/data/flours.csv',
      'src/bake-plan-day/tasks/scale-recipe.md',
      'src/bake-price/data/flours.csv',
    ]);
    expect(files['src/bake-price/steps/step-01-costs.md']).toContain("flourFile: '../data/flours.csv'");
    expect(files['src/bake-plan-day/workflow.md']).toContain('<invoke-workflow>skill:bake-price</invoke-workflow>');
  });

  it('writes the catalogue, the roster and the plugin list', () => {
    expect(files['src/module-help.csv'].split('\n').slice(1, 3)).toEqual([
      'Bakery,bake-plan-day,Plan the Day,PD,"Decide what to bake, and when (Agent: bake-agent-baker)",,,1-morning,,,true,bake_folder,plan',
      'Bakery,bake-price,Price Loaves,PL,Work out the prices (Agent: bake-agent-baker),,,1-morning,bake-plan-day,,false,bake_folder,prices',
    ]);
    expect(files['src/module.yaml'].startsWith(BAKERY['src/module.yaml'])).toBe(true);
    expect(parse(files['src/module.yaml']).agents).toMatchObject([
      { code: 'bake-agent-baker', name: 'Zoë', team: 'shop' },
      { code: 'bake-agent-clerk', name: 'Imre' },
    ]);
    expect(JSON.parse(files['.claude-plugin/marketplace.json']).plugins[0].skills).toEqual(
      skillsIn(result).map((name) => `./src/${name}`),
    );
  });

  it("spells a task's own id anew", () => {
    const task = 'src/tasks/weigh.xml';
    const changes = {
      [task]: '<task id="_bmad/bake/tasks/weigh.xml" name="Weigh" internal="true">\n</task>\n',
      ...appended(INSTRUCTIONS, `<invoke-task>${AT}/tasks/weigh.xml</invoke-task>\n`),
    };
    expect(migrated(changes).files['src/bake-plan-day/tasks/weigh.xml']).toContain('<task id="./weigh.xml"');
  });

  it("takes no file of the repository for a prompt that speaks of the user's own", () => {
    const sentence = 'Leave out README.md and TODO.md.\n';
    const { files } = migrated({
      'src/README.md': '# Bakery\n',
      'src/TODO.md': 'Finish `workflows/price/steps/step-01-costs.md`.\n',
      ...appended(INSTRUCTIONS, sentence),
    });
    expect(files['src/bake-plan-day/workflow.md']).toContain(sentence);
    expect(Object.keys(files).filter((path) => /^src\/bake-plan-day\/.*(?:README|TODO|step-01)/.test(path))).toEqual(
      [],
    );
  });

  it("leaves the repository's package.json and its program alone when a prompt speaks of the user's", () => {
    const own = { 'src/package.json': '{ "bin": "./bin/install.js" }\n', 'src/bin/install.js': '// Installs.\n' };
    const result = migrated({
      ...own,
      ...appended(INSTRUCTIONS, '\n- package.json means Node\n- composer.json means PHP\n'),
    });
    expect(
      Object.keys(result.files)
        .filter((path) => /package\.json|install\.js/.test(path))
        .sort(),
    ).toEqual(Object.keys(own).sort());
    expect(addedFindings(result)).toEqual([]);
    const { files } = migrated({ ...own, ...appended(INSTRUCTIONS, `Read the version in ${AT}/package.json.\n`) });
    expect(files).toMatchObject({ ...own, 'src/bake-plan-day/package.json': expect.any(String) });
  });

  it("follows the paths from a variable that stands for the module's folder, and from no other", () => {
    const clerk = 'src/agents/clerk.md';
    const result = migrated({
      [clerk]: BAKERY[clerk].replace(AT, '{shop-root}'),
      'src/data/yeasts.csv': 'yeast\nwild\n',
      ...appended(
        INSTRUCTIONS,
        'Load {shop-root}/data/yeasts.csv, {shop-root}/config.yaml and {mill}/data/yeasts.csv.\n',
      ),
    });
    expect(agentIn(result, 'clerk').menu).toMatchObject([{ skill: 'bake-price' }]);
    expect(result.files['src/bake-plan-day/workflow.md']).toContain(
      `Load {skill-root}/data/yeasts.csv, ${AT}/config.yaml and {mill}/data/yeasts.csv.`,
    );
    expect(result.files['src/bake-plan-day/data/yeasts.csv']).toBe('yeast\nwild\n');
    expect(result.notes).toContain('{shop-root} is defined nowhere');
  });

  it.each(['oven: deck\n', 'bake:\n  oven: deck\n'])(
    'declares a setting that only the config.yaml %j has',
    (config) => {
      const { files } = migrated({ 'src/config.yaml': config, ...appended(INSTRUCTIONS, 'Heat the {oven}.\n') });
      expect(parse(files['src/module.yaml']).oven).toEqual({ result: 'deck' });
    },
  );

  it("makes no setting of the module's own name or version", () => {
    const config = { 'src/config.yaml': 'module:\n  version: 1.0.0\n' };
    const { files } = migrated({ ...config, ...appended(INSTRUCTIONS, 'Save it as plan-{version}.\n') });
    expect(parse(files['src/module.yaml']).version).toBeUndefined();
  });

  it('says to run the steps that a workflow.yaml lists in place of instructions', () => {
    const { files } = migrated({
      'src/workflows/sweep/workflow.yaml':
        'name: sweep\ndescription: Sweeps\nsteps:\n  - file: steps/step-01-floor.md\n',
      'src/workflows/sweep/steps/step-01-floor.md': '# Floor\n',
    });
    expect(files['src/bake-sweep/SKILL.md']).toContain('a list of `steps`');
    expect(files['src/bake-plan-day/SKILL.md']).not.toContain('a list of `steps`');
  });

  it('takes a free agent by its file name or its words, unless a workflow loads it', () => {
    const result = migrated({
      'src/agents/miller.agent.md': '# Müller\n\nMahlt.\n',
      'src/agents/miller.spec.md': 'You are to build a miller.\n',
      'src/agents/driver.md': '# Driver\n\nYou are the driver.\n',
      'src/agents/taster.md': '# Taster\n\nYou are a taster.\n',
      'src/agents/notes.md': '# Notes\n',
      ...appended(INSTRUCTIONS, `Give ${AT}/agents/taster.md to a subagent.\n`),
    });
    expect(skillsIn(result).filter((name) => name.includes('agent'))).toEqual(
      ['baker', 'clerk', 'driver', 'miller'].map((name) => `bake-agent-${name}`),
    );
    expect(result.files['src/bake-plan-day/agents/taster.md']).toContain('You are a taster.');
  });

  it.each(['bake_plan_day', 'bmad:bake:plan-day'])('keeps a help row that has only the command %s', (command) => {
    const help = 'src/module-help.csv';
    const { files } = migrated({ [help]: BAKERY[help].replace(/_bmad[^,]*,bmad-bake-plan-day/, `,${command}`) });
    expect(files[help]).toContain('Bakery,bake-plan-day,Plan the Day,PD,');
  });

  it('says how to choose the code of a module that has no manifest', () => {
    const { 'src/module.yaml': _, ...rest } = BAKERY;
    expect(planned(rest, MIGRATE).steps[0].notes.join()).toContain('write `code: NAME` in src/module.yaml');
  });

  it('starts no row of the help like its header, which the installer would drop', () => {
    const { files } = migrated({ 'src/module.yaml': 'code: bake\nname: module\n' });
    expect(files['src/module-help.csv'].match(/^module,/gm)).toHaveLength(1);
  });

  it('names the line of a module.yaml that does not parse, and the way on', () => {
    expect(() => migrated({ 'src/module.yaml': 'code: bake\nname: "a "b""\n' })).toThrow(
      expect.objectContaining({
        message: expect.stringContaining('src/module.yaml:2 does not parse'),
        hint: expect.stringContaining('commit, and migrate again'),
      }),
    );
  });

  it('follows the paths of a manifest that has its own shape, and takes the code from it', () => {
    const manifest = 'module:\n  code: bake\ncomponents:\n  workflows:\n    - file: workflows/price/workflow.md\n';
    const { files } = migrated({ 'src/module.yaml': manifest });
    expect(parse(files['src/module.yaml'])).toMatchObject({
      code: 'bake',
      components: { workflows: [{ file: 'skill:bake-price' }] },
    });
  });

  it("keeps the plugin list in the module's folder where the installer would read another module's manifest", () => {
    const own = Object.entries(BAKERY).map(([path, text]) => [path.replace(/^src\//, 'src/bake/'), text]);
    const given = { ...Object.fromEntries(own), 'src/aprons/module.yaml': 'code: aprons\n' };
    const { files, steps } = planned(given, { ...MIGRATE, target: 'module:bake' });
    expect(JSON.parse(files['src/bake/.claude-plugin/marketplace.json']).plugins[0].skills).toContain('./bake-price');
    expect(steps[0].notes.at(-1)).toContain('the folder src/bake as --custom-source');
  });

  it('runs an agent in free Markdown as it was written, and says so', () => {
    const text = `# Miller\n\n## Persona\n\nDusty. Reads ${AT}/data/flours.csv first.\n`;
    const { files, notes } = migrated({ 'src/agents/miller.md': text });
    expect(files['src/bake-agent-miller/workflow.md']).toBe(text.replace(AT, '{skill-root}'));
    expect(files['src/bake-agent-miller/data/flours.csv']).toBe(BAKERY['src/data/flours.csv']);
    expect(notes).toContain('src/agents/miller.md:1: This agent has no fields');
  });

  it.each(['agent:\n  persona: [\n', 'name: Zoë\nsystem_prompt: Bake.\n'])('keeps the agent %j as text', (text) => {
    const result = migrated({ [BAKER]: text });
    expect(result.files['src/bake-agent-baker/workflow.md']).toContain(`\`\`\`text\n${text}\`\`\``);
    expect(result.notes).toContain(`${BAKER}:1: This agent has no fields`);
    expect(addedFindings(result)).toEqual([]);
  });

  it('writes a new manifest where an early one does not parse, and says what that costs', () => {
    const early = 'src/_module-installer/install-config.yaml';
    const { 'src/module.yaml': _, ...rest } = BAKERY;
    const { files, steps } = planned({ ...rest, [early]: "code: bake\nprompt: 'Let\\'s bake'\n" }, MIGRATE);
    expect(parse(files['src/module.yaml']).code).toBe('bake');
    expect(steps[0].notes.join()).toContain(`${early}:1: This file does not parse`);
  });

  it('takes a name for the code where there is none, and says so', () => {
    const result = migrated({ 'src/module.yaml': 'name: bake\n' });
    expect(skillsIn(result)).toContain('bake-price');
    expect(result.notes).toContain('The module had no code, and now has bake.');
  });

  it('lists a column of the catalogue that has no successor', () => {
    const { notes } = migrated({ 'src/module-help.csv': BAKERY['src/module-help.csv'].replace(',options,', ',oven,') });
    expect(notes.match(/The column \w+/g)).toEqual(['The column oven']);
  });

  it('keeps installed_path only where a dead path still starts at it', () => {
    expect(Object.values(files).join()).not.toContain('installed_path');
    const dead = migrated(appended(INSTRUCTIONS, 'Load {installed_path}/gone.md.\n'));
    expect(dead.files['src/bake-plan-day/workflow.md']).toContain('- `installed_path` = `{skill-root}`');
  });

  it("takes installed_path for the workflow's folder, wherever the module's own installer put that", () => {
    const config = 'src/workflows/plan-day/workflow.yaml';
    const { files } = migrated({ [config]: BAKERY[config].replace(/_bmad\/(?=bake\/(?:workflows|config))/g, '_') });
    expect(files['src/bake-plan-day/workflow.md']).not.toContain('_bake');
    expect(files['src/bake-plan-day/workflow.md']).toContain(`\`config_source\` = \`${AT}/config.yaml\``);
  });

  it('follows installed_path without its braces', () => {
    const config = 'src/workflows/plan-day/workflow.yaml';
    const { files } = migrated({ [config]: BAKERY[config].replaceAll('{installed_path}', 'installed_path') });
    expect(files['src/bake-plan-day/workflow.md']).toContain('`template` = `./template.md`');
    expect(files['src/bake-plan-day/workflow.md']).toContain('Which loaves are on order?');
  });

  it('loads the variables of a workflow.yaml that lies beside the workflow.md', () => {
    const { files } = migrated({ 'src/workflows/price/workflow.yaml': 'name: price\ndescription: Sums\nmargin: 2\n' });
    expect(files['src/bake-price/instructions.md'] + files['src/bake-price/SKILL.md']).toMatch(/Sums/);
    expect(files['src/bake-price/instructions.md']).toContain('`margin` = `2`');
    expect(files['src/bake-price/SKILL.md']).toMatch(
      /variables at the top of `\.\/instructions\.md`.*\n.*workflow\.md/,
    );
    expect(files['src/bake-plan-day/SKILL.md']).not.toContain('variables at the top');
  });

  it('reads an agent that has its sections beside `agent`', () => {
    const text = `agent:\n  name: Zoë\n  type: module\npersona:\n  role: Baker\ncritical_actions:\n  - Wash\nmenu:\n  - cmd: "*price"\n    exec: "${AT}/workflows/price/workflow.md"\n    description: Price\n`;
    expect(agentIn(migrated({ [BAKER]: text }), 'baker')).toMatchObject({
      name: 'Zoë',
      role: 'Baker',
      activation_steps_prepend: ['Wash'],
      persistent_facts: [],
      menu: [{ code: 'price', skill: 'bake-price' }],
    });
  });

  const withMenu = (menu) => migrated({ [BAKER]: BAKERY[BAKER].replace(/ {2}menu:.*/s, menu) });

  it.each([
    ['a map of codes', '  menu:\n    PL:\n      workflow: workflows/price\n      description: Price\n', []],
    [
      'a list under items',
      '  menu:\n    title: Jobs\n    items:\n      - cmd: PL\n        label: Price\n        workflow: price\n',
      ['title: Jobs'],
    ],
  ])('reads a menu that is %s', (_, menu, facts) => {
    const agent = agentIn(withMenu(menu), 'baker');
    expect(agent.menu).toEqual([{ code: 'PL', description: 'Price', skill: 'bake-price' }]);
    expect(agent.persistent_facts).toEqual(facts);
  });

  it.each(['task: scale-recipe', 'exec: _bmad/bake/tasks/scale-recipe.md'])(
    'follows %s, which has no quotes',
    (line) => {
      const result = withMenu(`  menu:\n    - trigger: SR\n      ${line}\n      description: Scale\n`);
      expect(agentIn(result, 'baker').menu[0].prompt).toBe('Read fully and follow `./tasks/scale-recipe.md`.');
      expect(result.files['src/bake-agent-baker/tasks/scale-recipe.md']).toBeDefined();
    },
  );

  it.each(['{project-root}/elsewhere/ice.md', `${AT}/workflows/ice/workflow.md`])(
    'lists a menu item for %s once',
    (path) => {
      const { notes } = withMenu(`  menu:\n    - trigger: IC\n      exec: "${path}"\n      description: Ice\n`);
      expect(notes.split('\n').filter((note) => note.includes(path))).toHaveLength(1);
    },
  );

  it('gives an agent that has no menu an empty one', () => {
    expect(agentIn(withMenu(''), 'baker').menu).toEqual([]);
  });

  describe('with no code, at the root of the repository', () => {
    const alone = (owner) => ({ 'baker.agent.yaml': BAKERY[BAKER].replace('module: bake', `module: ${owner}`) });

    it.each([
      ['its agent', alone('bake'), {}, 'bake'],
      ['the id in its manifest', { ...alone('bmm'), 'module.yaml': 'id: loaf\nname: A Loaf\n' }, {}, 'loaf'],
      ['the prefix', alone('bake'), { prefix: 'oven' }, 'oven'],
    ])('is named after %s', (_, given, fields, code) => {
      const result = planned(given, { ...MIGRATE, ...fields });
      expect(skillsIn(result)).toEqual([`${code}-agent-baker`]);
      expect(parse(result.files['module.yaml']).code).toBe(code);
      expect(result.files[`${code}-agent-baker/SKILL.md`]).toContain(`_bmad/${code}/config.yaml`);
    });

    it('asks for a prefix where nothing names it', () => {
      expect(() => planned(alone('bmm'), MIGRATE)).toThrow(/has no code/);
    });
  });

  it("follows the paths of a module that has no code, and was copied into another's folder", () => {
    const copied = Object.entries(BAKERY).map(([path, text]) => [path, text.replaceAll('_bmad/bake/', '_bmad/cis/')]);
    const result = migrated({ ...Object.fromEntries(copied), 'src/module.yaml': 'name: bake\n' });
    expect(agentIn(result, 'clerk').menu).toMatchObject([{ skill: 'bake-price' }]);
    expect(Object.values(result.files).join()).not.toMatch(/_bmad\/cis\/(?!config\.yaml)/);
    expect(result.notes).toContain('Paths into cis');
  });

  it('migrates a module whose manifest lists its components', () => {
    const { [BAKER]: _, ...rest } = BAKERY;
    const manifest = 'name: bake\nversion: 1.0.0\nagents:\n  - path: agents/clerk.md\n';
    const result = planned({ ...rest, 'src/module.yaml': manifest }, MIGRATE);
    expect(result.draft.base.modules[0].layout).toBe('registry');
    expect(skillsIn(result)).toEqual(['bake-agent-clerk', 'bake-plan-day', 'bake-price']);
  });

  it('takes the name from a manifest that keeps it under `module`', () => {
    const { files, notes } = migrated({ 'src/module.yaml': 'module:\n  code: bake\n  name: Bakery\n' });
    expect(parse(files['src/module.yaml']).name).toBe('Bakery');
    expect(notes).not.toContain('had no code');
  });

  it('leaves dots that are prose alone', () => {
    const sentence = 'Reject path traversal patterns (../../) in names.\n';
    const step = 'src/workflows/price/steps/step-01-costs.md';
    expect(migrated(appended(step, sentence)).files['src/bake-price/steps/step-01-costs.md']).toContain(sentence);
  });

  it("goes on running a script from the user's project, unless the workflow has it", () => {
    const running = appended(INSTRUCTIONS, 'Run `python3 scripts/till.py --sum`.\n');
    const result = migrated(running);
    expect(result.files['src/bake-plan-day/workflow.md']).toContain('`python3 {project-root}/scripts/till.py --sum`');
    expect(result.notes).toContain('scripts/till.py is not in the module');
    expect(addedFindings(result)).toEqual([]);
    const own = migrated({ ...running, 'src/workflows/plan-day/scripts/till.py': 'print(1)\n' });
    expect(own.files['src/bake-plan-day/workflow.md']).toContain('`python3 scripts/till.py --sum`');
  });

  it('leaves a first step among the steps', () => {
    const { files } = migrated({
      'src/workflows/sweep/workflow.yaml': `name: sweep\ninstructions: "${AT}/workflows/sweep/steps/step-01-floor.md"\n`,
      'src/workflows/sweep/steps/step-01-floor.md': '# Floor\n',
    });
    expect(files['src/bake-sweep/steps/step-01-floor.md']).toBe('# Floor\n');
    expect(files['src/bake-sweep/workflow.md']).toContain('`instructions` = `{skill-root}/steps/step-01-floor.md`');
  });

  it('gives a skill that was there already the files that it reads', () => {
    const skill = `---\nname: taste\ndescription: Tastes. Use when asked.\n---\n\nLoad \`${AT}/data/notes.md\`.\n`;
    const result = migrated({
      'src/skills/taste/SKILL.md': skill,
      'src/data/notes.md': `Load ${AT}/data/flours.csv.\n`,
    });
    expect(result.files).toMatchObject({
      'src/skills/taste/SKILL.md': skill.replace(AT, '{skill-root}'),
      'src/skills/taste/data/notes.md': 'Load {skill-root}/data/flours.csv.\n',
      'src/skills/taste/data/flours.csv': BAKERY['src/data/flours.csv'],
    });
    expect(result.notes).toContain('src/skills/taste/SKILL.md:6: taste now has its own copy of src/data/notes.md');
    expect(addedFindings(result)).toEqual([]);
  });

  it('lists a dead path into the old install, even one that nothing read', () => {
    const { notes } = migrated(appended(BAKER, `  conversational_knowledge:\n    - ovens: "${AT}/docs/kb.csv"\n`));
    expect(notes).toContain(`${AT}/docs/kb.csv led nowhere`);
  });

  it('reads the settings from _bmad, where an early release had another folder', () => {
    const old =
      'Load {project-root}/bmad/bake/config.yaml, {project-root}/{bmad_folder}/core/config.yaml and .bmad/bake/config.yaml.';
    expect(migrated(appended(INSTRUCTIONS, `${old}\n`)).files['src/bake-plan-day/workflow.md']).toContain(
      `Load ${AT}/config.yaml, {project-root}/_bmad/core/config.yaml and _bmad/bake/config.yaml.`,
    );
  });

  it('keeps the nesting of a fact', () => {
    const agent = agentIn(migrated(appended(BAKER, '  ovens:\n    deck: 2\n')), 'baker');
    expect(agent.persistent_facts).toEqual(['ovens:\n  deck: 2']);
  });

  it('takes another prefix', () => {
    expect(skillsIn(migrated({}, { prefix: 'oven' }))).toContain('oven-plan-day');
  });

  it('is not stopped by a dead menu item, and lists it with both its places', () => {
    const { notes, files } = migrated(
      appended(BAKER, `    - trigger: ice\n      exec: "${AT}/workflows/ice/workflow.md"\n      description: Ice\n`),
    );
    const [, line] = /customize\.toml:(\d+) \(was src\/agents\/baker\.agent\.yaml:41\): .* led nowhere/.exec(notes);
    expect(files['src/bake-agent-baker/customize.toml'].split('\n')[line - 1]).toContain('workflows/ice/workflow.md');
  });

  it('lists a file that no skill uses, and leaves it', () => {
    const { notes, files } = migrated({ 'src/data/yeasts.csv': 'yeast\nwild\n' });
    expect(notes).toMatch(/No skill uses src\/data\/yeasts\.csv.*\. Unused files stay where they are/);
    expect(files['src/data/yeasts.csv']).toBe('yeast\nwild\n');
  });

  it('gives the same text from files with a BOM and CRLF', () => {
    const dress = ([path, text]) => [path, `\uFEFF${text.replaceAll('\n', '\r\n')}`];
    const dressed = migrated(Object.fromEntries(Object.entries(BAKERY).map(dress)));
    const plain = Object.entries(dressed.files).map(([path, text]) => [path, text.replace(/^\uFEFF|\r/g, '')]);
    expect(Object.fromEntries(plain)).toEqual(files);
    expect(addedFindings(dressed).filter((finding) => !finding.includes('module.yaml'))).toEqual([]);
  });

  it.each([
    ['a module of skills', exampleFiles('skills'), /nothing to migrate/],
    ['an install', exampleFiles('classic-installed'), /installed copy/],
    ['a v4 pack', exampleFiles('v4'), /only a classic one/],
    ['a module.yaml that does not parse', { ...BAKERY, 'src/module.yaml': 'code: bake\nname: [\n' }, /module\.yaml/],
  ])('refuses %s', (_, given, message) => {
    expect(() => planned(given, { ...MIGRATE, target: 'module:*' })).toThrow(message);
  });
});

it('is one commit from the command line, and undo restores every byte, old faults included', () => {
  const project = tempRepository({ ...BAKERY, [BAKER]: BAKERY[BAKER].replace('Short sentences.', '[Short.]') });
  const start = project.git('rev-parse', 'HEAD').trim();
  const migrate = (...flags) => project.run(['migrate', '--to', 'skills', '--prefix', 'oven', ...flags]);
  expect(project.run().status).toBe(1);
  expect(migrate().status).toBe(3);
  expect(migrate('--yes').stdout).toContain('The workflow plan-day is now the skill oven-plan-day.');
  expect(project.git('rev-list', '--count', `${start}..`).trim()).toBe('1');
  expect(project.run(['undo'])).toMatchObject({ status: 0, stderr: '' });
  const differing = project.git('diff', '--name-only', start).trim().split('\n');
  expect(differing.filter((path) => !/^\.bmad-lint\/|CHANGELOG\.md$/.test(path))).toEqual([]);
});

describe('what an author would publish', () => {
  const JUDGE = '# Judge\n\n## Persona\n\n**Role**: Judge of loaves, who scores crust and crumb.\n\n';
  const descriptionOf = ({ files }, skill) => parse(files[`src/${skill}/SKILL.md`].split('---')[1]).description;

  it.each([
    ['its name in quotes', 'Use the template `scores`.', 'src/templates/scores.md'],
    ['its name in a list', 'templates:\n  - scores', 'src/templates/scores.md'],
    ['a name of several words', 'Go through the crumb-check list.', 'src/checklists/crumb-check.md'],
    ['its file name, in a workflow', 'Look it up in grades.csv.', 'src/workflows/price/grades.csv'],
  ])('carries a file that an agent calls by %s', (_, sentence, file) => {
    const { files } = migrated({ 'src/agents/judge.md': `${JUDGE}${sentence}\n`, [file]: 'Carried\n' });
    const inside = file.replace('src/', '');
    expect(files[`src/bake-agent-judge/${inside}`]).toBe('Carried\n');
    expect(files['src/bake-agent-judge/SKILL.md']).toContain(`\`{skill-root}/${inside}\``);
  });

  it('takes no file for a plain word, and lists that file as unused', () => {
    const { notes } = migrated({
      'src/agents/judge.md': `${JUDGE}Give scores.\n`,
      'src/templates/scores.md': 'Left\n',
    });
    expect(notes).toMatch(/No skill uses .*src\/templates\/scores\.md/);
  });

  it('tells an agent which skill a workflow has become', () => {
    const { files } = migrated({ 'src/agents/judge.md': `${JUDGE}Run the plan-day workflow.\n` });
    expect(files['src/bake-agent-judge/SKILL.md']).toContain('plan-day is `skill:bake-plan-day`');
  });

  it('says in each description what the skill does', () => {
    const result = migrated({
      'src/agents/judge.md': JUDGE,
      'src/workflows/sweep/workflow.md': '---\nname: sweep\n---\n\n# Sweep\n\n**Goal:** Leave the floor clean.\n',
    });
    expect(['bake-agent-baker', 'bake-agent-judge', 'bake-sweep'].map((skill) => descriptionOf(result, skill))).toEqual(
      [
        'Head Baker. Baker of "slow" bread. Use when the user asks to talk to Zoë, or for one of these: Plan the day; Price the loaves; Check the starter; Ask everyone.',
        'Judge of loaves, who scores crust and crumb. Use when the user asks to talk to Judge.',
        'Leave the floor clean. Use when the user asks for Sweep.',
      ],
    );
  });

  it('keeps dates and authors as comments, and out of what the agent must know', () => {
    const text =
      BAKERY[BAKER].replace('    module: bake\n', '    module: bake\n    owner: Ann\n') +
      '  born: 2025-01-02\n  motto: Rise\nversion: 2\n';
    const result = migrated({ [BAKER]: text });
    expect(agentIn(result, 'baker').persistent_facts).toEqual(['motto: Rise']);
    expect(result.files['src/bake-agent-baker/customize.toml']).toContain(
      '# owner: Ann\n# born: 2025-01-02\n# version: 2\n',
    );
  });

  it.each(['agent-judge', 'judge-agent', 'bmad-agent-bake-judge'])(
    'names the skill of %s without repeating a word',
    (name) => {
      expect(skillsIn(migrated({ [`src/agents/${name}.md`]: JUDGE }))).toContain('bake-agent-judge');
    },
  );

  it('makes one skill of an agent and the file compiled from it, and lists that file', () => {
    const compiled =
      '```xml\n<agent name="Zoë" title="Head Baker">\n<persona><role>Old</role></persona>\n</agent>\n```\n';
    const result = migrated({ 'src/agents/baker.md': compiled });
    expect(skillsIn(result).filter((name) => name.includes('baker'))).toEqual(['bake-agent-baker']);
    expect(agentIn(result, 'baker').role).toBe('Baker of "slow" bread');
    expect(result.notes).toContain('src/agents/baker.md:1: This is another form of src/agents/baker.agent.yaml');
  });

  it("follows the links of the repository's README", () => {
    expect(migrated().files['README.md']).toContain('[the baker](src/bake-agent-baker/SKILL.md)');
  });

  it('lists the documents and the tests that describe the old layout', () => {
    const { steps } = migrated({
      'docs/use.md': '# Use\n\nType /bmad-bake-plan-day.\n',
      'docs/layout.md': '```\nsrc/\n├── agents/\n```\n',
      'docs/team.md': 'Our agents follow workflows.\n',
      'test/agents.test.js': "const files = list('*.agent.yaml');\n",
      'CHANGELOG.md': '# Changelog\n\n## 1.0.0\n\n- Add baker.agent.yaml\n',
    });
    expect(steps[0].unsure.map(({ file, line }) => `${file}:${line}`)).toEqual([
      'docs/layout.md:3',
      'docs/use.md:3',
      'test/agents.test.js:1',
    ]);
  });

  it.each([
    ['in double quotes', 'description: "Judges loaves" # short'],
    ['in single quotes', "description: 'Judges loaves'"],
    ['in a block', 'role: |\n    Judges loaves'],
  ])('describes an agent whose YAML does not parse by a value %s', (_, line) => {
    const result = migrated({ 'src/agents/judge.agent.yaml': `agent:\n  ${line}\n  menu: [\n` });
    expect(descriptionOf(result, 'bake-agent-judge')).toBe('Judges loaves. Use when the user asks to talk to Judge.');
  });

  it('does not cut a description inside its brackets', () => {
    const result = migrated({ [BAKER]: BAKERY[BAKER].replace('Plan the day', 'Plan the whole day (early - at four)') });
    expect(descriptionOf(result, 'bake-agent-baker')).toContain('Plan the whole day (early - at four);');
  });

  it('does not repeat the word agent after a prefix that ends in it', () => {
    expect(skillsIn(migrated({ 'src/agents/shop-agent.md': JUDGE }, { prefix: 'shop-agent' }))).toEqual(
      expect.arrayContaining(['shop-agent', 'shop-agent-baker', 'shop-agent-plan-day']),
    );
  });

  const COMPILED =
    '```xml\n<agent id="bmad/bake/agents/baker.md" name="Zoë" title="Head Baker">\n<persona><role>Compiled</role></persona>\n</agent>\n```\n';

  it('converts the compiled agent where its source does not parse', () => {
    const result = migrated({ [BAKER]: 'agent:\n  menu: [\n', 'src/agents/baker.md': COMPILED });
    expect(agentIn(result, 'baker').role).toBe('Compiled');
    expect(result.notes).toContain(`${BAKER}:1: This is another form of src/agents/baker.md`);
  });

  it('keeps the compiled agent out of the skill, even if its source names it', () => {
    const { files } = migrated({
      [BAKER]: BAKERY[BAKER]
        .replace('Short sentences.', `As in ${AT}/agents/baker.md`)
        .replace('# Up', '# See ./baker.md. Up'),
      'src/agents/baker.md': COMPILED,
    });
    expect(Object.keys(files).filter((path) => path.endsWith('baker.md'))).toEqual(['src/agents/baker.md']);
  });

  it("points a path to an agent's source at SKILL.md", () => {
    const { files } = migrated({ 'src/README.md': 'See [the baker](agents/baker.agent.yaml).\n' });
    expect(files['src/README.md']).toBe('See [the baker](bake-agent-baker/SKILL.md).\n');
  });

  it('lists a script that reads a file which has moved', () => {
    const { steps } = migrated({ 'tools/prices.js': "read('src/data/flours.csv');\n" });
    expect(steps[0].unsure.map(({ file }) => file)).toContain('tools/prices.js');
  });

  it('gives a skill that was there already its own copy of a file that moves', () => {
    const { files } = migrated({
      'src/old/SKILL.md': '---\nname: old\ndescription: Use when asked.\n---\n\nLoad `../data/flours.csv`.\n',
    });
    expect(files['src/old/SKILL.md']).toContain('Load `{skill-root}/data/flours.csv`.');
    expect(files['src/old/data/flours.csv']).toBe(BAKERY['src/data/flours.csv']);
  });

  it('takes the emphasis off a description, and asks for one where there is none', () => {
    const result = migrated({
      'src/workflows/sweep/workflow.md': '# Sweep\n\n_Leaves the floor_plan clean for the next day._\n',
      'src/agents/judge.agent.yaml': 'id: judge\n',
    });
    expect(descriptionOf(result, 'bake-sweep')).toMatch(/^Leaves the floor_plan clean for the next day\. Use/);
    expect(result.notes.match(/write a description in \S+/g)).toEqual([
      'write a description in src/bake-agent-judge/SKILL.md.',
    ]);
  });

  it("converts an agent whose file's name lacks .agent", () => {
    const result = migrated({
      'src/agents/judge.yaml': 'agent:\n  code: judge\n  persona:\n    role: Judges loaves\n',
    });
    expect(agentIn(result, 'judge')).toMatchObject({ role: 'Judges loaves', persistent_facts: [] });
    expect(result.files['src/agents/judge.yaml']).toBeUndefined();
  });

  it("keeps a help row that names another file of a workflow's folder", () => {
    const row = 'bake,anytime,Tick,TK,,_bmad/bake/workflows/plan-day/checklist.md,,false,,,Tick it off,,\n';
    expect(migrated(appended('src/module-help.csv', row)).files['src/module-help.csv']).toContain(
      'bake-plan-day,Tick,TK',
    );
  });

  it.each(['{project-root}/skills/my-bake', '/home/ann/work/bake'])('lists a file of the module at %s', (folder) => {
    const { notes } = migrated(appended(INSTRUCTIONS, `\nSee ${folder}/data/flours.csv and ${folder}/out/plan.md.\n`));
    expect(notes.match(/\S+ is left as it was\. If/g)).toEqual([`${folder}/data/flours.csv is left as it was. If`]);
  });

  it('calls a workflow that was run from a copy of the module', () => {
    const call = appended(INSTRUCTIONS, '\nRun {project-root}/skills/my-bake/workflows/price/workflow.md now.\n');
    expect(migrated(call).files['src/bake-plan-day/workflow.md']).toContain('Run skill:bake-price now.');
  });

  it('calls a skill that was there already, and takes no copy of it', () => {
    const result = migrated({
      ...appended(INSTRUCTIONS, `\nRead fully and follow \`${AT}/old/SKILL.md\`.\n`),
      'src/old/SKILL.md': '---\nname: old\ndescription: Use when asked.\n---\n\nSweep.\n',
    });
    expect(result.files['src/bake-plan-day/workflow.md']).toContain('follow `skill:old`');
    expect(skillsIn(result).filter((name) => name === 'old')).toHaveLength(1);
  });

  it('keeps the whole of a standard sentence whose second line was changed', () => {
    const first =
      'When executing a menu item: Check menu-handlers section below - extract any attributes from the selected menu item';
    const step = `<activation>\n<step n="1">${first}\n  (workflow, oven) and follow them</step>\n</activation>\n`;
    const result = migrated({ 'src/agents/judge.md': COMPILED.replace('<persona>', `${step}<persona>`) });
    expect(agentIn(result, 'judge').persistent_facts).toEqual([`${first}\n(workflow, oven) and follow them`]);
  });

  it('names a folder of which nothing is used, in place of its files', () => {
    const pages = Object.fromEntries([...'abcdef'].map((name) => [`src/web/page-${name}.html`, '<p>\n']));
    expect(migrated(pages).notes).toMatch(/No skill uses [^\n]*anything in src\/web\//);
  });
});

describe('a module that was written inside an install', () => {
  const AGENT = 'agent:\n  metadata:\n    name: Ida\n    title: Miller\n  persona:\n    role: Grinds flour\n';
  const INSTALL = {
    '_bmad/_config/manifest.yaml': 'installation:\n  version: 6.0.0\nmodules:\n  - core\n',
    '_bmad/core/config.yaml': 'user_name: Ann\n',
  };
  const MILL = {
    '_bmad/mill/module.yaml': 'code: mill\nmodule_name: The Mill\n',
    '_bmad/mill/agents/miller.agent.yaml': AGENT,
    '_bmad/mill/README.md': 'The agent is in [its folder](agents/).\n',
    '_bmad/mill/workflows/grind/workflow.md': '---\nname: grind\ndescription: Grinds.\n---\n\nGrind it.\n',
    '_bmad/_config/workflow-manifest.csv':
      'name,description,module,path\n"grind","Grinds.","mill","_bmad/mill/workflows/grind/workflow.md"\n',
  };
  const result = planned({ ...INSTALL, ...MILL }, { ...MIGRATE, target: 'module:mill' });

  it("stays in the install's tables, and gains no error or warning", () => {
    expect(result.files['_bmad/_config/workflow-manifest.csv']).toContain('"_bmad/mill/mill-grind/SKILL.md"');
    expect(addedFindings(result).filter((finding) => !/REF-009|MOD-104/.test(finding))).toEqual([]);
  });

  it('has no path to a folder that held only an agent', () => {
    expect(result.files['_bmad/mill/README.md']).not.toContain('mill-agent-miller/agents');
  });

  it('takes its name from module_name', () => {
    expect(parse(result.files['_bmad/mill/module.yaml']).name).toBe('The Mill');
  });

  it('is told the way out if it looks installed', () => {
    expect(() => planned(exampleFiles('classic-installed'), { ...MIGRATE, target: 'module:*' })).toThrow(
      expect.objectContaining({ hint: expect.stringMatching(/If you wrote it here, copy \S+ to src\//) }),
    );
  });

  it('is not named after the folder bmad', () => {
    expect(() => planned({ 'bmad/agents/miller.agent.yaml': AGENT }, MIGRATE)).toThrow(/has no code/);
  });

  it('moves an agent that lies at its top', () => {
    const { files } = planned({ 'mill/module.yaml': 'code: mill\n', 'mill/miller.agent.yaml': AGENT }, MIGRATE);
    expect(Object.keys(files).filter((path) => path.includes('miller'))).toEqual([
      'mill/mill-agent-miller/SKILL.md',
      'mill/mill-agent-miller/customize.toml',
    ]);
  });
});
