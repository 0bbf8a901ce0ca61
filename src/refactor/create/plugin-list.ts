import { MARKETPLACE, MODULE_FILE, type Module, pluginRootOf, SKILL_FILE } from '../../formats/index.js';
import { graphOf, type Project, targetOf } from '../../project/index.js';
import { itemsAt, stringAt } from '../../syntax/index.js';
import { joinPath, relativePath, unique } from '../../util/index.js';
import type { Draft } from '../draft.js';
import { applyChange } from '../editing/checked.js';
import { dataOf } from '../editing/data.js';

interface Listing {
  /** The project before the skills were made. */
  readonly project: Project;
  readonly module: Module;
  readonly code: string;
  /** The new skills. */
  readonly skills: readonly { readonly folder: string }[];
}

/**
 * Lists a module's skills where BMAD's installer looks for them, in a new plugin list if there is none.
 * @returns The folder that a user gives to the installer.
 */
export function writePluginList(draft: Draft, { project, module, code, skills }: Listing): string {
  const root = pluginRootOf(project, module);
  const file = joinPath(root, MARKETPLACE);
  const paths = [...module.skills, ...skills].map(({ folder }) => `./${relativePath(root, folder)}`).sort();
  const manifest = draft.document(joinPath(module.root, MODULE_FILE)).data;
  const plugin = {
    name: code,
    source: './',
    description: stringAt(manifest, 'description') ?? stringAt(manifest, 'name'),
    version: stringAt(manifest, 'version'),
    skills: paths,
  };
  if (!draft.isFile(file)) {
    const owner = { name: stringAt(manifest, 'author') ?? stringAt(manifest, 'name') ?? code };
    draft.write(file, `${JSON.stringify({ name: code, owner, plugins: [plugin] }, undefined, 2)}\n`);
    return root;
  }
  const plugins = itemsAt(dataOf(draft.document(file)).root, 'plugins');
  const listed = graphOf(project)
    .from(file)
    .filter((use) => project.moduleOf(targetOf(use) ?? '/') === module);
  const index = plugins.findIndex(
    (each) =>
      stringAt(each, 'name') === module.name || listed.some(({ start }) => each.start < start && start < each.end),
  );
  if (index < 0)
    applyChange(draft, { file, path: ['plugins'], value: JSON.parse(JSON.stringify(plugin)), append: true });
  else {
    const kept = itemsAt(plugins[index], 'skills')
      .flatMap((item) => stringAt(item) ?? [])
      .filter((path) => draft.isFile(joinPath(root, `${path}/${SKILL_FILE}`)));
    applyChange(draft, {
      file,
      path: ['plugins', index, 'skills'],
      value: unique([...kept.map((path) => `./${joinPath('', path)}`), ...paths]),
    });
  }
  return root;
}
