import { readdirSync } from 'node:fs';
import fc from 'fast-check';
import { expect } from 'vitest';
import { flowsOf } from '../../src/diagram/flows.js';
import { graphOf } from '../../src/graph/graph.js';
import { DEFAULT_CONFIG, memoryTree } from '../../src/index.js';
import { Project } from '../../src/layouts/project.js';
import { cleanText, LineMap } from '../../src/syntax/text.js';
import { fixtureFiles, lintFiles } from '../support/findings.js';
import { REPOSITORY } from '../support/project.js';
import { expectInside, fuzz, mutated, mutationsOf, PIECES } from './fuzz.js';

const STRICT = { preset: 'strict' };

const everyFile = readdirSync(`${REPOSITORY}/fixtures`)
  .filter((format) => format !== 'plans')
  .flatMap((format) => readdirSync(`${REPOSITORY}/fixtures/${format}`).map((state) => `${format}/${state}`))
  .map((name) => [name, fixtureFiles(name)])
  .flatMap(([name, files]) =>
    Object.keys(files).map((file) => ({ files, file, [fc.toStringMethod]: () => `${name}/${file}` })),
  );

const insertion = fc.string({ unit: fc.constantFrom(...Object.values(PIECES).flat()), maxLength: 4 });
const damaged = fc.tuple(fc.noBias(fc.constantFrom(...everyFile)), mutationsOf(insertion));

const applied = ([{ files, file }, mutations]) => ({ ...files, [file]: mutated(files[file], mutations) });
const textIn = (files, file) => cleanText(Buffer.from(files[file] ?? ''));

fuzz('the findings and fixes of a damaged module lie in their files', 200, damaged, (damage) => {
  const files = applied(damage);
  for (const finding of lintFiles(files, STRICT).findings) {
    const text = textIn(files, finding.file);
    const lines = new LineMap(text);
    expect(`${finding.message} ${finding.hint ?? ''}`).not.toMatch(/undefined|\[object |NaN|\[native code/);
    for (const range of [finding, ...(finding.fix?.edits ?? [])]) {
      const end = lines.offsetOf({ line: range.endLine, column: range.endColumn });
      expectInside({ start: lines.offsetOf(range), end }, text);
    }
  }
});

fuzz('its references lie on their text, and its workflows can be drawn', 200, damaged, (damage) => {
  const files = applied(damage);
  const project = new Project(memoryTree(files), DEFAULT_CONFIG, {});
  for (const module of project.modules) {
    for (const { file, start, end, text } of graphOf(project).inModule(module)) {
      expect(textIn(files, file).slice(start, end)).toBe(text);
    }
    for (const { nodes, edges } of flowsOf(project, module).map((flow) => flow.draw())) {
      expect(nodes.map(({ id }) => id)).toEqual(expect.arrayContaining(edges.flatMap(({ from, to }) => [from, to])));
    }
  }
});

fuzz('a BOM and CRLF change none of its findings', 60, damaged, (damage) => {
  const files = applied(damage);
  const saved = Object.keys(files).map((file) => [file, `\uFEFF${textIn(files, file).replaceAll('\n', '\r\n')}`]);
  expect(lintFiles(Object.fromEntries(saved), STRICT)).toEqual(lintFiles(files, STRICT));
});
