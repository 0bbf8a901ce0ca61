#!/usr/bin/env node
// Runs --fix on the corpus. In a history case, each fix is compared with what the maintainers wrote. In a release, it
// must add no finding, and a second run must change nothing. Needs a build.
// Usage: fix.js CORPUS_FOLDER [ID...], where the folder holds corpus.bundle and index.json.
import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { corpusRepository, fail } from './corpus.js';

const [corpus, ...ids] = process.argv.slice(2);
if (!corpus) throw new Error('Usage: fix.js CORPUS_FOLDER [ID...]');
const index = JSON.parse(readFileSync(join(corpus, 'index.json'), 'utf8'));
const chosen = (items) => items.filter(({ id }) => ids.length === 0 || ids.includes(id));

const { git, run, bmadLint } = corpusRepository(corpus);
const lint = (...flags) => bmadLint(flags).findings;

const read = (tag, file) => run('git', ['show', `${tag}:${file}`]).stdout.replaceAll('\r', '');
const count = (text, part) => text.split(part).length - 1;
/** Quoting and escaping can be done in several ways that give one value. */
const bare = (text) => text.replace(/['"\\]/g, '');

/** What the maintainers' commit did with the text that a fix replaces. */
function verdictOn({ file, fix }, { id, files, fileAfter }) {
  const before = read(`${id}/broken`, file);
  const after = read(`${id}/fixed`, files.includes(file) ? fileAfter : file);
  const verdicts = fix.edits.map(({ line, column, endColumn, text }) => {
    const source = before.split('\n')[line - 1];
    const old = source.slice(column - 1, endColumn - 1);
    if (after.split('\n').includes(source)) return 'left';
    const isWritten =
      bare(text) === bare(old) ? bare(after).includes(bare(text)) : count(after, text) > count(before, text);
    return isWritten ? 'same' : 'other';
  });
  return ['other', 'same', 'left'].find((verdict) => verdicts.includes(verdict));
}

const tally = { cases: 0, mended: 0, same: 0, left: 0, other: 0 };
for (const item of chosen(index.cases).filter(({ set }) => set === 'history')) {
  git('checkout', '-qf', `${item.id}/broken`);
  const fixable = lint().filter(({ fix }) => fix);
  const isDefect = ({ file, line }) => item.files.includes(file) && Math.abs(line - (item.line ?? line)) <= 3;
  const after = lint('--fix');
  if (after.some(({ fix }) => fix)) fail(`${item.id}: a fix is left after --fix`);
  tally.cases += 1;
  if (fixable.some(isDefect)) tally.mended += 1;
  for (const finding of fixable) {
    const verdict = verdictOn(finding, item);
    tally[verdict] += 1;
    const what = `${item.id} ${finding.file}:${finding.line} ${finding.rule} ${finding.fix.description}`;
    if (verdict === 'other' || isDefect(finding))
      console.log(`${verdict}${isDefect(finding) ? ' (the defect)' : ''} ${what}`);
  }
}
console.log(
  `history: the defect is mended in ${tally.mended} of ${tally.cases} cases. Of all fixes, ${tally.same} are the ` +
    `maintainers' own, ${tally.left} are on lines that they left, and ${tally.other} on lines that they changed otherwise.`,
);

for (const { id } of chosen(index.releases)) {
  git('checkout', '-qf', id);
  const keyOf = ({ rule, file, message }) => `${rule} ${basename(file)} ${message}`;
  const before = lint();
  const known = new Set(before.map(keyOf));
  const after = lint('--fix');
  for (const key of after.map(keyOf)) if (!known.has(key)) fail(`${id}: --fix adds ${key}`);
  const diff = git('diff');
  lint('--fix');
  if (git('diff') !== diff) fail(`${id}: a second run changes more`);
  console.log(`${id}: ${before.length} findings before, ${after.length} after`);
}
