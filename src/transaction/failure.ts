import { messageOf, systemCodeOf, UserError } from '../util/index.js';

/**
 * E001 the lock is held, E002 the lock was lost, E003 no backup could be made, E004 a backup is damaged,
 * E005 the result has new errors, E006 it has new warnings, E007 a file is missing or cannot be written,
 * E008 permission is denied, E009 git failed, E010 the project is not in the state that was expected.
 */
export type FailureCode = `E00${1 | 2 | 3 | 4 | 5 | 6 | 7 | 8 | 9}` | 'E010';

const DENIED = 'Check the permissions of the file and its folder, then try again.';
const NO_ROOM = 'Free some space, then try again.';

export class TransactionFailure extends UserError {
  constructor(
    readonly code: FailureCode,
    /** The message without its code. */
    readonly detail: string,
    hint: string,
  ) {
    super(`${code}: ${detail}`, hint);
  }

  get isLackOfRoom(): boolean {
    return this.hint === NO_ROOM;
  }
}

const SYSTEM_FAILURES: Readonly<Record<string, readonly [cause: string, hint: string]>> = {
  EACCES: ['permission is denied', DENIED],
  EPERM: ['the operation is not permitted', DENIED],
  EBUSY: ['another program has it open', 'Close that program, then try again.'],
  EROFS: ['the file system is read-only', DENIED],
  ENOSPC: ['the disk is full', NO_ROOM],
  EDQUOT: ['the disk quota is used up', NO_ROOM],
  ENAMETOOLONG: ['the name is too long', 'Choose a shorter name.'],
};

/** Turns any error into a failure of `action`, such as `write a.md`. A `TransactionFailure` is returned as it is. */
export function failureOf(error: unknown, code: FailureCode, action: string): TransactionFailure {
  if (error instanceof TransactionFailure) return error;
  const [cause, hint] = SYSTEM_FAILURES[systemCodeOf(error) ?? ''] ?? [
    messageOf(error).trim(),
    'Mend that, then try again.',
  ];
  const detail = `Cannot ${action}:${cause.includes('\n') ? `\n${cause}` : ` ${cause.replace(/\.?$/, '.')}`}`;
  return new TransactionFailure(code === 'E007' && hint === DENIED ? 'E008' : code, detail, hint);
}

export function attempt<Result>(code: FailureCode, action: string, work: () => Result): Result {
  try {
    return work();
  } catch (error) {
    throw failureOf(error, code, action);
  }
}

export function changedMeanwhile(path: string): TransactionFailure {
  return new TransactionFailure(
    'E010',
    `${path} was changed by someone else after it was read.`,
    'Their version is kept. Run the command again to work from it.',
  );
}

const MAX_PATHS_LISTED = 10;

export function listPaths(paths: readonly string[]): string {
  const more = paths.length - MAX_PATHS_LISTED;
  return `${paths.slice(0, MAX_PATHS_LISTED).join(', ')}${more > 0 ? ` and ${more} more` : ''}`;
}

/** The sentence with the paths after it, or nothing if there are none. */
export function about(sentence: string, paths: readonly string[]): string[] {
  return paths.length === 0 ? [] : [`${sentence}: ${listPaths(paths)}.`];
}
