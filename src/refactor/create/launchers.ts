// Creates the launchers and copies that an install needs, besides its manifests, for a tool to offer a component.

import {
  blocks,
  type Module,
  type NewComponent,
  overridePaths,
  type Peer,
  type ProjectView,
  pathOnceInstalled,
  peersOf,
} from '../../formats/index.js';
import { stringAt, yamlText } from '../../syntax/index.js';
import { extensionOf, folderOf, groupBy, isWithin, relativePath } from '../../util/index.js';
import type { Draft } from '../draft.js';
import { changeData, createFile } from '../editing/checked.js';
import { dataOf } from '../editing/data.js';
import { refuseTakenPath } from '../names.js';

interface Launcher {
  readonly path: string;
  readonly peer: Peer;
  /** The path of the new component's launcher. */
  readonly next: string;
}

/** @returns Notes for the user. */
export function addToTools(draft: Draft, component: NewComponent): string[] {
  const { project, module, kind, name, file, isSkill } = component;
  if (!module.install) return [];
  if (isSkill) {
    for (const copy of toolSkillFolders(project, module).map((folder) => `${folder}/${name}`)) {
      if (copy === folderOf(file)) continue;
      refuseTakenPath(project, copy);
      draft.copy(folderOf(file), copy);
    }
    return [];
  }
  const stub = `${module.install.folder}/${overridePaths(module, 'agent', name)[0]}`;
  if (kind === 'agent' && project.files.isFolder(folderOf(stub)) && !draft.isFile(stub))
    createFile(draft, stub, blocks(yamlText({ agent: { metadata: { name: '' } }, critical_actions: [], menu: [] })));
  const byPlace = groupBy(launchersOfPeers(component), ({ next }) => next);
  for (const models of byPlace.values()) {
    const alike = models.find(({ peer }) => extensionOf(peer.file) === extensionOf(file));
    addLauncher(draft, component, alike ?? (models[0] as Launcher));
  }
  return byPlace.size > 0
    ? []
    : [`${name} has no launcher, since no other ${kind} of ${module.name} has one to follow.`];
}

function launchersOfPeers(component: NewComponent): Launcher[] {
  const { project, module, name } = component;
  const inTools = project.modules
    .flatMap(({ outsidePaths }) => outsidePaths)
    .filter((path) => !isWithin(path, module.install?.folder ?? ''));
  return peersOf(component).flatMap((peer) =>
    inTools.flatMap((path) => {
      const at = path.lastIndexOf(`${peer.name}.`);
      const isNamedForPeer = at > folderOf(path).length && /[-/]/.test(path.charAt(at - 1));
      if (!isNamedForPeer || !project.documents.get(path)?.text.includes(startOf(component, peer.file))) return [];
      return [{ path, peer, next: path.slice(0, at) + name + path.slice(at + peer.name.length) }];
    }),
  );
}

function addLauncher(draft: Draft, component: NewComponent, { path, peer, next }: Launcher): void {
  const { project, module, kind, name, file, description } = component;
  refuseTakenPath(project, next);
  const model = draft.document(path);
  const order = `Read {project-root}/${pathOnceInstalled(project, module, file)} in full, and follow it.`;
  // The launcher of a YAML workflow starts an engine that a Markdown one does not use.
  const isAlike = extensionOf(peer.file) === extensionOf(file);
  const text = model.text
    .replaceAll(startOf(component, peer.file), () => startOf(component, file))
    .replaceAll(`'${peer.name}'`, `'${name}'`);
  draft.copy(path, next);
  draft.write(next, isAlike || model.language === 'toml' ? text : blocks(model.text.slice(0, model.bodyStart), order));
  const set = (key: string, value: string | undefined): void => {
    if (value !== undefined && model.isSound && stringAt(model.data, key) !== undefined)
      changeData(draft, dataOf(draft.document(next)), [key], value);
  };
  set('name', stringAt(model.data, 'name')?.replace(peer.name, name));
  set('description', kind === 'agent' ? `${name} agent` : description);
  if (!isAlike) set('prompt', order);
}

/** A file's path from the install's folder, which is the part that all launchers spell alike. */
function startOf({ module }: NewComponent, file: string): string {
  return `/${relativePath(module.install?.folder ?? '', file)}`;
}

/** Such as `.claude/skills`, for each tool that the install serves. */
export function toolSkillFolders(project: ProjectView, { install }: Module): string[] {
  const folders = project.modules
    .filter((each) => install !== undefined && each.install?.folder === install.folder)
    .flatMap(({ skills, copies }) => [...skills.map(({ folder }) => folder), ...copies.map(({ path }) => path)])
    .filter((folder) => !isWithin(folder, install?.folder ?? ''));
  return [...new Set(folders.map(folderOf))];
}
