// Runs one build of the linter, and keeps what it said, so that labelling and reporting need not lint again.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { checkoutOf, env, folderOf, scratch } from './checkouts.js';
import { groupBy, placeOf } from './data.js';

const SEVERITIES = ['error', 'warning', 'note'];

export function openBuild(dist, options) {
  if (!existsSync(join(dist, 'cli.cjs'))) throw new Error(`${dist} holds no cli.cjs. Run \`npm run build\` first.`);
  const hash = createHash('sha256');
  for (const name of readdirSync(dist, { recursive: true }).filter((file) => file.endsWith('.cjs')))
    hash.update(readFileSync(join(dist, name)));
  const id = hash.digest('hex').slice(0, 12);
  // A long run uses its own copy of the build, so that work can go on beside it.
  cpSync(dist, join(scratch, id), { recursive: true });

  /** The shell's `times` gives the CPU time, which a busy machine changes less than the wall time. */
  function lint(cwd, ...args) {
    const command = [process.execPath, join(scratch, id, 'cli.cjs'), ...args, '--format', 'json'];
    const start = performance.now();
    const { status, stdout, stderr, output } = spawnSync(
      'sh',
      ['-c', '"$@"; code=$?; times >&3; exit $code', 'sh', ...command],
      { cwd, env, encoding: 'utf8', maxBuffer: 2 ** 30, stdio: ['ignore', 'pipe', 'pipe', 'pipe'] },
    );
    const wall = Math.round(performance.now() - start);
    const times = [...output[3].matchAll(/(\d+)m([\d.]+)s/g)].map(
      ([, minutes, seconds]) => 60 * minutes + Number(seconds),
    );
    const cpu = Math.round(1000 * times.reduce((sum, time) => sum + time, 0));
    if (status > 1 || stdout === '')
      return { cpu, wall, findings: [], failure: stderr.split('\n')[0] || `exit ${status}` };
    return { cpu, wall, findings: JSON.parse(stdout).findings };
  }

  function remember({ repository, commit }, name, compute) {
    const file = join(options.cache, 'results', id, `${folderOf(repository)}@${commit}-${name}.json`);
    if (existsSync(file)) return JSON.parse(readFileSync(file, 'utf8'));
    const result = compute();
    mkdirSync(dirname(file), { recursive: true });
    writeFileSync(file, JSON.stringify(result));
    return result;
  }

  /** What a whole run reports in a listed repository. A rule's gravest finding on a line stands for its others there. */
  function findingsIn(entry) {
    const { findings, failure } = remember(entry, 'whole', () => lint(checkoutOf(entry, options), '--no-cache'));
    if (failure) console.error(`${entry.repository} was not linted: ${failure}`);
    const all = findings
      .map((finding) => ({ ...finding, repository: entry.repository, basis: finding.basis ?? 'plain' }))
      .sort((a, b) => SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity));
    return [...groupBy(all, placeOf).values()].map(([gravest]) => gravest);
  }

  return { lint, remember, findingsIn };
}
