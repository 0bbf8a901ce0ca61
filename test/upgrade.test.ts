import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { lines, skillFile } from '../rules/examples.js';
import { GARDEN_SKILLS, installed, SOW_DEFAULTS } from './support/application.js';
import { changed } from './support/findings.js';
import { tempRepository } from './support/project.js';

const [OLD, NEW] = ['_bmad/custom/garden-sow.toml', '_bmad/custom/garden-plant.toml'];
const personal = (file) => file.replace('.toml', '.user.toml');
const WARM = lines('# Ours.', '[workflow]', 'tone = "warm"');
const forwarder = (name) =>
  `---\nname: ${name}\ndescription: Deprecated, and forwards to garden-plant.\n---\n\nGo on.\n`;
const RENAMED = changed(GARDEN_SKILLS, {
  'garden-sow': null,
  'garden-plant/SKILL.md': skillFile('garden-plant', 'Ask what to plant, and where.'),
  'garden-plant/customize.toml': SOW_DEFAULTS,
  'garden-plant/assets/seeds.md': '# Seeds\n',
  'garden-host/SKILL.md': ['garden-sow', 'garden-plant'],
  'garden-host/customize.toml': ['garden-sow', 'garden-plant'],
});

/** An application whose upgrade is in the working tree. */
function upgraded(own, after, before = installed()) {
  const repository = tempRepository({ ...before, '.gitignore': '*.user.toml\n', ...own });
  repository.git('rm', '-rq', '.claude');
  repository.write(after);
  const findings = (...args) =>
    repository
      .run([...args, '--format', 'json'])
      .json()
      .findings.filter(({ severity }) => severity !== 'note');
  return { ...repository, findings, has: (file) => existsSync(repository.path(file)) };
}

test.each([[[]], [['--staged']]])('--fix %s moves overrides and rewrites the names of a renamed skill', (mode) => {
  const menu = (skill) => lines('[[agent.menu]]', 'code = "GO"', 'description = "Go"', `skill = "${skill}"`);
  const own = { [OLD]: WARM, [personal(OLD)]: WARM, '_bmad/custom/garden-host.toml': menu('garden-sow') };
  const app = upgraded({ ...own, 'AGENTS.md': 'Start with `/garden-sow`.\n' }, installed(RENAMED));
  app.git('add', '-A');
  expect(app.findings(...mode).map(({ hint }) => hint)).toEqual(Array(4).fill(expect.stringContaining('garden-plant')));
  app.run(['--fix', ...mode]);
  expect([NEW, personal(NEW), '_bmad/custom/garden-host.toml', 'AGENTS.md'].map(app.read)).toEqual([
    WARM,
    WARM,
    menu('garden-plant'),
    'Start with `/garden-plant`.\n',
  ]);
  expect([OLD, personal(OLD)].filter(app.has)).toEqual([]);
  app.git('add', '-A');
  expect(app.git('ls-files', '*.user.toml')).toBe('');
  expect(app.findings()).toEqual([]);
});

test('a forwarder shows the successor after the upgrade is committed', () => {
  const app = upgraded({ [OLD]: WARM }, installed({ ...RENAMED, 'garden-sow/SKILL.md': forwarder('garden-sow') }));
  app.commit();
  expect(app.run(['--fix', '--dry-run']).stdout).toContain('garden-plant.toml');
  expect(app.has(NEW)).toBe(false);
  app.run(['--fix']);
  expect(app.read(NEW)).toBe(WARM);
});

test.each([
  ['has an override', { [NEW]: '[workflow]\non_complete = "Rest."\n' }, {}, 'garden-plant.toml exists'],
  ['lacks a key', {}, { 'garden-plant/customize.toml': '[workflow]\ndepth = 2\n' }, 'does not take workflow.tone'],
  [
    'wants another type',
    {},
    { 'garden-plant/customize.toml': '[workflow]\ntone = []\n' },
    'does not take workflow.tone',
  ],
  [
    'would get two overrides',
    { '_bmad/custom/garden-dig.toml': WARM },
    { 'garden-dig/SKILL.md': forwarder('garden-dig') },
    'garden-dig.toml would go there too',
  ],
])('an override stays if the successor %s', (_, own, skills, hint) => {
  const app = upgraded({ [OLD]: WARM, ...own }, installed({ ...RENAMED, ...skills }));
  expect(app.findings('--fix').find(({ file }) => file === OLD).hint).toContain(hint);
  expect(app.git('status', '--porcelain', '_bmad/custom')).toBe('');
});

test('an override that git ignores is never replaced', () => {
  const app = upgraded({ [OLD]: WARM, '.gitignore': 'garden-plant.toml\n', [NEW]: '# Mine.\n' }, installed(RENAMED));
  app.run(['--fix']);
  expect([OLD, NEW].map(app.read)).toEqual([WARM, '# Mine.\n']);
});

test('a personal override that --fix moves away from its ignore rule stays ignored', () => {
  const app = upgraded({ '.gitignore': `/${personal(OLD)}\n`, [personal(OLD)]: WARM }, installed(RENAMED));
  app.run(['--fix']);
  expect(app.read(personal(NEW))).toBe(WARM);
  expect(app.git('status', '--short', '--untracked-files=all')).not.toContain('user.toml');
});

test('--fix renames a key and a setting, unless the new one is set too', () => {
  const after = changed(installed(changed(GARDEN_SKILLS, { 'garden-sow/customize.toml': ['tone', 'voice'] })), {
    '_bmad/garden/config.yaml': ['beds:', 'plots:'],
    '_bmad/config.toml': ['beds =', 'plots ='],
  });
  const both = `${WARM}voice = "dry"\n`;
  const own = { [OLD]: WARM, [personal(OLD)]: both, '_bmad/custom/config.toml': '[modules.garden]\nbeds = "rows"\n' };
  const app = upgraded(own, after);
  app.git('add', '-A');
  app.run(['--staged', '--fix']);
  expect(Object.keys(own).map(app.read)).toEqual([
    WARM.replace('tone', 'voice'),
    both,
    '[modules.garden]\nplots = "rows"\n',
  ]);
  expect(app.findings()).toMatchObject([{ file: personal(OLD), hint: 'It is now workflow.voice.' }]);
});
