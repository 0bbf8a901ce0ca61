// The structure that a faulty path rests on: what holds it, where it starts, and what kind of file it is in.

import {
  type Basis,
  ENDS_IN_EXTENSION,
  type Evidence,
  handsOverAt,
  MAY_BE_ABSENT,
  type WrittenPath,
  writtenPathsIn,
} from '../facts/index.js';
import { formatOf, hasInstallScript, isSkillFileName, looksLikeStep, stepAt } from '../formats/index.js';
import { lineAround } from '../syntax/index.js';
import { baseName, folderOf, isWithin, joinPath } from '../util/index.js';
import type { LocatedPath } from './path-evidence.js';
import { isInFlow } from './reach.js';
import { WORKFLOW_FOLDER } from './resolve/path.js';
import type { Source } from './source.js';

/** The Agent Skills specification gives these to a skill, and a user's project seldom has them. */
const SKILL_FOLDER = /^(?:references|assets)$/;

/** The path's sentence only says whether it is an order. */
export function basisOfPath(source: Source, path: LocatedPath, evidence: readonly Evidence[]): Basis {
  const { module, document } = source;
  const { text, holder, origin } = path;
  const has = (name: Evidence): boolean => evidence.includes(name);
  if (isMovedByScript(source, path)) return 'own-installer';
  if (has('program')) return 'program';
  if (!has('own')) return has('near-miss') ? 'near-miss' : 'neighbours';
  if (leadsToAbsentSkill(source, path)) return 'outside';
  const isRun = isInFlow(module, document.path);
  if (holder === 'link') return basisOfLink(source, path);
  // A prompt may make up tags of its own, whose attributes no program reads.
  const isInBody = document.language === 'markdown' && path.start >= document.bodyStart && origin?.prefix === '';
  if (holder === 'value' && !isInBody) return has('order') ? basisOfValue(source, path) : 'neighbours';
  if (origin?.prefix !== '' || origin.base === 'project')
    return has('order') ? (isRun ? 'rooted' : 'rooted-in-guide') : 'rooted-mention';
  // Among a skill's references, `step-prompts.md` is about steps and is none itself.
  const isAboutSteps = SKILL_FOLDER.test(baseName(folderOf(text))) && stepAt(text).number === undefined;
  if (looksLikeStep(text) && !isAboutSteps && isRun) {
    if (has('order') && text.includes('/')) return 'step';
    if (has('order') || !isInComponent(source, baseName(text))) return 'step-mention';
  }
  const [first = ''] = text.replace(/^\.\//, '').split('/');
  const folder = joinPath(module.componentFolderOf(document.path) ?? module.root, first);
  const isOwnFolder =
    SKILL_FOLDER.test(first) ||
    formatOf(module).references.typeFolders?.includes(first) ||
    first === '..' ||
    source.project.files.isFolder(folder) ||
    (text.includes('/') && lacksItsFolders(source));
  // The user's project has scripts too, and a name with no extension may be a link that the skill has them make.
  if (first === 'scripts' && has('order') && isRun && isOwnFolder && ENDS_IN_EXTENSION.test(text)) return 'command';
  // A loose command in a plain pack has no folder of its own for a path to start from.
  const hasHome =
    (module.manifest ?? module.componentFolderOf(document.path) ?? formatOf(module).references.typeFolders) !==
    undefined;
  if (first !== 'scripts' && has('order') && isOwnFolder && isRun && hasHome) return 'own-folder';
  // In a plain pack, a guide is as often about the user's project.
  if (!(isRun && hasHome) && module.manifest === undefined && !has('near-miss'))
    return has('order') ? 'relative' : 'relative-mention';
  if (first !== 'scripts' && has('order') && isOwnFolder) return 'own-folder-in-guide';
  if (has('near-miss')) return 'near-miss';
  // In a plain pack, `./` as often means the user's project.
  const isBeside =
    text.startsWith('./') && first !== 'scripts' && (module.manifest !== undefined || handsOverAt(document, path));
  const isHandOff = isBeside && isRun && module.manifest !== undefined && handsOverAt(document, path);
  if (has('order')) return isHandOff ? 'step' : isBeside ? 'beside' : 'relative';
  return text.startsWith('../') && text.endsWith('.md') ? 'dotted' : 'relative-mention';
}

/** In a plain pack, a guide or a command is as often the model for a document of the user's, with that one's links. */
function basisOfLink({ module, document: { path } }: Source, { text }: LocatedPath): Basis {
  const isEntry = module.componentFolderOf(path) !== undefined && isInFlow(module, path);
  return text.endsWith('.md') && (isEntry || module.manifest !== undefined) ? 'link' : 'link-aside';
}

/** Skills are installed side by side, so a path may lead to one that comes from elsewhere. */
function leadsToAbsentSkill({ project, module, document }: Source, { resolution }: LocatedPath): boolean {
  const own = module.componentFolderOf(document.path);
  if (own === undefined || resolution.status !== 'missing' || !isSkillFileName(baseName(resolution.expected)))
    return false;
  return (
    folderOf(folderOf(resolution.expected)) === folderOf(own) && !project.files.isFolder(folderOf(resolution.expected))
  );
}

function basisOfValue({ module, document }: Source, { text, start, field = '' }: LocatedPath): Basis {
  if (WORKFLOW_FOLDER.test(field)) return 'field';
  // A run makes a folder when it first writes there.
  if (!ENDS_IN_EXTENSION.test(text)) return 'folder';
  if (document.language !== 'yaml') return 'field';
  const above = lineAround(document.text, Math.max(0, lineAround(document.text, start).start - 1));
  const isOptional = /^\s*#/.test(document.slice(above)) && MAY_BE_ABSENT.test(document.slice(above));
  const isInEntry = module.componentFolderOf(document.path) !== undefined && isInFlow(module, document.path);
  return isInEntry && !isOptional ? 'setting' : 'data';
}

/** Whether a skill is its entry alone, though that names files in its folders. Then none of them came with it. */
function lacksItsFolders({ project, document }: Source): boolean {
  const namesOwnFolder = ({ text }: WrittenPath): boolean => SKILL_FOLDER.test(folderOf(text));
  if (!isSkillFileName(baseName(document.path)) || !writtenPathsIn(document).some(namesOwnFolder)) return false;
  return project.files.children(folderOf(document.path)).length === 1;
}

function isInComponent({ project, module, document }: Source, name: string): boolean {
  const component = module.componentFolderOf(document.path);
  return component !== undefined && project.files.named(name).some((file) => isWithin(file, component));
}

/** Whether the project has the file somewhere else, and the module a script of its own that may install it from there. */
function isMovedByScript({ project, module }: Source, { text, origin, resolution }: LocatedPath): boolean {
  if (origin?.base !== 'install' || resolution.status !== 'missing') return false;
  const inside = text.slice(origin.prefix.length);
  // The repository itself may be a project in which the module runs.
  if (project.files.isFile(text.replace(/^\{project-root\}\//, ''))) return true;
  const owners = [undefined, module, project.moduleOf(resolution.expected)];
  const isElsewhere = (file: string): boolean =>
    `/${file}`.endsWith(`/${inside}`) && owners.includes(project.moduleOf(file));
  if (!inside.includes('/') || !project.files.named(baseName(inside)).some(isElsewhere)) return false;
  return (
    hasInstallScript(project, module) || project.files.isFile(joinPath(module.root, '_module-installer/installer.js'))
  );
}
