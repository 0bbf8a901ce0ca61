import { expect, test } from 'vitest';
import { DEFAULT_CONFIG } from '../../src/lint/index.js';
import { Project } from '../../src/project/index.js';
import { findTargets } from '../../src/refactor/index.js';
import { diskTree } from '../../src/tree/index.js';
import { committed, startEditor } from '../support/editor.js';

const START = 'operations:\n  - op: rename\n    target: ';
const SOUND = `${START}step:plan-trip/step-02-route\n    to: step-02-way\n`;

async function planEditor(files = {}) {
  const repository = committed('classic/clean', files);
  const editor = await startEditor(repository);
  async function completions(marked, file = 'tidy-up.yml') {
    editor.set(file, marked.replace('|', ''));
    return (await editor.ask('completion', file, marked)).items;
  }
  const labels = async (...args) => (await completions(...args)).map(({ label }) => label);
  return { repository, editor, completions, labels };
}

test('a plan completes its targets, and each is one that a plan accepts', async () => {
  const { repository, completions, labels } = await planEditor();
  const targets = await labels(`${START}|\n`);
  expect(targets).toEqual(
    expect.arrayContaining(['agent:guide', 'step:plan-trip/step-02-route', 'module:trip', 'src/']),
  );
  const project = new Project(diskTree(repository.root), DEFAULT_CONFIG);
  for (const target of targets.filter((each) => each !== 'tidy-up.yml' && !each.startsWith('setting:')))
    expect(findTargets(project, target)).toHaveLength(1);

  const [{ textEdit }] = await completions(`${START}"step:plan-trip/st|`);
  expect([textEdit.range.start.character, textEdit.range.end.character]).toEqual([13, 30]);
  expect(await labels(`${START}src/agents/|`)).toContain('src/agents/guide.agent.yaml');
  expect(await labels('operations: [{ op: remove, target: ag| }]')).toContain('agent:guide');
  expect(await labels('{"operations": [{"op": "remove", "target": "|"}]}', 'a.json')).toContain('agent:guide');
});

test("a plan completes the keys and values that its schema allows, and a hover gives the schema's words", async () => {
  const { editor, labels } = await planEditor();
  const keys = await labels(`${START}agent:guide\n    |\n`);
  expect(keys).toEqual(expect.arrayContaining(['to', 'reason']));
  expect(keys.filter((key) => ['op', 'target', 'find'].includes(key))).toEqual([]);
  expect(await labels(`${SOUND}  - op: re|`)).toEqual(expect.arrayContaining(['remove', 'replace']));
  expect(await labels(`${SOUND}    elicitation:\n      d|`)).toContain('decision');
  expect(await labels(`mode: |\n${SOUND}`)).toEqual(['interactive', 'batch', 'yolo']);
  expect(await labels('|', 'new.plan.yaml')).toContain('operations');

  editor.set('tidy-up.yml', SOUND);
  expect((await editor.ask('hover', 'tidy-up.yml', 'tar|get')).contents.value).toContain('A glob makes a batch');
  expect((await editor.ask('hover', 'tidy-up.yml', 'ren|ame')).contents.value).toMatch(/name/i);
});

test('any open YAML file that is a plan is checked, also one that git ignores, and no other file is', async () => {
  const { repository, editor, labels } = await planEditor({ '.gitignore': 'scratch\n' });
  repository.write({ 'scratch/next.yaml': '' });
  editor.set('scratch/next.yaml', `${SOUND}    reasn: Shorter\n`);
  editor.set('patch.yaml', 'operations:\n  - op: add\n    path: /a\n');
  expect(await editor.problems()).toEqual(['config scratch/next.yaml:5 reasn']);
  expect(await labels(`${START}|`, 'scratch/next.yaml')).toContain('agent:guide');
  editor.set('scratch/next.yaml', SOUND);
  expect(await editor.problems()).toEqual([]);
});

test('a plan completes the settings and keys that it can edit', async () => {
  const repository = committed('skills/clean');
  const editor = await startEditor(repository);
  editor.set('a.yaml', START);
  const { items } = await editor.ask('completion', 'a.yaml', 'target: |');
  for (const target of ['setting:trip_folder', 'key:trip-guide/agent.role']) {
    expect(items.map(({ label }) => label)).toContain(target);
    expect(repository.run(['refs', target]).status).toBe(0);
  }
});
