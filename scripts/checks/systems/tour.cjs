// Goes through what people do every day, with whichever Node runs this file and whichever git it finds.
// Usage: tour.cjs SCRATCH. That folder holds the built package in `package`, and `expected.json` from a supported system.
const assert = require('node:assert/strict');
const { spawn, spawnSync } = require('node:child_process');
const fs = require('node:fs');
const { join, resolve } = require('node:path');
const { pathToFileURL } = require('node:url');
const { createMessageConnection, StreamMessageReader, StreamMessageWriter } = require('vscode-languageserver/node');

const scratch = resolve(process.argv[2]);
const CLI = join(scratch, 'package/dist/cli.cjs');
const FIXTURES = resolve(__dirname, '../../../fixtures');
const IS_WINDOWS = process.platform === 'win32';
const FIRST = 'src/trip-plan/steps/step-01-wishes.md';
const SECOND = 'src/trip-plan/steps/step-02-route.md';

/** A repository with a fixture in its first commit, checked out with CRLF as Git for Windows does by default. */
function project(fixture, files = {}) {
  const root = fs.mkdtempSync(join(scratch, 'my prøject-'));
  const run = (program, args, status) => {
    const ran = spawnSync(program, args, { cwd: root, encoding: 'utf8' });
    assert.equal(
      ran.status,
      status,
      `${args.join(' ')} exits with ${ran.status}: ${ran.error ?? ran.stdout + ran.stderr}`,
    );
    return String(status === 0 ? ran.stdout : ran.stdout + ran.stderr);
  };
  const git = (...args) => run('git', args, 0);
  const path = (file) => join(root, file);
  fs.cpSync(join(FIXTURES, fixture), root, { recursive: true });
  for (const [file, text] of Object.entries(files)) fs.writeFileSync(path(file), text);
  git('init', '-q', '-b', 'work');
  git('config', 'core.autocrlf', 'true');
  if (IS_WINDOWS)
    for (const key of ['symlinks', 'filemode', 'ignorecase']) git('config', `core.${key}`, `${key === 'ignorecase'}`);
  git('add', '--all');
  git('commit', '-qm', 'Start');
  for (const name of fs.readdirSync(root)) if (name !== '.git') fs.rmSync(path(name), { recursive: true });
  git('checkout', '--', '.');
  return {
    root,
    path,
    run,
    git,
    read: (file) => fs.readFileSync(path(file), 'utf8'),
    bmadLint: (args, status = 0) => run(process.execPath, [CLI, ...args], status),
  };
}

function editAndUndo({ git, bmadLint }, args, check) {
  const before = git('ls-files', '--stage', 'src/*/*');
  bmadLint([...args, '--yes']);
  check();
  assert.equal(git('status', '--porcelain'), '');
  bmadLint([]);
  bmadLint(['undo']);
  assert.equal(git('ls-files', '--stage', 'src/*/*'), before);
  assert.equal(git('status', '--porcelain'), '');
}

async function until(what, holds) {
  for (let tries = 0; !holds(); tries += 1) {
    assert(tries < 1800, `It never happened that ${what}.`);
    await new Promise((done) => setTimeout(done, 100));
  }
}

const STOPS = {
  'every bundle loads'() {
    const parts = join(scratch, 'package/dist/parts');
    for (const part of fs.readdirSync(parts)) require(join(parts, part));
    assert.equal(typeof require(join(scratch, 'package/dist/index.cjs')).lint, 'function');
  },

  'lint finds the same, with a cold and a warm cache'() {
    const { bmadLint } = project('skills/broken');
    const places = ({ findings }) =>
      findings.map(({ rule, file, line, column }) => [rule, file, line, column].join(' '));
    const expected = places(require(join(scratch, 'expected.json')));
    assert(expected.length > 0);
    for (const paths of [[], [], [join('.', 'src')]])
      assert.deepEqual(places(JSON.parse(bmadLint(['--format', 'json', ...paths], 1))), expected);
  },

  '--staged stops a deletion'() {
    const { git, bmadLint } = project('skills/clean');
    bmadLint(['--staged']);
    git('rm', '-q', SECOND);
    assert.match(bmadLint(['--staged'], 1), /step-02-route\.md/);
  },

  'rename and undo'() {
    const repo = project('skills/clean');
    editAndUndo(repo, ['rename', 'skill:trip-plan', 'trip-draft'], () =>
      assert.match(repo.read('src/trip-draft/SKILL.md'), /name: trip-draft\r\n/),
    );
  },

  'rename in letter case only, and undo'() {
    const repo = project('skills/clean');
    const names = () => fs.readdirSync(repo.path('src/trip-plan'));
    editAndUndo(repo, ['rename', 'src/trip-plan/steps', 'Steps'], () => assert(names().includes('Steps')));
    assert(names().includes('steps') && !names().includes('Steps'));
    assert.match(repo.read(SECOND), /\S/);
  },

  migrate() {
    const repo = project('classic/clean');
    repo.bmadLint(['migrate', '--to', 'skills', '--yes']);
    assert.match(repo.git('ls-files'), /SKILL\.md/);
  },

  init() {
    const repo = project('skills/clean', { 'package.json': '{ "devDependencies": { "bmad-lint": "*" } }\n' });
    assert.match(repo.bmadLint(['init', '--agent']), /Wrote \.git\/hooks\/pre-commit/);
    assert.match(repo.bmadLint(['init', '--agent']), /nothing to write/);
    assert.doesNotMatch(repo.read('.bmad-lint/run.sh') + repo.read('.git/hooks/pre-commit'), /\r/);
    assert(fs.existsSync(repo.git('config', 'bmad-lint.cli').trim()));
    // The hook needs Git's own shell there.
    if (IS_WINDOWS) return;
    repo.git('rm', '-q', SECOND);
    assert.match(repo.run('git', ['commit', '-qm', 'Delete'], 1), /step-02-route\.md/);
  },

  async 'the language server'() {
    const repo = project('skills/clean');
    const server = spawn(process.execPath, [CLI, 'lsp', '--stdio']);
    const editor = createMessageConnection(
      new StreamMessageReader(server.stdout),
      new StreamMessageWriter(server.stdin),
    );
    const shown = new Map();
    editor.onNotification('textDocument/publishDiagnostics', ({ uri, diagnostics }) => shown.set(uri, diagnostics));
    editor.listen();
    const isShown = (word) => JSON.stringify([...shown.values()]).includes(word);
    try {
      const capabilities = { workspace: { workspaceEdit: { documentChanges: true, resourceOperations: ['rename'] } } };
      await editor.sendRequest('initialize', {
        processId: null,
        rootUri: `${pathToFileURL(repo.root)}/`,
        capabilities,
      });
      await editor.sendNotification('initialized', {});
      // VS Code writes a drive as `z%3A`.
      const uri = pathToFileURL(repo.path(FIRST)).href.replace(
        /\/([A-Z]):/,
        (_, drive) => `/${drive.toLowerCase()}%3A`,
      );
      const text = `Load \`./step-02-route.md\`.\r\nLoad \`./step-09-typed.md\`.\r\n`;
      await editor.sendNotification('textDocument/didOpen', {
        textDocument: { uri, languageId: '', version: 1, text },
      });
      await until('the typed fault is shown', () => isShown('step-09-typed'));
      fs.appendFileSync(repo.path(FIRST), '\r\nLoad `./step-09-hidden.md`.\r\n');
      fs.appendFileSync(repo.path(SECOND), '\r\nLoad `./step-09-saved.md`.\r\n');
      await until('the fault on the disk is shown', () => isShown('step-09-saved'));
      const position = { line: 0, character: 12 };
      const edit = await editor.sendRequest('textDocument/rename', {
        textDocument: { uri },
        position,
        newName: 'step-02-way',
      });
      assert.match(edit.documentChanges.find(({ kind }) => kind === 'rename').newUri, /\/steps\/step-02-way\.md$/);
      assert(!isShown('step-09-hidden'), 'The buffer does not hide the disk.');
    } finally {
      editor.dispose();
      server.kill();
    }
  },
};

(async () => {
  const git = String(spawnSync('git', ['version']).stdout).trim();
  console.log(`Node ${process.version} on ${process.platform}, ${git}`);
  for (const [name, stop] of Object.entries(STOPS)) {
    try {
      await stop();
      console.log(`ok   ${name}`);
    } catch (error) {
      console.log(`FAIL ${name}: ${error.message.slice(0, 2000)}`);
      process.exitCode = 1;
    }
  }
})();
