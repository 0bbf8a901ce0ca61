// What the checks that run on the corpus share.
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

export const scratch = mkdtempSync(join(tmpdir(), 'bmad-lint-check-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

// A long check uses its own copy of the build, so that work can go on beside it.
cpSync(resolve(import.meta.dirname, '../../dist'), join(scratch, 'dist'), { recursive: true });

/** A new git repository, with ways to run git and bmad-lint in it. */
export function repository() {
  const root = mkdtempSync(join(scratch, 'project-'));
  const options = { cwd: root, encoding: 'utf8', maxBuffer: 2 ** 28 };
  const git = (...args) => execFileSync('git', args, options);
  git('init', '-q', '-b', 'check');
  git('config', 'user.name', 'Check');
  git('config', 'user.email', 'check@example.invalid');
  git('config', 'commit.gpgSign', 'false');
  const run = (command, args, input) => spawnSync(command, args, { ...options, input });
  return {
    root,
    git,
    run,
    bmadLint(args, input) {
      const { stdout, stderr } = run(
        process.execPath,
        [join(scratch, 'dist/cli.cjs'), ...args, '--format', 'json'],
        input,
      );
      if (stdout === '') throw new Error(stderr);
      return JSON.parse(stdout);
    },
  };
}

/** A repository with each release and case of the corpus as a tag. */
export function corpusRepository(corpus) {
  const project = repository();
  project.git('fetch', '-q', resolve(corpus, 'corpus.bundle'), 'refs/tags/*:refs/tags/*');
  return project;
}

export function applyPlan(project, operations) {
  return project.bmadLint(
    ['apply-plan', '-', '--yes', '--yolo'],
    JSON.stringify({ version: 1, bump: 'none', operations }),
  );
}

export function fail(message) {
  console.log(`FAIL ${message}`);
  process.exitCode = 1;
}
