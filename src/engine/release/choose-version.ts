import parse from 'semver/functions/parse.js';
import type { Bump } from '../../checkpoints/index.js';
import { isSameVersion } from '../../refactor/index.js';
import { admitsBreaking, stepFor } from '../../surface/index.js';
import { nextVersion } from '../../transaction/index.js';
import { UserError } from '../../util/index.js';
import type { Unreleased } from './unreleased.js';

export interface VersionChoice {
  /** The version to release. Without it and `bump`, what has changed decides. */
  readonly version?: string | undefined;
  readonly bump?: Exclude<Bump, 'none'> | 'auto' | undefined;
}

/** Where a module stands before a release. */
export interface Standing {
  readonly name: string;
  readonly from: string | undefined;
  /** The version of the newest tag. */
  readonly tagged: string | undefined;
  readonly unreleased: Unreleased | undefined;
  /** The changelog has entries under `[Unreleased]`. */
  readonly hasEntries: boolean;
  /** The changelog has a heading for the present version. */
  readonly isListed: boolean;
}

const TELL = 'Give the version, as in `bmad-lint release 1.0.0`';

/** Undefined if the last release is not known. */
export function neededStep({ from, unreleased, hasEntries }: Standing): Bump | undefined {
  if (!unreleased) return undefined;
  return unreleased.bump === 'none' && hasEntries ? 'patch' : stepFor(unreleased.bump, from ?? '');
}

/** Undefined if there is nothing to release. */
export function chooseVersion(standing: Standing, { version, bump = 'auto' }: VersionChoice): string | undefined {
  const { name, from, unreleased, hasEntries, isListed } = standing;
  if (version !== undefined) return checked(version, standing);
  if (from === undefined) throw new UserError(`${name} has no version yet, and there is no version tag.`, `${TELL}.`);
  // Someone has just raised the version by hand, and the changelog has yet to follow.
  if (bump === 'auto' && unreleased?.sinceTag && unreleased.bump === 'none' && !isListed)
    return hasEntries || unreleased.sinceTag.length > 0 ? from : undefined;
  const step = bump === 'auto' ? neededStep(standing) : bump;
  if (step === undefined)
    throw new UserError(
      `Cannot tell what has changed in ${name}, since git does not show its last release.`,
      `${TELL}, or a step such as --bump minor. In a shallow clone, fetch the history and the tags.`,
    );
  const next = nextVersion(from, step);
  if (next !== undefined || step === 'none') return next;
  throw new UserError(`The version of ${name}, ${from}, is not three numbers.`, `${TELL}.`);
}

function checked(version: string, { name, from, tagged = '', isListed }: Standing): string {
  const exact = parse(version);
  if (!exact)
    throw new UserError(`${version} is not a version.`, 'Write three numbers, as in 1.4.0, or patch, minor or major.');
  const order = parse(from)?.compare(exact) ?? -1;
  if (order < 0 || (order === 0 && !isListed && !isSameVersion(tagged, version))) return version.trim();
  throw new UserError(`${name} is at ${from} already.`, 'Give a higher version.');
}

/** Whether this version would bring a breaking change to users who expect none. */
export function hidesBreaking({ from, tagged, unreleased }: Standing, to: string): boolean {
  if (unreleased?.bump !== 'major' || from === undefined || admitsBreaking(from, to)) return false;
  // Nobody has a version that is only now released.
  return !isSameVersion(from, to) || (tagged !== undefined && !unreleased.sinceTag);
}
