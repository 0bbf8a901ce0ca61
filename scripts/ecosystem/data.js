// The committed lists in ecosystem/, each a table of tab-separated values under a header.
import { createHash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';

/** How many labels one repository may give to one figure, so that a fault copied a hundred times is not a hundred votes. */
export const MOST_FROM_ONE = 10;

export function readTable(file) {
  const [header, ...rows] = readFileSync(file, 'utf8')
    .split(/\r?\n/)
    .filter(Boolean)
    .map((line) => line.split('\t'));
  return rows.map((cells) => Object.fromEntries(header.map((name, index) => [name, cells[index] ?? ''])));
}

export function writeTable(file, rows) {
  if (rows.length === 0) return;
  const header = Object.keys(rows[0]);
  const lines = [header, ...rows.map((row) => header.map((name) => row[name]))];
  writeFileSync(file, lines.map((cells) => `${cells.join('\t')}\n`).join(''));
}

/** What a label and its finding have in common. It leaves out the wording and the severity, which change. */
export const placeOf = ({ repository, rule, file, line }) => `${repository} ${rule} ${file}:${line}`;

export function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return groups;
}

/** Some findings or labels from each repository, drawn by a hash of their place, so that every run draws the same. */
export function draw(items, most = MOST_FROM_ONE) {
  const ticketOf = (item) => createHash('sha256').update(placeOf(item)).digest('hex');
  return [...groupBy(items, ({ repository }) => repository).values()].flatMap((own) =>
    own
      .map((item) => ({ item, ticket: ticketOf(item) }))
      .sort((a, b) => (a.ticket < b.ticket ? -1 : 1))
      .slice(0, most)
      .map(({ item }) => item),
  );
}

/** How many of these labels are real, and the mean of that share over their repositories. */
export function precisionOf(labels) {
  const countReal = (some) => some.filter(({ verdict }) => verdict === 'real').length;
  const counted = draw(labels);
  const shares = [...groupBy(counted, ({ repository }) => repository).values()].map(
    (own) => countReal(own) / own.length,
  );
  const mean = shares.reduce((sum, share) => sum + share, 0) / shares.length;
  return { real: countReal(counted), all: counted.length, repositories: shares.length, mean };
}
