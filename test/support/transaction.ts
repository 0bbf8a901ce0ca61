import { chmodSync, existsSync, lstatSync, readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { join } from 'node:path';
import { beforeEach, onTestFinished, vi } from 'vitest';
import { newTransactionId, runTransaction } from '../../src/transaction/run.js';
import { withLock } from '../../src/transaction/work-tree.js';
import { cleanEnv } from './project.js';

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
