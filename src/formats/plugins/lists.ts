// The plugin files that concern a module.
import { folderOf, isWithin, joinPath, memoizeWeak, nearest, unique } from '../../util/index.js';
import { isReadme } from '../conventions.js';
import type { Module, ModuleLocation, Plugin, ProjectView } from '../model.js';
import { folderDeclaredBy, MARKETPLACE } from './declarations.js';

/** The plugin list that applies to a module. It is in a folder above the module, and often lists several. */
export function marketplaceOf({ files }: ProjectView, module: Module): string | undefined {
  if (module.installed) return undefined;
  return nearest(module.root, (folder) => [joinPath(folder, MARKETPLACE)].find((file) => files.isFile(file)));
}

/** Every `marketplace.json` and `plugin.json` that may list a part of the module. */
export function pluginFilesOf(project: ProjectView, module: Module): string[] {
  const declaring = (module.plugins ?? []).flatMap(({ declaredIn }) => declaredIn.map(({ file }) => file));
  return unique([marketplaceOf(project, module) ?? [], declaring].flat());
}

/**
 * The one module with which a fault in a plugin file is reported, though several may share the file.
 * @param place What the fault is about. Its own module is preferred.
 */
export function moduleForPluginFile(
  project: ProjectView,
  file: string,
  place: string = folderDeclaredBy(file),
): Module | undefined {
  const users = usersOf(project).get(file) ?? [];
  const owner = project.moduleOf(place);
  return users.find((user) => user === owner) ?? users.find(({ root }) => isWithin(root, place)) ?? users[0];
}

const usersOf = memoizeWeak((project: ProjectView) => {
  const users = new Map<string, Module[]>();
  for (const module of project.modules)
    for (const file of pluginFilesOf(project, module)) users.set(file, [...(users.get(file) ?? []), module]);
  return users;
});

/** The project's plugins, each once. */
export const pluginsIn: (project: ProjectView) => Plugin[] = memoizeWeak(({ modules }: ProjectView) => {
  const all = modules.flatMap(({ plugins = [] }) => plugins);
  return [...new Map(all.map((plugin) => [JSON.stringify(plugin.declaredIn), plugin])).values()];
});

const entriesOf = memoizeWeak(({ plugins = [] }: ModuleLocation) => new Set(plugins.flatMap(({ entries }) => entries)));

/** Whether a file is a plugin's command, agent or list of hooks. A subfolder may hold only material that they read. */
export function isPluginEntry(module: ModuleLocation, file: string): boolean {
  if (!module.plugins) return false;
  const entries = entriesOf(module);
  return entries.has(file) || (entries.has(folderOf(file)) && file.endsWith('.md') && !isReadme(file));
}
