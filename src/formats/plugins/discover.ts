import { stringAt } from '../../syntax/index.js';
import { baseName, folderOf, isWithin, joinPath, leavesRoot, nearest, unique } from '../../util/index.js';
import type { ModuleSearch } from '../format.js';
import type { ModuleLocation, Plugin } from '../model.js';
import { declarationsIn, folderDeclaredBy, isPluginFile, PLUGIN_MANIFEST } from './declarations.js';
import { promptPlacesOf } from './loaded.js';

const SAMPLE_FOLDER =
  /(?:^|\/)(?:\.[^/]+|docs?|assets|references?|(?:[^/]*[-_])?(?:template|example|sample)s?)(?:\/|$)/;

/**
 * Tells each module of the plugins that it ships in. A plugin's commands, agents and hooks join the first module in
 * its folder, and are a module of their own where there is none.
 */
export function withPlugins(search: ModuleSearch, found: readonly ModuleLocation[]): ModuleLocation[] {
  const plugins = findPlugins(search);
  if (plugins.length === 0) return [...found];
  const locations = [...found];
  const isClaimed = (path: string): boolean =>
    locations.some(({ root, outsidePaths }) => [root, ...outsidePaths].some((place) => isWithin(path, place)));
  const isIn = (plugin: Plugin, { root, installed }: ModuleLocation): boolean =>
    !installed && isWithin(root, plugin.root) && !/(?:^|\/)\.(?!claude-plugin$)/.test(root.slice(plugin.root.length));
  // The innermost first, so that a plugin inside another keeps its own.
  for (const plugin of plugins.toSorted((a, b) => b.root.length - a.root.length)) {
    const holdsOther = (path: string): boolean => locations.some(({ root }) => isWithin(root, path));
    const loose = plugin.entries.filter((path) => !isClaimed(path) && !holdsOther(path));
    const index = locations.findIndex((location) => isIn(plugin, location));
    const host = locations[index];
    if (host) locations[index] = { ...host, outsidePaths: [...host.outsidePaths, ...loose] };
    else if (!isClaimed(plugin.root)) locations.push(...ownModule(search, plugin, loose));
  }
  return locations.map((location) => {
    const own = plugins.filter((plugin) => isIn(plugin, location) || isWithin(plugin.root, location.root));
    return own.length === 0 || location.installed ? location : { ...location, plugins: own };
  });
}

function ownModule({ files }: ModuleSearch, plugin: Plugin, loose: readonly string[]): ModuleLocation[] {
  const folders = [...loose, joinPath(plugin.root, folderOf(PLUGIN_MANIFEST))];
  const root = folders.find((path) => files.isFolder(path));
  if (root === undefined) return [];
  const name = plugin.names[0] ?? (baseName(plugin.root) || 'plugin');
  const outsidePaths = loose.filter((path) => path !== root);
  return [{ name, root, layout: 'skills', installed: false, manifest: undefined, outsidePaths, copies: [] }];
}

function findPlugins(search: ModuleSearch): Plugin[] {
  const { candidates, documents } = search;
  const declaring = (name: string): string[] =>
    candidates.named(name).filter((file) => isPluginFile(file) && !isSample(search, folderDeclaredBy(file)));
  const listed = declaring('marketplace.json').flatMap((file) =>
    declarationsIn(documents.get(file)).flatMap(({ root, node }, index) => {
      const isLocal = root !== undefined && stringAt(node, 'source') !== undefined && !leavesRoot(root);
      if (!isLocal || !candidates.isFolder(root)) return [];
      const manifest = [joinPath(root, PLUGIN_MANIFEST)].filter((each) => candidates.isFile(each));
      return [{ root, declaredIn: [...manifest.map((each) => ({ file: each, index: 0 })), { file, index }] }];
    }),
  );
  const unlisted = declaring('plugin.json')
    .filter((file) => !listed.some(({ root }) => root === folderDeclaredBy(file)))
    .map((file) => ({ root: folderDeclaredBy(file), declaredIn: [{ file, index: 0 }] }));
  return [...listed, ...unlisted].map((plugin) => {
    const names = plugin.declaredIn.flatMap(
      ({ file, index }) => stringAt(declarationsIn(documents.get(file))[index]?.node, 'name') ?? [],
    );
    const entries = [
      ...promptPlacesOf(search, plugin, 'commands'),
      ...promptPlacesOf(search, plugin, 'agents'),
      joinPath(plugin.root, 'hooks/hooks.json'),
    ].filter((path) => path !== plugin.root && isWithin(path, plugin.root) && candidates.exists(path));
    return { ...plugin, names: unique(names), entries: unique(entries) };
  });
}

/** A skill that makes plugins carries manifests with placeholders, and a tool's folder has copies of other people's. */
function isSample({ candidates, requested }: ModuleSearch, root: string): boolean {
  if (root === '' || requested.some((given) => given !== '' && isWithin(root, given))) return false;
  const isInSkill = nearest(folderOf(root), (folder) => candidates.isFile(`${folder}/SKILL.md`) || undefined);
  return isInSkill ?? SAMPLE_FOLDER.test(root);
}
