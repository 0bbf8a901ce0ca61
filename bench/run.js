// Usage: npm run bench -- [--rounds N] [--all [--sizes 1,10,100]]. Needs bash, git and the npm registry.
// It checks the limits on speed, and exits 1 if one is missed. --all adds other tools, plans and larger projects.
import { mkdtempSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { checkBudgets } from './budgets.js';
import { bmadLint, bmadScript, CLI } from './commands.js';
import { median, medianRatio, printTable, race } from './measure.js';
import { writePlans } from './plans.js';
import { EDITED_STEP, generatedProject, gitIn, installRivals, releaseProject } from './projects.js';
import { watchDelays } from './watch.js';

const { values } = parseArgs({
  options: {
    rounds: { type: 'string', default: '15' },
    all: { type: 'boolean' },
    sizes: { type: 'string', default: '1,10,100' },
  },
});
const rounds = Number(values.rounds);
const sizes = values.sizes.split(',').map(Number);
if (![rounds, ...sizes].every((count) => Number.isInteger(count) && count > 0)) {
  console.error('--rounds takes a whole number above 0, and --sizes a list of them, such as 1,10.');
  process.exit(2);
}

const fewerRounds = Math.ceil(rounds / 5);

const scratch = mkdtempSync(join(tmpdir(), 'bmad-lint-bench-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));
// The caches start empty, and the user's own are left alone.
process.env.XDG_CACHE_HOME = join(scratch, 'cache');
const packages = installRivals(join(scratch, 'rivals'));
const release = join(packages, 'bmad-method');

const HEADS = ['Command', 'Time, ms', 'Ratio', 'CPU ratio', 'Peak, MB'];

function rowOf({ name, wall, cpu, megabytes }, reference) {
  const ratios = [medianRatio(wall, reference.wall), medianRatio(cpu, reference.cpu)];
  return [`\`${name}\``, median(wall).toFixed(0), ...ratios.map((ratio) => ratio.toFixed(2)), megabytes.toFixed(0)];
}

function againstRivals() {
  const root = releaseProject(release, join(scratch, 'compared'));
  const remark = [join(packages, 'remark-cli/cli.js'), 'src', '--no-config', '--no-stdout'];
  const validateLinks = `${join(packages, 'remark-validate-links/index.js')}=repository:false`;
  const results = race(
    [
      bmadScript(release, 'validate-file-refs.js', /Files scanned: [1-9]/),
      bmadScript(release, 'validate-agent-schema.js', /agent file\(s\) passed/),
      {
        name: 'remark-validate-links',
        cwd: root,
        args: [...remark, '--use', validateLinks],
        prints: /no issues found/,
      },
      { name: 'node -e 0', cwd: root, args: ['-e', '0'], prints: /^$/ },
      bmadLint(root, '--no-cache'),
      // Each round ends with the hook's new edits, which the first of these two has not seen.
      { ...bmadLint(root), name: 'bmad-lint, after an edit' },
      bmadLint(root),
      bmadLint(root, '--staged', '--no-cache'),
      bmadLint(root, '--staged'),
    ],
    rounds,
  );
  const [references, schema] = results;
  const sum = (kind) => references[kind].map((time, round) => time + schema[kind][round]);
  const both = { wall: sum('wall'), cpu: sum('cpu') };
  const rows = results.map((result) => [...rowOf(result, references), medianRatio(result.wall, both.wall).toFixed(2)]);
  const title = `bmad-method 6.0.4, medians of ${rounds} rounds. Ratios are to validate-file-refs.js.`;
  printTable(title, [...HEADS, 'Ratio to both scripts'], rows);
}

async function againstFullRun() {
  const root = releaseProject(release, join(scratch, 'edited'));
  const reset = () => gitIn(root)('reset', '--quiet', '--hard', 'start');
  const plans = writePlans(root, scratch).map(({ name, file }) => ({
    ...bmadLint(root, 'apply-plan', file, '--yes'),
    name: `apply-plan: ${name}`,
    prints: /Applied edit-/,
    reset,
  }));
  const results = race([{ ...bmadLint(root), reset }, ...plans], fewerRounds);
  const [full] = results;
  const delays = await watchDelays(CLI, root, join(root, EDITED_STEP), fewerRounds);
  const watching = [
    '`--watch`, from a save to its report',
    median(delays).toFixed(0),
    medianRatio(delays, full.wall).toFixed(2),
    '',
    '',
  ];
  const title = `Editing bmad-method 6.0.4, medians of ${fewerRounds} rounds. Ratios are to a full run.`;
  printTable(title, HEADS, [...results.map((result) => rowOf(result, full)), watching]);
}

function asProjectsGrow() {
  const roots = sizes.map((times) => generatedProject(release, join(scratch, `times-${times}`), times));
  const rows = [['--no-cache'], ['--staged']].flatMap((flags) => {
    const results = race(
      roots.map((root) => bmadLint(root, ...flags)),
      flags.includes('--staged') ? rounds : fewerRounds,
    );
    return results.map((result, at) => rowOf(result, results[at - 1] ?? result).toSpliced(1, 0, sizes[at]));
  });
  const title = `Generated projects, medians of ${fewerRounds} rounds, and of ${rounds} for the hook. Ratios are to the size before.`;
  printTable(title, HEADS.toSpliced(1, 0, 'Size'), rows);
}

console.log(`Node ${process.version}, ${process.platform}, ${cpus().length} cores of ${cpus()[0]?.model}`);
if (!checkBudgets(release, scratch, rounds)) process.exitCode = 1;
if (values.all) {
  againstRivals();
  await againstFullRun();
  asProjectsGrow();
}
