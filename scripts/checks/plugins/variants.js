// One small plugin, in one of three places, with one change. No change says whether it is a fault: the host decides.

const prompt = (...fields) => `---\n${fields.join('\n')}\n---\n\nTend the trees.\n`;
const DESCRIPTION = 'description: Tends an orchard. Use when the user asks about trees.';
const skill = (...fields) => prompt('name: prune', DESCRIPTION, ...fields);

const FIELDS = [
  { skills: './more' },
  { skills: ['./more/graft'] },
  { skills: ['./more/graft/'] },
  { skills: ['./more/gone'] },
  { skills: ['./More/graft'] },
  { skills: ['more/graft'] },
  { skills: ['./more/graft/SKILL.md'] },
  { skills: ['./more/../more/graft'] },
  { skills: ['./more/*'] },
  { skills: [{ path: './more/graft' }] },
  { commands: './commands' },
  { commands: ['./commands/pick.md'] },
  { commands: ['./commands/pick.md', './commands/gone.md'] },
  { commands: { pick: { source: './commands/pick.md' } } },
  { commands: { pick: { source: './commands/gone.md' } } },
  { commands: [{ name: 'pick' }] },
  { agents: ['./agents/keeper.md'] },
  { agents: './agents/' },
  { agents: ['./agents/gone.md'] },
  { hooks: './hooks/gone.json' },
  { hooks: true },
  { hooks: ['./commands'] },
  { mcpServers: './commands' },
  { lspServers: './commands' },
  { mcpServers: './gone.json' },
  { author: 'Orchard desk' },
  { author: { name: 'Orchard desk', email: 'desk@example.invalid' } },
  { repository: { type: 'git', url: 'https://example.invalid/orchard' } },
  { repository: 'https://example.invalid/orchard' },
  { homepage: 'example.invalid' },
  { keywords: 'trees' },
  { keywords: ['trees'] },
  { version: 2 },
  { version: '2.0.0' },
  { license: { type: 'MIT' } },
  { name: 'The Orchard' },
  { name: 'The_Orchard' },
  { name: undefined },
  { season: 'winter' },
];

const HOOK = { type: 'command', command: 'date' };
const HOOKS = [
  [{ matcher: 'Bash', hooks: [HOOK] }],
  [HOOK],
  { hooks: [HOOK] },
  [{ hooks: [{ command: 'date' }] }],
  [{ hooks: [{ type: 'command' }] }],
  [{ matcher: { tool: 'Bash' }, hooks: [HOOK] }],
];

const FILES = [
  ['skills/prune/SKILL.md', skill('argument-hint: "[tree]"')],
  ['skills/prune/SKILL.md', skill('argument-hint: [tree]')],
  ['skills/prune/SKILL.md', skill('argument-hint: [tree] [year]')],
  ['skills/prune/SKILL.md', skill('allowed-tools: [Read, Grep]')],
  ['skills/prune/SKILL.md', skill('allowed-tools: { Read: true }')],
  ['skills/prune/SKILL.md', skill('shell: zsh')],
  ['skills/prune/SKILL.md', skill('shell: bash')],
  ['skills/prune/SKILL.md', prompt('name: prune', 'description: [trees]')],
  ['skills/prune/SKILL.md', prompt('name: [prune]', DESCRIPTION)],
  ['skills/prune/SKILL.md', prompt('name: prune', 'description: Use when pruning: cuts a tree')],
  ['commands/pick.md', 'Pick the fruit.\n'],
  ['commands/pick.md', prompt('description: [fruit]')],
  ['commands/pick.md', prompt('description: "Picks', '  - [')],
  ['commands/pick.md', prompt(DESCRIPTION, 'argument-hint: [tree] [year]')],
  ['agents/keeper.md', prompt('name: keeper', 'description: Keeps trees. Examples: a, b')],
  ['agents/keeper.md', prompt('name: keeper', 'description: Keeps trees.', '<example>', 'user: "Prune" it')],
  ['hooks/hooks.json', '{ "hooks": {} }\n'],
  ['hooks/hooks.json', '{ "SessionStart": [] }\n'],
  ['hooks/hooks.json', '{ "hooks": {}, }\n'],
  ...['PreToolUse', 'Stop'].flatMap((event) =>
    HOOKS.map((hooks) => ['hooks/hooks.json', JSON.stringify({ hooks: { [event]: hooks } })]),
  ),
  ['.claude-plugin/plugin.json', '{ "name": "orchard", }\n'],
  ['.claude-plugin/plugin.json', '\ufeff{ "name": "orchard" }\n'],
];

/** The validator does not look for what an entry of a marketplace names. Installing the plugin fails on it. */
const NOT_FOUND = 'a path of its entry does not exist';

const CHANGES = [
  ...FIELDS.map((fields) => [`manifest ${JSON.stringify(fields)}`, ({ manifest }) => Object.assign(manifest, fields)]),
  ...FIELDS.map((fields) => [
    `entry ${JSON.stringify(fields)}`,
    (plugin) => {
      Object.assign(plugin.entry, fields);
      if (/gone|More|\*|SKILL/.test(JSON.stringify(fields))) plugin.failsLater = NOT_FOUND;
    },
  ]),
  ...FILES.map(([path, text]) => [
    `${path} ${JSON.stringify(text)}`,
    ({ files }) => Object.assign(files, { [path]: text }),
  ]),
  ['no owner', ({ list }) => delete list.owner],
  ['owner as text', ({ list }) => Object.assign(list, { owner: 'Orchard desk' })],
  ['no name of the list', ({ list }) => delete list.name],
  ['two entries of one name', ({ list, entry }) => list.plugins.push(entry)],
  [
    'an entry from elsewhere',
    ({ list }) => list.plugins.push({ name: 'b', source: { source: 'github', repo: 'a/b' } }),
  ],
  ['no source', ({ entry }) => delete entry.source],
  ['source that climbs', ({ entry }) => Object.assign(entry, { source: '../orchard' })],
  ['source without a dot', ({ entry }) => Object.assign(entry, { source: 'plugins/orchard' })],
  [
    'source that is gone',
    (plugin) => Object.assign(plugin, { failsLater: NOT_FOUND }).list.plugins.push({ name: 'b', source: './b' }),
  ],
  ['not strict', ({ entry }) => Object.assign(entry, { strict: false })],
  ['not strict, with skills', ({ entry }) => Object.assign(entry, { strict: false, skills: ['./skills/prune'] })],
];

const PLACES = [
  { folder: '', source: './' },
  { folder: 'plugins/orchard/', source: './plugins/orchard' },
  { folder: 'plugins/orchard/', source: 'orchard', metadata: { pluginRoot: './plugins' } },
];

export function variants(seed, count) {
  let state = seed;
  const below = (limit) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * limit);
  };
  // No change comes twice before each has come once.
  const left = [];
  return Array.from({ length: count }, () => {
    if (left.length === 0) left.push(...CHANGES);
    const [[name, change]] = left.splice(below(left.length), 1);
    const { folder, source, metadata } = PLACES[below(PLACES.length)];
    const entry = { name: 'orchard', source, version: '1.0.0' };
    const plugin = {
      entry,
      list: { name: 'farm', owner: { name: 'Orchard desk' }, metadata, plugins: [entry] },
      manifest: { name: 'orchard', version: '1.0.0' },
      files: {
        'skills/prune/SKILL.md': skill(),
        'more/graft/SKILL.md': prompt('name: graft', DESCRIPTION),
        'commands/pick.md': prompt(DESCRIPTION),
        'agents/keeper.md': prompt('name: keeper', DESCRIPTION),
      },
    };
    change(plugin);
    const own = { '.claude-plugin/plugin.json': JSON.stringify(plugin.manifest), ...plugin.files };
    return {
      name: `${name} at ${source}`,
      files: {
        '.claude-plugin/marketplace.json': JSON.stringify(plugin.list),
        ...Object.fromEntries(Object.entries(own).map(([path, text]) => [folder + path, text])),
      },
      // Given the marketplace, the validator does not read the plugin's prompts.
      targets: ['.claude-plugin/marketplace.json', `${folder}.claude-plugin/plugin.json`],
      failsLater: plugin.failsLater,
    };
  });
}
