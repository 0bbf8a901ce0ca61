// The structure that a faulty path rests on: what holds it, where it starts, and what kind of file it is in.
import { type Basis, ENDS_IN_EXTENSION, type Evidence } from '../facts/index.js';
import { formatOf, hasInstallScript, looksLikeStep } from '../formats/index.js';
import { baseName, isWithin, joinPath, relativePath } from '../util/index.js';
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
  if (holder === 'link') return 'link';
  if (holder === 'value') return has('order') ? basisOfValue(source, path) : 'neighbours';
  const isRun = isInFlow(module, document.path);
  if (origin?.prefix !== '' || origin.base === 'project')
    return has('order') ? (isRun ? 'rooted' : 'rooted-in-guide') : 'rooted-mention';
  if (looksLikeStep(text) && isRun) {
    if (has('order') && text.includes('/')) return 'step';
    if (has('order') || !isInComponent(source, baseName(text))) return 'step-mention';
  }
  const [first = ''] = text.replace(/^\.\//, '').split('/');
  const folder = joinPath(module.componentFolderOf(document.path) ?? module.root, first);
  const isOwnFolder =
    SKILL_FOLDER.test(first) ||
    formatOf(module).references.typeFolders?.includes(first) ||
    first === '..' ||
    source.project.files.isFolder(folder);
  // The user's project has scripts too, and a name with no extension may be a link that the skill has them make.
  if (first === 'scripts' && has('order') && isRun && isOwnFolder && ENDS_IN_EXTENSION.test(text)) return 'command';
  if (first !== 'scripts' && has('order')) return isRun && isOwnFolder ? 'own-folder' : 'relative';
  if (has('near-miss')) return 'near-miss';
  return text.startsWith('../') ? 'dotted' : 'relative-mention';
}

function basisOfValue({ document }: Source, { text, field = '' }: LocatedPath): Basis {
  if (WORKFLOW_FOLDER.test(field)) return 'field';
  // A run makes a folder when it first writes there.
  if (!ENDS_IN_EXTENSION.test(text)) return 'folder';
  return document.language === 'yaml' ? 'setting' : 'field';
}

function isInComponent({ project, module, document }: Source, name: string): boolean {
  const component = module.componentFolderOf(document.path);
  return component !== undefined && project.files.named(name).some((file) => isWithin(file, component));
}

/** Whether the module has the file in a deeper folder, and a script of its own that may install it from there. */
function isMovedByScript({ project, module }: Source, { origin, resolution }: LocatedPath): boolean {
  if (origin?.base !== 'install' || resolution.status !== 'missing') return false;
  const inside = relativePath(module.root, resolution.expected);
  const isDeeper = (file: string): boolean => isWithin(file, module.root) && file.endsWith(`/${inside}`);
  if (!inside.includes('/') || !project.files.named(baseName(inside)).some(isDeeper)) return false;
  return (
    hasInstallScript(project, module) || project.files.isFile(joinPath(module.root, '_module-installer/installer.js'))
  );
}
