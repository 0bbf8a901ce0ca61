import fc from 'fast-check';
import { expect, test } from 'vitest';
import { lint, memoryTree } from '../../src/index.js';
import { parseJson, parseYaml } from '../../src/syntax/index.js';
import { exampleFiles } from '../support/plans.js';
import { tempFolder } from '../support/project.js';

const DATA = 'src/trip-plan/data';
const numbered = (count, extension, content) =>
  Object.fromEntries(Array.from({ length: count }, (_, n) => [`${DATA}/sales-${n}.${extension}`, content]));

test('data files whose trees would not fit in memory together are all checked', () => {
  const rows = JSON.stringify(Array.from({ length: 20_000 }, (_, day) => ({ day, n: ['a', 2] })));
  const project = tempFolder(numbered(20, 'json', `{"rows": ${rows}, "rows": 1}`));
  project.copyFixture('skills/clean');
  const { json } = project.run(['--format', 'json', '--no-cache'], {
    env: { NODE_OPTIONS: '--max-old-space-size=160' },
  });
  expect(json().findings.filter(({ rule }) => rule === 'SYN-002')).toHaveLength(20);
});

test('a project past the limit on its total size is refused', () => {
  const tree = memoryTree({ ...exampleFiles('skills'), ...numbered(21, 'md', Buffer.alloc(10 * 1024 * 1024, 'a')) });
  expect(() => lint(tree)).toThrow(/more than 200 MB.*sales-/);
});

test('a file with too many paths gets one error, and none for each path', () => {
  const file = 'src/trip-plan/steps/step-01-wishes.md';
  const files = exampleFiles('skills');
  const { findings } = lint(memoryTree({ ...files, [file]: `${files[file]}\nLoad ${'./a/b.md '.repeat(50_001)}\n` }));
  expect(findings.filter(({ message }) => message.includes('b.md'))).toEqual([]);
  expect(findings).toContainEqual(
    expect.objectContaining({ file, severity: 'error', message: expect.stringContaining('50,000 paths') }),
  );
});

test('JSON gives the tree that the same text gives as YAML', () => {
  fc.assert(
    fc.property(fc.jsonValue({ maxDepth: 4 }), fc.constantFrom(0, 2), (value, indent) => {
      const text = JSON.stringify({ value }, null, indent);
      expect(parseJson(text)).toEqual(parseYaml(text));
    }),
    { seed: 1 },
  );
});
