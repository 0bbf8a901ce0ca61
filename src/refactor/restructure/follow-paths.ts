import { slug } from 'github-slugger';
import { anchorCandidatesIn, anchorsOf, isBinding, scanPathTokens } from '../../facts/index.js';
import { agentTwin, isFileList, type Module } from '../../formats/index.js';
import { destinationOf, type PathReference, Project, respell } from '../../project/index.js';
import type { Document } from '../../syntax/index.js';
import { withChanges } from '../../tree/index.js';
import { folderOf, joinPath, lazy, UserError } from '../../util/index.js';
import { listedPath } from './installed.js';
import { installedPath, movedPath } from './moved-path.js';
import { type Move, renamedPath } from './moves.js';
import { canReferTo, type Rewrite } from './rewrite.js';
import { documentsWith, wordSpans } from './search.js';

/** These keys of a v4 workflow name the user's documents, which may have the same name as a task. */
const DOCUMENT_KEY = /^(?:creates|requires|updates|validates|outputs?|filename)$/;
const FIXTURE = /(?:^|\/)(?:fixtures|__fixtures__|testdata)\//;

/** A file that is ignored, or is a test's sample of some other project, is listed and not changed. */
export function mustNotChange({ isIgnored }: Project, path: string, owned: boolean): boolean {
  return isIgnored(path) || (!owned && FIXTURE.test(path));
}

/** Rewrites each path that leads to a moved file or starts from one. */
export function followPaths(rewrite: Rewrite): void {
  const { project, moves } = rewrite;
  const after = lazy(() => withFilesMoved(rewrite));
  const { areRenames } = moves;
  for (const document of rewrite.documents) {
    for (const reference of pathsIn(rewrite, document)) {
      const { resolution, text } = reference;
      const target = destinationOf(reference);
      if (target === undefined || DOCUMENT_KEY.test(reference.field ?? '')) continue;
      let spelling: string | undefined = text;
      if (areRenames) spelling = renamedPath(text, target, moves.after(target));
      else if (resolution.status === 'found' && (moves.isMoved(target) || moves.isMoved(document.path))) {
        const isBareMention = !isBinding(reference) && !text.includes('/') && !isLink(document, reference);
        if (isFileList(document.path) && reference.origin?.base === 'project')
          spelling = respell(reference, moves.after(target));
        else if (!isBareMention) spelling = movedPath(reference, resolution, moves, after());
      }
      if (spelling === undefined) rewrite.list(document, reference);
      else if (spelling !== text) rewrite.replace(document, reference, withSpaces(spelling, document, reference));
      else if (resolution.status === 'found' && project.moduleOf(target)) rewrite.keep(document, reference);
    }
  }
}

/** The graph's paths, or in a file that no module owns, those that lead somewhere from its folder or the root. */
export function pathsIn(rewrite: Rewrite, document: Document): PathReference[] {
  const { project } = rewrite;
  const file = document.path;
  const known = rewrite.referencesIn(document).filter((reference) => reference.notation === 'path');
  if (known.length > 0 || project.moduleOf(file) || mustNotChange(project, file, false)) return known;
  return scanPathTokens(document.text).flatMap((token): PathReference[] => {
    const path = token.text.normalize('NFC').replaceAll('%20', ' ');
    const folder = [folderOf(file), ''].find((base) => project.files.exists(joinPath(base, path)));
    if (folder === undefined || !(path.includes('/') || isLink(document, token))) return [];
    const origin = { base: folder === folderOf(file) ? 'file' : 'project', prefix: '', folder } as const;
    const resolution = { status: 'found', target: joinPath(folder, path) } as const;
    return [
      {
        ...token,
        notation: 'path',
        file,
        kind: 'mention',
        evidence: [],
        excuses: [],
        field: undefined,
        origin,
        resolution,
      },
    ];
  });
}

function withFilesMoved(rewrite: Rewrite): Project {
  const { project, moves, context } = rewrite;
  const files = rewrite.movedFiles();
  const tree = withChanges(project.tree, [
    ...files.map((path) => ({ path, after: undefined })),
    ...files.map((path) => ({ path: moves.after(path), after: context.draft.bytes(path) })),
  ]);
  return new Project(tree, project.settings, { requested: project.requested, similar: project });
}

function isLink({ text }: Document, { start }: { start: number }): boolean {
  return text.endsWith('](', start);
}

/** A space would end a path that nothing encloses. */
function withSpaces(spelling: string, document: Document, reference: PathReference): string {
  if (!spelling.includes(' ') || reference.text.includes(' ')) return spelling;
  if (isLink(document, reference)) return spelling.replaceAll(' ', '%20');
  if (reference.field !== undefined || /[`"'<]/.test(document.text.charAt(reference.start - 1))) return spelling;
  const { line } = document.lines().positionOf(reference.start);
  throw new UserError(
    `${document.path}:${line} has ${reference.text} with no quotes around it, so it cannot take a space.`,
    'Choose a name with no space.',
  );
}

/** What may come before a full path: dots, a variable, the install folder, or a tool's folder. */
const KNOWN_START = /^[@/]?(?:(?:\.\.?|\$?\{+[\w-]+\}+|[_.]?bmad|\.[\w-]+)\/)*$/;
const LEAD = /[\w${}./@-]*$/;
const REACH = 200;

/**
 * Rewrites moved paths that are written in full, from the root or from a module's code. These are unambiguous even
 * where the graph resolves nothing, such as beside a placeholder, in a script, or outside the modules.
 */
export function followSpelledPaths(rewrite: Rewrite): void {
  const { project, moves } = rewrite;
  for (const [from, to] of moves.pairs.toSorted(([a], [b]) => b.length - a.length)) {
    const [before, after] = [installedPath(project, from), installedPath(project, to)];
    const spellings: Move[] = [[from, to]];
    if (before !== undefined && after !== undefined)
      spellings.push([before, after], [agentTwin(before), agentTwin(after)]);
    const [listed, relisted] = [listedPath(project, from), listedPath(project, to)];
    if (listed !== undefined && relisted !== undefined) spellings.push([listed, relisted]);
    const aliases = spellings.filter(([spelling]) => spelling.includes('/'));
    followAliases(rewrite, aliases, project.moduleOf(from));
  }
}

/** Rewrites spellings that can only mean something of `owner`'s, such as a path or a slash command. */
export function followAliases(rewrite: Rewrite, aliases: readonly Move[], owner: Module | undefined): void {
  for (const document of rewrite.documents) {
    const { text, path } = document;
    for (const [from, to] of aliases) {
      for (const span of wordSpans(text, from)) {
        const lead = LEAD.exec(text.slice(Math.max(0, span.start - REACH), span.start))?.[0] ?? '';
        const isLonger = /^\.\w/.test(text.slice(span.end, span.end + 2));
        if (isLonger || !canReferTo(rewrite.project, path, owner)) continue;
        const isOwned = rewrite.project.moduleOf(path) !== undefined;
        if (KNOWN_START.test(lead) && !mustNotChange(rewrite.project, path, isOwned))
          rewrite.replace(document, span, to);
        else rewrite.list(document, span);
      }
    }
  }
}

/** Rewrites the links to each heading in which the edits so far have changed a name. */
export function followAnchors(rewrite: Rewrite, [from, to]: Move): void {
  const anchors = new Map<string, string>();
  for (const document of rewrite.documents) {
    for (const [index, heading] of document.outline().headings.entries()) {
      const isChanged = rewrite.textAfter(document, heading) !== document.slice(heading);
      const anchor = isChanged ? anchorsOf(document)[index] : undefined;
      if (anchor !== undefined)
        anchors.set(
          anchor,
          anchor.replace(slug(from), () => slug(to)),
        );
    }
  }
  for (const document of documentsWith(rewrite.context, [...anchors.keys()])) {
    for (const candidate of anchorCandidatesIn(document)) {
      const path = document.slice({ start: candidate.pathStart ?? candidate.start - 1, end: candidate.start - 1 });
      const renamed = path.includes('://') ? undefined : anchors.get(candidate.text);
      if (renamed !== undefined) rewrite.replace(document, candidate, renamed);
    }
  }
}
