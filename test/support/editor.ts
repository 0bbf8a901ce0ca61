// A small editor: it speaks the protocol to the built server, and applies the edits that it gets.
import { spawn } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { dirname, relative } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { onTestFinished, vi } from 'vitest';
import { createMessageConnection, StreamMessageReader, StreamMessageWriter } from 'vscode-languageserver/node';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { CLI, cleanEnv, tempRepository } from './project.js';

const MODERN = {
  workspace: {
    workspaceEdit: { documentChanges: true, resourceOperations: ['rename'] },
    fileOperations: { willRename: true, didRename: true },
  },
  textDocument: {
    codeAction: { codeActionLiteralSupport: { codeActionKind: { valueSet: ['quickfix'] } }, isPreferredSupport: true },
    completion: { completionItemKind: { valueSet: [] } },
    hover: { contentFormat: ['markdown'] },
    rename: { prepareSupport: true },
  },
};

/** A repository with a fixture and some more files in its first commit. */
export function committed(fixture, files = {}) {
  const repository = tempRepository();
  repository.copyFixture(fixture);
  repository.write(files);
  repository.commit();
  return repository;
}

export async function startEditor(folder, { capabilities = MODERN, spell = (uri) => uri, rootUri = '' } = {}) {
  const server = spawn(process.execPath, [CLI, 'lsp', '--stdio'], {
    env: cleanEnv,
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const exited = new Promise((resolve) => server.on('exit', resolve));
  const connection = createMessageConnection(
    new StreamMessageReader(server.stdout),
    new StreamMessageWriter(server.stdin),
  );
  let lastSent: Promise<void> | undefined;
  onTestFinished(async () => {
    // Writing to a server that was stopped would throw.
    await lastSent;
    connection.dispose();
    server.kill();
  });
  const uriOf = (file) => spell(pathToFileURL(folder.path(file)).href);
  const fileOf = (uri) => relative(folder.root, fileURLToPath(uri));
  const buffers = new Map();
  const published = new Map();
  const messages = [];
  connection.onNotification('textDocument/publishDiagnostics', (params) => published.set(params.uri, params));
  connection.onNotification('window/showMessage', ({ message }) => messages.push(message));
  connection.listen();

  const textOf = (file) => buffers.get(file)?.getText() ?? folder.read(file).replace(/^\uFEFF/, '');
  const documentOf = (file) => TextDocument.create('', '', 0, textOf(file));
  const editor = {
    messages,
    published,
    uriOf,
    fileOf,
    textOf,
    exited,
    request: (...args) => connection.sendRequest(...args),
    notify(...args) {
      lastSent = connection.sendNotification(...args);
      return lastSent;
    },

    /** Opens the file if need be, and gives its buffer this text. */
    set(file, text = textOf(file)) {
      const [uri, version] = [uriOf(file), (buffers.get(file)?.version ?? 0) + 1];
      if (version === 1)
        editor.notify('textDocument/didOpen', { textDocument: { uri, version, text, languageId: '' } });
      else editor.notify('textDocument/didChange', { textDocument: { uri, version }, contentChanges: [{ text }] });
      buffers.set(file, TextDocument.create(uri, '', version, text));
    },

    /** Types over some text, as an edit of that range alone. */
    replace(file, old, text) {
      if (!buffers.has(file)) editor.set(file);
      const buffer = buffers.get(file);
      const start = buffer.getText().indexOf(old);
      if (start < 0) throw new Error(`${file} has no ${old}`);
      const contentChanges = [
        { range: { start: buffer.positionAt(start), end: buffer.positionAt(start + old.length) }, text },
      ];
      TextDocument.update(buffer, contentChanges, buffer.version + 1);
      editor.notify('textDocument/didChange', {
        textDocument: { uri: buffer.uri, version: buffer.version },
        contentChanges,
      });
    },

    close(file) {
      buffers.delete(file);
      editor.notify('textDocument/didClose', { textDocument: { uri: uriOf(file) } });
    },

    /** Asks at the `|` in some text of the file. */
    ask(method, file, marked, params = {}) {
      const start = textOf(file).indexOf(marked.replace('|', ''));
      if (start < 0) throw new Error(`${file} has no ${marked}`);
      const position = documentOf(file).positionAt(start + marked.indexOf('|'));
      const range = { start: position, end: position };
      return editor.request(`textDocument/${method}`, {
        textDocument: { uri: uriOf(file) },
        position,
        range,
        ...params,
      });
    },

    /** `file:line text` of a location. */
    shown: ({ uri, range }) =>
      `${fileOf(uri)}:${range.start.line + 1} ${documentOf(fileOf(uri)).getText(range)}`.trim(),

    /** The errors and warnings as `rule file:line text`, once every buffer's latest text is answered for. */
    async problems() {
      const isAnswered = ({ uri, version }) => published.get(uri)?.version === version;
      await vi.waitUntil(() => [...buffers.values()].every(isAnswered), { interval: 2, timeout: 60_000 });
      // The rest of the same update is sent before any answer.
      await editor.request('textDocument/hover', { textDocument: { uri: 'untitled:1' } });
      return [...published.values()]
        .flatMap(({ uri, diagnostics }) => diagnostics.map((diagnostic) => ({ uri, ...diagnostic })))
        .filter(({ severity }) => severity <= 2)
        .map((diagnostic) => `${diagnostic.code ?? 'config'} ${editor.shown(diagnostic)}`)
        .sort();
    },

    /** Makes the edits and the moves, and saves each file that they touch. */
    apply({ changes = {}, documentChanges = [] }) {
      const all = Object.entries(changes).map(([uri, edits]) => ({ textDocument: { uri }, edits }));
      for (const { textDocument, edits, oldUri, newUri } of [...all, ...documentChanges]) {
        if (!textDocument) editor.move(fileOf(oldUri), fileOf(newUri));
        else {
          const file = fileOf(textDocument.uri);
          const text = TextDocument.applyEdits(documentOf(file), edits);
          const mark = readFileSync(folder.path(file), 'utf8').startsWith('\uFEFF') && !text.startsWith('\uFEFF');
          writeFileSync(folder.path(file), mark ? `\uFEFF${text}` : text);
          if (buffers.has(file)) editor.set(file, text);
        }
      }
    },

    move(from, to) {
      if (existsSync(folder.path(to))) throw new Error(`${to} is in the way`);
      mkdirSync(dirname(folder.path(to)), { recursive: true });
      renameSync(folder.path(from), folder.path(to));
    },
  };
  const started = await editor.request('initialize', { processId: null, rootUri: rootUri || uriOf(''), capabilities });
  editor.offered = started.capabilities;
  await editor.notify('initialized', {});
  return editor;
}
