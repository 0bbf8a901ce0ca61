// Compares the linter with `claude plugin validate`, on seeded variants of a plugin in a marketplace.
// usage: node scripts/checks/plugins.js CLAUDE [--count N] [--seed S]
// CLAUDE is the program from the npm package @anthropic-ai/claude-code. It runs with an empty environment and no
// network, for which this needs Linux's `unshare`.

import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { variants } from './plugins/variants.js';

const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: { count: { type: 'string', default: '60' }, seed: { type: 'string', default: '1' } },
});
if (positionals.length !== 1) {
  console.error('usage: node scripts/checks/plugins.js CLAUDE [--count N] [--seed S]');
  process.exit(2);
}

const { diskTree, lint } = createRequire(import.meta.url)('../../dist/index.cjs');
const scratch = mkdtempSync(join(tmpdir(), 'bmad-lint-plugins-'));
process.on('exit', () => rmSync(scratch, { recursive: true }));

/** The errors that the host finds in a marketplace or a plugin. */
function validate(path) {
  const command = ['env', '-i', `HOME=${scratch}`, resolve(positionals[0]), 'plugin', 'validate', '--json', path];
  const { stdout, stderr } = spawnSync('unshare', ['-rn', ...command], { encoding: 'utf8' });
  if (!stdout.startsWith('{')) throw new Error(`The validator gave no report: ${stdout}${stderr}`);
  const { manifest, contents = [] } = JSON.parse(stdout);
  return [manifest, ...contents]
    .flatMap((part) => part?.errors ?? [])
    .map(({ path, message }) => `${path}: ${message}`);
}

const counts = { accepted: 0, refused: 0, 'known to fail later': 0, disagreements: 0 };
for (const [number, variant] of variants(Number(values.seed), Number(values.count)).entries()) {
  const { name, files, targets, failsLater } = variant;
  const root = join(scratch, String(number));
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
  const [refusal] = targets.flatMap((target) => validate(join(root, target)));
  const findings = lint(diskTree(root)).findings.filter(({ severity }) => severity !== 'note');
  const error = findings.find(({ severity }) => severity === 'error');
  const fault = refusal ?? failsLater;
  counts[refusal ? 'refused' : failsLater ? 'known to fail later' : 'accepted'] += 1;
  // What the host refuses must have an error or a warning, and what it accepts must have no error.
  const complaint = fault
    ? findings.length === 0 && `no finding, though ${fault}`
    : error && `it is accepted, but has ${error.rule} in ${error.file}: ${error.message}`;
  if (!complaint) continue;
  counts.disagreements += 1;
  console.log(`${number} (${name}): ${complaint}`);
}
const totals = Object.entries(counts).map(([label, count]) => `${count} ${label}`);
console.log(`${values.count} variants: ${totals.join(', ')}`);
process.exitCode = counts.disagreements > 0 ? 1 : 0;
