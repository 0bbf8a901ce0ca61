import {
  findExactly,
  formatOf,
  GENERATED,
  looksLikeStep,
  lookUp,
  moduleNamed,
  OUTSIDE,
  overriddenBy,
  PLUGIN_MANIFEST,
  type Resolution,
  skillNamed,
} from '../../formats/index.js';
import { baseName, folderOf, isWithin, joinPath, nearest, relativePath } from '../../util/index.js';
import type { Origin } from '../reference.js';
import type { Source } from '../source.js';
import { definitionOf } from '../variables.js';
import { placeInInstall } from './install-tree.js';
import { type Located, locateInModule, locateRelative, workflowFolderOf } from './relative.js';

const PROJECT_ROOT = /^\{\{?project[-_]root\}\}?\//;
export const INSTALL_FOLDER: RegExp = /^(?:\{\{?project[-_]root\}\}?\/)?([_.]?bmad|\{_?bmad(?:_folder)?\})\//;
const VARIABLE_HEAD = /^(?:\$?\{([\w-]+)\}|\{\{([\w-]+)\}\}|\$(\w+)|<([\w-]+)>)(?:\/|$)/;
/** Where a tool keeps its skills, in the project or in the user's home folder. */
const TOOL_SKILL = /^(?:(?:~|\$\{?HOME\}?|\{project-root\}|\.)\/)?\.[\w-]+\/skills\/([\w-]+)\//;
const V4_INSTALL_FOLDER = /^\.(bmad-[\w-]+)\//;
const SKILL_FOLDER = /^(?:(?:claude_)?skill[-_]?(?:root|dir|directory|path|folder)|baseDir)$/i;
export const WORKFLOW_FOLDER: RegExp = /^(?:installed|workflow)[-_]?(?:root|dir|path|folder)$/i;
const PROMPT_FOLDER = /^(?:agents|agent-teams|workflows|tasks|templates|checklists|data|utils|prompts|config)\//;
const PLACEHOLDER =
  /[{}%$<]|\.\.\.|(?:^|[-/_])(?:0?X+|0?N+|x{2,}|nn)[a-z]?(?:[-./_]|$)|(?:^|\/)(?:path\/to\/|x\/|foo[./])/;
const MAX_VARIABLE_DEPTH = 8;
const UNKNOWABLE: Located = { resolution: OUTSIDE, origin: undefined };

/** Finds what a path leads to, in any notation. */
export function locatePath(source: Source, written: string, isLink: boolean = false, depth: number = 0): Located {
  const path = (isLink ? written.replaceAll('%20', ' ') : written).normalize('NFC');
  const inSkill = locateInToolFolder(source, path);
  if (inSkill) return inSkill;
  const install = INSTALL_FOLDER.exec(path)?.[0] ?? customInstallPrefix(source, path);
  if (install !== undefined) return locateInstalled(source, path, install);
  const fromRoot = PROJECT_ROOT.exec(path)?.[0];
  if (fromRoot !== undefined) return locateInProject(source, path, fromRoot);
  // An override's other paths are relative to the skill that it overrides. The rules about overrides check them.
  if (source.module.install && overriddenBy(source.module.install, source.document.path)) return UNKNOWABLE;
  const [head, ...names] = VARIABLE_HEAD.exec(path) ?? [];
  if (head !== undefined) return locateByVariable(source, path, head, names.join(''), depth);
  if (hasPlaceholder(path) || path.startsWith('~')) return UNKNOWABLE;
  if (/^\.[\w-]+\//.test(path)) return locateInProject(source, path, '');
  const relative = locateRelative(source, path, isLink);
  // A tool's folder is at the top of the project, which is also where commands run.
  if (relative.resolution.status === 'missing' && /^\.\/\.[\w-]+\//.test(path))
    return locateInProject(source, path, './');
  if (relative.resolution.status === 'found' || !/^\w.*\//.test(path)) return relative;
  const inProject = locateInProject(source, path, '');
  return inProject.resolution.status === 'unverifiable' ? relative : inProject;
}

function hasPlaceholder(path: string): boolean {
  return PLACEHOLDER.test(path);
}

/** Resolves a path into a tool's skills folder to the project's own source of that skill. */
function locateInToolFolder({ project, module }: Source, path: string): Located | undefined {
  const [prefix = '', name] = TOOL_SKILL.exec(path) ?? [];
  const skill = name === undefined || module.installed ? undefined : skillNamed(project, module, name);
  const rest = path.slice(prefix.length);
  if (!skill || /(?:^|\/)\./.test(skill.folder) || hasPlaceholder(rest)) return undefined;
  const resolution = lookUp(project, joinPath(skill.folder, rest));
  return { resolution, origin: { base: 'install', prefix, folder: skill.folder } };
}

/** The early installers let the user name the folder. */
function customInstallPrefix({ module }: Source, path: string): string | undefined {
  const prefix = module.install && `{project-root}/${baseName(module.install.folder)}/`;
  return prefix !== undefined && path.startsWith(prefix) ? prefix : undefined;
}

function locateInstalled({ project, module }: Source, path: string, install: string): Located {
  const rest = path.slice(install.length);
  if (hasPlaceholder(rest)) return UNKNOWABLE;
  const { resolution, anchor } = placeInInstall(project, module, rest);
  if (!anchor) return { resolution, origin: undefined };
  const prefix = `${install}${rest.split('/', anchor.depth).join('/')}/`;
  return { resolution, origin: { base: 'install', prefix, folder: anchor.folder } };
}

/** The project is the user's, so only paths into a module's own folder can be judged. */
function locateInProject({ project, module }: Source, path: string, prefix: string): Located {
  const rest = path.slice(prefix.length);
  if (hasPlaceholder(rest)) return UNKNOWABLE;
  const [packFolder = '', pack] = V4_INSTALL_FOLDER.exec(rest) ?? [];
  const packModule = pack === undefined ? undefined : moduleNamed(project, module, pack);
  const inPack =
    packModule && locateInModule(project, packModule, rest.slice(packFolder.length), prefix + packFolder, 'install');
  if (inPack) return inPack;
  if (pack !== undefined && formatOf(module).references.locateInModule) {
    return { resolution: { status: 'unverifiable', reason: 'absent-module', module: pack }, origin: undefined };
  }
  const isInToolFolder = baseName(module.root).startsWith('.');
  const folder = module.install?.projectRoot ?? (isInToolFolder ? folderOf(module.root) : '');
  const target = joinPath(folder, rest);
  const origin: Origin = { base: 'project', prefix, folder };
  const lostSlash = /^_bmad([a-z]\w*)\//.exec(rest)?.[1];
  if (lostSlash !== undefined && moduleNamed(project, module, lostSlash)) {
    return { resolution: { status: 'missing', expected: target }, origin };
  }
  const owner = project.moduleOf(target);
  if (!owner || (owner.root === '' && owner.componentFolderOf(target) === undefined)) return UNKNOWABLE;
  const runs = formatOf(owner).references.runs(owner);
  if (runs === 'in place' || owner.installed || /(?:^|\/)\./.test(owner.root)) {
    const resolution = lookUp(project, target);
    // A run keeps its state and logs beside the prompts, so a missing file outside the prompt folders may be generated.
    const isPromptFolder = PROMPT_FOLDER.test(relativePath(owner.root, target)) || !isWithin(target, owner.root);
    return { resolution: resolution.status === 'missing' && !isPromptFolder ? GENERATED : resolution, origin };
  }
  const found = findExactly(project, target);
  if (!found || !isWithin(target, owner.root) || target === owner.root) return UNKNOWABLE;
  // An installed module is not copied anywhere else, so it can rely on the source beside it.
  return { resolution: runs === 'either way' || module.installed ? found : { ...found, flaw: 'source-only' }, origin };
}

function locateByVariable(source: Source, path: string, prefix: string, name: string, depth: number): Located {
  const { project, module, document } = source;
  const rest = path.slice(prefix.length);
  if (hasPlaceholder(rest) || depth > MAX_VARIABLE_DEPTH) return UNKNOWABLE;
  const inModule = name === 'root' && locateInModule(project, module, rest, prefix);
  if (inModule) return inModule;
  const below = (base: Origin['base'], folder: string): Located => ({
    resolution: lookUp(project, joinPath(folder, rest)),
    origin: { base, prefix, folder },
  });
  const component = module.componentFolderOf(document.path);
  if (name === 'skill-root' || name === 'CLAUDE_SKILL_DIR')
    return component === undefined ? UNKNOWABLE : below('component', component);
  if (name === 'CLAUDE_PLUGIN_ROOT') {
    const plugin = nearest(document.path, (folder) =>
      project.files.isFolder(joinPath(folder, '.claude-plugin')) ? folder : undefined,
    );
    const found = plugin === undefined ? UNKNOWABLE : below('project', plugin);
    // A marketplace can make any folder below it a plugin.
    const isCertain = plugin !== undefined && project.files.isFile(joinPath(plugin, PLUGIN_MANIFEST));
    return isCertain || found.resolution.status === 'found' ? found : UNKNOWABLE;
  }
  const configured = Object.hasOwn(project.settings.variables, name) ? project.settings.variables[name] : undefined;
  const written = definitionOf(source, name);
  const definition = written ?? (configured ? { document, value: configured } : undefined);
  if (!definition || !/^[.{_]|^bmad\//.test(definition.value)) {
    const folder = SKILL_FOLDER.test(name)
      ? component
      : WORKFLOW_FOLDER.test(name)
        ? workflowFolderOf(source)
        : undefined;
    if (folder === undefined) return UNKNOWABLE;
    const guess = below('component', folder);
    // An undeclared variable may stand for the folder of another skill or workflow, which this one works on.
    const hasSameName = project.files.named(baseName(rest)).some((file) => isWithin(file, folder));
    const climbsWrongly =
      rest.startsWith('../') &&
      [`../${rest}`, rest.slice(3)].some((path) => project.files.isFile(joinPath(folder, path)));
    const isOwn = name === 'baseDir' || climbsWrongly || (hasSameName && looksLikeStep(rest));
    return guess.resolution.status === 'found' || isOwn ? guess : UNKNOWABLE;
  }
  if (/output/i.test(name)) return UNKNOWABLE;
  const value = locatePath({ ...source, document: definition.document }, definition.value, false, depth + 1).resolution;
  if (value.status === 'found') return below('variable', value.target);
  // A module's own installer may put a workflow anywhere, but the files beside its entry go with it.
  const own = value.status === 'unverifiable' && WORKFLOW_FOLDER.test(name) ? workflowFolderOf(source) : undefined;
  const beside = own !== undefined && baseName(own) === baseName(definition.value) ? below('variable', own) : undefined;
  if (beside?.resolution.status === 'found') return beside;
  // The configuration is not linted, so a wrong value there shows only where it is used.
  return { resolution: !written && value.status === 'missing' ? value : inherited(value), origin: undefined };
}

/** The variable's value is a reference too, so a fault in it is reported once, at the definition. */
function inherited(resolution: Resolution): Resolution {
  if (resolution.status === 'missing') return { status: 'unverifiable', reason: 'broken-variable' };
  return resolution.status === 'unverifiable' && resolution.reason !== 'absent-module' ? resolution : OUTSIDE;
}
