import { spawn } from 'node:child_process';
import { chmodSync, cpSync, existsSync, lstatSync, readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, onTestFinished, vi } from 'vitest';
import { newTransactionId, runTransaction } from '../../src/transaction/run.js';
import { withLock } from '../../src/transaction/work-tree.js';
import { intercept } from './intercept.cjs';
import { CLI, cleanEnv, tempFolder, tempRepository } from './project.js';

export const FILES = { 'a.md': 'a\n', 'old/deep/b.md': 'b\n', 'mine.md': 'mine\n', 'other.md': 'other\n' };
export const MOVE = { 'a.md': 'A\n', 'old/deep/b.md': null, 'new/deep/b.md': { from: 'old/deep/b.md' } };

/** For tests that run git from their own process. */
export function isolateGit() {
  beforeEach(() => {
    for (const name of new Set([...Object.keys(process.env), ...Object.keys(cleanEnv)]))
      vi.stubEnv(name, cleanEnv[name]);
    onTestFinished(() => vi.unstubAllEnvs());
  });
}

/** A change set from an object of path to new text, null for a deletion, or `{ from }` for the new half of a move. */
export function changesTo(project, wanted) {
  const current = (path) =>
    existsSync(project.path(path)) && !lstatSync(project.path(path)).isDirectory()
      ? readFileSync(project.path(path))
      : undefined;
  return Object.entries(wanted).map(([path, after]) => {
    if (after?.from) return { path, before: undefined, after: current(after.from), origin: after.from };
    return { path, before: current(path), after: after === null ? undefined : Buffer.from(after) };
  });
}

export function transact(project, wanted, { lock = {}, ...options } = {}) {
  return withLock(project.root, lock, (workTree) => {
    const id = newTransactionId();
    const changes = Array.isArray(wanted) ? wanted : changesTo(project, wanted);
    return runTransaction(workTree, { id, changes, mode: 'commit', message: `Edit\n\nSession: ${id}\n`, ...options });
  });
}

export function addHook(project, name, script) {
  project.write({ [`.git/hooks/${name}`]: `#!/bin/sh\n${script}\n` });
  chmodSync(project.path(`.git/hooks/${name}`), 0o755);
}

/** Every file, link and folder with its mode, and what git has in its index and its history. */
export function snapshot(project) {
  const files = {};
  const walk = (folder) => {
    for (const name of readdirSync(project.path(folder)).filter((name) => name !== '.git' && name !== '.backup')) {
      const path = join(folder, name);
      const entry = lstatSync(project.path(path));
      if (entry.isSymbolicLink()) files[path] = `-> ${readlinkSync(project.path(path))}`;
      else files[path] = `${entry.mode.toString(8)} ${entry.isFile() ? project.read(path) : ''}`;
      if (entry.isDirectory()) walk(path);
    }
  };
  walk('');
  if (!existsSync(project.path('.git'))) return { files };
  return {
    files,
    index: project.git('ls-files', '-s', '-v'),
    history: project.git('log', '--branches', '--format=%T'),
  };
}

/** A repository in which the user has staged, unstaged and untracked work. */
export function busyRepository(files = FILES) {
  const project = tempRepository({ ...files, 'mine.md': 'mine\n', 'other.md': 'other\n' });
  project.write({ 'mine.md': 'staged\n', 'staged.md': 'new\n' });
  project.git('add', '-A');
  project.write({ 'mine.md': 'unstaged\n', 'other.md': 'edited\n', 'untracked.md': 'loose\n' });
  return project;
}

export function copyOf(project) {
  const copy = tempFolder();
  const filter = (path) => !path.endsWith('.sample');
  cpSync(project.root, copy.root, { filter, recursive: true, preserveTimestamps: true, verbatimSymlinks: true });
  return copy;
}

/** Runs `work` with its system calls passed through `handle`, and gives what it threw, if anything. */
export async function intercepting(project, handle, work) {
  const stop = intercept(project.root, handle);
  try {
    await work();
    return undefined;
  } catch (error) {
    return error;
  } finally {
    stop();
  }
}

export const systemError = (code) => Object.assign(new Error(`${code}: made to fail`), { code });

/** Starts the built CLI in a process group of its own, which a hook can end with `kill 0`. */
export function start(project, args, signalAt) {
  const preload = signalAt ? ['--require', join(import.meta.dirname, 'signal-at.cjs')] : [];
  const env = { ...cleanEnv, SIGNAL_AT: JSON.stringify(signalAt) };
  const child = spawn(process.execPath, [...preload, CLI, ...args], { cwd: project.root, env, detached: true });
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr'])
    child[name].on('data', (text) => Object.assign(output, { [name]: output[name] + text }));
  onTestFinished(() => void child.kill('SIGKILL'));
  const ended = new Promise((resolve) => child.on('close', (status, signal) => resolve({ status, signal, ...output })));
  return Object.assign(ended, { child, output });
}

export const TRIP = '_bmad/trip';

/** A plan's file, outside the project. */
export function planFile(...operations) {
  const folder = tempFolder({ 'plan.json': JSON.stringify({ version: 1, summary: 'Edit the trip', operations }) });
  return folder.path('plan.json');
}

export const replacing = (find, replacement) => ({ op: 'replace', target: 'agent:porter', find, with: replacement });
export const RENAME_STEP = { op: 'rename', target: 'step:plan-trip/step-02-route', to: 'step-02-way' };
