// npm runs this after an install in a checkout, before packing, and when it installs the package from a git URL.
import { execSync } from 'node:child_process';
import { existsSync } from 'node:fs';

// The package holds this script and no source. It is built already, and npm runs the script when its folder is linked.
if (!existsSync('src')) process.exit();

// Callers read the stdout of `npm pack`, so a command's own is shown only when it fails.
const run = (command) => execSync(command, { encoding: 'utf8' });

// A global install from a git URL, which is how pre-commit.com installs hooks, comes without the build's tools.
if (!existsSync('node_modules/esbuild')) {
  run('npm ci --global=false --dry-run=false --prefix . --include=dev --ignore-scripts --no-audit --no-fund');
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
