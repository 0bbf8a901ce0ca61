import type { FileRename, Range, TextDocumentEdit, WorkspaceEdit } from 'vscode-languageserver';
import { Project } from '../../project/index.js';
import { about, guardChanges } from '../../transaction/index.js';
import { personalOverrides } from '../../tree/index.js';
import { groupBy, UserError } from '../../util/index.js';
import { pathAfter, planMoves, planRename, type Renaming, renamedAt } from '../editor/index.js';
import type { Cursor } from './features.js';
import type { Places } from './places.js';
import type { Workspace } from './workspace.js';

export interface Client {
  readonly canMoveFiles: boolean;
  inform(message: string): void;
}

/** For each project, the last answer that moved files. */
const offered = new WeakMap<Places, Renaming>();

export function prepareRename({ analysis, places, document, offset }: Cursor): {
  range: Range;
  placeholder: string;
} | null {
  const renamed = renamedAt(analysis.project, analysis.saved.config, document, offset);
  return renamed ? { range: places.rangeIn(document, renamed), placeholder: renamed.name } : null;
}

export function renameSymbol(cursor: Cursor, name: string, client: Client): WorkspaceEdit | null {
  const { analysis, places, document, offset } = cursor;
  const renamed = renamedAt(analysis.project, analysis.saved.config, document, offset);
  if (!renamed) return null;
  const renaming = planRename(withPersonal(analysis.project, places), analysis.saved.config, renamed, name);
  const [objection] = exposures(renaming, renaming.moves, places);
  if (objection) throw new UserError(objection, 'Use `bmad-lint rename`, which keeps them ignored.');
  return { documentChanges: changesOf(renaming, places, client) };
}

/** The edits that go with moves which the editor is about to make itself. */
export async function beforeFilesMove(
  workspace: Workspace,
  files: readonly FileRename[],
  client: Client,
): Promise<WorkspaceEdit | null> {
  const moves = files.flatMap(({ oldUri, newUri }) => {
    const found = workspace.find(oldUri);
    const to = found?.session.places.pathOf(newUri);
    return found && to ? { ...found, to } : [];
  });
  const documentChanges = [];
  for (const [session, own] of groupBy(moves, ({ session }) => session)) {
    const { project, saved } = await session.analysis();
    const ours = movesUnderWay(project, session.places);
    const pairs = own
      .filter(({ path, to }) => !ours.some(([from, next]) => from === path && next === to))
      .map(({ path, to }) => [path, to] as const);
    const renaming = planMoves(withPersonal(project, session.places), saved.config, pairs);
    // The editor makes its own moves whatever the answer, so all that can be done is to say so.
    const notes = [...renaming.notes, ...exposures(renaming, [...renaming.moves, ...pairs], session.places)];
    documentChanges.push(...changesOf({ ...renaming, notes }, session.places, client));
  }
  return documentChanges.length > 0 ? { documentChanges } : null;
}

/** Git ignores personal overrides, and they must follow their skill all the same. */
function withPersonal(project: Project, { root }: Places): Project {
  const tree = personalOverrides(root, [project.tree])(project.tree);
  return tree === project.tree ? project : new Project(tree, project.settings, { similar: project });
}

/** A sentence about the files that git would stop ignoring, if there are any. An editor moves a folder with all in it. */
function exposures({ changes }: Renaming, movedFolders: Renaming['moves'], { root }: Places): string[] {
  if (changes.length === 0) return [];
  const { exposed } = guardChanges(root, { changes, mode: 'write', surroundings: { movedFolders } });
  return about('After this rename, git would no longer ignore', exposed);
}

/**
 * The moves that come from our own last rename. An editor announces them like the user's own, and they must not be
 * planned twice. If none of that rename's edits was made, the user cancelled it and there are none.
 */
function movesUnderWay({ documents }: Project, places: Places): Renaming['moves'] {
  const { edits = [], moves = [] } = offered.get(places) ?? {};
  const editedFirst = edits.map(({ document }) => document).filter(({ path }) => pathAfter(moves, path) === path);
  const isMade = editedFirst.some(({ path, text }) => documents.get(path)?.text !== text);
  return isMade || editedFirst.length === 0 ? moves : [];
}

/** A moved file is edited after its move. Otherwise VS Code would save every file of the rename except that one. */
function changesOf(renaming: Renaming, places: Places, client: Client): NonNullable<WorkspaceEdit['documentChanges']> {
  const { edits, moves, notes } = renaming;
  if (moves.length > 0 && !client.canMoveFiles) {
    throw new UserError('This rename moves files, which the editor cannot do.', 'Use `bmad-lint apply-plan`.');
  }
  if (moves.length > 0) offered.set(places, renaming);
  if (notes.length > 0) client.inform(notes.join(' '));
  const inFiles = (thatMove: boolean): TextDocumentEdit[] =>
    edits.flatMap(({ document, edits: inFile }) => {
      const path = pathAfter(moves, document.path);
      const textDocument = { uri: places.uriOf(path), version: places.versionOf(path) };
      return (path !== document.path) === thatMove ? { textDocument, edits: places.editsIn(document, inFile) } : [];
    });
  return [
    ...inFiles(false),
    ...moves.map(([from, to]) => ({ kind: 'rename' as const, oldUri: places.uriOf(from), newUri: places.uriOf(to) })),
    ...inFiles(true),
  ];
}
