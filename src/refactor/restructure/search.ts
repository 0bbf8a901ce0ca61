// Searches the text for the few files that mention a word, so that no operation has to build the whole graph.

import { isChangelog } from '../../facts/index.js';
import { editingOf } from '../../formats/index.js';
import type { Project } from '../../project/index.js';
import { type Document, languageOf, type Span, stringAt } from '../../syntax/index.js';
import { GENERATOR_MARK, isWithin, joinPath, nearest, unique } from '../../util/index.js';
import type { SearchContext } from '../operation.js';

const SCRIPT = /\.(?:[cm]?[jt]s|py|sh|txt|html|mdx)$/;
const NOT_OURS = /(?:^|\/)(?:node_modules|\.backup)\/|(?:^|\/)package-lock\.json$/;
const WORD_CHARACTER = /[\p{L}\p{M}\d_-]/u;

/** The files in which any of the words stands, in any letter case. Records and tool-folder copies are left out. */
export function documentsWith(
  context: SearchContext,
  words: readonly string[],
  { inLongerWords = false } = {},
): Document[] {
  const forms = unique(words.flatMap((word) => [word, word.normalize('NFD'), word.replaceAll(' ', '%20')]));
  if (forms.length === 0) return [];
  const edge = inLongerWords ? '\\w' : '[\\w-]';
  const pattern = new RegExp(`(?<!${edge})(?:${forms.map(escaped).join('|')})(?!${edge})`, 'i');
  const { draft } = context;
  const scope = searchScope(context);
  const found: Document[] = [];
  for (const path of draft.project.files.paths) {
    const document = scope.isFollowed(path) && scope.isOurs(path) ? draft.readable(path) : undefined;
    if (document && pattern.test(document.text) && !scope.isRecord(document)) found.push(document);
  }
  return found;
}

export interface SearchScope {
  /** False for dependencies, backups and tool-folder copies. */
  isOurs(path: string): boolean;
  /** False for the code of a project that has only installed BMAD. */
  isAboutBmad(path: string): boolean;
  /** Whether the references in a file of this kind are followed. */
  isFollowed(path: string): boolean;
  isRecord(document: Document): boolean;
}

export function searchScope(context: SearchContext): SearchScope {
  const { project } = context.draft;
  const hasSources = project.modules.some((module) => !module.installed);
  const copies = new Map(project.modules.flatMap((module) => module.copies.map(({ path }) => [path, true])));
  const isAboutBmad = (path: string): boolean => hasSources || project.moduleOf(path) !== undefined;
  return {
    isOurs: (path) => !NOT_OURS.test(path) && (copies.size === 0 || !nearest(path, (each) => copies.get(each))),
    isAboutBmad,
    isFollowed: (path) => languageOf(path) !== 'text' || (SCRIPT.test(path) && isAboutBmad(path)),
    isRecord: (document) => isRecord(document, project, context),
  };
}

/** Whether a file is a changelog, an audit record, a plan or a saved map. These describe the past, so old names stay. */
function isRecord(document: Document, project: Project, { config }: SearchContext): boolean {
  const { path, text } = document;
  const { auditFolder, changelog } = config.plans;
  if (isWithin(path, joinPath('', auditFolder)) || text.slice(0, 500).includes(GENERATOR_MARK)) return true;
  if (text.includes('operations') && stringAt(document.data, 'operations', 0, 'op') !== undefined) return true;
  const module = project.moduleOf(path);
  if (module && editingOf(module).membership?.historyOf(module) === path) return true;
  if (`/${path}`.endsWith(`/${changelog}`) || project.modules.some(({ root }) => path === joinPath(root, changelog)))
    return true;
  return isChangelog(path) && module?.roleOf(path) !== 'prompt';
}

/** Each place where `word` stands whole: `pm` is not in `game-pm`. */
export function wordSpans(text: string, word: string, { start, end }: Span = { start: 0, end: text.length }): Span[] {
  const spans: Span[] = [];
  for (let at = text.indexOf(word, start); at >= 0 && at + word.length <= end; at = text.indexOf(word, at + 1)) {
    const after = at + word.length;
    if (!WORD_CHARACTER.test(text.charAt(at - 1) + text.charAt(after))) spans.push({ start: at, end: after });
  }
  return spans;
}

/** Finds a name whole and in any letter case, with `gap` where it has hyphens. */
export function inAnyCase(name: string, gap: string = '-'): RegExp {
  return new RegExp(`(?<![\\p{L}\\d_-])${name.split('-').map(escaped).join(gap)}(?![\\p{L}\\d_-])`, 'giu');
}

export function escaped(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
}

/** Whether a name has several words. One such as `dev` or `review` is also an ordinary word. */
export const isDistinctive = (name: string): boolean => /[\p{L}\d][-_][\p{L}\d]/u.test(name);
