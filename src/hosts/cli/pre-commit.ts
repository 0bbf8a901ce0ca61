import { hasStagedChanges } from '../../git/index.js';
import type { LintFlags } from './commands/lint.js';

/**
 * pre-commit.com gives its hook the same `--staged` for `run --all-files` and `run --from-ref`, which have nothing
 * staged and would always pass. Git names the index when it is git that runs the hook.
 */
export function asPreCommitMeans(flags: LintFlags): LintFlags {
  const { PRE_COMMIT, PRE_COMMIT_FROM_REF: base, GIT_INDEX_FILE } = process.env;
  if (!flags.staged || PRE_COMMIT !== '1' || GIT_INDEX_FILE !== undefined) return flags;
  if (base) return { ...flags, staged: false, changed: true, base };
  return hasStagedChanges(process.cwd()) ? flags : { ...flags, staged: false };
}
