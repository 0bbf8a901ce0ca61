import { execFileSync, spawnSync } from 'node:child_process';
import { appendFileSync, mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { CLI, cleanEnv, REPOSITORY } from './project.js';

const BINARIES = {
  'bmad-lint': CLI,
  husky: join(REPOSITORY, 'node_modules/husky/bin.js'),
  'lint-staged': join(REPOSITORY, 'node_modules/lint-staged/bin/lint-staged.js'),
};

export const USES_HUSKY = {
  '.gitignore': 'node_modules\n',
  'package.json': `${JSON.stringify(
    {
      scripts: { prepare: 'husky' },
      devDependencies: { 'bmad-lint': '*', husky: '*', 'lint-staged': '*' },
      'lint-staged': { '*.txt': 'true' },
    },
    null,
    2,
  )}\n`,
};

/** Links the real tools where an install puts them. */
export function installTools(root) {
  mkdirSync(join(root, 'node_modules/.bin'), { recursive: true });
  for (const [name, file] of Object.entries(BINARIES)) symlinkSync(file, join(root, 'node_modules/.bin', name));
}

export function switchHuskyOn(root) {
  execFileSync(process.execPath, [BINARIES.husky], { cwd: root, env: cleanEnv });
}

/** Runs `git commit`, and gives all that it and its hooks printed. */
export function tryCommit(cwd, ...args) {
  const { status, stdout, stderr } = spawnSync('git', ['commit', '-m', 'Change', ...args], {
    cwd,
    env: cleanEnv,
    encoding: 'utf8',
  });
  return { committed: status === 0, output: stdout + stderr };
}

export function append(repo, file, text) {
  appendFileSync(repo.path(file), text);
}
