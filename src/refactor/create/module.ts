// Starts a module in a format that current BMAD installs.
import { HELP_CATALOGUE, HELP_HEADER, MODULE_FILE, type Module } from '../../formats/index.js';
import { baseName, folderOf, joinPath } from '../../util/index.js';
import type { Draft } from '../draft.js';
import { createFile } from '../editing/checked.js';
import type { Added } from './component.js';
import { writePluginList } from './plugin-list.js';

/** A `module.yaml` with no agent and no workflow is read as classic, but nothing yet ties it to that format. */
function isEmpty({ layout, installed, manifest = '', agents, workflows }: Module): boolean {
  return (
    layout === 'classic' && !installed && baseName(manifest) === MODULE_FILE && agents.length + workflows.length === 0
  );
}

/** Runs `create`. If the module is empty, it gets a skill, and the lists without which the installer finds none. */
export function addingTo(draft: Draft, module: Module, create: (module: Module) => Added): Added {
  if (!isEmpty(module)) return create(module);
  const { project } = draft;
  const catalogue = joinPath(module.root, HELP_CATALOGUE);
  if (!draft.readable(catalogue)?.csv().rows.length) createFile(draft, catalogue, `${HELP_HEADER}\n`);
  const added = create({ ...module, layout: 'skills' });
  const skills = [{ folder: folderOf(added.file) }];
  const folder = writePluginList(draft, { project, module, code: module.name, skills });
  const place = folder === '' ? "the repository's root" : `the folder ${folder}`;
  return { ...added, notes: [...added.notes, `To install the module, give ${place} to BMAD's installer.`] };
}
