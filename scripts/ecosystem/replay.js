// Puts real commits through `bmad-lint --staged`, as if the hook had been on when they were made.
import { mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { borrow, git, linesOf, mirrorOf, scratch, stage } from './checkouts.js';
import { describe, percent } from './findings.js';

const LINTED = ['md', 'yaml', 'yml', 'toml', 'csv', 'xml', 'json'].map((extension) => `:(top)*.${extension}`);

/** The entry's last commits that touch a file of a linted kind, oldest first, and any other that has a label. */
function commitsOf(mirror, entry, labelled) {
  const list = (...args) => linesOf(git(mirror, ['rev-list', ...args]));
  const last = list('--first-parent', '--min-parents=1', `--max-count=${entry.replay}`, entry.commit, '--', ...LINTED);
  return [...new Set([...last.reverse(), ...labelled])];
}

export function replay(build, entry, labels, options) {
  const { repository } = entry;
  const verdicts = new Map(
    labels.filter((label) => label.repository === repository).map((label) => [label.commit, label.verdict]),
  );
  if (Number(entry.replay) === 0 && verdicts.size === 0) return [];
  const mirror = mirrorOf(entry, options);
  const commits = commitsOf(mirror, entry, verdicts.keys());
  const root = mkdtempSync(join(scratch, 'replay-'));
  borrow(
    mirror,
    root,
    commits.flatMap((commit) => [commit, `${commit}^`]),
  );
  const runs = commits.map((commit) => {
    const { cpu, wall, failure, errors } = build.remember({ repository, commit }, 'staged', () => {
      stage(root, `${commit}^`, commit);
      const { findings, ...run } = build.lint(root, '--staged');
      return { ...run, errors: findings.filter(({ severity }) => severity === 'error') };
    });
    return { repository, commit, cpu, wall, failure, errors, verdict: verdicts.get(commit) };
  });
  rmSync(root, { recursive: true });
  return runs;
}

export function printReplay(runs) {
  for (const { repository, commit, failure, errors, verdict } of runs) {
    if (failure) console.log(`${repository} ${commit} was not linted: ${failure}`);
    else if (errors.length > 0) console.log(`${repository} ${commit} stopped, ${verdict ?? 'unlabelled'}`);
    else if (verdict === 'deserved') console.log(`${repository} ${commit} passes, but deserved a stop`);
    for (const error of errors.slice(0, 3)) console.log(`  ${describe({ repository, ...error })} ${error.message}`);
    if (errors.length > 3) console.log(`  and ${errors.length - 3} more`);
  }
  const stops = runs.filter(({ errors }) => errors.length > 0);
  const count = (wanted) => stops.filter(({ verdict }) => verdict === wanted).length;
  const share = stops.length > 0 ? ` (${percent(count('deserved') / stops.length)})` : '';
  console.log(
    `${runs.length} commits, ${stops.length} stopped: ${count('deserved')} deserved${share}, ${count('needless')} needless, ${count(undefined)} unlabelled`,
  );
  for (const [kind, name] of Object.entries({ wall: 'Time', cpu: 'CPU time' })) {
    const times = runs.flatMap((run) => run[kind] ?? []).sort((a, b) => a - b);
    const at = (rank) => times[Math.ceil(rank * times.length) - 1];
    if (times.length > 0) console.log(`${name}: median ${at(0.5)} ms, 90th percentile ${at(0.9)} ms`);
  }
}
