// An application that real releases of bmad-method are installed into, and what works in it.
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import Papa from 'papaparse';
import { parse } from 'yaml';

const CLI = resolve('dist/cli.cjs');
const OFFLINE = join(import.meta.dirname, 'offline.cjs');

/** A git repository in a new folder of `scratch`, which is also the home folder. */
export function repository(scratch, name) {
  const root = join(scratch, name);
  const env = { PATH: process.env.PATH, HOME: scratch, npm_config_offline: 'true', PYTHONDONTWRITEBYTECODE: '1' };
  const options = { cwd: root, env, encoding: 'utf8', stdio: ['ignore', 'pipe', 'pipe'], maxBuffer: 2 ** 28 };
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=Dev', '-c', 'user.email=dev@example.invalid', ...args], options);
  mkdirSync(root);
  git('init', '-q');
  return {
    root,
    git,
    run: (program, ...args) => spawnSync(program, args, options),
    has: (path) => existsSync(join(root, path)),
    read: (path) => (existsSync(join(root, path)) ? readFileSync(join(root, path), 'utf8') : ''),
    list: (path, how) => (existsSync(join(root, path)) ? readdirSync(join(root, path), how) : []),
    lint: (...args) => JSON.parse(spawnSync(process.execPath, [CLI, ...args, '--format', 'json'], options).stdout),
  };
}

export function install(app, bmadPackage, modules, ...more) {
  const { bin } = JSON.parse(readFileSync(join(bmadPackage, 'package.json'), 'utf8'));
  const cli = ['tools/installer/bmad-cli.js', 'tools/cli/bmad-cli.js', bin.bmad]
    .map((path) => resolve(bmadPackage, path))
    .find(existsSync);
  const flags = [
    '--directory',
    app.root,
    '--modules',
    modules,
    '--tools',
    'claude-code',
    '--user-name',
    'Dev',
    '--yes',
  ];
  const { status, stdout, stderr } = app.run(process.execPath, '--require', OFFLINE, cli, 'install', ...flags, ...more);
  if (status !== 0) throw new Error(`The installer of ${bmadPackage} failed: ${stdout}${stderr}`);
  app.git('add', '-A');
}

const folderOf = (skill) => `.claude/skills/${skill}`;

/** What one of BMAD's scripts prints, which is nothing where it fails. */
function answerOf(app, script, ...args) {
  const { status, stdout } = app.run('python3', `_bmad/scripts/${script}.py`, ...args);
  return status === 0 ? JSON.parse(stdout) : {};
}

export const resolved = (app, skill) =>
  answerOf(app, 'resolve_customization', '--skill', join(app.root, folderOf(skill)));

/** A value of the default's type that differs from it. One that names a file stays, so that the file can be looked for. */
function otherValue(value, mark) {
  if (value[0]?.code) return [{ code: mark, description: 'Ours', prompt: 'Say hello.' }];
  if (Array.isArray(value)) return [typeof value[0] === 'object' ? { ...value[0], id: mark } : mark];
  if (typeof value === 'string') return /\.\w+$/.test(value) ? value : mark;
  return typeof value === 'number' ? value + 1 : !value;
}

function toml(value) {
  if (Array.isArray(value)) return `[${value.map(toml).join(', ')}]`;
  if (typeof value !== 'object') return JSON.stringify(value);
  return `{ ${Object.entries(value).map(([key, item]) => `${key} = ${toml(item)}`)} }`;
}

/** Overrides every key of every skill, a key to a line. Every third file is a personal one. */
export function overrideEveryKey(app) {
  const skills = app.list('.claude/skills').filter((skill) => app.has(`${folderOf(skill)}/customize.toml`));
  return skills.flatMap((skill, index) => {
    const [[table, defaults]] = Object.entries(resolved(app, skill));
    const file = `_bmad/custom/${skill}${index % 3 ? '' : '.user'}.toml`;
    const keys = Object.entries(defaults).map(([key, value], at) => {
      const needs = /\.\w+$/.test(value) && app.has(`${folderOf(skill)}/${value}`) ? value : '';
      return { skill, table, key, value: otherValue(value, `of-${skill}`), file, line: at + 2, needs };
    });
    const rows = keys.map(({ key, value }) => `${key} = ${toml(value)}`);
    writeFileSync(join(app.root, file), [`[${table}]`, ...rows, ''].join('\n'));
    return keys;
  });
}

/** The keys whose value the resolver hands to the skill. */
export function returned(app, keys, skillOf = ({ skill }) => skill) {
  const answers = new Map([...new Set(keys.map(skillOf))].map((skill) => [skill, resolved(app, skill)]));
  return keys.filter((each) =>
    [answers.get(skillOf(each))[each.table]?.[each.key]]
      .flat()
      .some((item) => isDeepStrictEqual(item, [each.value].flat()[0])),
  );
}

/** A key works if the resolver hands it over, and the skill asks for it. */
export function working(app, keys) {
  const isAskedFor = ({ skill, key }) =>
    app
      .list(folderOf(skill), { recursive: true })
      .some((file) => /\.(?:md|py)$/.test(file) && app.read(`${folderOf(skill)}/${file}`).includes(key));
  return returned(app, keys).filter(isAskedFor);
}

export const hasItsFile = (app, { skill, needs }) => app.has(`${folderOf(skill)}/${needs}`);

/** The commands that the tool offers, each with the text that it runs. One whose file is gone is left out. */
export function commandsIn(app) {
  const launchers = [
    ...app.list('.claude/commands').map((file) => [file.replace(/\.md$/, ''), `.claude/commands/${file}`]),
    ...app.list('.claude/skills').map((skill) => [skill, `${folderOf(skill)}/SKILL.md`]),
  ];
  return new Map(
    launchers.flatMap(([name, file]) => {
      const text = app.read(file);
      const isLauncher = file.includes('/commands/') || (app.list(folderOf(name)).length === 1 && text.length < 1500);
      const targets = isLauncher ? (text.match(/_bmad\/\w+\/(?:agents|workflows|tasks)\/[\w/.-]+\.\w+/g) ?? []) : [];
      return targets.every(app.has) ? [[name, [text, ...targets.map(app.read)].join('\n')]] : [];
    }),
  );
}

/** The codes of an agent's menu: from the resolver, or from the XML or the table that older releases have. */
export function menuCodes(app, name, text) {
  if (app.has(`${folderOf(name)}/customize.toml`))
    return text.includes('agent.menu') ? (resolved(app, name).agent?.menu ?? []).map(({ code }) => code) : [];
  const table = /^\| *Code *\|/m.test(text) ? text.matchAll(/^\| *([A-Z]{2,4}) *\|/gm) : [];
  return [...text.matchAll(/<item cmd="(\w+)/g), ...table].map(([, code]) => code);
}

/** The help's codes, each with the command that it runs. Some releases write new rows under the old header. */
export function helpCodes(app, commands) {
  return Papa.parse(app.read('_bmad/_config/bmad-help.csv')).data.flatMap((cells) => {
    const command = [cells[1], cells[5]?.replace('skill:', ''), cells[6]].find((name) => commands.has(name));
    return command && cells[3] ? [[cells[3], command]] : [];
  });
}

/** The settings of an install, as `module.name`. Each module's file repeats those of core. */
export function settingsIn(app) {
  const [core, bmm] = ['core', 'bmm'].map((code) => Object.keys(parse(app.read(`_bmad/${code}/config.yaml`)) ?? {}));
  return [...core.map((key) => `core.${key}`), ...bmm.filter((key) => !core.includes(key)).map((key) => `bmm.${key}`)];
}

const sectionOf = (code) => (code === 'core' ? ['core'] : ['modules', code]);

/** Overrides every setting, where the release has a resolver for them. */
export function overrideEverySetting(app) {
  if (!app.has('_bmad/scripts/resolve_config.py')) return;
  const rows = settingsIn(app).map((name) => {
    const [code, key] = name.split('.');
    return `${[...sectionOf(code), key].join('.')} = "ours"\n`;
  });
  writeFileSync(join(app.root, '_bmad/custom/config.toml'), rows.join(''));
}

/** The settings for which the resolver gives the override. Undefined where there is none. */
export function overriddenSettings(app) {
  if (!app.read('_bmad/custom/config.toml').includes('"ours"')) return undefined;
  const { core, modules } = answerOf(app, 'resolve_config', '--project-root', app.root);
  return Object.entries({ core, ...modules }).flatMap(([code, values]) =>
    Object.keys(values).flatMap((key) => (values[key] === 'ours' ? `${code}.${key}` : [])),
  );
}
