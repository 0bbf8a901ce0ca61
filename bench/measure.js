import { spawnSync } from 'node:child_process';
import { join } from 'node:path';

const PEAK_MEMORY = join(import.meta.dirname, 'peak-memory.cjs');
// bash's `time` counts the CPU of child processes such as git, which Node has no way to do.
const TIMED = 'TIMEFORMAT="%3R %3U %3S"; time "$@" > /dev/null 2>&1';

/**
 * Runs the contestants in turn, round after round, so that a busy moment slows them all.
 * A contestant has a `name`, a `cwd`, the `args` for Node, and a `prints` that its output must match.
 * One that changes the project has a `reset`, which runs before it and is not timed.
 */
export function race(contestants, rounds) {
  // The first run also warms the caches, the system's and the contestant's own.
  for (const contestant of contestants) peakMegabytes(contestant);
  const laps = Array.from({ length: rounds }, () => contestants.map(timed));
  return contestants.map((contestant, lane) => ({
    name: contestant.name,
    wall: laps.map((lap) => lap[lane].wall),
    cpu: laps.map((lap) => lap[lane].cpu),
    megabytes: peakMegabytes(contestant),
  }));
}

export function median(values) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** Each time is set against the other's from the same round. */
export const medianRatio = (times, others) => median(times.map((time, round) => time / others[round]));

export function printTable(title, heads, rows) {
  const lines = [heads, heads.map((_, column) => (column === 0 ? '---' : '---:')), ...rows];
  console.log(`\n${title}\n\n${lines.map((cells) => `| ${cells.join(' | ')} |`).join('\n')}`);
}

export function timed({ cwd, args, reset }) {
  reset?.();
  const { stderr } = inBash(TIMED, args, cwd);
  const [wall, user, system] = stderr.split(' ').map((seconds) => 1000 * Number(seconds.replace(',', '.')));
  return { wall, cpu: user + system };
}

function peakMegabytes({ name, cwd, args, prints, reset }) {
  reset?.();
  // A process starts with the peak of the one that forked it, so that one has to be small.
  const { stdout, output } = inBash('"$@" 2>&1; true', ['--require', PEAK_MEMORY, ...args], cwd);
  if (!prints.test(stdout.replaceAll('\n', ' ')))
    throw new Error(`${name} did not do its job. It ended with:\n${stdout.slice(-2000)}`);
  return (Number(output[3]) * 1024) / 1e6;
}

function inBash(script, args, cwd) {
  return spawnSync('bash', ['-c', script, 'bash', process.execPath, ...args], {
    cwd,
    env: { ...process.env, NO_COLOR: '1' },
    stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
    encoding: 'utf8',
    maxBuffer: Number.POSITIVE_INFINITY,
  });
}
