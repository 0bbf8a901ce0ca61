import { editingOf, type Found, formatOf, isPluginFile } from '../../formats/index.js';
import {
  basesOf,
  definitionOf,
  INSTALL_FOLDER,
  locatePath,
  type Origin,
  type PathReference,
  type Project,
  respell,
  type Source,
  sourceAt,
} from '../../project/index.js';
import { commonFolder, folderOf, isWithin, joinPath, relativePath } from '../../util/index.js';
import type { Moves } from './moves.js';

/**
 * Rewrites a path whose file or target moves to another folder, keeping as close to its old spelling as possible.
 * @param after The project with the files moved and their text unchanged.
 */
export function movedPath(reference: PathReference, found: Found, moves: Moves, after: Project): string | undefined {
  const { text, origin } = reference;
  const [file, target] = [moves.after(reference.file), moves.after(found.target)];
  const source = sourceAt(after, file);
  if (!origin) return undefined;
  const from = (folder: string, prefix = origin.prefix, base = origin.base): string | undefined =>
    respell({ ...reference, origin: { base, prefix, folder } }, target);
  // A plugin's paths start at a folder that its list fixes, wherever the list lies.
  if (isPluginFile(file)) return from(moves.after(origin.folder));
  if (!source) return from(origin.base === 'file' ? folderOf(file) : origin.folder);
  // The variable's own value is being rewritten too, so it cannot be looked up yet.
  const byVariable = origin.base === 'variable' && definitionOf(source, origin.prefix.replace(/[{}/]/g, ''));
  if (byVariable && isWithin(target, moves.after(origin.folder))) return from(moves.after(origin.folder)) ?? text;
  const isLink = source.document.text.endsWith('](', reference.start);
  const relative = basesOf(source).map(({ folder, base }) => from(folder, '', base));
  const installed = fromInstall(source, reference, target);
  const staysInModule = after.moduleOf(target) === source.module;
  const spellings = [
    origin.base === 'variable' ? undefined : text,
    origin.base === 'file' ? undefined : from(moves.after(origin.folder)),
    origin.base === 'component' || origin.base === 'module' ? from(ownFolder(source, origin)) : undefined,
    isLink || (origin.prefix === '' && staysInModule) ? dotted(relative[0], text) : installed,
    withNewEnd(text, found.target, target),
    installed,
    ...relative,
  ];
  return spellings.find((spelling) => {
    const resolution = spelling === undefined ? undefined : locatePath(source, spelling, isLink).resolution;
    if (resolution?.status !== 'found' || resolution.target !== target) return false;
    return resolution.flaw === undefined || resolution.flaw === found.flaw;
  });
}

/** Keeps the start of a path that leads through a place outside the project, such as `$HOME/.claude/skills/`. */
function withNewEnd(text: string, from: string, to: string): string | undefined {
  const shared = commonFolder(folderOf(from), folderOf(to));
  const [before, after] = [relativePath(shared, from), relativePath(shared, to)];
  return text.endsWith(`/${before}`) ? text.slice(0, -before.length) + after : undefined;
}

function ownFolder({ module, document }: Source, { base }: Origin): string {
  return (base === 'component' ? module.componentFolderOf(document.path) : undefined) ?? module.root;
}

/** `respell` returns nothing for the folder itself, so that is written as `./`. */
function dotted(spelling: string | undefined, text: string): string | undefined {
  return spelling ?? (text.endsWith('/') ? './' : undefined);
}

function fromInstall({ project, module }: Source, reference: PathReference, target: string): string | undefined {
  const { text } = reference;
  const installed = installedPath(project, target);
  // Plain skills are never installed below `_bmad`.
  const isPlain = editingOf(module).workflowShape === 'skill' && !module.installed && module.manifest === undefined;
  if (installed === undefined || (isPlain && !INSTALL_FOLDER.test(text))) return undefined;
  const usual = `{project-root}/${module.install ? relativePath(module.install.projectRoot, module.install.folder) : '_bmad'}/`;
  const prefix = formatOf(module).ownFolder ? '' : (INSTALL_FOLDER.exec(text)?.[0] ?? usual);
  return respell({ ...reference, origin: { base: 'install', prefix, folder: '' } }, joinPath('', installed));
}

/** Where the installer puts a file or folder: below `_bmad/`, or in v4 below the project's root. */
export function installedPath(project: Project, path: string): string | undefined {
  const module = project.moduleOf(path);
  if (!module || formatOf(module).isNeverInstalled) return undefined;
  if (module.install && isWithin(path, module.install.folder)) return relativePath(module.install.folder, path);
  if (!isWithin(path, module.root)) return undefined;
  const inside = relativePath(module.root, path);
  const own = formatOf(module).ownFolder?.(module.name);
  const sidecar = own ? undefined : /[^/]+-sidecar(?:\/.*)?$/.exec(inside)?.[0];
  return sidecar === undefined ? joinPath(own ?? module.name, inside) : `_memory/${sidecar}`;
}
