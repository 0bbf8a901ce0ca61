import { installPreviewOf, inventoryOf, prettyInstallPreviews, prettyInventory } from '../../../report/index.js';
import type { Display } from '../../../util/index.js';
import { answer, displayFor } from '../output.js';
import { loadProject, noModuleFound, openWorkspace, type WorkspaceFlags } from '../workspace.js';

export interface ModulesFlags extends WorkspaceFlags {
  readonly format: 'pretty' | 'json';
  readonly installed?: boolean;
}

export async function runModules(given: readonly string[], flags: ModulesFlags): Promise<void> {
  const workspace = await openWorkspace(flags, given);
  const project = loadProject(workspace);
  const chosen = given.length > 0 ? project.modulesAt(workspace.paths) : project.modules;
  if (chosen.length === 0) throw noModuleFound(given.join(', '));
  const write = <Row>(modules: Row[], pretty: (modules: Row[], display: Display) => string): void =>
    answer(flags.format, { modules }, () => pretty(modules, displayFor()).trimEnd());
  if (flags.installed)
    write(
      chosen.map((module) => installPreviewOf(project, module)),
      prettyInstallPreviews,
    );
  else
    write(
      chosen.map((module) => inventoryOf(module, project.documents)),
      prettyInventory,
    );
}
