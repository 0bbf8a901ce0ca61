// A module with a setup skill often has its manifest and its help catalogue twice, and the installer reads only one pair.
import { stringAt } from '../../syntax/index.js';
import { folderOf, joinPath, unique } from '../../util/index.js';
import { HELP_CATALOGUE, MODULE_FILE } from '../conventions.js';
import type { Module, ProjectView } from '../model.js';
import { unitsOf } from './installer.js';

/** The module's manifest, and then each other `module.yaml` with the same code that an installer or a skill reads. */
export function manifestCopiesOf(project: ProjectView, module: Module): string[] {
  const { manifest, installed, skills } = module;
  if (manifest === undefined) return [];
  if (installed) return [manifest];
  const codeIn = (file: string): string | undefined => stringAt(project.documents.get(file)?.data, 'code');
  const others = [
    ...unitsOf(project, module).flatMap((unit) => [
      unit.manifest ?? [],
      unit.settingsFrom ?? [],
      unit.rosterFrom ?? [],
    ]),
    skills.map(({ folder }) => joinPath(folder, `assets/${MODULE_FILE}`)),
  ].flat();
  const code = codeIn(manifest);
  const isCopy = (file: string): boolean => project.files.isFile(file) && code !== undefined && codeIn(file) === code;
  return unique([manifest, ...others.filter(isCopy)]);
}

export function catalogueCopiesOf(project: ProjectView, module: Module): string[] {
  return unique([module.root, ...manifestCopiesOf(project, module).map(folderOf)])
    .map((folder) => joinPath(folder, HELP_CATALOGUE))
    .filter((file) => project.files.isFile(file));
}
