// The surface of a module of skills, as BMAD 6.12's installer or a coding tool gives it to a user.
import { cellOf, entriesAt, itemsAt, type MapEntry, nodeAt, stringAt, toPlain } from '../../syntax/index.js';
import { isWithin, joinPath, memoize, stemOf } from '../../util/index.js';
import type { Module, Plugin, ProjectView } from '../model.js';
import { moduleNamed } from '../neighbours.js';
import { CORE_VARIABLES } from '../official.js';
import { isPluginEntry, loadedSkills, pluginsAt, promptPlacesOf } from '../plugins/index.js';
import { type Command, declaredCode, type MenuCode, type ModuleSetting, type SurfaceFormat } from '../surface.js';
import { isInstalledByBmad } from '../who-installs.js';
import { destinationIn, isShim, SKILLS_FOLDER } from './installed-tree.js';
import { type InstallUnit, installSourceOf, unitsOf } from './installer.js';
import { centralSettingsIn, manifestOf } from './settings.js';

export const SKILL_SURFACE: SurfaceFormat = {
  codeOf(project, module) {
    const [unit, other] = listedUnits(project, module);
    return unit && !other ? unit.code : declaredCode(project, module);
  },
  commandsOf: (project, module) => [...skillCommands(project, module), ...pluginCommands(project, module)],
  settingsOf,
  helpCodesOf,
};

/** Without a plugin list that names its skills, a module reaches its users in some other way, and whole. */
export function listedUnits(project: ProjectView, module: Module): InstallUnit[] {
  return isInstalledByBmad(project, module) ? unitsOf(project, module).filter(({ plugin }) => plugin) : [];
}

export function skillCommands(project: ProjectView, module: Module): Command[] {
  const source = listedUnits(project, module).length > 0 ? installSourceOf(project, module) : undefined;
  const isByBmad = isInstalledByBmad(project, module);
  const loadedBy = memoize((plugin: Plugin) => loadedSkills(project, plugin));
  return module.skills.flatMap((skill) => {
    const around = isByBmad ? [] : pluginsAt(module.plugins ?? [], skill.folder);
    const loading = around.filter((plugin) => loadedBy(plugin).includes(skill.folder));
    if (loading.length === 0 && around.some((plugin) => loadedBy(plugin).length > 0)) return [];
    const isLeftOut = isByBmad && !module.installed && isShim(project.documents, skill.folder);
    if (source && !isLeftOut && !destinationIn(project, source, skill.file).path?.startsWith(SKILLS_FOLDER)) return [];
    // A skill at the repository's root has no folder to take its name from.
    const name = skill.name || (stringAt(project.documents.get(skill.file)?.data, 'name') ?? module.name);
    return { ...skill, name, call: name, plugin: nameOf(loading), isShim: isLeftOut };
  });
}

/** A coding tool offers a plugin's command as it does a skill, so one may become the other. */
function pluginCommands(project: ProjectView, module: Module): Command[] {
  return module.files
    .filter((file) => file.endsWith('.md') && isPluginEntry(module, file))
    .map((file) => {
      const plugins = pluginsAt(module.plugins ?? [], file);
      const places = plugins.flatMap((each) => promptPlacesOf(project, each, 'agents'));
      const isAgent = places.some((place) => isWithin(file, place));
      const name = (isAgent && stringAt(project.documents.get(file)?.data, 'name')) || stemOf(file);
      const call = isAgent ? `agent:${name}` : name;
      return { kind: isAgent ? 'agent' : 'command', name, call, file, plugin: nameOf(plugins) };
    });
}

/** Undefined where several plugins share a folder, and any of them will do. */
function nameOf([plugin, other]: readonly Plugin[]): string | undefined {
  return other ? undefined : plugin?.names[0];
}

function settingsOf(project: ProjectView, module: Module): ModuleSetting[] | undefined {
  // A module with a setup skill has two manifests, and the installer reads one.
  const file = module.installed
    ? `${module.root}/config.yaml`
    : (listedUnits(project, module)[0]?.settingsFrom ?? manifestOf(project, module));
  const document = file === undefined ? undefined : project.documents.get(file);
  if (!document) return module.installed ? undefined : [];
  if (!document.isSound) return undefined;
  const { path, data } = document;
  const ofCore = module.name === 'core' ? [] : coreSettings(project, module);
  if (!module.installed) return centralSettingsIn(data, ofCore).map((each) => asked(each, path));
  return entriesAt(data)
    .filter(({ key }) => !ofCore.includes(key))
    .map(({ key, value }) => ({ name: key, file: path, value: toPlain(value) }));
}

/** Which settings are core's has changed from release to release. */
function coreSettings(project: ProjectView, module: Module): readonly string[] {
  const core = moduleNamed(project, module, 'core');
  const settings = core?.installed === module.installed ? settingsOf(project, core) : undefined;
  return settings?.map(({ name }) => name) ?? CORE_VARIABLES;
}

function asked({ key, value: question }: MapEntry, file: string): ModuleSetting {
  const value = toPlain(nodeAt(question, 'default') ?? nodeAt(question, 'result'));
  const options = ['single-select', 'multi-select'].flatMap((kind) => itemsAt(question, kind));
  const choices = options.map((option) => String(toPlain(nodeAt(option, 'value') ?? option)));
  const scalar = /^(?:true|false)$/.test(String(value)) ? 'boolean' : 'text';
  return {
    name: key,
    file,
    type: nodeAt(question, 'multi-select') ? 'list' : scalar,
    prompt: [toPlain(nodeAt(question, 'prompt')) ?? []].flat().join(' '),
    value,
    choices: choices.length > 0 ? choices : undefined,
  };
}

function helpCodesOf(project: ProjectView, module: Module): MenuCode[] | undefined {
  const file = unitsOf(project, module)[0]?.catalogue ?? joinPath(module.root, 'module-help.csv');
  const table = project.documents.get(file)?.csv();
  return table?.rows.flatMap((row) => {
    const cell = (...columns: string[]): string | undefined =>
      cellOf(table, row, ...columns)?.value.trim() || undefined;
    const code = cell('menu-code', 'code');
    const runs = cell('workflow-file')?.match(/^skill:(.+)/)?.[1] ?? cell('skill', 'command');
    return code && runs ? { code, runs, description: cell('display-name', 'name') } : [];
  });
}
