import { chmodSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { lintChange } from '../src/hosts/lint-change.js';
import { lintFiles } from './support/findings.js';
import { planned } from './support/plans.js';
import { tempRepository } from './support/project.js';

const skill = (name, ...fields) =>
  ['---', `name: ${name}`, 'description: Tends trees. Use when asked.', ...fields, '---', '', 'Tend them.', ''].join(
    '\n',
  );
const json = (value) => `${JSON.stringify(value, undefined, 2)}\n`;
const MANIFEST = '.claude-plugin/plugin.json';
const LIST = '.claude-plugin/marketplace.json';
const list = (plugins, rest = {}) => ({ [LIST]: json({ name: 'farm', owner: { name: 'Desk' }, plugins, ...rest }) });
const manifest = (fields, folder = '') => ({ [folder + MANIFEST]: json({ name: 'orchard', ...fields }) });
const PRUNE = { 'skills/prune/SKILL.md': skill('prune') };

const unloaded = (files) => lintFiles(files).findings.flatMap(({ rule, file }) => (rule === 'PLG-003' ? file : []));

const alarms = (files) =>
  lintFiles(files)
    .findings.filter(({ severity }) => severity !== 'note')
    .map(({ rule, severity, file }) => `${rule} ${severity} ${file}`);
const modules = (files) => lintFiles(files).modules.map(({ name, path }) => `${name} ${path}`);

describe('what is a project', () => {
  test('a plugin with only commands, whose paths are checked', () => {
    const files = { ...manifest({}), 'commands/pick.md': 'Read `$CLAUDE_PLUGIN_ROOT/notes/fruit.md` first.\n' };
    expect(modules(files)).toEqual(['orchard commands']);
    expect(alarms(files)).toEqual([expect.stringMatching(/^REF-001 .* commands\/pick.md$/)]);
    expect(alarms({ ...files, 'notes/fruit.md': '# Fruit\n' })).toEqual([]);
  });

  test('commands beside skills join their module, and a manifest inside a skill is a sample', () => {
    const sample = manifest({ name: '{{ name }}' }, 'skills/prune/starter/');
    const files = { ...manifest({}), ...PRUNE, ...sample, 'commands/pick.md': 'Pick.\n' };
    expect([modules(files), alarms(files)]).toEqual([['skills skills'], []]);
  });

  test('a lone workflow with its steps, but no other workflow.md', () => {
    const entry = {
      'workflow.md': '# Harvest\n\nPicks the fruit.\n\nRead fully and follow `./steps/step-01-pik.md`.\n',
    };
    expect(modules(entry)).toEqual([]);
    expect(alarms({ ...entry, 'steps/step-01-pick.md': '# Pick\n\nPick.\n' })).toContain('WFL-103 error workflow.md');
  });
});

describe('manifests', () => {
  test.each([
    [{ skills: ['./skills/gone'] }, 'MOD-106'],
    [{ commands: { pick: { source: './gone.md' } } }, 'MOD-106'],
    [{ skills: ['skills/prune'] }, 'PLG-001'],
    [{ skills: ['./skills/prune/SKILL.md'] }, 'PLG-001'],
    [{ agents: './skills' }, 'PLG-001'],
    [{ repository: { url: 'x' } }, 'PLG-001'],
  ])('%j is %s', (fields, rule) => {
    expect(alarms({ ...PRUNE, ...manifest(fields) })).toEqual([`${rule} error ${MANIFEST}`]);
  });

  test('a bare source lies under pluginRoot, and a listed path under its source', () => {
    const files = { 'plugins/orchard/more/graft/SKILL.md': skill('graft') };
    const entry = { name: 'orchard', source: 'orchard', skills: ['./more/graft'] };
    const metadata = { pluginRoot: './plugins' };
    expect(alarms({ ...files, ...list([entry], { metadata }) })).toEqual([]);
    expect(alarms({ ...files, ...list([entry]) })).toContain(`PLG-001 error ${LIST}`);
    const fromTop = { ...entry, skills: ['./plugins/orchard/more/graft'] };
    expect(alarms({ ...files, ...list([fromTop], { metadata }) })).toEqual([`PLG-001 error ${LIST}`]);
  });

  test('two plugins may each have a skill of one name, and one plugin may not', () => {
    const both = (second) => ({
      ...manifest({}, 'plugins/a/'),
      ...manifest({ name: 'b' }, 'plugins/b/'),
      'plugins/a/skills/prune/SKILL.md': skill('prune'),
      [`plugins/${second}/SKILL.md`]: skill('prune'),
    });
    expect(alarms(both('b/skills/prune'))).toEqual([]);
    expect(alarms(both('a/skills/trim'))).toEqual(['SKL-002 warning plugins/a/skills/trim/SKILL.md']);
  });

  test('entries that share a folder load only what they list', () => {
    const files = { ...PRUNE, 'skills/graft/SKILL.md': skill('graft') };
    const entry = (name) => ({ name, source: './', skills: [`./skills/${name}`] });
    expect(unloaded({ ...files, ...list([entry('prune')]) })).toEqual(['skills/graft/SKILL.md']);
    expect(unloaded({ ...files, ...list([entry('prune'), entry('graft')]) })).toEqual([]);
    expect(unloaded({ ...files, ...manifest({ skills: ['./skills/prune'] }) })).toEqual([]);
  });

  test('a list of commands takes the place of their folder', () => {
    const files = { 'commands/pick.md': 'Pick.\n', 'commands/sell.md': 'Sell.\n' };
    expect(unloaded({ ...files, ...manifest({ commands: ['./commands/pick.md'] }) })).toEqual(['commands/sell.md']);
  });
});

describe('edits', () => {
  const files = {
    'skills/tree/prune/SKILL.md': skill('prune'),
    'skills/tree/graft/SKILL.md': skill('graft'),
    ...manifest({ skills: ['./skills/tree/prune', './skills/tree/graft'] }),
  };
  test.each([
    [{ op: 'add', target: 'skill:water', description: 'Waters. Use when dry.' }, ['prune', 'graft', 'water']],
    [{ op: 'rename', target: 'skill:prune', to: 'trim' }, ['trim', 'graft']],
    [{ op: 'remove', target: 'skill:prune' }, ['graft']],
  ])('%j keeps plugin.json valid', (operation, names) => {
    const after = planned(files, operation).files;
    expect(JSON.parse(after[MANIFEST]).skills).toEqual(names.map((name) => `./skills/tree/${name}`));
    expect(alarms(after)).toEqual([]);
  });

  test('a skill that is a whole plugin takes its source along', () => {
    const whole = { ...PRUNE, ...list([{ name: 'cutter', source: './skills/prune', skills: ['./'] }]) };
    const after = planned(whole, { op: 'rename', target: 'skill:prune', to: 'trim' }).files;
    expect(JSON.parse(after[LIST]).plugins).toEqual([{ name: 'cutter', source: './skills/trim', skills: ['./'] }]);
  });
});

describe('what starts a run', () => {
  async function staged(files, change) {
    const repo = tempRepository(files);
    change(repo);
    repo.git('add', '-A');
    const { findings } = (await lintChange(repo.root, { kind: 'staged' })).result;
    return findings.flatMap(({ rule, severity, file }) => (severity === 'note' ? [] : `${rule} ${severity} ${file}`));
  }

  test('a renamed plugin strands its old prefix in prompts and in instructions', async () => {
    const call = 'Invoke orchard:prune, then vineyard:prune.\n';
    const files = { ...manifest({}), ...PRUNE, 'commands/pick.md': call, 'CLAUDE.md': call };
    expect(await staged(files, (repo) => repo.write(manifest({ name: 'grove' })))).toEqual([
      'APP-007 error CLAUDE.md',
      'APP-007 error commands/pick.md',
    ]);
  });

  test('a deleted slash command is missed, unless a skill takes its name', async () => {
    const files = { ...PRUNE, '.claude/commands/pick.md': 'Pick.\n', 'AGENTS.md': 'Run /pick, and pick well.\n' };
    const remove = (repo) => repo.git('rm', '-q', '.claude/commands/pick.md');
    expect(await staged(files, remove)).toEqual(['APP-007 error AGENTS.md']);
    expect(await staged({ ...files, 'skills/pick/SKILL.md': skill('pick') }, remove)).toEqual([]);
  });

  test("instructions may call a plugin's skills, commands and agents, and nothing else", () => {
    const files = { ...manifest({}), ...PRUNE, 'commands/pick-fruit.md': 'Pick.\n' };
    expect(alarms({ ...files, 'AGENTS.md': 'Use /orchard:pick-fruit or other:sell-fruit.\n' })).toEqual([]);
    expect(lintFiles({ ...files, 'AGENTS.md': 'Use /orchard:sell-fruit.\n' }).findings).toContainEqual(
      expect.objectContaining({ rule: 'APP-006', basis: 'in-plugin' }),
    );
  });
});

describe('files that cannot be what was meant', () => {
  const found = (text, name = 'SKILL.md') =>
    alarms({ ...PRUNE, [`skills/prune/${name}`]: `${name === 'SKILL.md' ? skill('prune') : ''}${text}\n` }).map(
      (each) => each.slice(0, 7),
    );
  const conflict = ['<<<<<<< HEAD', 'Cut.', '=======', 'Saw.', '>>>>>>> saw'].join('\n');

  test('a conflict is reported once, in a script too, and not where a fence shows one', () => {
    expect([found(conflict), found(conflict, 'scripts/cut.py'), found('>>>>>>> saw')]).toEqual(
      Array(3).fill(['SYN-010']),
    );
    expect([found(`\`\`\`\n${conflict}\n\`\`\``), found('Title\n=======')]).toEqual([[], []]);
  });

  test.each([
    ['customize.toml', '[workflow]\n'],
    ['fruit.csv', 'name,season\napple,autumn\n'],
    ['module.yaml', 'code: orchard\nname: Orchard\n'],
  ])('a conflict in %s is not also a fault of syntax', (name, before) => {
    expect(found(`${before}${conflict}`, name)).toEqual(['SYN-010']);
  });

  test('a fault outside a conflict is still reported', () => {
    expect(found(`${conflict}\n\nRead \`references/saws.md\`.`)).toEqual(['SYN-010', 'REF-001']);
  });

  test.each([
    ['tag characters', 'Cut.\u{e0072}\u{e006d}'],
    ['tags after a flag', '\u{1f3f4}\u{e0067}\u{e0062}\u{e0073}\u{e007f}\u{e0072}'],
    ['a run of selectors', `🌳${'\u{e0101}\ufe02'.repeat(5)}`],
    ['a run of zero widths', `Cut${'\u200b\u200c'.repeat(8)}.`],
    ['an override', 'Run \u202ehs.tuc'],
  ])('%s hide text', (_, text) => expect(found(text)).toEqual(['SYN-012']));

  test.each([
    ['emoji', '👩‍👩‍👧 ❤️‍🔥 1️⃣'],
    ['the flag of Scotland', '\u{1f3f4}\u{e0067}\u{e0062}\u{e0073}\u{e0063}\u{e0074}\u{e007f}'],
    ['Persian and Hebrew', 'می\u200cخواهم \u2067שלום\u2069 \u200fעץ'],
    ['a variant of a Han character', '葛\u{e0100}城'],
  ])('%s hide nothing', (_, text) => expect(found(text)).toEqual([]));

  test.each(['references/aux.md', 'what?/a.md', 'notes./a.md'])('%s cannot be checked out', (name) =>
    expect(found('# Notes', name)).toEqual(['SYN-011']),
  );
});

describe('hooks', () => {
  const FILE = 'hooks/hooks.json';
  const HOOK = { type: 'command', command: 'date' };

  test.each([
    [{ PreToolUse: [{ matcher: 'Bash', hooks: [HOOK] }], FutureEvent: [] }, undefined],
    [{ PreToolUse: [HOOK] }, 'error'],
    [{ Stop: [{ hooks: [{ command: 'date' }] }] }, 'warning'],
    [{ Stop: { hooks: [HOOK] } }, 'warning'],
    [{ 'user-prompt-submit': [{ hooks: [HOOK] }] }, 'warning'],
  ])('%j is judged alike in a file and in the manifest', (hooks, severity) => {
    const expected = (file) => (severity ? [`PLG-005 ${severity} ${file}`] : []);
    const plugin = { ...PRUNE, ...list([{ name: 'orchard', source: './' }]) };
    expect(alarms({ ...plugin, [FILE]: json({ hooks }) })).toEqual(expected(FILE));
    expect(alarms({ ...plugin, ...manifest({ hooks: `./${FILE}` }), [FILE]: json({ hooks }) })).toEqual(expected(FILE));
    expect(alarms({ ...plugin, ...manifest({ hooks }) })).toEqual(expected(MANIFEST));
  });

  test('a folder is refused, and a path in a marketplace is not loaded', () => {
    const plugin = { ...PRUNE, [FILE]: json({ hooks: {} }) };
    expect(alarms({ ...plugin, ...manifest({ hooks: ['./hooks'] }) })).toEqual([`PLG-001 error ${MANIFEST}`]);
    const listed = list([{ name: 'orchard', source: './', hooks: `./${FILE}` }]);
    expect(alarms({ ...plugin, ...listed })).toEqual([`PLG-005 warning ${LIST}`]);
  });

  test('a script must be executable, unless the command names its interpreter', () => {
    const run = (command) => ({ hooks: [{ type: 'command', command: `${command}$CLAUDE_PLUGIN_ROOT/hooks/ring.sh` }] });
    const hooks = json({ hooks: { Stop: [run(''), run('sh ')] } });
    const repository = tempRepository({ ...PRUNE, ...manifest({}), [FILE]: hooks, 'hooks/ring.sh': '#!/bin/sh\n' });
    const found = () =>
      repository
        .run(['--format', 'json'])
        .json()
        .findings.filter(({ rule }) => rule === 'PLG-005');
    expect(found()).toMatchObject([{ severity: 'warning', line: 8 }]);
    chmodSync(repository.path('hooks/ring.sh'), 0o755);
    repository.commit();
    expect(found()).toEqual([]);
  });
});

test("a plugin's skill whose name is not text is a warning", () => {
  expect(alarms({ ...manifest({}), 'skills/prune/SKILL.md': skill('[prune]') })).toEqual([
    'PLG-004 warning skills/prune/SKILL.md',
  ]);
});

test("a plugin's name before the word skills is no call", () => {
  const skills = ['tree-prune', 'tree-graft', 'tree-water', 'tree-pick'].map((name) => [
    `skills/${name}/SKILL.md`,
    skill(name),
  ]);
  const files = { ...manifest({ name: 'tree-care' }), ...Object.fromEntries(skills) };
  expect(alarms({ ...files, 'AGENTS.md': 'Use the `tree-care` skills.\n' })).toEqual([]);
  expect(alarms({ ...files, 'AGENTS.md': 'Use the `tree-shake` skill.\n' })).toEqual(['APP-006 warning AGENTS.md']);
});

test('a listed path in the wrong letter case is an error, since the host reads it', () => {
  expect(alarms({ ...PRUNE, ...manifest({ skills: ['./Skills/prune'] }) })).toEqual([`REF-003 error ${MANIFEST}`]);
});
