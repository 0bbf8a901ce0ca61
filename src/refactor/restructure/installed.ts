import {
  editingOf,
  installTableOf,
  isFileList,
  isPartyTable,
  kindListedIn,
  overridePaths,
  SKILL_FILE,
  skillNamed,
} from '../../formats/index.js';
import type { Project } from '../../project/index.js';
import { type CsvRow, cellOf, type Document } from '../../syntax/index.js';
import { baseName, folderOf, isWithin, joinPath, nearest, relativePath } from '../../util/index.js';
import { installedPath } from './moved-path.js';
import { bareName, type Move } from './moves.js';
import { canReferTo } from './rewrite.js';
import type { Identity, Unit } from './unit.js';

// What an installer makes of a component: slash commands, launchers, overrides and rows in manifests.

/** Where the installer's manifests say that a skill or a file of one is. It is really in a tool's folder. */
export function listedPath(project: Project, path: string): string | undefined {
  const module = project.moduleOf(path);
  const skill = module?.skills.find(({ folder }) => isWithin(path, folder));
  const table = module?.install && project.documents.get(installTableOf(module.install, 'skill'))?.csv();
  if (!skill || !table) return undefined;
  const listed = table.rows
    .map((row) => cellOf(table, row, 'path')?.value)
    .find((each) => each?.endsWith(`/${skill.name}/${SKILL_FILE}`));
  return listed && folderOf(listed).replace(/^[^/]*bmad\//, '') + path.slice(skill.folder.length);
}

const identityOf = ({ name, module }: Unit): Identity => ({ name, code: module.name });

/** Each slash command that the unit has had over the releases, and what it becomes. */
export function commandMoves(project: Project, { kind, name, module }: Unit, to: Identity): Move[] {
  const { commands } = editingOf(module);
  const after = commands(kind, to.name, to.code);
  return (kind === 'skill' ? [] : commands(kind, name, module.name))
    .map((command, index): Move => [command, after[index] as string])
    .filter(([command]) => !skillNamed(project, module, command));
}

/** The files in tool folders that are named after the unit and only send the agent to it. */
export function launcherMoves(project: Project, unit: Unit, to: Identity): Move[] {
  const { module, name, entries } = unit;
  if (!module.installed || unit.kind === 'skill') return [];
  const root = module.install?.projectRoot ?? folderOf(module.root);
  const paths = entries.flatMap((entry) => installedPath(project, entry) ?? []);
  const commands = new Map(commandMoves(project, unit, to).reverse());
  const isInstalled = (file: string): boolean =>
    project.modules.some((each) => isWithin(file, each.root) || each.copies.some(({ path }) => isWithin(file, path)));
  return project.files
    .below(root)
    .filter((file) => file.includes(name) && /^\.[^/]+\/.*bmad/i.test(relativePath(root, file)))
    .filter((file) => `-${bareName(file)}`.endsWith(`-${name}`) && !isInstalled(file))
    .filter((file) => paths.some((path) => project.documents.get(file)?.text.includes(path)))
    .map((file): Move => {
      const stem = bareName(file);
      const folder = `${folderOf(file)}/`.replace(`/bmad/${module.name}/`, () => `/bmad/${to.code}/`);
      const renamed = commands.get(stem) ?? stem.slice(0, -name.length) + to.name;
      return [file, joinPath('', folder + renamed + baseName(file).slice(stem.length))];
    });
}

/** Where a user's overrides for the unit are, or would be, below the install folder. */
export function overrideMoves(unit: Unit, to: Identity): Move[] {
  const { kind, module } = unit;
  const after = overridePaths(module, kind, to.name, to.code);
  return overridePaths(module, kind, unit.name).map((path, index) => [path, after[index] as string]);
}

/** The launchers and overrides that exist, and where they go. */
export function installerFileMoves(project: Project, unit: Unit, to: Identity = identityOf(unit)): Move[] {
  const { kind, name, module } = unit;
  // A skill that the installer does not know reads its overrides from the same folder, unless another has its name.
  const isOnlyHolder =
    kind === 'skill' &&
    project.modules.flatMap(({ skills }) => skills).filter((skill) => skill.name === name).length === 1;
  const nearestFolder = (): string | undefined =>
    nearest(unit.parts[0], (path) =>
      project.files.isFolder(joinPath(path, '_bmad/custom')) ? joinPath(path, '_bmad') : undefined,
    );
  const folder = module.install?.folder ?? (isOnlyHolder ? nearestFolder() : undefined);
  const overrides = folder === undefined ? [] : overrideMoves(unit, to);
  const placed = overrides.map(([from, after]): Move => [`${folder}/${from}`, `${folder}/${after}`]);
  return [...launcherMoves(project, unit, to), ...placed.filter(([from]) => project.files.isFile(from))];
}

/** The unit's rows in an install's manifest or a party list, whose `path` is often stale. */
export function rosterRows(
  project: Project,
  document: Document,
  { kind, name, module }: Pick<Unit, 'kind' | 'name' | 'module'>,
): CsvRow[] {
  const { path, language } = document;
  if (language !== 'csv' || isFileList(path) || !project.moduleOf(path) || !canReferTo(project, path, module))
    return [];
  const isParty = kind === 'agent' && isPartyTable(path);
  const lists = kind === 'skill' ? ['skill', 'agent'] : [kind];
  if (!isParty && !lists.includes(kindListedIn(path) ?? '')) return [];
  const table = document.csv();
  return table.rows.filter(
    (row) =>
      [cellOf(table, row, 'name')?.value, cellOf(table, row, 'canonicalId')?.value].includes(name) &&
      (cellOf(table, row, 'module')?.value ?? module.name) === module.name,
  );
}

/** The install's settings, where an agent that is a skill has the table `[agents.<name>]`. */
export function holdsAgentTables({ path, language }: Document, { kind, module }: Unit): boolean {
  const folder = module.install?.folder;
  const isSettings = language === 'toml' && baseName(path).startsWith('config.');
  return kind === 'skill' && isSettings && [folder, `${folder}/custom`].includes(folderOf(path));
}
