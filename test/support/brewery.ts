// A small module with room between its lines, and the commands run in this process, which is many times quicker.
import { vi } from 'vitest';
import { applyAndReport, exitCodeOf } from '../../src/hosts/cli/commands/apply-plan.js';
import { runRecover } from '../../src/hosts/cli/commands/recover.js';
import { runRelease } from '../../src/hosts/cli/commands/release.js';
import { runUndo } from '../../src/hosts/cli/commands/undo.js';
import { createProgram } from '../../src/hosts/cli/program.js';
import { answeringFailures } from '../../src/hosts/cli/transaction.js';
import { parsePlan } from '../../src/refactor/index.js';
import { UserError } from '../../src/util/index.js';
import { intercepting, systemError } from './transaction.js';

export const STEPS = 'src/ale-brew/steps';
export const MASH = `${STEPS}/step-01-mash.md`;
export const BOIL = `${STEPS}/step-02-boil.md`;
export const HOP = `${STEPS}/step-02-hop.md`;

export const BREWERY = {
  'notes.md': 'Notes\n',
  'src/module.yaml': 'code: ale\nname: Ale\ndescription: Brews ale\nversion: 1.0.0\n',
  'src/ale-brew/SKILL.md':
    '---\nname: ale-brew\ndescription: Brews ale. Use when the user wants ale.\n---\n\n# Brew\n\nRead fully and follow `./steps/step-01-mash.md`.\n',
  [MASH]:
    '# Step 1: Mash\n\nCrush the malt.\n\nStir gently.\n\nLet it rest.\n\nRead fully and follow `./step-02-boil.md`.\n',
  [BOIL]: '# Step 2: Boil\n\nLight the fire.\n\nStir gently.\n\nLet it cool.\n',
};

export const RENAME = { op: 'rename', target: 'step:ale-brew/step-02-boil', to: 'step-02-hop' };
export const replaceIn = (target, find, replacement) => ({ op: 'replace', target, find, with: replacement });

/** Runs a command in the project, and gives what it wrote to stdout, with its exit code. */
async function inProject(project, command) {
  const home = process.cwd();
  const stdout = vi.spyOn(process.stdout, 'write').mockReturnValue(true);
  const stderr = vi.spyOn(process.stderr, 'write').mockReturnValue(true);
  process.chdir(project.root);
  try {
    const exitCode = await command().catch((error) => {
      if (error instanceof UserError) return 2;
      throw error;
    });
    return { output: stdout.mock.calls.map(([text]) => text).join(''), exitCode };
  } finally {
    process.chdir(home);
    stdout.mockRestore();
    stderr.mockRestore();
  }
}

/** Gives the command's JSON answer, with its `exitCode`. */
async function answerOf(project, command) {
  // A run that was made to crash could not release its lock, and its process is this one.
  const usual = { format: 'json', commit: true, yes: true, forceLock: true };
  const { output, exitCode } = await inProject(project, () => command(usual));
  return { ...JSON.parse(output), exitCode };
}

export async function fix(project) {
  await inProject(project, () => createProgram().parseAsync(['--fix', '--no-cache'], { from: 'user' }));
  process.exitCode = undefined;
}

export function apply(project, operation, { summary = undefined, ...options } = {}) {
  const plan = parsePlan(JSON.stringify({ version: 1, summary, operations: [operation].flat() }), 'plan.json');
  return answerOf(project, (usual) => {
    const flags = { ...usual, ...options };
    return answeringFailures('json', async () => exitCodeOf(await applyAndReport([plan], flags), flags));
  });
}

export const undo = (project, { id = undefined, ...options } = {}) =>
  answerOf(project, (usual) => runUndo(id, { ...usual, ...options }));

export const release = (project, { version = undefined, ...options } = {}) =>
  answerOf(project, (usual) => runRelease(version, { ...usual, ...options }));

export const recover = (project, direction) =>
  answerOf(project, (usual) => runRecover({ ...usual, [direction]: true }));

/** Moments in a transaction, each as the calls that lead up to it. */
export const MOMENTS = {
  firstWrite: [/^rename .*manifest\.json$/, /^(?:rm|rename) (?!\.git)/],
  secondWrite: [/^rename src/, /^rename src/],
  lastWrite: [/^rename \.bmad-lint/],
  written: [/^rename \.bmad-lint/, /^git /],
  beforeCommit: [/^git commit/],
  afterCommit: [/^git commit/, /^git /],
  beforeTheEnd: [/^rename \.bmad-lint/, /^git update-index/, /^rename .*manifest\.json$/, /^rename .*manifest\.json$/],
};

/** Like a kill: from that moment on, nothing that `work` does reaches the disk or git. False if it never came. */
export async function crash(project, moment, work) {
  const awaited = [...MOMENTS[moment]];
  let isOver = false;
  const handle = (call, proceed) => {
    // A part of Node that was first loaded during the crash keeps calling this.
    if (isOver) return proceed();
    if (awaited[0]?.test(call)) awaited.shift();
    if (awaited.length === 0 && call !== 'close') throw systemError('EIO');
    return proceed();
  };
  const error = await intercepting(project, handle, work);
  isOver = true;
  if (error) throw error;
  return awaited.length === 0;
}
