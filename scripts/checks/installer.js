// Compares the linter with BMAD's own installer, override resolver and renderer, on seeded variants of a module.
// usage: node scripts/checks/installer.js PACKAGE [--count N] [--seed S] [--match TEXT] [--only NUMBER] [--cli]
// PACKAGE is the folder of bmad-method@6.12.0, installed from npm. Python 3.11 or later runs its scripts.
// Those named "together" install two modules at once beside BMM, and run BMAD's scripts on every installed skill.
// --match keeps the variants whose change has that pattern in its name. --only keeps one, and shows it.
// The installer's code is called in this process. With --cli, its command is started for each variant.

import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { faultsOfInstall, faultsOfModule, faultsOfOverrides, installedFiles, installer } from './installer/bmad.js';
import { variant } from './installer/variants.js';

const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: {
    count: { type: 'string', default: '240' },
    seed: { type: 'string', default: '1' },
    match: { type: 'string', default: '' },
    only: { type: 'string' },
    cli: { type: 'boolean' },
  },
});
if (positionals.length !== 1) {
  console.error(
    'usage: node scripts/checks/installer.js PACKAGE [--count N] [--seed S] [--match TEXT] [--only NUMBER] [--cli]',
  );
  process.exit(2);
}

const { DEFAULT_CONFIG, diskTree, lint } = createRequire(import.meta.url)('../../dist/index.cjs');
const scratch = mkdtempSync(join(tmpdir(), 'bmad-lint-installer-'));
const install = installer(resolve(positionals[0]), scratch, values.cli);
const numbers = values.only ? [Number(values.only)] : Array.from({ length: Number(values.count) }, (_, at) => at);
const variants = numbers
  .map((number) => ({ number, ...variant(Number(values.seed), number) }))
  .filter(({ name }) => new RegExp(values.match).test(name));
const counts = { works: 0, faulty: 0, 'trees compared': 0, disagreements: 0 };

function write(root, files) {
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text);
  }
}

function predictedFiles(source) {
  const args = [resolve('dist/cli.cjs'), 'modules', '--installed', '--format', 'json'];
  const { modules } = JSON.parse(execFileSync(process.execPath, args, { cwd: source, encoding: 'utf8' }));
  const paths = modules.flatMap(({ installs }) => installs).flatMap(({ files }) => files.map(({ path }) => path));
  return new Set(paths.map((path) => path.replace('{skills}', '.claude/skills').replaceAll('{repository}', 'orchard')));
}

function* compareTrees(source, app) {
  const [predicted, real] = [predictedFiles(source), installedFiles(app)];
  for (const path of predicted) if (!real.has(path)) yield `predicted ${path}, which was not installed`;
  for (const path of real) if (!predicted.has(path)) yield `did not predict ${path}`;
}

/** What fails must have an error or a warning, and what works must have no error. */
function* compareVerdicts(faults, findings) {
  const error = findings.find(({ severity }) => severity === 'error');
  if (faults.length === 0 && error) yield `it works, but has ${error.rule} in ${error.file}: ${error.message}`;
  if (faults.length > 0 && findings.every(({ severity }) => severity === 'note'))
    yield `no finding, though ${faults[0]}`;
}

async function checkAlone({ overrides, intent }, source, app) {
  const crash = await install(source, app);
  const faults = crash ? [`the install stops: ${crash}`] : faultsOfModule(app, intent);
  const findings = lint(diskTree(source), DEFAULT_CONFIG).findings;
  const complaints = [...(crash ? [] : compareTrees(source, app)), ...compareVerdicts(faults, findings)];
  counts['trees compared'] += crash ? 0 : 1;
  if (faults.length === 0 && intent.effects.length > 0) {
    write(app, overrides);
    faults.push(...faultsOfOverrides(app, intent));
    // A user cannot mend what was installed, so only findings in the overrides count here.
    const inOverrides = lint(diskTree(app), DEFAULT_CONFIG).findings.filter(({ file }) => file in overrides);
    complaints.push(...compareVerdicts(faults, inOverrides));
    findings.push(...inOverrides);
  }
  return { faults, findings, complaints };
}

/** An install that cannot run must have an error: in the project, or for a skill's own command in its source. */
async function checkTogether({ neighbour, overrides, intent }, source, app) {
  const second = join(dirname(source), 'apiary');
  write(second, neighbour);
  const crash = await install(`${source},${second}`, app, 'core,bmm');
  if (crash) throw new Error(`The install stops: ${crash}`);
  write(app, overrides);
  const faults = faultsOfInstall(app, intent);
  const [inSource, inSecond, inApp] = [source, second, app].map(
    (root) => lint(diskTree(root), DEFAULT_CONFIG).findings,
  );
  const findings = [...inSource, ...inSecond, ...inApp].filter(({ severity }) => severity !== 'note');
  const isMissed =
    faults.length > 0 && !(intent.commands ? inSource : inApp).some(({ severity }) => severity === 'error');
  const complaints = isMissed ? [`no error, though ${faults[0]}`] : [...compareVerdicts(faults, findings)];
  return { faults, findings, complaints };
}

for (const each of variants) {
  const { number, name } = each;
  const [source, app] = ['orchard', 'app'].map((folder) => join(scratch, String(number), folder));
  write(source, each.files);
  mkdirSync(app);
  const { faults, findings, complaints } = await (each.neighbour ? checkTogether : checkAlone)(each, source, app);
  counts[faults.length > 0 ? 'faulty' : 'works'] += 1;
  counts.disagreements += complaints.length > 0 ? 1 : 0;
  for (const complaint of complaints.slice(0, 3)) console.log(`${number} (${name}): ${complaint}`);
  if (values.only)
    console.log({
      name,
      source,
      app,
      faults,
      findings: findings.map(({ rule, severity, message }) => `${rule} ${severity} ${message}`),
    });
  else rmSync(dirname(app), { recursive: true });
}

console.log(
  `${variants.length} variants: ${Object.entries(counts)
    .map(([label, count]) => `${count} ${label}`)
    .join(', ')}`,
);
if (!values.only) rmSync(scratch, { recursive: true });
// An install that stops leaves its spinner running.
process.exit(counts.disagreements > 0 ? 1 : 0);
