// Holds the table of severities to the committed labels. `npm run ecosystem -- --update` gives each label its basis.
import { expect, test } from 'vitest';
import { precisionOf, readTable } from '../scripts/ecosystem/data.js';
import { CLASSES } from '../src/lint/index.js';

const ENOUGH_REPOSITORIES = 5;
const LEAST_REAL = { error: 0.95, warning: 0.8 };

const labels = readTable(new URL('../ecosystem/findings.tsv', import.meta.url));
// In a file that BMAD's installer wrote, any finding is a note, whatever its class.
const shown = labels.filter(({ severity }) => severity !== 'note');

/** What the labels say of a class: that it has earned its severity, has lost it, or is too rare to tell. */
function verdictOn([rules, basis, severity], among) {
  const own = among.filter((label) => label.basis === basis && [rules].flat().includes(label.rule));
  const { real, all, repositories } = precisionOf(own);
  const figure = `${real} of ${all} real, in ${repositories} repositories`;
  if (repositories >= ENOUGH_REPOSITORIES)
    return { figure, verdict: real >= LEAST_REAL[severity] * all ? 'earned' : 'lost' };
  return { figure, verdict: own.every(({ verdict }) => verdict === 'real') ? 'rare' : 'disputed' };
}

const ALLOWED = {
  labels: ['earned'],
  rare: ['rare', 'earned'],
  disputed: ['disputed', 'earned'],
  program: ['rare', 'disputed', 'earned'],
};

test('every error and warning has the merit that its row claims', () => {
  const unfounded = CLASSES.filter((row) => row[2] !== 'note').flatMap((row) => {
    const { figure, verdict } = verdictOn(row, shown);
    return ALLOWED[row[3]].includes(verdict) ? [] : `${[row[0]].flat()[0]} ${row[1]} (${row[3]}): ${figure}`;
  });
  expect(unfounded).toEqual([]);
});

test('a class that the labels speak against would be refused', () => {
  expect(verdictOn([['REF-001', 'REF-002', 'WFL-005'], 'relative-mention', 'warning'], labels).verdict).toBe('lost');
});
