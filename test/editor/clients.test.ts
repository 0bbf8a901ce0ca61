import { symlinkSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { editFor } from '../../src/hosts/lsp/client.js';
import { committed, startEditor } from '../support/editor.js';
import { append } from '../support/hooks.js';
import { tempFolder } from '../support/project.js';

const STEP = 'src/trip-plan/steps/step-01-wishes.md';

test.each([
  ['with a final slash', (root) => `${root}/`],
  [
    'through a link',
    (root) => {
      const link = tempFolder().path('link');
      symlinkSync(root, link);
      return link;
    },
  ],
])('a root that is spelled %s is the same project, so a buffer still hides the disk', async (_, spell) => {
  const repository = committed('skills/clean');
  const clean = repository.read(STEP);
  append(repository, STEP, '\nLoad `./kettle.md`.\n');
  const editor = await startEditor(repository, { rootUri: pathToFileURL(spell(repository.root)).href });
  editor.set(STEP, clean);
  await editor.problems();
  editor.notify('workspace/didChangeWatchedFiles', { changes: [] });
  editor.set(STEP, `${clean}\n`);
  expect(await editor.problems()).toEqual([]);
});

test('an editor that declares nothing gets only the base protocol', async () => {
  const editor = await startEditor(committed('skills/clean'), { capabilities: {} });
  expect(editor.offered).toMatchObject({ renameProvider: true, workspace: { fileOperations: {} } });
  expect(JSON.stringify(editor.offered)).not.toMatch(/codeAction|Rename"|workspaceFolders/);
  editor.set(STEP, `${editor.textOf(STEP)}\nLoad \`./step-02-ruote.md\`, from \`../\`.\n`);
  expect(await editor.ask('codeAction', STEP, '02-ru|ote')).toEqual([]);
  expect((await editor.ask('hover', STEP, '02-ru|ote')).contents).toContain('Not found');
  const { items } = await editor.ask('completion', STEP, 'from `../|');
  expect(items.map(({ label }) => label).join()).toContain('steps');
  expect(Math.max(...items.map(({ kind }) => kind))).toBeLessThanOrEqual(18);
  const edits = [{ newText: 'a' }];
  expect(editFor({}, { documentChanges: [{ textDocument: { uri: 'a:' }, edits }] })).toEqual({
    changes: { 'a:': edits },
  });
});

test('a hover is plain text for an editor that shows no Markdown', async () => {
  const capabilities = { textDocument: { hover: { contentFormat: ['plaintext'] } } };
  const editor = await startEditor(committed('skills/clean'), { capabilities });
  editor.set(STEP, `${editor.textOf(STEP)}\nLoad \`./_a_.md\`.\n`);
  const { contents } = await editor.ask('hover', STEP, './_a|_');
  expect(contents).toEqual({ kind: 'plaintext', value: expect.stringContaining('steps/_a_.md') });
});
