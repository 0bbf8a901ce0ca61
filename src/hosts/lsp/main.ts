import type { ClientCapabilities, TextDocumentPositionParams } from 'vscode-languageserver';
import { targetAt } from '../../project/index.js';
import { choiceFor, mapOf, type Opening } from '../../report/index.js';
import { UserError, VERSION } from '../../util/index.js';
import { canMoveFiles, editFor, offeredTo } from './client.js';
import { withHint } from './diagnostics.js';
import { type Cursor, codeActions, completions, definition, hover, references } from './features.js';
import {
  createConnection,
  LSPErrorCodes,
  MessageType,
  ResponseError,
  TextDocument,
  TextDocuments,
} from './protocol.js';
import { beforeFilesMove, type Client, prepareRename, renameSymbol } from './rename.js';
import { Workspace } from './workspace.js';

/** Never returns. The library ends the process when the editor says so, or goes away. */
export function runServer(): Promise<never> {
  const connection = createConnection(process.stdin, process.stdout);
  const workspace = new Workspace(connection);
  const buffers = new TextDocuments(TextDocument);
  let client: ClientCapabilities = {};

  connection.onInitialize(({ capabilities, workspaceFolders, rootUri }) => {
    client = capabilities;
    connection.onInitialized(() => {
      workspace.changeFolders(workspaceFolders?.map(({ uri }) => uri) ?? (rootUri ? [rootUri] : []));
      if (!capabilities.workspace?.workspaceFolders) return;
      connection.workspace.onDidChangeWorkspaceFolders(({ added, removed }) =>
        workspace.changeFolders(
          added.map(({ uri }) => uri),
          removed.map(({ uri }) => uri),
        ),
      );
    });
    return { capabilities: offeredTo(client), serverInfo: { name: 'bmad-lint', version: VERSION } };
  });

  buffers.onDidChangeContent(({ document }) => workspace.setBuffer(document.uri, document));
  buffers.onDidClose(({ document }) => workspace.setBuffer(document.uri, undefined));
  buffers.onDidSave(() => workspace.rereadDisk());
  connection.onDidChangeWatchedFiles(() => workspace.rereadDisk());
  connection.workspace.onDidRenameFiles(() => workspace.rereadDisk());

  /** Answers null where the file is no part of a project. */
  async function at<Answer>(
    { textDocument, position }: TextDocumentPositionParams,
    answer: (cursor: Cursor) => Answer,
  ): Promise<Answer | null> {
    const found = workspace.find(textDocument.uri);
    if (!found) return null;
    const { session, path } = found;
    try {
      const analysis = await session.analysis();
      const { files, documents } = analysis.project;
      const document = files.isFile(path) ? documents.get(path) : session.planAt(path);
      const { places } = session;
      return document
        ? answer({ client, analysis, places, document, offset: places.offsetIn(document, position) })
        : null;
    } catch (error) {
      throw error instanceof UserError ? new ResponseError(LSPErrorCodes.RequestFailed, withHint(error)) : error;
    }
  }
  const renamer = (): Client => ({
    canMoveFiles: canMoveFiles(client),
    inform: (message) => workspace.tell(MessageType.Info, message),
  });

  connection.onDefinition((params) => at(params, definition));
  connection.onHover((params) => at(params, hover));
  connection.onCompletion((params) => at(params, completions));
  connection.onReferences((params) => at(params, (cursor) => references(cursor, params.context.includeDeclaration)));
  connection.onCodeAction(({ textDocument, range }) =>
    at({ textDocument, position: range.start }, (cursor) => codeActions(cursor, range)),
  );
  connection.onPrepareRename((params) => at(params, prepareRename));
  connection.onRenameRequest((params) =>
    at(params, (cursor) => editFor(client, renameSymbol(cursor, params.newName, renamer()))),
  );
  connection.workspace.onWillRenameFiles(({ files }) =>
    beforeFilesMove(workspace, files, renamer()).then(
      (edit) => editFor(client, edit),
      (error: unknown) => {
        if (!(error instanceof UserError)) throw error;
        // The protocol cannot cancel the move, and editors do not show errors from this request, so send a warning.
        workspace.tell(MessageType.Warning, `No reference was updated for this move. ${withHint(error)}`);
        return null;
      },
    ),
  );
  connection.onRequest('bmad-lint/map', ({ textDocument }: Pick<TextDocumentPositionParams, 'textDocument'>) =>
    at({ textDocument, position: { line: 0, character: 0 } }, map),
  );

  buffers.listen(connection);
  connection.listen();
  return new Promise(() => {});
}

/** The map of a file's module, opened on the skill or agent that the file belongs to. Its paths start at `root`. */
function map({ analysis: { project }, document: { path }, places }: Cursor): (Opening & { root: string }) | null {
  const module = project.moduleOf(path);
  if (!module) return null;
  return { map: mapOf(project, [module]), chosen: choiceFor(project, targetAt(project, path)), root: places.uriOf('') };
}
