// Preloaded into Windows Node under Wine, where there is no git. Hands each call to git-server.js through files.
const childProcess = require('node:child_process');
const { randomUUID } = require('node:crypto');
const fs = require('node:fs');
const { join, resolve } = require('node:path');

const { spawn, spawnSync } = childProcess;

function git(args, { cwd = '.', env = process.env, input = '', encoding } = {}) {
  const file = join(process.env.GIT_CALLS, randomUUID());
  fs.writeFileSync(
    file,
    JSON.stringify({ args, cwd: resolve(cwd), env, input: Buffer.from(input).toString('base64') }),
  );
  fs.renameSync(file, `${file}.call`);
  while (!fs.existsSync(`${file}.answer`)) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 10);
  const { status, ...outputs } = JSON.parse(fs.readFileSync(`${file}.answer`, 'utf8'));
  fs.rmSync(`${file}.answer`);
  const [stdout, stderr] = [outputs.stdout, outputs.stderr].map((text) => Buffer.from(text, 'base64'));
  return {
    status,
    signal: null,
    ...(encoding ? { stdout: String(stdout), stderr: String(stderr) } : { stdout, stderr }),
  };
}

childProcess.spawnSync = (program, ...rest) => (program === 'git' ? git(...rest) : spawnSync(program, ...rest));

// A call that does not wait needs a process of its own, which is this file again.
const AS_GIT = `(process.env.GIT_CALLS = ${JSON.stringify(process.env.GIT_CALLS)}), require(${JSON.stringify(__filename)}).runAsGit()`;
childProcess.spawn = (program, args, options) =>
  program === 'git' ? spawn(process.execPath, ['-e', AS_GIT, '--', ...args], options) : spawn(program, args, options);

exports.runAsGit = async () => {
  const args = process.argv.slice(1);
  const input = args.includes('--file=-') ? await require('node:stream/consumers').buffer(process.stdin) : '';
  const { status, stdout, stderr } = git(args, { input });
  process.stdout.write(stdout);
  process.stderr.write(stderr);
  process.exitCode = status;
};
