import { definitionFence, findInAnyCase, isFileList } from '../../formats/index.js';
import type { Project } from '../../project/index.js';
import { cellOf, contentSpan, type DataNode, type Document, nodeAt, type Span, scanTags } from '../../syntax/index.js';
import { baseName, folderOf, isWithin, joinPath, loadPicomatch, stemOf, UserError } from '../../util/index.js';
import type { SearchContext } from '../operation.js';
import { followPaths, followSpelledPaths } from './follow-paths.js';
import { bareName, calledName, type Move, renamedSegment } from './moves.js';
import { followOwnUrls } from './own-urls.js';
import { followCommandName, followPluginName } from './plugins.js';
import { type Followed, Rewrite } from './rewrite.js';
import { isDistinctive, wordSpans } from './search.js';

/** Moves or renames plain files and folders, and rewrites every path that this affects. */
export function relocate(context: SearchContext, moves: readonly Move[]): Followed {
  return findPathEdits(context, moves).finish();
}

export function findPathEdits(context: SearchContext, moves: readonly Move[]): Rewrite {
  const rewrite = startMoves(context, moves);
  followMoves(rewrite);
  followFileLists(rewrite);
  for (const [from, to] of rewrite.moves.pairs) {
    listPageNames(rewrite, [from, to]);
    listBareName(rewrite, [from, to]);
    listPatterns(rewrite, [from, to]);
    if (baseName(from) === baseName(to)) continue;
    followCommandName(rewrite, [from, to]);
    followPluginName(rewrite, [from, to]);
    renameOwnField(rewrite, from, [bareName(from), calledName(to)]);
    listMentions(rewrite, from, baseName(from));
  }
  return rewrite;
}

/**
 * Starts a rewrite that moves files and folders. Claim what only the caller knows, then call `followMoves` and `finish`.
 * @param words What else to search the project for, besides the names of the moved things.
 */
export function startMoves(context: SearchContext, moves: readonly Move[], words: readonly string[] = []): Rewrite {
  const names = moves.flatMap(([from, to]) => (from === to ? [] : bareName(from)));
  const rewrite = new Rewrite(context, moves, [...names, ...words]);
  for (const move of rewrite.moves.pairs) refuseTaken(rewrite, move);
  return rewrite;
}

/** Claims every reference to the moved files, and their own relative paths. */
export function followMoves(rewrite: Rewrite): void {
  followPaths(rewrite);
  followResourceNames(rewrite);
  followOwnUrls(rewrite);
  followSpelledPaths(rewrite);
}

/** An installer's list of files repeats each one's stem and module. Call it once the paths are claimed. */
export function followFileLists(rewrite: Rewrite): void {
  for (const document of rewrite.documents.filter(({ path, language }) => isFileList(path) && language === 'csv')) {
    const table = document.csv();
    for (const row of table.rows) {
      const path = cellOf(table, row, 'path');
      const now = path && rewrite.textAfter(document, path);
      if (!path || now === undefined || now === path.value) continue;
      const parts = { name: stemOf, module: (each: string) => each.replace(/\/.*/, '') };
      for (const [column, partOf] of Object.entries(parts)) {
        const cell = cellOf(table, row, column);
        if (cell?.value === partOf(path.value)) rewrite.replace(document, cell, partOf(now));
      }
    }
  }
}

/** Lists each mention of a file's name, except in components that have their own file of that name. */
export function listMentions(rewrite: Rewrite, path: string, word: string): void {
  const { project, documents } = rewrite;
  const others = new Set(project.files.named(baseName(path)).map((file) => homeOf(project, file)));
  others.delete(homeOf(project, path));
  for (const document of documents.filter(
    (each) => !others.has(homeOf(project, each.path)) && !isFileList(each.path),
  )) {
    for (const span of wordSpans(document.text, word)) rewrite.list(document, span);
  }
}

const homeOf = (project: Project, file: string): string =>
  project.moduleOf(file)?.componentFolderOf(file) ?? folderOf(file);

/** Beside a file, its name alone means that file, even where it could be read as another's. */
function listBareName(rewrite: Rewrite, [from, to]: Move): void {
  const { project } = rewrite;
  const home = homeOf(project, from);
  if (!project.files.isFile(from) || (baseName(from) === baseName(to) && homeOf(project, to) === home)) return;
  for (const document of rewrite.documents) {
    if (homeOf(project, document.path) !== home || rewrite.moves.isMoved(document.path)) continue;
    for (const span of wordSpans(document.text, baseName(from)))
      if (document.text[span.start - 1] !== '/') rewrite.list(document, span, true);
  }
}

/** A prompt may load files by a pattern, such as `references/tea-*.md`, which the file no longer fits. */
function listPatterns(rewrite: Rewrite, [from, to]: Move): void {
  const { project } = rewrite;
  const home = project.moduleOf(from)?.componentFolderOf(from);
  if (home === undefined || !project.files.isFile(from)) return;
  for (const document of project.files
    .below(home)
    .flatMap((file) => (file.endsWith('.md') && rewrite.open(file)) || [])) {
    for (const { 0: pattern, index } of document.text.matchAll(
      /(?<![\w./-])[\w./-]*[\w/-]\*[\w-]*\.(?:\w+|\{[\w,]+\})/g,
    )) {
      const fits = loadPicomatch()(`**/${pattern.replace(/^[./]+/, '')}`, { dot: true });
      if (fits(from) && !(fits(to) && isWithin(to, home)))
        rewrite.list(document, { start: index, end: index + pattern.length });
    }
  }
}

/** A site's sidebar and its links give a page without its extension, from a root that only the site knows. */
function listPageNames(rewrite: Rewrite, [from, to]: Move): void {
  if (!/\.mdx?$/.test(from) || rewrite.project.files.named(baseName(from)).length > 1) return;
  const stem = stemOf(from);
  const word = stem !== stemOf(to) && isDistinctive(stem) ? stem : joinPath(baseName(folderOf(from)), stem);
  for (const document of rewrite.documents.filter(({ path }) => !isFileList(path) && path !== from)) {
    for (const span of wordSpans(document.text, word))
      if (!/^\.\w/.test(document.text.slice(span.end, span.end + 2))) rewrite.list(document, span);
  }
}

/** v4 calls a task or a template by its file's name. */
function followResourceNames(rewrite: Rewrite): void {
  for (const document of rewrite.documents) {
    for (const reference of rewrite.referencesIn(document)) {
      const { resolution, text } = reference;
      if (reference.notation !== 'name' || reference.names !== 'resource' || resolution.status !== 'found') continue;
      const [from, to] = [baseName(resolution.target), baseName(rewrite.moves.after(resolution.target))];
      rewrite.replace(document, reference, from === to ? text : renamedSegment(text, from, to));
    }
  }
}

/** Names that differ only in case are one file on macOS and Windows. */
function refuseTaken({ project, moves }: Rewrite, [from, to]: Move): void {
  if (isWithin(to, from)) throw new UserError(`${from} cannot move into itself.`);
  const isSibling = (path: string): boolean => path.toLowerCase() === to.toLowerCase();
  const { files } = project;
  const taken = files.exists(to)
    ? to
    : (files.children(folderOf(to)).find(isSibling) ??
      (moves.areRenames ? undefined : findInAnyCase(project, to)?.target));
  if (taken === undefined || moves.isMoved(taken)) return;
  throw new UserError(
    taken === to ? `${to} already exists.` : `${to} differs only in letter case from ${taken}, which already exists.`,
    files.isFolder(from) && files.isFolder(taken)
      ? `Choose another name. To join the two folders, move '${from}/*' to ${taken}.`
      : 'Choose another name, or remove that one first.',
  );
}

const NAME_KEYS = [
  ['name'],
  ['id'],
  ['canonicalId'],
  ['agent', 'id'],
  ['workflow', 'id'],
  ['workflow', 'name'],
  ['template', 'id'],
  ['web_bundle', 'name'],
];

/** Where a file gives its own name, if it is the old one: a field, a title that is only the name, or an `id` label. */
export function renameOwnField(rewrite: Rewrite, file: string, names: Move): void {
  const document = rewrite.open(file);
  if (!document) return;
  const fence = file.includes('agents/') ? definitionFence(document) : undefined;
  const roots = [document.data, fence && document.yamlIn(fence).root];
  const fields = roots.flatMap((root) => NAME_KEYS.flatMap((keys) => stringSpan(nodeAt(root, ...keys))));
  const title = document.outline().headings.find(({ level }) => level === 1);
  const exact = [
    ...fields.filter((span) => document.slice(span) === names[0]),
    ...(title?.text === names[0] ? [title] : []),
  ];
  for (const span of [...exact, ...labelsOf(document)]) rewrite.replaceWord(document, names, span);
}

/** An agent's `id` labels. They look like paths, but are often not the agent's real path. */
function labelsOf(document: Document): Span[] {
  const attribute =
    document.language === 'yaml' ? undefined : scanTags(document.text, 'agent')[0]?.attributes.get('id');
  const labels = [...stringSpan(nodeAt(document.data, 'agent', 'metadata', 'id')), ...(attribute ? [attribute] : [])];
  return labels.map((span) => belowAgents(document, span));
}

/** The part of a path from `agents/` on. The module's code comes before it, and may equal the agent's name. */
export function belowAgents(document: Document, { start, end }: Span): Span {
  return { start: start + Math.max(0, document.slice({ start, end }).indexOf('agents/')), end };
}

export function stringSpan(node: DataNode | undefined): Span[] {
  return node?.type === 'scalar' && typeof node.value === 'string' ? [contentSpan(node)] : [];
}
