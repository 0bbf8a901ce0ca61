// Lints the parent of each commit in ecosystem/fixes.tsv, and says whether the fault that the commit fixes was reported.
// usage: node scripts/checks/fixed-faults.js [--mirrors FOLDER] [--cache FOLDER] [--only TEXT]
// A fault counts as reported if a file whose path holds the row's `place` has an error or a warning that the fix ends.

import { mkdtempSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { borrow, git, mirrorOf, scratch, stage } from '../ecosystem/checkouts.js';
import { readTable } from '../ecosystem/data.js';

const { values } = parseArgs({
  options: {
    mirrors: { type: 'string' },
    cache: { type: 'string', default: scratch },
    only: { type: 'string', default: '' },
  },
});
const { diskTree, lint } = createRequire(import.meta.url)('../../dist/index.cjs');
const rows = readTable(new URL('../../ecosystem/fixes.tsv', import.meta.url)).filter((row) =>
  new RegExp(values.only).test(Object.values(row).join(' ')),
);

let reported = 0;
for (const row of rows) {
  const mirror = mirrorOf(row, values);
  const states = [git(mirror, ['rev-parse', `${row.commit}^`]), row.commit];
  const root = mkdtempSync(join(scratch, 'tree-'));
  borrow(mirror, root, states);
  const [before, after] = states.map((commit) => {
    stage(root, commit, commit);
    return lint(diskTree(root)).findings.filter(({ file }) => file.includes(row.place));
  });
  rmSync(root, { recursive: true });
  const count = (findings, { rule, file, message }) =>
    findings.filter((each) => each.rule === rule && each.file === file && each.message === message).length;
  const ended = before.filter((finding) => count(after, finding) < count(before, finding));
  const shown = ended.find(({ severity }) => severity !== 'note') ?? ended[0];
  if (shown && shown.severity !== 'note') reported += 1;
  console.log(`${(shown?.severity ?? 'missed').padEnd(7)} ${row.repository} ${row.commit.slice(0, 7)}: ${row.fault}`);
  if (shown) console.log(`        ${shown.rule} ${shown.file}:${shown.line} ${shown.message}`);
}
console.log(`${reported} of ${rows.length} faults have an error or a warning`);
process.exitCode = reported * 4 >= rows.length * 3 ? 0 : 1;
