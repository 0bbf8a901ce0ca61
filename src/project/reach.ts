// Decides whether a run can reach a file, from the text of the file's own skill or workflow.
import { type FileExcuse, isChangelog, kindOfFile, writtenPathsIn } from '../facts/index.js';
import {
  isEntryName,
  isReadme,
  isStepsFolderName,
  listsMovedFiles,
  loadedSkills,
  looksLikeStep,
  type Module,
  pluginsAt,
  sourcePath,
} from '../formats/index.js';
import type { Document } from '../syntax/index.js';
import {
  baseName,
  folderOf,
  isTypo,
  isWithin,
  joinPath,
  lazy,
  memoize,
  memoizeWeak,
  relativePath,
  stemOf,
  unique,
} from '../util/index.js';
import { type ComponentFiles, componentAt } from './components.js';
import type { Project } from './project.js';
import type { Source } from './source.js';

/** Hosts and installers take the files of these folders without anything naming them. */
const LOADED_FOLDER = /(?:^|\/)(?:agents|commands|hooks|prompts|rules|tasks|workflows)\//;
const STEP_PATTERN = /\b(step-[\w-]{0,40})(?:[*{[<]|`? (?:through|onwards?|(?:to|\.\.+) `?step-))/g;

/** The checked files of the skill or workflow that holds a file. If none holds it, only that file. */
export function documentsAround({ project, module, document }: Source): Document[] {
  const { folder, sources } = componentAt(module, document.path);
  return folder === undefined ? [document] : sources.flatMap((file) => project.documents.get(file) ?? []);
}

/** Whether a run takes its orders from the file: an entry, a step, or an agent or task. The rest are guides. */
export function isInFlow(module: Module, file: string): boolean {
  if (isEntryName(file) || looksLikeStep(file)) return true;
  return module.componentFolderOf(file) === undefined && module.roleOf(file) === 'prompt';
}

/** Whether a skill or workflow lies in an archive. Its own name says nothing, and a group may well be about backups. */
export function isSetAside(folder: string): boolean {
  const above = `${folderOf(folder)}/`.replace(/(?<![^/])backups?\//g, '');
  return kindOfFile(above) === 'archive';
}

/** The excuse that a file's path gives to all the references in the file, if nothing loads it. */
export function excuseByPath(module: Module, file: string): FileExcuse | undefined {
  return excusesByPath(module)(file);
}

const excusesByPath = memoizeWeak((module: Module) => memoize((file: string) => findExcuseByPath(module, file)));

function findExcuseByPath(module: Module, file: string): FileExcuse | undefined {
  const component = module.componentFolderOf(file);
  const inside = relativePath(component ?? module.root, file);
  const isLoose = component === undefined;
  // A host takes an agent or a command by its folder, whatever it is called.
  const isTaken =
    looksLikeStep(file) || isEntryName(file) || /^(?:agents|commands)\/[^/.]+(?:\.agent)?\.\w+$/.test(inside);
  const kind = kindOfFile(isTaken && !isReadme(file) ? `${folderOf(inside)}/` : inside);
  if (listsMovedFiles(file) || (!isLoose && isSetAside(component))) return 'record';
  if (kind === 'changelog' || kind === 'archive' || kind === 'report') return 'record';
  if (kind === 'manual' || (isLoose && /^_?docs?\//.test(inside))) return 'documentation';
  // JSON is written for programs, which resolve its paths against folders of their own choosing.
  if (file.endsWith('.json') && !isEntryName(file)) return 'documentation';
  if (module.roleOf(file) === 'prompt') return undefined;
  return kind === 'template' ? kind : isLoose ? 'documentation' : undefined;
}

/**
 * The excuse that applies to all the references in a file, as far as its path and the text of its own skill or workflow
 * show. `judged` takes it back if a prompt loads the file.
 */
export function excuseOfFile(source: Source): FileExcuse | undefined {
  const { project, module, document } = source;
  const file = document.path;
  const byPath = excuseByPath(module, file);
  if (byPath !== undefined) return byPath;
  // The installer compiles an agent's source into a file of this name, and so overwrites this one.
  if (!module.installed && project.files.isFile(sourcePath(file.replace(/(?:\.md)?$/, '.md')))) return 'not-run';
  if (module.componentFolderOf(file) === undefined) return isStray(source) ? 'documentation' : undefined;
  if (isLeftOutOfPlugin(source)) return 'not-run';
  if (isReached(source)) return undefined;
  // A name in capitals, like README's, is that of a document for people.
  return module.roleOf(file) === 'prompt' && /[a-z]/.test(stemOf(file)) ? 'not-run' : 'documentation';
}

/** Whether the file's skill lies too deep in a plugin for the host, which loads the plugin's other skills. */
function isLeftOutOfPlugin({ project, module, document }: Source): boolean {
  const skill = module.plugins && module.manifest === undefined && componentAt(module, document.path).skills[0];
  if (!skill) return false;
  const plugins = pluginsAt(module.plugins ?? [], skill.folder);
  const isDeep = plugins.some(({ root }) => isWithin(folderOf(folderOf(skill.folder)), joinPath(root, 'skills')));
  const loaded = isDeep ? (module.plugins ?? []).flatMap((plugin) => loadedSkills(project, plugin)) : [];
  const isBeside = (folder: string): boolean =>
    plugins.some(({ root }) => folderOf(folder) === joinPath(root, 'skills'));
  return loaded.some(isBeside) && !loaded.includes(skill.folder);
}

/** Whether a page lies among skills and in none of them. */
function isStray({ module, document: { path, language } }: Source): boolean {
  const isAmongSkills = language === 'markdown' && !module.installed && module.skills.length > 0;
  return isAmongSkills && !LOADED_FOLDER.test(path) && !module.agents.some(({ file }) => file === path);
}

function isReached({ project, module, document }: Source): boolean {
  if (isEntryName(document.path)) return true;
  const component = componentAt(module, document.path);
  // Looking for dead paths means scanning every file, and most files are reached without them.
  return [leadsTo, mayLeadTo].some((leads) => !unreachedIn(project)(component)(leads).has(document.path));
}

const unreachedIn = memoizeWeak(({ documents, files }: Project) =>
  memoizeWeak(({ sources }: ComponentFiles) =>
    memoize((leads: typeof mayLeadTo): ReadonlySet<string> => {
      const reached = sources.filter(isEntryName);
      const unreached = new Set(sources.filter((file) => !reached.includes(file)));
      for (const from of reached) {
        const document = isReadme(from) || isChangelog(from) ? undefined : documents.get(from);
        if (!document) continue;
        for (const file of unreached) if (leads(document, file, files) && unreached.delete(file)) reached.push(file);
      }
      return unreached;
    }),
  ),
);

/**
 * What a file's text could lead to: file names, folders that are named as a whole or with a placeholder, and step
 * patterns.
 */
const leadsIn = memoizeWeak((document: Document) => ({
  paths: lazy(() => unique(writtenPathsIn(document).map(({ text }) => text))),
  folders: lazy(() => new Set(document.text.match(/(?<![\w-])[\w-]+(?=\/(?![\w-]+[./]))/g))),
  steps: unique([...document.text.matchAll(STEP_PATTERN)].map(([, start = '']) => withoutNumbers(start))),
}));

/**
 * In doubt the answer is yes, so that one broken path does not excuse the references in all the files behind it. A
 * path may be a typo for the file, or lead to a file in its folder that is gone and that led on to it.
 */
function mayLeadTo(document: Document, file: string, files: Project['files']): boolean {
  const folder = folderOf(file);
  const isGoneBeside = (path: string): boolean =>
    path.endsWith('.md') &&
    (folderOf(path) === '.' ? folderOf(document.path) === folder : baseName(folderOf(path)) === baseName(folder)) &&
    !files.isFile(joinPath(folder, baseName(path)));
  const mayBe = (path: string): boolean => isTypo(baseName(path), baseName(file)) || isGoneBeside(path);
  return leadsTo(document, file) || leadsIn(document).paths().some(mayBe);
}

function leadsTo(document: Document, file: string): boolean {
  const { text, path } = document;
  const name = baseName(file);
  const folder = baseName(folderOf(file));
  if (text.includes(/[-_]/.test(name) ? stemOf(file) : name)) return true;
  if (isStepsFolderName(folder) && (folderOf(path) === folderOf(file) || text.includes(`${folder}/`))) return true;
  if (text.includes(`${folder}/`) && leadsIn(document).folders().has(folder)) return true;
  return isChosenByPattern(document, file);
}

/** Whether a file picks steps like this one by a placeholder, a wildcard or a range, as in `step-20-v-*` onwards. */
export function isChosenByPattern(document: Document, step: string): boolean {
  return leadsIn(document).steps.some((start) => withoutNumbers(baseName(step)).startsWith(start));
}

function withoutNumbers(name: string): string {
  return name.replace(/\d*[XN]+\b|\d+[a-z]?/g, '0');
}
