import { UserError } from '../util/index.js';

/** This version began to read settings from the environment, which is how the Action keeps its token out of sight. */
const LEAST = { major: 2, minor: 31 };

/** @param output What `git version` printed. */
export function refuseOldGit(output: string): void {
  const [found, major, minor] = /(\d+)\.(\d+)\S*/.exec(output) ?? [];
  if (found === undefined || (Number(major) - LEAST.major || Number(minor) - LEAST.minor) >= 0) return;
  throw new UserError(`Git ${LEAST.major}.${LEAST.minor} or later is needed, and this is git ${found}.`);
}
