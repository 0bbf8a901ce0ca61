import { type Documents, stringAt } from '../syntax/index.js';
import { baseName, folderOf, groupBy, isWithin, joinPath, nearest, relativePath } from '../util/index.js';
import { isInSidecar, isSkillFileName, MATERIAL_FOLDER } from './conventions.js';
import type { ModuleLocation } from './model.js';
import { basesOf, declarationsIn, MARKETPLACE, PLUGIN_MANIFEST, pathsDeclaredIn } from './plugins/declarations.js';

/** The folder of a skill or a workflow. */
export interface ComponentFolder {
  readonly folder: string;
  readonly skillFile: string | undefined;
  /** `workflow.md`, `workflow.yaml` and `workflow.xml`, which are ways into one workflow. */
  readonly mainEntries: readonly string[];
  /** Each `workflow-<x>.md`, which may be a workflow of its own. */
  readonly sideEntries: readonly string[];
}

const ENTRY_NAME = /\/(?:workflow\.(?:md|ya?ml|xml)|workflow-[^/]+\.md|skill\.md)$/i;
/** The task that runs legacy workflows, and an agent such as `workflow-builder`. */
const NOT_A_WORKFLOW = /(?:^|\/)(?:tasks\/workflow\.(?:xml|md)|agents\/workflow-[^/]+)$/;
const NEVER_COMPONENTS = /(?:^|\/)(?:sub-modules|_module-installer|node_modules|fixtures|__tests__|\.[^/]+)\//;

export function findComponentFolders(
  location: ModuleLocation,
  files: readonly string[],
  documents: Documents,
): Map<string, ComponentFolder> {
  const folders = new Map<string, ComponentFolder>();
  const entries = files.filter(
    (file) => ENTRY_NAME.test(`/${file}`) && !isInSidecar(file) && !NOT_A_WORKFLOW.test(file),
  );
  for (const [folder, found] of [...groupBy(entries, folderOf)].sort(([a], [b]) => a.length - b.length)) {
    const outer = nearest(folder, (path) => folders.get(path));
    if (outer?.skillFile !== undefined ? !isListed(folder, documents) : isSample(location, folder, outer)) continue;
    const skillFile = found.find((file) => isSkillFileName(baseName(file)));
    const mainEntries = found.filter((file) => baseName(file).startsWith('workflow.'));
    const sideEntries = found.filter((file) => baseName(file).startsWith('workflow-') && isEntry(file, documents));
    if (skillFile !== undefined || mainEntries.length + sideEntries.length > 0) {
      folders.set(folder, { folder, skillFile, mainEntries, sideEntries });
    }
  }
  return folders;
}

/** A skill inside a skill is only a part of that one, unless a plugin lists it too. */
function isListed(folder: string, documents: Documents): boolean {
  return [MARKETPLACE, PLUGIN_MANIFEST]
    .flatMap((name) => declarationsIn(nearest(folder, (root) => documents.get(joinPath(root, name)))))
    .some((plugin) =>
      pathsDeclaredIn(plugin, ['skills']).some(({ written }) =>
        basesOf(plugin).some((base) => joinPath(base, written) === folder),
      ),
    );
}

/**
 * Whether a folder is a sample workflow in teaching material. A real workflow may be in a nested group folder that
 * happens to be called `docs`, so outside a component only the top folder's name counts.
 */
function isSample(location: ModuleLocation, folder: string, outer: ComponentFolder | undefined): boolean {
  if (!outer && !isWithin(folder, location.root)) return false;
  // A plugin may be called `docs` or `data`.
  if (!outer && location.plugins?.some(({ root }) => folderOf(folder) === joinPath(root, 'skills'))) return false;
  const inside = `${relativePath(outer?.folder ?? location.root, folder)}/`;
  return NEVER_COMPONENTS.test(inside) || MATERIAL_FOLDER.test(outer ? inside : inside.replace(/\/.*/, '/'));
}

/** Plans and reports are also named `workflow-<x>.md`. The installer takes only those with a name and a description. */
function isEntry(file: string, documents: Documents): boolean {
  const data = documents.get(file)?.data;
  const name = stringAt(data, 'name');
  return name !== undefined && !name.includes('{') && stringAt(data, 'description') !== undefined;
}
