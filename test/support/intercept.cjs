// Stands between the product and the system, so that the product needs no switch for tests.
const childProcess = require('node:child_process');
const fs = require('node:fs');
const { syncBuiltinESMExports } = require('node:module');

/**
 * Passes every git call, and every file-system call below `root`, to `handle(call, proceed)`, until the function that
 * it returns is called. A call reads like `rename /a.tmp /a` or `git update-index --add`.
 */
function intercept(root, handle) {
  const restorers = [];
  let isInside = false;
  // Node reads modules through descriptors too, and only the first time.
  const descriptors = new Set();
  const wrap = (owner, name, describe) => {
    const real = owner[name];
    const wrapper = (...args) => {
      // Node builds some of its functions from others, and those are not the product's calls.
      const call = isInside ? undefined : describe(args);
      if (call === undefined) return real(...args);
      isInside = true;
      try {
        const result = handle(call, (changed = args) => real(...changed), args);
        if (name === 'openSync') descriptors.add(result);
        if (name === 'closeSync') descriptors.delete(args[0]);
        return result;
      } finally {
        isInside = false;
      }
    };
    owner[name] = Object.assign(wrapper, real);
    restorers.push(() => Object.assign(owner, { [name]: real }));
  };
  const fileCall = (name) => (args) => {
    const paths = args.filter((arg) => typeof arg === 'string' && arg.startsWith(root));
    if (paths.length === 0 && !descriptors.has(args[0])) return undefined;
    return [name.replace('Sync', ''), ...paths.map((path) => path.slice(root.length + 1))].join(' ');
  };
  wrap(fs.realpathSync, 'native', fileCall('realpath'));
  // existsSync cannot fail.
  for (const name of Object.keys(fs).filter((key) => key.endsWith('Sync') && key !== 'existsSync')) {
    if (fs[name]) wrap(fs, name, fileCall(name));
  }
  for (const name of ['spawn', 'spawnSync'])
    wrap(childProcess, name, ([program, args]) => [program, ...args].join(' '));
  syncBuiltinESMExports();
  return () => {
    for (const restore of restorers) restore();
    syncBuiltinESMExports();
  };
}

module.exports = { intercept };
