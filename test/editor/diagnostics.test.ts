import { rmSync, statSync, symlinkSync, utimesSync } from 'node:fs';
import { expect, test } from 'vitest';
import { committed, startEditor } from '../support/editor.js';
import { tempFolder } from '../support/project.js';
import { breakage, FIRST, LAST, SECOND, STEPS } from '../support/trip.js';

const CONFIG = '.bmad-lint.yaml';
const soon = (editor) => expect.poll(editor.problems, { interval: 10, timeout: 60_000 });
const ofRule = (problems, rule) => problems.filter((problem) => problem.startsWith(rule));

test('reports an unsaved typo in every file that it affects, and withdraws it', async () => {
  const repository = committed('classic/clean');
  const editor = await startEditor(repository);
  editor.set(FIRST);
  expect(await editor.problems()).toEqual([]);

  editor.replace(FIRST, 'step-02-route', 'step-02-ruote');
  expect(await editor.problems()).toEqual(
    expect.arrayContaining([expect.stringContaining(`${FIRST}:4 ./step-02-ruote.md`)]),
  );
  const [diagnostic] = editor.published.get(editor.uriOf(FIRST)).diagnostics;
  expect(diagnostic).toMatchObject({ severity: 1, source: 'bmad-lint' });
  expect(diagnostic.message).toContain('Did you mean ./step-02-route.md?');
  editor.close(FIRST);
  await soon(editor).toEqual([]);

  editor.replace('src/module.yaml', 'trip_folder:', 'journeys:');
  expect(await editor.problems()).toContain(
    'REF-004 src/workflows/pack-bags/workflow.yaml:5 {config_source}:trip_folder',
  );
  editor.replace('src/module.yaml', 'journeys:', 'trip_folder:');
  expect(await editor.problems()).toEqual([]);

  // A file that was never saved counts too.
  editor.replace(LAST, '## Goal', `${breakage('step-04-new')}\n## Goal`);
  expect((await editor.problems()).join()).toContain('./step-04-new.md');
  editor.set(`${STEPS}/step-04-new.md`, '# Step 4: New\n');
  expect(await editor.problems()).toEqual([]);
  expect(repository.git('status', '--porcelain')).toBe('');
});

test('takes HEAD as evidence, follows it, and leaves the index alone', async () => {
  const repository = committed('classic/clean');
  const prose = (name) => `${repository.read(LAST).split('\nSiehe')[0]}\nSiehe auch ${name} dazu.\n`;
  repository.write({ [LAST]: prose('notizen.md'), [`${STEPS}/notizen.md`]: '# Notizen\n' });
  repository.commit();
  utimesSync(repository.path(FIRST), 1, 1);
  const index = statSync(repository.path('.git/index')).mtimeMs;
  const editor = await startEditor(repository);
  const dead = async () => (await editor.problems()).filter((problem) => problem.endsWith('anderes.md'));

  editor.set(LAST, prose('anderes.md'));
  expect(await dead()).toHaveLength(1);
  expect((await editor.ask('hover', LAST, 'and|eres.md')).contents.value).toContain('It was there before');
  expect(statSync(repository.path('.git/index')).mtimeMs).toBe(index);

  repository.write({ [LAST]: prose('anderes.md') });
  repository.commit();
  await expect.poll(dead, { timeout: 60_000 }).toEqual([]);
  repository.git('reset', '--soft', 'HEAD~');
  await expect.poll(dead, { timeout: 60_000 }).toHaveLength(1);
});

test('follows the disk, the branch and the configuration for an editor that watches nothing', async () => {
  const repository = committed('classic/clean');
  const sound = repository.read(LAST);
  repository.git('switch', '-qc', 'broken');
  repository.write({ [LAST]: sound + breakage('later/step-04-gone') });
  repository.commit();
  const editor = await startEditor(repository, { capabilities: {} });
  const broken = [expect.stringContaining('step-04-gone.md')];
  await soon(editor).toEqual(broken);

  repository.git('switch', '-q', 'work');
  await soon(editor).toEqual([]);
  repository.git('switch', '-q', 'broken');
  await soon(editor).toEqual(broken);
  repository.write({ [CONFIG]: 'rules:\n  references: off\n' });
  await soon(editor).toEqual([]);

  // The last configuration that could be read stays in force.
  editor.set(CONFIG, 'rules:\n  refrences: off\n');
  expect(await editor.problems()).toEqual([`config ${CONFIG}:2`]);
  editor.set(CONFIG, 'preset: recommended\n');
  expect(await editor.problems()).toEqual(broken);

  // A buffer does not keep a deleted file alive.
  editor.set(SECOND);
  await editor.problems();
  rmSync(repository.path(SECOND));
  await soon(editor).toContainEqual(expect.stringContaining(`${FIRST}:4 ./step-02-route.md`));
  expect(editor.messages).toEqual([]);
});

test('counts in UTF-16 with a BOM and CRLF, outside git, whatever the URI encodes', async () => {
  const outer = tempFolder();
  outer.copyFixture('skills/clean', 'real');
  symlinkSync(outer.path('real'), outer.path('mes voyages (é)#1'));
  const root = outer.path('mes voyages (é)#1');
  const folder = { root, path: (file) => `${root}/${file}`, read: (file) => outer.read(`real/${file}`) };
  const [skill, step] = ['src/trip-pack/SKILL.md', 'src/trip-plan/steps/step-02-route.md'];
  const line = '🧭 é Read fully and follow `./step-03-itinerry.md`.';
  outer.write({
    [`real/${skill}`]: `\uFEFF${folder.read(skill)}`,
    [`real/${step}`]: `\uFEFF${line}\r\n\r\n${line}\r\n`,
  });
  const editor = await startEditor(folder, { spell: (uri) => uri.replaceAll('(', '%28').replaceAll('-', '%2d') });
  const typos = async () => (await editor.problems()).filter((problem) => problem.includes(step));

  editor.set(step);
  expect((await typos()).map((typo) => typo.split(' ').slice(1).join(' '))).toEqual([
    `${step}:1 ./step-03-itinerry.md`,
    `${step}:3 ./step-03-itinerry.md`,
  ]);
  const [withoutMark, before] = [await typos(), await editor.problems()];
  editor.set(step, `\uFEFF${editor.textOf(step)}`);
  expect(await typos()).toEqual(withoutMark);

  // The installer drops a skill with a mark, which the editor hides.
  expect(before.join()).toContain(skill);
  editor.set(skill);
  expect(await editor.problems()).toEqual(before);

  const actions = await editor.ask('codeAction', step, 'itin|erry');
  expect(actions.map(({ title }) => title)).toContain('Change to ./step-03-itinerary.md');
  expect(JSON.stringify(actions.at(-1).edit)).toContain('-->\\r\\n');
});

test('reports a checkpoint that an edit drops', async () => {
  const editor = await startEditor(committed('v4/clean'));
  editor.replace('bmad-core/templates/itinerary-tmpl.yaml', 'elicit: true', 'elicit: false');
  expect(ofRule(await editor.problems(), 'ELI')).toHaveLength(1);
});

test('answers every request at any stage of typing a file, and ends cleanly', async () => {
  const repository = committed('skills/clean');
  const editor = await startEditor(repository);
  for (const file of [
    'src/module.yaml',
    'src/trip-guide/customize.toml',
    'src/trip-plan/SKILL.md',
    'src/module-help.csv',
  ]) {
    const whole = repository.read(file);
    for (let length = 0; length < whole.length; length += 23) {
      editor.set(file, whole.slice(0, length));
      // Past the end of the last line, which stands for its end.
      const position = { line: whole.slice(0, length).split('\n').length - 1, character: 9999 };
      const range = { start: { line: 0, character: 0 }, end: position };
      const params = { textDocument: { uri: editor.uriOf(file) }, position, range, context: {} };
      const methods = ['completion', 'hover', 'definition', 'references', 'codeAction'];
      await Promise.all(methods.map((method) => editor.request(`textDocument/${method}`, params)));
    }
    editor.set(file, whole);
  }
  expect(await editor.problems()).toEqual([]);
  expect(editor.messages).toEqual([]);
  await editor.request('shutdown');
  await editor.notify('exit');
  expect(await editor.exited).toBe(0);
});
