import { describe, expect, test } from 'vitest';
import { RULES } from '../rules/index.js';
import { DEFAULT_CONFIG, lint, memoryTree } from '../src/index.js';

function findingsOf(rule, files, convert = (content) => content) {
  const all = Object.entries({ ...rule.examples.shared, ...files });
  const tree = memoryTree(Object.fromEntries(all.map(([path, content]) => [path, convert(content)])));
  const result = lint(tree, { ...DEFAULT_CONFIG, preset: rule.severity === 'off' ? 'strict' : 'recommended' });
  expect(result.modules).not.toEqual([]);
  return result.findings;
}

const asWindowsSavesIt = (content) =>
  typeof content === 'string' ? `\uFEFF${content.replaceAll('\n', '\r\n')}` : content;

describe.each(RULES.map((rule) => [rule.id, rule]))('%s', (id, rule) => {
  test('reports its failing example, and no other rule raises an alarm there', () => {
    const findings = findingsOf(rule, rule.examples.failing);
    expect(findings.map((finding) => finding.rule)).toContain(id);
    expect(findings.filter((finding) => finding.rule !== id && finding.severity !== 'note')).toEqual([]);
  });

  test('is quiet on its passing example', () => {
    const findings = findingsOf(rule, rule.examples.passing);
    expect(findings.filter((finding) => finding.rule === id || finding.severity !== 'note')).toEqual([]);
  });

  test('gives the same findings with a BOM and CRLF', () => {
    expect(findingsOf(rule, rule.examples.failing, asWindowsSavesIt)).toEqual(findingsOf(rule, rule.examples.failing));
  });
});

test('rule ids and names are unique', () => {
  expect(new Set(RULES.flatMap(({ id, name }) => [id, name])).size).toBe(2 * RULES.length);
});
