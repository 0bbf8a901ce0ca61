// Runs BMAD's own programs, and says where their result differs from what the module's author meant.
import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import Papa from 'papaparse';
import { parse } from 'yaml';

const SKILLS = '.claude/skills';
/** Every variant's own skills say this, and none of BMAD's does. */
export const SIGNATURE = 'Tends an orchard.';

/** Gives a function that installs a module into a project, and returns the message if the install stops. */
export function installer(bmadPackage, home, usesCommand) {
  Object.assign(process.env, { HOME: home, npm_config_offline: 'true' });
  const folder = join(bmadPackage, 'tools/installer');
  const require = createRequire(join(folder, 'bmad-cli.js'));
  return async (customSource, directory, modules = 'core') => {
    if (usesCommand) {
      const flags = [
        '--directory',
        directory,
        '--custom-source',
        customSource,
        '--modules',
        modules,
        '--tools',
        'claude-code',
      ];
      const { status, stdout } = spawnSync(
        process.execPath,
        [join(folder, 'bmad-cli.js'), 'install', ...flags, '--user-name', 'Dev', '--yes'],
        { encoding: 'utf8' },
      );
      return status === 0 ? undefined : (/failed: (.*)/.exec(stdout)?.[1] ?? `exit ${status}`);
    }
    require('./modules/custom-module-manager').CustomModuleManager._resolutionCache.clear();
    const [{ UI }, { Installer }] = [require('./ui'), require('./core/installer')];
    const options = {
      directory,
      customSource,
      modules,
      tools: 'claude-code',
      userName: 'Dev',
      yes: true,
      set: [],
    };
    const streams = [process.stdout, process.stderr];
    for (const stream of streams) stream.write = () => true;
    try {
      await new Installer().install(await new UI().promptInstall(options));
      return undefined;
    } catch (error) {
      return error.message;
    } finally {
      for (const stream of streams) delete stream.write;
    }
  };
}

const read = (app, path) => (existsSync(join(app, path)) ? readFileSync(join(app, path), 'utf8') : '');
const isOwnSkill = (app, name) => read(app, `${SKILLS}/${name}/SKILL.md`).includes(SIGNATURE);

/** The files that a module has added to an install of core alone. */
export function installedFiles(app) {
  const ofCore =
    /^_bmad\/(?:(?:_config|core|scripts|render)\/|config(?:\.user)?\.toml$|custom\/(?:\.gitignore|config(?:\.user)?\.toml)$)/;
  const isAdded = (path) => (path.startsWith(SKILLS) ? isOwnSkill(app, path.split('/')[2]) : !ofCore.test(path));
  return new Set(
    readdirSync(app, { recursive: true }).filter((path) => statSync(join(app, path)).isFile() && isAdded(path)),
  );
}

/** Calls the functions behind `resolve_config.py`, `resolve_customization.py` and `render_skill.py`, as installed. */
const PYTHON = `
import json, sys
from pathlib import Path
app = Path(sys.argv[1])
sys.path.insert(0, str(app / "_bmad/scripts"))
import config_utils, render_skill
def attempt(work):
    try: return {"value": work()}
    except Exception as error: return {"error": str(error)}
def render(name):
    snapshot = render_skill.render(app, app / "${SKILLS}" / name).parent
    return {"folder": str(snapshot), "text": "".join(file.read_text() for file in snapshot.rglob("*.md"))}
customized, rendered = json.loads(sys.argv[2])
print(json.dumps({
    "config": attempt(lambda: config_utils.load_central_config(app)),
    "customized": {name: attempt(lambda: config_utils.load_customization(app, app / "${SKILLS}" / name)) for name in customized},
    "rendered": {name: attempt(lambda: render(name)) for name in rendered},
}))`;

function runScripts(app, { customized, rendered }) {
  const answers = JSON.parse(
    execFileSync('python3', ['-B', '-c', PYTHON, app, JSON.stringify([customized, rendered])], { encoding: 'utf8' }),
  );
  const errors = [answers.config, ...Object.values(answers.customized), ...Object.values(answers.rendered)].flatMap(
    ({ error }) => error ?? [],
  );
  return { ...answers, errors };
}

export function faultsOfModule(app, intent) {
  const faults = intent.skills.filter((name) => !isOwnSkill(app, name)).map((name) => `the skill ${name} is lost`);
  if (isOwnSkill(app, 'bmad-help')) faults.push("core's help is overwritten");
  const { config, rendered, errors } = runScripts(app, intent);
  faults.push(...errors);
  const settings = parse(read(app, `_bmad/${intent.code}/config.yaml`));
  if (!settings) faults.push('the module has no configuration under its code');
  for (const [key, meant] of Object.entries(intent.settings))
    if (String(settings?.[key]) !== meant) faults.push(`${key} is ${settings?.[key]}, and not ${meant}`);
  for (const code of intent.agents) if (!config.value?.agents?.[code]) faults.push(`the agent ${code} is lost`);
  for (const path of intent.folders) if (!existsSync(join(app, path))) faults.push(`${path} is not created`);
  const help = Papa.parse(read(app, '_bmad/_config/bmad-help.csv'))
    .data.slice(1)
    .filter((cells) => cells[0] !== 'Core' && cells.some(Boolean));
  const offered = help.map(([, skill, , , description]) => `${skill}: ${description}`).sort();
  if (intent.help && offered.join() !== intent.help.toSorted().join())
    faults.push(`the help has ${offered.join(', ')}`);
  for (const [name, { value }] of Object.entries(rendered))
    if (/\{\{|\[\[bmad-snapshot/.test(value?.text ?? '')) faults.push(`${name} keeps a token`);
  for (const { skill, path, isRendered } of intent.loads) {
    const folder = join(app, SKILLS, skill);
    const absolute = path.replace('{project-root}', app).replace('{skill-root}', folder);
    const from = isRendered ? (rendered[skill]?.value?.folder ?? dirname(folder)) : folder;
    if (!existsSync(absolute === path ? join(from, path) : absolute)) faults.push(`${skill} cannot load ${path}`);
  }
  return faults;
}

export function faultsOfOverrides(app, intent) {
  const answers = runScripts(app, intent);
  const lost = intent.effects.filter(({ holds }) => answers.errors.length === 0 && !holds(answers));
  return [...answers.errors, ...lost.map(({ name }) => `${name} has no effect`)];
}

/** Runs the resolver and the renderer on every installed skill that calls them, BMAD's own included. */
export function faultsOfInstall(app, { commands = [] }) {
  const calling = (script) =>
    readdirSync(join(app, SKILLS)).filter((name) => script.test(read(app, `${SKILLS}/${name}/SKILL.md`)));
  const [customized, rendered] = [/resolve_customization\.py"? --skill "?\{skill-root\}/, /render_skill\.py/].map(
    calling,
  );
  if (!rendered.includes('bmad-build')) throw new Error('BMM was not installed, so its skills cannot be run.');
  const failed = commands.filter(({ skill, command }) => {
    const line = command
      .replace('uv run', 'python3 -B')
      .replaceAll('{project-root}', app)
      .replaceAll('{skill-root}', join(app, SKILLS, skill));
    return spawnSync('sh', ['-c', line], { cwd: app }).status !== 0;
  });
  return [...runScripts(app, { customized, rendered }).errors, ...failed.map(({ command }) => `${command} fails`)];
}
