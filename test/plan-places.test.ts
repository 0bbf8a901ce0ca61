import { describe, expect, it } from 'vitest';
import { inventoryOf } from '../src/report/inventory.js';
import { addedFindings } from './support/adding.js';
import { exampleFiles, planned } from './support/plans.js';
import { filesWith } from './support/restructuring.js';

const listed = ({ steps }) => steps.flatMap(({ unsure }) => unsure.map(({ file, line }) => `${file}:${line}`));

describe('rename with a pattern', () => {
  const files = exampleFiles('skills');

  it.each(['skill:trip-*', 'trip-*'])('changes the prefix of all that %s fits', (target) => {
    const result = planned(files, { op: 'rename', target, to: 'tour-*' });
    expect(result.draft.project.modules[0].skills.map(({ name }) => name)).toEqual([
      'tour-guide',
      'tour-pack',
      'tour-plan',
    ]);
    expect(filesWith(result.files, 'trip-(?:guide|pack|plan)')).toEqual([]);
    expect(addedFindings(result)).toEqual([]);
  });

  it('adds a prefix once, and does not list text that has the new name', () => {
    const readme = 'Soon `my-trip-plan`, see my-trip-plan-notes.\n';
    const result = planned({ ...files, 'README.md': readme }, { op: 'rename', target: 'skill:*', to: 'my-*' });
    expect(result.files['README.md']).toBe(readme);
    expect(result.files['src/my-trip-plan/SKILL.md']).toContain('name: my-trip-plan\n');
    expect(listed(result)).toEqual([]);
  });

  it('refuses stars that do not pair up', () => {
    expect(() => planned(files, { op: 'rename', target: 'skill:trip-plan', to: 'tour-*' })).toThrow('as many stars');
  });
});

describe('moving a module', () => {
  const files = exampleFiles('skills');

  it('takes its folder along, mends the plugin list, and lists a script that names the folder', () => {
    const scripted = { ...files, 'package.json': '{\n  "files": ["src"]\n}\n' };
    const result = planned(scripted, { op: 'move', target: 'module', to: 'skills' });
    expect(Object.keys(result.files).filter((path) => path.startsWith('src/'))).toEqual([]);
    expect(result.files['.claude-plugin/marketplace.json']).toContain('./skills/trip-plan');
    expect(listed(result)).toEqual(['package.json:2']);
    expect(addedFindings(result)).toEqual([]);
  });

  it('does not list a key that is spelled as its folder is', () => {
    const inSkills = planned(files, { op: 'move', target: 'module', to: 'skills' });
    expect(listed(planned(inSkills.files, { op: 'move', target: 'module', to: 'src' }))).toEqual([]);
  });

  it('does not part the record of a BMAD 7 module from its skills', () => {
    expect(() => planned(exampleFiles('bmod'), { op: 'move', target: 'module', to: 'lib' })).toThrow(
      'beside its record',
    );
  });

  it('does not list the code of a BMAD 7 module, which a rename has changed', () => {
    const result = planned(exampleFiles('bmod'), { op: 'rename', target: 'module', to: 'tour' });
    expect(result.steps[0].unsure.filter(({ text }) => text.startsWith('code ='))).toEqual([]);
    expect(result.draft.project.modules.map(({ name }) => name)).toEqual(['tour']);
  });

  it('takes a plugin out of the root whole, and back', () => {
    const plugin = {
      '.claude-plugin/marketplace.json':
        '{ "name": "trip", "plugins": [{ "name": "trip", "source": "./", "skills": ["./skills/trip-pack"] }] }\n',
      '.claude-plugin/plugin.json': '{ "name": "trip" }\n',
      'hooks/hooks.json': '{ "hooks": {} }\n',
      'skills/trip-pack/SKILL.md': files['src/trip-pack/SKILL.md'],
    };
    const result = planned(plugin, { op: 'move', target: 'module', to: 'plugins/trip' });
    const [list, ...parts] = Object.keys(plugin);
    expect(Object.keys(result.files)).toEqual([list, ...parts.map((part) => `plugins/trip/${part}`)]);
    expect(result.files[list]).toBe(plugin[list].replace('"./"', '"./plugins/trip"'));
    expect(planned(result.files, { op: 'move', target: 'module', to: '.' }).files).toEqual(plugin);
  });

  it.each(['skills', 'classic'])('goes to the root of the repository and back in the %s format', (format) => {
    const original = { ...exampleFiles(format), 'docs/use.md': '# Use\n', LICENSE: 'MIT\n' };
    const atRoot = planned(original, { op: 'move', target: 'module', to: '.' });
    expect(atRoot.files['module.yaml']).toBe(original['src/module.yaml']);
    const back = planned(atRoot.files, { op: 'move', target: 'module', to: 'src' });
    expect(back.files).toEqual(original);
    expect(back.steps[0].notes.join()).toMatch(/stay: .*LICENSE.*docs/);
  });
});

describe('a moved page', () => {
  const link = (repository, branch, page) =>
    `See https://github.com/${repository}/blob/${branch}/docs/${page}.md#top.\n`;
  const files = { ...exampleFiles('skills'), 'docs/first-trip.md': '# First\n' };
  const operation = { op: 'rename', target: 'docs/first-trip.md', to: 'start' };

  it.each([
    ['package.json', '{ "repository": { "url": "git+https://github.com/ada/trips.git" } }'],
    ['package.json', '{ "repository": "github:ada/trips" }'],
    ['README.md', 'Run `/plugin marketplace add ada/trips`.\n'],
  ])('is followed in an address of the repository that %s names', (file, text) => {
    const others = link('ada/trips', 'v1.0.0', 'first-trip') + link('bob/tours', 'main', 'first-trip');
    const page = link('ada/trips', 'main', 'first-trip') + others;
    const result = planned({ ...files, [file]: text, 'docs/index.md': page }, operation);
    expect(result.files['docs/index.md']).toBe(link('ada/trips', 'main', 'start') + others);
    expect(listed(result)).toContain('docs/index.md:3');
  });

  it.each([
    [operation, "export default ['first-trip'];\n"],
    [{ op: 'move', target: 'docs/first-trip.md', to: 'docs/guides' }, "export default ['docs/first-trip'];\n"],
  ])('is listed where a site names it without its extension', (change, sidebar) => {
    expect(listed(planned({ ...files, 'site/sidebar.js': sidebar }, change))).toEqual(['site/sidebar.js:1']);
  });
});

describe.each([
  ['judge.md', '# Judge\n\n## Persona\n\n**Name**: Ida\n**Role**: Judge of inns\n'],
  ['judge.md', '---\nname: judge\n---\n\nYou are a judge of inns.\n'],
  ['judge.agent.md', '# Judge\n\nScore each inn.\n'],
])('an agent in free Markdown, %s', (name, text) => {
  const file = `src/agents/${name}`;
  const files = { ...exampleFiles('classic'), [file]: text, 'README.md': `[Judge](${file})\n` };

  it('is known to migrate, modules, rename, set, duplicate and move', () => {
    const migrated = planned(files, { op: 'migrate', target: 'module', to: 'skills' });
    expect(migrated.files['src/trip-agent-judge/SKILL.md']).toBeDefined();
    expect(
      inventoryOf(migrated.draft.base.modules[0], migrated.draft.base.documents).agents.map((agent) => agent.name),
    ).toContain('judge');
    const renamed = planned(files, { op: 'rename', target: 'agent:judge', to: 'critic' });
    expect(renamed.files['README.md']).toBe(`[Judge](${file.replace('judge', 'critic')})\n`);
    const changed = planned(files, { op: 'set', target: 'agent:judge', path: 'persona.role', value: 'Critic' });
    expect(changed.files[file]).toMatch(/\*\*Role\W+Critic\n/);
    const copied = planned(files, { op: 'duplicate', target: 'agent:judge', to: 'critic' });
    expect(copied.changed).toContain(file.replace('judge', 'critic'));
    expect(planned(files, { op: 'move', target: file, to: 'src/data' }).changed).toContain(`src/data/${name}`);
  });
});

describe('among several plugins', () => {
  const skill = (name, body = 'Do it.') =>
    `---\nname: ${name}\ndescription: Helps with tea. Use when asked.\n---\n\n${body}\n`;
  const manifest = (name, ...skills) =>
    `${JSON.stringify({ name, skills: skills.map((each) => `./skills/${each}`) })}\n`;
  const list = '.claude-plugin/marketplace.json';
  const files = {
    [list]: JSON.stringify({
      name: 'shop',
      plugins: ['tea', 'cake'].map((name) => ({ name, source: `./plugins/${name}` })),
    }),
    'README.md':
      'Install tea@shop, and run /tea:hot-water.\n\nIn tea: [hot-water](plugins/tea/skills/hot-water/SKILL.md)\n',
    'plugins/tea/.claude-plugin/plugin.json': manifest('tea', 'hot-water', 'pour'),
    'plugins/tea/skills/hot-water/SKILL.md': skill('hot-water', '# Hot Water\n\nHOT-WATER is careful.'),
    'plugins/tea/skills/pour/SKILL.md': skill('pour', 'Use the `hot-water` skill.'),
    'plugins/cake/.claude-plugin/plugin.json': manifest('cake', 'bake'),
    'plugins/cake/skills/bake/SKILL.md': skill('bake'),
  };

  it('a skill that moves changes its lists and its command, and the places that name it are listed', () => {
    const result = planned(files, { op: 'move', target: 'hot-water', to: 'plugins/cake/skills' });
    const skillsOf = (name) => JSON.parse(result.files[`plugins/${name}/.claude-plugin/plugin.json`]).skills;
    expect([skillsOf('tea'), skillsOf('cake')]).toEqual([['./skills/pour'], ['./skills/bake', './skills/hot-water']]);
    expect(result.files['README.md']).toContain('run /cake:hot-water.');
    expect(listed(result)).toEqual(['README.md:3', 'plugins/tea/skills/pour/SKILL.md:6']);
    expect(addedFindings(result)).toEqual([]);
  });

  it('a link follows a heading that has the command', () => {
    const page = (plugin) => `[Up](#with-${plugin}hot-water)\n\n## With ${plugin}:hot-water\n`;
    const operation = { op: 'move', target: 'hot-water', to: 'plugins/cake/skills' };
    expect(planned({ ...files, 'README.md': page('tea') }, operation).files['README.md']).toBe(page('cake'));
  });

  it.each(['module:tea', 'plugins/tea'])('a plugin is renamed with its folder, as %s', (target) => {
    const result = planned(files, { op: 'rename', target, to: 'chai' });
    expect(result.files[list]).toBe(files[list].replaceAll('tea', 'chai'));
    expect(result.files['plugins/chai/.claude-plugin/plugin.json']).toBe(manifest('chai', 'hot-water', 'pour'));
    expect(result.files['README.md']).toContain('Install chai@shop, and run /chai:hot-water.');
    expect(listed(result)).toContain('README.md:3');
  });

  it('a command is renamed where it is called', () => {
    const page = (name) => `Run /tea:${name} or \`/${name}\`.\nSee top-up.\n`;
    const commanding = { ...files, 'README.md': page('top-up'), 'plugins/tea/commands/top-up.md': 'Add water.\n' };
    const result = planned(commanding, { op: 'rename', target: 'plugins/tea/commands/top-up.md', to: 'refill' });
    expect([result.files['README.md'], listed(result)]).toEqual([page('refill'), ['README.md:2']]);
  });

  it('a command that becomes a skill is called by its folder', () => {
    const [page, command] = ['Run /tea:top-up.\n', skill('top-up', 'Add water.')];
    const commanding = { ...files, 'README.md': page, 'plugins/tea/commands/top-up.md': command };
    const to = 'plugins/tea/skills/top-up/SKILL.md';
    const result = planned(commanding, { op: 'move', target: 'plugins/tea/commands/top-up.md', to });
    expect([result.files['README.md'], result.files[to]]).toEqual([page, command]);
  });

  it('files that move together keep their paths to each other, and a path from outside keeps its start', () => {
    const [from, to] = ['skills/boil', 'skills/pour'];
    const loose = {
      [`${from}/SKILL.md`]: skill(
        'boil',
        'The notes:\n\n    a-cups.md\n\nLoad `references/a-*.md`, and `references/b-*.md`.',
      ),
      [`${from}/references/a-cups.md`]: 'Read `references/a-pots.md`.\n',
      [`${from}/references/a-pots.md`]: '# Pots\n',
      [`${to}/SKILL.md`]: skill('pour', 'Read `$HOME/.claude/skills/boil/references/a-pots.md`.'),
    };
    const result = planned(loose, { op: 'move', target: `${from}/references/a-*.md`, to: `${to}/references` });
    expect(result.files[`${to}/references/a-cups.md`]).toBe(loose[`${from}/references/a-cups.md`]);
    expect(result.files[`${to}/SKILL.md`]).toContain('`$HOME/.claude/skills/pour/references/a-pots.md`');
    expect(listed(result)).toEqual([8, 10].map((line) => `${from}/SKILL.md:${line}`));
  });

  it('a rename lists the title and the name in other letter case', () => {
    const result = planned(files, { op: 'rename', target: 'hot-water', to: 'boil-water' });
    expect(listed(result)).toEqual([6, 8].map((line) => `plugins/tea/skills/hot-water/SKILL.md:${line}`));
  });

  it('a removal deletes the entries of a catalogue, and no line that goes on', () => {
    const kept = '- `hot-water` is gone, and\n  this says why.\n';
    const readme = `| Skill |\n|---|\n| \`hot-water\` |\n\n## Also\n\n- \`hot-water\`: heats\n${kept}`;
    const result = planned(
      { ...files, 'README.md': readme },
      { op: 'remove', target: 'hot-water', references: 'remove' },
    );
    expect(result.files['README.md']).toBe(`| Skill |\n|---|\n\n## Also\n\n${kept}`);
  });

  it('skills with no manifest may move to any folder, many at once', () => {
    const loose = { 'skills/old/boil/SKILL.md': skill('boil'), 'skills/old/pour/SKILL.md': skill('pour') };
    const result = planned(loose, { op: 'move', target: 'skills/old/*', to: 'skills/new' });
    expect(Object.keys(result.files)).toEqual(['skills/new/boil/SKILL.md', 'skills/new/pour/SKILL.md']);
  });
});
