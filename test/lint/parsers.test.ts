import fc from 'fast-check';
import MarkdownIt from 'markdown-it';
import { describe, expect, test } from 'vitest';
import { stringify } from 'yaml';
import { parseCsv } from '../../src/syntax/csv.js';
import { contentSpan, nodeAt, toPlain, walkData } from '../../src/syntax/data.js';
import { withFrontmatter } from '../../src/syntax/frontmatter.js';
import { scanTags } from '../../src/syntax/tags.js';
import { cleanText, LineMap, spliceBytes } from '../../src/syntax/text.js';
import { fixtureFiles } from '../support/findings.js';
import { documentOf } from '../support/text.js';

const SEEDED = { seed: 2, numRuns: 300 };
const word = fc.constantFrom('rome', 'café', '🧭 north', 'a b', './x.md', '{root}/y', 'k: v', '#1');

describe('data keeps its place', () => {
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      word,
      fc.array(tie('value'), { maxLength: 3 }),
      fc.dictionary(fc.constantFrom('a', 'clé', 'next_step'), tie('value'), { noNullPrototype: true }),
    ),
  }));

  test.each([
    ['a.yaml', (data) => stringify(data)],
    ['a.yaml', (data) => stringify(data, { collectionStyle: 'flow', defaultStringType: 'QUOTE_SINGLE' })],
    ['a.md', (data) => `---\n${stringify(data)}---\n\n# Title\n`],
    ['a.json', (data) => JSON.stringify(data, null, '\t')],
  ])('in %s (%#)', (path, write) => {
    const keepsPlaces = (top) => {
      const document = documentOf(path, write({ top }));
      expect(toPlain(document.data)).toEqual({ top });
      walkData(document.data, (node) => {
        if (node.type === 'scalar') expect(document.slice(contentSpan(node))).toBe(node.value);
        for (const { key, keySpan } of node.entries ?? [])
          expect(document.slice(keySpan).replace(/["']/g, '')).toBe(key);
      });
    };
    fc.assert(fc.property(value, keepsPlaces), SEEDED);
  });

  test('in TOML', () => {
    const document = documentOf(
      'a.toml',
      `# 🧭\n[agent]\nname = "Zoé"\n[[agent.menu]]\nskill = 'a'\n[[agent.menu]]\nx.y = [1, "b"]\n`,
    );
    const written = (...path) => document.slice(nodeAt(document.data, 'agent', ...path));
    expect([written('name'), written('menu', 0, 'skill'), written('menu', 1, 'x', 'y', 1)]).toEqual([
      '"Zoé"',
      "'a'",
      '"b"',
    ]);
  });

  test('in a YAML block inside Markdown', () => {
    const document = documentOf('a.md', '# 🧭\n\n```yaml\ntasks:\n  - pack.md # soon\n```\n');
    const node = nodeAt(document.yamlIn(document.outline().fences[0]).root, 'tasks', 0);
    expect(document.lines().positionOf(node.start)).toEqual({ line: 5, column: 5 });
    expect(document.slice(node)).toBe('pack.md');
  });

  test('in CSV', () => {
    const cell = fc.oneof(word, fc.constantFrom('', 'a,b', 'say "hi"', 'two\nlines'));
    const write = (text) => (/[",\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
    const keepsPlaces = (rows) => {
      const text = `a,b,c\n${rows.map((row) => row.map(write).join()).join('\n\n')}`;
      const cells = parseCsv(text).rows.map((row) => row.cells);
      expect(cells.map((row) => row.map(({ value }) => value))).toEqual(rows);
      for (const { start, end, value } of cells.flat())
        expect(text.slice(start, end).replaceAll('""', '"')).toBe(value);
    };
    fc.assert(fc.property(fc.array(fc.tuple(cell, word, cell)), keepsPlaces), SEEDED);
  });

  test('in tags', () => {
    const text = `🧭 <item cmd="a > b"\n  exec='./x.md'/> <items exec="no">`;
    const tags = scanTags(text, 'item');
    expect(tags).toMatchObject([{ selfClosing: true }]);
    expect([...tags[0].attributes.values()].map(({ start, end }) => text.slice(start, end))).toEqual([
      'a > b',
      './x.md',
    ]);
  });
});

test('offsets and positions convert both ways', () => {
  const text = 'a\n\n🧭b\n';
  const lines = new LineMap(text);
  expect(lines.positionOf(text.indexOf('b'))).toEqual({ line: 3, column: 3 });
  for (let offset = 0; offset <= text.length; offset += 1)
    expect(lines.offsetOf(lines.positionOf(offset))).toBe(offset);
});

test('an edit at clean offsets keeps the BOM and the line ends', () => {
  const bytes = Buffer.from('\uFEFFa: é\r\nb: old\r\nc: 3\n');
  const start = cleanText(bytes).indexOf('old');
  const edited = spliceBytes(bytes, [{ start, end: start + 3, text: 'new\nd: 4' }]);
  expect(Buffer.from(edited).toString()).toBe('\uFEFFa: é\r\nb: new\r\nd: 4\r\nc: 3\n');
});

describe('frontmatter', () => {
  test('may be empty, and then does not run on to a later rule', () => {
    const document = documentOf('a.md', '---\n---\n\n# Title\n\n---\n');
    expect([document.bodyStart, document.isSound]).toEqual([8, true]);
  });

  test('is not a rule at the top of a file', () => {
    expect(documentOf('a.md', '---\n\n# Title\n').frontmatter).toBeUndefined();
  });

  test("is written with gray-matter's code engines off", () => {
    const body = '---js\n{ a: (globalThis.ran = true) }\n---';
    expect(withFrontmatter({ a: 1, b: undefined }, body)).toBe(`---\na: 1\n---\n\n${body}\n`);
    expect(globalThis.ran).toBeUndefined();
  });
});

describe('the Markdown scanner agrees with markdown-it on headings and fences', () => {
  const markdown = new MarkdownIt({ html: true });

  function expectAgreement(text) {
    const document = documentOf('a.md', text);
    const { headings, fences } = document.outline();
    const lineOf = ({ start }) => document.lines().positionOf(start).line;
    const body = text.slice(0, document.bodyStart).replace(/.+/g, '') + text.slice(document.bodyStart);
    const tokens = markdown.parse(body, {});
    expect(headings.map((heading) => [lineOf(heading), `h${heading.level}`, heading.text])).toEqual(
      tokens.flatMap(({ type, map, tag }, at) =>
        type === 'heading_open' ? [[map[0] + 1, tag, tokens[at + 1].content]] : [],
      ),
    );
    expect(fences.map((fence) => [lineOf(fence), lineOf({ start: fence.end }), fence.language])).toEqual(
      tokens
        .filter(({ type }) => type === 'fence')
        .map(({ map, info }) => [map[0] + 1, map[1], info.trim().split(' ')[0]]),
    );
  }

  test('in generated documents', () => {
    const block = fc.constantFrom(
      '# Title',
      '## Closed ##',
      '   ### Indented 🧭',
      '#### C#',
      '##',
      '####### Seven',
      '#hashtag',
      'Underlined\n===',
      'Underlined\n---',
      'Text\n\n---',
      'Text with ``` in it',
      '``` not a fence ```',
      'Text\n\n    # Indented code',
      '- item\n---\n\nText',
      '| a |\n|---|\n| b |',
      '```yaml\n# A comment\n```',
      '``` js extra\n~~~\n```',
      '````md\n```\n# Inner\n```\n````',
      '~~~\n```\n~~~~',
      '```\n    ```\n# Still inside\n```',
      '1. item\n\n   ```sh\n   # A comment\n   ```\n\nText',
      '> ```\n> # Quoted\n> ```',
      '<!--\n# Hidden\n```\n-->',
    );
    fc.assert(
      fc.property(fc.array(block, { maxLength: 8 }), (blocks) => expectAgreement(`${blocks.join('\n\n')}\n`)),
      SEEDED,
    );
  });

  test.each(['skills', 'classic', 'classic-installed', 'v4', 'registry'])('in the %s fixture', (format) => {
    const texts = Object.entries(fixtureFiles(`${format}/clean`)).filter(([path]) => path.endsWith('.md'));
    expect(texts).not.toEqual([]);
    for (const [, text] of texts) expectAgreement(text);
  });

  test('except that it finds a fence inside a tag', () => {
    expect(documentOf('a.md', '<step>\n    ```yaml\n    a: 1\n    ```\n</step>\n').outline().fences).toHaveLength(1);
  });
});
