// Modules write their paths for the tree that BMAD 6's installer makes. This file finds the targets in the tree being
// linted.
import {
  type Found,
  findExactly,
  formatOf,
  GENERATED,
  isAgentYaml,
  lookUp,
  type Module,
  moduleNamed,
  modulesAround,
  OUTSIDE,
  type Placed,
  type Resolution,
  SKILL_FILE,
  unitsOf,
} from '../../formats/index.js';
import { stringAt } from '../../syntax/index.js';
import { baseName, folderOf, isWithin, joinPath } from '../../util/index.js';
import type { Project } from '../project.js';
import { moduleSummary } from '../summaries.js';

const MADE_BY_INSTALLER = /^(?:_config|_cfg|custom|render|memory|_memory|docs|agents|[^/]+\.\w+)(?:\/|$)/;
const MODULE_CONFIG = /^(?:config(?:\.user)?\.(?:ya?ml|toml)|module-help\.csv)$/;

/** @param path What follows `_bmad/`. */
export function placeInInstall(project: Project, from: Module, path: string): Placed {
  const [code = '', ...below] = path.split('/');
  const inside = below.join('/');
  if (code === '') return { resolution: OUTSIDE };
  const installed = from.install && findExactly(project, joinPath(from.install.folder, path));
  if (installed) return { resolution: installed, anchor: { folder: joinPath(from.install.folder, code), depth: 1 } };
  const placed = formatOf(from).references.placeInInstall?.(project, from, code, inside);
  if (placed) return placed;
  if (code === '_memory') return placeInSidecar(project, from, below);
  const module = isCalled(project, from, code) ? from : moduleNamed(project, from, code === 'scripts' ? 'core' : code);
  if (code === 'scripts') return placeInScripts(project, module, inside);
  if (MODULE_CONFIG.test(inside) || (!module && MADE_BY_INSTALLER.test(path))) return { resolution: GENERATED };
  const own = module ? undefined : findInUncoded(project, from, inside);
  if (own) return { resolution: own, anchor: { folder: from.root, depth: 1 } };
  if (!module) return { resolution: inAbsentModule(from, code, inside) };
  const resolution = lookUp(project, joinPath(module.root, inside));
  const anchor = { folder: module.root, depth: 1 };
  if (resolution.status !== 'missing') return { resolution, anchor };
  const listed = listedData(project, module, below[0]);
  if (listed !== undefined) {
    const folder = folderOf(listed);
    return { resolution: lookUp(project, joinPath(folder, inside)), anchor: { folder, depth: 1 } };
  }
  if (isInstalledElsewhere(project, module, inside)) return { resolution: GENERATED };
  // A developer's own install may be of another release than the one that the module is written for.
  return { resolution: { ...resolution, mayBeElsewhere: module.installed !== from.installed }, anchor };
}

/** The installer puts a listed folder that is not a skill at the top of the module, however deep its source lies. */
function listedData(project: Project, module: Module, name: string | undefined): string | undefined {
  return unitsOf(project, module)
    .flatMap(({ folders }) => folders)
    .find(
      (folder) =>
        folder !== module.root && baseName(folder) === name && !project.files.isFile(`${folder}/${SKILL_FILE}`),
    );
}

/**
 * A module with no `code` refers to itself by the `name` in its manifest, even if an older version beside it has that
 * code.
 */
function isCalled({ documents }: Project, { manifest }: Module, code: string): boolean {
  const data = manifest === undefined ? undefined : documents.get(manifest)?.data;
  return (stringAt(data, 'code') ?? stringAt(data, 'name')?.toLowerCase()) === code;
}

/** A module with no `code` is copied by hand, often into another module, so its paths may name any module's folder. */
function findInUncoded(project: Project, { manifest, root, installed }: Module, inside: string): Found | undefined {
  if (installed || manifest === undefined || !inside.includes('/')) return undefined;
  const hasCode = stringAt(project.documents.get(manifest)?.data, 'code') !== undefined;
  return hasCode ? undefined : findExactly(project, joinPath(root, inside));
}

function inAbsentModule(from: Module, code: string, inside: string): Resolution {
  // In the releases that install only skills, core has no workflows or tasks folder. So the path is dead even if core
  // is absent here.
  const isAllSkills = from.skills.length > 0 && from.workflows.every(({ skill }) => skill);
  const isRetired = isAllSkills && code === 'core' && /^(?:workflows|tasks)\//.test(inside);
  if (isRetired) return { status: 'missing', expected: `_bmad/${code}/${inside}`, mayBeElsewhere: true };
  return { status: 'unverifiable', reason: 'absent-module', module: code };
}

/** A sidecar's files are a starting point, to which the agent adds its own. */
function placeInSidecar(project: Project, from: Module, [sidecarName, ...below]: readonly string[]): Placed {
  const sidecar = modulesAround(project, from)
    .flatMap((module) => module.agents.flatMap((agent) => agent.sidecar ?? []))
    .find((folder) => baseName(folder) === sidecarName);
  if (sidecar === undefined) return { resolution: GENERATED };
  return { resolution: lookUp(project, joinPath(sidecar, below.join('/'))), anchor: { folder: sidecar, depth: 2 } };
}

function placeInScripts(project: Project, core: Module | undefined, inside: string): Placed {
  const folder = core && joinPath(folderOf(core.root), 'scripts');
  if (folder === undefined || !project.files.isFolder(folder)) {
    return { resolution: { status: 'unverifiable', reason: 'absent-module', module: 'core' } };
  }
  return { resolution: lookUp(project, joinPath(folder, inside)), anchor: { folder, depth: 1 } };
}

/** `workflow-install` makes the installer copy another module's workflow into this one. */
function isInstalledElsewhere(project: Project, module: Module, inside: string): boolean {
  return copiedInto(project, module).some((folder) => isWithin(inside, folder));
}

const copiedInto = moduleSummary('copied workflows', ({ documents }, { agents }) =>
  agents.flatMap(({ file }) => {
    const text = isAgentYaml(file) ? (documents.get(file)?.text ?? '') : '';
    const destinations = text.matchAll(/workflow-install:\s*["']?\S*?\/(workflows\/\S+)\/[^/\s]+/g);
    return [...destinations].map(([, folder = '']) => folder);
  }),
);
