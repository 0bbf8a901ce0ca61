// Makes and edits modules with the CLI alone, installs each with BMAD's own installer, and asks its resolvers for the result.
// usage: node scripts/checks/new-module.js PACKAGE
// PACKAGE is the folder of bmad-method@6.12.0, installed from npm. Python 3.11 or later runs its scripts.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parse } from 'yaml';
import { installer } from './installer/bmad.js';

if (process.argv.length !== 3) {
  console.error('usage: node scripts/checks/new-module.js PACKAGE');
  process.exit(2);
}

const CLI = fileURLToPath(new URL('../../dist/cli.cjs', import.meta.url));
const scratch = mkdtempSync(join(tmpdir(), 'bmad-lint-new-'));
process.on('exit', () => rmSync(scratch, { recursive: true }));
const install = installer(resolve(process.argv[2]), scratch, true);
process.env.GIT_CONFIG_GLOBAL = join(scratch, 'gitconfig');
writeFileSync(process.env.GIT_CONFIG_GLOBAL, '[user]\nname = Potter\nemail = potter@example.invalid\n');

function repository(name) {
  const root = join(scratch, name);
  mkdirSync(root);
  const run = (program, ...args) => execFileSync(program, args, { cwd: root, encoding: 'utf8' });
  run('git', 'init', '-q', '-b', 'work');
  return {
    root,
    run,
    edit: (...lines) => lines.map((line) => run(process.execPath, CLI, ...line.split(' '), '--yes')),
    commit(files) {
      for (const [path, text] of Object.entries(files)) {
        mkdirSync(dirname(join(root, path)), { recursive: true });
        writeFileSync(join(root, path), text);
      }
      run('git', 'add', '-A');
      run('git', 'commit', '-qm', 'Change by hand');
    },
  };
}

const ADDITIONS = [
  'add skill:kiln-fire --module kiln',
  'add agent:kiln-potter --module kiln --with name=Ida --with menu=[kiln-fire]',
  'add step:kiln-fire/load',
  'add setting:top_heat --module kiln --prompt Heat? --default 1200',
  'add key:kiln-fire/ramp --default slow',
];
const MADE = { code: 'kiln', skill: 'kiln-fire', agent: 'kiln-potter', setting: 'top_heat', key: 'ramp' };

/** Each gives the folder to install, the names that it should have, and its other skills. */
const CASES = {
  'an empty repository': ({ edit }) => {
    edit('new kiln', ...ADDITIONS);
    return { ...MADE, others: ['kiln-start'] };
  },
  'a module.yaml alone': ({ edit, commit }) => {
    commit({ 'src/module.yaml': 'code: kiln\nname: Kiln\ndescription: Fires pots\n' });
    edit(...ADDITIONS);
    return { ...MADE, others: [] };
  },
  'beside another module': ({ edit }) => {
    edit('new wheel', 'add agent:wheel-thrower', 'new kiln', ...ADDITIONS);
    return { ...MADE, folder: 'kiln', others: ['kiln-start'] };
  },
  'two copies of the manifest, and everything renamed': ({ root, edit, commit }) => {
    edit('new kiln --skill kiln-setup');
    const [assets, files] = [join(root, 'skills/kiln-setup/assets'), ['module.yaml', 'module-help.csv']];
    for (const file of files) cpSync(join(root, 'skills', file), join(assets, file));
    const atRoot = Object.fromEntries(files.map((file) => [file, readFileSync(join(assets, file))]));
    for (const file of files) rmSync(join(root, 'skills', file));
    commit(atRoot);
    edit(...ADDITIONS, 'add skill:kiln-cool', 'add setting:spare --default none', 'remove skill:kiln-cool');
    edit('remove setting:spare', 'rename setting:top_heat peak_heat', 'rename key:kiln-fire/ramp pace');
    edit('rename skill:kiln-fire oven-bake', 'rename agent:kiln-potter oven-baker', 'rename module oven');
    return {
      code: 'oven',
      skill: 'oven-bake',
      agent: 'oven-baker',
      setting: 'peak_heat',
      key: 'pace',
      others: ['kiln-setup'],
    };
  },
};

for (const [number, [name, make]] of Object.entries(CASES).entries()) {
  const source = repository(`source-${number}`);
  const { folder = '', code, skill, agent, setting, key, others } = make(source);
  source.run(process.execPath, CLI, '--max-warnings', '0');
  const app = repository(`app-${number}`);
  assert.equal(await install(join(source.root, folder), app.root), undefined);
  const read = (path) => readFileSync(join(app.root, path), 'utf8');
  const ask = (script, ...args) =>
    JSON.parse(app.run('python3', '-B', `_bmad/scripts/${script}.py`, '--project-root', app.root, ...args));
  const customized = (each) => ask('resolve_customization', '--skill', join(app.root, '.claude/skills', each));

  const skills = readdirSync(join(app.root, '.claude/skills')).filter((each) => !each.startsWith('bmad-'));
  assert.deepEqual(skills.sort(), [skill, agent, ...others].sort());
  assert.ok(existsSync(join(app.root, '.claude/skills', skill, 'steps/step-01-load.md')));
  assert.ok(read('_bmad/_config/bmad-help.csv').includes(`,${skill},`));
  assert.equal(String(parse(read(`_bmad/${code}/config.yaml`))[setting]), '1200');
  const { modules, agents } = ask('resolve_config');
  assert.deepEqual(modules, { [code]: { [setting]: '1200' } });
  assert.deepEqual(
    Object.entries(agents).map(([each, entry]) => [each, entry.module, entry.name]),
    [[agent, code, 'Ida']],
  );
  assert.equal(customized(agent).agent.menu[0].skill, skill);
  assert.deepEqual(customized(skill).workflow, { [key]: 'slow' });
  console.log(
    `${name}: no warning, and ${skills.length} skills, the agent, the setting and the key are installed as ${code}`,
  );
}
