import { hasOwnLoader, isInstalledByBmad } from '../../src/formats/index.js';
import { type InstallSource, installSourceOf, unitsOf } from '../../src/formats/skills/index.js';
import type { ModuleScope } from '../../src/lint/index.js';
import type { Document } from '../../src/syntax/index.js';
import { baseName, unique } from '../../src/util/index.js';
import { documentsOf } from '../subjects.js';

/** The source of a module of skills that is meant for BMAD's installer, and is not one of BMAD's own. */
export function customSource({ project, module }: ModuleScope): InstallSource[] {
  const source = installSourceOf(project, module);
  if (!source || source.isOfficial || module.skills.length === 0) return [];
  return isInstalledByBmad(project, module) ? [source] : [];
}

/** Its `module.yaml`, and any other copy that the installer reads for it. */
export function customManifests(scope: ModuleScope): Document[] {
  const { project, module } = scope;
  if (customSource(scope).length === 0) return [];
  const read = unitsOf(project, module).flatMap(({ settingsFrom, rosterFrom }) => [settingsFrom, rosterFrom]);
  const own = unique([module.manifest, ...read]).flatMap((file) =>
    file && project.moduleOf(file) === module ? file : [],
  );
  return documentsOf(scope, own).filter(({ path, isSound }) => isSound && baseName(path) === 'module.yaml');
}

/** A fault has a basis if the module may be installed in another way: by its own command, or with no plugin list. */
export function basisForInstall(scope: ModuleScope): string | undefined {
  if (hasOwnInstaller(scope)) return 'own-installer';
  return installSourceOf(scope.project, scope.module)?.marketplace ? undefined : 'other-install';
}

export function hasOwnInstaller({ project, module }: ModuleScope): boolean {
  return hasOwnLoader(project, module);
}

/** What only BMAD's installer requires is a note in a module that could be its input, but is not shown to be. */
export function basisIfSelfInstalled(scope: ModuleScope): string | undefined {
  const { project, module } = scope;
  const isExempt = installSourceOf(project, module) !== undefined && !isInstalledByBmad(project, module);
  return isExempt ? 'own-installer' : undefined;
}

/** A manifest in a skill's `assets/` lets that skill set the module up, so any tool can install it. */
export function setsItselfUp({ module }: ModuleScope): boolean {
  return /(?:^|\/)assets\/module\.yaml$/.test(module.manifest ?? '');
}
