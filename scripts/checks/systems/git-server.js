// Answers git-bridge.cjs with Linux's git. Wine calls the root of the file system `Z:`, and keeps `C:` in its prefix.
// Usage: git-server.js FOLDER
import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const folder = process.argv[2];
const DRIVES = { z: '', c: join(process.env.WINEPREFIX, 'drive_c') };
const toLinux = (text) =>
  text.replace(/\b([zc]):([\\/].*)/gi, (_, drive, path) => DRIVES[drive.toLowerCase()] + path.replaceAll('\\', '/'));

function answer({ args, cwd, env, input }) {
  const ofGit = Object.entries(env).filter(([name]) => /^(?:GIT_|BMAD_LINT_)/.test(name));
  const { status, stdout, stderr, error } = spawnSync('git', args.map(toLinux), {
    cwd: toLinux(cwd),
    env: { ...process.env, ...Object.fromEntries(ofGit.map(([name, value]) => [name, toLinux(value)])) },
    input: Buffer.from(input, 'base64'),
    maxBuffer: 2 ** 28,
  });
  if (error && stdout === null) return { status: 128, stdout: '', stderr: btoa(error.message) };
  const printsPaths = args.includes('rev-parse') || args.includes('config');
  const printed = printsPaths ? Buffer.from(String(stdout).replace(/^\//gm, 'Z:/')) : stdout;
  return { status, stdout: printed.toString('base64'), stderr: stderr.toString('base64') };
}

setInterval(() => {
  for (const name of readdirSync(folder).filter((each) => each.endsWith('.call'))) {
    const file = join(folder, name.slice(0, -'.call'.length));
    writeFileSync(file, JSON.stringify(answer(JSON.parse(readFileSync(`${file}.call`, 'utf8')))));
    rmSync(`${file}.call`);
    renameSync(file, `${file}.answer`);
  }
}, 10);
