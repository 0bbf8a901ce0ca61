import type { ApplyResult } from '../../../engine/index.js';
import { type ComparedFile, compareFiles } from '../../../report/index.js';

/** What the run changes or would change: with the changelogs and versions once they are known, without the audit record. */
export function filesOf(result: ApplyResult): ComparedFile[] {
  const { changes, renames } = result.review;
  if (!('recorded' in result)) return compareFiles(changes, renames);
  const { recorded } = result;
  return compareFiles(
    recorded.changes.filter(({ path }) => path !== recorded.auditFile),
    renames,
  );
}

/** The version bumps, which are known only once a plan is recorded. */
export function versionsOf(result: ApplyResult): { module: string; from: string; to: string }[] {
  const modules = 'recorded' in result ? result.recorded.record.modules : [];
  return modules.flatMap(({ name, bump }) => (bump ? { module: name, from: bump.from, to: bump.to } : []));
}
