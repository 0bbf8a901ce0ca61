// Makes this process see a folder as Windows and macOS would: a name is found in any letter case, and keeps its own.
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { basename, dirname, join } from 'node:path';

const CALLS = [
  'lstat',
  'stat',
  'exists',
  'access',
  'open',
  'readFile',
  'writeFile',
  'appendFile',
  'readdir',
  'readlink',
  'mkdir',
  'rm',
  'rmdir',
  'unlink',
  'chmod',
];

export async function caseBlind(root, work) {
  const real = { ...fs, native: fs.realpathSync.native };
  function found(path) {
    if (typeof path !== 'string' || !path.startsWith(`${root}/`) || path.startsWith(`${root}/.git/`)) return path;
    if (real.existsSync(path)) return path;
    const [folder, name] = [found(dirname(path)), basename(path)];
    const names = real.statSync(folder, { throwIfNoEntry: false })?.isDirectory() ? real.readdirSync(folder) : [];
    return join(folder, names.find((each) => each.toLowerCase() === name.toLowerCase()) ?? name);
  }
  for (const call of CALLS) fs[`${call}Sync`] = (path, ...rest) => real[`${call}Sync`](found(path), ...rest);
  fs.realpathSync.native = (path, ...rest) => real.native(found(path), ...rest);
  // Renaming something to another spelling of its own name changes the letter case.
  fs.renameSync = (from, to) =>
    real.renameSync(found(from), found(from) === found(to) ? join(dirname(found(to)), basename(to)) : found(to));
  syncBuiltinESMExports();
  try {
    return await work();
  } finally {
    for (const call of [...CALLS, 'rename']) fs[`${call}Sync`] = real[`${call}Sync`];
    fs.realpathSync.native = real.native;
    syncBuiltinESMExports();
  }
}
