#!/usr/bin/env node
// Runs the CLI on extreme input, under a cap on memory and time. It must end with a report or a clear refusal.
// Needs a build. All cases take a long while, so a pattern can choose some by name.
// Usage: [LIMIT_SECONDS=60] limits.js [PATTERN]
import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { fail, scratch } from './corpus.js';
import { longLineCases } from './limits/long-lines.js';
import { sizeCases } from './limits/sizes.js';

const MAX_SECONDS = Number(process.env.LIMIT_SECONDS ?? 60);
const MAX_MEGABYTES = 1024;
const CRASH = /This is a bug|^\s+at .*:\d+:\d+\)?$/m;
const PEAK_MEMORY = resolve(import.meta.dirname, '../../bench/peak-memory.cjs');

/** Each of a case's files is a function from the fixture's text to the new one. */
function layOut({ fixture = 'classic', files, prepare }, folder) {
  const root = join(folder, 'project');
  cpSync(resolve(import.meta.dirname, '../../fixtures', fixture, 'clean'), root, { recursive: true });
  for (const [file, change] of Object.entries(files?.() ?? {})) {
    const path = join(root, file);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, change(existsSync(path) ? readFileSync(path, 'utf8') : ''));
  }
  prepare?.(root, folder);
  return root;
}

function measure(root, args = ['--preset', 'strict', '--format', 'json']) {
  const start = performance.now();
  const node = [`--max-old-space-size=${MAX_MEGABYTES}`, '--require', PEAK_MEMORY, join(scratch, 'dist/cli.cjs')];
  const run = spawnSync(process.execPath, [...node, ...args], {
    cwd: root,
    encoding: 'utf8',
    stdio: ['ignore', 'pipe', 'pipe', 'pipe'],
    maxBuffer: 2 ** 28,
    timeout: MAX_SECONDS * 1000,
    killSignal: 'SIGKILL',
  });
  return { ...run, seconds: (performance.now() - start) / 1000, megabytes: Number(run.output[3]) / 1024 };
}

function faultOf({ says, neverSays }, { error, signal, status, stdout, stderr, megabytes }) {
  const output = stdout + stderr;
  if (error) return error.code === 'ETIMEDOUT' ? `takes over ${MAX_SECONDS} s` : error.message;
  if (signal || CRASH.test(stderr)) return `crashes: ${signal ?? stderr.slice(0, 200)}`;
  if (megabytes > MAX_MEGABYTES) return `takes ${megabytes.toFixed(0)} MB`;
  if (says ? !says.test(output) : status > 1) return `exits ${status} with ${JSON.stringify(output.slice(0, 200))}`;
  return neverSays?.test(output) ? `says ${neverSays}` : undefined;
}

const pattern = new RegExp(process.argv[2] ?? '');
const results = [...sizeCases, ...longLineCases(1024 * 1024)]
  .filter(({ name }) => pattern.test(name))
  .map((one) => {
    const folder = mkdtempSync(join(scratch, 'case-'));
    const run = measure(layOut(one, folder), one.args);
    rmSync(folder, { recursive: true });
    const fault = faultOf(one, run);
    if (fault) fail(`${one.name}: ${fault}`);
    return { name: one.name, fault, seconds: run.seconds, megabytes: run.megabytes };
  });

const passed = results.filter(({ fault }) => !fault);
console.log(`${passed.length} of ${results.length} cases pass, under ${MAX_SECONDS} s and ${MAX_MEGABYTES} MB.`);
for (const unit of ['seconds', 'megabytes']) {
  const worst = passed.toSorted((a, b) => b[unit] - a[unit]).slice(0, 5);
  for (const result of worst) console.log(`${result[unit].toFixed(1).padStart(7)} ${unit}  ${result.name}`);
}
