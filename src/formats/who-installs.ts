// BMAD's installer and schemas bind only the modules that it installs. A plain plugin is loaded by its coding tool,
// and some packs borrow BMAD's file names for a program of their own.

import { type DataNode, nodeAt, stringAt } from '../syntax/index.js';
import { baseName, isWithin, joinPath, memoize, memoizeWeak, nearest } from '../util/index.js';
import type { Module, ProjectView } from './model.js';
import { OFFICIAL_MODULES } from './official.js';
import { marketplaceOf } from './plugins/lists.js';
import { unitsOf } from './skills/installer.js';
import { summaryOfModule } from './summaries.js';

/** Whether the project shows that BMAD's installer installs the module, or has installed it. */
export function isInstalledByBmad(project: ProjectView, module: Module): boolean {
  return verdictsIn(project)(module);
}

const verdictsIn = memoizeWeak((project: ProjectView) =>
  memoize((module: Module): boolean => {
    const { installed, layout, manifest } = module;
    if (installed || layout === 'bmod') return true;
    if (layout === 'v4') return manifest !== undefined;
    if (layout !== 'classic' && layout !== 'skills') return false;
    const isDeclared = manifest !== undefined || unitsOf(project, module).some((unit) => unit.manifest);
    // BMAD's classic installer also takes single agents, from the application that it runs in.
    if (!isDeclared) return layout === 'classic' && project.modules.some((other) => other.install);
    return marketplaceOf(project, module) !== undefined || !hasOwnLoader(project, module);
  }),
);

/** Whether the module ships in an npm or Python package with a command that is neither BMAD's nor built on it. */
export function hasOwnLoader(project: ProjectView, module: Module): boolean {
  const dataIn = (file: string | undefined): DataNode | undefined =>
    file !== undefined && project.files.isFile(file) ? project.documents.get(file)?.data : undefined;
  const hasPythonCommand = (each: string) => nodeAt(dataIn(joinPath(each, 'pyproject.toml')), 'project', 'scripts');
  if (nearest(module.root, hasPythonCommand)) return true;
  const folder = nearest(module.root, (each) => (dataIn(joinPath(each, 'package.json')) ? each : undefined));
  if (folder === undefined) return false;
  const npmPackage = dataIn(joinPath(folder, 'package.json'));
  const bin = nodeAt(npmPackage, 'bin');
  if (!bin || (bin.type === 'map' && bin.entries.length === 0)) return false;
  if (['dependencies', 'peerDependencies'].some((key) => nodeAt(npmPackage, key, 'bmad-method'))) return false;
  return !project.modules.some(
    ({ name, root, manifest }) =>
      isWithin(root, folder) &&
      OFFICIAL_MODULES.some(({ code }) => code === name) &&
      stringAt(dataIn(manifest), 'code') === name,
  );
}

const INSTALL_SCRIPT = /^install[\w-]*\.(?:sh|ps1|py|[cm]?js)$/;

/** Whether the module's author gives another way to install it than BMAD's: a command, or a script at its top. */
export const hasInstallScript = summaryOfModule('install script', (project: ProjectView, module): boolean => {
  const isScript = (file: string): boolean => INSTALL_SCRIPT.test(baseName(file));
  return !module.installed && (project.files.children(module.root).some(isScript) || hasOwnLoader(project, module));
});
