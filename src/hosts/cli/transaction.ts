// What the commands that change a project have in common.

import { type LockOptions, TransactionFailure } from '../../transaction/index.js';
import { ExitCode } from '../../util/index.js';
import { type LockFlags, lockFor } from '../apply-plans.js';
import { failureAnswer } from '../plan-answer.js';
import { say, writeJson } from './output.js';

export type { LockFlags };

export function lockOptions(flags: LockFlags): LockOptions {
  return { ...lockFor(flags), onWait: (holder) => say(`Waiting for the lock, which is held by ${holder}.`) };
}

export function writeAnswer<Answer extends { readonly status: string }>(answer: Answer): void {
  writeJson(answer);
}

/** With `--format json`, a failure has an answer on stdout too. */
export async function answeringFailures(format: string, command: () => Promise<ExitCode>): Promise<ExitCode> {
  try {
    return await command();
  } catch (error) {
    if (format === 'json') writeAnswer(failureAnswer(error));
    if (!(error instanceof TransactionFailure) || error.code !== 'E005') throw error;
    say(`bmad-lint: ${error.message}\n${error.hint}`);
    return ExitCode.findings;
  }
}
