import { commands, type ExtensionContext, workspace } from 'vscode';
import { LanguageClient, TransportKind } from 'vscode-languageclient/node';
import { showMap } from './map-panel.js';

const SIGNS_OF_BMAD = `**/{${[
  '.bmad-lint.yaml',
  'SKILL.md',
  'module.yaml',
  'bmod.toml',
  '*.agent.yaml',
  'codemachine.json',
  'core-config.yaml',
  'install-manifest.yaml',
  'files-manifest.csv',
  'agent-teams/*.yaml',
]}}`;

export async function activate(context: ExtensionContext): Promise<void> {
  // Always the bundled server, since a project's own copy would be a program of the project's choosing.
  const server = { module: context.asAbsolutePath('server/cli.cjs'), args: ['lsp'], transport: TransportKind.stdio };
  const client = new LanguageClient('bmad-lint', server, { documentSelector: [{ scheme: 'file' }] });
  const newSigns = workspace.createFileSystemWatcher(SIGNS_OF_BMAD, false, true, true);
  // VS Code's own `workspaceContains` gives up after seven seconds, and misses a module that is made later.
  async function startIfWanted(): Promise<void> {
    if (!client.needsStart()) return;
    if ((await workspace.findFiles(SIGNS_OF_BMAD, '**/node_modules/**', 1)).length > 0) await client.start();
  }
  context.subscriptions.push(
    client,
    newSigns,
    newSigns.onDidCreate(({ path }) => path.includes('/node_modules/') || client.start()),
    workspace.onDidChangeWorkspaceFolders(startIfWanted),
    commands.registerCommand('bmad-lint.showGraph', () => client.start().then(() => showMap(client, context))),
  );
  await startIfWanted();
}
