// Seeded variants of one module and its overrides. Each has one change, which may or may not be a fault: only BMAD's
// programs say which. `intent` is what the author meant to get.
import { createHash } from 'node:crypto';
import { SIGNATURE } from './bmad.js';

const BOM = '\uFEFF';
const LIST = '.claude-plugin/marketplace.json';
const HEADER =
  'module,skill,display-name,menu-code,description,action,args,phase,preceded-by,followed-by,required,output-location,outputs';
const RENDER =
  'Run `uv run {project-root}/_bmad/scripts/render_skill.py --project-root {project-root} --skill {skill-root}`.';
const lines = (...rows) => `${rows.join('\n')}\n`;
const skillFile = (name, body) =>
  lines('---', `name: ${name}`, `description: ${SIGNATURE} Use when asked about fruit.`, '---', '', body);

/** Where the skills and the manifest lie. The installer takes each of these. */
const LAYOUTS = [
  { home: 'skills', place: (name) => `skills/${name}` },
  { home: 'src', place: (name) => `src/${name === 'orc-keeper' ? 'agents' : 'workflows'}/${name}` },
  { home: '', place: (name) => name },
  { home: 'skills/orc-setup/assets', place: (name) => `skills/${name}`, setup: true },
  { home: 'src/orchard', place: (name) => `src/orchard/${name}` },
];

function soundModule(pick, layouts = LAYOUTS) {
  const { home, place, setup } = pick(layouts);
  const inHome = (name) => (home ? `${home}/${name}` : name);
  const skills = ['orc-keeper', 'orc-prune', 'orc-graft', ...(setup ? ['orc-setup'] : [])];
  const folder = pick(['harvests', 'notes/fruit', 'yield-2']);
  const code = pick(['orc', 'orchard', 'fruit_trees']);
  const files = {
    [inHome('module.yaml')]: lines(
      `code: ${code}`,
      'name: Orchard',
      'description: Looks after fruit trees',
      'harvest_folder:',
      '  prompt: Where do harvest notes go?',
      `  default: ${folder}`,
      '  result: "{project-root}/{value}"',
      'directories:',
      '  - "{harvest_folder}"',
      'agents:',
      '  - code: orc-keeper',
      '    name: Hazel',
      '    title: Keeper',
    ),
    [inHome('module-help.csv')]: lines(
      HEADER,
      'Orchard,orc-prune,Prune,PR,Cuts back,,,anytime,,,false,harvest_folder,notes',
      'Orchard,orc-graft,Graft,GR,Joins two trees,,,anytime,,,false,,',
    ),
    ...Object.fromEntries(
      skills.map((name) => [
        `${place(name)}/SKILL.md`,
        skillFile(name, name === 'orc-graft' ? RENDER : 'Ask which tree.'),
      ]),
    ),
    [`${place('orc-keeper')}/customize.toml`]: lines(
      '[agent]',
      'name = "Hazel"',
      'role = "Keeps an orchard of apples and pears, and knows each tree by its bark."',
      'principles = ["Prune in winter."]',
      '[[agent.menu]]',
      'code = "PR"',
      'description = "Prune a tree"',
      'skill = "orc-prune"',
    ),
    [`${place('orc-graft')}/customize.toml`]: lines(
      '[workflow]',
      'tone = "calm"',
      'on_complete = ""',
      'facts = []',
      'cuts = 2',
      '[[workflow.checks]]',
      'id = "sap"',
      'instruction = "Look for sap."',
    ),
    [`${place('orc-graft')}/workflow.md`]: lines(
      '# Graft',
      '',
      'Be {workflow.tone}, and save in {{.harvest_folder}}.',
      '',
      '{workflow.facts} {workflow.checks} {workflow.on_complete}',
      '',
      'Read fully and follow `[[bmad-snapshot:steps/step-01-cut.md]]`.',
    ),
    [`${place('orc-graft')}/steps/step-01-cut.md`]: lines('# Cut', '', 'Cut the scion.'),
  };
  const plugin = { name: 'orchard-care', source: './', skills: skills.map((name) => `./${place(name)}`) };
  const intent = {
    code,
    skills,
    settings: { harvest_folder: `{project-root}/${folder}` },
    folders: [folder],
    agents: ['orc-keeper'],
    help: ['orc-prune: Cuts back', 'orc-graft: Joins two trees'],
    customized: ['orc-keeper', 'orc-graft'],
    rendered: ['orc-graft'],
    loads: [],
    effects: [],
  };
  return {
    files,
    overrides: {},
    plugin,
    intent,
    place,
    inHome,
    pick,
    manifest: inHome('module.yaml'),
    help: inHome('module-help.csv'),
  };
}

// Each of these makes a change: a function that alters the module `m`.
const edit = (fileOf, from, to) => (m) => {
  const before = m.files[fileOf(m)];
  m.files[fileOf(m)] = before.replace(from, to);
  if (m.files[fileOf(m)] === before) throw new Error(`${from} is not in ${fileOf(m)}`);
};
const all =
  (...changes) =>
  (m) => {
    for (const change of changes) change(m);
  };
const means = (part) => (m) => {
  for (const [key, value] of Object.entries(part))
    m.intent[key] = key === 'settings' ? { ...m.intent.settings, ...value } : value;
};
const manifest = (m) => m.manifest;
const help = (m) => m.help;
const prune = (m) => `${m.place('orc-prune')}/SKILL.md`;
const inGraft = (path) => (m) => `${m.place('orc-graft')}/${path}`;
const add = (fileOf, text) => (m) => {
  m.files[fileOf(m)] = text;
};
const move = (fromOf, toOf) => (m) => {
  const text = m.files[fromOf(m)];
  delete m.files[fromOf(m)];
  if (toOf) m.files[toOf(m)] = text;
};
const setting = (key, meant, ...rows) =>
  all(
    edit(manifest, 'directories:', `${key}:\n${rows.map((row) => `  ${row}\n`).join('')}directories:`),
    means({ settings: { [key]: meant } }),
  );
const codeIs = (code) => all(edit(manifest, /^code: .*/, `code: ${code}`), means({ code }));
const token = (text) => edit(inGraft('workflow.md'), /$/, `\n${text}\n`);
const listed = (change) => (m) => {
  m.plugin.skills = change(m.plugin.skills, m);
};
const listText = (change) => (m) => {
  m.rewriteList = change;
};
/** The installer then takes the skills at the top, so only that layout is used. */
const withoutList = (...changes) =>
  Object.assign(
    all(
      ...changes,
      listText(() => undefined),
    ),
    { layouts: LAYOUTS.filter(({ home }) => home === '') },
  );
const extraSkill = (name, text = skillFile(name, 'Ask.')) =>
  all(
    add((m) => `${m.place(name)}/SKILL.md`, text),
    listed((skills, m) => [...skills, `./${m.place(name)}`]),
  );
const loads = (pathOf, fileOf) => (m) => {
  const path = pathOf(m);
  m.files[fileOf(m)] ??= lines('# Notes', '', 'Cut above a bud.');
  edit(prune, /$/, `\nRead fully and follow \`${path}\`.\n`)(m);
  m.intent.loads.push({ skill: 'orc-prune', path });
};
const loadsOwn = (path) =>
  loads(
    () => `./${path}`,
    (m) => `${m.place('orc-prune')}/${path}`,
  );
const loadsInGraft = (path) =>
  all(
    add(inGraft('stocks.csv'), 'stock,vigour\nM9,low\n'),
    token(`Load \`${path}\`.`),
    means({ loads: [{ skill: 'orc-graft', path, isRendered: true }] }),
  );
const override = (file, text, holds) => (m) => {
  m.overrides[`_bmad/custom/${file}`] = text.replace('CODE', m.intent.code);
  m.intent.effects.push({ name: file, holds });
};
const renders =
  (text) =>
  ({ rendered }) =>
    rendered['orc-graft'].value.text.includes(text);
const keeper =
  (test) =>
  ({ customized }) =>
    test(customized['orc-keeper'].value.agent);
const hasMenu = (...codes) =>
  keeper(
    ({ menu }) =>
      Array.isArray(menu) &&
      menu.every((item) => item.skill ?? item.prompt) &&
      menu.map(({ code }) => code).join() === codes.join(),
  );
const WARM = '[workflow]\ntone = "warm"\n';
const WATER = 'description = "Water"\nprompt = "Water the saplings."\n';
const SHIM = skillFile('orc-trim', 'Invoke the `orc-prune` skill.').replace(
  '\n---',
  '\nmetadata:\n  lifecycle: shim\n---',
);

/** Installs the module beside BMM and a second module, which has these rows in its manifest and renders this text. */
const together = ({ rows = [], text = 'Count the hives.', overrides = {} }, ...changes) =>
  all(...changes, (m) => {
    m.neighbour = {
      [LIST]: JSON.stringify({ plugins: [{ name: 'apiary', skills: ['./skills/bee-count'] }] }),
      'skills/module.yaml': lines('code: bee', 'name: Apiary', 'description: Keeps bees', ...rows),
      'skills/module-help.csv': lines(HEADER, 'Apiary,bee-count,Count,BC,Counts hives,,,anytime,,,false,,'),
      'skills/bee-count/SKILL.md': skillFile('bee-count', RENDER),
      'skills/bee-count/workflow.md': lines('# Count', '', text),
    };
    for (const [file, content] of Object.entries(overrides)) m.overrides[`_bmad/custom/${file}`] = content;
  });
const question = (key, ...more) => [`${key}:`, '  prompt: Which one?', '  default: first', ...more];
const asks = (key) => setting(key, 'first', 'prompt: Which one?', 'default: first');
const roster = (code) => ['agents:', `  - code: ${code}`, '    name: Buzz'];
const runs = (command, ...changes) =>
  together(
    {},
    edit(prune, /$/, `\nRun \`${command}\`.\n`),
    means({ commands: [{ skill: 'orc-prune', command }] }),
    ...changes,
  );
const RESOLVE = 'uv run "{project-root}/_bmad/scripts/resolve_customization.py"';
const pruneDefaults = add((m) => `${m.place('orc-prune')}/customize.toml`, '[workflow]\nfacts = []\n');

const CHANGES = {
  'no change': () => {},
  'CRLF everywhere': (m) => {
    for (const path of Object.keys(m.files)) m.files[path] = m.files[path].replaceAll('\n', '\r\n');
  },

  'no list': withoutList(),
  'no list and no code': withoutList(edit(manifest, /^code: .*\n/, ''), means({ code: 'orchard' })),
  'no list and a skill with a BOM': withoutList(edit(prune, /^/, BOM)),
  'list with a BOM': listText((text) => BOM + text),
  'list with a comment': listText((text) => `// Plugins\n${text}`),
  'list with no plugins': listText(() => '{ "plugins": [] }'),
  'skills as text': listed((skills) => skills[0].replace(/\/[^/]+$/, '/')),
  'no skills': listed(() => undefined),
  'skills without ./': listed((skills) => skills.map((path) => path.slice(2))),
  'skills with a closing slash': listed((skills) => skills.map((path) => `${path}/`)),
  'a skill left out': listed((skills) => skills.filter((path) => !path.endsWith('prune'))),
  'a skill misspelt': listed((skills) => skills.map((path) => path.replace('prune', 'prnue'))),
  'a skill twice': listed((skills) => [...skills, skills[1]]),
  'a skill as a map': listed(([first, ...rest]) => [{ path: first }, ...rest]),
  'a file listed': listed(([first, ...rest]) => [`${first}/SKILL.md`, ...rest]),
  'a folder of data listed': all(
    loads(
      (m) => `{project-root}/_bmad/${m.intent.code}/lore/buds.md`,
      (m) => `${m.inHome('lore')}/buds.md`,
    ),
    listed((skills, m) => [...skills, `./${m.inHome('lore')}`]),
  ),
  'paths from source': (m) => {
    const [, top] = m.plugin.skills[0].split('/');
    if (m.plugin.skills.every((path) => path.startsWith(`./${top}/`)))
      Object.assign(m.plugin, {
        source: `./${top}`,
        skills: m.plugin.skills.map((path) => path.replace(`/${top}`, '')),
      });
  },

  'manifest with a BOM': edit(manifest, /^/, BOM),
  'manifest as .yml': move(manifest, (m) => m.inHome('module.yml')),
  'manifest that does not parse': edit(manifest, 'name: Orchard', 'name: Orchard: trees'),
  'manifest with a key twice': edit(manifest, 'name: Orchard', 'name: Orchard\nname: Trees'),
  'manifest at the root': all(
    move(manifest, () => 'module.yaml'),
    move(help, () => 'module-help.csv'),
  ),
  'manifest in a skill': all(
    move(manifest, (m) => `${m.place('orc-prune')}/assets/module.yaml`),
    move(help, (m) => `${m.place('orc-prune')}/assets/module-help.csv`),
  ),
  'no help': all(move(help), means({ help: undefined })),
  'no code': all(edit(manifest, /^code: .*\n/, ''), means({ code: 'orchard-care' })),
  'code with a space': codeIs('my orchard'),
  'code with an accent': codeIs('vergé'),
  'code in capitals': codeIs('ORC'),
  'code that is a number': codeIs('2024'),
  'code that is reserved': (m) => codeIs(m.pick(['docs', 'memory', 'custom']))(m),

  'a choice': setting('soil', 'loam', 'prompt: Which soil?', 'default: loam', 'single-select: [loam, clay]'),
  'choices as a map': setting('soil', 'loam', 'prompt: Which soil?', 'default: loam', 'single-select: { loam: Loam }'),
  'choices as text': setting('pests', 'moth', 'prompt: Which pests?', 'default: [moth]', 'multi-select: moth'),
  'a fixed setting': setting('spacing', 'wide', 'result: wide'),
  'a personal setting': setting('ladder', 'true', 'prompt: Have you a ladder?', 'default: true', 'scope: user'),
  'a default with a quote': setting('motto', 'Say "pear"', 'prompt: Which motto?', `default: 'Say "pear"'`),
  'a default of two lines': setting('motto', 'Pears\nlast', 'prompt: Which motto?', 'default: "Pears\\nlast"'),
  'a default unquoted': setting('maps', '_bmad-output', 'prompt: Where?', 'default: {output_folder}'),
  'a result unquoted': setting('spacing', 'wide', 'prompt: How wide?', 'default: wide', 'result: {value}'),
  'a prompt of two lines': setting('spacing', 'wide', 'prompt: [How wide?, Count the ladder.]', 'default: wide'),
  'a choice with labels': setting(
    'soil',
    'loam',
    'prompt: Which soil?',
    'default: loam',
    'single-select: [{ value: loam, label: Loam }]',
  ),
  'a default alone': setting('spacing', 'wide', 'default: wide'),
  'a result with no prompt': setting('spacing', 'wide rows', 'default: wide', 'result: "{value} rows"'),
  'a misspelt prompt': setting('spacing', 'wide', 'promt: How wide?', 'default: wide'),
  'a misspelt default': setting('spacing', 'wide', 'prompt: How wide?', 'defualt: wide'),
  'a misspelt value': setting('spacing', 'wide', 'prompt: How wide?', 'default: wide', 'result: "{vaule}"'),
  'a default from core': setting('maps', '_bmad-output/maps', 'prompt: Where?', 'default: "{output_folder}/maps"'),
  'a default from nowhere': setting('maps', '_bmad-output/maps', 'prompt: Where?', 'default: "{out_dir}/maps"'),
  'a default from a sibling': (m) =>
    setting('maps', `${m.intent.folders[0]}/maps`, 'prompt: Where?', 'default: "{harvest_folder}/maps"')(m),
  'a name with a space': setting('tree count', '12', 'prompt: How many?', 'default: 12'),
  'a name with a hyphen': setting('tree-count', '12', 'prompt: How many?', 'default: 12'),
  'questions in a group': all(
    edit(manifest, 'directories:', 'variables:\n  soil:\n    prompt: Which soil?\n    default: loam\ndirectories:'),
    means({ settings: { soil: 'loam' } }),
  ),
  'a directory unquoted': edit(manifest, '"{harvest_folder}"', '{harvest_folder}'),
  'a directory misspelt': edit(manifest, '"{harvest_folder}"', '"{harvest_foldr}"'),
  'directories as text': edit(manifest, 'directories:\n  -', 'directories:'),

  'a short agent code': all(edit(manifest, 'code: orc-keeper', 'code: keeper'), means({ agents: ['keeper'] })),
  'an agent with no skill': all(edit(manifest, /$/, '  - code: visitor\n'), means({ agents: ['visitor'] })),
  'an agent with a number as its code': all(edit(manifest, /$/, '  - code: 7\n'), means({ agents: ['7'] })),
  'an agent with a dot in its code': all(
    edit(manifest, /$/, '  - code: orc.picker\n'),
    means({ agents: ['orc.picker'] }),
  ),
  'an agent twice': edit(manifest, /$/, '  - code: orc-keeper\n'),
  'an agent code with a space': edit(manifest, /$/, '  - code: the picker\n'),
  'an agent as a name': all(edit(manifest, /$/, '  - orc-prune\n'), means({ agents: ['orc-prune'] })),
  'agents as a map': edit(manifest, '  - code: orc-keeper', '  orc-keeper:'),

  'help with a BOM': edit(help, /^/, BOM),
  'help with a quoted header': edit(help, 'module,', '"module",'),
  'help with the older header': edit(help, 'preceded-by,followed-by', 'after,before'),
  'help with one more column': edit(help, /\n/g, ',x\n'),
  'help with a comment': edit(help, /$/, '# More to come\n'),
  'help with a quoted comma': all(
    edit(help, 'Cuts back', '"Cuts, thins"'),
    means({ help: ['orc-prune: Cuts, thins', 'orc-graft: Joins two trees'] }),
  ),
  'help with a bare comma': all(
    edit(help, 'Cuts back', 'Cuts, thins'),
    means({ help: ['orc-prune: Cuts, thins', 'orc-graft: Joins two trees'] }),
  ),
  'help with a stray quote': edit(help, 'Cuts back', '"Cuts back'),
  'help with no header': edit(help, /^.*\n/, ''),
  'help with an empty row': edit(help, /$/, ',,,,,,,,,,,,\n'),
  'help with a line break': edit(help, 'Cuts back', '"Cuts\nback"'),
  'help with a short row': edit(help, 'trees,,,anytime,,,false,,', 'trees,,,anytime'),
  'help with semicolons': edit(help, /,/g, ';'),

  'skill with a BOM': edit(prune, /^/, BOM),
  'skill with a blank first line': edit(prune, /^/, '\n'),
  'skill with a space after its opening': edit(prune, '---', '--- '),
  'skill with a space after its closing': edit(prune, '\n---', '\n--- '),
  'skill with another name': edit(prune, 'name: orc-prune', 'name: prune'),
  'skill with a quoted name': edit(prune, 'name: orc-prune', 'name: "orc-prune"'),
  'skill with a key twice': edit(prune, 'name: orc-prune', 'name: orc-prune\nname: orc-prune'),
  'skill with no description': edit(prune, /description: (.*)\n---\n/, '---\n$1'),
  'skill with a list as its description': edit(prune, /description: (.*)/, 'description: [$1]'),
  'skill with a folded description': edit(prune, 'description: ', 'description: >\n  '),
  'skill with no closing': edit(prune, '\n---', ''),
  'skill with four dashes': edit(prune, '---', '----'),
  'skill with a colon': edit(prune, 'Use when', 'Use: when'),
  'skill in lower case': move(prune, (m) => prune(m).replace('SKILL', 'skill')),
  'skill inside a skill': add((m) => `${m.place('orc-prune')}/assets/sample/SKILL.md`, skillFile('sample', 'Ask.')),
  'skill named like core': extraSkill('bmad-help'),
  'skill with an underscore': all(extraSkill('_orc-thin'), (m) => m.intent.skills.push('_orc-thin')),
  'a shim': extraSkill('orc-trim', SHIM),
  'a shim that is called': all(
    extraSkill('orc-trim', SHIM),
    edit(prune, /$/, '\nInvoke the `orc-trim` skill.\n'),
    (m) => m.intent.skills.push('orc-trim'),
  ),
  'stray files': (m) => {
    for (const path of [
      '.DS_Store',
      'old.md.bak',
      'out/.gitkeep',
      'scripts/__pycache__/a.pyc',
      'sub-modules/a.txt',
      'data/config.yaml',
    ])
      m.files[`${m.place('orc-prune')}/${path}`] = 'a: 1\n';
  },

  'loads its own file': loadsOwn('references/buds.md'),
  'loads its config.yaml': loadsOwn('config.yaml'),
  'loads from a sidecar': loadsOwn('hazel-sidecar/buds.md'),
  'loads a hidden file': loadsOwn('.notes/buds.md'),
  'loads by its install path': loads(
    (m) =>
      `{project-root}/_bmad/${m.intent.code}/${m.place('orc-prune').replace(/^(?:skills|src\/orchard|src)\//, '')}/buds.md`,
    (m) => `${m.place('orc-prune')}/buds.md`,
  ),
  'loads a shared file': loads(
    () => '../shared/buds.md',
    (m) => `${m.place('shared')}/buds.md`,
  ),
  'loads from a sibling': loads(() => '../orc-graft/buds.md', inGraft('buds.md')),
  "loads by the tool's folder": loads(() => '{project-root}/.claude/skills/orc-graft/buds.md', inGraft('buds.md')),
  'loads from another group': loads(
    (m) => `${m.manifest === 'src/module.yaml' ? '../../agents' : '..'}/orc-keeper/buds.md`,
    (m) => `${m.place('orc-keeper')}/buds.md`,
  ),
  'loads the configuration': loads((m) => `{project-root}/_bmad/${m.intent.code}/config.yaml`, manifest),

  'a token of core': token('Greet {{.user_name}} in {{config.core.communication_language}}.'),
  'a full token': (m) => token(`Use {{config.modules.${m.intent.code}.harvest_folder}}.`)(m),
  'a token of the roster': token('You are {{config.agents.orc-keeper.name}}.'),
  'an unknown token in a fence': token('```\n{{.frost_date}}\n```'),
  'a token without its section': token('Use {{config.harvest_folder}}.'),
  'an ambiguous token': all(
    setting('title', 'Plot', 'prompt: Which title?', 'default: Plot'),
    token('Call it {{.title}}.'),
  ),
  'a token for a number': all(
    setting('rows', '4', 'prompt: How many rows?', 'default: 4'),
    token('Walk {{.rows}} rows.'),
  ),
  'a token for an empty setting': all(
    setting('motto', '', 'prompt: Which motto?', 'default: ""'),
    token('Say {{.motto}}.'),
  ),
  'a token for a table': token('Use {{config.agents.orc-keeper}}.'),
  'a customization that is misspelt in a step': edit(inGraft('steps/step-01-cut.md'), /$/, 'Be {workflow.tnoe}.\n'),
  'a token for a fixed setting': all(setting('spacing', 'wide', 'result: wide'), token('Plant {{.spacing}}.')),
  'a customization that is a number': token('Make {workflow.cuts} cuts.'),
  'an unknown customization': token('Use {workflow.knife}.'),
  'a check with no instruction': edit(inGraft('customize.toml'), 'instruction =', 'advice ='),
  'customization with a BOM': edit(inGraft('customize.toml'), /^/, BOM),
  'no customization': move(inGraft('customize.toml')),
  'no workflow': move(inGraft('workflow.md'), inGraft('main.md')),
  'a snapshot with ./': token('See `[[bmad-snapshot:./steps/step-01-cut.md]]`.'),
  'a snapshot that is gone': token('```\n[[bmad-snapshot:steps/step-02-bind.md]]\n```'),
  'a snapshot of data': all(add(inGraft('stocks.csv'), 'stock\nM9\n'), token('Load `[[bmad-snapshot:stocks.csv]]`.')),
  'a token in a README': add(inGraft('README.md'), '# Graft\n\nWrite `{{.your_setting}}` to use a setting.\n'),
  'data by a relative path': loadsInGraft('./stocks.csv'),
  'data from the skill root': loadsInGraft('{skill-root}/stocks.csv'),

  'override of a text': override('orc-graft.toml', WARM, renders('Be warm')),
  'override of a person': override('orc-graft.user.toml', WARM, renders('Be warm')),
  'override of a list': override(
    'orc-graft.toml',
    '[workflow]\nfacts = ["Pears dislike quince."]\n',
    renders('- Pears dislike'),
  ),
  'override of a check': override(
    'orc-graft.toml',
    '[[workflow.checks]]\nid = "sap"\ninstruction = "Smell it."\n',
    renders('Smell it.'),
  ),
  'override that adds to a menu': override(
    'orc-keeper.toml',
    `[[agent.menu]]\ncode = "WA"\n${WATER}`,
    hasMenu('PR', 'WA'),
  ),
  'override that replaces a menu item': override(
    'orc-keeper.toml',
    `[[agent.menu]]\ncode = "PR"\n${WATER}`,
    hasMenu('PR'),
  ),
  'override of a setting': override(
    'config.toml',
    '[modules.CODE]\nharvest_folder = "crates"\n',
    renders('save in crates'),
  ),
  'override of another name': override('orc-garft.toml', WARM, renders('Be warm')),
  'override in a folder': override('orc/orc-graft.toml', WARM, renders('Be warm')),
  'override as YAML': override('orc-graft.yaml', 'workflow:\n  tone: warm\n', renders('Be warm')),
  'override with a BOM': override('orc-graft.toml', BOM + WARM, renders('Be warm')),
  'override that does not parse': override('orc-graft.user.toml', '[workflow]\ntone = warm\n', renders('Be warm')),
  'override with no table': override('orc-graft.toml', 'tone = "warm"\n', renders('Be warm')),
  'override in the wrong table': override(
    'orc-keeper.toml',
    '[workflow]\nname = "Rowan"\n',
    keeper(({ name }) => name === 'Rowan'),
  ),
  'override of a misspelt key': override('orc-graft.toml', WARM.replace('tone', 'tonne'), renders('Be warm')),
  'override of a list by text': override('orc-graft.toml', '[workflow]\nfacts = "Pears."\n', renders('Pears.')),
  'override that empties a text': override('orc-graft.toml', '[workflow]\ntone = ""\n', renders('Be ,')),
  'override of a check with no id': override(
    'orc-graft.toml',
    '[[workflow.checks]]\ninstruction = "Smell it."\n',
    renders('Smell it.'),
  ),
  'override of half a menu item': override(
    'orc-keeper.toml',
    '[[agent.menu]]\ncode = "PR"\ndescription = "Prune hard"\n',
    hasMenu('PR'),
  ),
  'override of a menu by a table': override(
    'orc-keeper.toml',
    `[agent.menu]\ncode = "WA"\n${WATER}`,
    hasMenu('PR', 'WA'),
  ),
  'override with a number as its code': override(
    'orc-keeper.toml',
    `[[agent.menu]]\ncode = 7\n${WATER}`,
    hasMenu('PR', 7),
  ),
  'override of a text by a number': override('orc-graft.toml', '[workflow]\ntone = 3\n', renders('Be 3')),
  'override with an empty fact': override('orc-graft.toml', '[workflow]\nfacts = [""]\n', renders('- ')),
  'override of a check with no instruction': override(
    'orc-graft.toml',
    '[[workflow.checks]]\nid = "bark"\nname = "Bark"\n',
    renders('Bark'),
  ),
  'override with CRLF': override('orc-graft.toml', WARM.replaceAll('\n', '\r\n'), renders('Be warm')),
  'override with a dotted key': override('orc-graft.toml', 'workflow.tone = "warm"\n', renders('Be warm')),
  'override in TOML 1.1': override('orc-graft.toml', 'workflow = {\n  tone = "warm",\n}\n', renders('Be warm')),
  'override in capitals': override('Orc-Graft.toml', WARM, renders('Be warm')),
  'override of an agent': override(
    'config.user.toml',
    '[agents.orc-keeper]\nname = "Rowan"\n',
    ({ config }) => config.value.agents['orc-keeper'].name === 'Rowan',
  ),
  'override of a misspelt setting': override(
    'config.toml',
    '[modules.CODE]\nharvest_foldr = "crates"\n',
    renders('save in crates'),
  ),
  'override that empties a setting': override(
    'config.toml',
    '[modules.CODE]\nharvest_folder = ""\n',
    renders('save in .'),
  ),
  'override in the wrong section': override(
    'config.toml',
    '[CODE]\nharvest_folder = "crates"\n',
    renders('save in crates'),
  ),

  'together, with no clash': together({ rows: [...question('hive_kind'), ...roster('bee-count')] }),
  'together, with a folder that BMM renders': together({}, asks('implementation_artifacts')),
  'together, with a personal setting that BMM renders': together({}, asks('user_skill_level')),
  'together, with a setting of BMM that nothing renders': together({}, asks('project_knowledge')),
  'together, rendering a setting that BMM has too': together(
    {},
    asks('project_knowledge'),
    token('{{.project_knowledge}}'),
  ),
  'together, with a setting of core': together({}, asks('output_folder')),
  'together, with the code of an agent of BMM': together({}, edit(manifest, 'code: orc-keeper', 'code: bmad-agent-pm')),
  'together, with one agent code twice': together({ rows: roster('orc-keeper') }),
  'together, with one rendered setting twice': together({ rows: question('harvest_folder') }),
  'together, with one personal setting twice': together({ rows: question('harvest_folder', '  scope: user') }),
  'together, with one setting twice, read by its full path': together(
    { rows: question('rows'), text: '{{config.modules.bee.rows}}' },
    asks('rows'),
  ),
  'together, with one setting twice, once as a list': together({
    rows: ['harvest_folder:', '  prompt: Which?', '  default: [a]', '  multi-select: [a, b]'],
  }),
  'together, with a setting named like a field of the roster': together({
    rows: question('title'),
    text: '{{.title}}',
  }),
  'together, rendering a setting of a module that it depends on': together({
    rows: ['dependencies: [orc]'],
    text: '{{.harvest_folder}}',
  }),
  'together, rendering a setting of BMM': together({ text: '{{.planning_artifacts}}' }),
  'together, rendering a setting of an absent module': together({ text: '{{.test_artifacts}}' }),
  'together, rendering a question with no default': together({
    rows: ['queen:', '  prompt: Her name?'],
    text: '{{.queen}}',
  }),
  'together, with an override that repeats a setting': together({
    overrides: { 'config.toml': '[core]\nplanning_artifacts = "plans"\n' },
  }),
  'together, with an override of a setting of BMM': together({
    overrides: { 'config.toml': '[modules.bmm]\nplanning_artifacts = "plans"\n' },
  }),
  'together, resolving with defaults': runs(`${RESOLVE} --skill "{skill-root}" --key workflow`, pruneDefaults),
  'together, resolving with no defaults': runs(`${RESOLVE} --skill "{skill-root}" --key workflow`),
  'together, resolving by name': runs(`${RESOLVE} --skill orc-prune`, pruneDefaults),
  'together, resolving no skill': runs(`${RESOLVE} --key workflow`, pruneDefaults),
  'together, reading settings': runs(
    'uv run "{project-root}/_bmad/scripts/resolve_config.py" -p "{project-root}" -k core',
  ),
  'together, reading settings with an unknown option': runs(
    'uv run "{project-root}/_bmad/scripts/resolve_config.py" -p "{project-root}" --module core',
  ),
  'together, reading settings with a shortened option': runs(
    'uv run "{project-root}/_bmad/scripts/resolve_config.py" -p "{project-root}" --ke core',
  ),
  'together, reading settings with no root': runs('uv run "{project-root}/_bmad/scripts/resolve_config.py" --key core'),
};

/** The changes are taken in turn, so that a run of any length covers them evenly. The seed picks all else. */
export function variant(seed, number) {
  let draws = 0;
  const pick = (choices) =>
    choices[createHash('sha256').update(`${seed} ${number} ${draws++}`).digest().readUInt32BE() % choices.length];
  const [name, change] = Object.entries(CHANGES)[number % Object.keys(CHANGES).length];
  const module = soundModule(pick, change.layouts);
  change(module);
  const { files, neighbour, overrides, intent, plugin, rewriteList = (text) => text } = module;
  const list = rewriteList(JSON.stringify({ name: 'orchard', plugins: [plugin] }, null, 2));
  if (list !== undefined) files[LIST] = list;
  return { name, files, neighbour, overrides, intent };
}
