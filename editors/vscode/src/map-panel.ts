import { readFileSync } from 'node:fs';
import { type ExtensionContext, Range, Uri, ViewColumn, window, workspace } from 'vscode';
import type { LanguageClient } from 'vscode-languageclient/node';
import type { Opening, Place } from '../../../src/report/map/model.js';
import { pageOf } from '../../../src/report/map/page.js';

const PAUSE_MS = 500;

type Answer = (Opening & { readonly root: string }) | null;

/** Opens the map of the active file's module beside it, and draws it again after each edit or change on the disk. */
export async function showMap(client: LanguageClient, context: ExtensionContext): Promise<void> {
  const { document, viewColumn = ViewColumn.One } = window.activeTextEditor ?? {};
  const uri = document?.uri.toString();
  const ask = (): Promise<Answer> => client.sendRequest('bmad-lint/map', { textDocument: { uri } });
  const first = uri && (await ask());
  if (!first) return void window.showInformationMessage('Open a file of a BMAD module to see its map.');

  const panel = window.createWebviewPanel(
    'bmad-lint.map',
    `Map of ${first.map.title}`,
    { viewColumn: ViewColumn.Beside, preserveFocus: true },
    { localResourceRoots: [], enableScripts: true, retainContextWhenHidden: true },
  );
  panel.webview.html = pageOf(first, readFileSync(context.asAbsolutePath('server/map.js'), 'utf8'));
  panel.webview.onDidReceiveMessage(({ file, line }: Place) => {
    const selection = new Range(line - 1, 0, line - 1, 0);
    void window.showTextDocument(Uri.joinPath(Uri.parse(first.root), file), { viewColumn, selection });
  });
  let isOpen = true;
  let timer: NodeJS.Timeout | undefined;
  async function redraw(): Promise<void> {
    // Once the file has gone, the last map stays.
    const answer = await ask().catch(() => null);
    if (answer && isOpen) await panel.webview.postMessage(answer);
  }
  function redrawSoon({ scheme, path }: Uri): void {
    if (scheme !== 'file' || path.includes('/.git/')) return;
    clearTimeout(timer);
    timer = setTimeout(redraw, PAUSE_MS);
  }
  const edits = workspace.onDidChangeTextDocument(({ document }) => redrawSoon(document.uri));
  const disk = workspace.createFileSystemWatcher('**');
  for (const listen of [disk.onDidCreate, disk.onDidChange, disk.onDidDelete]) listen(redrawSoon);
  panel.onDidDispose(() => {
    isOpen = false;
    edits.dispose();
    disk.dispose();
  });
}
