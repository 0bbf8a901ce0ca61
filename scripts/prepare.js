// npm runs this after an install in a checkout, before packing, and when it installs the package from a git URL.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';

// Output goes to stderr, because callers read the stdout of `npm pack`.
const run = (command) => execSync(command, { stdio: ['ignore', process.stderr, process.stderr] });

// A global install from a git URL, which is how pre-commit.com installs hooks, comes without the build's tools.
if (!existsSync('node_modules/esbuild')) {
  run('npm ci --global=false --prefix . --include=dev --ignore-scripts --no-audit --no-fund');
}
run('node scripts/build.js');

const { CI, INIT_CWD, npm_command: command, _PACOTE_NO_PREPARE_: gitUrl } = process.env;
const isDevelopmentInstall = ['install', 'ci'].includes(command) && INIT_CWD === process.cwd() && !CI && !gitUrl;
if (isDevelopmentInstall && existsSync('.git')) {
  try {
    run('node node_modules/husky/bin.js');
  } catch {
    console.error('The git hooks were not set up. Run `npx husky` to try again.');
  }
}
