// What Claude Code loads from a plugin, as `claude plugin details` shows it.
import { nodeAt } from '../../syntax/index.js';
import { baseName, folderOf, isWithin, joinPath, relativePath, stemOf, unique } from '../../util/index.js';
import type { Plugin, ProjectView } from '../model.js';
import {
  type Declaration,
  declarationsIn,
  folderDeclaredBy,
  isMarketplace,
  type PathKey,
  pathsDeclaredIn,
} from './declarations.js';

type View = Pick<ProjectView, 'files' | 'documents'>;
type Declared = Pick<Plugin, 'root' | 'declaredIn'>;

export function declarationsOf({ documents }: View, { declaredIn }: Declared): Declaration[] {
  return declaredIn.flatMap(({ file, index }) => declarationsIn(documents.get(file))[index] ?? []);
}

function placesUnder(declarations: readonly Declaration[], root: string, key: PathKey): string[] {
  return declarations.flatMap((each) => pathsDeclaredIn(each, [key])).map(({ written }) => joinPath(root, written));
}

/** The files and folders in which the host looks for commands or agents. A list takes the place of the usual folder. */
export function promptPlacesOf(view: View, plugin: Declared, key: 'commands' | 'agents'): string[] {
  const declarations = declarationsOf(view, plugin);
  const hasList = declarations.some(({ node }) => nodeAt(node, key));
  return hasList ? placesUnder(declarations, plugin.root, key) : [joinPath(plugin.root, key)];
}

export function loadedPrompts(view: View, plugin: Declared, key: 'commands' | 'agents'): string[] {
  return promptPlacesOf(view, plugin, key)
    .flatMap((place) => (view.files.isFile(place) ? [place] : view.files.below(place)))
    .filter((file) => file.endsWith('.md'));
}

/**
 * The paths under which the host looks for skills. A list adds to `skills/`, except in an entry whose plugin is the
 * whole marketplace: several such entries share the folder, and each gets only what it lists.
 */
export function skillPlacesOf(view: View, plugin: Declared): string[] {
  const { root } = plugin;
  const declarations = declarationsOf(view, plugin);
  const sharing = declarations.filter(({ file }) => isMarketplace(file) && folderDeclaredBy(file) === root);
  const chosen = placesUnder(sharing, root, 'skills');
  return chosen.length > 0 ? chosen : [joinPath(root, 'skills'), ...placesUnder(declarations, root, 'skills')];
}

/** The folders of the plugin's skills. Each place is a skill or holds skills, and the host looks no deeper. */
export function loadedSkills(view: View, plugin: Declared): string[] {
  const isSkill = (folder: string): boolean => view.files.isFile(joinPath(folder, 'SKILL.md'));
  return unique(
    skillPlacesOf(view, plugin).flatMap((place) =>
      isSkill(place) ? [place] : view.files.children(place).filter(isSkill),
    ),
  );
}

/** What may follow `plugin:`. A prompt in a subfolder is also known by that folder, as in `plugin:group:name`. */
export function namesProvidedBy(view: View, plugin: Declared): Set<string> {
  const prompts = (['commands', 'agents'] as const).flatMap((key) => loadedPrompts(view, plugin, key));
  const skills = loadedSkills(view, plugin);
  const declared = [...prompts, ...skills.map((folder) => joinPath(folder, 'SKILL.md'))].map((file) =>
    nodeAt(view.documents.get(file)?.data, 'name'),
  );
  return new Set([
    ...skills.map(baseName),
    ...prompts.flatMap((file) => [stemOf(file), ...relativePath(plugin.root, folderOf(file)).split('/').slice(1)]),
    ...declared.flatMap((node) => (node?.type === 'scalar' ? [String(node.value)] : [])),
  ]);
}

/** The innermost plugins that hold a path. Several entries of a marketplace may share one folder. */
export function pluginsAt(plugins: readonly Plugin[], path: string): Plugin[] {
  const around = plugins.filter(({ root }) => isWithin(path, root));
  const deepest = Math.max(...around.map(({ root }) => root.length));
  return around.filter(({ root }) => root.length === deepest);
}
