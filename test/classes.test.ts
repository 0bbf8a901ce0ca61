import { expect, test } from 'vitest';
import { RULES } from '../rules/index.js';
import { CLASSES } from '../src/lint/index.js';

const rows = CLASSES.flatMap(([rules, basis, severity]) => [rules].flat().map((id) => ({ id, basis, severity })));

test('each class has one row, for a rule that exists', () => {
  const names = rows.map(({ id, basis }) => `${id} ${basis}`);
  expect(names.filter((name, index) => names.indexOf(name) !== index)).toEqual([]);
  expect(rows.filter(({ id }) => !RULES.some((rule) => rule.id === id))).toEqual([]);
});

test.each(RULES.filter(({ severity }) => severity !== 'off'))('$id shows a severity that it has earned', (rule) => {
  const own = rows.filter(({ id }) => id === rule.id);
  const earned = own.filter(({ basis }) => basis !== 'registry').map(({ severity }) => severity);
  expect(['note', ...earned]).toContain(rule.severity);
  if (rule.registry) expect(own.find(({ basis }) => basis === 'registry')?.severity).toBe(rule.registry);
});
