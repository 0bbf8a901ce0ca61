import { expect, test } from 'vitest';
import { compareStates } from '../../src/lint/compare.js';

const finding = (file, subject, more = {}) => ({ rule: 'REF-001', severity: 'error', file, subject, line: 1, ...more });
const RENAMES = new Map([['src/plan/go.md', 'src/all/trip/go.md']]);

test.each([
  ['a respelled path in a moved file', ['src/plan/go.md', '../x.md'], ['src/all/trip/go.md', '../../x.md'], false],
  ['a path into a renamed folder', ['a.md', 'plan/x.md'], ['a.md', 'trip/x.md'], false],
  ['a message with the old name', ['a.md', 'plan has no title'], ['a.md', 'trip has no title'], false],
  ['another target in a moved file', ['src/plan/go.md', '../x.md'], ['src/all/trip/go.md', '../y.md'], true],
  ['another folder in a file that stayed', ['a.md', 'one/x.md'], ['a.md', 'two/x.md'], true],
  ['the same fault in another file', ['a.md', 'x.md'], ['b.md', 'x.md'], true],
])('%s', (_name, old, now, isNew) => {
  const later = finding(...now);
  expect(compareStates([finding(...old)], [later], RENAMES).introduced).toEqual(isNew ? [later] : []);
});

test('a finding that got graver is new, and one that got milder is not', () => {
  const [warning, error] = [finding('a.md', 'x', { severity: 'warning' }), finding('a.md', 'x')];
  expect(compareStates([warning], [error]).introduced).toEqual([error]);
  expect(compareStates([error], [warning]).introduced).toEqual([]);
});
