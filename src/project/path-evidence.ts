// What shows that a path is meant to lead to a file of the module.
import { ENDS_IN_EXTENSION, type Evidence, handOffAt, namesOf, type PathCandidate } from '../facts/index.js';
import { formatOf, isSkillFileName, isStepsFolderName, looksLikeStep, stepAt } from '../formats/index.js';
import { folderOf, isWithin, joinPath, nearest, relativePath } from '../util/index.js';
import { basesOf, hasFirstFolder, type Located } from './resolve/relative.js';
import type { Source } from './source.js';

export type LocatedPath = PathCandidate & Located;

/** Keys that always name a file of the module, however it is spelled. */
const LOADING_KEY =
  /^(?:instructions|template|validation|checklist|exec|workflow|tmpl|route|steps|.*[sS]tep(?:File)?(?:_\w+)?)$/;
/** Deep in a file of the author's own design, these are ordinary words. */
const NESTED_WORD = /(?<!workflow|sequence|steps|phases|menu)\.(?:instructions|template|validation|checklist)$/;
const CATALOGUE = /-(?:help|manifest)\.csv$/;
/** The folders in which skills and workflows keep their files. */
const OWN_FOLDER =
  /^(?:references|assets|resources|templates|data|prompts|phases|knowledge|checklists|workflows|agents|tasks)$/;
/** The folders in which users keep their own files. */
const USERS_FOLDER = /^(?:[._].*|docs?|src|app|lib|tests?|e2e|configs?|packages|public|outputs?|out|dist|build|tmp)$/;
const PROMPT_FILE = /\.(?:md|xml|csv|ya?ml)$/i;

export function evidenceFor(source: Source, path: LocatedPath, hasLiveNeighbour: boolean): Evidence[] {
  const { holder, field = '', series = '', resolution } = path;
  const isMissing = resolution.status === 'missing';
  const isLoaded = holder === 'value' && (LOADING_KEY.test(field) || CATALOGUE.test(source.document.path));
  const own = isOwn(source, path);
  const isExcused = path.reading !== 'order' && path.reading !== 'mention';
  return namesOf<Evidence>({
    program: holder === 'token' || (isLoaded && (own || (LOADING_KEY.test(field) && !NESTED_WORD.test(series)))),
    'near-miss': isMissing ? !isExcused && nearMissOf(source, path) : isInWrongCase(source, path),
    own,
    neighbours: !own && (hasLiveNeighbour || (isMissing && isInLiveFolder(source, path))),
    order: isOrdered(source, path),
  });
}

/** A bare name may be capitalised at the start of a sentence or in a title, and `SKILL.md` is also a general term. */
function isInWrongCase({ document }: Source, { text, resolution }: LocatedPath): boolean {
  if (resolution.status !== 'found' || resolution.flaw !== 'case') return false;
  const { target } = resolution;
  return text.includes('/') || !(target === document.path || target.endsWith(text.slice(1)) || isSkillFileName(text));
}

function isOrdered({ document }: Source, path: LocatedPath): boolean {
  const { text, holder, reading, resolution } = path;
  if (reading !== 'order' || holder !== 'text' || resolution.status !== 'missing') return reading === 'order';
  // Prose also names steps and folders just to describe them.
  if (!text.includes('/') && looksLikeStep(text)) return handOffAt(document, path) !== undefined;
  return !text.endsWith('/');
}

/**
 * Whether a path belongs to the module. A dead one is judged by its spelling alone, so the answer is the same when its
 * folder has been deleted.
 */
function isOwn({ module, document }: Source, path: LocatedPath): boolean {
  const { text, holder, reading, origin, resolution } = path;
  if (holder === 'link') return true;
  const { typeFolders } = formatOf(module).references;
  if (resolution.status === 'found' && resolution.flaw !== 'case') {
    // "See src/..." is addressed to the module's developers.
    const isFromRepository = origin?.base === 'project' && origin.prefix === '';
    return !isFromRepository || reading === 'order' || typeFolders !== undefined;
  }
  const isScript = /(?:^|\/)scripts\/(?:.*\/)?\w[^/]*$/.test(text);
  const isFile = PROMPT_FILE.test(text) || /(?:^|\/)assets\/.*\.\w+$/.test(text);
  if (origin === undefined || origin.prefix !== '' || origin.base === 'project')
    return (
      holder === 'value' ||
      isFile ||
      isScript ||
      (reading === 'order' && text.endsWith('/')) ||
      (origin?.base === 'component' && ENDS_IN_EXTENSION.test(text))
    );
  const [first = '', ...below] = text.replace(/^(?:\.\.?\/)+/, '').split('/');
  const component = module.componentFolderOf(document.path);
  if (below.length > 0 && USERS_FOLDER.test(first) && !text.startsWith('../')) return false;
  if (isScript && first === 'scripts') {
    // The user's project has a `scripts/` too. A skill's own scripts are those that it runs, or names in its
    // `SKILL.md`.
    const skill = module.skills.find(({ folder }) => folder === component);
    const isRun = holder === 'command' || holder === 'value';
    return (
      skill !== undefined &&
      (isRun || (skill.file === document.path && (reading === 'order' || ENDS_IN_EXTENSION.test(text))))
    );
  }
  if (/^\.\.?\//.test(text)) return holder === 'value' || isFile;
  if (!isFile && !(holder === 'value' && ENDS_IN_EXTENSION.test(text))) return false;
  if (below.length === 0) {
    if (!looksLikeStep(text) || text.includes('template') || component === undefined) return false;
    const isInFlow = looksLikeStep(document.path) || folderOf(document.path) === component;
    return (
      holder === 'value' || (isInFlow && stepAt(text).number !== undefined) || handOffAt(document, path) !== undefined
    );
  }
  if (typeFolders) return typeFolders.includes(first);
  return isStepsFolderName(first) || OWN_FOLDER.test(first);
}

function isInLiveFolder(source: Source, { text, origin }: LocatedPath): boolean {
  if (
    !origin ||
    !(PROMPT_FILE.test(text) || /^(?:\.\/)?scripts\/.*\w\.\w+$/.test(text)) ||
    USERS_FOLDER.test(text.slice(0, text.indexOf('/')))
  )
    return false;
  return (
    origin.base !== 'module' && !formatOf(source.module).references.typeFolders && hasFirstFolder(source, origin, text)
  );
}

/** The file that a dead path would lead to if a typo in one of its segments were corrected. */
export function nearMissOf(
  source: Source,
  { text, origin, resolution }: Pick<LocatedPath, 'text' | 'origin' | 'resolution'>,
): string | undefined {
  if (resolution.status !== 'missing' || !ENDS_IN_EXTENSION.test(text)) return undefined;
  const { project, module, document } = source;
  const others = origin?.prefix === '' ? basesOf(source).map(({ folder }) => joinPath(folder, text)) : [];
  const component = module.componentFolderOf(document.path);
  for (const expected of new Set([resolution.expected, ...others])) {
    if (!text.includes('/') && !isWithin(expected, component ?? folderOf(document.path))) continue;
    const folder = nearest(folderOf(expected), (path) => (project.files.isFolder(path) ? path : undefined)) ?? '';
    const [name = '', ...below] = relativePath(folder, expected).split('/');
    const meant = project.files
      .typosOf(folder, name)
      .map((other) => joinPath(folder, [other, ...below].join('/')))
      .find((path) => path !== document.path && project.files.isFile(path));
    if (meant !== undefined) return meant;
  }
  return undefined;
}
