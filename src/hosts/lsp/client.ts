// What an editor declared that it can do. It is offered nothing else, and each answer is in a form that it reads.
import type { ClientCapabilities, ServerCapabilities, WorkspaceEdit } from 'vscode-languageserver';
import { CodeActionKind, TextDocumentSyncKind } from './protocol.js';

const ANY_FILE = { filters: [{ scheme: 'file', pattern: { glob: '**' } }] };

export function offeredTo({ textDocument, workspace }: ClientCapabilities): ServerCapabilities {
  const { willRename, didRename } = workspace?.fileOperations ?? {};
  return {
    textDocumentSync: { openClose: true, change: TextDocumentSyncKind.Incremental, save: true },
    ...(textDocument?.codeAction?.codeActionLiteralSupport && {
      codeActionProvider: { codeActionKinds: [CodeActionKind.QuickFix] },
    }),
    completionProvider: { triggerCharacters: ['/', '{', '#', '.', ':', '`', '['] },
    definitionProvider: true,
    hoverProvider: true,
    referencesProvider: true,
    renameProvider: textDocument?.rename?.prepareSupport ? { prepareProvider: true } : true,
    workspace: {
      ...(workspace?.workspaceFolders && { workspaceFolders: { supported: true, changeNotifications: true } }),
      fileOperations: { ...(willRename && { willRename: ANY_FILE }), ...(didRename && { didRename: ANY_FILE }) },
    },
  };
}

export function canMoveFiles({ workspace }: ClientCapabilities): boolean {
  return workspace?.workspaceEdit?.resourceOperations?.includes('rename') ?? false;
}

/** An editor that knows neither versioned edits nor moves takes a plain list of edits for each file. */
export function editFor(client: ClientCapabilities, edit: WorkspaceEdit | null): WorkspaceEdit | null {
  if (!edit?.documentChanges || client.workspace?.workspaceEdit?.documentChanges || canMoveFiles(client)) return edit;
  const inFiles = edit.documentChanges.flatMap((change) =>
    'edits' in change ? [[change.textDocument.uri, change.edits]] : [],
  );
  return { changes: Object.fromEntries(inFiles) };
}
