import { inspect, type Recovery, recover, type Unfinished, withLockForRecovery } from '../../../transaction/index.js';
import { alignColumns, ExitCode, printable } from '../../../util/index.js';
import { configIn } from '../../load-config.js';
import { say, show } from '../output.js';
import { answeringFailures, type LockFlags, lockOptions, writeAnswer } from '../transaction.js';
import { locateProject } from '../workspace.js';

export interface RecoverFlags extends LockFlags {
  readonly rollback?: boolean;
  readonly complete?: boolean;
  readonly format: 'pretty' | 'json';
}

const STATES = { before: 'as before', after: 'written', missing: 'missing', edited: 'edited since' };

/** The configuration on the disk is not read, so that a half-written one cannot stand in the way. */
export function runRecover(flags: RecoverFlags): Promise<ExitCode> {
  return answeringFailures(flags.format, () =>
    withLockForRecovery(locateProject([]).root, lockOptions(flags), async (workTree) => {
      if (flags.rollback || flags.complete) {
        const recovery = await recover(workTree, flags.rollback ? 'rollback' : 'complete', (tree) =>
          configIn(tree, workTree.root, {}),
        );
        if (recovery) reportRecovery(recovery, flags);
        else reportNothing(flags);
      } else {
        const found = await inspect(workTree);
        if (found) reportUnfinished(found, flags);
        else reportNothing(flags);
      }
      return ExitCode.ok;
    }),
  );
}

function reportNothing({ format }: RecoverFlags): void {
  if (format === 'json') writeAnswer({ status: 'clean' });
  else show('No transaction is unfinished.\n');
}

function reportUnfinished({ manifest, commit, inGit, files }: Unfinished, { format }: RecoverFlags): void {
  const { id, phase, startedAt } = manifest;
  if (format === 'json') {
    writeAnswer({ status: 'unfinished', id, phase, startedAt, commit: commit?.id ?? null, files });
    return;
  }
  const noCommit = inGit.place ? 'Your commits have its changes.' : 'It made no commit.';
  const lines = [
    `The transaction ${id} stopped while ${phase}. ${commit ? `It made the commit ${commit.id.slice(0, 7)}.` : noCommit}`,
    ...alignColumns(files.map(({ path, state }) => [STATES[state], printable(path)])).map((row) => `  ${row}`),
    'Run `bmad-lint recover --rollback` to go back, or `bmad-lint recover --complete` to finish it.',
  ];
  show(`${lines.join('\n')}\n`);
}

function reportRecovery({ manifest, commitId, clearedLocks, warnings }: Recovery, flags: RecoverFlags): void {
  const { id } = manifest;
  for (const warning of warnings) say(`Warning: ${warning}`);
  if (flags.format === 'json') {
    const status = flags.rollback ? 'rolled-back' : 'completed';
    writeAnswer({ status, id, commit: commitId ?? null, clearedLocks, warnings });
    return;
  }
  const lines = [
    ...clearedLocks.map((file) => `Removed ${printable(file)}, which the dead run left.`),
    flags.rollback ? `Rolled back ${id}.` : `Completed ${id}${commitId ? ` as commit ${commitId.slice(0, 7)}` : ''}.`,
  ];
  show(`${lines.join('\n')}\n`);
}
