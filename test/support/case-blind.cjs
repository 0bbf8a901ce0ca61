// Makes this process see a folder as Windows and macOS would: a name is found in any letter case, and keeps its own.
const fs = require('node:fs');
const { syncBuiltinESMExports } = require('node:module');
const { basename, dirname, join } = require('node:path');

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

/** Gives the function that ends it. */
function blind(root) {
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
  return () => {
    for (const call of [...CALLS, 'rename']) fs[`${call}Sync`] = real[`${call}Sync`];
    fs.realpathSync.native = real.native;
    syncBuiltinESMExports();
  };
}

exports.caseBlind = async (root, work) => {
  const end = blind(root);
  try {
    return await work();
  } finally {
    end();
  }
};

/** The environment in which a command sees the folder in the same way. */
exports.caseBlindEnv = (root) => ({ NODE_OPTIONS: `--require ${JSON.stringify(__filename)}`, CASE_BLIND_FOLDER: root });
if (process.env.CASE_BLIND_FOLDER) blind(process.env.CASE_BLIND_FOLDER);
