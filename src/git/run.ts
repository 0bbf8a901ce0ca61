import { spawnSync } from 'node:child_process';
import { isAbsolute } from 'node:path';
import { systemCodeOf, UserError } from '../util/index.js';

export interface GitOptions {
  readonly input?: string | Uint8Array;
  readonly env?: Readonly<Record<string, string | undefined>>;
  /** Settings for this one command, such as `core.safecrlf=false`. */
  readonly config?: readonly string[];
  /** The command fails once it has printed more bytes than this. */
  readonly maxBuffer?: number;
}

export interface GitResult {
  readonly ok: boolean;
  readonly stdout: Buffer;
  readonly stderr: string;
}

let isVersionChecked = false;

/** An option of `rev-parse` that came with the oldest git that will do. An older one only prints it back. */
export const ABSOLUTE_PATHS = '--path-format=absolute';

/** An old git is refused at the first call, since it ignores some of what it does not know. */
export function tryGit(root: string, args: readonly string[], options: GitOptions = {}): GitResult {
  // This is the hook's first call, so the hook needs no process to ask for the version.
  const early = !isVersionChecked && args.includes(ABSOLUTE_PATHS) ? runGit(root, args, options) : undefined;
  if (early && isAbsolute(String(early.stdout))) isVersionChecked = true;
  if (!isVersionChecked) refuseOldGit(String(runGit(root, ['version'], {}).stdout));
  isVersionChecked = true;
  return early ?? runGit(root, args, options);
}

/** Runs git directly: simple-git waits 50 ms after a silent command, which a hook cannot afford. */
function runGit(root: string, args: readonly string[], options: GitOptions): GitResult {
  const settings = options.config?.flatMap((setting) => ['-c', setting]) ?? [];
  const { status, signal, stdout, stderr, error } = spawnSync('git', [...settings, ...args], {
    cwd: root,
    input: options.input,
    env: options.env && { ...process.env, ...options.env },
    maxBuffer: options.maxBuffer ?? Number.POSITIVE_INFINITY,
  });
  if (systemCodeOf(error) === 'ENOENT') {
    throw new UserError('git is needed here, and it was not found.', 'Install git or add it to PATH.');
  }
  // Some commands answer "none" by failing without output, so a command that was killed must be given a cause.
  const cause = error?.message ?? (signal ? `it was stopped by ${signal}` : '');
  return { ok: status === 0, stdout, stderr: stderr?.toString().trim() || cause };
}

/** Like `tryGit`, but a failure is an error that carries git's own words. */
export function git(root: string, args: readonly string[], options?: GitOptions): Buffer {
  const { ok, stdout, stderr } = tryGit(root, args, options);
  if (!ok) throw new UserError(`git ${args[0]} failed in ${root}: ${stderr}`);
  return stdout;
}

/** The fields of a command's `-z` output. */
export function nulSeparated(output: Buffer): string[] {
  return output.toString().split('\0').slice(0, -1);
}

/** This version began to read settings from the environment, which is how the Action keeps its token out of sight. */
const LEAST = { major: 2, minor: 31 };

/** @param output What `git version` printed. */
export function refuseOldGit(output: string): void {
  const [found, major, minor] = /(\d+)\.(\d+)\S*/.exec(output) ?? [];
  if (found === undefined || (Number(major) - LEAST.major || Number(minor) - LEAST.minor) >= 0) return;
  throw new UserError(`Git ${LEAST.major}.${LEAST.minor} or later is needed, and this is git ${found}.`);
}
