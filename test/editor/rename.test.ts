import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { committed, startEditor } from '../support/editor.js';
import { FIRST, SECOND, STEPS, TEMPLATE } from '../support/trip.js';

const GUIDE = 'src/trip-guide/customize.toml';

/** The files that differ from the first commit's, as git would list them. */
function outcomeOf(repository) {
  repository.git('add', '--all');
  return repository.git('diff', '--cached', 'HEAD', '--', '.', ':!*CHANGELOG.md', ':!.bmad-lint');
}

const willMove = (editor, from, to) =>
  editor.request('workspace/willRenameFiles', { files: [{ oldUri: editor.uriOf(from), newUri: editor.uriOf(to) }] });

test.each([
  ['skills/clean', GUIDE, 'trip|-plan', 'skill:trip-plan', 'trip-design'],
  [
    'skills-installed/clean',
    '.claude/skills/trip-guide/SKILL.md',
    'name: trip|-guide',
    'skill:trip-guide',
    'trip-host',
  ],
  ['classic/clean', 'src/agents/guide.agent.yaml', 'plan-trip/work|flow.md', 'workflow:plan-trip', 'design-trip'],
  ['classic/clean', FIRST, 'step-02|-route', 'step:step-02-route', 'step-02-way'],
  ['v4/clean', 'bmad-core/agent-teams/team-travel.yaml', '- por|ter', 'agent:porter', 'carrier'],
])('in %s, a rename writes nothing and gives the edits of apply-plan', async (fixture, file, marked, target, to) => {
  const repository = committed(fixture);
  const editor = await startEditor(repository);
  expect(await editor.ask('prepareRename', file, marked)).toMatchObject({ placeholder: target.split(':')[1] });
  const edit = await editor.ask('rename', file, marked, { newName: to });
  expect(repository.git('status', '--porcelain', '--ignored')).toBe('');
  const told = [...editor.messages];
  // Some editors announce these moves as they would the user's own, when the text has already been edited.
  for (const change of edit.documentChanges) {
    if (change.textDocument) editor.set(editor.fileOf(change.textDocument.uri));
    else expect(await editor.request('workspace/willRenameFiles', { files: [change] })).toBeNull();
    editor.apply({ documentChanges: [change] });
  }
  expect(editor.messages).toEqual(told);
  const byEditor = outcomeOf(repository);
  expect(byEditor).toContain('rename to');
  const moves = edit.documentChanges.filter(({ kind }) => kind === 'rename');
  expect(moves.length).toBeLessThanOrEqual(2);
  for (const { textDocument } of edit.documentChanges.filter(({ kind }) => !kind))
    expect(existsSync(repository.path(editor.fileOf(textDocument.uri))), 'edited in its last place').toBe(true);

  repository.git('reset', '-q', '--hard');
  const plan = JSON.stringify({ version: 1, bump: 'none', operations: [{ op: 'rename', target, to }] });
  repository.write({ '.git/plan.json': plan });
  expect(repository.run(['apply-plan', '.git/plan.json', '--yes']).status).toBe(0);
  repository.git('reset', '-q', '--soft', 'HEAD~');
  expect(byEditor).toBe(outcomeOf(repository));
});

test('a rename starts from unsaved text, and keeps a BOM and CRLF', async () => {
  const repository = committed('classic/clean');
  const asSaved = (text) => `\uFEFF${text.replaceAll('\n', '\r\n')}`;
  const original = repository.read(FIRST);
  repository.write({ [FIRST]: asSaved(original) });
  const editor = await startEditor(repository);
  editor.replace(FIRST, '## Goal', '🧭 Then comes `./step-02-route.md`.');
  const edit = await editor.ask('rename', FIRST, 'step-02|-route', { newName: 'step-02-way' });
  expect(edit.documentChanges).toContainEqual(
    expect.objectContaining({ textDocument: { uri: editor.uriOf(FIRST), version: 2 } }),
  );
  editor.apply(edit);
  const expected = original.replace('## Goal', '🧭 Then comes `./step-02-way.md`.').replace('02-route', '02-way');
  expect(repository.read(FIRST)).toBe(asSaved(expected));
  expect(existsSync(repository.path(`${STEPS}/step-02-way.md`))).toBe(true);
});

test('a move in the explorer gets the edits that go with it', async () => {
  const repository = committed('classic/clean', { 'tools/a.js': '' });
  const editor = await startEditor(repository);
  // The user looks at the same rename first, and drops it.
  await editor.ask('rename', FIRST, 'step-02|-route', { newName: 'step-02-way' });
  for (const [from, to] of [
    [SECOND, `${STEPS}/step-02-way.md`],
    [TEMPLATE, 'src/workflows/plan-trip/data/outline.md'],
    ['src/workflows/plan-trip', 'src/workflows/design-trip'],
    ['src/workflows/pack-bags', 'src/workflows/later/pack-bags'],
    ['src/agents/porter.agent.yaml', 'src/agents/carrier.agent.yaml'],
  ]) {
    const edit = await willMove(editor, from, to);
    editor.apply(edit);
    editor.move(from, to);
    await editor.notify('workspace/didRenameFiles', { files: [] });
  }
  expect(repository.run(['--changed', '--base', 'work', '--format', 'json']).json().summary).toMatchObject({
    errors: 0,
    warnings: 0,
  });
  expect(await willMove(editor, 'tools/a.js', 'tools/b c.js')).toBeNull();
  // The guide's trigger is spelled like a workflow, and need not follow. Nor need the porter's title.
  expect(editor.messages).toEqual([
    expect.stringMatching(/1 mention that may mean it, at src\/agents\/guide/),
    expect.stringContaining('porter.agent.yaml:5'),
  ]);
});

test('refuses a rename that needs the gate, and others that cannot be made', async () => {
  const repository = committed('classic/clean');
  const editor = await startEditor(repository);
  const rename = (newName) => editor.ask('rename', FIRST, 'step-02|-route', { newName });
  await expect(rename('step-01-wishes')).rejects.toThrow(/step-01-wishes/);
  await expect(editor.ask('prepareRename', FIRST, '{next|StepFile}')).rejects.toThrow(/own variable/);
  expect(await editor.ask('prepareRename', FIRST, 'trav|eller')).toBeNull();

  editor.set('.bmad-lint.yaml', 'elicitation:\n  gateAtRisk: medium\n');
  await expect(rename('step-02-way')).rejects.toThrow(/elicitation gate.*apply-plan/);
  expect(await willMove(editor, SECOND, `${STEPS}/step-02-way.md`)).toBeNull();
  expect(editor.messages).toEqual([expect.stringMatching(/elicitation gate.*apply-plan/)]);

  const plain = await startEditor(repository, { capabilities: {} });
  await expect(plain.ask('rename', FIRST, 'step-02|-route', { newName: 'step-02-way' })).rejects.toThrow(/apply-plan/);
});

test('refuses a rename that would alter a section with elicit: true', async () => {
  const template = 'bmad-core/templates/itinerary-tmpl.yaml';
  const repository = committed('v4/clean');
  repository.write({
    [template]: repository.read(template).replace('Ask where', 'Follow {root}/tasks/pack-bags.md. Ask where'),
  });
  const editor = await startEditor(repository);
  await expect(editor.ask('rename', template, 'pack|-bags', { newName: 'pack' })).rejects.toThrow(
    /section wishes.*apply-plan/,
  );
});
