// The excuses for a dead path, apart from those that its own sentence gives.
import { type Excuse, MADE_UP_FILE, namesOf, pathCandidatesIn, wordingAround } from '../facts/index.js';
import {
  CUSTOMIZE_FILE,
  findExactly,
  isAgentYaml,
  isProjectFile,
  looksLikeStep,
  skillNamed,
} from '../formats/index.js';
import { type Document, spanAt } from '../syntax/index.js';
import { baseName, folderOf, groupBy, joinPath, memoizeWeak, nearest, relativePath, unique } from '../util/index.js';
import type { LocatedPath } from './path-evidence.js';
import { documentsAround } from './reach.js';
import type { Source } from './source.js';

const PROMPT_TEMPLATE = /\b(?:skill|step|agent|workflow)\b[^/]*template|templates?\/(?:.*\/)?(?:SKILL|step)\b/i;
const ALTERNATIVES_KEY = /(?:order|fallbacks?|candidates)$/i;
/** The workflow engine, or the standard instructions in every step, read these keys by name. */
const FOLLOWED_KEY = /^(?:next.*|instructions|template|validation|installed_path|config_source|steps)$/;
/** The compiler of `*.agent.yaml` drops this list. */
const DROPPED_LIST = /conversational_knowledge:.*(?:\n\s+- .*)*/g;

/** @param others All the paths in its file. */
export function excusesFor(source: Source, path: LocatedPath, others: readonly LocatedPath[]): Excuse[] {
  const { text, holder, origin, resolution } = path;
  const isMissing = resolution.status === 'missing';
  const isRelative = isMissing && origin?.prefix === '';
  return namesOf<Excuse>({
    unused: isUnused(source, path),
    'further-reading': isFurtherReading(source, path),
    output: isRelative && isWritten(source, path),
    'other-owner': isRelative && (isUsers(path) || liesElsewhere(source, path) || isOfGeneratedSkill(source, path)),
    optional: isFallback(path, others),
    specimen: isMissing && holder !== 'value' && MADE_UP_FILE.some((pattern) => pattern.test(text)),
  });
}

/**
 * Whether a path is meant for a human reader. A knowledge file that a run loads can give orders, but its links,
 * commands and passing mentions are for people.
 */
function isFurtherReading({ module, document }: Source, { holder, reading }: LocatedPath): boolean {
  // A manifest's prose is a question or a greeting that the installer shows to a person.
  if (document.path === module.manifest) return holder !== 'value';
  return (
    module.roleOf(document.path) !== 'prompt' && (reading !== 'order' || holder === 'link' || holder === 'command')
  );
}

const undotted = (text: string): string => text.replace(/^(?:\.\.?\/)+/, '');

function isUsers({ text, holder }: LocatedPath): boolean {
  return holder === 'link'
    ? undotted(text).startsWith('docs/')
    : isProjectFile(text.replace(/^\.\//, '')) || /^(?:\.\/)?CHANGELOG\.md$/.test(text);
}

/** Whether the path works from a folder around its file, such as the plugin's, or from a skill on its line. */
function liesElsewhere({ project, module, document }: Source, path: LocatedPath): boolean {
  const { text, holder } = path;
  if (holder === 'link' || (text.startsWith('.') && holder !== 'command')) return false;
  const worksFrom = (folder: string): boolean => findExactly(project, joinPath(folder, text)) !== undefined;
  if (text.includes('/') && nearest(folderOf(document.path), (folder) => worksFrom(folder) || undefined)) return true;
  const { before, after } = wordingAround(document.text, path);
  const skills = `${before} ${after}`
    .match(/[a-z][a-z\d-]{2,}/g)
    ?.flatMap((name) => skillNamed(project, module, name) ?? []);
  return skills?.some(({ folder }) => worksFrom(folder)) ?? false;
}

/** Whether the path is the value of a variable that nothing mentions again. */
function isUnused(source: Source, { field, start }: LocatedPath): boolean {
  const { module, document } = source;
  if (isAgentYaml(document.path)) return spanAt(droppedLists(document), start) !== undefined;
  if (field === undefined || FOLLOWED_KEY.test(field)) return false;
  const isSetting =
    baseName(document.path) === CUSTOMIZE_FILE &&
    document.text[start - 1] !== ':' &&
    module.componentFolderOf(document.path) !== undefined;
  if (isSetting) return !documentsAround(source).some((other) => other !== document && other.text.includes(field));
  if (start >= document.bodyStart) return isUnusedVariable(source, start);
  if (document.text.includes(field, document.bodyStart)) return false;
  const readers = looksLikeStep(document.path) ? [document] : documentsAround(source);
  return !readers.some(({ text }) => text.includes(`{${field}}`));
}

/** Whether the text at `start` is the value in a line such as `` - `name` = `value` ``, and nothing uses that name. */
export function isUnusedVariable(source: Source, start: number): boolean {
  const name = /`([\w-]+)` = `(?:skill:)?$/.exec(source.document.text.slice(Math.max(0, start - 80), start))?.[1];
  if (name === undefined || FOLLOWED_KEY.test(name)) return false;
  return documentsAround(source).reduce((count, { text }) => count + text.split(name).length - 1, 0) === 1;
}

// Whatever searches a whole file is memoized here, since a search for each dead path would take quadratic time.
const droppedLists = memoizeWeak(({ text }: Document) =>
  [...text.matchAll(DROPPED_LIST)].map(({ 0: list, index }) => ({ start: index, end: index + list.length })),
);

const outputsIn = memoizeWeak((document: Document) =>
  unique(pathCandidatesIn(document).flatMap(({ text, reading }) => (reading === 'output' ? text : []))),
);

function isWritten(source: Source, { text }: LocatedPath): boolean {
  const path = undotted(text);
  if (looksLikeStep(path)) return false;
  return documentsAround(source)
    .filter((document) => document.text.includes(path))
    .flatMap(outputsIn)
    .some((output) => `/${output}`.endsWith(`/${path}`));
}

/**
 * A skill that holds a template for prompts generates skills. The paths in its prose belong to the generated skill as
 * often as to itself.
 */
function isOfGeneratedSkill({ project, module, document }: Source, { holder, text }: LocatedPath): boolean {
  const component = module.componentFolderOf(document.path);
  if (component === undefined || holder === 'value' || holder === 'link') return false;
  if (text.includes('/') && looksLikeStep(text) && looksLikeStep(document.path)) return false;
  return project.files
    .below(component)
    .some((file) => PROMPT_TEMPLATE.test(relativePath(component, file)) && module.roleOf(file) !== 'prompt');
}

/** Whether the path is one of several places to try. One that works is enough. */
function isFallback(path: LocatedPath, others: readonly LocatedPath[]): boolean {
  const { field, resolution, text } = path;
  if (resolution.status === 'found' && resolution.flaw === 'source-only')
    return installedNames(others).has(baseName(text));
  if (field === undefined || !ALTERNATIVES_KEY.test(field)) return false;
  const list = pathsByField(others).get(field) ?? [];
  return list[0] !== path || list.some((other) => other.resolution.status === 'found');
}

const installedNames = memoizeWeak(
  (paths: readonly LocatedPath[]) =>
    new Set(paths.filter(({ origin }) => origin?.base === 'install').map(({ text }) => baseName(text))),
);

const pathsByField = memoizeWeak((paths: readonly LocatedPath[]) => groupBy(paths, ({ field }) => field));
