import {
  findExactly,
  findInAnyCase,
  formatOf,
  kindListedIn,
  looksLikeStep,
  type Module,
  notFound,
  OUTSIDE,
  type Resolution,
  skillNamed,
} from '../../formats/index.js';
import { baseName, folderOf, isWithin, joinPath, leavesRoot, nearest, relativePath } from '../../util/index.js';
import type { Project } from '../project.js';
import type { Origin } from '../reference.js';
import type { Source } from '../source.js';
import { placeInInstall } from './install-tree.js';

export interface Located {
  readonly resolution: Resolution;
  readonly origin: Origin | undefined;
}

/** BMAD's own guides disagree on where a relative path starts, so each of these is tried in turn. */
export function basesOf(source: Source): Origin[] {
  const { module, document } = source;
  const workflow = workflowFolderOf(source);
  const component = module.componentFolderOf(document.path);
  const bases: Origin[] = [{ base: 'file', prefix: '', folder: folderOf(document.path) }];
  if (workflow !== undefined && workflow !== component) bases.push({ base: 'component', prefix: '', folder: workflow });
  if (component !== undefined) bases.push({ base: 'component', prefix: '', folder: component });
  bases.push({ base: 'module', prefix: '', folder: module.root });
  // The installer's list of files starts at its own folder.
  if (kindListedIn(document.path) === 'files') {
    return [{ base: 'project', prefix: '', folder: folderOf(folderOf(document.path)) }];
  }
  return bases;
}

export function locateRelative(source: Source, path: string, isLink: boolean): Located {
  const { project } = source;
  const bases = basesOf(source);
  const [own] = bases as [Origin];
  const isDotted = /^\.\.?(?:\/|$)/.test(path);
  const direct = joinPath(own.folder, path);
  if (path.startsWith('../')) {
    const outside = resolveOutside(source, direct, path, isLink);
    if (outside) return { resolution: outside, origin: own };
  }
  for (const find of [findExactly, findInAnyCase]) {
    for (const origin of bases) {
      const found = find(project, joinPath(origin.folder, path));
      if (!found) continue;
      const isFromOtherBase = isDotted && origin.folder !== own.folder && !found.flaw;
      return { resolution: isFromOtherBase ? { ...found, flaw: 'base' } : found, origin };
    }
    const nearby = find === findExactly && !isDotted ? locateByConvention(source, path) : undefined;
    if (nearby) return nearby;
  }
  const origin = isDotted ? own : (bases.find((base) => hasFirstFolder(source, base, path)) ?? own);
  return { resolution: leavesRoot(direct) ? OUTSIDE : notFound(project, joinPath(origin.folder, path)), origin };
}

export function hasFirstFolder({ project }: Source, { folder }: Origin, path: string): boolean {
  return path.includes('/') && project.files.isFolder(joinPath(folder, path.slice(0, path.indexOf('/'))));
}

/**
 * Resolves a path that leaves its skill or module. Once installed, a skill lies beside all other skills, and a module
 * beside all other modules.
 */
function resolveOutside(source: Source, direct: string, path: string, isLink: boolean): Resolution | undefined {
  const { project, module, document } = source;
  const inTree = findExactly(project, direct);
  const folder = folderOf(document.path);
  const skill = module.skills.find((candidate) => isWithin(folder, candidate.folder));
  if (skill && !inTree && !isWithin(direct, skill.folder)) {
    const [name = '', ...below] = joinPath(joinPath(skill.name, relativePath(skill.folder, folder)), path).split('/');
    const sibling = skillNamed(project, module, name);
    const found = sibling && findExactly(project, joinPath(sibling.folder, below.join('/')));
    if (found) return found;
  }
  const { runs, installedPath } = formatOf(module).references;
  const isInstalledFlat = runs(module) === 'copied' && installedPath(module, document.path) !== undefined;
  if (!isInstalledFlat || !isWithin(folder, module.root) || isWithin(direct, module.root)) return undefined;
  if (inTree && (isLink || module.installed || staysBeside(source, direct))) return inTree;
  const installed = joinPath(joinPath(module.name, relativePath(module.root, folder)), path);
  if (leavesRoot(installed)) return inTree ? { ...inTree, flaw: 'source-only' } : OUTSIDE;
  const { resolution } = placeInInstall(project, module, installed);
  if (inTree && resolution.status !== 'found') return { ...inTree, flaw: 'source-only' };
  return resolution.status === 'unverifiable' && isLink ? undefined : resolution;
}

/** Skills with no manifest run where they lie in a tool's folder, and a plugin is copied whole. */
function staysBeside({ project, module }: Source, target: string): boolean {
  if (module.manifest !== undefined) return false;
  const isPlugin = (folder: string): boolean =>
    ['.claude-plugin', '.codex-plugin', '.cursor-plugin'].some((name) =>
      project.files.isFolder(joinPath(folder, name)),
    );
  const plugin = nearest(module.root, (folder) => (isPlugin(folder) ? folder : undefined));
  return /(?:^|\/)\./.test(module.root) || (plugin !== undefined && isWithin(target, plugin));
}

function locateByConvention(source: Source, path: string): Located | undefined {
  const { project, module } = source;
  const inModule = locateInModule(project, module, path, '');
  if (inModule) return inModule.resolution.status === 'found' ? inModule : undefined;
  // A step's name alone is clear within its workflow, whichever folder the step is in.
  return looksLikeStep(path) ? locateByName(source, path) : undefined;
}

/**
 * Resolves a bare file name to the one file of that name in its skill or workflow. A hidden file's name refers to the
 * user's project.
 */
export function locateByName({ project, module, document }: Source, name: string): Located | undefined {
  const component = name.includes('/') || name.startsWith('.') ? undefined : module.componentFolderOf(document.path);
  if (component === undefined) return undefined;
  const isMeant = (file: string): boolean =>
    baseName(file) === name && (!looksLikeStep(name) || module.roleOf(file) === 'prompt');
  const [target, other] = project.files.below(component).filter(isMeant);
  if (target === undefined) return undefined;
  if (other !== undefined) return { resolution: OUTSIDE, origin: undefined };
  const origin: Origin = { base: 'component', prefix: '', folder: folderOf(target) };
  return { resolution: { status: 'found', target }, origin };
}

/** The innermost folder that has a workflow's entry. A skill can hold several. */
export function workflowFolderOf({ project, module, document }: Source): string | undefined {
  const component = module.componentFolderOf(document.path);
  const isEntered = (folder: string): boolean =>
    folder === component || ['md', 'yaml'].some((type) => project.files.isFile(`${folder}/workflow.${type}`));
  return component === undefined
    ? undefined
    : nearest(folderOf(document.path), (folder) => (isEntered(folder) ? folder : undefined));
}

/** Undefined in a format that has no paths from the module's root. */
export function locateInModule(
  project: Project,
  module: Module,
  path: string,
  prefix: string,
  base: Origin['base'] = 'module',
): Located | undefined {
  const rooted = formatOf(module).references.locateInModule?.(project, module, path);
  return rooted && { resolution: rooted.resolution, origin: { base, prefix, folder: rooted.root } };
}
